"""What a game shows and asks, apart from how a given terminal does it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.text import Line


class QuitError(Exception):
    """The people at the keyboard have left."""


@dataclass(frozen=True)
class Scene:
    """A picture with a panel beside it.

    `panels` are versions of one panel, fullest first, each a fixed head and a body that may scroll.
    A screen that cannot redraw prints `transcript` instead, whenever `moment` changes.
    """

    moment: object
    picture: Picture | None
    panels: Sequence[tuple[Sequence[Line], Sequence[Line]]]
    transcript: Sequence[Line] = ()
    newest_last: bool = False


@dataclass(frozen=True)
class Key:
    """A way to reply: typing `command`, or, on a full screen, pressing `press` (a prompt_toolkit key name)."""

    press: str | None
    command: str
    meaning: str


@dataclass(frozen=True)
class Prompt:
    label: str = ""
    advice: str = ""
    keys: Sequence[Key] = ()
    is_secret: bool = False  # Others are watching, so hide what is typed.
    private: str = ""  # Shown only on request.
    preview: Callable[[str], str] | None = None  # What the text typed so far would do.
    keeps_draft: bool = False  # A half-typed line from the prompt before is still wanted.
    is_optional: bool = False  # Only there to pace a person, so a script is not asked.
    seconds: float | None = None  # Go on without a reply after this long, unless someone is typing.
    until: Future[Any] | None = None  # Go on without a reply once this is done.


class Screen(Protocol):
    @property
    def is_scripted(self) -> bool:
        """Whether replies come from a file or a pipe."""

    def show(self, scene: Scene) -> None: ...

    def narrate(self, text: str) -> None:
        """Something that the next scene shows too, for screens that cannot redraw."""

    def notify(self, text: str, *, is_problem: bool = False) -> None:
        """Something that no scene shows."""

    def progress(self, text: str) -> None:
        """News of a download, from any thread."""

    def page(self, lines: Sequence[Line]) -> None:
        """A long text, to be read before going on."""

    def conceal(self) -> None:
        """Put what was shown to one person out of the next one's sight."""

    def ask(self, prompt: Prompt) -> str | None:
        """The reply, or None if the prompt ran out. Raises `QuitError` when there will be no more."""


KEY_NAMES: Mapping[str, str] = {"enter": "Enter", "tab": "Tab", "left": "←", "right": "→", "f1": "F1"}


def key_name(key: Key) -> str:
    if key.press is None:
        return key.command
    return f"^{key.press[2:].upper()}" if key.press.startswith("c-") else KEY_NAMES.get(key.press, key.press)
