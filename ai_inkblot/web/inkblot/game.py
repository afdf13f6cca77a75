"""Inkblot's side of the contract with the server."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cachetools import LRUCache

from ai_inkblot.engine import IllegalActionError, Seat
from ai_inkblot.engine.codec import action_from
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    CantSay,
    Card,
    Correct,
    Guess,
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
from ai_inkblot.games.inkblot.turns import owners
from ai_inkblot.hosts.inkblot import pacing, seating
from ai_inkblot.hosts.inkblot.exhibits import Exhibit, round_candidates
from ai_inkblot.hosts.inkblot.host import InkblotHost
from ai_inkblot.hosts.inkblot.new_game import USUAL_SEATS, choose_deck, is_missing, with_pictures_found
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.hosts.inkblot.settings import InkblotMatch, InkblotSettings
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.hosts.seats import new_seed
from ai_inkblot.players.inkblot.dealer import upcoming_faces
from ai_inkblot.web.game import Game
from ai_inkblot.web.inkblot import lessons, payloads, take_backs, typed
from ai_inkblot.web.inkblot.workers import Painter, RemoteThinker
from ai_inkblot.web.limits import RequestError
from ai_inkblot.web.worker import Workers

_MOVES = (Write, Ask, Pass, Answer, CantSay, TakeBack, Correct, TakeToken, Guess, Award)
_DRAFTS_KEPT = 2000
_SIZED_UP_AT_START = 100

_log = logging.getLogger(__name__)


class InkblotGame(Game[InkblotSettings, Setup, State, View]):
    title = "Inkblot"
    blurb = "One of you sees something in a blot of ink. The rest have to find out what."
    settings_type = InkblotSettings
    fewest, most, seats_when_alone = MIN_SEATS, MAX_SEATS, USUAL_SEATS
    idle_seconds = 6 * 3600

    def __init__(
        self, options: InkblotOptions, thinker: RemoteThinker | None = None, painter: Painter | None = None
    ) -> None:
        self._options = options
        self.workers = Workers()
        self._thinker = thinker or RemoteThinker(options.mind, self.workers.model)
        self._painter = painter or Painter(self.workers)
        self._drafts: LRUCache[tuple[str, int, int], Json] = LRUCache(_DRAFTS_KEPT)
        # Questions are checked in `vet` and cards sized up by cues, so that the table never waits for the model.
        self._host = InkblotHost(options)
        self.rules = self._host.rules
        self._deck: tuple[Card, ...] = ()
        self._preparing: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        options = self._options
        self._deck = choose_deck(new_seed(), options.fresh, options.images)
        if not options.mind.knows_the_deck:  # A mistake in either should stop the server, not a game.
            _log.info("Loading the model...")
            self._host.categories = await self._thinker.wake()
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
        await self._thinker.close()
        await self._painter.close()

    def usual_settings(self) -> Json:
        return {"deal": self._options.deal}

    def log_options(self) -> Json:
        return self._host.log_options

    def setup(self, seats: Sequence[Seat], settings: InkblotSettings, upload: Json | None, games_begun: int) -> Setup:
        seed = new_seed()
        deck = choose_deck(seed, fresh=True, images=None) if self._options.fresh else self._deck
        return self._host.new_setup(seats, deck, seed, settings.variant_for(seats), games_begun)

    def restored(self, setup: Setup) -> Setup:
        return with_pictures_found(setup, self._options.images)

    def seats(self, state: State) -> Sequence[Seat]:
        return state.setup.seats

    def owners(self, state: State) -> dict[int, str]:
        return owners(state)

    def is_between_rounds(self, match: InkblotMatch) -> bool:
        return seating.reveal_showing(match) is not None

    def awaits_host(self, match: InkblotMatch) -> bool:
        """Only the host can hand an absent player's seat to an AI, or give one out."""
        return match.is_any_player_away or bool(seating.claims(match))

    def is_finished(self, match: InkblotMatch) -> bool:
        return match.table.is_over and not seating.reveal_showing(match)

    def show(self, match: InkblotMatch, person: Person | None) -> Json:
        return payloads.show(match, person) | {"is_ai_awake": self._thinker.is_awake}

    def cues(self, match: InkblotMatch) -> Iterator[Cue]:
        if (now := match.table.state.round) and is_missing(now.face) and not seating.reveal_showing(match):
            yield Cue(f"missing {now.face}", 0, lambda *_: None, partial(_await_picture, now.face))
            return
        yield from pacing.cues(match, self._thinker_of(match).choose, self._drafts)
        yield from take_backs.cues(match)
        if not self._thinker.is_awake:  # So that the pages hear when it is.
            yield Cue("wake", 0, lambda *_: None, self._thinker.wake)
        if match.is_attended and (faces := self._host.unknown_faces(upcoming_faces(match.table.state))):
            size_up = partial(self._size_up, match.id, faces)
            yield Cue(f"size up {match.table.view().round_number}", 0, lambda *_: None, size_up)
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
        action = message.get("action")
        if action == "wrong":
            await lessons.teach(self._thinker, match, person, message)
        if action in (Ask.kind, Guess.kind):
            view = match.table.view(seating.seat_to_move(match, person, message.get("round")))
            read = typed.question_in if action == Ask.kind else typed.guess_in
            message["text"] = await read(self._thinker_of(match), view, message)
        if action in (Ask.kind, Pass.kind):
            await take_backs.wait_for_others(match, person)

    def act(self, match: InkblotMatch, person: Person, message: Json) -> None:
        if message.get("action") in ("ready", "go_on"):
            self._finish_reading(match, person, message)
            return
        if message.get("action") == "answer_claim":
            is_agreed = message.get("agree") is True
            seating.answer_claim(match, person, message.get("person"), message.get("seat"), agree=is_agreed)
            return
        if message.get("action") == "wrong":
            lessons.show_mark(match, person, message)  # `vet` has kept the lesson.
            return
        if message.get("action") == "not_wrong":
            lessons.withdraw_mark(match, person, message)
            return
        seat, action = seating.seat_to_move(match, person, message.get("round")), action_from(message, _MOVES)
        view = match.table.view(seat)
        if (
            isinstance(action, Answer | CantSay)
            and view.pending
            and message.get("asked") not in (None, len(view.questions))
        ):
            raise IllegalActionError("That question has been answered; read the new one.")
        self._host.play(match.table, seat, action)

    async def consult(self, match: InkblotMatch, person: Person, message: Json) -> Json:
        if message.get("action") == "lessons":
            return await asyncio.to_thread(lessons.listed, match.notebooks[person.id], message.get("undo"))
        view = match.table.view(seating.seat_to_move(match, person, message.get("round")))
        if message.get("action") == "draft" and view.seat is not None:  # For the turn timer, and only in memory.
            self._drafts[match.id, view.round_number, view.seat] = message
            return {}
        if message.get("action") == "read":
            return await typed.meaning(self._thinker_of(match), view, message)
        if message.get("action") == "suggest":
            return {"questions": await self._thinker_of(match).suggest(match.id, view)}
        answer = action_from(message, [Write])
        # Only a warning hangs on it (rule 18), which is not worth waiting for the model to load.
        thinker = self._thinker_of(match)
        return {"fits": await thinker.fits(answer.text, view.category) if thinker.is_awake else None}

    async def picture(self, match: InkblotMatch, name: str) -> bytes:
        if picture := payloads.pictures(match).get(name):
            try:
                return await self._painter.paint(match.id, *picture)
            except InkblotError as error:  # It may name a file of the server's.
                _log.warning("%s", error)
        return await super().picture(match, name)

    def hand_over(self, match: InkblotMatch, seat: int) -> None:
        state = match.table.state
        taken = [person.name for person in match.record.everyone] + [each.name for each in state.setup.seats]
        taken += owners(state).values()
        seating.give_up(match, seat, self.ai_seat(match.settings, taken))

    def arrive(self, match: InkblotMatch, person: Person) -> None:
        seating.take_back(match, person)

    def depart(self, match: InkblotMatch, seat: int) -> None:
        if not match.table.is_over:  # The last reveal may still be showing.
            self.hand_over(match, seat)

    def sit(self, match: InkblotMatch, person: Person, seat: int | None) -> None:
        seating.claim(match, person, seat)

    def _thinker_of(self, match: InkblotMatch) -> RemoteThinker:
        """A table's AI players have the machine's lessons, and those of its host's browser."""
        return self._thinker.taught_by(match.notebooks.get(match.record.host))

    def _finish_reading(self, match: InkblotMatch, person: Person, message: Json) -> None:
        reveal = seating.reveal_showing(match)
        if reveal is None or message.get("round") not in (None, reveal.number):
            return  # The table has gone on already, which is what was wanted.
        seating.finish_reading(match, person, for_everyone=message["action"] == "go_on")

    async def _wake(self) -> None:
        try:
            await self._thinker.wake()
        except InkblotError as error:
            _log.error("%s", error)

    async def _size_up(self, table: str, faces: Iterable[str]) -> None:
        for face in self._host.unknown_faces(dict.fromkeys(faces)):
            with contextlib.suppress(InkblotError):  # A picture that has gone is reported if it is dealt.
                self._host.sized_up[face] = await self._thinker.suits(table, face)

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
