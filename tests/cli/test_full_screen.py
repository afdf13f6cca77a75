"""The real program on a pseudo-terminal, read through a terminal emulator."""

import itertools
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ai_inkblot.engine import Table, read_log
from ai_inkblot.games.inkblot import Inkblot, Write

pyte = pytest.importorskip("pyte")
termios = pytest.importorskip("termios")

CTRL_C, CTRL_D, LEFT = "\x03", "\x04", "\x1b[D"
GIVE_UP_SECONDS = 60


class Terminal:
    def __init__(self, arguments, program):
        self._keyboard, device = os.openpty()
        termios.tcsetwinsize(device, (24, 80))
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.process = subprocess.Popen(
            [sys.executable, "-m", program, *arguments],
            stdin=device,
            stdout=device,
            stderr=device,
            start_new_session=True,
            cwd=Path(__file__).parents[2],
            env={**os.environ, "TERM": "tmux-256color", "PYTHONIOENCODING": "utf-8"},
        )
        self._device = device

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys, *, until):
        os.write(self._keyboard, keys.encode())
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while until not in self.text:
            assert time.monotonic() < deadline, self.text
            self.read()

    def read(self):
        while select.select([self._keyboard], [], [], 0.05)[0]:
            data = os.read(self._keyboard, 65536)
            self.received += data
            self._stream.feed(data)

    def is_restored(self):
        return termios.tcgetattr(self._device)[3] & termios.ECHO and b"\x1b[?1049l" in self.received

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
        os.close(self._device)


@pytest.fixture
def terminal(home):
    opened = []

    def start(*arguments, command="play", program="tests.cli.doubles"):
        opened.append(Terminal([*command.split(), *["--pause", "600"] * command.endswith("play"), *arguments], program))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


def test_a_round_as_doctor_then_ctrl_c(terminal):
    game = terminal("--seed", "1")
    game.type("", until="You start as a Doctor")
    assert all(game.screen.buffer[row][column].bg != "default" for row in (0, 21) for column in (0, 43))
    game.type("\r", until="I know it!")
    game.type("[b]Has it wings?\r", until="Does it have wings?")
    game.type("\r", until="[b]Has it wings?")
    game.type("!", until="Your guess")
    assert "yes [b]Has it wings?" in game.text and "vampire" not in game.text
    game.type("bat\r\r\r\r", until="read their minds")
    assert "+1 token" in game.text
    game.type("\t", until="Looked for the word wings")
    game.type(CTRL_C, until="--resume")
    assert game.process.wait() == 130 and game.is_restored()


def test_a_shared_keyboard_hides_secrets_and_kill_9_loses_nothing(terminal):
    game = terminal("-n", "Ann", "-n", "Bo", "--first", "Ann")
    game.type("", until="Press Enter")
    game.type(f"\r{LEFT}walrus", until="••••••")
    game.type("\rIs it big?\r", until="Yes or no?")
    game.process.send_signal(signal.SIGKILL)
    game.process.wait()
    again = terminal("--resume")
    again.type("", until="Yes or no?")
    assert [row[:44] for row in again.screen.display[:22]] == [row[:44] for row in game.screen.display[:22]]
    assert "Is it big?" in again.text and b"walrus" not in game.received + again.received
    again.type("\t", until="you wrote: walrus")
    again.type(CTRL_D, until="--resume")
    assert again.process.wait() == 0 and again.is_restored()


def test_a_rematch_is_a_new_saved_game(piped, terminal, home):
    piped("play", "--seed", 1, lines=["!bat", "!bat", "bat", *"ynynyn", "1"])
    game = terminal("--resume")
    game.type("", until="I know it!")
    game.type("!bat\r\r", until="see the result")
    game.type("\r", until="You won!")
    game.type("y\r", until="Press Enter to begin")
    assert len(list(home.glob("games/*.jsonl"))) == 2


def test_a_real_picture_is_sent_once_and_taken_down_on_leaving(terminal):
    game = terminal("--graphics", "iterm")
    game.type("", until="Press Enter")
    game.type("hello", until="hello")
    game.process.terminate()
    game.type("", until="--resume")
    assert game.received.count(b"\x1b]1337;File=") == 1 and b"\x1b[44X" in game.received and game.is_restored()


def test_an_error_behind_the_screen_is_one_sentence(terminal):
    game = terminal("--model", "missing")
    game.type("", until="Press Enter")
    game.type("\r", until="no such model")
    assert game.process.wait() == 1 and game.is_restored() and b"Traceback" not in game.received


def test_the_truth_shows_a_card_only_to_whoever_has_the_keyboard(terminal):
    game = terminal("-n", "Ann", "-n", "Bo", "-n", "Cy", "--ai", "0", "--seed", "1", command="truth play")
    game.type("", until="Federico Donner")
    game.type("\r", until="start the clock")
    game.type("\r", until="Pass the keyboard")
    assert b"your card" not in game.received
    game.type("\r", until="Your turn")
    assert "your card: " in game.text
    game.type("1\r", until="draw a question")
    game.type("\r", until="The right answer")
    game.type("y\r", until="answered you rightly")
    game.type("\r", until="Pass the keyboard")
    assert "your card" not in game.text and "rightly" not in game.text
    game.type(CTRL_D, until="truth play --resume")
    assert game.process.wait() == 0 and game.is_restored()


def test_a_whole_game_with_the_real_model(terminal, home):
    game = terminal("--seed", "3", "--pause", "0", "--laps", "2", program="ai_inkblot")
    game.type("", until="Press Enter")
    replies = {"Your question": "is it bigger than a cat", "Your guess": "bat", "Yes or no": "n", "I see": "bat"}
    replies |= {"Keep it": "y", "Cubes": "1"}
    questions = itertools.cycle([replies["Your question"], "pass"])  # A repeat would cost no turn.
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while "won!" not in game.text and "share the win" not in game.text:
        assert time.monotonic() < deadline, game.text
        prompt = game.screen.display[-2]
        if "Your question" in prompt:
            replies["Your question"] = next(questions)
        game.type(next((reply for sign, reply in replies.items() if sign in prompt), "") + "\r", until="")
        game.read()
    (log,) = home.glob("games/*.jsonl")
    rounds = Table(Inkblot(), (record := read_log(log, Inkblot())).setup, moves=record.moves).state.history
    assert {done.authors(Write)[0].is_ai for done in rounds} == {True, False}
    assert "is it bigger than a cat" in {question.text for done in rounds for question in done.questions}


def test_the_daily_blot_outlives_kill_9_and_ends_with_a_result_to_share(terminal):
    first = terminal("--date", "2026-12-07", command="daily", program="ai_inkblot")
    first.type("", until="First, what do you see?")
    first.type("a crown\r", until="The AI sees something here")
    first.type("is it big?\r", until="is it big? yes")
    first.type("dog\r", until="dog: cold")
    first.process.kill()
    again = terminal("--date", "2026-12-07", command="daily", program="ai_inkblot")
    again.type("", until="9 questions, 2 guesses left")
    again.type("palace\r", until="Another one?")
    assert "You saw it too" in again.text and "Your first look: a crown" in again.text


def test_the_bare_command_leads_to_stumping_the_ai(terminal):
    game = terminal(command="", program="ai_inkblot")
    game.type("", until="Stump the AI")
    game.type("2\r", until="Your word")
    game.type("snorfle\r", until="It is wondering about")
    game.type("n\r", until="? no")
    game.type(CTRL_C, until="Every move is saved")
    assert game.process.wait() == 130 and game.is_restored()
