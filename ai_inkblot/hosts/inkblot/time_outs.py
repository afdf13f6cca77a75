"""What is said of the moves that the table made when a player's time ran out."""

from ai_inkblot.engine import Move, Seat
from ai_inkblot.games.inkblot import Reveal, TimeOut
from ai_inkblot.games.inkblot.state import Round


def notices(played: Round | Reveal) -> list[str]:
    """Each is said once, however often it happened."""
    made = zip(played.moves, played.movers, strict=True)
    return list(dict.fromkeys(_notice(who, move) for move, who in made if isinstance(move.action, TimeOut)))


def own_notice(now: Round, seat: int | None) -> str | None:
    """What the table has just done for that seat. It stands until the seat moves by itself."""
    latest = [(move, who) for move, who in zip(now.moves, now.movers, strict=True) if move.seat == seat][-2:]
    return next((_notice(who, move) for move, who in latest if isinstance(move.action, TimeOut)), None)


def _notice(who: Seat, time_out: Move) -> str:
    return f"{who.name} ran out of time. {time_out.reason}".strip()
