"""`ai-inkblot corrections`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Lesson

app = typer.Typer(help="List, undo or export what you have taught the AI.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _root(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_all()


@app.command("list")
def list_all() -> None:
    """Show every correction and learned word, with its number."""
    from ai_inkblot.language.knowledge.corrections import Notebook

    lines = map(_line, Notebook.of_machine().lessons())
    print("\n".join(lines) or "There are none yet. At a reveal, you can mark an answer wrong.")


@app.command()
def undo(
    which: Annotated[str | None, typer.Argument(help="A number, or a thing to forget. [default: the latest]")] = None,
) -> None:
    """Forget one correction, or all that was learned of a thing."""
    from ai_inkblot.language.knowledge.corrections import Notebook

    notebook = Notebook.of_machine()
    numbers = [each.number for each in notebook.lessons()]
    if which is None:
        gone = notebook.undo(*numbers[-1:])
    else:
        gone = notebook.undo(*(number for number in numbers if str(number) == which)) or notebook.forget(which)
    if not gone:
        raise InkblotError("There is no such correction; `ai-inkblot corrections` lists their numbers and things.")
    print("Forgotten:", *map(_line, gone), sep="\n")


@app.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE.csv", help="Where to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Write them as a table that --words reads."""
    from ai_inkblot.language import Language
    from ai_inkblot.language.knowledge.corrections import Notebook
    from ai_inkblot.language.lesson_tables import export_lessons

    if file.exists() and not overwrite:
        raise InkblotError(f"{file} already exists; choose another name or add --overwrite.")
    if not (lessons := Notebook.of_machine().lessons()):
        raise InkblotError("There are no corrections yet; mark an answer wrong at a reveal first.")
    if left_out := export_lessons(Language.load(corrections=False), lessons, file):
        print("Left out, as they are not facts about a thing:", *map(_line, left_out), sep="\n", file=sys.stderr)
    print(f"Wrote {file}, which --words reads.")


def _line(lesson: "Lesson") -> str:
    return f"{lesson.number:4}  {lesson.in_words}"
