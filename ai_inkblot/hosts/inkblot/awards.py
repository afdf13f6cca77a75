"""The awards at the end of a game. They are for fun, are worth no cubes, and each says what it was won for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ai_inkblot.games.inkblot import Ask, Reveal, TakeToken, Write
from ai_inkblot.games.inkblot.actions import CUBES
from ai_inkblot.hosts.wording import counted

_MOST_AWARDS = 4
_MOST_SHARERS = 2  # An award that more would share says nothing about any of them.


@dataclass(frozen=True)
class Honour:
    title: str
    winners: tuple[str, ...]
    deed: str  # It follows their names.

    @property
    def in_words(self) -> str:
        return f"{' and '.join(self.winners)} {self.deed}."


def awards(history: Sequence[Reveal]) -> list[Honour]:
    """A few of those that were earned, spread over as many players as can be."""
    judges = (_mind_reader, _quick_draw, _closed_book, _great_minds, _bloodhound, _daredevil)
    earned = [honour for judge in judges if (honour := judge(history))]
    chosen: list[Honour] = []
    while earned and len(chosen) < _MOST_AWARDS:
        honoured = {name for each in chosen for name in each.winners}
        chosen.append(next((each for each in earned if not honoured.issuperset(each.winners)), earned[0]))
        earned.remove(chosen[-1])
    return chosen


def _leaders(tally: Counter[str], least: int = 1) -> tuple[tuple[str, ...], int]:
    """Who has the most, and how many that is. Nobody, if it is under `least` or too many have it."""
    most = max(tally.values(), default=0)
    names = tuple(name for name, count in tally.items() if count == most)
    return (names if most >= least and len(names) <= _MOST_SHARERS else ()), most


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _mind_reader(history: Sequence[Reveal]) -> Honour | None:
    exact = (
        each.guesser(guess).name for each in history for guess in each.guesses if _is_same(guess.text, each.secret)
    )
    names, count = _leaders(Counter(exact))
    return Honour("Mind reader", names, f"wrote the Patient's very words {_times(count)}") if names else None


def _quick_draw(history: Sequence[Reveal]) -> Honour | None:
    won = [each for each in history if each.bonus is not None]
    if not won:
        return None
    quickest = min(won, key=_questions_before_the_token)
    heard = _questions_before_the_token(quickest)
    when = f"after {counted(heard, 'question')}" if heard else "before the first question"
    deed = f"took the token {when}, and scored"
    return Honour("Quick draw", (quickest.authors(TakeToken)[0].name,), deed)


def _closed_book(history: Sequence[Reveal]) -> Honour | None:
    """The round with the most questions in which the Doctors still all wrote different things, none of them right."""
    baffling = [
        each
        for each in history
        if len({text.casefold() for text in (each.secret, *(guess.text for guess in each.guesses))}) > len(each.guesses)
        and all(guess.cubes < CUBES for guess in each.guesses)
    ]
    longest = max(baffling, key=lambda each: len(each.questions), default=None)
    if longest is None or not longest.questions:
        return None
    deed = f"answered {counted(len(longest.questions), 'question')}, and still nobody wrote “{longest.secret}”"
    return Honour("Closed book", (longest.authors(Write)[0].name,), deed)


def _great_minds(history: Sequence[Reveal]) -> Honour | None:
    pairs = Counter(
        tuple(sorted((each.guesser(one).name, each.guesser(other).name)))
        for each in history
        for one, other in combinations(each.guesses, 2)
        if _is_same(one.text, other.text)
    ).most_common(2)
    if not pairs or (len(pairs) > 1 and pairs[0][1] == pairs[1][1]):
        return None
    return Honour("Great minds", pairs[0][0], f"wrote the same guess {_times(pairs[0][1])}")


def _bloodhound(history: Sequence[Reveal]) -> Honour | None:
    asked = (pair for each in history for pair in zip(each.authors(Ask), each.questions, strict=True))
    names, count = _leaders(Counter(asker.name for asker, question in asked if question.yes), least=2)
    return Honour("Bloodhound", names, f"got a yes {_times(count)}") if names else None


def _daredevil(history: Sequence[Reveal]) -> Honour | None:
    missed = (each.authors(TakeToken)[0].name for each in history if each.lead is not None and each.bonus is None)
    names, count = _leaders(Counter(missed))
    return Honour("Daredevil", names, f"called “I know it!” {_times(count)} for no cubes") if names else None


def _questions_before_the_token(reveal: Reveal) -> int:
    kinds = [type(move.action) for move in reveal.moves]
    return kinds[: kinds.index(TakeToken)].count(Ask)


def _is_same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()
