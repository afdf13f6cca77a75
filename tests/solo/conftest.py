from datetime import date

import pytest

from ai_inkblot.hosts.solo.host import SoloHost


@pytest.fixture
def host(tmp_path, minds, monkeypatch):
    """On the day of the palace, whose par is 4."""
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    return SoloHost(tmp_path, "", date(2026, 12, 7), minds)
