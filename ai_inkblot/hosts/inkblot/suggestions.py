"""Questions to offer a Doctor who is stuck."""

import random

import numpy as np

from ai_inkblot.mind import Mind, normalised

_SUGGESTIONS = 4
_SUGGESTED_FROM = 24
_ALIKE = 0.15  # Two questions split the answers much the same way if they differ on less of the belief than this.


def suggestions(mind: Mind, category: str, clues: tuple[tuple[str, bool], ...], variety: str) -> list[str]:
    """Questions that split what is still possible. Only public things go in, and not even the picture."""
    members = mind.members(category if category in mind.categories() else None)
    belief = normalised(mind.evidence(None, clues, doubt=0.02, category=category)[members])
    bank, table = mind.language.question_bank()
    chances = table[:, members]
    best = np.argsort(np.abs((chances > 0.5) @ belief - 0.5))[:_SUGGESTED_FROM].tolist()
    random.Random(variety).shuffle(best)
    asked = {question.casefold() for question, _ in clues}
    chosen: list[int] = []
    for number in best:
        is_new = all(np.abs(chances[number] - chances[other]) @ belief > _ALIKE for other in chosen)
        if is_new and bank[number].casefold() not in asked and mind.screen(bank[number], category) is None:
            chosen.append(number)
        if len(chosen) == _SUGGESTIONS:
            break
    return [bank[number] for number in chosen]
