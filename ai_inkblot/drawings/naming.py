"""From what a player wrote to the drawings of it. It needs no model, since saved games are drawn without one."""

import re
from functools import cache

from ai_inkblot.drawings.library import Drawing, library
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.english.words import name_key, singulars
from ai_inkblot.language.knowledge.cache import shipped_table

_COUNTING = re.compile(r"^(?:(?:a|an|the|some|one|two|2|pair of) )+")


def drawings_of(text: str) -> list[Drawing]:
    """Whatever the text's case, article and number. A puppy, which has no drawing, gets a dog's."""
    key = _COUNTING.sub("", name_key(text))
    front, space, last = key.rpartition(" ")
    keys = [key, *(front + space + singular for singular in singulars(last))]
    for names in (_drawn_names, _other_names):
        for each in keys:
            if each in names():
                return library()[names()[each]]
    return []


@cache
def _drawn_names() -> dict[str, str]:
    return {name_key(name): name for name in library()}


@cache
def _other_names() -> dict[str, str]:
    """Synonyms, and kinds of a drawn animal. Other kinds need not look alike: chocolate is a kind of candy."""
    rows = [row for path in sorted(DATA_DIR.glob("concepts/*.csv")) for row in shipped_table(f"concepts/{path.name}")]
    animals = [row for row in rows if "animal" in row["categories"].split(";")]
    names: dict[str, str] = {}
    for column, some in (("kind_of", animals), ("name", rows)):  # A thing's own drawing comes last, so that it wins.
        for row in (row for row in some if row[column] in library()):
            names |= {name_key(word): row[column] for word in (row["name"], *row["synonyms"].split(";")) if word}
    return names
