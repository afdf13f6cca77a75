"""The saved game: one line of JSON for the setup, then one for each accepted move."""

import contextlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from io import FileIO
from pathlib import Path
from typing import Any, Generic, Self

from ai_inkblot.engine.codec import decode, decode_move, encode_move
from ai_inkblot.engine.errors import SaveError
from ai_inkblot.engine.game import Move, Rules, SetupT
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing

FORMAT = "ai-inkblot-log"
VERSION = 1
MAX_BYTES = 16_000_000  # The longest possible game is a small fraction of this.


@dataclass(frozen=True)
class Record(Generic[SetupT]):
    """What a log holds. `options` are the front end's own, such as the model that played."""

    setup: SetupT
    moves: tuple[Move, ...]
    options: Mapping[str, Any]


class GameLog:
    """A log open for appending, which no other process can write until it is closed."""

    def __init__(self, path: Path, mode: str) -> None:
        import filelock  # Slow to import, and a simulated game saves nothing.

        self.path = path
        self._length = 0  # Of the whole lines; anything after them is a torn write.
        self._separator = b""
        try:
            self._file = FileIO(path, mode)
        except FileExistsError:
            raise SaveError(f"{path} already exists; resume it or save under another name.") from None
        except OSError as error:
            raise SaveError(f"Cannot open {path} ({error.strerror}); check the path and its permissions.") from None
        # Beside the log, since on Windows a lock on the log itself would keep `replay` out.
        self._lock = filelock.FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            self.close()
            raise SaveError(f"{path} is being played in another window; quit that game first.") from None
        except OSError:
            pass  # Some network drives have no locks; play on without one.

    @classmethod
    def create(
        cls, path: Path, rules: Rules[SetupT, Any, Any], setup: SetupT, options: Mapping[str, Any] | None = None
    ) -> Self:
        with contextlib.suppress(OSError):  # Opening the file reports it.
            path.parent.mkdir(parents=True, exist_ok=True)
        log = cls(path, "x")
        header = {"format": FORMAT, "version": VERSION, "game": rules.name, "rules": rules.version}
        try:
            log._write({**header, "setup": setup, "options": dict(options or {})}, cure="start again")
        except BaseException:
            log.close()
            with contextlib.suppress(OSError):
                path.unlink()
            raise
        _sync_folder(path.parent)
        return log

    @classmethod
    def reopen(cls, path: Path, rules: Rules[SetupT, Any, Any]) -> tuple[Self, Record[SetupT]]:
        log = cls(path, "r+")
        try:
            content = _whole_lines(_read(path))
            record = _parse(content, path, rules)
        except SaveError:
            log.close()
            raise
        log._length = len(content)
        log._separator = b"" if content.endswith(b"\n") else b"\n"
        return log, record

    def append(self, move: Move) -> None:
        """Returns once the move is on the disk."""
        self._write(encode_move(move))

    def amend(self, setup: object) -> None:
        """Puts another setup in the header. Every move must mean the same under it."""
        header, _, moves = _read(self.path)[: self._length].lstrip().partition(b"\n")
        content = json.dumps(json.loads(header) | {"setup": setup}, default=asdict).encode() + b"\n" + moves
        self._file.close()
        try:
            with replacing(self.path.resolve()) as draft:
                draft.write_bytes(content)
            self._file = FileIO(self.path, "r+")
        except OSError as error:
            raise SaveError(f"Cannot save to {self.path} ({error.strerror}); free some space and resume.") from None
        self._length, self._separator = len(content), b"" if content.endswith(b"\n") else b"\n"

    def close(self) -> None:
        self._file.close()
        if self._lock.is_locked:
            self._lock.release()
            with contextlib.suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write(self, line: Mapping[str, Any], cure: str = "resume") -> None:
        data = self._separator + json.dumps(line, default=asdict).encode() + b"\n"
        try:
            self._file.truncate(self._file.seek(self._length))
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
            os.fsync(self._file.fileno())
        except OSError as error:
            raise SaveError(f"Cannot save to {self.path} ({error.strerror}); free some space and {cure}.") from None
        self._length += len(data)
        self._separator = b""


def read_log(path: Path, rules: Rules[SetupT, Any, Any]) -> Record[SetupT]:
    """Read a log, even one that is being played, and check every move against the rules."""
    return _parse(_whole_lines(_read(path)), path, rules)


def logged_game(path: Path) -> str:
    """The name of the rules that a log was played by."""
    first = next((line for line in _read(path).splitlines() if line.strip()), b"")
    return str(_any_header(first, path).get("game"))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SaveError(f"Cannot read {path} ({error.strerror}); give the path of a saved game.") from None
    if len(content) > MAX_BYTES:
        raise SaveError(f"{path} is over {MAX_BYTES // 10**6} MB, too large for a saved game; check the path.")
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise SaveError(f"{path} is UTF-16 text; save it again as UTF-8.")
    return content


def _whole_lines(content: bytes) -> bytes:
    """Leave out a last line that a crash cut short: its move was never accepted."""
    start = max(content.rfind(b"\n"), content.rfind(b"\r")) + 1
    try:
        json.loads(content[start:])
    except (ValueError, RecursionError):
        return content[:start]
    return content


def _parse(content: bytes, path: Path, rules: Rules[SetupT, Any, Any]) -> Record[SetupT]:
    lines = [(number, line) for number, line in enumerate(content.splitlines(), 1) if line.strip()]
    header = _header(lines[0][1] if lines else b"", path, rules)
    number = first = lines[0][0]
    moves = []
    try:
        setup: SetupT = decode(rules.setup_type, header["setup"])
        options = dict(header.get("options", {}))
        state = rules.start(setup)
        for number, line in lines[1:]:  # noqa: B007 - the error below names the line
            moves.append(decode_move(json.loads(line), rules.action_types))
            state = rules.apply(state, moves[-1])
    except (InkblotError, ValueError, KeyError, TypeError, RecursionError):
        cure = "delete that line and those after it to keep the rest" if number > first else "start anew"
        raise SaveError(f"{path} is damaged at line {number}; {cure}.") from None
    return Record(setup, tuple(moves), options)


def _any_header(line: bytes, path: Path) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise SaveError(f"{path} is not a saved game; give a .jsonl file that ai-inkblot wrote.")
    return header


def _header(line: bytes, path: Path, rules: Rules[Any, Any, Any]) -> dict[str, Any]:
    header = _any_header(line, path)
    if header.get("game") != rules.name:
        raise SaveError(f"{path} holds a game other than {rules.name}; open it with that game's command.")
    if (header.get("version"), header.get("rules")) != (VERSION, rules.version):
        raise SaveError(f"{path} was saved by another version of ai-inkblot; upgrade to open it.")
    return header


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and does not need to.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
