"""A day as plain data, with names for seats."""

from typing import Any

from ai_inkblot.games.truth.state import Reveal, State


def summarise(state: State) -> dict[str, Any]:
    """The scores, the winners and the finished rounds, ready for `json.dumps`.

    `swaps` are asker and target, in order. The Lab Fire's taking of The Truth is no swap: `holder` shows it.
    """
    names = [seat.name for seat in state.seats]
    return {
        "scores": dict(zip(names, state.scores, strict=True)),
        "winners": [names[seat] for seat in state.winners],
        "rounds": [_round(reveal, names) for reveal in state.history],
    }


def _round(reveal: Reveal, names: list[str]) -> dict[str, Any]:
    return {
        "dealt_truth": names[reveal.dealt_truth],
        "lab_fire": names[reveal.lab_fire],
        "swaps": [[names[each.asker], names[each.target]] for each in reveal.meetings if each.is_swap],
        "accused": None if reveal.accused is None else names[reveal.accused],
        "holder": names[reveal.holder],
        "points": reveal.points,
        "path": [names[seat] for seat in reveal.path],
        "approaches": [
            {"asker": names[each.asker], "target": names[each.target], "ending": each.ending}
            for each in reveal.meetings
        ],
    }
