import pytest

from tests.study.studies import write_blots
from tests.vision.small_models import write_model


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    return write_model(tmp_path_factory.mktemp("models") / "small")


@pytest.fixture(scope="session")
def blot_folder(tmp_path_factory):
    return write_blots(tmp_path_factory.mktemp("study") / "blots", 6)


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """A function that makes every embedding be worked out again."""
    return lambda: monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path_factory.mktemp("cache")))
