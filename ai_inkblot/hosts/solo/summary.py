"""A solo game as plain data, for the terminal and the page. Nothing secret is in it before the end."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ai_inkblot.games.inkblot import Question
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, HINT_COST, PATIENT, WRONG_GUESS_COST, Attempt, State, View
from ai_inkblot.hosts.inkblot.narration import answer_word
from ai_inkblot.hosts.solo.codes import Challenge, code_of
from ai_inkblot.hosts.solo.record import Game, is_for_the_streak
from ai_inkblot.hosts.solo.room import is_own_picture
from ai_inkblot.hosts.solo.statistics import bar_of
from ai_inkblot.hosts.solo.wording import secret_in_words
from ai_inkblot.hosts.wording import counted
from ai_inkblot.players.inkblot.wording import place_in_words
from ai_inkblot.text import one_line
from ai_inkblot.vision.places import Place

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Lesson

Json = dict[str, Any]
SCORING = f"Low scores win: a question adds 1, the hint {HINT_COST}, and a wrong guess {WRONG_GUESS_COST}."
_SQUARES = {"question": "⬜", "hint": "💡", "right": "🟩", "hot": "🟧", "warm": "🟨", "cool": "🟦", "cold": "⬛"}
_LONGEST_NAME = 20


def summary(game: Game, site: str | None = None) -> Json:
    table, state, view, puzzle = game.table, game.table.state, game.table.view(DOCTOR), game.puzzle
    shown: Json = {
        "id": game.id,
        "kind": puzzle.kind,
        "day": puzzle.day,
        "code": puzzle.code,
        "begun": game.begun,
        "is_for_the_streak": is_for_the_streak(puzzle.day, game.begun),
        "is_own_picture": is_own_picture(puzzle.face),
        "category": view.category,
        "turn": view.turn or 0,
        "can": table.rules.open_actions(state, PATIENT if state.is_stump else DOCTOR),
        "moves": len(table.moves),
        "steps": _history(state),
        "questions_left": max(view.questions_left, 0),
        "guesses_left": GUESSES - sum(each.warmth is not None for each in view.attempts),
        "score": state.score,
        "par": puzzle.par,
        "scoring": SCORING,
        "hint_cost": HINT_COST,
        "is_hinted": state.is_hinted,
        "hint": _hint(view) if state.is_hinted else "",
        "offers": view.offers,
        "first_look": state.first_look,
        "word": state.told and state.told.text,  # The person's own.
        "name": game.notes.get("name", ""),
        "wondering": _wondering(game) if state.is_stump else "",
        "is_over": table.is_over,
    }
    if not table.is_over:
        return shown
    return shown | (_stump_ending(game) if state.is_stump else _puzzle_ending(game, site))


def _hint(view: View) -> str:
    return f"It is the whole blot, and {view.name_clue}." if view.name_clue else place_in_words(Place.parse(view.place))


def _wondering(game: Game) -> str:
    """What the AI had in mind at the step that is now open, which after an undo is not its last move."""
    steps = game.table.state.steps
    moves = (move for move in reversed(game.table.moves) if move.seat == DOCTOR)
    return next((move.reason for move in moves if steps and getattr(move.action, "text", "") == steps[-1].text), "")


def _history(state: State) -> list[Json]:
    """The steps, with the free questions among them. Questions that were paid for have numbers."""
    history, number = [], 0
    for position, step in enumerate([*state.steps, None]):
        history += [_free_question(each.question, state) for each in state.asides if each.after == position]
        if isinstance(step, Attempt):
            history.append({"is_guess": True, "text": step.text, "reply": step.warmth})
        elif step:
            number += 1
            history.append(_question(step) | {"number": number})
    return history


def _question(question: Question) -> Json:
    """`text` is what was answered. `typed` is what was asked, if that was something else."""
    reply = None if question.yes is None else answer_word(question.yes, question.hedge)
    typed = question.text if question.wording else None
    return {"is_guess": False, "text": question.answered, "typed": typed, "reply": reply, "yes": question.yes}


def _free_question(question: Question, state: State) -> Json:
    reply = "taken back" if question.yes is not None else "can't say" if state.is_stump else "doesn't know"
    return {"is_guess": False, "is_free": True, "text": question.text, "reply": reply}


def _stump_ending(game: Game) -> Json:
    state = game.table.state
    last = state.attempts[-1].text if state.attempts else "nothing"
    yours = state.told.text if state.told else last
    if state.told and state.told.place:
        yours += f" ({state.told.place})"
    results = {
        "found": f"The AI got it, in {counted(len(state.questions), 'question')}.",
        "missed": "You stumped the AI: its three guesses missed.",
        "abandoned": "You abandoned this game, so it does not count.",
    }
    return {
        "outcome": game.outcome,
        "is_won": game.outcome == "missed",
        "result": results[game.outcome or "abandoned"],
        "yours": yours,
        "theirs": last,
        "review": game.notes.get("review", []),
        "share": None,
        "verdict": {"found": "the AI got it", "missed": "you stumped the AI"}.get(game.outcome or "", "abandoned"),
    }


def _puzzle_ending(game: Game, site: str | None) -> Json:
    state, puzzle = game.table.state, game.puzzle
    lost = "You gave up." if state.has_given_up else "Your three guesses missed."
    heading = f"Inkblot {puzzle.day or puzzle.kind}: {score_in_words(state)}"
    if state.is_hinted:
        heading += ", with the hint"
    return {
        "outcome": game.outcome,
        "is_won": state.is_found,
        "result": f"You saw it too, after {counted(len(state.questions), 'question')}!" if state.is_found else lost,
        "verdict": score_in_words(state),
        "is_first_look_right": game.notes.get("first_word") == puzzle.secret,
        "bar": bar_of(state.is_found, state.score, puzzle.par),
        "yours": state.attempts[-1].text if state.attempts else state.first_look or "nothing",
        "theirs": secret_in_words(puzzle),
        "share": "\n".join(filter(None, [heading, _squares(state), _way_in(game, site)])),
    }


def score_in_words(state: State) -> str:
    par = state.puzzle.par
    if not state.is_found:
        return "not solved"
    if par is None:
        return f"score {state.score}"
    gap = state.score - par
    return f"score {state.score}, " + (f"{abs(gap)} {'over' if gap > 0 else 'under'} par" if gap else "level with par")


def marks(state: State) -> list[str]:
    """The game's course with no word in it: "question", "hint", or the warmth of a guess."""
    course = [step.warmth or "cold" if isinstance(step, Attempt) else "question" for step in state.steps]
    if state.hinted_after is not None:
        course.insert(state.hinted_after, "hint")
    return course


