"""Who gets a place at a table, and who keeps one. Each of these runs inside `Room.transact`.

A place belongs to its key. A game's log names its players, so the name of anyone with a seat stays theirs for the whole
game, and typing it only asks for the place. A place goes to another key between rounds, if the host has agreed.
"""

from ai_inkblot.engine import IllegalActionError, SetupError
from ai_inkblot.engine.names import look_alike, visible_name
from ai_inkblot.hosts.records import Comeback, Door, Ending, Person, hashed, new_key
from ai_inkblot.web import screens
from ai_inkblot.web.limits import RequestError
from ai_inkblot.web.room import Room

_OLD_KEYS_REMEMBERED = 300
_REMOVED_REMEMBERED = 100
_ENDINGS: dict[Ending, str] = {
    "replaced": "The host gave your place to another browser; if that was not you, tell the others and join again.",
    "refused": "The host refused to let you in; speak to them before you ask again.",
    "removed": "The host has removed you from this table.",
}


def admit(room: Room, wanted_name: str, browser: str = "", old_key: str = "") -> str:
    """Add a person, or ask the host to, and return their key. Someone who left comes back with their `old_key`."""
    record = room.record
    if room.holder_of(old_key):
        return old_key
    if leaver := next((each for each in record.left if each.key_hash == hashed(old_key)), None):
        _let_in(room, leaver)
        return old_key
    if room.is_barred(browser):
        raise RequestError(403, "The host has removed you from this table; only they can let you back.")
    if record.door == "locked":
        raise RequestError(423, "This table is locked; ask its host to unlock it.")
    name, key = visible_name(wanted_name), new_key()
    if place := look_alike(name, room.unheld_places()):
        _ask_host(room, Comeback(name=place, key_hash=hashed(key), browser=browser))
        return key
    if objection := _newcomer_objection(room, name):
        raise SetupError(objection)
    if record.door == "open":
        _add_person(room, name, hashed(key))
    else:
        _ask_host(room, Comeback(name=name, key_hash=hashed(key), browser=browser, is_new=True))
    return key


def answer(room: Room, name: str, number: int, agree: bool) -> None:
    """The new key never passes through the host's page."""
    record = room.record
    asked = next((each for each in record.comebacks if (each.name, each.number) == (name, number)), None)
    if asked is None or not _is_standing(room, asked):
        raise IllegalActionError("That request no longer stands; look at the table again.")
    if agree:
        for rival in [each for each in record.comebacks if each.name == name and each is not asked]:
            _refuse(room, rival)
        asked.is_agreed = True
    else:
        _refuse(room, asked)


def settle(room: Room) -> None:
    """After every change: let in whoever may now come in, and drop the requests that have lost their point."""
    record, match = room.record, room.match_in_play
    is_between_rounds = match is None or room.game.is_between_rounds(match)
    for asked in list(record.comebacks):
        has_consent = asked.is_agreed or (asked.is_new and record.door == "open")
        if not _is_standing(room, asked):
            record.comebacks.remove(asked)
        elif has_consent and (asked.is_new or is_between_rounds):
            _grant(room, asked)
    known = {person.id for person in record.everyone}
    record.browsers = {person_id: browser for person_id, browser in record.browsers.items() if person_id in known}
    screens.settle(room)


def set_door(room: Room, door: Door) -> None:
    room.record.door = door
    if door == "locked":
        for asked in [each for each in room.record.comebacks if not each.is_agreed]:
            _refuse(room, asked)
        screens.refuse_waiting(room)


def leave(room: Room, person: Person) -> None:
    record = room.record
    if match := room.match_in_play:
        if (seat := match.seat_of(person)) is not None:
            room.game.depart(match, seat)
        if person.name in room.owners().values():
            record.left.append(person)
    record.people.remove(person)
    if record.people and person.id == record.host:
        room.choose_host()


