"""How each action changes the game."""

from collections.abc import Callable
from dataclasses import replace

from ai_inkblot.engine import Action, HandedBackError, IllegalActionError, InvalidActionError, Move, Seat
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.games.inkblot import actions, turns
from ai_inkblot.games.inkblot.setup import Setup
from ai_inkblot.games.inkblot.state import Phase, Question, Reveal, Round, StandIn, State, Verdict
from ai_inkblot.games.inkblot.view import View, view_for

FREE_TRIES = 5  # In one turn, for a program. A person may try for as long as they like.


class Inkblot:
    """The rules. `screen(question, category)` gives the reason to hand a question back, or None.

    `arrange(state)` chooses the next two cards of a suited deal. Without it they come as they were shuffled.
    """

    name = "inkblot"
    version = 1
    setup_type = Setup
    action_types = actions.ACTION_TYPES

    def __init__(
        self,
        screen: Callable[[str, str], str | None] | None = None,
        arrange: Callable[[State], actions.Arrange] | None = None,
    ) -> None:
        self._screen, self._arrange = screen, arrange

    def start(self, setup: Setup) -> State:
        return State(setup, scores=(0,) * len(setup.seats), loose=tuple(range(len(setup.deck))))

    def seed(self, state: State) -> int:
        return state.setup.seed

    def chance(self, state: State) -> Action | None:
        due = _due(state)
        if isinstance(due, actions.Deal) and self._arrange and state.setup.deal == "suited" and not state.is_arranged:
            return self._arrange(state)
        return due

    def apply(self, state: State, move: Move) -> State:
        if move.seat is None:
            return _apply_chance(state, move.action, _due(state))
        if reason := turns.objection(state, move.seat, type(move.action)):
            raise IllegalActionError(reason)
        assert state.round is not None
        mover = _mover(state.setup.seats[move.seat], state.round, move)
        now = replace(state.round, moves=(*state.round.moves, move), movers=(*state.round.movers, mover))
        if isinstance(move.action, actions.Award):
            return _score(state, now, move.action.cubes)
        if isinstance(move.action, actions.TimeOut):
            return replace(state, round=now)
        if isinstance(move.action, actions.HandOver):
            seats = (*state.setup.seats[: move.seat], move.action.to, *state.setup.seats[move.seat + 1 :])
            return replace(state, round=now, setup=replace(state.setup, seats=seats))
        now = _play(now, move.seat, move.action)
        return replace(state, round=replace(now, questions_over=_are_questions_over(now, state.setup)))

    def vet(self, state: State, move: Move) -> None:
        """Replays skip these, so a game that was saved before one of them was a rule still opens."""
        match move.action:
            case actions.Ask(text) if self._screen and state.round:
                if (reason := self._screen(text, state.round.category)) is not None:
                    raise HandedBackError(reason)
            case actions.Guess(text) if reason := turns.guess_objection(text):
                raise InvalidActionError(reason)
            case actions.HandOver(to) if move.seat is not None and (
                reason := turns.seating_objection(state, move.seat, to)
            ):
                raise IllegalActionError(reason)

    def forfeit(self, state: State, move: Move, handed_back: int) -> Move | None:
        """Rules 13 and 21 let a Doctor ask again at no cost, which a program might do for ever."""
        if not (isinstance(move.action, actions.Ask) and state.round):
            return None
        if handed_back + state.round.unanswered_in_a_row < FREE_TRIES:
            return None
        return Move(move.seat, actions.Pass(), f"{FREE_TRIES} of my questions in a row got no answer.")

    def open_actions(self, state: State, seat: int) -> tuple[str, ...]:
        return turns.open_actions(state, seat)

    def waiting_for(self, state: State) -> tuple[int, ...]:
        return turns.waiting_for(state)

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def view(self, state: State, seat: int | None) -> View:
        return view_for(state, seat)


def _mover(sitter: Seat, now: Round, move: Move) -> Seat:
    """Nobody is credited with an AI's words."""
    if not now.moves or isinstance(move.action, actions.HandOver | actions.TimeOut):
        return sitter
    is_timed_out = now.moves[-1].seat == move.seat and now.moves[-1].action == actions.TimeOut(by_ai=True)
    return StandIn(f"{sitter.name}'s AI stand-in") if is_timed_out else sitter


def _due(state: State) -> Action | None:
    seed = (state.setup.seed, len(state.history))
    if state.phase is Phase.DEAL:
        # The last card of a stack needs a new one under it to show a category (rules 2 and 17).
        if len(state.stack) < 2:
            return actions.ShuffleDeck(seeded_order(list(state.loose), "deck", *seed))
        return actions.Deal()
    if state.round and state.phase is Phase.GUESS and not state.round.yet_to_guess:
        return actions.ShuffleGuesses(seeded_order(list(state.round.doctors), "guesses", *seed))
    return None


