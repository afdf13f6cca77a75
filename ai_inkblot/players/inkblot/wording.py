"""A sighting in plain English."""

from collections.abc import Sequence

from ai_inkblot.language.english.words import plural_of, with_article
from ai_inkblot.vision.places import Place


def sighting_parts(name: str, place: Place) -> tuple[str, str]:
    """What and where, such as "two seahorses" and ", one on each side"."""
    thing = with_article(name)
    if place.kind == "whole":
        return thing, ""
    if place.kind != "pair":
        return thing, f"{' in' if place.kind == 'white' else ''} {place.phrase}"
    if not thing.startswith(("a ", "an ")):
        return thing, place.phrase.removeprefix("one")
    return f"two {plural_of(name)}", f", {place.phrase}"


def sighting_in_words(name: str, place: Place) -> str:
    return "".join(sighting_parts(name, place))


def place_in_words(place: Place) -> str:
    """A sentence that says as much as the outline does, for those who cannot see one."""
    return f"There is {place.phrase}." if place.kind == "pair" else f"It is {place.phrase}."


def alternatives_in_words(names: Sequence[str]) -> str:
    """Empty if the Patient saw nothing else."""
    return f"It could also have been {' or '.join(map(with_article, names))}." if names else ""
