"""Inkblot's side of the contract with the server."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import partial

from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.engine import IllegalActionError, Seat
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    CantSay,
    Card,
    Correct,
    Guess,
    HandedBackError,
    Inkblot,
    Pass,
    Reveal,
    Setup,
    Sight,
    State,
    TakeBack,
    TakeToken,
    View,
    Write,
)
from ai_inkblot.games.inkblot.setup import MAX_SEATS, MIN_SEATS
from ai_inkblot.hosts.inkblot.exhibits import Exhibit, round_candidates
from ai_inkblot.hosts.inkblot.marking import correction_for, save_correction
from ai_inkblot.hosts.inkblot.new_game import (
    USUAL_SEATS,
    choose_deck,
    is_missing,
    usual_first_patient,
    with_categories,
    with_pictures_found,
)
from ai_inkblot.hosts.seats import new_seed
from ai_inkblot.players.inkblot.dealer import Suits, arrange, upcoming_faces
from ai_inkblot.web.game import Cue, Game, action_from
from ai_inkblot.web.inkblot import pacing, payloads, seating
from ai_inkblot.web.inkblot.minds import Minds, Painter
from ai_inkblot.hosts.inkblot.options import InkblotMatch, InkblotOptions, InkblotSettings
from ai_inkblot.web.limits import RequestError
from ai_inkblot.hosts.records import Json, Person

_MOVES = (Write, Ask, Pass, Answer, CantSay, TakeBack, Correct, TakeToken, Guess, Award)
_AI_ONLY = ("place", "others", "wording", "hedge", "offers")
_DRAFTS_KEPT = 2000
_SUITS_KEPT = 5000
_SIZED_UP_AT_START = 100

_log = logging.getLogger(__name__)


class InkblotGame(Game[InkblotSettings, Setup, State, View]):
    title = "Inkblot"
    blurb = "One of you sees something in a blot of ink. The rest have to find out what."
    settings_type = InkblotSettings
    fewest, most, seats_when_alone = MIN_SEATS, MAX_SEATS, USUAL_SEATS
    idle_seconds = 6 * 3600

    def __init__(self, options: InkblotOptions, minds: Minds | None = None, painter: Painter | None = None) -> None:
        self._options = options
        self._minds = minds or Minds(options)
        self._painter = painter or Painter()
        self._drafts: pacing.Drafts = {}
        self._suits: dict[str, Suits] = {}
        # Questions are screened in `vet` and cards sized up by cues, so that the table never waits for the model.
        self.rules = Inkblot(arrange=partial(arrange, lambda face: self._suits.get(face) or shipped_suits(face)))
        self._deck: tuple[Card, ...] = ()
        self._categories: list[str] = []
        self._preparing: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        options = self._options
        self._deck = choose_deck(new_seed(), options.fresh, options.images)
        if options.model or options.words:  # A mistake in either should stop the server, not a game.
            _log.info("Loading the model...")
            self._categories = await self._minds.wake()
        else:
            self._preparing.append(asyncio.create_task(self._wake()))
        if options.images:
            faces = [card.face for card in self._deck[:_SIZED_UP_AT_START]]
            self._preparing.append(asyncio.create_task(self._size_up("", faces)))
        elif not options.fresh:
            self._preparing.append(asyncio.create_task(self._painter.prepare(card.face for card in self._deck)))

    async def close(self) -> None:
        for task in self._preparing:
            task.cancel()
        await self._minds.close()
        await self._painter.close()

    def usual_settings(self) -> Json:
        return {"deal": self._options.deal}

    def log_options(self) -> Json:
        return {name: getattr(self._options, name) for name in ("model", "words", "answers", "fresh")}

    def setup(self, seats: Sequence[Seat], settings: InkblotSettings, upload: Json | None, games_begun: int) -> Setup:
        seed, names = new_seed(), [seat.name for seat in seats]
        deck = choose_deck(seed, fresh=True, images=None) if self._options.fresh else self._deck
        usual = (usual_first_patient(seats) + games_begun) % len(seats)
        first = names.index(settings.first) if settings.first in names else usual
        setup = Setup(tuple(seats), deck, seed, first, settings.variant == "cutthroat", settings.laps, settings.deal)
        return with_categories(setup, self._categories) if self._options.words else setup

    def restored(self, setup: Setup) -> Setup:
        return with_pictures_found(setup, self._options.images)

    def seats(self, state: State) -> Sequence[Seat]:
        return state.setup.seats

    def is_finished(self, match: InkblotMatch) -> bool:
        return match.table.is_over and not seating.reveal_showing(match)

    def show(self, match: InkblotMatch, person: Person | None) -> Json:
        return payloads.show(match, person) | {"is_ai_awake": self._minds.is_awake}

    def cues(self, match: InkblotMatch) -> Iterator[Cue]:
        if (now := match.table.state.round) and is_missing(now.face) and not seating.reveal_showing(match):
            yield Cue(f"missing {now.face}", 0, lambda *_: None, partial(_await_picture, now.face))
            return
        yield from pacing.cues(match, self._minds, self._drafts)
        if not self._minds.is_awake:  # So that the pages hear when it is.
            yield Cue("wake", 0, lambda *_: None, self._minds.wake)
        if match.is_attended and (faces := [f for f in upcoming_faces(match.table.state) if self._is_unknown(f)]):
            yield Cue(
                f"size up {match.table.view().round_number}",
                0,
                lambda *_: None,
                partial(self._size_up, match.id, faces),
            )
        # Pictures are painted before they are due, so that they appear at once.
        if match.is_attended and (now := match.table.state.round):
            wanted: list[payloads.Wanted] = [(now.face, None)]
            if now.shown and now.written:
                wanted.append((now.face, Sight(now.written.text, now.written.turn, now.written.place)))
            for picture in wanted:
                yield Cue(f"paint {picture}", 0, lambda *_: None, partial(self._paint_ahead, match.id, *picture))
        if (reveal := seating.reveal_showing(match)) and payloads.noted_exhibits(match, reveal.number) is None:
            note = partial(payloads.note_exhibits, reveal.number)
            yield Cue(f"exhibits {reveal.number}", 0, note, partial(self._exhibits, match.id, reveal))

    async def vet(self, match: InkblotMatch, person: Person, message: Json) -> None:
        if message.get("action") == Ask.kind:
            view, question = match.table.view(self._seat_to_move(match, person, message)), action_from(message, [Ask])
            if reason := await self._minds.screen(question.text, view.category):
                raise HandedBackError(reason)

    def act(self, match: InkblotMatch, person: Person, message: Json) -> None:
        if message.get("action") in ("ready", "go_on"):
            self._finish_reading(match, person, message)
            return
        if message.get("action") == "wrong":
            self._mark_wrong(match, person, message)
            return
        seat, action = self._seat_to_move(match, person, message), action_from(message, _MOVES)
        view = match.table.view(seat)
        if (
            isinstance(action, Answer | CantSay)
            and view.pending
            and message.get("asked") not in (None, len(view.questions))
        ):
            raise IllegalActionError("That question has been answered; read the new one.")
        # Places, wordings and offers are an AI's to give.
        unclaimed = {field.name: field.default for field in fields(action) if field.name in _AI_ONLY}
        match.table.act(seat, replace(action, **unclaimed))

    async def consult(self, match: InkblotMatch, person: Person, message: Json) -> Json:
        view = match.table.view(self._seat_to_move(match, person, message))
        if message.get("action") == "draft" and view.seat is not None:  # For the turn timer, and only in memory.
            self._drafts[match.id, view.round_number, view.seat] = message
            if len(self._drafts) > _DRAFTS_KEPT:
                del self._drafts[next(iter(self._drafts))]
            return {}
        if message.get("action") == "suggest":
            return {"questions": await self._minds.suggest(match.id, view)}
        answer = action_from(message, [Write])
        # Only a warning hangs on it (rule 18), which is not worth waiting for the model to load.
        return {"fits": await self._minds.fits(answer.text, view.category) if self._minds.is_awake else None}

    async def picture(self, match: InkblotMatch, name: str) -> bytes:
        if picture := payloads.pictures(match).get(name):
            try:
                return await self._painter.paint(match.id, *picture)
            except InkblotError as error:  # It may name a file of the server's.
                _log.warning("%s", error)
        return await super().picture(match, name)

    def hand_over(self, match: InkblotMatch, seat: int) -> None:
        taken = [person.name for person in match.record.people] + [each.name for each in match.table.state.setup.seats]
        seating.give_up(match, seat, self.ai_seat(match.settings, taken))

    def depart(self, match: InkblotMatch, seat: int) -> None:
        if not match.table.is_over:  # The last reveal may still be showing.
            self.hand_over(match, seat)

    def sit(self, match: InkblotMatch, person: Person, seat: int | None) -> None:
        seating.claim(match, person, seat)

    def _seat_to_move(self, match: InkblotMatch, person: Person, message: Json) -> int:
        if (seat := match.seat_of(person)) is None:
            raise IllegalActionError("You are watching; take over an AI's seat to play.")
        if seating.reveal_showing(match) or message.get("round") not in (None, match.table.view().round_number):
            raise IllegalActionError("That round is over; wait for the next card.")
        return seat

    def _mark_wrong(self, match: InkblotMatch, person: Person, message: Json) -> None:
        """Anyone's mark is shown to the table. Only the host's is kept."""
        reveal, number = seating.reveal_showing(match), message.get("number")
        is_ai = reveal and message.get("round") == reveal.number and reveal.authors(Write)[0].is_ai
        if not (reveal and is_ai and type(number) is int and number in range(len(reveal.questions))):
            raise IllegalActionError("Only an AI Patient's answer can be marked wrong, while its reveal is showing.")
        marks = match.notes.setdefault("wrong", {})
        if match.is_host(person):
            save_correction(*correction_for(reveal, number))
        marks[f"{reveal.number} {number}"] = match.is_host(person) or marks.get(f"{reveal.number} {number}", False)

    def _finish_reading(self, match: InkblotMatch, person: Person, message: Json) -> None:
        reveal = seating.reveal_showing(match)
        if reveal is None or message.get("round") not in (None, reveal.number):
            return  # The table has gone on already, which is what was wanted.
        if message["action"] == "go_on" and not match.is_host(person):
            raise IllegalActionError("Only the host may go on without the others; wait for them.")
        seating.mark_ready(match, person)
        if message["action"] == "go_on" or (match.seat_of(person) is not None and not seating.still_reading(match)):
            seating.go_on(match)

    async def _wake(self) -> None:
        try:
            await self._minds.wake()
        except InkblotError as error:
            _log.error("%s", error)

    def _is_unknown(self, face: str) -> bool:
        is_shipped = not (self._options.model or self._options.words) and shipped_suits(face)
        return not is_shipped and face not in self._suits

    async def _size_up(self, table: str, faces: Iterable[str]) -> None:
        for face in filter(self._is_unknown, faces):
            with contextlib.suppress(InkblotError):  # A picture that has gone is reported if it is dealt.
                self._suits[face] = await self._minds.suits(table, face)
            if len(self._suits) > _SUITS_KEPT:
                del self._suits[next(iter(self._suits))]

    async def _paint_ahead(self, table: str, face: str, sight: Sight | None) -> None:
        with contextlib.suppress(InkblotError):  # It is reported when a page asks for the picture.
            await self._painter.paint(table, face, sight)

    async def _exhibits(self, table: str, reveal: Reveal) -> list[Exhibit]:
        try:
            return await self._painter.exhibits(table, reveal.face, round_candidates(reveal))
        except InkblotError:  # It is reported when a page asks for the picture.
            return []


async def _await_picture(face: str) -> None:
    if is_missing(face):
        raise RequestError(
            503,
            "This game's pictures have been moved. Put them back, or start the server again with --images and their "
            "new folder; or the host can end the game.",
        )


create = InkblotGame
