"""One person looking at one image, and the answers that they gave."""

import re
from typing import NamedTuple

from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.settings import Content


class Response(NamedTuple):
    line: int
    participant: str
    image: str
    text: str
    name: str = ""  # What the text names; "" for "nothing" and the like.
    copy: int = 0  # Tells apart the people behind a row that has a count.
    content: Content | None = None

    @property
    def rater(self) -> object:
        """Without a participant, each row is a person."""
        return self.participant or (self.line, self.copy)


class Trial(NamedTuple):
    file: str
    line: int
    participant: str
    image: str  # The study's name for it or, in an unmatched row, what was typed.
    text: str
    condition: Condition
    group: str = ""  # A condition of the researcher's own, which no model has.
    ratings: tuple[str, ...] = ()
    time: str = ""
    time_unit: str = ""
    mark: tuple[str, ...] = ()
    factors: tuple[tuple[str, str], ...] = ()  # The columns that the researcher named as factors, with their cells.
    copy: int = 0
    answers: tuple[Response, ...] = ()  # None, if it was left blank.
    details: tuple[tuple[str, str], ...] = ()  # What else our own experiment records, as columns and their cells.

    @property
    def rater(self) -> object:
        return self.participant or (self.line, self.copy)

    @property
    def sightings(self) -> list[Response]:
        return [answer for answer in self.answers if answer.name]


def number_in(cell: str) -> float | None:
    """Also with a decimal comma, and before the words of a scale's point, as in "5 - very clearly"."""
    found = re.fullmatch(r"([-+]?[0-9]{1,15}(?:[.,][0-9]+)?)(?: ?%| ?[-–=:(]? ?[^\W\d_].*)?", cell)
    return float(found[1].replace(",", ".")) if found else None
