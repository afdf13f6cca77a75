"""`ai-inkblot deck`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from ai_inkblot.cards import Card

MAX_CARDS = 10_000
CountOption = Annotated[int | None, typer.Option(help="Make this many new cards instead of the standard 100.")]
SeedOption = Annotated[int | None, typer.Option(help="Make new cards from this seed.")]


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Edge(StrEnum):
    LONG = "long"
    SHORT = "short"


app = typer.Typer(help="Export or print the cards.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write; it is made if need be.")],
    count: CountOption = None,
    seed: SeedOption = None,
    size: Annotated[int, typer.Option(help="The side of each picture in pixels.")] = 768,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace cards exported there before.")] = False,
) -> None:
    """Write the blots as PNG files, named by number and by the category on the back."""
    from ai_inkblot.cards import export_deck

    if not overwrite and (earlier := min(folder.glob("[0-9][0-9][0-9]*-*.png"), default=None)):
        raise InkblotError(f"{earlier} already exists; choose another folder or add --overwrite.")
    deck, described = _chosen_deck(count, seed)
    export_deck(deck, folder, size)
    print(f"Wrote {described} to {folder}")


@app.command("print")
def print_and_play(
    file: Annotated[Path, typer.Argument(metavar="FILE.pdf", help="Where to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.A4,
    card_mm: Annotated[float, typer.Option(help="The side of a card in millimetres.")] = 63.5,
    flip: Annotated[Edge, typer.Option(case_sensitive=False, help="The edge that the printer flips on.")] = Edge.LONG,
    shift_backs: Annotated[
        tuple[float, float], typer.Option(metavar="RIGHT UP", help="Move the backs by these millimetres.")
    ] = (0, 0),
    count: CountOption = None,
    seed: SeedOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a PDF to print on both sides: the rules, the cards, the tokens and the slips."""
    from tqdm import tqdm

    from ai_inkblot.cards.printing import print_deck

    deck, described = _chosen_deck(count, seed)
    with tqdm(total=len(deck), unit="card", disable=None, leave=False, delay=0.5) as bar:
        sheets = print_deck(
            deck,
            file,
            paper=paper,
            card_mm=card_mm,
            flip=flip,
            shift_backs=shift_backs,
            overwrite=overwrite,
            progress=bar.update,
        )
    print(f"Wrote {described}, the tokens and the rules to {file}")
    print(f"Print {sheets} sheets of {paper.title()} at actual size, on both sides, flipping on the {flip} edge.")


def _chosen_deck(count: int | None, seed: int | None) -> "tuple[tuple[Card, ...], str]":
    import secrets

    from ai_inkblot.cards import fresh_deck, load_deck

    if count is None and seed is None:
        return load_deck(), f"{len(load_deck())} cards"
    if count is not None and count > MAX_CARDS:
        raise InkblotError(f"{count} cards are too many at once; ask for at most {MAX_CARDS}.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    deck = fresh_deck(seed, 100 if count is None else count)
    return deck, f"{len(deck)} {'card' if len(deck) == 1 else 'cards'} from seed {seed}"
