"""The game on paper: one PDF with the rules, the cards and the pieces, laid out for printing on both sides."""

import io
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ai_inkblot.cards.deck import Card
from ai_inkblot.cards.files import shown
from ai_inkblot.cards.printing import pieces, rules_sheet
from ai_inkblot.cards.printing.sheets import Duplex, Piece
from ai_inkblot.errors import InkblotError

__all__ = ["print_deck"]

_PAPERS: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}
_CARD_MM = (40, 180)
_MOST_SHIFT_MM = 5
_MOST_CARDS = 1000


def print_deck(
    cards: Sequence[Card],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    card_mm: float = 63.5,
    flip: str = "long",
    shift_backs: tuple[float, float] = (0, 0),
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda cards: None,
) -> int:
    """Writes the PDF and returns how many sheets of paper it takes.

    `flip` is the edge that the printer turns the paper on. `shift_backs` moves every back right and up, in millimetres,
    for a printer whose two sides do not meet. `progress` is told how many more cards have been drawn.
    """
    path = Path(path)
    _check_layout(len(cards), paper, card_mm, flip, shift_backs)
    if path.is_dir() or not path.parent.is_dir():
        raise InkblotError(f"Cannot write {shown(path)}; name a file, such as inkblot.pdf, in a folder that exists.")
    if path.exists() and not overwrite:
        raise InkblotError(f"{shown(path)} already exists; choose another name or add --overwrite.")

    rl_config.useA85 = 0  # Pictures written as text would be a quarter larger.
    canvas = Canvas(pdf := io.BytesIO(), _PAPERS[paper], invariant=True, lang="en")
    canvas.setTitle("Inkblot: print and play")
    canvas.setAuthor("Game by Chris Backe (Entro Games); blots by ai-inkblot")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", f"DuplexFlip{flip.title()}Edge")
    duplex = Duplex(canvas, *_PAPERS[paper], flip, (shift_backs[0] * mm, shift_backs[1] * mm))

    rules_sheet.add(duplex, paper, len(cards))
    side = card_mm * mm
    boxes = duplex.grid(side, side)
    for first in range(0, len(cards), len(boxes)):
        batch = cards[first : first + len(boxes)]
        duplex.add(
            f"Cards {first + 1} to {first + len(batch)}",
            [
                Piece(box, partial(pieces.face, card.face), partial(pieces.back, card.category, number))
                for number, (box, card) in enumerate(zip(boxes, batch, strict=False), first + 1)
            ],
            outlined=False,
        )
        progress(len(batch))
    duplex.add("Tokens, cubes and scores", pieces.tokens(duplex), outlined=True)
    duplex.add("Slips: print this sheet again for more", pieces.slips(duplex), outlined=True)
    sheets: int = canvas.getPageNumber() // 2
    canvas.save()
    try:
        path.write_bytes(pdf.getvalue())
    except OSError as error:
        raise InkblotError(f"Cannot write {shown(path)} ({error.strerror}); choose another place for it.") from error
    return sheets


def _check_layout(cards: int, paper: str, card_mm: float, flip: str, shift: tuple[float, float]) -> None:
    if not 1 <= cards <= _MOST_CARDS:
        raise InkblotError(f"Cannot print {cards} cards in one file; ask for 1 to {_MOST_CARDS}.")
    if paper not in _PAPERS:
        raise InkblotError(f"There is no paper called {paper!r}; choose a4 or letter.")
    if flip not in ("long", "short"):
        raise InkblotError(f"Paper cannot flip on its {flip!r} edge; choose long or short.")
    if not _CARD_MM[0] <= card_mm <= _CARD_MM[1]:
        raise InkblotError(f"A card cannot be {card_mm:g} mm wide; choose from {_CARD_MM[0]} to {_CARD_MM[1]}.")
    if not all(abs(distance) <= _MOST_SHIFT_MM for distance in shift):
        raise InkblotError(f"The backs would leave the printable area; shift them by {_MOST_SHIFT_MM} mm at most.")
