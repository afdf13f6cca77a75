"""One Patient and one Doctor, who has a few questions and three guesses. Either may be the AI."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from ai_inkblot.engine import Action, IllegalActionError, InvalidActionError, Move
from ai_inkblot.games.inkblot import Answer, Ask, CantSay, Guess, Question, Sight, TakeBack, Write
from ai_inkblot.games.inkblot.turns import guess_objection

PATIENT, DOCTOR = 0, 1
GUESSES = 3
HINT_COST = 2  # Questions.
WRONG_GUESS_COST = 2  # Added to the score, where a question adds 1.
QUESTIONS = {"daily": 10, "practice": 10, "challenge": 10, "stump": 12}
TAKE_BACKS = 2  # Each is an answer had for nothing, so there are few.
MOST_UNANSWERED = 30
MOST_UNDOS = 30

Kind = Literal["daily", "practice", "challenge", "stump"]
Warmth = Literal["right", "hot", "warm", "cool", "cold", "wrong"]


@dataclass(frozen=True)
class Puzzle:
    """In a stump the secret is in the person's head, and is blank here."""

    kind: Kind
    face: str
    category: str
    secret: str = ""
    turn: int = 0
    place: str | None = None
    day: str | None = None
    par: int | None = None
    code: str | None = None  # Of a challenge.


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
class Undo(Action):
    """A person who is stumping the AI withdraws their last reply."""

    kind = "undo"


@dataclass(frozen=True)
class FirstLook(Action):
    """What the Doctor sees before asking anything. It is no guess, and nobody replies to it."""

    kind = "first_look"
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", Sight(self.text).text)


@dataclass(frozen=True)
class Begin(Action):
    """A person has seen something, with the card turned this way. They may lock its name in."""

    kind = "begin"
    turn: int = 0
    word: str | None = None

    def __post_init__(self) -> None:
        if self.word is not None:
            object.__setattr__(self, "word", Sight(self.word).text)


@dataclass(frozen=True)
class Aside:
    """A question that cost nothing: one with no answer, or one that was taken back."""

    after: int  # How many steps came before it.
    question: Question


@dataclass(frozen=True)
class Attempt:
    text: str
    warmth: Warmth | None = None


@dataclass(frozen=True)
class State:
    puzzle: Puzzle
    turn: int | None  # None until the Patient has seen something.
    steps: tuple[Question | Attempt, ...] = ()
    asides: tuple[Aside, ...] = ()
    offers: tuple[str, ...] | None = None  # Set just after the Patient could not say.
    hinted_after: int | None = None  # How many steps came before the hint.
    has_given_up: bool = False
    first_look: str | None = None
    told: Write | None = None  # What a person who is stumping the AI saw, with `place` in their own words.
    before_reply: "State | None" = field(default=None, repr=False)  # What an undo goes back to.
    undos: int = 0

    @property
    def is_stump(self) -> bool:
        return self.puzzle.kind == "stump"

    @property
    def is_hinted(self) -> bool:
        return self.hinted_after is not None

    @property
    def unanswered(self) -> tuple[Question, ...]:
        return tuple(each.question for each in self.asides if each.question.yes is None)

    @property
    def take_backs_left(self) -> int:
        return TAKE_BACKS - (len(self.asides) - len(self.unanswered))

    @property
    def score(self) -> int:
        """Lower is better. The right guess is free."""
        wrong = sum(attempt.warmth not in (None, "right") for attempt in self.attempts)
        return len(self.questions) + WRONG_GUESS_COST * wrong + (HINT_COST if self.is_hinted else 0)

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
    take_backs_left: int
    secret: str | None  # The Patient's alone until the game is decided.
    place: str | None  # The same, unless the Doctor has paid for the hint.
    name_clue: str | None  # Part of the hint, where the place is the whole blot and so tells nothing.


