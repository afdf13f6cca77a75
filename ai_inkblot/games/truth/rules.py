"""How each action changes the day."""

from collections import Counter
from dataclasses import replace

from ai_inkblot.engine import Action, Alarm, IllegalActionError, Move
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.games.truth import actions, roster, turns
from ai_inkblot.games.truth.actions import Card
from ai_inkblot.games.truth.setup import MIN_SEATS, WHOLE_ROUND, Setup
from ai_inkblot.games.truth.state import Bar, Departure, Ending, Meeting, Passing, Phase, Reveal, Round, State
from ai_inkblot.games.truth.view import View, view_for

LAPSE_SECONDS = 300  # Rule 14.
GUESS_SECONDS = 60  # Rule 18.


class Truth:
    name = "truth"
    version = 1
    setup_type = Setup
    action_types = actions.ACTION_TYPES

    def start(self, setup: Setup) -> State:
        count = len(setup.seats)
        return State(setup, setup.seats, present=tuple(range(count)), scores=(0,) * count)

    def seed(self, state: State) -> int:
        return state.setup.seed

    def chance(self, state: State) -> Action | None:
        if state.phase is Phase.DEAL:
            again = [state.misdeals] if state.misdeals else []
            order = seeded_order(list(state.present), "cards", state.setup.seed, len(state.history), *again)
            dealt = dict(zip(order, _deck(state), strict=True))
            return actions.Deal(tuple(dealt.get(seat) for seat in range(len(state.seats))))
        if state.round and (heirs := roster.heirs(state.round)):
            lot = "heir", state.setup.seed, len(state.history), len(state.round.departures)
            return actions.PassOn(seeded_order(heirs, *lot)[0])
        if state.round and not state.pile:
            bank = list(range(len(state.setup.questions)))
            return actions.ShuffleQuestions(seeded_order(bank, "questions", state.setup.seed, state.shuffles))
        return None

    def alarm(self, state: State) -> Alarm | None:
        now = state.round
        if now is None or state.phase is not Phase.APPROACHES:
            return None
        if now.open and (lapses_at := now.open[0].at + LAPSE_SECONDS) < now.ends_at:
            return Alarm(lapses_at, actions.Lapse(now.open[0].asker))
        return Alarm(now.ends_at, actions.TimeUp())

    def apply(self, state: State, move: Move) -> State:
        if move.at is not None and move.at > state.now:
            state = replace(state, now=move.at)
        if move.seat is not None:
            _refuse(turns.objection(state, move.seat, type(move.action)))
            assert state.round is not None
            return _play(state, state.round, move.seat, move)
        if state.phase is Phase.OVER:
            raise IllegalActionError(turns.DAY_IS_OVER)
        if state.round is None:
            return _between_rounds(state, move.action)
        return _during_round(state, state.round, move.action)

    def vet(self, state: State, move: Move) -> None:
        """Replays skip this, so a day that was saved before it was a rule still opens."""
        stopped_at = state.round.stopped_at if state.round else None
        is_hurried = stopped_at is not None and move.at is not None and move.at < stopped_at + GUESS_SECONDS
        if isinstance(move.action, actions.NoGuess) and is_hurried and not move.action.is_absent:
            raise IllegalActionError("The Lab Fire has a minute to guess; wait a little longer.")

    def open_actions(self, state: State, seat: int) -> tuple[str, ...]:
        return turns.open_actions(state, seat)

    def waiting_for(self, state: State) -> tuple[int, ...]:
        return turns.waiting_for(state)

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def view(self, state: State, seat: int | None) -> View:
        return view_for(state, seat)


def _refuse(reason: str | None) -> None:
    if reason:
        raise IllegalActionError(reason)


def _deck(state: State) -> list[Card]:
    return [Card.TRUTH, Card.LAB_FIRE, *[Card.SCIENTIST] * (len(state.present) - 2)]  # Rule 1.


def _between_rounds(state: State, action: Action) -> State:
    match action:
        case actions.Join(who):
            return roster.joined(state, who)
        case actions.Leave(player):
            return roster.left(state, player)
        case actions.StartRound():
            if len(state.present) < MIN_SEATS:
                raise IllegalActionError(f"A round needs at least {MIN_SEATS} players; wait for more, or add an AI.")
            return replace(state, round=Round(state.now, round(state.now + state.setup.seconds, 3)))
        case actions.Configure(rounds, seconds, house_rule, questions):
            if rounds is not None and rounds <= len(state.history):
                raise IllegalActionError(
                    f"Round {len(state.history)} has been played; choose more rounds, or end the day."
                )
            setup = replace(state.setup, rounds=rounds, seconds=seconds, house_rule=house_rule)
            if questions:
                return replace(state, setup=replace(setup, questions=questions), pile=())
            return replace(state, setup=setup)
        case actions.EndDay() if state.history:
            return replace(state, is_ended=True)
    raise IllegalActionError("No round is being played; start one first.")


