"""A sighting in plain English."""

from ai_inkblot.language.english.words import plural_of, with_article
from ai_inkblot.vision.places import Place


def sighting_parts(name: str, place: Place, faces_fold: bool | None = None) -> tuple[str, str]:
    """What and where, such as "two seahorses" and ", back to back". `faces_fold` is as in `Look`."""
    thing = with_article(name)
    if place.kind == "whole":
        return thing, ""
    if place.kind != "pair":
        return thing, f"{' in' if place.kind == 'white' else ''} {place.phrase}"
    if not thing.startswith(("a ", "an ")):
        return thing, place.phrase.removeprefix("one")
    is_posed = place.is_figure and faces_fold is not None
    return (
        f"two {plural_of(name)}",
        f", {('face to face' if faces_fold else 'back to back') if is_posed else place.phrase}",
    )


def sighting_in_words(name: str, place: Place, faces_fold: bool | None = None) -> str:
    return "".join(sighting_parts(name, place, faces_fold))
