"""Plain English mechanics: tidying typed text, base forms, plurals, numbers and slips of the finger."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ai_inkblot.language.english import wordnet


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def word_pairs(text: str) -> dict[str, str]:
    """Reads "from:to from:two_words"."""
    return {old: new.replace("_", " ") for old, new in (pair.split(":") for pair in text.split())}


def rewriter(*rules: tuple[str, str | Callable[[re.Match[str]], str]]) -> Callable[[str], str]:
    """A function that applies each pattern and its replacement in turn."""
    compiled = [(re.compile(pattern), plain) for pattern, plain in rules]

    def rewrite(line: str) -> str:
        for pattern, plain in compiled:
            line = pattern.sub(plain, line)
        return line

    return rewrite


PLURALS = word_pairs(
    """man:men woman:women child:children person:people foot:feet tooth:teeth goose:geese mouse:mice louse:lice ox:oxen
    leaf:leaves wolf:wolves elf:elves calf:calves hoof:hooves knife:knives wife:wives loaf:loaves shelf:shelves
    scarf:scarves thief:thieves dwarf:dwarves half:halves werewolf:werewolves bookshelf:bookshelves cactus:cacti
    fungus:fungi antenna:antennae larva:larvae vertebra:vertebrae bacterium:bacteria tomato:tomatoes potato:potatoes
    hero:heroes superhero:superheroes volcano:volcanoes mosquito:mosquitoes tornado:tornadoes domino:dominoes
    stomach:stomachs monarch:monarchs oasis:oases woodlouse:woodlice headscarf:headscarves torpedo:torpedoes
    mango:mangoes nebula:nebulae fleur-de-lis:fleurs-de-lis pelvis:pelvises mantis:mantises"""
)
SINGULARS = {many: one for one, many in PLURALS.items()} | {"octopi": "octopus"}
SAME_IN_PLURAL = (
    *("fish", "sheep", "deer", "moose", "bison", "craft", "salmon", "trout", "shrimp", "squid", "dice"),
    *("buffalo", "cod", "tuna", "koi", "samurai", "cyclops", "triceratops", "longlegs", "crossbones", "thumbs up"),
)
UNCOUNTED = word_set(
    """water fire smoke rain snow ice fog mist steam lava sand mud dirt soil grass moss hay milk juice tea coffee bread
    butter cheese rice pasta spaghetti soup honey jam sugar salt flour meat bacon beef pork popcorn cereal corn broccoli
    lettuce celery spinach garlic ink paint glue soap chalk hair fur skin blood lightning thunder wind money furniture
    clothing jewelry armor footwear headwear food music weather land seaweed coral ivy bamboo wheat wood gold silver
    paper luggage equipment underwear toothpaste yarn toast yogurt ketchup chocolate candy cutlery poultry livestock
    seafood space cookware tableware bedding stationery produce coal oil dust
    hardware royalty seating neckwear outerwear handwear legwear eyewear air algae ash asparagus bark chess clay
    dough driftwood dynamite frost gum hail holly jello lasagna lavender lemonade macaroni mayonnaise metal mint
    mistletoe mold mustard oatmeal perfume sandpaper sauce shampoo slime stew sushi syrup tape toffee writing
    percussion merfolk folk"""
) | {"mashed potato", "stained glass", "whipped cream", "music gear", "loose earth"}
# There is only one of each of these, so it takes "the" or nothing.
_ONE_OF_A_KIND = {
    name.strip().lower().removeprefix("the "): name.strip()
    for name in """Africa, Antarctica, Asia, Australia, Britain, Europe, India, Italy, Japan, North America,
    South America, the United States, the North Pole, the Eiffel Tower, the Statue of Liberty, the Earth, Jupiter, Mars,
    Saturn, the sun, the moon, the sky, the night sky, the ground, Bigfoot, Cerberus, Cupid, Frankenstein, Medusa,
    Pegasus, Santa Claus, the Easter Bunny, the Grim Reaper, the Loch Ness Monster, the tooth fairy""".split(",")  # noqa: SIM905
}
_PLURALS_THAT_LOOK_SINGULAR = word_set("maracas pajamas pyjamas skis bananas peas")
PARTICIPLES = word_pairs(
    """eaten:eat worn:wear ridden:ride driven:drive thrown:throw blown:blow held:hold struck:strike drunk:drink
    grown:grow flown:fly broken:break bought:buy sold:sell built:build caught:catch written:write seen:see kept:keep
    hung:hang bent:bend fed:feed sat:sit made:make found:find known:know taken:take given:give hidden:hide frozen:freeze
    bitten:bite stung:sting lit:light dug:dig spun:spin shaken:shake woven:weave swung:swing slept:sleep heard:hear
    torn:tear drawn:draw sung:sing stolen:steal burnt:burn shot:shoot brought:bring taught:teach spoken:speak"""
)
PAST = word_pairs("ate:eat wore:wear rode:ride drove:drive threw:throw flew:fly grew:grow swam:swim ran:run came:come")
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: value for value, word in enumerate(_COUNTING.split())}
NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "thousand": 1000, "dozen": 12}
# WordNet lists no grammar words.
GRAMMAR = word_set(
    """a an the it its is are was were be been being am do does did has have had can could would will shall should may
    might must i me my we us our you your he him his she her they them their this that these those what which who whom
    whose where when why how and or but nor if than then of to for from with without within into onto in on at by as
    something anything someone anyone somebody anybody everyone everybody everything itself themselves yourself myself
    not no yes any some during toward towards among upon because whether else others against until unless since per
    mine yours ones having doing goes nobody got"""
)


def tidy(text: str) -> str:
    """Lower case with plain letters and apostrophes, and nothing that a terminal would act on."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().replace("`", "'").split())
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
    text = unicodedata.normalize("NFKD", re.sub("[’‘`´]", "'", text).casefold())
    kept = (c if c.isprintable() else " " for c in text if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join("".join(kept).split())


def words_of(text: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", tidy(text).replace("'", ""))


def name_key(text: str) -> str:
    """The form in which names are looked up."""
    return " ".join(words_of(text))


def singulars(word: str) -> Iterator[str]:
    """What the word might be the plural of."""
    if word in SINGULARS:
        yield SINGULARS[word]
    if word.endswith("men"):
        yield word[:-3] + "man"
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        if word.endswith("ies"):
            yield word[:-3] + "y"
        yield word[:-1]
        if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
            yield word[:-2]


def is_plural(word: str) -> bool:
    if word in SINGULARS or word in _PLURALS_THAT_LOOK_SINGULAR:
        return True
    return (
        len(word) > 2
        and word.endswith("s")
        and not word.endswith(("ss", "us", "is", "as", "lens", "ceros", *SAME_IN_PLURAL))
    )


def _takes_no_number(name: str) -> bool:
    head = name.partition(" of ")[0].rpartition(" ")[2]
    return is_plural(head) or head in UNCOUNTED or name in UNCOUNTED


@cache
def _pluralizer() -> Any:
    from pluralizer import Pluralizer

    return Pluralizer()


def plural_of(name: str) -> str:
    first, joint, rest = name.partition(" of ")
    if (
        (name in _ONE_OF_A_KIND and _ONE_OF_A_KIND[name][0].isupper())
        or _takes_no_number(name)
        or first.endswith(SAME_IN_PLURAL)
    ):
        return name
    if " and " in name:
        return " and ".join(map(plural_of, name.split(" and ")))
    front, space, word = first.rpartition(" ")
    word = PLURALS.get(word) or (f"{word}'s" if len(word) == 1 else _pluralizer().plural(word))
    return front + space + word + joint + rest


def with_article(name: str) -> str:
    if name in _ONE_OF_A_KIND:
        return _ONE_OF_A_KIND[name]
    if letter := re.fullmatch(r"letter (\w)", name):
        return f"the letter {letter[1].upper()}"
    if name.startswith("number ") and number_of(name.removeprefix("number ")) is not None:
        return f"the {name}"
    if _takes_no_number(name) or name.startswith(("the ", "a ", "an ")):
        return name
    vowel = re.match(r"(?!uni(?![dmn])|u[kfrst][eiou]|eu|ewe|one(sie)?\b|u )[aeiou]|hour|heir|x ?-?ray", name.lower())
    return f"{'an' if vowel else 'a'} {name}"


@lru_cache(maxsize=8192)
def base_form(word: str) -> str:
    """wings -> wing, flying -> fly, eaten -> eat."""
    if irregular := SINGULARS.get(word) or PARTICIPLES.get(word) or PAST.get(word):
        return irregular
    if word in GRAMMAR:
        return word
    if known := [one for one in singulars(word) if wordnet.knows(one)]:
        return base_form(max(known, key=wordnet.uses))
    stem = re.sub(r"(?<!e)ed$|ing$", "", word)
    if stem != word and len(stem) > 1:
        short = re.search(r"[^aeiou][aeiou][^aeiouwxy]$|^us$", stem)
        options = [stem + "e", stem] if short else [stem, stem + "e"]
        if stem[-1] == stem[-2]:  # running
            options.append(stem[:-1])
        if stem[-1] == "i":  # carried
            options.append(stem[:-1] + "y")
        return next((verb for verb in options if len(verb) > 2 and wordnet.senses(verb, wordnet.VERB)), word)
    return word


def base_adjectives(word: str) -> list[str]:
    """The adjectives that a comparative might come from: bigger -> big."""
    stem = re.sub(r"(er|est)$", "", word)
    options = [stem, stem + "e", stem[:-1], stem[:-1] + "y"] if stem != word else []
    return [option for option in options if len(option) > 2 and wordnet.senses(option, wordnet.ADJECTIVE)]


def is_english(word: str) -> bool:
    if word in GRAMMAR or base_form(word) != word or base_adjectives(word):
        return True
    stem = re.sub(r"^(un|non)|(y|ish|like|less|able|ful)$", "", word)
    derived = len(stem) > 3 and (wordnet.knows(stem) or wordnet.knows(stem + "e"))
    # WordNet counts Roman numerals as words, which would make "liv" one.
    return derived or (wordnet.knows(word) and not re.fullmatch(r"[lx]+i*[vx]?i*", word))


def number_of(word: str) -> float | None:
    return float(word) if re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", word) else NUMBERS.get(word)


def sound_of(word: str) -> str:
    """A rough spelling by ear, under which "elefant" and "elephant" are the same."""
    for written, heard in (("ph", "f"), ("ck|c(?![eiyh])|q", "k"), ("c(?=[eiy])|z", "s"), ("^kn", "n"), ("^wh", "w")):
        word = re.sub(written, heard, word)
    return re.sub(r"(.)\1", r"\1", word[:1] + re.sub(r"[aeiouy]+", "a", word[1:].removesuffix("e")))


class Speller:
    """Mends a mistyped word to one of the words it was given. Earlier words win ties."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(dict.fromkeys(words))
        self._known = frozenset(self._words)

    def __contains__(self, word: str) -> bool:
        return word in self._known

    def mend(self, word: str) -> str:
        """The word meant. A real English word is left alone, so a "moat" never becomes a "goat"."""
        if len(word) < 3 or word in self._known or not word.isalpha():
            return word
        if word.endswith("ey") and not wordnet.knows(word) and word[:-2] + "y" in self._known:  # "Slimey".
            return word[:-2] + "y"
        if is_english(word):
            return word
        most_edits = 3 if len(word) > 6 else 2
        near = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=most_edits, limit=20)
        costs = {meant: _typo_cost(word, meant, edits) for meant, edits, _ in near}
        best = min(costs, key=costs.__getitem__, default=None)
        return best if best and costs[best] <= (2 if len(word) > 7 else 1.4 if len(word) > 4 else 1) else word


def _typo_cost(typed: str, meant: str, edits: float) -> float:
    """The number of edits, less for the slips that people often make and more for one that they seldom do."""
    cost = edits
    if sorted(meant) == sorted(typed):
        cost -= 0.5
    if sound_of(meant) == sound_of(typed):
        cost -= 1.2 if len(typed) > 4 else 0.3
    if len(meant) > len(typed):
        cost -= 0.2
    if meant[0] != typed[0]:
        cost += 0.4
    return cost
