"""Print the guesser's weights: `python -m ai_inkblot.language.build.guesser`.

Each wording in data/facts.csv is treated as unknown, once as a new way to ask for a known fact and once with its
whole fact hidden, and the tables say what the answers should have been.
"""

import numpy as np

from ai_inkblot.language.answers.guesser import Guesser
from ai_inkblot.language.english.encoder import load_encoder
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.things import Floats, sigmoid
from ai_inkblot.language.questions.wordings import shipped_wordings

WORDINGS_PER_FACT = 3
# Players ask what might well be so, which makes a yes far likelier than it is across the whole lexicon.
YESES, NOES = 9, 11


def examples(knowledge: Knowledge, guesser: Guesser) -> tuple[Floats, Floats]:
    random = np.random.default_rng(0)
    features, answers = [], []
    for column in np.unique(guesser.columns):
        own = np.flatnonzero(guesser.columns == column)
        for wording in random.permutation(own)[:WORDINGS_PER_FACT]:
            true = (knowledge.things.facts[:, column] > 0.5) == (guesser.signs[wording] > 0)
            if true.all() or not true.any():
                continue
            for hidden in ([wording], own):
                rows = [*random.choice(np.flatnonzero(true), YESES), *random.choice(np.flatnonzero(~true), NOES)]
                clue = guesser.clue(guesser.texts[wording], guesser.vectors[wording], hidden)
                features.append(guesser.features(clue, knowledge.things.take(rows)).T)
                answers.append(true[rows])
    return np.concatenate(features), np.concatenate(answers).astype(float)


def logistic_regression(features: Floats, answers: Floats) -> Floats:
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        chances = sigmoid(features @ weights)
        curvature = (features.T * (chances * (1 - chances))) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (answers - chances) - weights)
    return weights


def main() -> None:
    encoder, _ = load_encoder(print)
    knowledge = Knowledge(encoder, print)
    features, answers = examples(knowledge, Guesser(knowledge, shipped_wordings()))
    weights = logistic_regression(features, answers)
    right = (features @ weights > 0) == answers
    print(f'"{encoder.name}": {tuple(weights.round(2).tolist())},')
    print(f"Right on {right[answers == 1].mean():.3f} of yeses and {right[answers == 0].mean():.3f} of noes.")


if __name__ == "__main__":
    main()
