import os
import socket

import pytest

from ai_inkblot.hosts.minds import Minds
from tests.browsers import browser, visit  # noqa: F401

# Threads only slow the small sums here down, above all while another process has a core.
for library in ("OMP", "OPENBLAS"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def scratch_folders(request, tmp_path_factory):
    """No test touches the user's saves or cache. What is slow to work out is kept between runs."""
    os.environ["AI_INKBLOT_HOME"] = str(tmp_path_factory.mktemp("home"))
    kept = getattr(request.config, "cache", None)
    os.environ["AI_INKBLOT_CACHE"] = str(kept.mkdir("ai-inkblot") if kept else tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def minds(scratch_folders):
    return Minds()


@pytest.fixture(scope="session")
def mind(minds):
    """The shipped InkCLIP."""
    return minds.untaught()


@pytest.fixture
def no_network(monkeypatch):
    """The attempts to reach any host, each of which fails before a packet is sent."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    return attempts
