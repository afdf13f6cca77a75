"""Which browsers may show a table as a shared screen. No link lets one in, since anyone could keep a link.

A screen comes in as a newcomer does, unless it is in the browser of someone at the table.
"""

from ai_inkblot.engine import IllegalActionError
from ai_inkblot.hosts.records import Screen
from ai_inkblot.web.limits import RequestError
from ai_inkblot.web.room import Room

CLOSED = "The host has closed this screen; reload it to ask again."


def arrive(room: Room, browser: str, *, is_retry: bool) -> Screen:
    """A page that is only reconnecting by itself does not ask the host again."""
    record, limits = room.record, room.limits
    if known := next((each for each in record.screens if each.browser == browser), None):
        return known
    if room.is_barred(browser):
        raise RequestError(403, "The host has removed you from this table.")
    screen = Screen(browser=browser, is_let_in=_needs_no_consent(room, browser))
    if not screen.is_let_in:
        if is_retry:
            raise RequestError(403, CLOSED)
        if record.door == "locked":
            raise RequestError(403, "This table is locked; ask its host to unlock it, and then reload.")
        if len(waiting(room)) >= limits.knocks:
            raise RequestError(403, "Too many screens are waiting at this table; reload in a while.")
    dark = [each for each in record.screens if each.is_let_in and each.browser not in room.lit_screens]
    forgotten = dark[: -limits.screens]
    record.screens = [*(each for each in record.screens if each not in forgotten), screen]
    return screen


def may_watch(room: Room, browser: str) -> bool:
    return any(each.browser == browser and each.is_let_in for each in room.record.screens)


def waiting(room: Room) -> list[Screen]:
    return [each for each in room.record.screens if not each.is_let_in]


def why_waiting(room: Room, browser: str) -> str | None:
    screen = next((each for each in waiting(room) if each.browser == browser), None)
    return f"Waiting for the host to let this screen in. Its number is {screen.number}." if screen else None


def answer(room: Room, number: int, agree: bool) -> None:
    """Saying no also closes a screen that is showing the table."""
    record = room.record
    screen = next((each for each in record.screens if each.number == number), None)
    if screen is None:
        raise IllegalActionError("That screen has gone; look at the table again.")
    if agree:
        screen.is_let_in = True
        return
    record.screens.remove(screen)
    if record.door == "open" and screen.browser not in room.browsers_here():  # Or a reload would bring it back.
        record.door = "ask"


def ask_again(room: Room) -> None:
    """Someone has been removed, and any screen that is not known to be another player's may be theirs."""
    record = room.record
    record.screens = [each for each in record.screens if each.browser in room.lit_screens]
    for screen in record.screens:
        screen.is_let_in = False


def refuse_waiting(room: Room) -> None:
    room.record.screens = [each for each in room.record.screens if each.is_let_in]


def settle(room: Room) -> None:
    record = room.record
    record.screens = [each for each in record.screens if not room.is_barred(each.browser)]
    for screen in waiting(room):
        screen.is_let_in = _needs_no_consent(room, screen.browser)


def _needs_no_consent(room: Room, browser: str) -> bool:
    return room.record.door == "open" or browser in room.browsers_here()
