"""Who holds The Truth, as far as one seat can tell from its view.

The cards tell the Lab Fire nothing: it never swaps, and others' swaps only shuffle what was shuffled already.
All that it has is behaviour. Whoever holds The Truth has nothing to gain by approaching, and whoever has just
lost it knows where it went. A Scientist reads the same signs, and adds what its own swaps showed.
"""

from collections import defaultdict

from ai_inkblot.games.truth import Card, Ending, View
from ai_inkblot.games.truth.state import Sighting
from ai_inkblot.games.truth.view import Encounter

# What it assumes of everyone, people included. Most are how many times likelier a thing is than for a plain Scientist.
_ANSWERS_RIGHT = 0.7
_HOLDER_APPROACHES = 0.2
_HOLDER_DECLINES = 3.0
_HOLDER_SHELTERS = 10.0  # Approaches a known Lab Fire, who can take nothing from it.
_LOSER_CHASES = 0.8  # The share of its next approaches that go to the taker.
_LEAST = 1e-12  # However oddly someone plays, what is possible stays possible.

# The holder, and whoever it took The Truth from, if they have yet to make an approach since.
_Story = tuple[int, int | None]


def truth_chances(view: View) -> dict[int, float]:
    """Each player's chance of holding The Truth now, by Bayes' rule over the round's approaches."""
    assert view.seat is not None
    if view.card is Card.TRUTH:
        return {seat: float(seat == view.seat) for seat in view.present}
    lab_fire = view.known_lab_fire
    dealt_to = [view.seat] if view.dealt is Card.TRUTH else [s for s in view.present if s not in (view.seat, lab_fire)]
    stories: dict[_Story, float] = {(seat, None): 1.0 for seat in dealt_to}
    own = {each.number: each for each in view.encounters}
    know_me: set[int] = set()
    departures = list(view.departures)
    for number, sighting in enumerate((*view.sightings, *view.under_way)):
        while departures and departures[0].after <= number:
            stories = _after_they_left(stories, departures.pop(0).seat, view)
        stories = _after_the_approach(stories, sighting, view, know_me)
        if encounter := own.get(sighting.number):
            stories = _after_my_answer(stories, encounter, view.seat)
            if encounter.held is Card.LAB_FIRE and encounter.ending is Ending.RIGHT:
                know_me.add(encounter.other)
        elif not (sighting.broken_off or sighting in view.under_way or lab_fire in (sighting.asker, sighting.target)):
            # With the Lab Fire unknown, the holder's partner may be it, and then nothing moves.
            blocked = 0 if lab_fire is not None else 1 / (len(view.present) - 2)
            stories = _after_their_answer(stories, sighting, _ANSWERS_RIGHT * (1 - blocked))
        total = sum(stories.values())
        stories = {story: max(weight / total, _LEAST) for story, weight in stories.items() if weight}
    for departure in departures:
        stories = _after_they_left(stories, departure.seat, view)
    if view.departures:  # The lot may have fallen on this seat, and what it holds now settles that.
        stories = {story: weight for story, weight in stories.items() if story[0] in view.others}
        stories = stories or {(seat, None): 1.0 for seat in view.others}
    chances = dict.fromkeys(view.present, 0.0)
    total = sum(stories.values())
    for (holder, _), weight in stories.items():
        chances[holder] += weight / total
    return chances


def _after_the_approach(
    stories: dict[_Story, float], seen: Sighting, view: View, know_me: set[int]
) -> dict[_Story, float]:
    is_sheltering = seen.target == view.seat and seen.asker in know_me
    after: dict[_Story, float] = defaultdict(float)
    for (holder, loser), weight in stories.items():
        if seen.asker == holder:
            weight *= _HOLDER_SHELTERS if is_sheltering else _HOLDER_APPROACHES
        elif seen.asker == loser and view.house_rule is None:
            weight *= 1 - _LOSER_CHASES + _LOSER_CHASES * (len(view.present) - 1) * (seen.target == holder)
        if seen.target == holder and seen.broken_off is Ending.DECLINED:
            weight *= _HOLDER_DECLINES
        after[holder, None if loser == seen.asker else loser] += weight
    return after


def _after_they_left(stories: dict[_Story, float], seat: int, view: View) -> dict[_Story, float]:
    heirs = [each for each in view.present if each not in (seat, view.known_lab_fire)]
    after: dict[_Story, float] = defaultdict(float)
    for story, weight in stories.items():
        for each in [(heir, None) for heir in heirs] if story[0] == seat else [story]:
            after[each] += weight / (len(heirs) if story[0] == seat else 1)
    return after


def _after_their_answer(stories: dict[_Story, float], seen: Sighting, moves: float) -> dict[_Story, float]:
    after: dict[_Story, float] = defaultdict(float)
    for (holder, loser), weight in stories.items():
        if holder in (seen.asker, seen.target):
            after[seen.target if holder == seen.asker else seen.asker, holder] += weight * moves
            weight *= 1 - moves
        after[holder, loser] += weight
    return after


def _after_my_answer(stories: dict[_Story, float], mine: Encounter, me: int) -> dict[_Story, float]:
    if mine.received is None:
        return stories
    if mine.received is Card.TRUTH:
        return {(me, mine.other): 1.0}
    if mine.held is Card.TRUTH:
        return {(mine.other, me): 1.0}
    return {story: weight for story, weight in stories.items() if story[0] != mine.other}
