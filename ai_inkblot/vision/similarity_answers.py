"""Answers from image-text similarity alone, with no facts: a baseline for researchers."""

import re

import numpy as np

from ai_inkblot.language import Answer
from ai_inkblot.language.english.words import word_set
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.sighting import Sighting

_NEGATIONS = {"not", "never", "no", "cannot", "unable"}
_ASKING = word_set("""is are does do can could would will has have it they its a an the you to able be got hmm so""")


def answer_by_similarity(eye: Eye, secret: str, question: str, sighting: Sighting | None) -> Answer:
    """Yes if the question's words suit the sighting better than they suit half of all blots, or of all concepts."""
    words = re.findall(r"\w+", re.sub(r"n['’]t\b", " not", question.lower()).replace("ca not", "can not"))
    claim = " ".join(word for word in words if word not in _ASKING | _NEGATIONS) or question
    claimed, named = eye.describe([claim, secret])
    ranks = [np.mean(eye.words @ claimed < named @ claimed)]
    if sighting:
        ranks.append(np.mean(eye.typical @ claimed < sighting.vector @ claimed))
    chance = float(np.mean(ranks))
    is_negated = sum(word in _NEGATIONS for word in words) % 2 == 1
    return Answer((chance > 0.5) != is_negated, max(chance, 1 - chance), f'by similarity to "{claim}" alone')