class Solo:
    name = "solo"
    version = 1
    setup_type = Puzzle
    action_types = {  # noqa: RUF012
        each.kind: each
        for each in (Begin, FirstLook, Ask, Answer, CantSay, TakeBack, Undo, Guess, Judge, Hint, GiveUp, Write)
    }

    def start(self, setup: Puzzle) -> State:
        return State(setup, None if setup.kind == "stump" else setup.turn)

    def open_actions(self, state: State, seat: int) -> tuple[str, ...]:
        mover, actions = self._due(state)
        return tuple(action.kind for action in actions if seat == mover)

    def _due(self, state: State) -> tuple[int, list[type[Action]]]:
        last = state.steps[-1] if state.steps else None
        if state.has_given_up:
            return PATIENT, []
        if state.turn is None:
            return PATIENT, [Begin]
        if state.is_decided:
            owes_the_answer = state.is_stump and not (state.is_found or state.told)
            return PATIENT, [Write] if owes_the_answer else []
        if isinstance(last, Question) and last.yes is None:
            return PATIENT, [Answer, CantSay, *_ways_out(state)]
        if isinstance(last, Attempt) and last.warmth is None:
            return PATIENT, [Judge, *_ways_out(state)]
        return DOCTOR, _doctors_actions(state)

    def apply(self, state: State, move: Move) -> State:
        if move.seat is None or move.action.kind not in self.open_actions(state, move.seat):
            raise IllegalActionError(_objection(state, move.action))
        earlier, last = state.steps[:-1], state.steps[-1] if state.steps else None
        if state.is_stump and isinstance(move.action, Answer | CantSay | Judge):
            state = replace(state, before_reply=state)
        match move.action, last:
            case Begin(turn, word), _:
                return replace(state, turn=turn % 4, told=Write(word) if word else None)
            case FirstLook(text), _:
                return replace(state, first_look=text)
            case Ask(text), _:
                return replace(state, steps=(*state.steps, Question(DOCTOR, text)), offers=None)
            case Guess(text), _:
                return replace(state, steps=(*state.steps, Attempt(text)), offers=None)
            case Answer(yes, wording, hedge), Question() as asked:
                return replace(state, steps=(*earlier, replace(asked, yes=yes, wording=wording, hedge=hedge)))
            case CantSay(offers), Question() as asked:
                return replace(state, steps=earlier, asides=(*state.asides, Aside(len(earlier), asked)), offers=offers)
            case TakeBack(), Question() as asked:
                return replace(state, steps=earlier, asides=(*state.asides, Aside(len(earlier), asked)))
            case Undo(), _ if state.before_reply:
                return replace(state.before_reply, undos=state.undos + 1)
            case Judge(warmth), Attempt() as attempt:
                return replace(state, steps=(*earlier, replace(attempt, warmth=warmth)))
            case Write() as told, _:
                return replace(state, told=told)
            case Hint(), _:
                return replace(state, hinted_after=len(state.steps))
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
            take_backs_left=state.take_backs_left,
            secret=puzzle.secret if is_open else None,
            place=puzzle.place if is_open or state.is_hinted else None,
            name_clue=_name_clue(puzzle.secret) if state.is_hinted and is_whole else None,
        )


def _doctors_actions(state: State) -> list[type[Action]]:
    actions: list[type[Action]] = [Guess, GiveUp]
    if state.questions_left > 0:
        actions.append(Ask)
    if state.questions_left >= HINT_COST and not state.is_hinted:
        actions.append(Hint)
    if not (state.steps or state.is_hinted or state.first_look):
        actions.append(FirstLook)
    if state.take_backs_left > 0 and _was_just_reworded(state):
        actions.append(TakeBack)
    return actions


def _was_just_reworded(state: State) -> bool:
    last = state.steps[-1] if state.steps else None
    has_moved_on = len(state.steps) in (state.hinted_after, *(each.after for each in state.asides))
    return isinstance(last, Question) and last.wording is not None and not has_moved_on


def _ways_out(state: State) -> list[type[Action]]:
    """What a person who is stumping the AI may do in place of replying."""
    if not state.is_stump:
        return []
    return [GiveUp, Undo] if state.before_reply and state.undos < MOST_UNDOS else [GiveUp]


def _name_clue(secret: str) -> str:
    """A letter or a number is given away by how it begins, so its clue is only which of the two it is."""
    if sign := re.fullmatch(r"(letter) \w|(number) \w+", secret):
        return f"is a {sign[1] or sign[2]}"
    return f"begins with {secret[:1].upper()}"


def _objection(state: State, action: Action) -> str:
    if state.is_decided:
        return "This game is over; play another card."
    if isinstance(action, Hint):
        return "You have had the hint." if state.is_hinted else f"A hint costs {HINT_COST} questions; make a guess."
    if isinstance(action, TakeBack):
        return "Only a question that has just been answered in other words can be taken back; ask another."
    if isinstance(action, Undo):
        return "There is nothing more to undo; reply, or abandon the game."
    if isinstance(action, FirstLook):
        return "A first look comes once, before any question; ask or guess."
    if isinstance(action, Ask) and state.questions_left <= 0:
        return "You have no questions left; make a guess."
    return "That move is not due, perhaps because another window has moved; look again."
