"""A card as the table sees it: turned, and at the reveal with the AI's sighting outlined."""

from PIL import Image

from ai_inkblot.cards import turned
from ai_inkblot.cards.deck import draw_figure
from ai_inkblot.vision.places import Place, highlight


def shown_card(drawn: Image.Image, face: str, turn: int, place_code: str | None) -> Image.Image:
    card = turned(drawn, turn)
    if place_code is None:
        return card
    place = Place.parse(place_code)
    figure = draw_figure(face) if place.is_figure else None
    return highlight(card, place, figure and turned(figure, turn))
