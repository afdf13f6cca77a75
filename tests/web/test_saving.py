"""Restarts, damaged files, a full disk, and the host's own file."""

import errno
import json
import os
import time

import pytest

from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.match import Cue
from tests.study.studies import write_blots
from tests.web import doubles
from tests.web.rounds import PHASES, play_on, play_until, three
from tests.web.serving import RefusalError


@pytest.mark.parametrize("phase", PHASES)
def test_a_restart_changes_nobodys_view(serve, phase):
    server = serve(away_seconds=60)
    people = three(server)
    play_until(people, phase)
    server.stop()
    server = serve(away_seconds=60)
    back = [server.connect(person.code, person.key) for person in people]
    assert [person.state | {"now": 0} for person in back] == [person.state | {"now": 0} for person in people]
    play_on(back, lambda state: state["play"]["round"] == 2)


def test_a_deadline_falls_at_the_same_moment_after_a_restart(serve):
    def with_a_long_clock():
        game = doubles.inkblot()
        game.cues = lambda match: [Cue("hour", 3600, lambda now, _: now.notes.update(rung=True), is_deadline=True)]
        game.show = lambda match, person: {"clock": match.clock("hour"), **match.notes}
        return game

    server = serve(with_a_long_clock())
    ann = server.open(alone=True)
    server.stop()
    server = serve(with_a_long_clock())
    assert server.connect(ann.code, ann.key).play == ann.play
    server.stop()
    path = server.folder / f"{ann.code}.json"
    record = json.loads(path.read_text())
    record["deadlines"]["hour"]["ends_at"] = time.time()
    path.write_text(json.dumps(record))
    serve(with_a_long_clock()).connect(ann.code, ann.key).until(lambda state: "rung" in state["play"])


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: text[:40], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"version":2', '"version":3'), "another version"),
        (lambda text: text.replace('"game":"inkblot"', '"game":"chess"'), "lacks"),
        (lambda text: text.replace(".jsonl", ".gone"), "Cannot open"),
    ],
)
def test_a_table_that_cannot_be_read_is_left_alone_and_the_rest_go_on(serve, caplog, damage, told):
    server = serve()
    broken, whole = three(server)[0].code, three(server)[0].code
    server.stop()
    path = server.folder / f"{broken}.json"
    path.write_text(damaged := damage(path.read_text()))
    assert list(serve().rooms.live) == [whole]
    assert told in caplog.text
    assert path.read_text() == damaged


def test_a_full_disk_refuses_the_move_and_loses_nothing(server, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ann, *_ = three(server)
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", no_space)
        with pytest.raises(RefusalError, match="could not save"):
            ann.act("write", text="bat")
        with pytest.raises(RefusalError, match="could not save"):
            ann.send("lobby")
    assert ann.caught_up().play["phase"] == "write"
    ann.act("write", text="moth")
    assert ann.play["secret"] == "moth"


def test_a_game_in_which_nobody_moved_leaves_no_log(server):
    ann, *_ = three(server)
    ann.send("lobby")
    assert not list(server.folder.glob("games/*"))


def test_the_hosts_file_reaches_the_setup_even_after_a_restart(serve):
    def read_upload(path):
        if not path.read_text():
            raise InkblotError(f"{path} is empty; add a line.")
        return {path.name: path.read_text()}

    def upload(key, content):
        headers = {"authorization": f"Bearer {key}"}
        return server.http.post(f"/api/tables/{ann.code}/upload?name=../q.csv", content=content, headers=headers)

    game, uploads = doubles.inkblot(), []
    game.read_upload = read_upload
    server = serve(game, upload_bytes=1000)
    ann = server.open("Ann")
    ben, _ = server.join(ann.code, "Ben"), server.join(ann.code, "Cat")
    assert "Only the host" in upload(ben.key, b"a").json()["error"]
    assert upload(ann.key, b"a" * 1001).status_code == 413
    assert upload(ann.key, b"").json()["error"] == "_q.csv is empty; add a line."
    upload(ann.key, b"a,b").raise_for_status()
    server.stop()
    game = doubles.inkblot()
    setup = game.setup
    game.setup = lambda seats, settings, upload, begun: uploads.append(upload) or setup(seats, settings, upload, begun)
    serve(game).connect(ann.code, ann.key).send("start")
    assert uploads == [{"_q.csv": "a,b"}]


def test_a_table_says_that_its_pictures_have_moved_and_follows_them(serve, tmp_path):
    server = serve(doubles.inkblot(images=write_blots(tmp_path / "old", 3)))
    people = three(server)
    (tmp_path / "old").rename(tmp_path / "new")
    server.connect(people[0].code)
    assert "--images" in people[0].until(lambda state: state["trouble"])["trouble"]
    server.stop()
    server = serve(doubles.inkblot(images=tmp_path / "new"))
    play_on([server.connect(person.code, person.key) for person in people], lambda state: state["play"]["round"] == 2)
    assert all("/new/" in card.face for card in server.table(people[0].code).state.setup.deck)
