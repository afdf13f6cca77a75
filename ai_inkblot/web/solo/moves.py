"""The work that a solo player waits for. It runs in the process that holds the model."""

from ai_inkblot.engine import InvalidActionError
from ai_inkblot.engine.codec import NOT_UNDERSTOOD, action_from
from ai_inkblot.games.solo.rules import Solo
from ai_inkblot.hosts.minds import MindOptions
from ai_inkblot.hosts.records import Json
from ai_inkblot.hosts.solo import challenges, schedule
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.replies import DidYouMeanError
from ai_inkblot.web.inkblot.jobs import shared_minds
from ai_inkblot.web.solo.messages import SoloRequest, Visitor

DONE: Json = {"is_done": True}  # The page takes an empty reply for one that was cut off.
_NEED_THE_MODEL = ("move", "mark_wrong", "make_challenge")


def wake(category: str) -> None:
    """Loads what a first question in the category would wait for, while the player is still looking at the card."""
    shared_minds(MindOptions()).untaught().language.prepare(category)


def serve(visitor: Visitor, asked: SoloRequest) -> Json:
    """`is_new` in the reply says that the record has grown."""
    host = visitor.host(shared_minds(MindOptions()) if asked.do in _NEED_THE_MODEL else None)
    match asked.do:
        case "new_card":
            return {"face": challenges.card_to_read(host)}
        case "make_challenge" if asked.draft:
            step = challenges.next_step(host, asked.draft)
            return step | {"is_new": step["needs"] is None}
        case "challenge" if own := challenges.makers_view(host, asked.code):
            return {"own_challenge": own}
        case "remove_picture":
            host.remove_picture(asked.id)
            return DONE
        case "forget" if not asked.id:
            host.forget(asked.number)
            return DONE
    try:
        return _shown(host, _game_after(host, asked))
    except DidYouMeanError as doubt:
        meant = {"reason": str(doubt), "guess": doubt.guess, "question": doubt.question}
        return _shown(host, host.game(asked.id)) | {"did_you_mean": meant}


def stump_on(visitor: Visitor, face: str, category: str | None) -> Json:
    host = visitor.host(shared_minds(MindOptions()))
    return _shown(host, host.stump(face, category))


def take_over(visitor: Visitor, other: Visitor) -> None:
    visitor.host().take_over(other.host())


def _shown(host: SoloHost, game: Game) -> Json:
    return host.shown(game) | {"is_new": game.is_new}


def _game_after(host: SoloHost, asked: SoloRequest) -> Game:
    match asked.do:
        case "daily":
            return host.daily(None if asked.day is None else schedule.parse_day(asked.day))
        case "practice":
            return host.practice()
        case "stump":
            return host.stump(None, asked.category, instead_of=asked.id)
        case "challenge":
            return host.challenge(asked.code)
        case "game":
            return host.game(asked.id)
        case "move":
            return host.play(asked.id, action_from(asked.move, Solo.action_types.values()), asked.seen)
        case "mark_wrong":
            return host.mark_wrong(asked.id, asked.number)
        case "sign":
            return host.sign(asked.id, asked.name)
        case "forget":
            host.forget(asked.number)
            return host.game(asked.id)
    raise InvalidActionError(NOT_UNDERSTOOD)
