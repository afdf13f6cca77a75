"""From a cell that a person typed to the things that they named."""

import html
import re

from ai_inkblot.language.english.words import name_key, words_of
from ai_inkblot.study.coding import Code, words
from ai_inkblot.study.people.foreign import is_foreign, is_foreign_refusal

NOT_ENGLISH = "not English"
_FILLER = (
    r"(?:i|im|ive|id|it|its|this|that|thats|there|theres|is|am|are|have|has|looks?|like|see|can|got|sorry|honestly|"
    r"really|definitely|certainly|absolutely|literally|still|again|also|just|to|be|honest|well|um+|hm+|uh+|oh|ok) "
)
_DENIAL = re.compile(
    rf"(?:{_FILLER})*(?:no(?! \w+ sign)|not|never|neither|nor|none|nothing|nothin|nada|unable|cannot|"
    r"(?:can|ca|could|do|does|did|is|have|would) ?no?t|(?:hard|difficult|impossible) to|too (?:hard|difficult|vague))\b"
)
_NON_ANSWER = re.compile(
    rf"(?:{_FILLER})*(?:nothingness|nope|nah|zilch|nil|null|nan?|n a|idk|dk|dunno|unsure|unknown|unclear|"
    r"uncertain|skip|skipped|pass|missing|blank|empty|undefined|who knows|(?:drawing|drew|draw) a blank|"
    r"(?:my )?mind (?:is|went) blank|"
    r"give up|stumped|xx+|um+|hm+|uh+|sorry|really|honestly|honest|unfortunately|(?:prefer|rather) not.*)"
    r"(?: (?:really|sorry|here|again|lol|this(?: one)?))*"
)
_BETWEEN_CLAUSES = re.compile(
    r"(?i)[,.;:!?…(]| [-–—] |\b(?:but|just|only|maybe|perhaps|possibly|though|although|except|besides|apart from|"
    r"other than|more like|if|whether|between|unsee|help seeing|stop seeing)\b"
)
_ASSURANCE = re.compile(
    r"(?i)\b(?:(?:no|without(?: a| any)?|beyond(?: a| any)?) (?:doubt|question)(?: about it)?|none other than|"
    r"no mistaking|no kidding|no joke)\b(?! mark)"
)
# All up to the last place where the writer takes back what they said.
_RETRACTED = re.compile(
    r"(?i)(?:.*[,.?!…–—-]\s*|.* but |^|.*\s(?=wait|no wait))(?:(?:wait|actually|oh|hm+),? )?"
    r"(?:(?:no|nope|nah)(?:,? (?:wait|actually))?(?=\s*(?:[,.!…–—]|- |$)| (?:an?|it['’]?s|it is|more like) )|no wait|"
    r"(?:scratch that|i mean|or rather|on second thoughts?|actually)(?=\W+\w))\W*"
)
# What a program writes where nothing was typed. A person's "N/A" or "none" says that they saw nothing.
_BLANK = re.compile(r"""-\d+|9{2,4}|NA|NaN|nan|null|NULL|undefined|character\(0\)|[\[{][\s"',]*[\]}]""")
_LIST = re.compile(r"""\[\s*["'].*["']\s*\]""", re.DOTALL)
_MARKUP = re.compile(r"</?(b|i|p|br|em|strong|span|div|li|ul|font)\b[^<>]*>", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:^|,?\s)\(?[1-9][.)](?!\d)")
_MOST_WORDS_IN_A_LIST = 4


def is_sighting(text: str) -> bool:
    """False for "nothing", "don't know", "not a bat", "N/A" and "?"."""
    return bool(_affirmed(text))


def code_of(text: str, *, verbatim: bool) -> Code:
    if is_foreign(text):
        if is_foreign_refusal(text):
            return Code("", None, "read as no sighting")
        return Code(as_typed(text), None, NOT_ENGLISH)
    if not (seen := _affirmed(text)):
        is_plain = len(words_of(text)) < 2 or re.search(r"(?i)(no|any)thing|know|idea|sure", text)
        return Code("", None, "" if is_plain else "read as no sighting")
    code = words().code(seen)
    code = code if seen.strip() == _ASSURANCE.sub("", text).strip() else code._replace(doubt="a denial was left out")
    return code._replace(name=as_typed(text)) if verbatim else code


def _affirmed(text: str) -> str:
    """The text, or what is left of it without its denials: "a moth" of "not a bat, more like a moth"."""
    if _BLANK.fullmatch(text):
        return ""
    if not name_key(text):
        return text if any(ord(letter) >= 0x2600 and not letter.isalnum() for letter in text) else ""
    if words().is_listed(text):
        return text
    text = _ASSURANCE.sub("", text[:1000])
    if retracted := _RETRACTED.match(text):
        text = text[retracted.end() :]
    clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(text) if name_key(clause)]
    kept = [clause for clause in clauses if not _denies(name_key(clause))]
    if _NON_ANSWER.fullmatch(name_key(text)) or not kept:
        return ""
    return text if len(kept) == len(clauses) else next(filter(words().is_thing, kept), "")


def _denies(clause: str) -> bool:
    return bool(_DENIAL.match(clause) or _NON_ANSWER.fullmatch(clause))


def answers_in(cell: str) -> list[str]:
    """ "bat|moth" and "a bat, or a moth" are two answers each; "tall, skinny man" is one."""
    if _BLANK.fullmatch(cell):
        return []
    # Web forms leave their markup behind.
    cell = html.unescape(_MARKUP.sub(lambda tag: "\n" * (tag[1].lower() in ("br", "li")), cell))
    if _LIST.fullmatch(cell):
        cell = re.sub(r"""["']\s*,\s*["']""", "|", cell[1:-1].strip()[1:-1])
    if _NUMBERING.match(cell):
        cell = _NUMBERING.sub("|", cell)
    answers: list[str] = []
    cell = re.sub(r"(?i),(?= i (think|guess)\W*$)", "", cell)
    for part in filter(None, map(str.strip, re.split(r"[|;；\n]", cell))):
        pieces = [piece.strip() for piece in re.split(r"(?i)[,/，、]\s*(?:and\s)?|\bor\s", part) if piece.strip()]
        is_list = (
            len(pieces) > 1
            and not is_foreign(part)
            and _affirmed(part) == part
            and all(len(piece.split()) <= _MOST_WORDS_IN_A_LIST for piece in pieces)
            and sum(map(words().is_thing, pieces)) > 1
        )
        answers += pieces if is_list else [part]
    return answers


def name_of(text: str, *, verbatim: bool) -> str:
    """Two answers agree, or an answer and a label, when this is the same for both."""
    return as_typed(text) if verbatim or is_foreign(text) else words().name_of(text)


def as_typed(text: str) -> str:
    return " ".join(text.casefold().split())
