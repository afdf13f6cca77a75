"""Questions about the word that the Patient wrote."""

import re
from collections.abc import Callable

from ai_inkblot.language.questions.meanings import Meaning, Spelling, negate
from ai_inkblot.language.questions.quantities import read_count

_LETTERS = r"(?:(?:the )?letters? |an? )?(vowel|consonant|[a-z]+)"


def read_spelling(words: list[str]) -> Meaning | None:
    line = " ".join(word for word in words if word != ",")
    if found := re.search(
        r"\b(?:between|from) ([a-z]) (?:and|to|through) ([a-z])\b|\bwith ([a-z]) (?:to |through )?([b-z])$", line
    ):
        first, last = sorted(filter(None, found.groups()))
        if re.search(r"start|begin|letter|initial", line) and (found[3] != "a" or re.search(r" (to|through) ", line)):
            return Spelling("starts between", first + last)
    if found := re.search(r"\b(first|second|last) half of the alphabet", line):
        return negate(Spelling("starts between", "am"), found[1] != "first")
    if found := re.search(r"\b(before|after) (?:the letter )?([a-z])(?: in the alphabet| alphabetically)?$", line):
        return negate(Spelling("starts between", found[2] + "z" if found[1] == "before" else "a" + found[2]))
    if found := re.search(
        rf"\b(?:(?:start|begin|beginn)(?:s|ing)? with|(?:first letter|initial)(?: of \w+ \w+)?(?: is)?) {_LETTERS}$",
        line,
    ):
        return Spelling("starts with", found[1])
    if found := re.search(
        rf"\b(?:(?:end|finish)(?:s|es|ing)? (?:with|in)|last letter(?: of \w+ \w+)?(?: is)?) {_LETTERS}$", line
    ):
        return Spelling("ends with", found[1]) if len(found[1]) < 4 or found[1] in ("vowel", "consonant") else None
    if found := re.search(
        r"\b(?:(?:have|has|contains?|there|got|includes?|with) (?:the letter|a letter|an?)|contains?) "
        r"([a-z])(?: in .*)?$",
        line,
    ):
        return Spelling("contains", found[1])
    if re.search(r"\b(double|doubled|repeated) letters?\b", line):
        return Spelling("has a double letter", "")
    if found := re.search(r"\brhymes? with (\w+)$", line):
        return Spelling("rhymes with", found[1])
    if found := re.search(r"\bspel(?:led|t|l it) (?!with)([a-z ]+)$", line):
        return Spelling("is spelled", found[1].replace(" ", ""))
    if found := re.search(r"\b(long|short) (?:word|name)$|\b(?:word|name) (long|short)$", line):
        return negate(Spelling("letters", "7 inf"), "short" in found.groups())
    line = line.replace("longer than", "more than").replace("shorter than", "fewer than").replace("a single", "one")
    if found := re.search(
        r"((?:\w+ than |at \w+ |over |under )?\w+(?: or \w+)?) (letter|word|syllable)s?(?: long| word| in .*)?$", line
    ):
        span = read_count(found[1])
        return span and Spelling(found[2] + "s", f"{span[0]:g} {span[1]:g}")
    return None


def spelling_test(question: Spelling) -> Callable[[str], bool]:
    test, argument = question.test, question.argument
    if test in ("letters", "words", "syllables"):
        least, most = map(float, argument.split())
        counts: dict[str, Callable[[str], int]] = {
            "letters": lambda name: sum(map(str.isalpha, name)),
            "words": lambda name: len(name.split()),
            "syllables": lambda name: sum(map(_syllables, name.split())),
        }
        return lambda name: least <= counts[test](name) <= most
    letters = {"vowel": "[aeiou]", "consonant": "[b-df-hj-np-tv-z]"}.get(argument, argument)
    patterns = {
        "starts with": f"^{letters}",
        "ends with": f"{letters}$",
        "contains": letters,
        "starts between": f"^[{argument[:1]}-{argument[1:]}]",
        "has a double letter": r"(\w)\1",
        "is spelled": f"^{letters}$",
        "rhymes with": re.sub(r"^.*?(?=[aeiouy]+[^aeiouy]*e?$)", "(?<![aeiou])", argument, count=1) + "$",
    }
    pattern = re.compile(patterns[test])
    return lambda name: bool(pattern.search(name.replace(" ", "")))


def _syllables(word: str) -> int:
    word = re.sub(r"(?<=[aeiouy][^aeiouy])e(?=[^aeiouyrlnt][^aeiouy]|s?$)|(?<=[^aeiouyl])e$", "", word)
    return max(1, len(re.findall(r"[aeiouy]+", word)) + len(re.findall(r"(?<![cst])i[ao]|eo(?!p)", word)))
