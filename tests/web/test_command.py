"""`ai-inkblot serve` as a process, and the addresses that it gives out."""

import re
import signal
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from ai_inkblot.web import addresses
from tests.web.rounds import three
from tests.web.serving import PATIENCE, Visitor

SERVE = [sys.executable, "-m", "ai_inkblot", "serve"]


@pytest.fixture
def launch(tmp_path):
    started = []

    def start(port=0):
        command = [*SERVE, "--port", str(port), "--data", str(tmp_path)]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        started.append((process, Visitor(re.search(r"http://\S+", process.stdout.readline())[0])))
        return started[-1]

    yield start
    for process, visitor in started:
        process.kill()
        visitor.hang_up()


def refusal(*options):
    ended = subprocess.run([*SERVE, *map(str, options)], capture_output=True, text=True, timeout=10 * PATIENCE)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "Traceback" not in ended.stderr
    return ended.stderr.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send.")
def test_every_table_goes_on_after_kill_9(launch, tmp_path):
    process, server = launch()
    assert server.url.startswith("http://127.0.0.1:")
    port = server.http.base_url.port
    assert "in use" in refusal("--port", port)
    assert "Another server" in refusal("--port", 0, "--data", tmp_path)
    ann, ben, cat = three(server)
    lobby = server.open("Dan")
    ann.act("write", text="bat", turn=3)
    ben.act("pass")
    cat.act("take_token")
    cat.act("guess", text="moth")
    process.kill()
    process.communicate(timeout=PATIENCE)  # The workers hold its stderr, so this also shows that they have ended.
    with next(tmp_path.glob("games/*.jsonl")).open("a") as log:
        log.write('{"seat": 2, "action": "pa')

    process, server = launch(port)
    assert server.connect(lobby.code, lobby.key).you["is_host"]
    ann, cat = server.connect(ann.code, ann.key), server.connect(cat.code, cat.key)
    assert (ann.play["secret"], ann.play["turn"], cat.play["own_guess"], cat.play["lead"]) == ("bat", 3, "moth", 2)
    server.connect(ben.code, ben.key).act("guess", text="owl")
    assert server.http.get(f"/api/tables/{ann.code}/pictures/{ann.play['picture']}").content.startswith(b"\xff\xd8")
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Traceback" in errors) == (0, False)


def test_bad_options_get_one_sentence(tmp_path):
    assert "0 to 65535" in refusal("--port", 70000)
    assert "only one" in refusal("--lan", "--host", "127.0.0.1")
    assert "missing" in refusal("--port", 0, "--data", tmp_path, "--images", tmp_path / "missing")


def interfaces(monkeypatch, **ips):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_lan_address_comes_from_the_interfaces_alone(monkeypatch, no_network):
    interfaces(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="169.254.3.4",
        en1=("fe80::1", 0, 2),
        wlan0="192.168.1.7",
    )
    address = addresses.address_of("0.0.0.0", "0.0.0.0", 8000)
    assert address.own_url == "http://127.0.0.1:8000"
    assert address.shared_urls == ("http://192.168.1.7:8000", "http://172.17.0.1:8000")
    assert addresses.address_of("localhost", "127.0.0.1", 8000).shared_urls == ()
    interfaces(monkeypatch, lo="127.0.0.1")
    assert addresses.address_of("0.0.0.0", "0.0.0.0", 8000).shared_urls == ()
    assert not no_network


def test_a_host_on_the_servers_own_computer_invites_by_the_lan_address(serve):
    server = serve(address=addresses.Address("", ("http://192.168.1.7:8000",), ()))
    code = server.open().code
    assert server.http.get(f"/api/tables/{code}").json()["url"] == f"http://192.168.1.7:8000/t/{code}"
    assert server.http.get(f"/api/tables/{code}/qr.svg").headers["content-type"] == "image/svg+xml"