def _apply_chance(state: State, action: Action, due: Action | None) -> State:
    # A logged shuffle is taken as it is, so that replays do not depend on Python's random numbers.
    match action, due:
        case actions.ShuffleDeck(order), actions.ShuffleDeck(cards) if sorted(order) == sorted(cards):
            return replace(state, stack=(*state.stack, *order), loose=())
        case actions.Arrange(blot, back), actions.Deal() if len({blot, back} & set(state.stack)) == 2:
            rest = (card for card in state.stack if card not in (blot, back))
            return replace(state, stack=(blot, back, *rest), is_arranged=True)
        case actions.Deal(), actions.Deal():
            return _deal(state)
        case actions.ShuffleGuesses(order), actions.ShuffleGuesses(seats) if sorted(order) == sorted(seats):
            assert state.round is not None
            return replace(state, round=replace(state.round, shown=tuple(order)))
    raise IllegalActionError("That shuffle or deal is not due; leave them to the table.")


def _deal(state: State) -> State:
    setup, count = state.setup, len(state.scores)
    top, under = state.stack[:2]
    patient = (setup.first_patient + len(state.history)) % count
    doctors = tuple((patient + step) % count for step in range(1, count))
    now = Round(patient, doctors, setup.deck[top].face, setup.deck[under].category)
    return replace(state, stack=state.stack[1:], loose=(*state.loose, top), round=now, is_arranged=False)


def _play(now: Round, seat: int, action: Action) -> Round:
    match action:
        case actions.Write():
            return replace(now, written=action)
        case actions.Ask(text):
            questions = (*now.questions, Question(seat, text))
            return replace(now, questions=questions, turns=now.turns + 1, passes_in_a_row=0, offers=())
        case actions.Pass():
            return replace(now, turns=now.turns + 1, passes_in_a_row=now.passes_in_a_row + 1, offers=())
        case actions.Answer(yes, wording, hedge):
            return replace(
                now, questions=(*now.answered, replace(now.questions[-1], yes=yes, wording=wording, hedge=hedge))
            )
        case actions.CantSay(offers):
            return replace(_without_last_question(now), offers=offers)
        case actions.TakeBack():
            return _without_last_question(now)
        case actions.Correct(yes):
            return _correct(now, yes)
        case actions.TakeToken():
            return replace(now, lead=seat)
        case actions.Guess(text):
            return replace(now, guesses=(*now.guesses, (seat, text)))
    raise AssertionError(f"No rule for {action!r}")


def _without_last_question(now: Round) -> Round:
    """Rule 21. Its asking and answering leave the round's moves too, so that those still line up with the questions."""
    asked = max(number for number, move in enumerate(now.moves) if isinstance(move.action, actions.Ask))
    kept = [
        n for n, move in enumerate(now.moves) if n < asked or not isinstance(move.action, actions.Ask | actions.Answer)
    ]
    return replace(
        now,
        questions=now.questions[:-1],
        dropped=(*now.dropped, replace(now.questions[-1], dropped_after=len(now.questions) - 1)),
        turns=now.turns - 1,
        moves=tuple(now.moves[number] for number in kept),
        movers=tuple(now.movers[number] for number in kept),
    )


def _correct(now: Round, yes: bool) -> Round:
    *earlier, last = now.answered
    if last.yes == yes:
        raise IllegalActionError("That is the answer you gave; a correction must change it.")
    questions = (*earlier, replace(last, yes=yes, corrected=True, hedge=None), *now.questions[len(now.answered) :])
    # Quick writers get their cards back, so that all guess on the same answers. The Lead's stays locked (rule 15).
    guesses = tuple(guess for guess in now.guesses if guess[0] == now.lead)
    return replace(now, questions=questions, guesses=guesses)


def _are_questions_over(now: Round, setup: Setup) -> bool:
    if now.pending or now.is_lead_writing:
        return False
    laps, into_lap = divmod(now.turns, len(now.doctors))
    if now.lead is not None:  # Rules 7 and 15.
        return setup.cutthroat or into_lap == 0 or not now.questions
    return into_lap == 0 and (laps == setup.max_laps or now.passes_in_a_row >= len(now.doctors))  # Rule 14.


def _score(state: State, now: Round, cubes: tuple[int, ...]) -> State:
    if len(cubes) != len(now.shown):
        raise IllegalActionError(f"There are {len(now.shown)} guesses; give a number of cubes for each.")
    assert now.written is not None
    reasons = {move.seat: move.reason for move in now.moves if isinstance(move.action, actions.Guess)}
    texts = dict(now.guesses)
    verdicts = tuple(Verdict(seat, texts[seat], n, reasons[seat]) for seat, n in zip(now.shown, cubes, strict=True))
    reveal = Reveal(
        number=len(state.history) + 1,
        patient=now.patient,
        face=now.face,
        category=now.category,
        turn=now.written.turn,
        secret=now.written.text,
        place=now.written.place,
        questions=now.questions,
        lead=now.lead,
        guesses=verdicts,
        bonus=now.lead if any(each.doctor == now.lead and each.cubes for each in verdicts) else None,
        moves=now.moves,
        movers=now.movers,
        dropped=now.dropped,
    )
    scores = tuple(score + reveal.points(seat) for seat, score in enumerate(state.scores))
    return replace(state, scores=scores, round=None, history=(*state.history, reveal))
