"""Whether a typed reply says what an answer says. It forgives how a thing is written, and never another thing."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_YES, _NO = ("yes", "yeah", "yep", "true", "y", "t"), ("no", "nope", "false", "n", "f")
_UNITS = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "%": "percent", "°": "degree"}
_ARTICLES = ("a", "an", "the")
_SAME_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "♯": "#", "×": "*", "⁄": "/", "&": " and ", "´": "'", "`": "'", "’": "'", "”": '"', "′": "'"}
    | {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_TOKEN = regex.compile(
    r"""(?:(?<![\w)])-)?(?:[1-9][0-9]{0,2}(?:[,\ ][0-9]{3})+(?![0-9])|\d+|(?<![\w.])(?=\.\d))(?:[.,]\d+)*  # A number.
    | [\p{L}\p{M}]+
    | [\p{S}%‰@*] | \#(?!\d)  # A symbol, as in C++ and C#.
    | (?<=\d)\ ?/(?=\ ?\d) | (?<=\d)['"](?!\w)  # The marks of 1/2 and of 5'.
    | (?<=\w)-(?![\w\ -]) | (?<=\w)-(?=\ ) | (?<!\w)-(?=\p{Sc})  # The minus of A- and of -$5, but no hyphen or dash.
    """,
    regex.VERBOSE,
)
_SHORTEST_WITH_A_TYPO = 5
_LONGEST_SYMBOL = 3


def matches(reply: str, answer: str, question: str) -> bool:
    # Rule 1.10 is not rule 1.1.
    has_labels = bool(re.search(r"(?i)\b(version|rule|section|chapter|article|clause)\b", f"{question} {answer}"))
    has_letter_a = bool(re.search(r"(?<=[a-z] )A(?= [a-z])", answer))  # As in "vitamin A deficiency".
    typed, wanted = (tokens(text, keep_zeros=has_labels, keep_a=has_letter_a) for text in (reply, answer))
    if _is_another_symbol(reply.strip(), answer, question):
        return False
    if len(typed) == len(wanted) == 1 and _agree_on_yes_or_no(typed[0], wanted[0], question):
        return True
    if _is_number(wanted[0]) and typed[0] == wanted[0]:
        if len(wanted) == 1:  # "3 cubes" answers "How many cubes?"
            units = [word for word in tokens(question) if word.isalpha()]
            return all(any(_is_like(word, unit) for unit in units) for word in typed[1:])
        if len(typed) == 1 and len(wanted) == 2 and any(unit in answer for unit in _UNITS):  # "5" answers "$5".
            return wanted[1] in _UNITS.values()
    if all(map(str.isalpha, wanted)) and "".join(typed) == "".join(wanted):
        return True
    return len(typed) == len(wanted) and all(map(_is_like, typed, wanted))


def tokens(text: str, *, keep_zeros: bool = False, keep_a: bool = False) -> list[str]:
    """Words, numbers and symbols; never none. Case, accents, punctuation and articles are dropped."""
    text = re.sub(r"[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", re.sub(r"[¼-¾⅐-⅞]", r" \g<0>", text))  # 10² is not 102.
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_SAME_SIGNS)).translate(_SAME_SIGNS)
    plain = regex.sub(r"(?<=[\p{Latin}\p{Greek}])\p{M}+|(?<=\p{L})'|\ufe0f", "", plain)
    plain = re.sub(r"\bper cent\b", "percent", plain)
    plain = regex.sub(r"(\p{Sc}) ?([\d.,]*\d)", r"\2\1", unicodedata.normalize("NFC", plain))  # $5 is said as 5$.
    found = [_UNITS.get(token, token.strip()) for token in _TOKEN.findall(plain)]
    found = [_plain_number(token, keep_zeros) if _is_number(token) else token for token in _with_digits(found)]
    # An "a" with no word after it is a name, as in "appendix A" and "A+".
    pairs = zip(found, [*found[1:], ""], strict=False)
    kept = [word for word, after in pairs if not _is_article(word, after) or (keep_a and word == "a")]
    return kept or [plain.strip()]


def has_number_first(text: str) -> bool:
    return _is_number(tokens(text)[0])


def _is_another_symbol(reply: str, answer: str, question: str) -> bool:
    """Asked for a symbol, Co is not CO. A reply with no capitals says nothing about them."""
    asks_for_symbol = bool(re.search(r"(?i)\b(symbol|formula)s?\b", question))
    differs_in_case = reply != answer and reply.casefold() == answer.casefold() and not reply.islower()
    return asks_for_symbol and differs_in_case and len(answer) <= _LONGEST_SYMBOL and not answer.islower()


def _is_article(word: str, after: str) -> bool:
    return word in _ARTICLES and (after[:1].isalnum() or _is_number(after))


def _is_number(token: str) -> bool:
    return token[-1:].isdigit()


def _plain_number(number: str, keep_zeros: bool) -> str:
    """1000 of "1,000", 5 of "5.00" and 0.5 of ",5". "1.000" may be either, and so equals only itself."""
    if re.fullmatch(r"-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", number):
        number = re.sub("[, ]", "", number)
    parts = re.fullmatch(r"(-?)0*(\d*)(?:[.,](\d+))?", number)
    if not parts or re.fullmatch(r"-?[1-9]\d{0,2}\.000", number):
        return number
    sign, whole, decimals = parts.groups("")
    decimals = decimals if keep_zeros else decimals.rstrip("0")
    return f"{sign}{whole or 0}.{decimals}".removesuffix(".")


def _with_digits(words: list[str]) -> Iterator[str]:
    """With "two hundred and twenty-one" as 221, but "one two" as two numbers."""
    total, room = 0, 0  # `room` is what the next word must be under to belong to the same number; 0 outside one.
    for word, after in zip(words, [*words[1:], ""], strict=False):
        if word in _SCALES:
            lower = total % (1000 * _SCALES[word] if word != "hundred" else 100)
            total, room = total - lower + (lower or 1) * _SCALES[word], _SCALES[word]
        elif word == "and" and room >= 100 and after in _NUMBERS:
            continue
        else:
            value = _NUMBERS.get(word)
            if room and (not value or value >= room):
                yield str(total)
                total, room = 0, 0
            if value is None:
                yield word
            else:
                total, room = total + value, 10 if value >= 20 else 1
    if room:
        yield str(total)


def _agree_on_yes_or_no(typed: str, wanted: str, question: str) -> bool:
    # Asked which element it is, N is not No.
    if min(len(typed), len(wanted)) == 1 and re.search(r"(?i)\b(what|which|name|give)\b", question):
        return False
    return any(typed in words and wanted in words for words in (_YES, _NO))


def _is_like(typed: str, word: str) -> bool:
    """The same but for a plural, or for one slip that makes no other word."""
    if typed == word or not (typed + word).isalpha() or min(len(typed), len(word)) < 3:
        return typed == word
    from rapidfuzz.distance import OSA

    from ai_inkblot.language.english.dictionaries import is_name, is_real_word

    if _pluralizer().singular(typed) == _pluralizer().singular(word):
        return not is_name(max(typed, word, key=len))  # Adams is not several of Adam.
    if len(word) < _SHORTEST_WITH_A_TYPO or typed[0] != word[0] or OSA.distance(typed, word) > 1:
        return False
    # Beside a word that the dictionary lacks, there is no telling a slip from another such word.
    return is_real_word(word) and not is_real_word(typed)


@cache
def _pluralizer() -> Any:
    from pluralizer import Pluralizer

    return Pluralizer()
