"""What a lesson costs, beside loading the mind again, which is the plain way to have it take effect."""

import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from common import report

import ai_inkblot
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.language.knowledge.corrections import MOST_FOR_A_BROWSER, Notebook
from ai_inkblot.mind import Mind

FACE, CATEGORY = "ink1:27", "animal"
LESSONS, WORDS, BROWSERS, ANSWERS_A_WORD = 100, 50, 100, 9


def megabytes() -> float:
    """What this process holds now. Its peak could hide a leak."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1e3


def play(mind: Mind) -> None:
    """All that a round needs of a mind, so that nothing is left to be worked out later."""
    mind.language.question_bank()
    look = mind.look_at_card(FACE)[0]
    mind.rank(look, CATEGORY, [("Can it fly?", True)])
    mind.answer("owl", "does it have feathers", look, category=CATEGORY)


def cost(work: Callable[[int], None], numbers: Iterable[int]) -> tuple[float, float]:
    """The median CPU seconds of a step, and the megabytes that all the steps leave behind."""
    before, seconds = megabytes(), []
    for number in numbers:
        start = time.process_time()
        work(number)
        seconds.append(time.process_time() - start)
    return statistics.median(seconds), megabytes() - before


def main(folder: Path) -> None:
    os.environ["AI_INKBLOT_HOME"] = str(folder)
    minds, owner, chance = Minds(), Notebook.of_machine(), random.Random(0)
    first = minds.untaught()
    play(first)
    animals, questions = first.concepts(CATEGORY), first.language.question_bank()[0]

    def correct(number: int) -> None:
        thing, question = animals[number], chance.choice(questions)
        opposite = not first.answer(thing, question, category=CATEGORY).yes
        assert minds.teach(owner, thing, CATEGORY, {question: opposite})
        assert minds.taught().answer(thing, question, category=CATEGORY).yes == opposite
        play(minds.taught())

    def teach_word(notebook: Notebook) -> None:
        word = "".join(chance.choice("bdgkvz") + chance.choice("aiou") for _ in range(4))
        answers = {question: chance.random() < 0.5 for question in chance.sample(questions, ANSWERS_A_WORD)}
        minds.teach(notebook, word, CATEGORY, answers)
        mind = minds.taught(notebook)
        assert word in mind.names and mind.eye is first.eye
        play(mind)

    # This loads the sentence encoder and what estimates a word's facts, once. Any way of teaching would need them.
    results = {"the first new word": cost(lambda _: teach_word(owner), range(1))}
    results[f"{LESSONS} corrections"] = cost(correct, range(LESSONS))
    owner.path.unlink()
    results[f"{WORDS} new words"] = cost(lambda _: teach_word(owner), range(WORDS))
    owner.path.unlink()
    browsers = [Notebook.of_browser(folder, str(number)) for number in range(2 * BROWSERS)]
    results[f"{BROWSERS} browsers"] = cost(lambda n: teach_word(browsers[n]), range(BROWSERS))
    results[f"{BROWSERS} browsers more"] = cost(lambda n: teach_word(browsers[n]), range(BROWSERS, 2 * BROWSERS))
    for _ in range(MOST_FOR_A_BROWSER // (ANSWERS_A_WORD + 1) - 1):
        teach_word(browsers[0])
    full = browsers[0].lessons()
    results["10 full notebooks"] = cost(lambda _: play(first.with_lessons(full)), range(10))

    reloaded: list[Mind] = []

    def reload(_: int) -> None:
        reloaded.append(ai_inkblot.load())
        play(reloaded[-1])

    reload_seconds, reload_megabytes = cost(reload, range(1))
    for what, (seconds, grown) in results.items():
        report(f"{what}: each", seconds, reload_seconds, "CPU s")
        report(f"{what}: in all", grown, reload_megabytes, "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
