"""The model and the AI players, loading and thinking behind the game."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import ai_inkblot
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.cli.options import Answers
from ai_inkblot.cli.terminal.background import Result, in_background
from ai_inkblot.engine import Move, SaveError, Table
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Reveal, Setup, State, View
from ai_inkblot.hosts.inkblot.marking import correction_for, correction_in_words, save_correction
from ai_inkblot.players.inkblot.dealer import Suits, upcoming_faces

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind

InkblotTable = Table[Setup, State, View]


@dataclass(frozen=True)
class MindOptions:
    """What to load. Saved with the game, so paths are absolute."""

    model: str | None = None
    words: tuple[str, ...] = ()
    answers: str | None = None

    @classmethod
    def from_command(cls, model: str | None, words: list[Path] | None, answers: Answers | None) -> Self:
        if model and Path(model).expanduser().is_dir():
            model = str(Path(model).expanduser().absolute())
        return cls(model, tuple(str(path.absolute()) for path in words or ()), answers and answers.value)

    def over(self, saved: Mapping[str, Any]) -> "MindOptions":
        """These options, with a saved game's for those not given."""
        model, words, answers = (given or saved.get(name) for name, given in asdict(self).items())
        words = words or ()
        if not isinstance(words, list | tuple) or not all(isinstance(x or "", str) for x in (model, answers, *words)):
            raise SaveError("The saved game's options are damaged; give --model, --words and --answers again.")
        return MindOptions(model, tuple(words), answers)


class Opponents:
    """Jobs run one at a time, in the order given, so the model never has two threads in it."""

    def __init__(self, options: MindOptions) -> None:
        self.options = options
        self._mind: Future[Mind] | None = None
        self._last: Future[Any] | None = None
        self._notices_told = 0
        self._suits: dict[str, Future[dict[str, float]]] = {}

    def load(self, progress: Callable[[str], None]) -> "Future[Mind]":
        """Start loading, unless that has been done."""

        def load() -> "Mind":
            answers = self.options.answers or Answers.FACTS.value
            return ai_inkblot.load(self.options.model, words=self.options.words, answers=answers, progress=progress)

        if self._mind is None:
            self._mind = self._last = in_background(load)
        return self._mind

    @property
    def is_loaded(self) -> bool:
        return self._mind is not None and self._mind.done()

    @property
    def mind(self) -> "Mind":
        assert self._mind is not None
        return self._mind.result()

    def take_notices(self) -> list[str]:
        """What the model has to tell the players, each thing once."""
        notices = self.mind.notices[self._notices_told :]
        self._notices_told += len(notices)
        return notices

    def screen(self, question: str, category: str) -> str | None:
        return self._submit(lambda: self.mind.screen(question, category)).result()

    def fits(self, text: str, category: str) -> Future[bool | None]:
        return self._submit(lambda: self.mind.fits(text, category))

    def mark_wrong(self, reveal: Reveal, number: int) -> str:
        correction = correction_for(reveal, number)
        save_correction(*correction)
        self._submit(lambda: self.mind.language.correct(*correction))
        return f"Noted, and kept. {correction_in_words(*correction)}"

    def suits(self, face: str) -> Suits | None:
        """The first card never waits for the model."""
        if self.is_loaded and not self._is_known(face):
            with suppress(InkblotError):  # A picture that has gone is reported if it is dealt.
                return self._size_up(face).result()
        return shipped_suits(face)

    def size_up_next_cards(self, state: State) -> None:
        """Also gets ready for typed questions, now that the round's first move is out of the way."""
        self._submit(lambda: self.mind.language.prepare(state.round.category if state.round else ""))
        for face in upcoming_faces(state):
            if not self._is_known(face):
                self._size_up(face)

    def poll(self, table: InkblotTable) -> Future[Move | None]:
        def poll() -> Move | None:
            self._seat(table)
            return table.poll()

        return self._submit(poll)

    def prepare(self, table: InkblotTable) -> None:
        """Let the AI players study a new card while a person does. A failure here comes up again at their move."""

        def study(seat: int, view: View) -> None:
            self._seat(table)
            table.players[seat].prepare(view)  # type: ignore[attr-defined]

        for seat, who in enumerate(table.state.setup.seats):
            if who.is_ai:
                self._submit(partial(study, seat, table.view(seat)))

    def _is_known(self, face: str) -> bool:
        return not (self.options.model or self.options.words) and shipped_suits(face) is not None

    def _size_up(self, face: str) -> Future[dict[str, float]]:
        if face not in self._suits:
            self._suits[face] = self._submit(lambda: self.mind.suits(face))
        return self._suits[face]

    def _seat(self, table: InkblotTable) -> None:
        from ai_inkblot.players import AIPlayer

        setup = table.state.setup
        for number, seat in enumerate(setup.seats):
            if seat.personality and seat.level and number not in table.players:
                table.players[number] = AIPlayer(self.mind, seat.personality, seat.level, setup.seed + number)

    def _submit(self, job: Callable[[], Result]) -> Future[Result]:
        future = self._last = in_background(job, after=self._last)
        return future
