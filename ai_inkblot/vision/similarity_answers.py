"""Answers from image-text similarity alone, with no facts: a baseline for researchers."""

import re

import numpy as np

from ai_inkblot.language import Answer
from ai_inkblot.language.english.encoder import unit
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.sighting import Sighting

_NEGATIONS = {"not", "never", "no"}
_NEIGHBOURS = 30  # One name's similarity is noisy, so the names nearest to it are heard too.
_SHARE_OF_NO = 0.7  # Most questions are false of most things.
_WEIGHT_OF_SIGHTING = 0.25
# What these have in common is only that they are questions.
_ANY_QUESTIONS = [
    f"{opening} {ending}?"
    for opening, endings in {
        "Is it": "old, soft, bright, useful, rare, quiet, thin, wet, cheap, strong, curved, clean",
        "Is it found in": "towns, the country, winter, shops",
        "Is it used for": "work, fun, travel, making things",
        "Does it": "grow, smell, move, last long, need care, make a sound, come in many colors, change",
        "Does it have": "a top, edges, a middle, a pattern, parts, an inside",
        "Can you": "hold it, buy it, hear it, open it, keep it, see it outside",
    }.items()
    for ending in endings.split(", ")
]


def answer_by_similarity(eye: Eye, secret: str, question: str, sighting: Sighting | None) -> Answer:
    """Yes if the question suits the secret, and the sighting, better than it suits most concepts and most blots."""
    spelled_out = re.sub(r"\b(can['’]?t|cannot)\b", "can not", question.lower())
    spelled_out = re.sub(r"\bunable\b", "not able", spelled_out)
    words = re.findall(r"\w+", re.sub(r"n['’]t\b", " not", spelled_out))
    plain = " ".join(word for word in words if word not in _NEGATIONS).capitalize() + "?"
    claim = eye.clip.embed_texts([plain])[0] - eye.clip.embed_texts(_ANY_QUESTIONS, cached=True).mean(axis=0)
    rank = _rank_among_concepts(eye, secret, claim)
    if sighting:
        among_blots = np.mean(eye.typical @ claim < sighting.vector @ claim)
        rank += _WEIGHT_OF_SIGHTING * (float(among_blots) - rank)
    chance = float(np.interp(rank, [0, _SHARE_OF_NO, 1], [0, 0.5, 1]))
    is_negated = sum(word in _NEGATIONS for word in words) % 2 == 1
    return Answer((chance > 0.5) != is_negated, max(chance, 1 - chance), f'by similarity to "{plain}" alone')


def _rank_among_concepts(eye: Eye, secret: str, claim: Vectors) -> float:
    """From 0 to 1: the share of concepts that the claim suits less well than the secret and its like."""
    average = eye.words.mean(axis=0)
    concepts, named = unit(eye.words - average), unit(eye.describe([secret])[0] - average)
    suits = concepts @ claim
    nearest = np.argsort(-concepts @ named)[:_NEIGHBOURS]
    own = (suits[nearest].mean() * 3 + named @ claim) / 4
    return float(np.mean(suits < own))
