"""Make data/learned.npz, which spares a first start the slow work: `python -m ai_inkblot.language.build.learned`."""

import sys
from collections.abc import Callable

import numpy as np

from ai_inkblot.language.answers.guesser import Guesser
from ai_inkblot.language.english.encoder import Encoder, load_encoder
from ai_inkblot.language.knowledge.cache import LEARNED_FILE, ArrayCache, Arrays
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.questions.shortlist import Shortlist
from ai_inkblot.language.questions.wordings import shipped_wordings


class _Recorder(ArrayCache):
    """Works everything out afresh, and names it as the shipped file does."""

    def __init__(self) -> None:
        self.entries: Arrays = {}

    def arrays(self, name: str, key: str, work_out: Callable[[], Arrays]) -> Arrays:
        prefix = f"{name}/{key}/"
        done = {entry.removeprefix(prefix): array for entry, array in self.entries.items() if entry.startswith(prefix)}
        arrays = done or work_out()
        self.entries |= {prefix + part: array for part, array in arrays.items()}
        return arrays


def learn(encoder: Encoder) -> Arrays:
    recorder = _Recorder()
    knowledge, wordings = Knowledge(encoder, lambda _: None, recorder), shipped_wordings()
    _ = Guesser(knowledge, wordings).vectors
    for category in {category for entry in knowledge.entries for category in entry.categories}:
        _ = Shortlist(category, encoder, recorder).vectors
    return recorder.entries


def main() -> None:
    encoder, notices = load_encoder(print)
    if notices:
        sys.exit(notices[0])
    np.savez_compressed(LEARNED_FILE, **learn(encoder))
    print(f"Wrote {LEARNED_FILE} ({LEARNED_FILE.stat().st_size / 1e6:.1f} MB).")


if __name__ == "__main__":
    main()
