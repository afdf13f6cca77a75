import logging
from dataclasses import replace

import pytest

from ai_inkblot.web.limits import Limits, Rate
from tests.web import doubles
from tests.web.serving import Served

_ANY_RATE = Rate(100_000, 100_000)
_TEST_LIMITS = Limits(messages=_ANY_RATE, joins=_ANY_RATE, away_seconds=0.1)


@pytest.fixture
def serve(tmp_path, caplog):
    """Starts a server. Keywords replace limits. One started after `stop()` goes on with the same tables."""
    started = []

    def start(*games, pace=0, port=0, address=None, opening_word="", **limits):
        limits = replace(_TEST_LIMITS, **limits)
        games = games or [doubles.inkblot()]
        started.append(Served(games, tmp_path / "tables", limits, pace, port, address, opening_word))
        return started[-1]

    yield start
    for server in started:
        server.stop()
    assert not [record for record in caplog.get_records("call") if record.exc_info and record.levelno >= logging.ERROR]


@pytest.fixture
def server(serve):
    return serve()