def remove(room: Room, person_id: int) -> None:
    """Someone who has left can be removed too, so that their key no longer opens the door."""
    record = room.record
    person = next((each for each in record.left if each.id == person_id), None)
    if person is None:
        leave(room, person := room.person(person_id))
    record.left = [each for each in record.left if each != person]
    record.removed = [*record.removed, person][-_REMOVED_REMEMBERED:]
    _end_key(room, person.key_hash, "removed")
    if record.door == "open":  # In another browser, they are just like a newcomer.
        record.door = "ask"
    screens.ask_again(room)


def let_back(room: Room, person_id: int) -> None:
    """They are then like someone who left."""
    record = room.record
    person = next((each for each in record.removed if each.id == person_id), None)
    if person is None:
        raise IllegalActionError("That person is no longer kept out; look at the table again.")
    record.removed.remove(person)
    record.ended.pop(person.key_hash, None)
    record.left.append(person)


def why_ended(room: Room, key_hash: str) -> str | None:
    """For a key that the host has put an end to."""
    return _ENDINGS[ending] if (ending := room.record.ended.get(key_hash)) else None


def why_waiting(room: Room, key_hash: str) -> str | None:
    """For a key that does not work yet."""
    record = room.record
    asked = next((each for each in record.comebacks if each.key_hash == key_hash), None)
    if asked is None:
        return None
    if asked.is_agreed:
        return f"The host has agreed. You will have {asked.name}'s place when this round ends."
    host = room.person(record.host).name
    who = "whoever is the host next" if host == asked.name else f"{host}, the host,"
    if asked.is_new:
        return f"Waiting for {who} to let you in. Your number is {asked.number}."
    advice = f"If that is you, show {who} the number {asked.number} to have it back."
    if all(each.name == asked.name for each in record.people):
        advice = "Nobody else is there to let you in, so go on in the browser that has it, or start a new game."
    return f"{asked.name} already has a place at this table. {advice}"


def _newcomer_objection(room: Room, name: str) -> str | None:
    if look_alike(name, room.names()):
        return f"Someone at this table is already called {name}; choose another name."
    if len(room.record.people) >= room.game.most + room.limits.watchers:
        return "This table is full; ask the host to remove someone, or open another."
    return None


def _is_standing(room: Room, asked: Comeback) -> bool:
    if room.is_barred(asked.browser):
        return False
    return _newcomer_objection(room, asked.name) is None if asked.is_new else asked.name in room.unheld_places()


def _ask_host(room: Room, request: Comeback) -> None:
    """Asking again takes the place of that browser's last request, and never of someone else's."""
    others = [each for each in room.record.comebacks if (each.name, each.browser) != (request.name, request.browser)]
    if len(others) >= room.limits.knocks:
        raise RequestError(429, "Too many people are waiting at this table; try again in a while.")
    room.record.comebacks = [*others, request]


def _refuse(room: Room, asked: Comeback) -> None:
    room.record.comebacks.remove(asked)
    _end_key(room, asked.key_hash, "refused")


def _grant(room: Room, asked: Comeback) -> None:
    record = room.record
    record.comebacks.remove(asked)
    if old := next((each for each in record.everyone if each.name == asked.name), None):
        _end_key(room, old.key_hash, "replaced")
        _let_in(room, Person(id=old.id, name=old.name, key_hash=asked.key_hash))
    else:
        _add_person(room, asked.name, asked.key_hash)


def _add_person(room: Room, name: str, key_hash: str) -> None:
    person = Person(id=room.record.arrivals, name=name, key_hash=key_hash)
    room.record.arrivals += 1
    _let_in(room, person)


def _let_in(room: Room, person: Person) -> None:
    record = room.record
    record.left = [each for each in record.left if each.id != person.id]
    record.removed = [each for each in record.removed if each.id != person.id]
    others = [each for each in record.people if each.id != person.id]
    record.people = sorted([*others, person], key=lambda each: each.id)
    if match := room.match_in_play:
        room.game.arrive(match, person)


def _end_key(room: Room, key_hash: str, ending: Ending) -> None:
    ended = room.record.ended | {key_hash: ending}
    room.record.ended = dict(list(ended.items())[-_OLD_KEYS_REMEMBERED:])
