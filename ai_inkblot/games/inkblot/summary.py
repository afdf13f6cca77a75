"""A game as plain data, with names for seats."""

from typing import Any

from ai_inkblot.games.inkblot.state import Reveal, State


def summarise(state: State) -> dict[str, Any]:
    """The scores, the winners and the finished rounds, ready for `json.dumps`. `cubes` leaves out the bonus."""
    names = [seat.name for seat in state.setup.seats]
    return {
        "scores": dict(zip(names, state.scores, strict=True)),
        "winners": [names[seat] for seat in state.winners],
        "rounds": [_round(reveal, names) for reveal in state.history],
    }


def _round(reveal: Reveal, names: list[str]) -> dict[str, Any]:
    guesses = sorted(reveal.guesses, key=lambda guess: guess.doctor)
    return {
        "patient": names[reveal.patient],
        "category": reveal.category,
        "secret": reveal.secret,
        "lead": None if reveal.lead is None else names[reveal.lead],
        "questions": [{"doctor": names[q.doctor], "text": q.text, "yes": q.yes} for q in reveal.questions],
        "guesses": {names[guess.doctor]: guess.text for guess in guesses},
        "cubes": {names[guess.doctor]: guess.cubes for guess in guesses},
        "bonus": None if reveal.bonus is None else names[reveal.bonus],
        "face": reveal.face,
        "turn": reveal.turn,
        "place": reveal.place,
    }
