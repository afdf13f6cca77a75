"""`ai-inkblot corrections`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Correction

app = typer.Typer(help="List, undo or export what you have taught the AI.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _root(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_all()


@app.command("list")
def list_all() -> None:
    """Show every correction and learned word, with its number."""
    from ai_inkblot.language.knowledge.corrections import read_corrections

    print("\n".join(map(_line, read_corrections())) or "There are none yet. At a reveal, you can mark an answer wrong.")


@app.command()
def undo(
    which: Annotated[str | None, typer.Argument(help="A number, or a thing to forget. [default: the latest]")] = None,
) -> None:
    """Forget one correction, or all that was learned of a thing."""
    from ai_inkblot.language.knowledge.corrections import remove_corrections

    print("Forgotten:", *map(_line, remove_corrections(which)), sep="\n")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="Where to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Write them as a table that --words reads."""
    from ai_inkblot.language.knowledge.corrections import export_corrections

    if file.exists() and not overwrite:
        raise InkblotError(f"{file} already exists; choose another name or add --overwrite.")
    export_corrections(file)
    print(f"Wrote {file}, which --words reads.")


def _line(each: "Correction") -> str:
    from ai_inkblot.text import one_line

    taught = f"{each.question} {'yes' if each.yes else 'no'}" if each.question else "a new word"
    return f"{each.number:4}  {one_line(f'{each.thing} ({each.category}): {taught}')}"
