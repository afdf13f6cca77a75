"""Whether an answer is a face, of a person or of anything else."""

import re
from functools import lru_cache

_FACE = re.compile(r"\b(faces?|smileys?|visages?|profiles?)\b")
_NO_FACE = re.compile(
    r"face[ -](to[ -]face|down|up|off|each|mask|cloth)|\b(rock|cliff|mountain|clock|watch) faces?|\b(in|side) profile|"
    r"\b(not|no|without)( (an?|any|really|quite|human))* faces?|\b(that|which|who) faces?"
)


@lru_cache(maxsize=4096)
def is_face(text: str) -> bool:
    """True of "a dog's face" and "two profiles", but not of "bears face to face" or "not a face, a bat"."""
    return bool(_FACE.search(_NO_FACE.sub("", text.casefold())))
