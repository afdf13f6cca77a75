import io
import sys
from types import SimpleNamespace

import pytest

import ai_inkblot
from ai_inkblot import players
from ai_inkblot.cli import main
from ai_inkblot.hosts import questions
from tests.cli import doubles


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Saves and pictures go to a scratch folder, and no picture viewer starts."""
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path / "cache"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def piped(home, monkeypatch, capsys):
    """Run a command in this process against the doubles, with `lines` as its input."""
    monkeypatch.setattr(ai_inkblot, "load", doubles.Mind)
    monkeypatch.setattr(players, "AIPlayer", doubles.Player)
    monkeypatch.setattr(questions, "read_typed", doubles.read_typed)

    def run(*arguments, lines=()):
        monkeypatch.setattr(sys, "argv", ["ai-inkblot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ending.value.code, out=out, err=err)

    return run
