"""The host's thinker, working on a thread behind the screen."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ai_inkblot.cli.terminal.background import Result, in_background
from ai_inkblot.engine import Move
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Question, Reveal, State, View
from ai_inkblot.hosts.inkblot.host import InkblotHost, InkblotTable, seed_of_seat
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.hosts.inkblot.thinker import Thinker
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.questions import Typed
from ai_inkblot.players.inkblot.dealer import Suits, upcoming_faces

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Lesson


class Opponents:
    """Jobs run one at a time, in the order given, so the model never has two threads in it."""

    def __init__(self, options: InkblotOptions) -> None:
        self.host = InkblotHost(options, self._suits_now)
        self._thinker = Thinker(Minds(options.mind))
        self._loading: Future[list[str]] | None = None
        self._last: Future[Any] | None = None
        self._seated_with: object = None  # The mind that the table's AI players have.
        self._notices_told = 0

    def load(self, progress: Callable[[str], None]) -> Future[list[str]]:
        """Start loading, unless that has been done. The result is the mind's categories."""
        if self._loading is None:
            self._thinker.minds.progress = progress
            self._loading = self._submit(self._thinker.categories)
        return self._loading

    @property
    def is_loaded(self) -> bool:
        return self._loading is not None and self._loading.done()

    def take_notices(self) -> list[str]:
        """What the model has to tell the players, each thing once."""
        notices = self._thinker.mind.notices[self._notices_told :]
        self._notices_told += len(notices)
        return notices

    def read_typed(self, text: str, view: View) -> Future[Typed]:
        return self._submit(partial(self._thinker.read_typed, text, view))

    def mark_wrong(self, reveal: Reveal, question: Question) -> "Future[list[Lesson]]":
        return self._submit(partial(self._thinker.mark_wrong, reveal.secret, reveal.category, question))

    def fits(self, text: str, category: str) -> Future[bool | None]:
        return self._submit(partial(self._thinker.fits, text, category))

    def size_up_next_cards(self, state: State) -> None:
        """Also gets ready for typed questions, now that the round's first move is out of the way."""
        self._submit(lambda: self._thinker.mind.language.prepare(state.round.category if state.round else ""))
        for face in self.host.unknown_faces(upcoming_faces(state)):
            self._submit(partial(self._size_up, face))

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

    def _suits_now(self, face: str) -> Suits | None:
        """The first card never waits for the model."""
        if self.is_loaded:
            with suppress(InkblotError):  # A picture that has gone is reported if it is dealt.
                return self._submit(partial(self._size_up, face)).result()
        return None

    def _size_up(self, face: str) -> Suits:
        if face not in self.host.sized_up:
            self.host.sized_up[face] = self._thinker.suits(face)
        return self.host.sized_up[face]

    def _seat(self, table: InkblotTable) -> None:
        """The players are seated again when the mind has learned something."""
        if table.players and self._seated_with is self._thinker.mind:
            return
        self._seated_with = self._thinker.mind
        for number, seat in enumerate(table.state.setup.seats):
            if seat.is_ai:
                table.players[number] = self._thinker.player(seat, seed_of_seat(table, number))

    def _submit(self, job: Callable[[], Result]) -> Future[Result]:
        future = self._last = in_background(job, after=self._last)
        return future
