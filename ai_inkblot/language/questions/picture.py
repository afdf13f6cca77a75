"""Questions about the sighting on the card and not about the thing."""

import re

from ai_inkblot.language.english.words import base_form, word_pairs, word_set
from ai_inkblot.language.questions.meanings import Meaning, PictureQuestion, negate
from ai_inkblot.language.questions.parts import REGIONS, read_part
from ai_inkblot.language.questions.quantities import read_count

_CARD = r"(ink ?blot|blot|card|picture|image|ink|page|drawing)"
_MOST_ON_A_CARD = 4
_REGION = (
    r"(?:(?:at|in|on|near|towards?|to|along|from|by) )?(?:the |both |an? (?=corner|edge))?"
    rf"(?:very |far )?({'|'.join(REGIONS)})"
    rf"(?: (?:hand )?(?:half|part|side|bit|corner|edge|area|section))?(?: (?:of|in|on) the {_CARD})?$"
)
_IT = r"^(?:(?:is|are|does|do|can|did) )?(?:(?:it|they|you|i) )?(?:(?:is|are|see it|see them|located|found|sit) )?"
_REACHES = r"^(?:is|are) (?:(?:any|some|part) of )?(?:it|they|them)(?: (?:at|in|on|near))?(?: the)?"
_OF_THE_CARD = rf"(?: (?:corner|side|part))?(?: of the {_CARD})?$"
_PART = r"^(?:(?:is|are) )?(?:its|the|their|his|her) (\w+) (?:(?:is|are|located|pointing) )?"
_DIRECTIONS = {
    "each other": r"each other|one another|face to face",
    "left": r"left",
    "right": r"right",
    "away": r"away|backwards?|from (behind|the back)",
    "viewer": r"(you|me|us|the (viewer|camera)|forwards?|(the )?front|head on)",
}
_MOODS = word_pairs(
    """angry:angry mad:angry furious:angry cross:angry grumpy:angry happy:happy cheerful:happy glad:happy joyful:happy
    sad:sad unhappy:sad upset:sad scared:scared afraid:scared frightened:scared surprised:surprised shocked:surprised
    sleepy:sleepy tired:sleepy asleep:sleeping excited:excited calm:calm worried:worried proud:proud
    confused:confused"""
)
# Words in -ing that say what a thing is like, not what it is doing.
_NOT_ACTIONS = word_set(
    """living nonliving clothing something anything boring interesting frightening terrifying amusing annoying
    disgusting exciting relaxing comforting entertaining intimidating threatening menacing revolting freezing
    flowering seating building cunning towering charming amazing being going during existing nourishing refreshing
    bedding plumbing fleeting fattening"""
)


def read_picture(words: list[str]) -> Meaning | None:
    line = " ".join(words)
    return read_part(words) or _layout(line) or _facing(line) or _count(line) or _looks(line)


def may_be_about_the_thing(question: PictureQuestion) -> bool:
    """Such as "Is it holding a torch?", which a table answers better than the ink if it has the question."""
    is_doing_something = question.kind == "looks" and " " in question.argument
    return is_doing_something or question.kind in ("part_region", "part_is", "count")


def _layout(line: str) -> Meaning | None:
    if re.search(
        rf"\b(whole|entire|full|all( of)?|most of) (the )?{_CARD}|\b(the whole thing|all of it)$|fill the {_CARD}", line
    ):
        return PictureQuestion("whole")
    if re.search(
        rf"\b(part|piece|bit|detail|section|portion|half) (of|in) the {_CARD}$|(just|only) a (small )?(part|detail)$",
        line,
    ):
        return _region(line) or negate(PictureQuestion("whole"))
    if re.search(
        r"\b(white|negative|empty|blank) (spaces?|parts?|areas?|bits?|gaps?)\b|\bin the (white|gaps?|background)$", line
    ):
        return PictureQuestion("white_space")
    if re.search(r"\b(in|of|from|is it) the (black|dark) (ink|parts?|areas?|bits?)$|\bin the (black|ink)$", line):
        return negate(PictureQuestion("white_space"))
    if re.search(
        r"(?<!hang )(?<!hangs )(?<!sleep )(?<!sleeps )\b"
        r"(upside ?down|inverted|wrong way up|(it|standing) on its head)$",
        line,
    ):
        return PictureQuestion("upside_down")
    if re.search(r"\bright (way|side) up$", line):
        return negate(PictureQuestion("upside_down"))
    return _region(line)


