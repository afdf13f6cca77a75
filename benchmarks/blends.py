"""Whether a model's choice follows a continuum's weights: python benchmarks/blends.py [MODEL]"""

import random
import sys

import numpy as np

import ai_inkblot
from ai_inkblot.study.stimuli import continuum, make_blend, things

PAIRS, STEPS = 40, 5


def main() -> None:
    mind = ai_inkblot.load(sys.argv[1] if len(sys.argv) > 1 else None)
    chance, leanings = random.Random(0), []
    for seed in range(PAIRS):
        first, second = chance.sample(things(), 2)
        blots = [make_blend(weights, seed, size=256) for weights in continuum(first, second, STEPS)]
        scores = mind.similarity(blots, [first, second])
        leanings.append(scores[:, 1] - scores[:, 0])
    is_second = np.array(leanings) > 0
    for weight, count in zip(np.linspace(0, 1, STEPS), is_second.sum(axis=0), strict=True):
        print(f"At a weight of {weight:.2f} it chose the second thing in {count} of {PAIRS}.")


if __name__ == "__main__":
    main()
