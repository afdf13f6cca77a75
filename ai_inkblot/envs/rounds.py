"""One round of Inkblot, in which agents have some seats and the built-in players have the rest."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from ai_inkblot.cards import full_deck
from ai_inkblot.engine import Action, IllegalActionError, Move, Seat, Table
from ai_inkblot.games.inkblot import Answer, Card, Inkblot, Reveal, Setup, TakeBack, TakeToken, View
from ai_inkblot.language.answers.verdict import RIGHT
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.dealer import arrange
from ai_inkblot.players.inkblot.player import AIPlayer
from ai_inkblot.players.personalities import PERSONALITIES

PATIENT, DOCTOR = "patient_0", "doctor_0"
_SEATS = {
    # Seated as a person, since the built-in Doctors would otherwise count on the habits of a built-in Patient.
    PATIENT: Seat("The Patient"),
    # Seated as an AI, since the easier levels hold back from the token for people.
    DOCTOR: Seat("The Doctor", "agent", "agent"),
}


@dataclass(frozen=True)
class Wait(Action):
    """Leave the token, and let the others go on. It is for when an agent may act but need not."""

    kind = "wait"


class AgentRound:
    """The seed alone fixes the card, the category, the seats and the built-in players, whatever the agents do."""

    def __init__(self, mind: Mind, agents: Collection[str], doctors: int, level: str, seed: int) -> None:
        chance = random.Random(f"agent round {seed}")
        places = {PATIENT: 0, DOCTOR: chance.randint(1, doctors)}
        seats = [Seat(each.name, each.name, level) for each in chance.sample(PERSONALITIES, doctors + 1)]
        table_seed = chance.randrange(10**9)
        players = {place: AIPlayer(mind, seat.name, level, table_seed + place) for place, seat in enumerate(seats)}
        self._places = {agent: places[agent] for agent in agents}
        for agent, place in self._places.items():
            seats[place] = _SEATS[agent]
            del players[place]
        deck = tuple(Card(card.face, card.category) for card in full_deck())
        rules = Inkblot(mind.screen, partial(arrange, mind.suits))
        self._mind = mind
        self._table = Table(rules, Setup(tuple(seats), deck, table_seed, deal="suited"), players)
        self._waited_at = -1  # How many moves there had been when the Doctor last chose to wait.

    @property
    def reveal(self) -> Reveal | None:
        """None until the round is over."""
        return next(iter(self._table.state.history), None)

    def view(self, agent: str) -> View:
        # The table has gone on to deal another card, which is no part of this round.
        state = replace(self._table.state, round=None) if self.reveal else self._table.state
        return self._table.rules.view(state, self._places[agent])

    def act(self, agent: str, action: Action) -> None:
        """Raises `RefusedError`, and changes nothing, if the action is not taken."""
        if isinstance(action, Wait):
            if self._places[agent] in self._table.waiting_for:
                raise IllegalActionError("The round cannot go on without this agent; choose an open action.")
            self._waited_at = len(self._table.moves)
        elif action.kind in self.view(agent).open_actions:
            self._table.attempt(Move(self._places[agent], action))
        else:
            is_open = " or ".join(self.view(agent).open_actions)
            raise IllegalActionError(f"The action {action.kind} is not open now; choose {is_open}.")

    def play_on(self) -> str | None:
        """Lets the built-in players move until an agent has a choice, and returns that agent. None ends the round."""
        while not self.reveal:
            for agent, place in self._places.items():
                if place in self._table.waiting_for or self._has_an_opening(agent):
                    return agent
            if self._table.step() is None:
                raise RuntimeError("A built-in player must move but chose nothing.")
        return None

    def reward(self, agent: str) -> float:
        """The game gives the Patient no points, so here they are the share of Doctors who named the secret."""
        done = self.reveal
        assert done is not None
        if agent == DOCTOR:
            return float(done.points(self._places[agent]))
        closeness = [self._mind.closeness(done.secret, guess.text, category=done.category) for guess in done.guesses]
        return sum(near >= RIGHT for near in closeness) / len(closeness)

    def _has_an_opening(self, agent: str) -> bool:
        """A Doctor may act out of turn, and each new answer is a reason to."""
        moves = self._table.moves
        if not isinstance(moves[-1].action, Answer) or self._waited_at == len(moves):
            return False
        view = self.view(agent)
        return view.can(TakeToken) or view.can(TakeBack)
