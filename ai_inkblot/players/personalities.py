"""Who the AI players are, and how well they play."""

from dataclasses import dataclass
from typing import Literal

from ai_inkblot.errors import InkblotError

Manner = Literal["careful", "bold", "merry", "dry"]


@dataclass(frozen=True)
class Personality:
    name: str
    blurb: str
    fond_of: str  # It sees more readily whatever would get a yes to this question.
    detail: float  # Log odds for a part or a pair over the whole blot.
    boldness: float  # Above 1 it takes the token early, and below 1 late.
    manner: Manner = "dry"  # How it talks.


# Named after inks.
PERSONALITIES = (
    Personality("Sepia", "takes in the whole blot and waits to be sure", "Is it friendly?", -0.7, 0.7, "careful"),
    Personality("Indigo", "finds pairs and small details", "Is it beautiful?", 0.8, 1.0, "dry"),
    Personality("Vermilion", "sees fierce things and grabs the token early", "Is it dangerous?", 0.0, 1.7, "bold"),
    Personality("Cobalt", "sees things that fly", "Can it fly?", -0.3, 1.1, "merry"),
    Personality("Umber", "sees big things and is in no hurry", "Is it bigger than a person?", -0.4, 0.6, "careful"),
    Personality("Viridian", "sees wild things in the corners", "Is it wild?", 0.6, 0.9, "bold"),
    Personality("Ochre", "sees everyday things", "Would you find it in a home?", 0.0, 1.0, "dry"),
    Personality("Sable", "sees spooky things and takes chances", "Is it scary?", 0.3, 1.4, "bold"),
    Personality("Carmine", "sees cute things and trusts a hunch", "Is it cute?", 0.2, 1.3, "merry"),
    Personality("Teal", "sees things from the water", "Can it swim?", 0.0, 0.8, "careful"),
)


@dataclass(frozen=True)
class Level:
    """A Doctor's skill. The Patient is as truthful and as fair at every level."""

    name: str
    # Trust and recall keep players who share a model and a table from telepathy.
    trust: float  # How much the picture counts, where the Patient's own reading of it is 1.
    haze: float  # How much chance decides which words come to mind.
    doubt: float  # How far it discounts each answer.
    shortlist: int  # It asks one of this many best questions.
    recall: float = 1.0  # The share of the category that comes to mind in a round.
    waits: bool = False  # It leaves the token until every person has had three turns.
    experience: float = 0  # Log odds for the things that have drawings, which are what an AI Patient tends to see.


_LEVELS = (
    Level("easy", 0.15, 4.0, 0.25, 30, recall=0.08, waits=True),
    Level("normal", 0.4, 2.2, 0.08, 6, recall=0.13, waits=True),
    Level("hard", 0.9, 0.2, 0.04, 1, experience=1.2),
)
LEVELS = tuple(level.name for level in _LEVELS)


def personality_named(name: str) -> Personality:
    for personality in PERSONALITIES:
        if personality.name.casefold() == name.casefold():
            return personality
    raise InkblotError(f"There is no AI player {name!r}; choose from {', '.join(p.name for p in PERSONALITIES)}.")


def level_named(name: str) -> Level:
    if name not in LEVELS:
        raise InkblotError(f"There is no level {name!r}; choose from {', '.join(LEVELS)}.")
    return _LEVELS[LEVELS.index(name)]
