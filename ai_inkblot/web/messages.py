"""What a page is told about its table, built by listing it. Every message holds the whole of it."""

from collections.abc import Iterable

from ai_inkblot.engine import Seat
from ai_inkblot.hosts.records import RESTING, Json, Person
from ai_inkblot.players import PERSONALITIES
from ai_inkblot.web.room import AnyGame, Room

_BLURBS: dict[str | None, str] = {personality.name: personality.blurb for personality in PERSONALITIES}


def about(game: AnyGame) -> Json:
    return {"name": game.rules.name, "title": game.title, "blurb": game.blurb, "fewest": game.fewest, "most": game.most}


def states(room: Room, people: Iterable[Person | None], trouble: str | None) -> dict[Person | None, Json]:
    """The message for each of these people. None is a shared screen."""
    record, match = room.record, room.match
    everyone = {
        person: {
            "id": person.id,
            "name": person.name,
            "seat": match.seat_of(person) if match else None,
            "is_host": person.id == record.host,
            "is_away": person.id in room.away,
            "is_resting": person.id in record.notes.get(RESTING, ()),
        }
        for person in record.people
    }
    public = {
        "type": "state",
        "code": record.code,
        "game": about(room.game),
        "stage": "lobby" if match is None else "finished" if room.game.is_finished(match) else "playing",
        "match": match.id if match else None,
        "settings": record.settings,
        "upload": record.upload,
        "takes_settings": match is None or room.game.takes_settings(match),
        "door": record.door,
        "take_over_at": room.take_over_at(),
        "people": list(everyone.values()),
        "seats": [seat and _seat(seat) for seat in (match.seats if match else room.lineup())],
        "trouble": trouble,
    }
    for_host = _for_host(room)
    return {
        person: {
            **public,
            **(for_host if person and person.id == record.host else {name: [] for name in for_host}),
            "you": everyone[person] if person else None,
            "play": room.game.show(match, person) if match else None,
        }
        for person in people
    }


def _for_host(room: Room) -> Json:
    record = room.record
    return {
        "comebacks": [
            {"name": each.name, "number": each.number, **({"is_new": True} if each.is_new else {})}
            for each in record.comebacks
            if not each.is_agreed
        ],
        "screens": [
            {"number": each.number, "is_let_in": each.is_let_in, "opened_by": _user_of(room, each.browser)}
            for each in record.screens
            if each.browser in room.lit_screens or not each.is_let_in
        ],
        "left": [{"id": each.id, "name": each.name} for each in record.left],
        "removed": [{"id": each.id, "name": each.name} for each in record.removed],
    }


def _user_of(room: Room, browser: str) -> str | None:
    return next((each.name for each in room.record.everyone if room.record.browsers.get(each.id) == browser), None)


def _seat(seat: Seat) -> Json:
    return {"name": seat.name, "is_ai": seat.is_ai, "blurb": _BLURBS.get(seat.personality)}
