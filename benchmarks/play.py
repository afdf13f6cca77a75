"""Start-up, AI moves and memory, beside a plain script that builds ViT-B/32. Needs a POSIX terminal."""

import os
import pty
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from statistics import median, quantiles

from common import CLI, ENVIRONMENT, PLAIN_SCRIPT, cost_of, report

RUNS = 3


def seconds_until(home: str, is_there: Callable[[bytes], bool]) -> float:
    """From the start of `play` in a terminal, with Enter pressed at once, until it has drawn something."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {**ENVIRONMENT, "AI_INKBLOT_HOME": home, "TERM": "tmux-256color", "LANG": "C.UTF-8"}
    start, seen = time.perf_counter(), b""
    with subprocess.Popen([*CLI, "play"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as game:
        os.close(theirs)
        os.write(ours, b"\r")
        while not is_there(seen):
            seen += os.read(ours, 65536)
        seconds = time.perf_counter() - start
        game.kill()
    os.close(ours)
    return seconds


def move_times(cache: str) -> list[float]:
    """Every AI move of three games, with the model warm but no card seen before."""
    import ai_inkblot
    from ai_inkblot.cards import fresh_deck
    from ai_inkblot.engine import Seat, Table
    from ai_inkblot.games.inkblot import Inkblot, Setup
    from ai_inkblot.players import PERSONALITIES, AIPlayer

    os.environ["AI_INKBLOT_CACHE"] = cache
    mind, times = ai_inkblot.load(), []
    seats = tuple(Seat(each.name, each.name, "normal") for each in PERSONALITIES[:4])
    for seed in range(4):
        players = {number: AIPlayer(mind, seat.name, seed=seed) for number, seat in enumerate(seats)}
        table = Table(Inkblot(mind.screen), Setup(seats, fresh_deck(seed, generator="ink3"), seed), players)
        while not table.is_over:
            start = time.perf_counter()
            table.step()
            if seed:  # The first game warms up.
                times.append(time.perf_counter() - start)
    return times


def reveal_times() -> list[float]:
    """The CPU time to fit and paint the first reading of 40 cards, each 768 pixels wide and new to the fitting."""
    from ai_inkblot.cards import draw_face, load_deck
    from ai_inkblot.cards.deck import shipped_readings, shipped_suits
    from ai_inkblot.vision.reveal import shown_card

    times = []
    for card in load_deck()[:40]:
        reading = shipped_readings(card.face, next(iter(shipped_suits(card.face) or ())))[0]
        drawn, start = draw_face(card.face, 768), time.thread_time()
        shown_card(drawn, card.face, reading.turn, reading.place, reading.name)
        times.append(time.thread_time() - start)
    return times


def seconds_for_one_image_pass() -> float:
    import open_clip
    import torch

    model, times = open_clip.create_model("ViT-B-32").eval(), []
    for _ in range(12):
        start = time.perf_counter()
        with torch.inference_mode():
            model.encode_image(torch.rand(1, 3, 224, 224))
        times.append(time.perf_counter() - start)
    return median(times)


def main() -> None:
    plain = [cost_of([sys.executable, "-c", PLAIN_SCRIPT]) for _ in range(RUNS)]
    seconds, megabytes = median(cost.seconds for cost in plain), median(cost.megabytes for cost in plain)
    with tempfile.TemporaryDirectory() as scratch:
        report("--help", median(cost_of([*CLI, "--help"]).seconds for _ in range(RUNS)), seconds, "s")
        signs = {
            "first card": lambda seen: seen.count("▄".encode()) > 100,
            "first AI move": lambda seen: b"lap 1" in seen,
        }
        for what, sign in signs.items():
            report(what, median(seconds_until(scratch, sign) for _ in range(RUNS)), seconds, "s")
        fresh = {**ENVIRONMENT, "AI_INKBLOT_CACHE": scratch}
        for which in ("first", "later"):
            game = cost_of([*CLI, "simulate", "--games", "1"], fresh)
            report(f"time of a game, {which} run", game.seconds, seconds, "s")
            report(f"memory of a game, {which} run", game.megabytes, megabytes, "MB")
        slow_move = quantiles(move_times(scratch), n=20)[-1]
    slow_reveal, image_pass = quantiles(reveal_times(), n=20)[-1], seconds_for_one_image_pass()
    report("AI move, 95th percentile", slow_move, image_pass, "s")
    report("drawing a reveal, 95th percentile", slow_reveal, image_pass, "s")


if __name__ == "__main__":
    main()
