"""What people may do at any table, whatever the game. Each runs inside `Room.transact`."""

import json
from collections.abc import Callable

from pydantic import ValidationError, validate_call

from ai_inkblot.engine import IllegalActionError, InvalidActionError, SetupError
from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.engine.names import look_alike, visible_name
from ai_inkblot.hosts.records import RESTING, Comeback, Door, Json, Person, hashed, new_key
from ai_inkblot.web.limits import RequestError
from ai_inkblot.web.room import AnyMatch, Room

_OLD_KEYS_REMEMBERED = 100
_checked = validate_call(config={"strict": True, "arbitrary_types_allowed": True})


def admit(room: Room, wanted_name: str) -> str:
    """Add a person, or ask the host to, and return their key. An absent person's name asks for their place."""
    record, name, key = room.record, visible_name(wanted_name), new_key()
    if place := look_alike(name, room.unheld_places()):
        _ask_host(room, Comeback(name=place, key_hash=hashed(key)))
        return key
    if record.door == "locked":
        raise RequestError(423, "This table is locked; ask its host to unlock it.")
    _check_newcomer(room, name)
    if record.door == "ask" or look_alike(name, record.barred):
        _ask_host(room, Comeback(name=name, key_hash=hashed(key), is_new=True))
    else:
        _add_person(room, name, hashed(key))
    return key


def _check_newcomer(room: Room, name: str) -> None:
    if look_alike(name, room.names()):
        raise SetupError(f"Someone at this table is already called {name}; choose another name.")
    if len(room.record.people) >= room.game.most + room.limits.watchers:
        raise SetupError("This table is full; ask the host to remove someone, or open another.")


def _ask_host(room: Room, request: Comeback) -> None:
    others = [each for each in room.record.comebacks if each.name != request.name]
    if request.is_new and sum(each.is_new for each in others) >= room.limits.knocks:
        raise RequestError(429, "Too many people are waiting at this table; try again in a while.")
    room.record.comebacks = [*others, request]


def _add_person(room: Room, name: str, key_hash: str) -> None:
    person = Person(id=room.record.arrivals, name=name, key_hash=key_hash)
    room.record.arrivals += 1
    room.record.people.append(person)
    if match := room.match_in_play:
        room.game.arrive(match, person)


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
    record, waiting = room.record, [each for each in room.record.comebacks if each.is_new]
    record.door = door
    if door == "locked":
        record.refused = [*record.refused, *(each.key_hash for each in waiting)][-_OLD_KEYS_REMEMBERED:]
        record.comebacks = [each for each in record.comebacks if not each.is_new]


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
def remove(room: Room, actor: Person, person: int) -> None:
    require_host(room, actor)
    if person == actor.id:
        raise IllegalActionError("You cannot remove yourself; leave the table instead.")
    removed = room.person(person)
    leave(room, removed)
    record = room.record
    record.removed = [*record.removed, removed.key_hash][-_OLD_KEYS_REMEMBERED:]
    record.barred = [*record.barred, removed.name][-_OLD_KEYS_REMEMBERED:]
    if record.door == "open":  # Under another name in another window, they are just like a newcomer.
        record.door = "ask"


@_checked
def answer_comeback(room: Room, actor: Person, name: str, number: int, agree: bool) -> None:
    """The new key never passes through the host's page, and whoever has the old one is told."""
    require_host(room, actor)
    record = room.record
    asked = next((each for each in record.comebacks if (each.name, each.number) == (name, number)), None)
    if asked is None or not room.is_standing(asked):
        raise IllegalActionError("That request no longer stands; look at the table again.")
    record.comebacks.remove(asked)
    if not agree:
        record.refused = [*record.refused, asked.key_hash][-_OLD_KEYS_REMEMBERED:]
        return
    record.barred = [each for each in record.barred if each != name]
    if asked.is_new:
        _check_newcomer(room, name)
    if old := next((each for each in record.people if each.name == name), None):
        record.people[record.people.index(old)] = Person(id=old.id, name=name, key_hash=asked.key_hash)
        record.replaced = [*record.replaced, old.key_hash][-_OLD_KEYS_REMEMBERED:]
    else:
        _add_person(room, name, asked.key_hash)


@_checked
def leave(room: Room, actor: Person) -> None:
    if (match := room.match_in_play) and (seat := match.seat_of(actor)) is not None:
        room.game.depart(match, seat)
    room.record.people.remove(actor)
    if room.record.people and actor.id == room.record.host:
        room.choose_host()


_EVERY_COMMAND: tuple[Callable[..., None], ...] = (
    *(configure, set_door, add_ai, remove_ai, drop_upload, start, lobby),
    *(act, sit, hand_over, make_host, remove, answer_comeback, leave),
)
_COMMANDS = {command.__name__: command for command in _EVERY_COMMAND}
