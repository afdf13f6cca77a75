"""The texts that the text tower learns: single words, and phrases whose look is a mix of their words' looks."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from ai_inkblot.language.english import wordnet
from ai_inkblot.training.vocabulary import Word

_COMPOSED = 90_000
_FRAMES = (
    "a {}",
    "an {}",
    "the {}",
    "a {}.",
    "{} shape",
    "a photo of a {}",
    "a silhouette of a {}",
    "a black silhouette of {}",
    "an inkblot that looks like a {}",
    "a drawing of a {}",
    "a picture of a {}.",
    "it looks like a {}",
    "the shape of a {}",
    "an inkblot of a {}",
    "is it a {}?",
    "some kind of {}",
    "two {}",
    "{} figure",
)
_DOINGS = [
    "standing",
    "walking",
    "running",
    "sitting",
    "kneeling",
    "praying",
    "bending",
    "crouching",
    "reaching",
    "kicking",
    "dancing",
    "jumping",
    "flying",
    "swimming",
    "sleeping",
    "eating",
    "looking",
    "falling",
    "leaning",
    "bowing",
    "climbing",
    "fighting",
    "hugging",
    "waving",
    "lying",
    "howling",
    "barking",
]
_LOOKS = [
    "big",
    "small",
    "little",
    "tall",
    "short",
    "fat",
    "thin",
    "long",
    "old",
    "young",
    "baby",
    "giant",
    "angry",
    "happy",
    "sad",
    "scary",
    "cute",
    "broken",
    "open",
    "closed",
    "pointy",
    "round",
    "flat",
    "upside-down",
    "sideways",
    "black",
    "dark",
    "fancy",
    "strange",
    "wild",
]
_LINKS = ("with", "with a", "on a", "in a", "holding a", "wearing a", "riding a", "and a", "carrying a", "on top of a")
_PARTS = ("head", "face", "tail", "wings", "legs", "feet", "ears", "body", "profile")


@dataclass(frozen=True)
class Phrase:
    text: str
    parts: Mapping[str, float]
    weight: float = 1.0


def phrases(labels: list[str], lexicon: Mapping[str, Word], whole_tokens: list[str]) -> list[Phrase]:
    chance = random.Random(0)
    names = sorted({word.name for word in lexicon.values()})
    weights = dict.fromkeys((token for token in whole_tokens if len(token) > 2 and wordnet.knows(token)), 0.7)
    weights |= dict.fromkeys([*labels, *lexicon], 4.0) | dict.fromkeys(names, 25.0)
    result = [Phrase(word, {word: 1.0}, weight) for word, weight in weights.items()]
    result += [Phrase(f"{name}s", {name: 1.0}, 2.0) for name in names if f"{name}s" not in weights]
    odds = [lexicon[name].familiar ** 3 * (1 + 2 * lexicon[name].lively) for name in names]
    things = iter(chance.choices(names, odds, k=2 * _COMPOSED))
    known = set(labels)
    for _ in range(_COMPOSED):
        thing = chance.choice(["person", "man", "woman"]) if chance.random() < 0.08 else next(things)
        text, parts = _compose(thing, next(things), known, chance)
        result.append(
            Phrase(chance.choice(_FRAMES).format(text) if text == thing or chance.random() < 0.3 else text, parts)
        )
    return result


def _compose(thing: str, other: str, labels: set[str], chance: random.Random) -> tuple[str, dict[str, float]]:
    doing, look, part = chance.choice(_DOINGS), chance.choice(_LOOKS), chance.choice(_PARTS)
    pose = f"person {doing}" if f"person {doing}" in labels else doing
    posed = {f"{thing} {doing}": 1.0} if f"{thing} {doing}" in labels else {thing: 1.0, pose: 0.4}
    piece = {f"{thing} {part}": 1.0} if f"{thing} {part}" in labels else {part: 0.5, thing: 1.0}
    return chance.choice([
        (thing, {thing: 1.0}),
        (thing, {thing: 1.0}),
        (chance.choice([f"{doing} {thing}", *(f"{thing} {doing}{way}" for way in ("", " down", " up"))]), posed),
        (f"{look} {thing}", {look: 0.35, thing: 1.0}),
        (f"{thing} {chance.choice(_LINKS)} {other}", {other: 0.5, thing: 1.0}),
        (f"{other} {thing}", {other: 0.55, thing: 1.0}),
        (chance.choice([f"{thing} {part}", f"{thing}'s {part}", f"{part} of a {thing}"]), piece),
    ])  # fmt: skip
