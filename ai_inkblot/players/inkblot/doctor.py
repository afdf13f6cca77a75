"""The AI Doctor: keeps a soft belief about the secret, asks what would teach it most, and guesses."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Ask, Guess, Pass, TakeToken, View
from ai_inkblot.language.questions.bank import PICTURE_QUESTIONS
from ai_inkblot.mind import Belief, Mind, normalised
from ai_inkblot.players.inkblot.case import Case
from ai_inkblot.players.inkblot.talk import Ideas, Voice
from ai_inkblot.players.inkblot.temperament import Temperament
from ai_inkblot.players.inkblot.wording import sighting_in_words
from ai_inkblot.players.personalities import Level
from ai_inkblot.readings import has_drawing
from ai_inkblot.vision.evidence import Look

_OUTSIDE_CATEGORY = 7.0  # Log odds against, since a person's answer need not fit (rule 18).
_MOST_TRUST_AGAINST_A_PERSON = 0.5  # A person sees with other eyes than the model's.
_NOT_THOUGHT_OF = 5.0  # Two answers against every word in mind bring others to it.
_CUED = 0.8  # How far the picture brings a word to mind, beside one step of familiarity.
_TURNS_FOR_PEOPLE = 3
_CONTENDERS = 150
_GUESSES_WEIGHED = 25
_WORTH_ASKING = 0.04  # Bits.
_SETTLED = 0.04
_CUBES_AT_STAKE = 2.0  # About what a right guess earns over a wrong one; the token's bonus is 1.


@dataclass(frozen=True)
class Thinking:
    """The likeliest concepts, best first, and what each question would reveal about them."""

    look: Look
    concepts: NDArray[np.intp]
    belief: Belief
    questions: list[str]  # Those worth asking, best first.
    bits: Belief
    chances: Belief  # [questions, concepts]


class Doctor:
    """`blind` and `deaf` take away the picture or the answers, to measure what each is worth."""

    def __init__(self, mind: Mind, temperament: Temperament, level: Level) -> None:
        self.blind = self.deaf = False
        self._mind, self._temperament, self._level = mind, temperament, level
        self._last: tuple[Case, Thinking] | None = None

    def choose(self, view: View) -> Decision | None:
        if view.can(Guess):
            return self._guess(self._think(view), self._temperament.voice(view))
        if view.can(TakeToken) and view.turns and not view.pending and self._should_take_token(view):
            return Decision(TakeToken(), self._temperament.voice(view).taking_the_token(self._think(view).belief[0]))
        return self._ask(view) if view.can(Ask) else None

    def _think(self, view: View) -> Thinking:
        # A Doctor is polled after every move, and most moves tell it nothing.
        case = Case.of(view)
        if self._last is None or self._last[0] != case:
            self._last = case, self.think(case)
        return self._last[1]

    def think(self, case: Case, ruled_out: Collection[str] = ()) -> Thinking:
        """`ruled_out` are guesses that have been wrong."""
        look = self._temperament.sees(self._mind.look_at_card(case.face)[case.turn])
        seen = None if self.blind else look
        clues = () if self.deaf else case.clues
        odds = self._mind.evidence(seen, clues, doubt=self._level.doubt, category=case.category)
        if seen:
            trust = self._level.trust if case.is_patient_ai else min(self._level.trust, _MOST_TRUST_AGAINST_A_PERSON)
            odds -= (1 - trust) * seen.anywhere
        if case.is_patient_ai:
            odds[has_drawing(self._mind)] += self._level.experience
        members = self._temperament.candidates(case.category)
        odds -= _OUTSIDE_CATEGORY * ~members + _NOT_THOUGHT_OF * ~self._comes_to_mind(case, seen, members)
        odds -= _OUTSIDE_CATEGORY * np.isin(self._mind.names, [case.category, case.category.split()[-1]])  # No guess.
        if ruled_out:
            odds[np.isin(self._mind.names, list(ruled_out))] = -np.inf
        concepts = np.argsort(-odds)[:_CONTENDERS]
        belief = normalised(odds[concepts])
        questions, chances = self._open_questions(case, seen, concepts, odds[concepts])
        bits = _entropy(chances @ belief) - _entropy(chances) @ belief
        best = [number for number in np.argsort(-bits) if bits[number] > _WORTH_ASKING]
        return Thinking(look, concepts, belief, [questions[number] for number in best], bits[best], chances[best])

    def _comes_to_mind(self, case: Case, seen: Look | None, members: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A person does not run through every word that they know, only those that habit or the picture suggests."""
        cue = self._mind.familiarity + self._temperament.chance(case, "recall").normal(
            0, self._level.haze, len(members)
        )
        if seen:
            cue += _CUED * (seen.anywhere - seen.anywhere[members].mean()) / (seen.anywhere[members].std() + 1e-6)
        return np.asarray(cue >= np.quantile(cue[members], 1 - self._level.recall))

    def _open_questions(
        self, case: Case, look: Look | None, concepts: NDArray[np.intp], odds: Belief
    ) -> tuple[list[str], Belief]:
        """Those that nobody has asked in any words, and that the answers so far do not settle."""
        bank, table = self._mind.language.question_bank()
        questions = [*bank, *PICTURE_QUESTIONS]
        about_picture = np.array([self._mind.chances(question, look)[concepts] for question in PICTURE_QUESTIONS])
        chances = np.concatenate([table[:, concepts], about_picture]).astype(float)
        is_open = np.ones(len(questions), bool)
        for asked in (*case.questions, *(each for each in case.dropped if each.yes is None)):
            said = self._mind.chances(asked.answered, look, case.category)[concepts]
            is_open &= np.minimum(np.abs(chances - said).max(axis=1), np.abs(chances + said - 1).max(axis=1)) > 0.2
            if asked.yes is not None and not self.deaf:  # Doubt is for guessing; here each answer is taken at its word.
                is_contradicted = (said if asked.yes else 1 - said) < 0.25
                odds = np.where(is_contradicted, odds - 4.0, odds)
        expected = (chances > 0.5) @ normalised(odds)
        is_open &= (expected > _SETTLED) & (expected < 1 - _SETTLED)
        return [question for question, keep in zip(questions, is_open, strict=True) if keep], chances[is_open]

    def _ask(self, view: View) -> Decision:
        thinking, voice = self._think(view), self._temperament.voice(view)
        shortlist = self._temperament.chance(view, view.turns).permutation(
            min(self._level.shortlist, len(thinking.bits))
        )
        for number in [*shortlist, *range(len(shortlist), len(thinking.bits))]:
            if self._mind.screen(thinking.questions[number], view.category) is None:
                return Decision(Ask(thinking.questions[number]), voice.ideas(self._ideas(thinking)))
        return Decision(Pass(), voice.passing())

    def _should_take_token(self, view: View) -> bool:
        """Whether the bonus now is worth more than what another lap would teach."""
        people = [place for place, seat in enumerate(view.doctors) if not view.seats[seat].is_ai]
        if people and self._level.waits and view.turns <= (_TURNS_FOR_PEOPLE - 1) * len(view.doctors) + people[-1]:
            return False
        thinking = self._think(view)
        sure = float(thinking.belief[0])
        turns_left = min(view.max_laps * len(view.doctors) - view.turns, len(view.doctors))
        if turns_left <= 1 or not thinking.questions:
            return sure > 0.2
        if_yes = thinking.chances[:10] * thinking.belief
        sure_after_one = (if_yes.max(axis=1) + (thinking.belief - if_yes).max(axis=1)).max()
        lap_gain = min(1 - sure, turns_left * max(sure_after_one - sure, 0.5 * sure * (1 - sure)))
        return bool(self._temperament.personality.boldness * sure > _CUBES_AT_STAKE * lap_gain)

    def _guess(self, thinking: Thinking, voice: Voice) -> Decision:
        """The word that should come closest, which need not be the likeliest one."""
        top = thinking.concepts[:_GUESSES_WEIGHED]
        reward = self._mind.language.closeness_matrix(top.tolist()) ** 3 @ thinking.belief[: len(top)]
        best = int(reward.argmax())
        concept = self._mind.language.concepts[top[best]]
        seen = sighting_in_words(concept.name, thinking.look.place_of(int(top[best])))
        return Decision(Guess(concept.name), voice.guessing(concept.name, seen, self._ideas(thinking)))

    def _ideas(self, thinking: Thinking) -> Ideas:
        likeliest = zip(thinking.concepts[:2], thinking.belief, strict=False)
        return [(self._mind.names[concept], chance) for concept, chance in likeliest]


def _entropy(chance: Belief) -> Belief:
    chance = np.clip(chance, 1e-6, 1 - 1e-6)
    bits: Belief = -chance * np.log2(chance) - (1 - chance) * np.log2(1 - chance)
    return bits
