"""A card as the table sees it: turned, and at the reveal with a thing drawn over the ink."""

from functools import lru_cache

from PIL import Image

from ai_inkblot.cards import draw_face, turned
from ai_inkblot.cards.deck import draw_figure
from ai_inkblot.drawings.fitting import Fit, Ink
from ai_inkblot.drawings.naming import drawings_of
from ai_inkblot.drawings.painting import painted
from ai_inkblot.vision.outline import GRID
from ai_inkblot.vision.places import Place, highlight


def shown_card(
    drawn: Image.Image, face: str, turn: int, place_code: str | None, thing: str | None = None
) -> Image.Image:
    """With the thing's drawing if one fits, or else with the place outlined if there is one."""
    card = turned(drawn, turn)
    if thing and (fit := fit_on_card(face, turn, thing, place_code)):
        return painted(card, fit)
    if place_code is None:
        return card
    place = Place.parse(place_code)
    figure = draw_figure(face) if place.is_figure else None
    return highlight(card, place, figure and turned(figure, turn))


@lru_cache(maxsize=64)
def fit_on_card(face: str, turn: int, thing: str, place_code: str | None) -> Fit | None:
    """It is worked out at one size, so that the words and the pictures of a reveal always agree."""
    if not (drawings := drawings_of(thing)):
        return None
    return ink_of_card(face, turn).good_fit(drawings, None if place_code is None else Place.parse(place_code))


@lru_cache(maxsize=16)
def ink_of_card(face: str, turn: int) -> Ink:
    figure = draw_figure(face)
    return Ink(turned(_for_fitting(face), turn), figure and turned(figure, turn))


@lru_cache(maxsize=8)
def _for_fitting(face: str) -> Image.Image:
    return draw_face(face, GRID)
