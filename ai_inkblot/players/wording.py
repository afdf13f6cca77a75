"""A sighting in plain English."""

from ai_inkblot.language import Concept
from ai_inkblot.vision.places import Place


def sighting_in_words(concept: Concept, place: Place) -> str:
    """Such as "two bears, one on each side"."""
    is_countable = concept.with_article.startswith(("a ", "an "))
    thing = f"two {concept.plural}" if place.kind == "pair" and is_countable else concept.with_article
    joint = {"whole": " in ", "white": " in ", "pair": ", "}.get(place.kind, " ")
    return f"{thing}{joint}{place.phrase}"
