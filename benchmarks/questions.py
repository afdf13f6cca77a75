"""How the AI Patient does on typed questions and guesses: `python benchmarks/questions.py`.

The two tables in `typed/` are model-labelled, by writers who saw only a category and a secret. They are for measuring:
nothing from them may be added to the game's tables.
"""

import csv
import time
from collections import Counter
from pathlib import Path

import ai_inkblot
from ai_inkblot.hosts.questions import Asked, Named, read_typed
from ai_inkblot.language.answers.verdict import RIGHT
from ai_inkblot.mind import Mind

TYPED = Path(__file__).with_name("typed")


def rows_of(name: str) -> list[dict[str, str]]:
    with (TYPED / name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def outcome(mind: Mind, row: dict[str, str]) -> tuple[str, bool]:
    """What became of the question, and whether it was answered in other words."""
    typed = read_typed(mind, row["question"], row["category"])
    if isinstance(typed, Named):
        return "offered as a guess", False
    answer = mind.answer(row["secret"], typed.text, category=row["category"]) if isinstance(typed, Asked) else None
    if answer is None or not answer.known:
        return "not answered", False
    if row["answer"] == "either" or answer.yes == (row["answer"] == "yes"):
        return "right", bool(answer.wording)
    return "sometimes, for a no" if answer.hedge == "sometimes" else "wrong", bool(answer.wording)


def measure_questions(mind: Mind) -> None:
    rows, start = rows_of("questions.csv"), time.process_time()
    outcomes = [outcome(mind, row) for row in rows]
    each = (time.process_time() - start) / len(rows)
    counts = Counter(name for name, _ in outcomes)
    answered = counts["right"] + counts["wrong"] + counts["sometimes, for a no"]
    print(f"{len(rows):,} lines, {1000 * each:.0f} ms of processor time each: {dict(counts)}")
    print(f"Answered: {answered / (answered + counts['not answered']):.1%} of those that were not guesses")
    print(f"Right: {counts['right'] / answered:.1%} of those")
    reworded = [name for name, is_reworded in outcomes if is_reworded]
    print(f"In other words: {len(reworded) / answered:.1%}, and {reworded.count('right') / len(reworded):.1%} right")
    rounds = len({row["round"] for row in rows})
    for label, faults in (("a wrong answer", {"wrong"}), ("that or a doubtful one", {"wrong", "sometimes, for a no"})):
        spoilt = {row["round"] for row, (name, _) in zip(rows, outcomes, strict=True) if name in faults}
        print(f"Rounds with {label}: {len(spoilt) / rounds:.1%}")


def measure_guesses(mind: Mind) -> None:
    counts = Counter(
        (row["counts"], mind.closeness(row["secret"], row["guess"], category=row["category"]) >= RIGHT)
        for row in rows_of("guesses.csv")
    )
    refused, let_through = counts["yes", False], counts["no", True]
    print(f"Fair verdicts: {1 - (refused + let_through) / counts.total():.1%} of {counts.total():,}")
    print(f"Right guesses refused: {refused}. Wrong guesses let through: {let_through}.")


if __name__ == "__main__":
    loaded = ai_inkblot.load()
    measure_questions(loaded)
    measure_guesses(loaded)
