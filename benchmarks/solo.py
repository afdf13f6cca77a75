"""Whether one address can stall solo play: a player's moves on a quiet server, and under three floods.

A real `ai-inkblot serve` runs over loopback, as behind a proxy, and this script shares its cores. The floods come from
the player's own address, which is the harder case. Memory is read from /proc, so it needs Linux.
"""

import argparse
import asyncio
import io
import itertools
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from datetime import date
from pathlib import Path

import httpx
from common import CLI, ENVIRONMENT
from PIL import Image, ImageDraw

from ai_inkblot.cards import full_deck
from ai_inkblot.games.inkblot import Answer, Ask
from ai_inkblot.games.solo.rules import DOCTOR, PATIENT, GiveUp
from ai_inkblot.hosts.records import hashed
from ai_inkblot.hosts.solo.database import opened
from ai_inkblot.hosts.solo.schedule import practice_puzzle

TODAY = date.today().isoformat()
HOARDERS_KEY = "the-key-of-a-long-gallery"
GALLERY_GAMES, PICTURES_AT_ONCE, UPLOADS_AT_ONCE, GALLERIES_AT_ONCE = 3000, 300, 10, 10
QUESTIONS = ("Does it have wings?", "Would it fit in a backpack?", "Is it scary?", "Is any of it at the top?")
THINKING_SECONDS = 0.3

replies = Counter()


def fill_gallery(folder):
    with opened(folder, hashed(HOARDERS_KEY), to_write=True) as record:
        for _ in range(GALLERY_GAMES):
            game = record.add(practice_puzzle(date.today(), ()), TODAY)
            for question in QUESTIONS:
                game.table.act(DOCTOR, Ask(question))
                game.table.act(PATIENT, Answer(True))
            game.table.act(DOCTOR, GiveUp())
            record.save(game)


def png(side, number):
    picture = Image.new("RGBA", (side, side), "white")
    ImageDraw.Draw(picture).ellipse((side // 4, side // 4 + 9 * number, side // 2, side * 3 // 4), "black")
    picture.save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


async def browser(url):
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)  # The server hangs up after 5 idle seconds.
    http = httpx.AsyncClient(base_url=url, trust_env=False, timeout=600, limits=limits)
    await http.get("/daily")
    return http


async def ask(http, do, **fields):
    return (await http.post("/api/solo", json={"do": do, "today": TODAY, **fields})).raise_for_status().json()


async def play(http, seconds):
    """Whole practice games. Returns how long each move took."""
    waits, until = [], time.monotonic() + seconds
    moves = [*({"action": "ask", "text": text} for text in QUESTIONS), {"action": "guess", "text": "spoon"}]
    while time.monotonic() < until:
        game = await ask(http, "practice")
        for move in [*moves, {"action": "give_up"}]:
            if not game["is_over"]:
                await asyncio.sleep(THINKING_SECONDS)
                start = time.perf_counter()
                game = await ask(http, "move", id=game["id"], seen=game["moves"], move=move)
                waits.append(time.perf_counter() - start)
    return waits


async def flood(name, send):
    while True:
        reply = await send()
        replies[name, "served" if reply.is_success else "refused"] += 1
        if not reply.is_success:
            await asyncio.sleep(1)


async def start_floods(url):
    """The pictures go through the whole deck. Half the uploads have 64 million pixels, and half the most allowed."""
    painter, uploader, hoarder = [await browser(url) for _ in range(3)]
    await hoarder.post("/api/solo/record", json={"key": HOARDERS_KEY})
    faces = itertools.cycle(card.face for card in full_deck())
    huge = png(8000, 0)
    uploads = itertools.cycle([each for number in range(20) for each in (png(1414, number), huge)])
    senders = {
        "pictures": [lambda: painter.get(f"/api/solo/cards/{next(faces)}")] * PICTURES_AT_ONCE,
        "uploads": [lambda: uploader.post(f"/api/solo/picture?today={TODAY}", content=next(uploads))] * UPLOADS_AT_ONCE,
        "galleries": [lambda: hoarder.post("/api/solo", json={"do": "gallery", "today": TODAY})] * GALLERIES_AT_ONCE,
    }
    return [asyncio.create_task(flood(name, send)) for name, sends in senders.items() for send in sends]


async def with_peak_megabytes(server, job):
    """The most that the server and its helpers held together, each counted with the libraries that they share."""
    running, peak = asyncio.create_task(job), []
    while not running.done():
        helpers = " ".join(path.read_text() for path in Path(f"/proc/{server}/task").glob("*/children")).split()
        statuses = (Path(f"/proc/{process}/status").read_text() for process in (server, *helpers))
        held = [int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 1e6 for status in statuses]
        peak = max(peak, held, key=sum)
        await asyncio.sleep(0.02)
    return running.result(), peak


async def run(url, server, seconds):
    player = await browser(url)
    await play(player, 1)  # The model loads.
    quiet = await with_peak_megabytes(server, play(player, seconds / 3))
    floods = await start_floods(url)
    flooded = await with_peak_megabytes(server, play(player, seconds))
    for each in floods:
        if each.done():
            each.result()
        each.cancel()
    return {"quiet": quiet, "flooded": flooded}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=45)
    parser.add_argument("--empty-cache", action="store_true", help="as on the first start after installing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fill_gallery(Path(folder))
        command = [*CLI, "serve", "--port", "0", "--data", folder, "--public-url", "party.example"]
        environment = ENVIRONMENT | {"AI_INKBLOT_HOME": f"{folder}/home"}
        if options.empty_cache:
            environment["AI_INKBLOT_CACHE"] = f"{folder}/cache"
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://\S+", server.stdout.readline())[0]
                results = asyncio.run(run(url, server.pid, options.seconds))
            finally:
                server.kill()

    print(f"{'':<10}{'moves':>7}{'median ms':>11}{'worst ms':>10}{'peak MB':>9}  by process")
    for name, (waits, memory) in results.items():
        times = f"{1000 * statistics.median(waits):11.0f}{1000 * max(waits):10.0f}"
        print(f"{name:<10}{len(waits):7}{times}{sum(memory):9.0f}  {', '.join(f'{each:.0f}' for each in memory)}")
    quiet, flooded = (statistics.median(waits) for waits, _ in results.values())
    print(f"A move under the floods takes {flooded / quiet:.1f} times as long.")
    print("The floods:", ", ".join(f"{count} {name} {fate}" for (name, fate), count in sorted(replies.items())))


if __name__ == "__main__":
    main()
