"""Where lessons are kept: answers that a player corrected, and words that the game lacked."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.files.paths import user_dir
from ai_inkblot.text import one_line

FORMAT = "ai-inkblot-corrections"
VERSION = 1
MOST_FOR_A_BROWSER = 200
MOST_BROWSERS = 5000


@dataclass(frozen=True)
class Lesson:
    """The right answer to a question about a thing. With no question, only that the thing is in the category."""

    thing: str
    category: str
    question: str = ""
    yes: bool = True
    number: int = field(default=0, compare=False)  # In its notebook, if it is in one.

    @property
    def in_words(self) -> str:
        taught = f"{self.question} {'yes' if self.yes else 'no'}" if self.question else "a new word"
        return one_line(f"{self.thing} ({self.category}): {taught}")


@dataclass(frozen=True)
class Notebook:
    """One teacher's lessons, in a file. It holds only the path, so it can be sent to another process."""

    path: Path
    is_the_machines: bool

    @classmethod
    def of_machine(cls) -> "Notebook":
        """The owner's. Every game on this machine but the daily blot and a challenge uses it."""
        return cls(user_dir() / "corrections.json", is_the_machines=True)

    @classmethod
    def of_browser(cls, folder: Path, key: str) -> "Notebook":
        """A visitor's, under the server's folder."""
        name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]
        return cls(folder / "lessons" / f"{name}.json", is_the_machines=False)

    def lessons(self) -> tuple[Lesson, ...]:
        """The oldest first."""
        try:
            stored = json.loads(self.path.read_bytes())
            if (stored["format"], stored["version"]) != (FORMAT, VERSION):
                raise InkblotError(f"{self._name} was saved by another version of ai-inkblot; upgrade to use it.")
            return tuple(
                Lesson(
                    c["thing"].strip(), c["category"].strip(), c["question"].strip(), bool(c["yes"]), int(c["number"])
                )
                for c in stored["corrections"]
            )
        except (FileNotFoundError, NotADirectoryError):
            return ()
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            raise InkblotError(
                f"{self._name} cannot be read; mend it, or move it away to play without your corrections."
            ) from None

    def add(self, lessons: Iterable[Lesson]) -> list[Lesson]:
        """Each takes the place of an earlier one for the same question. Returns them with their numbers."""
        new = {_subject(lesson): lesson for lesson in lessons}
        if not new:
            return []
        self._check_room_on_server()
        with self._editing() as kept:
            first = max((each.number for each in kept), default=0) + 1
            numbered = [replace(lesson, number=number) for number, lesson in enumerate(new.values(), first)]
            kept[:] = [each for each in kept if _subject(each) not in new] + numbered
            if not self.is_the_machines and len(kept) > MOST_FOR_A_BROWSER:
                raise InkblotError(f"A browser keeps {MOST_FOR_A_BROWSER} lessons at most; undo some to teach more.")
        return numbered

    def take_over(self, other: "Notebook") -> None:
        """Add another browser's lessons, the latest that there is room for, when its record moves to this one."""
        room = MOST_FOR_A_BROWSER - len(self.lessons())
        self.add(other.lessons()[-room:] if room > 0 else ())

    def undo(self, *numbers: int) -> list[Lesson]:
        """Returns what was forgotten, which is nothing if it had gone already. A word takes its answers with it."""
        words = {(each.thing, each.category) for each in self.lessons() if each.number in numbers and not each.question}
        return self._remove(lambda each: each.number in numbers or (each.thing, each.category) in words)

    def forget(self, thing: str) -> list[Lesson]:
        """Undo all that was taught about the thing."""
        return self._remove(lambda each: each.thing == thing.lower())

    def _remove(self, is_unwanted: Callable[[Lesson], bool]) -> list[Lesson]:
        if not any(map(is_unwanted, self.lessons())):
            return []
        with self._editing() as kept:
            gone = [each for each in kept if is_unwanted(each)]
            kept[:] = [each for each in kept if not is_unwanted(each)]
        return gone

    @property
    def _name(self) -> str:
        """A visitor is never told a path of the server."""
        return str(self.path) if self.is_the_machines else "This browser's file of lessons"

    def _check_room_on_server(self) -> None:
        if self.is_the_machines or self.path.exists():
            return
        if sum(1 for _ in self.path.parent.glob("*.json")) >= MOST_BROWSERS:
            raise InkblotError("This server has no room for more lessons; ask its owner to clear its lessons folder.")

    @contextmanager
    def _editing(self) -> Iterator[list[Lesson]]:
        import filelock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self.path.with_name("corrections.lock")):
                kept = list(self.lessons())
                yield kept
                stored = {"format": FORMAT, "version": VERSION, "corrections": list(map(asdict, kept))}
                with replacing(self.path) as draft:
                    draft.write_text(json.dumps(stored, indent=1), encoding="utf-8")
        except OSError as error:
            raise InkblotError(f"{self._name} cannot be saved ({error.strerror}); free some space and retry.") from None


def _subject(lesson: Lesson) -> tuple[str, str, str]:
    return lesson.thing, lesson.category, lesson.question.casefold().rstrip("? ")
