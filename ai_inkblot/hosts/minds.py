"""The one place that loads, shares and teaches a `Mind`."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

import ai_inkblot
from ai_inkblot.engine import SaveError

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
    from ai_inkblot.mind import Mind

_PUPILS_KEPT = 4


@dataclass(frozen=True)
class MindOptions:
    """What to load. It is saved with a game, so paths are absolute."""

    model: str | None = None
    words: tuple[str, ...] = ()
    answers: str | None = None
    encoding: str | None = None  # Of the word lists.

    @property
    def knows_the_deck(self) -> bool:
        """Whether what ships about the deck holds for this mind, so that cards can be dealt before it has loaded."""
        return not (self.model or self.words)

    def over(self, saved: Mapping[str, Any]) -> "MindOptions":
        """These options, with a saved game's for those not given."""
        model, words, answers, encoding = (given or saved.get(name) for name, given in asdict(self).items())
        words = words or ()
        if not isinstance(words, list | tuple) or not all(
            isinstance(x or "", str) for x in (model, answers, encoding, *words)
        ):
            raise SaveError("The saved game's options are damaged; give --model, --words and --answers again.")
        return MindOptions(model, tuple(words), answers, encoding)


class Minds:
    """Loads one mind at its first use, and lays each teacher's lessons over it. Threads may share it."""

    def __init__(self, options: MindOptions | None = None, progress: Callable[[str], None] | None = None) -> None:
        self.options = options or MindOptions()
        self.progress = progress
        self._loading, self._teaching = threading.Lock(), threading.Lock()
        self._untaught: Mind | None = None
        self._pupils: LRUCache[Hashable, tuple[tuple[Lesson, ...], Mind]] = LRUCache(_PUPILS_KEPT)

    def untaught(self) -> "Mind":
        """The mind that is the same on every machine."""
        with self._loading:
            if self._untaught is None:
                model, words, answers = self.options.model, self.options.words, self.options.answers or "facts"
                self._untaught = ai_inkblot.load(
                    model,
                    words=words,
                    answers=answers,
                    progress=self.progress,
                    corrections=False,
                    encoding=self.options.encoding,
                )
            return self._untaught

    def taught(self, notebook: "Notebook | None" = None) -> "Mind":
        """The mind with the machine's lessons, and a browser's on top. It has any process's lesson at once."""
        from ai_inkblot.language.knowledge.corrections import Notebook

        own = notebook.lessons() if notebook and not notebook.is_the_machines else ()
        return self._pupil(notebook if own else None, Notebook.of_machine().lessons() + own)

    def with_lessons(self, lessons: "Iterable[Lesson]") -> "Mind":
        """The untaught mind with these lessons alone, as a challenge needs. Nothing is saved."""
        lessons = tuple(lessons)
        return self._pupil(lessons, lessons)

    def teach(self, notebook: "Notebook", text: str, category: str, answers: Mapping[str, bool]) -> "list[Lesson]":
        """Keep what is new in a person's answers about the thing that they named, and return that."""
        from ai_inkblot.language.teaching import lessons_from

        return notebook.add(lessons_from(self.taught(notebook).language, text, category, answers))

    def _pupil(self, teacher: Hashable, lessons: "tuple[Lesson, ...]") -> "Mind":
        """A teacher's new pupil takes the place of their last, so lessons do not add up in memory."""
        mind = self.untaught()
        if not lessons:
            return mind
        with self._teaching:
            if teacher not in self._pupils or self._pupils[teacher][0] != lessons:
                self._pupils[teacher] = lessons, mind.with_lessons(lessons)
            return self._pupils[teacher][1]