def _region(line: str) -> Meaning | None:
    if found := re.match(
        rf"{_REACHES}(?: (top|upper|bottom|lower|middle|center))?(?: (left|right))?{_OF_THE_CARD}", line
    ):
        cell = " ".join(REGIONS[word] for word in found.groups()[:2] if word)
        if " " in cell or (cell and "any" in line.split()):
            return PictureQuestion("covers", cell.removeprefix("middle ") if cell != "middle" else cell)
    if found := re.match(_IT + _REGION, line):
        return PictureQuestion("region", REGIONS[found[1]])
    if found := re.match(_PART + r"(?=at |in |on |near |to|along |up )(?!top)" + _REGION, line):
        return PictureQuestion("part_region", f"{base_form(found[1])}:{REGIONS[found[2]]}")
    return None


def _facing(line: str) -> Meaning | None:
    if re.search(r"\bback to back$|\baway from each other$", line):
        return PictureQuestion("facing", "away")
    if re.search(
        r"\b(facing|(it|they) (face|point)|looking|staring|pointing|turned|heading|seen from|viewed from|face to)\b",
        line,
    ):
        for direction, pattern in _DIRECTIONS.items():
            if re.search(rf"\b({pattern})$", line):
                return PictureQuestion("facing", direction)
    if re.search(r"\b(in profile|from the side|side view|(it|they|facing|turned) sideways|side on)$", line):
        return negate(PictureQuestion("facing", "viewer"))
    if found := re.search(r"\b(?:seen|viewed|see it|at it) from (above|below)$", line):
        return PictureQuestion("looks", f"seen from {found[1]}")
    return None


def _count(line: str) -> Meaning | None:
    found = re.match(
        r"^(?:(?:are|is) (?:there|it|they)|there (?:are|is)|it is|(?:can|do) you see)? ?(.+?)"
        rf"(?: of (?:them|it|these|those)| things?| figures?| creatures?| animals?| people| objects?)?"
        rf"(?: (?:in|on) the {_CARD})?$",
        line,
    )
    amount = re.sub(r"^(alone|by itself|on its own|a single( one)?)$", "one", found[1]) if found else ""
    if not (span := read_count(re.sub(r"^a (pair|couple)$", "two", amount))):
        return None
    least, most = span
    if (least if most == float("inf") else most) > _MOST_ON_A_CARD and not re.search(_CARD, line):
        return None  # "More than six?" is about its legs, or its age.
    if most == float("inf"):
        return PictureQuestion("count", f">{max(least - 1, 0):.0f}")
    if most <= 1 or least == 0:
        return negate(PictureQuestion("count", f">{most:.0f}"))
    return PictureQuestion("count", f"=={least:.0f}")


def _looks(line: str) -> Meaning | None:
    found = re.match(
        r"^(?:(?:is|are|does|do) )?(?:(?:it|they|its face) )?(?:is |are )?(looks? |seems? |appears? )?"
        r"(?:to be |(?:like|as if|as though) (?:it is|its|they are) )?(?:very |really |kind of |a bit )?(\w+)( .*)?$",
        line,
    )
    if found and found[2] in _MOODS and not found[3]:
        return PictureQuestion("looks", _MOODS[found[2]])
    if found and found[2].endswith("ing") and base_form(found[2]) != found[2] and found[2] not in _NOT_ACTIONS:
        if re.search(r"\b(purpose|job|function)$", line):
            return None
        rest = re.sub(r" (right now|now|up|down|around|(in|on) the " + _CARD + ")$", "", found[3] or "")
        return PictureQuestion("looks", found[2] + rest)
    if found := re.match(
        r"^(?:is|are) (?:its|their|the|his|her) (mouth|eyes|wings|arms|legs) (open|closed|shut|spread|raised|folded)",
        line,
    ):
        shut = found[2] in ("closed", "shut", "folded")
        return negate(
            PictureQuestion("looks", f"with its {found[1]} {'raised' if found[2] == 'raised' else 'open'}"), shut
        )
    return None
