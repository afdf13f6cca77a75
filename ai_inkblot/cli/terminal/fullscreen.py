"""A game on the whole screen. The keyboard has the main thread, and the game runs on another."""

import contextlib
import io
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from typing import Any

import wcwidth
from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import AfterInput, BeforeInput, ConditionalProcessor, PasswordProcessor

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.terminal.background import in_background
from ai_inkblot.cli.terminal.canvas import Canvas, colour_depth
from ai_inkblot.cli.terminal.layout import GAP, panel_rows, side_by_side
from ai_inkblot.cli.terminal.screen import Key, Prompt, QuitError, Scene, key_name
from ai_inkblot.cli.terminal.text import ACCENT, BAD, BOLD, FAINT, Line, Span, line, printable

_BOTTOM_ROWS = 2
_SCROLL = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_SHORTCUTS = ("c-o", "c-p", "c-r", "f1", "tab", "left", "right", "<any>")
_PEEK = Key("tab", "", "peek")
_NOTICE_SECONDS = 4


class FullScreen:
    is_scripted = False

    def __init__(self, protocol: Graphics) -> None:
        self._canvas = Canvas(protocol, get_app_session().output)
        self._scene = Scene(None, None, [((), ())])
        self._prompt = Prompt()
        self._reply: Future[str | None] = Future()
        self._is_asking = threading.Event()
        self._is_drawn = threading.Event()
        self._notices: list[tuple[Line, float]] = []
        self._scroll = 0
        self._is_peeking = False
        self._frame: list[Span] = []
        self._framed: Scene | None = None
        self._typed = Buffer(multiline=False)
        self._app = self._application()

    def run(self, game: Callable[[], None]) -> None:
        """Play until the game returns or the people quit."""

        def start() -> None:
            in_background(game).add_done_callback(lambda ended: self._soon(lambda: self._leave(ended.exception())))

        previous = signal.signal(signal.SIGTERM, lambda *_: self._soon(lambda: self._leave(QuitError())))
        warnings = io.StringIO()  # Libraries' warnings would scribble on the card, so they wait.
        try:
            with contextlib.redirect_stderr(warnings):
                self._app.run(pre_run=start, set_exception_handler=False)
        except EOFError:
            raise QuitError from None
        finally:
            signal.signal(signal.SIGTERM, previous)
            sys.stderr.write(warnings.getvalue())

    def show(self, scene: Scene) -> None:
        is_new = scene.moment != self._scene.moment
        if is_new or scene.panels != self._scene.panels:
            self._scroll = 0
        self._scene = scene
        self._app.invalidate()
        if scene.picture:
            self._is_drawn.wait(2)  # The first card goes up before the model starts to compete for the processor.

    def narrate(self, text: str) -> None:
        self._notices = [(notice, until) for notice, until in self._notices if until > time.monotonic()]

    def notify(self, text: str, *, is_problem: bool = False) -> None:
        self._notices = [(line((BAD if is_problem else ACCENT, text)), time.monotonic() + _NOTICE_SECONDS)]
        self._app.invalidate()

    def progress(self, text: str) -> None:
        self.notify(text)

    def page(self, lines: Sequence[Line]) -> None:
        before = self._scene
        self.show(Scene("page", None, [((), lines)]))
        self.ask(Prompt(keys=[Key("enter", "", "back to the game"), Key(None, "↑↓", "scroll")]))
        self.show(before)

    def conceal(self) -> None:
        self._notices = []  # The next scene covers the rest.

    def ask(self, prompt: Prompt) -> str | None:
        reply: Future[str | None] = Future()
        if prompt is not self._prompt and not prompt.keeps_draft and self._typed.text:
            self._typed.reset()
        self._prompt, self._reply, self._is_peeking = prompt, reply, False
        self._is_asking.set()
        self._app.invalidate()
        endings: list[Future[Any]] = [reply, prompt.until] if prompt.until else [reply]
        wait(endings, prompt.seconds, FIRST_COMPLETED)
        while prompt.until is None and self._typed.text and not reply.done():
            wait([reply], 0.2)  # The table waits for whoever is typing.
        self._settle(reply, None)
        return reply.result()

    def _settle(self, reply: Future[str | None], text: str | None) -> bool:
        if not reply.done():
            self._is_asking.clear()
        try:
            reply.set_result(text)
        except InvalidStateError:  # The time ran out just as the key was pressed.
            return False
        return True

    def _send(self, text: str) -> bool:
        self._notices = []
        return self._settle(self._reply, text)

    def _await_prompt(self) -> None:
        """Hold a key back until the next prompt is up, so that fast typing lands where it was meant to."""
        self._is_asking.wait(1)

    def _soon(self, job: Callable[[], None]) -> None:
        if loop := self._app.loop:
            with contextlib.suppress(RuntimeError):  # The screen has closed already.
                loop.call_soon_threadsafe(job)

    def _leave(self, error: BaseException | None) -> None:
        if self._app.future and not self._app.future.done():
            self._app.exit(exception=error) if error else self._app.exit()

    def _application(self) -> Application[None]:
        is_hidden = Condition(lambda: self._prompt.is_secret and not self._is_peeking)
        processors = [
            ConditionalProcessor(PasswordProcessor("•"), is_hidden),
            BeforeInput(lambda: [(ACCENT, f"{self._prompt.label} › ".lstrip())]),
            AfterInput(lambda: [(FAINT, f"  {printable(self._aside())}")]),
        ]
        rows = [
            Window(FormattedTextControl(lambda: [*self._frame])),
            Window(BufferControl(self._typed, processors), height=1),
            Window(FormattedTextControl(lambda: [*self._key_hints()]), height=1),
        ]
        return Application(
            Layout(HSplit(rows), focused_element=rows[1]),
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=colour_depth(),
            include_default_pygments_style=False,
            before_render=self._before_render,
            after_render=self._after_render,
        )

    def _aside(self) -> str:
        if self._is_peeking:
            return self._prompt.private
        return self._prompt.preview(self._typed.text) if self._prompt.preview else ""

    def _key_hints(self) -> list[Span]:
        prompt, room = self._prompt, self._app.output.get_size().columns
        spans: list[Span] = []
        for key in ([_PEEK] if prompt.is_secret or prompt.private else []) + [*prompt.keys, Key("c-c", "", "quit")]:
            room -= wcwidth.width(f"{key_name(key)} {key.meaning}  ")
            if room >= -2:
                spans += [(BOLD, key_name(key)), (FAINT, f" {key.meaning}  ")]
        return spans

    def _before_render(self, app: Application[None]) -> None:
        scene, (rows, columns) = self._scene, app.output.get_size()
        rows = max(rows - _BOTTOM_ROWS, 1)
        card, width = self._canvas.place(None if app.is_done else scene.picture, columns, rows)
        advice = [line(text) for text in self._prompt.advice.splitlines()]
        footer = [notice for notice, _ in self._notices] + advice
        room = columns - width - GAP if width else columns
        panel, self._scroll = panel_rows(scene, footer, room, rows, self._scroll)
        self._frame, self._framed = side_by_side(card, width, panel), scene

    def _after_render(self, app: Application[None]) -> None:
        self._canvas.paint()
        if self._framed and self._framed.picture:
            self._is_drawn.set()

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._typed.text)
        keys.add("c-c")(lambda _: self._leave(KeyboardInterrupt()))
        keys.add("<sigint>")(lambda _: self._leave(KeyboardInterrupt()))
        keys.add("c-d", filter=is_empty)(lambda _: self._leave(QuitError()))
        keys.add("enter")(self._on_enter)
        keys.add("c-l")(self._on_redraw)
        keys.add("<bracketed-paste>")(lambda event: self._typed.insert_text(printable(event.data[:1000])))
        for name in _SCROLL:
            keys.add(name)(self._on_scroll)
        for name in _SHORTCUTS:
            keys.add(name, filter=is_empty if name in ("left", "right") else True)(self._on_key)
        return keys

    def _on_enter(self, _: KeyPressEvent) -> None:
        self._await_prompt()
        text = self._typed.text
        self._typed.reset()  # Undo and the clipboard are emptied too, as either could bring a secret back.
        self._app.clipboard = InMemoryClipboard()
        if not self._send(text.strip()):
            self._typed.insert_text(text)

    def _on_key(self, event: KeyPressEvent) -> None:
        self._await_prompt()
        pressed = event.key_sequence[0].key
        name = "tab" if event.data == "\t" else getattr(pressed, "value", pressed)
        is_letter = event.data.isprintable()
        key = next((key for key in self._prompt.keys if key.press == name), None)
        if key and not (is_letter and self._typed.text):
            self._send(key.command)
        elif name == "tab":
            self._is_peeking = not self._is_peeking
        elif is_letter:
            self._typed.insert_text(event.data)

    def _on_scroll(self, event: KeyPressEvent) -> None:
        self._scroll += _SCROLL[event.key_sequence[0].key]

    def _on_redraw(self, _: KeyPressEvent) -> None:
        self._canvas.erase()
        self._app.renderer.clear()
