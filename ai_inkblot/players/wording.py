"""A sighting in plain English."""

from ai_inkblot.language.english import plural_of, with_article
from ai_inkblot.vision.places import Place


def sighting_parts(name: str, place: Place) -> tuple[str, str]:
    """What and where, such as "two bears" and ", one on each side"."""
    thing = with_article(name)
    if place.kind != "pair":
        return thing, f"{' in' if place.kind in ('whole', 'white') else ''} {place.phrase}"
    if thing.startswith(("a ", "an ")):
        return f"two {plural_of(name)}", f", {place.phrase}"
    return thing, place.phrase.removeprefix("one")


def sighting_in_words(name: str, place: Place) -> str:
    return "".join(sighting_parts(name, place))
