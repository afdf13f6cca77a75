"""How quickly a busy server tells everyone of a move, and whether it loses any.

A real `ai-inkblot serve`, with the real model, holds tables of 2 people and 2 AI players over loopback, as behind a
proxy. This script shares its cores. The people do what the page does: they fetch each picture, ask for suggestions,
and take a few seconds over each move.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import httpx
from common import CLI, ENVIRONMENT
from websockets.asyncio.client import connect

from ai_inkblot.engine import read_log
from ai_inkblot.games.inkblot import Inkblot

_PATIENT = httpx.Limits(max_connections=None, keepalive_expiry=2)  # The server hangs up after 5 idle seconds.
THINKING_SECONDS = (1.5, 5)
TYPED = ("Does it have wings?", "Would it fit in a backpack?", "Is it scary?", "Could my gran keep one at home?")
WORDS = ("bat", "two dancers", "a crab", "castle", "guitar", "old tree")

timings = defaultdict(list)


def progress(state):
    """Rises with every move, and is the same for everyone at the table."""
    play = state["play"]
    if play is None:
        return ("",)
    if play["phase"] == "over":
        return state["match"], 10**6
    if play["phase"] == "reveal":
        return state["match"], play["round"], 1, -len(play["reading"])
    return state["match"], play["round"], 0, play["news"][-1]["number"] if play["news"] else -1


class Person:
    def __init__(self, socket, http, code, seed):
        self.socket, self.http, self.code, self.chance = socket, http, code, random.Random(seed)
        self.state, self.seen, self.accepted, self.refused, self.suggestions = None, [], [], 0, []
        self._replies, self._ids, self._done, self.errands = {}, itertools.count(), set(), []
        self._waiting_since = None

    async def listen(self):
        async for text in self.socket:
            message = json.loads(text)
            if message["type"] != "state":
                self._replies.pop(message["id"]).set_result(message)
                continue
            if message["play"]:
                self._notice(message)
            self.state = message
            self.seen.append((progress(message), time.perf_counter()))
        raise SystemExit("The server closed a connection.")

    async def send(self, do, **fields):
        self._replies[number := next(self._ids)] = reply = asyncio.Future()
        await self.socket.send(json.dumps({"do": do, "id": number, **fields}))
        return await asyncio.wait_for(reply, 60)

    async def play(self, table, until):
        while time.monotonic() < until:
            if self._choose() is None:
                await asyncio.sleep(0.2)
                continue
            await asyncio.sleep(self.chance.uniform(*THINKING_SECONDS))
            if (move := self._choose()) is None:
                continue
            if move == "rematch":
                await self.send("start")
                continue
            start, game = time.perf_counter(), self.state["match"]
            if (await self.send("act", move=move))["type"] != "done":
                self.refused += 1
                continue
            answered, reached = time.perf_counter(), progress(self.state)
            self.accepted += [(game, move["action"], move.get("text"))] * (move["action"] != "ready")
            told = [await asyncio.wait_for(person.time_of(reached), 60) for person in table]
            timings["move"].append(max(answered, *told) - start)
            start = time.perf_counter()
            await self.send("ping")
            timings["ping"].append(time.perf_counter() - start)
        await asyncio.gather(*self.errands)

    async def time_of(self, wanted):
        while self.seen[-1][0] < wanted:
            await asyncio.sleep(0.05)
        return next(when for reached, when in self.seen if reached >= wanted)

    def _choose(self):
        play, you, pick = self.state["play"], self.state["you"], self.chance.choice
        can = play.get("can", ())
        if play["phase"] == "over":
            return "rematch" if you["is_host"] else None
        if you["id"] in play.get("reading", ()):
            return {"action": "ready"}
        if "write" in can or "guess" in can:
            return {"action": "write" if "write" in can else "guess", "text": pick(WORDS)}
        if "answer" in can:
            return {"action": "answer", "yes": pick((True, False))}
        if "award" in can:
            return {"action": "award", "cubes": [2, 1, 0]}
        if "ask" in can and "take_token" in can and play["lap"] > 1 and pick((True, False)):
            return {"action": "take_token"}
        return {"action": "ask", "text": pick([*TYPED, *self.suggestions])} if "ask" in can else None

    def _notice(self, state):
        play, now = state["play"], time.perf_counter()
        if self.seen and progress(state) != self.seen[-1][0]:
            if self._waiting_since:
                timings["ai"].append(now - self._waiting_since)
            waiting = [state["seats"][seat]["is_ai"] for seat in play.get("waiting_for", ())]
            self._waiting_since = now if waiting and all(waiting) else None
        if picture := play.get("picture") or play.get("reveal", {}).get("drawn"):
            self._once(picture, lambda: self._fetch(picture))
        if play["phase"] == "questions" and play["patient"] != state["you"]["seat"]:
            answers = sum(question["yes"] is not None for question in play["questions"])
            self._once((picture, answers), self._consult)

    def _once(self, what, errand):
        if what not in self._done:
            self._done.add(what)
            self.errands.append(asyncio.create_task(errand()))

    async def _fetch(self, picture):
        start = time.perf_counter()
        (await self.http.get(f"/api/tables/{self.code}/pictures/{picture}")).raise_for_status()
        timings["picture"].append(time.perf_counter() - start)

    async def _consult(self):
        reply = await self.send("consult", move={"action": "suggest"})
        self.suggestions = reply["result"]["questions"] if reply["type"] == "done" else []


async def seat_table(http, number, listeners):
    home = {"x-forwarded-for": f"10.0.{number // 250}.{number % 250}"}  # Each table is another household.
    opened = await http.post("/api/tables", json={"game": "inkblot", "name": "First"}, headers=home)
    opened = opened.raise_for_status().json()
    code = opened["code"]
    joined = (
        (await http.post(f"/api/tables/{code}/join", json={"name": "Second"}, headers=home)).raise_for_status().json()
    )
    table = []
    for key in (opened["key"], joined["key"]):
        socket = await connect(
            f"ws://{http.base_url.netloc.decode()}/api/tables/{code}/socket", proxy=None, additional_headers=home
        )
        await socket.send(json.dumps({"do": "hello", "key": key}))
        table.append(Person(socket, http, code, seed=2 * number + len(table)))
        listeners.append(asyncio.create_task(table[-1].listen()))
    for _ in range(2):
        await table[0].send("add_ai")
    return table


async def run(url, count, seconds, ramp):
    async def play(number, table):
        await asyncio.sleep(ramp * number / count)
        await table[0].send("start")
        await table[1].time_of(progress(table[0].state))
        await asyncio.gather(*(person.play(table, until) for person in table))

    listeners = []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=120, limits=_PATIENT) as http:
        tables = [await seat_table(http, number, listeners) for number in range(count)]
        first = tables[0][0]
        await first.send("start")
        while not first.state["play"]["is_ai_awake"]:
            await asyncio.sleep(0.2)
        await asyncio.gather(*(errand for person in tables[0] for errand in person.errands))
        await first.send("lobby")
        timings.clear()
        until = time.monotonic() + seconds
        await asyncio.gather(*itertools.starmap(play, enumerate(tables)))
    if dropped := sum(listener.done() for listener in listeners):
        raise SystemExit(f"{dropped} connections were dropped.")
    return [person for table in tables for person in table]


def count_lost(people, folder):
    """Against the logs as a killed server left them. Returns the people who lost a move, and the moves by AI."""
    logs = {path.stem: read_log(path, Inkblot()).moves for path in sorted(folder.glob("games/*.jsonl"))}
    lost = 0
    for person in people:
        games = [game for game in logs if f"-{person.code}-" in game]
        own = [(game, move.action) for game in games for move in logs[game] if move.seat == person.state["you"]["seat"]]
        lost += person.accepted != [(game, action.kind, getattr(action, "text", None)) for game, action in own]
    return lost, sum(move.seat in (2, 3) for moves in logs.values() for move in moves)


def percentiles(name):
    cuts = statistics.quantiles(timings[name], n=100, method="inclusive")
    return 1000 * cuts[49], 1000 * cuts[94], 1000 * max(timings[name])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=240)
    parser.add_argument("--ramp", type=float, default=10, help="seconds over which the games begin")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [*CLI, "serve", "--port", "0", "--data", folder, "--public-url", "party.example"]
        with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://\S+", server.stdout.readline())[0]
                people = asyncio.run(run(url, options.tables, options.seconds, options.ramp))
            finally:
                server.kill()
        lost, ai_moves = count_lost(people, Path(folder))

    refused = sum(person.refused for person in people)
    print(
        f"{options.tables} tables for {options.seconds:g} s: {len(timings['move'])} moves by people, {ai_moves} by AI"
    )
    print(f"{'ms':<48}{'median':>9}{'95th':>9}{'worst':>9}")
    for name, what in {
        "move": "from a move to everyone's update",
        "ping": "a bare round trip on the same socket",
        "picture": "fetching a picture",
        "ai": "waiting for an AI, which means to take 1.5-6 s",
    }.items():
        print(f"{what:<48}" + "".join(f"{value:9.1f}" for value in percentiles(name)))
    slow, trip = percentiles("move")[1], percentiles("ping")[1]
    print(f"95th percentile: {slow / trip:.1f} round trips")
    print(f"Refused with a reason: {refused}. People whose accepted moves differ from the log: {lost}.")
    raise SystemExit(lost > 0)


if __name__ == "__main__":
    main()
