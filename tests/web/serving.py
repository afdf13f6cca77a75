"""A real server on a loopback port, and clients that speak to it as the page does."""

import asyncio
import contextlib
import itertools
import json
import threading
import time

import httpx
from websockets.sync.client import connect

from ai_inkblot.web import addresses
from ai_inkblot.web.rooms import Rooms
from ai_inkblot.web.server import Server

PATIENCE = 60


class RefusalError(Exception):
    pass


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


class Client:
    """`state` is the latest one read, and `heard` is every message as it came. A shared screen has no key."""

    def __init__(self, url, code, key, **options):
        self.code, self.key, self.state, self.farewell, self.heard = code, key, None, None, []
        self._ids, self._replies, self._open = itertools.count(), {}, contextlib.ExitStack()
        address = f"{url.replace('http', 'ws')}/api/tables/{code}/socket"
        self.socket = self._open.enter_context(connect(address, proxy=None, max_queue=None, **options))
        self.socket.send(json.dumps({"do": "hello", "key": key}))
        self._read()

    @property
    def play(self):
        return self.state["play"]

    @property
    def you(self):
        return self.state["you"]

    def post(self, do, **fields):
        """Send without waiting, and return the id to give to `reply`."""
        self.socket.send(json.dumps({"do": do, "id": (number := next(self._ids)), **fields}))
        return number

    def reply(self, number):
        while number not in self._replies:
            self._read()
        return self._replies.pop(number)

    def send(self, do, **fields):
        if (reply := self.reply(self.post(do, **fields)))["type"] == "refused":
            raise RefusalError(reply["reason"])
        return reply.get("result")

    def act(self, action, **fields):
        return self.send("act", move={"action": action, **fields})

    def until(self, condition):
        while not condition(self.state):
            self._read()
        return self.state

    def caught_up(self):
        """Read whatever had been sent by now."""
        self.send("ping")
        return self

    def closed(self):
        while not self.farewell:
            self._read()
        return self.farewell

    def close(self):
        self._open.close()

    def _read(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "state":
            self.state = message
        elif message["type"] == "closed":
            self.farewell = message
        else:
            self._replies[message["id"]] = message


class Visitor:
    """The way in to a server at `url`."""

    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=PATIENCE)
        self._clients = []

    def connect(self, code, key=None, **options):
        self._clients.append(Client(self.url, code, key, **options))
        return self._clients[-1]

    def open(self, name="Ann", game="inkblot", **fields):
        return self.connect(**self._post("/api/tables", game=game, name=name, **fields))

    def join(self, code, name):
        return self.connect(code, **self._post(f"/api/tables/{code}/join", name=name))

    def come_back(self, client):
        """With the key of a place that was left."""
        path = f"/api/tables/{client.code}/join"
        return self.connect(client.code, **self._post(path, name=client.you["name"], key=client.key))

    def gather(self, *names, ai=0, game="inkblot", **settings):
        """A game that has begun, and a client for each name. The first is the host."""
        host = self.open(names[0], game)
        people = [host, *(self.join(host.code, name) for name in names[1:])]
        for _ in range(ai):
            host.send("add_ai")
        host.send("configure", settings=settings)
        host.send("start")
        return [person.caught_up() for person in people]

    def hang_up(self):
        for client in self._clients:
            client.close()
        self.http.close()

    def _post(self, path, **fields):
        response = self.http.post(path, json=fields)
        if response.is_error:
            raise RefusalError(response.json()["error"])
        return response.json()


class Served(Visitor):
    """A server on a thread of this process."""

    def __init__(self, games, folder, limits, pace, port=0, address=None, opening_word=""):
        listener = addresses.listen(addresses.LOOPBACK, port)
        self.folder, self.port = folder, listener.getsockname()[1]
        self.rooms = Rooms(games, folder, limits, pace, opening_word)
        own = addresses.address_of(addresses.LOOPBACK, *listener.getsockname())
        self._server, is_ready = Server(self.rooms, listener, address or own), threading.Event()

        def on_ready():
            self._loop = asyncio.get_running_loop()
            is_ready.set()

        self._thread = threading.Thread(target=asyncio.run, args=(self._server.run(on_ready),), daemon=True)
        self._thread.start()
        eventually(lambda: is_ready.is_set() or not self._thread.is_alive())
        assert is_ready.is_set()
        super().__init__(own.own_url)

    def table(self, code):
        """The engine's table, secrets and all."""
        return self.rooms.live[code].room.match.table

    def run(self, job):
        """On the server's own loop."""
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(PATIENCE)

    def stop(self):
        self._server.stop()
        self._thread.join(PATIENCE)
        self.hang_up()
