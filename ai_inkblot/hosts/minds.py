"""The one place that loads, shares and teaches a `Mind`."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import ai_inkblot
from ai_inkblot.engine import SaveError

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


@dataclass(frozen=True)
class MindOptions:
    """What to load. It is saved with a game, so paths are absolute."""

    model: str | None = None
    words: tuple[str, ...] = ()
    answers: str | None = None

    @property
    def knows_the_deck(self) -> bool:
        """Whether what ships about the deck holds for this mind, so that cards can be dealt before it has loaded."""
        return not (self.model or self.words)

    def over(self, saved: Mapping[str, Any]) -> "MindOptions":
        """These options, with a saved game's for those not given."""
        model, words, answers = (given or saved.get(name) for name, given in asdict(self).items())
        words = words or ()
        if not isinstance(words, list | tuple) or not all(isinstance(x or "", str) for x in (model, answers, *words)):
            raise SaveError("The saved game's options are damaged; give --model, --words and --answers again.")
        return MindOptions(model, tuple(words), answers)


class Minds:
    """Loads a mind at its first use. Threads may share it."""

    def __init__(self, options: MindOptions | None = None, progress: Callable[[str], None] | None = None) -> None:
        self.options = options or MindOptions()
        self.progress = progress
        self._loading = threading.Lock()
        self._untaught: Mind | None = None
        self._taught: tuple[int, Mind] | None = None  # With the time of the last lesson that it has had.

    def untaught(self) -> "Mind":
        """The mind that is the same on every machine."""
        with self._loading:
            self._untaught = self._untaught or self._load(corrections=False)
            return self._untaught

    def taught(self) -> "Mind":
        """The mind with what players have taught on this machine. A lesson from elsewhere makes it load again."""
        if (taught_at := _last_lesson()) is None:
            return self.untaught()
        with self._loading:
            if self._taught is None or self._taught[0] != taught_at:
                self._taught = taught_at, self._load(corrections=True)
            return self._taught[1]

    def _load(self, *, corrections: bool) -> "Mind":
        model, words, answers = self.options.model, self.options.words, self.options.answers or "facts"
        return ai_inkblot.load(model, words=words, answers=answers, progress=self.progress, corrections=corrections)


def teach(thing: str, category: str, answers: dict[str, bool]) -> None:
    """Keep the right answers to some questions. Every taught mind, in any process, has them from its next use."""
    from ai_inkblot.language.knowledge.corrections import add_corrections

    add_corrections(thing, category, answers)


def _last_lesson() -> int | None:
    from ai_inkblot.language.knowledge.corrections import corrections_file

    path = corrections_file()
    return path.stat().st_mtime_ns if path.is_file() else None
