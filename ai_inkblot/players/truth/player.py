"""One AI seat. It hunts for The Truth, lies low once it has it, and as the Lab Fire watches who has gone quiet."""

import random
from collections.abc import Sequence

from ai_inkblot.engine import Decision, SetupError
from ai_inkblot.games.truth import Accuse, Answer, Approach, Card, Confirm, Draw, Mark, Question, State, View
from ai_inkblot.games.truth.view import OpenApproach
from ai_inkblot.players.truth.belief import truth_chances

SKILLS = {"easy": 0.5, "normal": 0.7, "hard": 0.9}  # The share of questions that it answers rightly.
_EAGERNESS = 0.8  # The share of its turns that it uses, unless it holds The Truth.
_BLUFFS = 0.15
_NO_IDEA = "I don't know"


class TruthPlayer:
    """What it does follows from the seed and the view alone. `bank` is what it has studied, as a person might.

    A `poker_faced` player approaches at random whatever it holds, and so gives nothing away.
    """

    def __init__(self, bank: Sequence[Question], skill: float, seed: object, *, poker_faced: bool = False) -> None:
        self._studied = {(question.text, question.choices): question for question in bank}
        self._skill = skill
        self._seed = seed
        self._is_poker_faced = poker_faced

    def choose(self, view: View) -> Decision | None:
        """The move that the game is waiting for from this seat, if any. Approaches are begun by `take_turn`."""
        if view.can(Accuse):
            return self._accuse(view)
        if (approach := view.approach) is None:
            return None
        if view.can(Confirm):
            return Decision(Confirm())
        if view.can(Draw):
            return Decision(Draw())
        if view.can(Answer):
            return Decision(Answer(self._answer(view, approach)))
        if view.can(Mark) and approach.is_a_match is not None:
            return Decision(Mark(approach.is_a_match))
        return None

    def take_turn(self, view: View, turn: object, now: float) -> Decision | None:
        """An approach, or None to let this turn go by."""
        chance = self._chance(view, "turn", turn)
        is_hiding = view.card is Card.TRUTH and not self._is_poker_faced
        free = view.approachable(now)
        if not (view.can(Approach) and free) or chance.random() >= (_BLUFFS if is_hiding else _EAGERNESS):
            return None
        if self._is_poker_faced:
            return Decision(Approach(chance.choice(free)), "I chose at random.")
        if is_hiding:
            if (safe := view.known_lab_fire) is not None and safe in free:
                return Decision(Approach(safe), "A safe bluff: I knew that the Lab Fire could not swap with me.")
            return Decision(Approach(chance.choice(free)), "A bluff, so as not to look like the holder.")
        if view.card is Card.LAB_FIRE:
            return Decision(Approach(chance.choice(free)), "I had nothing to lose, and wanted to pass for a Scientist.")
        return self._hunt(view, [seat for seat in free if seat != view.known_lab_fire], chance)

    def _hunt(self, view: View, free: list[int], chance: random.Random) -> Decision | None:
        if not free:
            return None
        chances = truth_chances(view)
        # Squared, it leans to the likeliest without every Scientist queuing for the same player.
        (target,) = chance.choices(free, [chances[seat] ** 2 + 1e-9 for seat in free])
        return Decision(Approach(target), _odds(view, target, chances))

    def _accuse(self, view: View) -> Decision:
        chances = truth_chances(view)
        shuffled = self._chance(view, "guess").sample(view.others, len(view.others))  # So that no seat wins ties.
        accused = max(shuffled, key=lambda seat: round(chances[seat], 9))
        askers = [each.asker for each in view.sightings]
        if accused in askers:
            quiet = askers[::-1].index(accused)
            sign = f"They began none of the last {quiet} approaches." if quiet > 1 else ""
        else:
            sign = "They approached nobody."
        return Decision(Accuse(accused), f"{_odds(view, accused, chances)} {sign}")

    def _answer(self, view: View, approach: OpenApproach) -> str:
        """As well as it can, even when a right answer costs it The Truth (rule 16)."""
        chance = self._chance(view, "answer", approach.number)
        question = self._studied.get((approach.question or "", approach.choices))
        if question and chance.random() < self._skill:
            return question.answers[0]
        wrong = [choice for choice in approach.choices if not (question and choice in question.answers)]
        return chance.choice(wrong or [_NO_IDEA])

    def _chance(self, view: View, *purpose: object) -> random.Random:
        return random.Random(repr((self._seed, view.round_number, *purpose)))


def player_for(state: State, seat: int, *, poker_faced: bool = False) -> TruthPlayer:
    """The AI that plays this seat."""
    if (level := state.seats[seat].level) not in SKILLS:
        raise SetupError(f"There is no level {level!r}; choose from {', '.join(SKILLS)}.")
    return TruthPlayer(state.setup.questions, SKILLS[level], (state.setup.seed, seat), poker_faced=poker_faced)


def _odds(view: View, seat: int, chances: dict[int, float]) -> str:
    feeling = "I was sure" if chances[seat] > 0.75 else "I thought" if chances[seat] > 0.45 else "I had a hunch"
    return f"{feeling} that {view.seats[seat].name} held The Truth."
