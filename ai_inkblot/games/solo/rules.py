"""One Patient and one Doctor, who has a few questions and three guesses. Either may be the AI."""

from dataclasses import dataclass, replace
from typing import Literal

from ai_inkblot.engine import Action, IllegalActionError, InvalidActionError, Move
from ai_inkblot.games.inkblot import Answer, Ask, CantSay, Guess, Question, Write
from ai_inkblot.games.inkblot.turns import guess_objection

PATIENT, DOCTOR = 0, 1
GUESSES = 3
HINT_COST = 2  # Questions.
QUESTIONS = {"daily": 10, "practice": 10, "stump": 12}
MOST_UNANSWERED = 30

Warmth = Literal["right", "hot", "warm", "cool", "cold", "wrong"]


@dataclass(frozen=True)
class Puzzle:
    """In a stump the secret is in the person's head, and is blank here."""

    kind: Literal["daily", "practice", "stump"]
    face: str
    category: str
    secret: str = ""
    turn: int = 0
    place: str | None = None
    day: str | None = None


@dataclass(frozen=True)
class Judge(Action):
    kind = "judge"
    warmth: Warmth


@dataclass(frozen=True)
class Hint(Action):
    kind = "hint"


@dataclass(frozen=True)
class GiveUp(Action):
    kind = "give_up"


@dataclass(frozen=True)
class Begin(Action):
    """A person has seen something, with the card turned this way."""

    kind = "begin"
    turn: int = 0


@dataclass(frozen=True)
class Attempt:
    text: str
    warmth: Warmth | None = None


@dataclass(frozen=True)
class State:
    puzzle: Puzzle
    turn: int | None  # None until the Patient has seen something.
    steps: tuple[Question | Attempt, ...] = ()
    unanswered: tuple[Question, ...] = ()
    offers: tuple[str, ...] | None = None  # Set just after the Patient could not say.
    is_hinted: bool = False
    has_given_up: bool = False
    told: Write | None = None  # What a person who stumped the AI saw, with `place` in their own words.

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(step for step in self.steps if isinstance(step, Question))

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        return tuple(step for step in self.steps if isinstance(step, Attempt))

    @property
    def questions_left(self) -> int:
        if len(self.unanswered) >= MOST_UNANSWERED:
            return 0
        return QUESTIONS[self.puzzle.kind] - len(self.questions) - (HINT_COST if self.is_hinted else 0)

    @property
    def is_found(self) -> bool:
        return any(attempt.warmth == "right" for attempt in self.attempts)

    @property
    def is_decided(self) -> bool:
        return self.is_found or self.has_given_up or sum(bool(each.warmth) for each in self.attempts) == GUESSES


@dataclass(frozen=True)
class View:
    """What one seat may know. The fields are those of `State` and its `Puzzle`."""

    face: str
    category: str
    turn: int | None
    steps: tuple[Question | Attempt, ...]
    questions: tuple[Question, ...]
    attempts: tuple[Attempt, ...]
    unanswered: tuple[Question, ...]
    offers: tuple[str, ...] | None
    questions_left: int
    secret: str | None  # The Patient's alone until the game is decided.
    place: str | None  # The same, unless the Doctor has paid for the hint.
    first_letter: str | None  # Part of the hint, where the place is the whole blot and so tells nothing.


class Solo:
    name = "solo"
    version = 1
    setup_type = Puzzle
    action_types = {  # noqa: RUF012
        each.kind: each for each in (Begin, Ask, Answer, CantSay, Guess, Judge, Hint, GiveUp, Write)
    }

    def start(self, setup: Puzzle) -> State:
        return State(setup, None if setup.kind == "stump" else setup.turn)

    def open_actions(self, state: State, seat: int) -> tuple[str, ...]:
        mover, actions = self._due(state)
        return tuple(action.kind for action in actions if seat == mover)

    def _due(self, state: State) -> tuple[int, list[type[Action]]]:
        last = state.steps[-1] if state.steps else None
        if state.turn is None:
            return PATIENT, [Begin]
        if state.is_decided:
            owes_the_answer = state.puzzle.kind == "stump" and not (state.is_found or state.told)
            return PATIENT, [Write] if owes_the_answer else []
        if isinstance(last, Question) and last.yes is None:
            return PATIENT, [Answer, CantSay]
        if isinstance(last, Attempt) and last.warmth is None:
            return PATIENT, [Judge]
        actions: list[type[Action]] = [Guess, GiveUp]
        if state.questions_left > 0:
            actions.append(Ask)
        if state.questions_left >= HINT_COST and not state.is_hinted:
            actions.append(Hint)
        return DOCTOR, actions

    def apply(self, state: State, move: Move) -> State:
        if move.seat is None or move.action.kind not in self.open_actions(state, move.seat):
            raise IllegalActionError(_objection(state, move.action))
        earlier, last = state.steps[:-1], state.steps[-1] if state.steps else None
        match move.action, last:
            case Begin(turn), _:
                return replace(state, turn=turn % 4)
            case Ask(text), _:
                return replace(state, steps=(*state.steps, Question(DOCTOR, text)), offers=None)
            case Guess(text), _:
                return replace(state, steps=(*state.steps, Attempt(text)), offers=None)
            case Answer(yes, wording, hedge), Question() as asked:
                return replace(state, steps=(*earlier, replace(asked, yes=yes, wording=wording, hedge=hedge)))
            case CantSay(offers), Question() as asked:
                return replace(state, steps=earlier, unanswered=(*state.unanswered, asked), offers=offers)
            case Judge(warmth), Attempt() as attempt:
                return replace(state, steps=(*earlier, replace(attempt, warmth=warmth)))
            case Write() as told, _:
                return replace(state, told=told)
            case Hint(), _:
                return replace(state, is_hinted=True)
        return replace(state, has_given_up=True)

    def vet(self, state: State, move: Move) -> None:
        if isinstance(move.action, Guess):
            if reason := guess_objection(move.action.text):
                raise InvalidActionError(reason)
            if move.action.text.casefold() in (each.text.casefold() for each in state.attempts):
                raise IllegalActionError("You have tried that; guess something else.")

    def waiting_for(self, state: State) -> tuple[int, ...]:
        return () if self.is_over(state) else (self._due(state)[0],)

    def is_over(self, state: State) -> bool:
        return not self._due(state)[1]

    def seed(self, state: State) -> int:
        return 0

    def chance(self, state: State) -> None:
        return None

    def view(self, state: State, seat: int | None) -> View:
        puzzle, is_open = state.puzzle, seat == PATIENT or state.is_decided
        is_whole = (puzzle.place or "whole").startswith("whole")
        return View(
            face=puzzle.face,
            category=puzzle.category,
            turn=state.turn,
            steps=state.steps,
            questions=state.questions,
            attempts=state.attempts,
            unanswered=state.unanswered,
            offers=state.offers,
            questions_left=state.questions_left,
            secret=puzzle.secret if is_open else None,
            place=puzzle.place if is_open or state.is_hinted else None,
            first_letter=puzzle.secret[:1] if state.is_hinted and is_whole else None,
        )


def _objection(state: State, action: Action) -> str:
    if state.is_decided:
        return "This game is over; play another card."
    if isinstance(action, Hint):
        return "You have had the hint." if state.is_hinted else f"A hint costs {HINT_COST} questions; make a guess."
    if isinstance(action, Ask) and state.questions_left <= 0:
        return "You have no questions left; make a guess."
    return "That move is not due, perhaps because another window has moved; look again."
