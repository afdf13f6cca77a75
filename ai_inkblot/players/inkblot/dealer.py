"""The suited deal (ruling 20): which blot meets which category."""

import random
from collections import Counter
from collections.abc import Callable, Mapping

from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cards.blends.layouts import category_of
from ai_inkblot.cards.deck import generated_seed
from ai_inkblot.games.inkblot import Arrange, State

Suits = Mapping[str, float]  # By category: 0 where the blot has a good reading, and less the weaker its best one is.

_CARDS_WEIGHED = 5
_UNSEEN: Suits = {"animal": -2.0, "fantasy creature": -2.0}  # What a blot that nobody has looked at most often suits.
_UNSUITED = -9.0
_REPEAT = 0.6  # The cost of each earlier round in the same category.


def upcoming_cards(state: State) -> list[int]:
    """Those from which the next blot will be chosen. Each round has others, so a poor card is not weighed again."""
    start = _CARDS_WEIGHED * (len(state.history) + (state.round is not None))
    return [state.stack[(start + step) % len(state.stack)] for step in range(min(_CARDS_WEIGHED, len(state.stack)))]


def upcoming_faces(state: State) -> list[str]:
    return [state.setup.deck[card].face for card in upcoming_cards(state)] if state.setup.deal == "suited" else []


def _unseen_suits(face: str) -> Suits:
    """The category is no secret, so a new ink3 blot can meet the one that it was made for."""
    seed = generated_seed(face, "ink3")
    return _UNSEEN if seed is None else {category_of(seed): -1.0}


def arrange(suits_of: Callable[[str], Suits | None], state: State) -> Arrange:
    """`suits_of(face)` is None for a blot that no model has looked at yet."""
    deck, chance = state.setup.deck, random.Random(repr((state.setup.seed, "deal", len(state.history))))
    played, seen = Counter(done.category for done in state.history), Counter(done.face for done in state.history)
    upcoming = upcoming_cards(state)
    due = deck[state.stack[1]].category
    options = []
    for blot in upcoming:
        face = deck[blot].face
        suits, luck = suits_of(face) or _unseen_suits(face), chance.random() - seen[face]
        backs = {deck[card].category: card for card in reversed(state.stack) if card != blot}
        for category, back in backs.items():
            merit = 3 * suits.get(category, _UNSUITED) - _REPEAT * played[category] + luck + 0.01 * chance.random()
            # A category from the players' own words comes up as often as the shuffle would bring it.
            options.append((due not in CATEGORIES and category == due, suits.get(category) == 0, merit, blot, back))
    *_, blot, back = max(options)
    return Arrange(blot, back)
