"""Whatever people do at the door, a seat reaches another key only between rounds, and only if the host agreed.

A seat's secrets and its points go to whoever sits in it, so the test keeps its own list of the key that owns each.
"""

import asyncio
import contextlib
import json
import random
from collections import Counter
from functools import partial

import pytest

from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.records import Comeback, RoomRecord, hashed, read_record
from ai_inkblot.web import commands, doorway, messages
from ai_inkblot.web.limits import Limits
from ai_inkblot.web.room import Room
from ai_inkblot.web.truth.game import TruthGame
from tests.web import doubles
from tests.web.rounds import next_move

NAMES = ("Ann", "Ben", "Cat", "Dan", "BEN", "\u0410nn", "Eve", "Sepia")


class Evening:
    def __init__(self, game, folder, seed):
        self.chance, self.folder, self.seen = random.Random(seed), folder, Counter()
        record = RoomRecord(code="TEST", game=game.rules.name, settings=game.settings_type().model_dump(mode="json"))
        self.room = Room(game, record, folder, Limits())
        self.names = {}  # By key, the name that was typed for it.
        self.asleep, self.removed = set(), set()
        self.owners, self.secrets, self.pages = {}, {}, {}
        self.consents = set()  # Each is a key and a seat.
        self.heirs = {}  # The name of the place that the host agreed to give a key.
        self.called = {}  # By key, the name that the table last showed it.
        keys = [self.join(name) for name in NAMES[:4]]
        self.send(keys[0], "add_ai")
        if game.rules.name == "inkblot":
            self.send(keys[0], "configure", settings={"laps": 1})
        self.send(keys[0], "start")

    def change(self, work):
        room = self.room
        awake = filter(None, (room.holder_of(key) for key in self.names if key not in self.asleep))
        room.online, room.is_attended = frozenset(person.id for person in awake), True
        with contextlib.suppress(InkblotError):
            return room.transact(lambda: (work(), doorway.settle(room)))
        return None

    def join(self, name, old_key=""):
        if done := self.change(lambda: doorway.admit(self.room, name, old_key=old_key)):
            self.names.setdefault(done[0], name)
            self.check()
            return done[0]
        return None

    def send(self, key, do, consent=lambda: None, **fields):
        person = self.room.holder_of(key)
        if self.change(lambda: commands.obey(self.room, person.id, {"do": do, **fields})):
            consent()
            self.seen[do] += 1
        self.check()

    def check(self):
        here = {key: person for key in self.names if (person := self.room.holder_of(key))}
        states, before = messages.states(self.room, here.values(), None), self.pages
        self.pages = {key: states[person] for key, person in here.items()}
        assert not self.removed & here.keys()
        phases = {page["play"]["phase"] for page in (*before.values(), *self.pages.values()) if page["play"]}
        for key, page in self.pages.items():
            self.called[key], seat = page["you"]["name"], page["you"]["seat"]
            if seat is not None and seat not in self.owners and (len(self.owners) < 4 or "standings" in page["play"]):
                self.owners[seat] = key  # A seat that was made for them.
            if seat is not None and self.owners.get(seat) != key:
                self.check_change_of_hands(key, seat, phases)
            if page["play"] and page["play"]["phase"] in ("questions", "guess"):
                told = json.dumps(page)
                assert all(self.owners[seat] == key for text, seat in self.secrets.items() if text in told)
        if "reveal" in phases:
            self.secrets = {}

    def check_change_of_hands(self, key, seat, phases):
        forebears = [other for other, name in self.called.items() if name == self.heirs.get(key)]
        is_inherited = self.owners.get(seat) in forebears
        assert is_inherited or any((each, seat) in self.consents for each in (key, *forebears))
        assert phases & {"reveal", "between"}
        self.consents = {each for each in self.consents if each[1] != seat}
        self.owners[seat] = key
        self.seen["inherited" if is_inherited else "claimed"] += 1

    def step(self):
        key = self.chance.choice(list(self.pages))
        host = next(each for each, page in self.pages.items() if page["you"]["is_host"])
        self.chance.choices(*zip(*WEIGHTS.items(), strict=True))[0](self, key, host)

    def knock(self, key, host):
        self.join(self.chance.choice(NAMES))

    def come_back(self, key, host):
        old_key = self.chance.choice(list(self.names))
        self.asleep.discard(old_key)
        self.join(self.chance.choice(NAMES), old_key)

    def sleep(self, key, host):
        self.asleep ^= {key}

    def leave(self, key, host):
        if len(self.pages) > 2:
            self.send(key, "leave")

    def remove(self, key, host):
        if len(self.pages) > 2:
            self.send(host, "remove", lambda: self.removed.add(key), person=self.pages[key]["you"]["id"])

    def hand_over(self, key, host):
        self.send(key, "hand_over", person=self.pages[key]["you"]["id"])

    def set_door(self, key, host):
        self.send(host, "set_door", door=self.chance.choice(["open", "open", "ask", "locked"]))

    def claim(self, key, host):
        key = self.chance.choice([each for each, page in self.pages.items() if page["you"]["seat"] is None] or [key])
        ai_seats = [number for number, each in enumerate(self.pages[key]["seats"]) if each and each["is_ai"]]
        seat = self.chance.choice([0, *ai_seats])
        self.send(key, "sit", lambda: key == host and self.consents.add((key, seat)), seat=seat)

    def answer(self, key, host):
        """Others try to answer too, and their word counts for nothing."""
        speaker, agree = self.chance.choice([key, host, host]), self.chance.random() < 0.6
        counts, page = agree and speaker == host, self.pages[host]
        if page["comebacks"] and self.chance.random() < 0.5:
            asked = page["comebacks"][0]
            name, number = asked["name"], asked["number"]
            askers = [each for each in self.names if Comeback(name=name, key_hash=hashed(each)).number == number]
            if counts and not asked.get("is_new"):
                self.heirs |= dict.fromkeys(askers, name)
            self.send(speaker, "answer_comeback", name=name, number=number, agree=agree)
        elif page["play"].get("claims"):
            claim = self.chance.choice(page["play"]["claims"])
            claimant = next(each for each, page in self.pages.items() if page["you"]["id"] == claim["person"])
            move = {"action": "answer_claim", "person": claim["person"], "seat": claim["seat"], "agree": agree}
            self.send(speaker, "act", lambda: counts and self.consents.add((claimant, claim["seat"])), move=move)

    def restart(self, key, host):
        self.room.release()
        self.room = Room(self.room.game, read_record(self.room.path), self.folder, Limits())
        self.room.resume()
        self.check()

    def play(self, key, host):
        if self.room.game.rules.name == "truth":
            self.play_truth(host)
        else:
            self.play_inkblot()
        self.change(lambda: None)
        for name, cue in list(self.room.cues.items()):
            if cue.key.split()[0] in ("ai", "claims", "ready", "watched", "seating", "guess", "no"):
                thought = asyncio.run(cue.think()) if cue.think else None
                self.change(lambda n=name, c=cue, t=thought: n in self.room.cues and c.act(self.room.match, t))
                self.check()

    def play_inkblot(self):
        for key in list(self.pages):
            if key in self.pages and (move := next_move(self.pages[key])):
                if move["action"] in ("write", "guess"):
                    move["text"] = f"{move['action']} {self.chance.randrange(10**8, 10**9)}"
                    self.secrets[move["text"]] = self.pages[key]["you"]["seat"]
                self.send(key, "act", move=move)

    def play_truth(self, host):
        for key, page in list(self.pages.items()):
            if "accuse" in page["play"].get("can", ()):
                self.send(key, "act", move={"action": "accuse", "player": self.chance.randrange(5)})
        if self.chance.random() < 0.3:
            is_between = self.pages[host]["play"]["phase"] == "between"
            self.send(host, "act", move={"action": "start_round" if is_between else "time_up"})


WEIGHTS = {
    **{Evening.knock: 4, Evening.come_back: 3, Evening.sleep: 2, Evening.leave: 2, Evening.remove: 1},
    **{Evening.hand_over: 1, Evening.set_door: 2, Evening.claim: 4, Evening.answer: 6, Evening.restart: 0.5},
    Evening.play: 5,
}


@pytest.mark.parametrize("make_game", [partial(doubles.inkblot, fresh=True), TruthGame], ids=["inkblot", "truth"])
def test_nobody_gets_a_secret_or_points_without_the_hosts_consent(make_game, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    seen = Counter()
    for seed in range(8):
        for game in ("game", "inkblot.game", "truth.game"):
            monkeypatch.setattr(f"ai_inkblot.web.{game}.new_seed", lambda seed=seed: seed)
        (folder := tmp_path / str(seed)).mkdir()
        evening = Evening(make_game(), folder, seed)
        for _ in range(200):
            if evening.room.match_in_play:
                evening.step()
        evening.room.release()
        seen += evening.seen
    assert min(seen["leave"], seen["remove"], seen["inherited"]) >= 3, seen
    assert seen["claimed"] >= 3 or make_game is TruthGame
