"""`ai-inkblot look`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.cli.options import EncodingOption, ModelOption, WordsOption, mind_options
from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from PIL import Image

    from ai_inkblot.drawings.fitting import Fit
    from ai_inkblot.mind import Reading

_PICTURE_SIZE = 768
_TRIED = 12


def look(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="A picture of a blot, in any common format.")],
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Consider only this category.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of {text, probability, place}.")] = False,
    top: Annotated[int, typer.Option(min=0, help="How many readings to show; 0 for all.")] = 10,
    turn: Annotated[int, typer.Option(min=0, max=3, help="Quarter turns counter-clockwise before looking.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the blot with a reading drawn on.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --out replace a file.")] = False,
    model: ModelOption = None,
    words: WordsOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Say what the AI sees in a picture, and show where."""
    from ai_inkblot.cards import read_blot, turned
    from ai_inkblot.drawings.painting import painted
    from ai_inkblot.drawings.pointing import pointing_words
    from ai_inkblot.hosts.minds import Minds
    from ai_inkblot.players.inkblot.wording import sighting_in_words
    from ai_inkblot.vision.places import Place, highlight

    card = turned(read_blot(image, _PICTURE_SIZE), turn)  # First, so that a bad file is refused before the model loads.
    if out and out.exists() and not overwrite:
        raise InkblotError(f"{out} already exists; choose another name or add --overwrite.")
    mind = Minds(mind_options(model, words, encoding=encoding)).taught()
    for notice in mind.language.notices:
        print(notice, file=sys.stderr)
    (seen,) = mind.eye.look([turned(read_blot(image, mind.eye.card_size), turn)])
    ranked = mind.rank(seen, category)
    readings = ranked[: top or None]
    place = readings[0].place or Place()
    drawn = _first_drawn(card, ranked[:_TRIED]) if out or not as_json else None
    if out:
        save_picture(painted(card, drawn) if drawn else highlight(card, place), out)
    if as_json:
        rows = [{"text": r.text, "probability": r.probability, "place": (r.place or place).code} for r in readings]
        print(json.dumps(rows))
    else:
        from ai_inkblot.cli.terminal.pictures import Picture
        from ai_inkblot.cli.terminal.printing import is_capable_terminal, print_picture

        if is_capable_terminal():
            marked = (drawn.place.code, drawn.drawing.name) if drawn else (place.code, None)
            print_picture(Picture(str(image.absolute()), turn, *marked), is_styled=True)
        _print_readings(readings)
        if drawn:
            print(f"Drawn: {sighting_in_words(drawn.drawing.name, drawn.place)}. {pointing_words(drawn)}")


def _first_drawn(card: "Image.Image", readings: "list[Reading]") -> "Fit | None":
    """The likeliest of them that has a drawing that fits where the model saw it."""
    from ai_inkblot.drawings.fitting import Ink
    from ai_inkblot.drawings.naming import drawings_of

    ink = Ink(card)
    fits = (ink.good_fit(drawings_of(reading.text), reading.place) for reading in readings)
    return next(filter(None, fits), None)


def _print_readings(readings: "list[Reading]") -> None:
    from ai_inkblot.cli.terminal.printing import print_lines
    from ai_inkblot.cli.terminal.text import line
    from ai_inkblot.players.inkblot.wording import sighting_in_words

    print_lines(
        line(f"{reading.probability:6.1%}  {sighting_in_words(reading.text, reading.place)}", hang=8)
        for reading in readings
        if reading.place
    )


def save_picture(picture: "Image.Image", path: Path) -> None:
    try:
        picture.save(path)
    except (ValueError, KeyError):
        raise InkblotError(f"{path} does not end like a picture's name; end it in .png or .jpg.") from None
    except OSError as error:
        raise InkblotError(f"Cannot write {path} ({error.strerror or error}); choose another folder.") from None
