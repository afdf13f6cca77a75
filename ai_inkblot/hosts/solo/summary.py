"""A solo game and a record as plain data, for the terminal and the page. Nothing secret is in it before the end."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ai_inkblot.games.inkblot import Question
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, HINT_COST, PATIENT, Attempt, State, View
from ai_inkblot.hosts.inkblot.narration import answer_word
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.wording import counted
from ai_inkblot.players.inkblot.wording import place_in_words, sighting_in_words
from ai_inkblot.vision.places import Place

Json = dict[str, Any]
_SQUARES = {"right": "🟩", "hot": "🟧", "warm": "🟨", "cool": "🟦", "cold": "⬛"}


def summary(game: Game) -> Json:
    table, view = game.table, game.table.view(DOCTOR)
    puzzle, is_hinted = table.state.puzzle, table.state.is_hinted
    is_stump = puzzle.kind == "stump"
    shown: Json = {
        "id": game.id,
        "kind": puzzle.kind,
        "day": puzzle.day,
        "begun": game.begun,
        "category": view.category,
        "turn": view.turn or 0,
        "can": table.rules.open_actions(table.state, PATIENT if is_stump else DOCTOR),
        "moves": len(table.moves),
        "steps": list(map(_step, view.steps)),
        "questions_left": max(view.questions_left, 0),
        "guesses_left": GUESSES - len(view.attempts),
        "hint_cost": HINT_COST,
        "is_hinted": is_hinted,
        "hint": _hint(view) if is_hinted else "",
        "offers": view.offers,
        "wondering": table.moves[-1].reason if is_stump and table.moves else "",
        "is_over": table.is_over,
    }
    return shown | _ending(table.state) if table.is_over else shown


def _hint(view: View) -> str:
    if view.first_letter:
        return f"It is the whole blot, and begins with {view.first_letter.upper()}."
    return place_in_words(Place.parse(view.place))


def _step(step: Question | Attempt) -> Json:
    if isinstance(step, Attempt):
        return {"is_guess": True, "text": step.text, "reply": step.warmth}
    reply = None if step.yes is None else answer_word(step.yes, step.hedge)
    return {
        "is_guess": False,
        "text": step.answered,
        "reply": reply,
        "yes": step.yes,
        "is_reworded": bool(step.wording),
    }


def _ending(state: State) -> Json:
    puzzle, last = state.puzzle, state.attempts[-1].text if state.attempts else "nothing"
    used = counted(len(state.questions), "question")
    if puzzle.kind == "stump":
        yours = state.told.text if state.told else last
        if state.told and state.told.place:
            yours += f" ({state.told.place})"
        result = f"The AI got it, in {used}." if state.is_found else "You stumped the AI: its three guesses missed."
        return {"is_won": not state.is_found, "result": result, "yours": yours, "theirs": last, "share": None}
    theirs = sighting_in_words(puzzle.secret, Place.parse(puzzle.place))
    lost = "You gave up." if state.has_given_up else "Your three guesses missed."
    squares = "".join(_SQUARES[step.warmth or "cold"] if isinstance(step, Attempt) else "⬜" for step in state.steps)
    score = f"guess {len(state.attempts)} of {GUESSES}" if state.is_found else "not solved"
    share = f"Inkblot {puzzle.day or 'practice'}: {score}, {used}"
    if state.is_hinted:
        share += " and the hint"
    return {
        "is_won": state.is_found,
        "result": f"You saw it too, after {used}!" if state.is_found else lost,
        "yours": last,
        "theirs": theirs,
        "share": f"{share}\n{squares}",
    }


def statistics(games: Sequence[Game], today: date) -> Json:
    """A day counts if it was begun on that day, and not by setting the clock back."""
    counted, latest = {}, date.min
    for game in games:
        begun = date.fromisoformat(game.begun)
        # A day's grace, since a traveller's date can go back.
        if game.table.state.puzzle.day == game.begun and (latest - begun).days <= 1 and game.table.is_over:
            counted[begun] = game.table.state
        latest = max(latest, begun)
    runs: dict[date, int] = {}
    for day in sorted(day for day, state in counted.items() if state.is_found):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    last = max(counted, default=date.min)
    guesses = Counter(len(state.attempts) for state in counted.values() if state.is_found)
    stumps = [game.table.state for game in games if game.table.state.puzzle.kind == "stump" and game.table.is_over]
    return {
        "played": len(counted),
        "solved": len(runs),
        "streak": runs.get(last, 0) if (today - last).days <= 1 else 0,
        "best_streak": max(runs.values(), default=0),
        "by_guesses": [guesses[number + 1] for number in range(GUESSES)],
        "stumps": len(stumps),
        "stumped": sum(not state.is_found for state in stumps),
    }
