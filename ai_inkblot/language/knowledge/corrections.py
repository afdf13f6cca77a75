"""What players have taught the game on this machine: answers that they corrected, and words that it lacked."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import user_dir

FORMAT = "ai-inkblot-corrections"
VERSION = 1


@dataclass(frozen=True)
class Correction:
    """The right answer to a question about a thing. With no question, only that the thing is in the category."""

    number: int
    thing: str
    category: str
    question: str = ""
    yes: bool = True


def corrections_file() -> Path:
    return user_dir() / "corrections.json"


def read_corrections() -> list[Correction]:
    path = corrections_file()
    try:
        stored = json.loads(path.read_bytes())
        if (stored["format"], stored["version"]) != (FORMAT, VERSION):
            raise InkblotError(f"{path} was saved by another version of ai-inkblot; upgrade to use it.")
        return [
            Correction(
                int(c["number"]), c["thing"].strip(), c["category"].strip(), c["question"].strip(), bool(c["yes"])
            )
            for c in stored["corrections"]
        ]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InkblotError(
            f"{path} cannot be read; mend it, or move it away to play without your corrections."
        ) from None


def add_corrections(thing: str, category: str, answers: dict[str, bool]) -> None:
    """Each takes the place of an earlier one for the same question."""
    thing = thing.lower()
    with _editing() as kept:
        first = max((each.number for each in kept), default=0) + 1
        kept[:] = [
            each for each in kept if (each.thing, each.category) != (thing, category) or each.question not in answers
        ]
        kept += [Correction(number, thing, category, *pair) for number, pair in enumerate(answers.items(), first)]


def remove_corrections(which: str | None) -> list[Correction]:
    """By number, or all of a thing's. None is the latest."""
    with _editing() as kept:
        gone = [c for c in kept if which.lower() in (str(c.number), c.thing)] if which else kept[-1:]
        if not gone:
            raise InkblotError("There is no such correction; `ai-inkblot corrections` lists their numbers and things.")
        kept[:] = [each for each in kept if each not in gone]
    return gone


def export_corrections(path: Path) -> int:
    """Writes them as a table for `--words`, and returns how many things it has."""
    rows: dict[tuple[str, str], dict[bool, list[str]]] = {}
    for each in read_corrections():
        answers = rows.setdefault((each.thing, each.category), {True: [], False: []})
        answers[each.yes] += filter(None, [each.question.replace(";", ",")])
    if not rows:
        raise InkblotError("There are no corrections yet; mark an answer wrong at a reveal first.")
    cells = ((*key, "; ".join(answers[True]), "; ".join(answers[False])) for key, answers in rows.items())
    write_csv(path, ("name", "category", "yes to", "no to"), cells, for_excel=True)
    return len(rows)


@contextmanager
def _editing() -> Iterator[list[Correction]]:
    import filelock

    path = corrections_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")):
            kept = read_corrections()
            yield kept
            stored = {"format": FORMAT, "version": VERSION, "corrections": list(map(asdict, kept))}
            with replacing(path) as draft:
                draft.write_text(json.dumps(stored, indent=1), encoding="utf-8")
    except OSError as error:
        raise InkblotError(f"Cannot save to {path} ({error.strerror}); free some space and try again.") from None
