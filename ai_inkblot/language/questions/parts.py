"""Questions about which bit of the ink is which part of the thing: "Are the pointy bits its ears?"."""

import re

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import GRAMMAR, base_form, word_pairs, word_set
from ai_inkblot.language.questions.meanings import Meaning, PictureQuestion, negate

REGIONS = word_pairs(
    """top:top upper:top bottom:bottom lower:bottom base:bottom left:left right:right middle:middle center:middle
    central:middle side:side sides:side edge:side edges:side corner:side"""
)
_WHEREABOUTS = REGIONS | word_pairs("outer:side ends:side corners:side underneath:bottom below:bottom above:top")
_LOOKS = word_pairs(
    """pointy:pointy pointed:pointy sharp:pointy spiky:pointy spikey:pointy triangular:pointy jagged:pointy
    round:round rounded:round circular:round oval:round long:long thin:long skinny:long narrow:long straight:long
    dangly:long wiggly:long big:big large:big main:big fat:big wide:big huge:big thick:big small:small little:small
    tiny:small short:small white:white empty:white blank:white pale:white dark:dark black:dark sticking:sticking_out
    sticky:sticking_out stick:sticking_out sticks:sticking_out poking:sticking_out hanging:sticking_out
    protruding:sticking_out"""
)
# Words for a piece of the ink, and what each says of its look.
_PIECES = word_pairs(
    """bit: part: thing: thingy: shape: one: piece: section: area: half: stuff: mark: patch: blob: spot:small dot:small
    lump: bump: mass:big point:pointy spike:pointy triangle:pointy prong:pointy hole:white gap:white space:white
    circle:round line:long"""
)
_LINKS = word_set(
    """the those these that this it they there two both three four at on in near up down out off from to of either
    each its their his her a an some meant supposed be hand very card blot picture ink outy here"""
)
_OWNERS = word_set("its their his her")
_POINTERS = word_set("the those these that this both two")
_TAPPED = re.compile(r" at the ((?:top|bottom|middle|left|right)(?: left| right)?) of the card$")


def read_part(words: list[str]) -> Meaning | None:
    line = " ".join(words)
    return _head_or_body(line) or _visible_part(line) or _which_part(line)


def _head_or_body(line: str) -> Meaning | None:
    if re.search(r"\b(just|only) (the |its |an? )?(head|face)$|\b(head|face) only$", line):
        return PictureQuestion("head_only")
    if re.search(r"(?<!your )(?<!my )\b(whole|entire|full) (body|animal|creature|person|figure)$", line):
        return negate(PictureQuestion("head_only"))
    return None


def _visible_part(line: str) -> Meaning | None:
    found = re.fullmatch(
        r"(?:do|can) (?:you|i|we) (?:see|make out) (?:its|his|her|their|any|the) (\w+)(?: (?:in|on) the \w+)?"
        r"|(?:is|are) (?:its|his|her|their|the) (\w+) (?:visible|showing|shown|in the (?:picture|blot))",
        line,
    )
    return PictureQuestion("shows", base_form(found[1] or found[2])) if found else None


def _which_part(line: str) -> Meaning | None:
    """The question must point at some ink, by its look or its place, and then name the part."""
    tapped = _TAPPED.search(line)
    verb, *pointing = line[: tapped.start() if tapped else None].split() or [""]
    if verb not in ("is", "are") or len(pointing) < 2:
        return None
    if pointing[-2:-1] in (["the"], ["on"], ["at"]) and pointing[-1] in _WHEREABOUTS:
        pointing = _part_last(pointing)
    part = base_form(pointing.pop())
    if part in GRAMMAR or part in _WHEREABOUTS or not _is_a_name(part, pointing):
        return None
    pieces = [word for word in map(base_form, pointing) if word in _PIECES]
    known = _LINKS | _LOOKS.keys() | _WHEREABOUTS.keys()
    if not all(word in known or base_form(word) in _PIECES for word in pointing):
        return None
    looks = [_LOOKS[word] for word in pointing if word in _LOOKS] + [_PIECES[word] for word in pieces]
    regions = [_WHEREABOUTS[word] for word in pointing if word in _WHEREABOUTS]
    is_named_by_place = bool(regions) and pointing[0] == "the"  # "Is the top its head?"
    # "Is it at the top left of the card?" points at a place too, but names no part.
    is_tapped_part = tapped and (pointing[-1] in _OWNERS or pointing[0] in ("these", "those", "they", "it"))
    if not (pieces or is_named_by_place or is_tapped_part):
        return None
    if not tapped and pointing[0] not in _POINTERS:
        return None  # "Is it shaped like a stick?" and "Is part of it rubber?" are about the thing.
    where = f"cell {tapped[1]}" if tapped else " ".join(dict.fromkeys(regions))
    return PictureQuestion("part_is", f"{part}:{next(filter(None, looks), '')}:{where}")


def _is_a_name(part: str, before: list[str]) -> bool:
    """Whether the last word names a part. In "Is the top part round?" it describes one."""
    has_article = before[-1] in _OWNERS | {"a", "an", "the"}
    is_a_thing = wordnet.senses(part, wordnet.CONCRETE) and part not in _LOOKS
    return has_article or bool(is_a_thing and part not in _PIECES and part not in _LINKS)


def _part_last(words: list[str]) -> list[str]:
    """Turns "those ears at the top" into "those bits at the top ears"."""
    start = next((place for place, word in enumerate(words) if word in ("at", "on", "in")), 0)
    is_pointed_at = words[0] in ("those", "these") or (words[0] == "it" and words[1] in _OWNERS)
    if start < 2 or not is_pointed_at or base_form(words[start - 1]) in _PIECES:
        return words
    return ["the", "bits", *words[start:], *words[1:start]]