def _during_round(state: State, now: Round, action: Action) -> State:
    # A logged deal is taken as it is, so that replays do not depend on Python's random numbers.
    match action, state.phase:
        case actions.Deal(cards), Phase.DEAL if _is_fair(state, cards):
            return replace(state, round=replace(now, dealt=cards, cards=cards))
        case actions.ShuffleQuestions(order), _ if not state.pile and _is_whole_bank(state, order):
            return replace(state, pile=order, shuffles=state.shuffles + 1)
        case actions.Lapse(player), Phase.APPROACHES if meeting := now.meeting_of(player):
            return replace(state, round=_ended(now, meeting, Ending.VOID, state.now))
        case actions.TimeUp(), Phase.APPROACHES:
            for meeting in now.open:  # Rule 12.
                now = _ended(now, meeting, Ending.VOID, state.now)
            return replace(state, round=replace(now, stopped_at=state.now))
        case actions.NoGuess(), Phase.GUESS:
            return _scored(state, now, None, "")
        case actions.Depart(player), Phase.APPROACHES | Phase.GUESS if player in turns.playing(state):
            return _departed(state, now, player)
        case actions.Return(player), _ if player in now.gone:
            return replace(state, round=replace(now, gone=tuple(seat for seat in now.gone if seat != player)))
        case actions.PassOn(player), _ if player in roster.heirs(now):
            passing = Passing(state.now, now.cards.index(Card.TRUTH), player)
            cards = _swapped(now.cards, passing.giver, player)
            return replace(state, round=replace(now, cards=cards, passings=(*now.passings, passing)))
        case actions.Join() | actions.Leave() | actions.StartRound() | actions.Configure() | actions.EndDay(), _:
            raise IllegalActionError("A round is being played; do that once it has ended.")
    raise IllegalActionError("That is not due at this point of the round; look at the table again.")


def _departed(state: State, now: Round, seat: int) -> State:
    if meeting := now.meeting_of(seat):
        now = _ended(now, meeting, Ending.ABANDONED, state.now)
    now = replace(now, gone=(*now.gone, seat), departures=(*now.departures, Departure(seat, state.now, len(now.ended))))
    if all(card in (None, Card.LAB_FIRE) or other in now.gone for other, card in enumerate(now.cards)):
        return replace(state, round=None, misdeals=state.misdeals + 1)  # Nobody is left who could hold The Truth.
    return replace(state, round=now)


def _is_fair(state: State, cards: tuple[Card | None, ...]) -> bool:
    dealt_to = tuple(seat for seat, card in enumerate(cards) if card is not None)
    is_whole_deck = Counter(filter(None, cards)) == Counter(_deck(state))
    return len(cards) == len(state.seats) and dealt_to == state.present and is_whole_deck


def _is_whole_bank(state: State, order: tuple[int, ...]) -> bool:
    return sorted(order) == list(range(len(state.setup.questions)))


def _play(state: State, now: Round, seat: int, move: Move) -> State:
    match move.action, now.meeting_of(seat):
        case actions.Wait(), None:
            return state
        case actions.Accuse(player), None:
            _refuse(turns.naming_objection(state, seat, player))
            return _scored(state, now, player, move.reason)
        case actions.Approach(player), None:
            _refuse(turns.approach_objection(state, now, seat, player))
            begun = Meeting(len(now.open) + len(now.ended) + 1, seat, player, state.now, move.reason)
            now = replace(now, open=(*now.open, begun))
        case actions.Confirm(), Meeting() as meeting:
            now = _updated(now, replace(meeting, is_confirmed=True))
        case actions.Draw(), Meeting() as meeting:
            _refuse(None if state.pile else "The questions are being shuffled; draw again.")
            now = _updated(now, replace(meeting, question=state.setup.questions[state.pile[0]]))
            state = replace(state, pile=state.pile[1:])
        case actions.Answer(text), Meeting() as meeting:
            now = _updated(now, replace(meeting, answer=text))
        case actions.CallOff(), Meeting() as meeting:
            now = _ended(now, meeting, Ending.WITHDRAWN if seat == meeting.asker else Ending.DECLINED, state.now)
        case actions.Mark(right), Meeting() as meeting:
            now = _settled(state, _ended(now, meeting, Ending.RIGHT if right else Ending.WRONG, state.now))
    return replace(state, round=now)


def _updated(now: Round, meeting: Meeting) -> Round:
    return replace(now, open=tuple(meeting if each.number == meeting.number else each for each in now.open))


def _ended(now: Round, meeting: Meeting, ending: Ending, at: float) -> Round:
    ours, theirs = now.cards[meeting.asker], now.cards[meeting.target]
    assert ours is not None and theirs is not None
    still_open = tuple(each for each in now.open if each.number != meeting.number)
    ended = replace(meeting, ending=ending, ended_at=at, cards=(ours, theirs))
    return replace(now, open=still_open, ended=(*now.ended, ended))


def _settled(state: State, now: Round) -> Round:
    """The cards after the approach that has just ended (rules 2, 3 and 7)."""
    meeting, rule = now.ended[-1], state.setup.house_rule
    if not meeting.is_swap:
        return now
    if passed := meeting.truth_passed:
        now = replace(now, passings=(*now.passings, Passing(state.now, *passed, meeting)))
        if rule is not None:
            now = replace(now, bars=(*now.bars, Bar(*passed, now.ends_at if rule == WHOLE_ROUND else state.now + rule)))
    return replace(now, cards=_swapped(now.cards, meeting.asker, meeting.target))


def _swapped(cards: tuple[Card | None, ...], one: int, other: int) -> tuple[Card | None, ...]:
    swapped = list(cards)
    swapped[one], swapped[other] = cards[other], cards[one]
    return tuple(swapped)


def _scored(state: State, now: Round, accused: int | None, reason: str) -> State:
    cards = now.cards
    if accused is not None and cards[accused] is Card.TRUTH:  # Rule 4.
        cards = _swapped(cards, accused, cards.index(Card.LAB_FIRE))
    reveal = Reveal(len(state.history) + 1, now.started_at, now.dealt, cards, now.ended, accused, reason, now.passings)
    scores = list(state.scores)
    scores[reveal.holder] += reveal.points
    return replace(state, scores=tuple(scores), round=None, history=(*state.history, reveal))
