"""What people may do at any table, whatever the game. Each runs inside `Room.transact`."""

import json
import time
from collections.abc import Callable

from pydantic import ValidationError, validate_call

from ai_inkblot.engine import IllegalActionError, InvalidActionError, SetupError
from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.hosts.records import RESTING, Door, Json, Person
from ai_inkblot.web import doorway, screens
from ai_inkblot.web.room import AnyMatch, Room

_checked = validate_call(config={"strict": True, "arbitrary_types_allowed": True})


def start_alone(room: Room) -> None:
    while len(room.lineup()) < room.game.seats_when_alone:
        add_ai(room, room.person(room.record.host))
    room.begin()


def obey(room: Room, person_id: int, message: Json) -> None:
    command = _COMMANDS.get(message["do"])
    if command is None:
        raise InvalidActionError(NOT_UNDERSTOOD)
    arguments = {name: value for name, value in message.items() if name not in ("do", "id")}
    try:
        command(room, room.person(person_id), **arguments)
    except ValidationError:
        raise InvalidActionError(NOT_UNDERSTOOD) from None


def require_host(room: Room, actor: Person) -> None:
    if actor.id != room.record.host:
        raise IllegalActionError(f"Only the host may do that; ask {room.person(room.record.host).name}.")


def require_lobby(room: Room, actor: Person) -> None:
    require_host(room, actor)
    if room.match:
        raise IllegalActionError("A game has begun; go back to the lobby to change it.")


def require_pause(room: Room, actor: Person) -> None:
    """The lobby, or a moment at which the game takes new settings."""
    if (match := room.match) and room.game.takes_settings(match):
        require_host(room, actor)
    else:
        require_lobby(room, actor)


def _match_in_play(room: Room) -> AnyMatch:
    if match := room.match_in_play:
        return match
    raise IllegalActionError("No game is being played; wait for the next one.")


@_checked
def configure(room: Room, actor: Person, settings: Json) -> None:
    require_pause(room, actor)
    try:
        chosen = room.game.settings_type.model_validate_json(json.dumps(room.record.settings | settings))
    except ValidationError as error:
        fault = error.errors()[0]
        raise SetupError(f"That setting cannot be used ({fault['msg']}); choose another.") from None
    room.record.settings = chosen.model_dump(mode="json")
    if match := room.match:
        room.game.follow_settings(match)


@_checked
def set_door(room: Room, actor: Person, door: Door) -> None:
    require_host(room, actor)
    doorway.set_door(room, door)


@_checked
def add_ai(room: Room, actor: Person) -> None:
    require_lobby(room, actor)
    if len(room.lineup()) >= room.game.most:
        raise SetupError(f"{room.game.title} has only {room.game.most} seats; remove someone first.")
    room.record.ai_seats.append(room.game.ai_seat(room.settings, room.names()))


@_checked
def remove_ai(room: Room, actor: Person, name: str) -> None:
    require_lobby(room, actor)
    room.record.ai_seats = [seat for seat in room.lineup() if seat.is_ai and seat.name != name]


@_checked
def drop_upload(room: Room, actor: Person) -> None:
    require_pause(room, actor)
    room.record.upload = None
    if match := room.match:
        room.game.follow_upload(match, None)


@_checked
def start(room: Room, actor: Person) -> None:
    """From the lobby, or as a rematch."""
    require_host(room, actor)
    if room.match_in_play:
        raise IllegalActionError("The game has already begun.")
    room.begin()


@_checked
def lobby(room: Room, actor: Person) -> None:
    require_host(room, actor)
    room.end()


@_checked
def act(room: Room, actor: Person, move: Json) -> None:
    room.game.act(room.require_match(), actor, move)


@_checked
def sit(room: Room, actor: Person, seat: int | None = None) -> None:
    if room.match_in_play is None and actor.id in room.record.notes.get(RESTING, ()):
        room.record.notes[RESTING].remove(actor.id)
        return
    match = _match_in_play(room)
    if match.seat_of(actor) is not None:
        raise IllegalActionError("You already have a seat.")
    room.game.sit(match, actor, seat)


@_checked
def hand_over(room: Room, actor: Person, person: int) -> None:
    if person != actor.id:
        require_host(room, actor)
    match, sitter = _match_in_play(room), room.person(person)
    if (seat := match.seat_of(sitter)) is None:
        raise IllegalActionError(f"{sitter.name} has no seat to hand over.")
    room.game.hand_over(match, seat)


@_checked
def make_host(room: Room, actor: Person, person: int) -> None:
    require_host(room, actor)
    room.record.host = room.person(person).id


@_checked
def take_over(room: Room, actor: Person) -> None:
    if (allowed_at := room.take_over_at()) is None or time.time() < allowed_at:
        raise IllegalActionError("The host has not been away long enough; wait a little longer.")
    if room.fitness_to_host(actor) < max(map(room.fitness_to_host, room.record.people)):
        raise IllegalActionError("You are watching; ask one of the players to take over.")
    room.record.host = actor.id


@_checked
def remove(room: Room, actor: Person, person: int) -> None:
    require_host(room, actor)
    if person == actor.id:
        raise IllegalActionError("You cannot remove yourself; leave the table instead.")
    doorway.remove(room, person)


@_checked
def let_back(room: Room, actor: Person, person: int) -> None:
    require_host(room, actor)
    doorway.let_back(room, person)


@_checked
def answer_comeback(room: Room, actor: Person, name: str, number: int, agree: bool) -> None:
    require_host(room, actor)
    doorway.answer(room, name, number, agree)


@_checked
def answer_screen(room: Room, actor: Person, number: int, agree: bool) -> None:
    require_host(room, actor)
    screens.answer(room, number, agree)


@_checked
def leave(room: Room, actor: Person) -> None:
    doorway.leave(room, actor)


_EVERY_COMMAND: tuple[Callable[..., None], ...] = (
    *(configure, set_door, add_ai, remove_ai, drop_upload, start, lobby),
    *(act, sit, hand_over, make_host, take_over, remove, let_back, answer_comeback, answer_screen, leave),
)
_COMMANDS = {command.__name__: command for command in _EVERY_COMMAND}
