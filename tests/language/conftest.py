import pytest

from ai_inkblot.language import Language


@pytest.fixture(scope="session")
def load_offline(scratch_folders):
    def load(*words):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("AI_INKBLOT_OFFLINE", "1")
            return Language.load(words, progress=lambda _: None)

    return load


@pytest.fixture(scope="session", params=["as installed", "without the sentence encoder"])
def lang(request, load_offline):
    return Language.load(progress=lambda _: None) if request.param == "as installed" else load_offline()