def _squares(state: State) -> str:
    return "".join(_SQUARES[mark] for mark in marks(state))


def _way_in(game: Game, site: str | None) -> str:
    """How a friend gets the same puzzle. A practice card travels as a challenge."""
    puzzle = game.puzzle
    if puzzle.day:
        return invitation(site, "daily", None if is_for_the_streak(puzzle.day, game.begun) else puzzle.day)
    return invitation(site, "challenge", puzzle.code or code_of(Challenge(puzzle), game.id))


def invitation(site: str | None, kind: str, which: str | None) -> str:
    """A link to the server, or with no server a command."""
    if kind == "challenge":
        return f"{site}/c/{which}" if site else f"ai-inkblot challenge {which}"
    if site:
        return f"{site}/daily?date={which}" if which else f"{site}/daily"
    return f"ai-inkblot daily --date {which}" if which else "ai-inkblot daily"


def friends_result(game: Game) -> Json:
    state = game.table.state
    return {
        "name": game.notes.get("name") or "Someone",
        "verdict": score_in_words(state),
        "squares": _squares(state),
        "first_look": state.first_look,
        "guesses": [attempt.text for attempt in state.attempts],
    }


def listed_lessons(lessons: "Sequence[Lesson]") -> list[Json]:
    """A new word stands for its answers too, since undoing it takes them with it."""
    words = {(each.thing, each.category) for each in lessons if not each.question}
    answers = Counter((each.thing, each.category) for each in lessons if each.question)
    listed = []
    for lesson in lessons:
        subject, text = (lesson.thing, lesson.category), lesson.in_words
        if not lesson.question:
            text += f", with {counted(answers[subject], 'answer')}"
        elif subject in words:
            continue
        listed.append({"number": lesson.number, "text": text, "question": lesson.question})
    return listed


def tidy_name(name: str) -> str:
    return one_line(name[: 10 * _LONGEST_NAME])[:_LONGEST_NAME]
