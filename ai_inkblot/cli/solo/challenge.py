"""Making a challenge at the keyboard."""

from contextlib import suppress
from dataclasses import replace

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.solo import keyboard
from ai_inkblot.cli.solo.keyboard import ANOTHER, CANT_SAY, OPEN, TURNS, YES_NO, is_word
from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.printing import print_lines
from ai_inkblot.cli.terminal.screen import Key, Prompt, QuitError, Scene, Screen
from ai_inkblot.cli.terminal.session import on_screen
from ai_inkblot.cli.terminal.text import BLANK, BOLD, line
from ai_inkblot.engine import InvalidActionError, RefusedError
from ai_inkblot.hosts.solo.challenges import Draft, card_to_read, next_step, place_from_words
from ai_inkblot.hosts.solo.host import SoloHost, check_category
from ai_inkblot.hosts.solo.lessons import checked_word
from ai_inkblot.hosts.solo.summary import Json

_WHAT = Prompt("I see", "What do you see here? Your friend will have to guess it.", [*TURNS, ANOTHER, OPEN])
_WHERE = Prompt("Where?", "Such as top, bottom left, middle or each side.", [Key("enter", "", "use it all"), OPEN])


def make_challenge(host: SoloHost, graphics: Graphics) -> None:
    maker = _Maker(host)
    with suppress(QuitError):
        on_screen(graphics, maker.run, after_full_screen=lambda: None)
    if maker.made is None:
        print("\nNo challenge was made.")
        return
    told = f"You see {maker.made['seen']}. Its category is {maker.made['category']}, and par is {maker.made['par']}."
    print_lines([BLANK, line(told), line("Send your friend this line, which does not show the word:")])
    print(maker.made["link"])  # Unwrapped, so that it can be copied whole.


class _Maker:
    def __init__(self, host: SoloHost) -> None:
        self._host = host
        self._draft = Draft(card_to_read(host), "")
        self._step: Json = {"needs": "word"}

    @property
    def made(self) -> Json | None:
        return None if self._step["needs"] else self._step

    def run(self, screen: Screen) -> None:
        self._screen = screen
        self._host.minds.progress = screen.progress
        steps = {"word": self._name, "place": self._point, "category": self._categorise, "answer": self._answer}
        while self._step["needs"]:
            try:
                steps[self._step["needs"]]()
            except RefusedError as refusal:
                screen.notify(str(refusal), is_problem=True)

    def _name(self) -> None:
        reply = self._ask(_WHAT)
        if quarter := commands.quarter_turn(reply):
            self._draft = replace(self._draft, turn=(self._draft.turn + quarter) % 4)
        elif is_word(reply, "another", "another card"):
            self._draft = Draft(card_to_read(self._host), "")
        else:
            self._draft = replace(self._draft, word=checked_word(reply))
            self._step = {"needs": "place"}

    def _point(self) -> None:
        self._go_on(replace(self._draft, place=place_from_words(self._ask(_WHERE))))

    def _categorise(self) -> None:
        advice = (
            f"The AI does not know “{self._step['word']}”, so it will ask you about it. What kind of thing is it? "
            f"Choose from {', '.join(self._step['categories'])}."
        )
        category = self._ask(Prompt("Category", advice, [OPEN])).lower()
        check_category(category)
        self._go_on(replace(self._draft, category=category))

    def _answer(self) -> None:
        question = self._step["question"]
        advice = f"{self._step['number']} of {self._step['of']}: {question}"
        reply = self._ask(Prompt("Yes or no?", advice, [*YES_NO, CANT_SAY, Key(None, "undo", ""), OPEN]))
        answers, yes = dict(self._draft.answers), commands.yes_or_no(reply)
        if is_word(reply, "undo", "back") and answers:
            answers.popitem()
        elif yes is not None or commands.command(reply) == "can't say":
            answers[question] = yes
        else:
            raise InvalidActionError("Type y or n, or s if you can't say.")
        self._go_on(replace(self._draft, answers=answers))

    def _go_on(self, draft: Draft) -> None:
        self._step = next_step(self._host, draft)
        self._draft = draft

    def _ask(self, prompt: Prompt) -> str:
        draft = self._draft
        picture = Picture(draft.face, draft.turn, None if draft.place == "whole" else draft.place)
        title = [line((BOLD, "Challenge a friend"))]
        word = [line("You see: ", (BOLD, draft.word))] if draft.word else []
        self._screen.show(Scene(draft.face, picture, [(title, word)], title))
        return keyboard.ask(self._screen, prompt, picture)
