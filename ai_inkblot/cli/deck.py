"""`ai-inkblot deck`."""

from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.errors import InkblotError

MAX_CARDS = 10_000

app = typer.Typer(help="Export the cards.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write; it is made if need be.")],
    count: Annotated[int | None, typer.Option(help="Make this many new cards instead of the standard 100.")] = None,
    seed: Annotated[int | None, typer.Option(help="Make new cards from this seed.")] = None,
    size: Annotated[int, typer.Option(help="The side of each picture in pixels.")] = 768,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace cards exported there before.")] = False,
) -> None:
    """Write the blots as PNG files, named by number and by the category on the back."""
    import secrets

    from ai_inkblot import cards

    if count is not None and count > MAX_CARDS:
        raise InkblotError(f"{count} cards are too many for one export; ask for at most {MAX_CARDS}.")
    if not overwrite and (earlier := min(folder.glob("[0-9][0-9][0-9]*-*.png"), default=None)):
        raise InkblotError(f"{earlier} already exists; choose another folder or add --overwrite.")
    if count is None and seed is None:
        deck, origin = cards.load_deck(), ""
    else:
        seed = secrets.randbelow(10**6) if seed is None else seed
        deck, origin = cards.fresh_deck(seed, 100 if count is None else count), f" from seed {seed}"
    written = cards.export_deck(deck, folder, size)
    print(f"Wrote {len(written)} {'card' if len(written) == 1 else 'cards'}{origin} to {folder}")
