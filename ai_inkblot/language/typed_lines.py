"""Telling a name from a question, and a new question from an old one."""

import re

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import base_form, is_plural, singulars, with_article, word_set, words_of
from ai_inkblot.language.language import Language
from ai_inkblot.language.questions.meanings import Kind, Resembles, Spelling, leaves, negate
from ai_inkblot.language.questions.sentences import ASKING_WORDS, AUXILIARIES, LONGEST_QUESTION

_LONGEST_NAME = 7  # Words.
_ARTICLES = word_set("a an the some")
_PREPOSITIONS = word_set(
    "of from for with in on at by to under above below inside outside near over around up down out"
)
_IN_A_SENTENCE = AUXILIARIES | ASKING_WORDS | word_set("it its they there you u i than not")
_NAMING = re.compile(
    r"(?:^|\b)(?:(?:is|was|could|might) (?:it|that|this)(?: be)?|are (?:they|those|these)|it(?:['’]?s| is| must be)|"
    r"(?:do|did|can) you see|are you thinking of|looks? like|my guess is|i guess|i see|(?:what|how) about|^maybe)"
    r"(?: (?:maybe|perhaps|just|like|spelled|spelt|called|(?:an?|some) (?:kind|sort|type) of))* (?=\S)",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"[?!.(].*|,? \b(maybe|perhaps|then|lol|by any chance|or something|or not)\W*$", re.IGNORECASE
)
_MUSING = re.compile(
    r"^(?:(?:h+m+|u+m+|o+h+|ok|okay|so|well|maybe|perhaps|probably|must be|guess|i (?:think|bet|guess|say|reckon))"
    r"[\s,.:]+)+",
    re.IGNORECASE,
)
_CHATTER = re.compile(
    r"y|n|yes|yeah|yep|no|nope|ok|okay|h+m+|u+h*m+|uh+|hi|hello|hey|lol|(ha)+|thanks|help|what|idk|dunno|"
    r"i (dont|do not) know|no idea"
)


def is_chatter(text: str) -> bool:
    return bool(_CHATTER.fullmatch(" ".join(words_of(text))))


def without_musing(text: str) -> str:
    """The "moth" in "hmm, i think moth"."""
    return _MUSING.sub("", text) or text


def with_subject(text: str) -> str:
    """A whole question for a clipped one: "Is it made of zinc?" for "made of zinc". Any other line is unchanged."""
    words, rest = words_of(text), text.partition(" ")[2].rstrip("?")
    if len(words) < 2 or not _IN_A_SENTENCE.isdisjoint(words):
        return text
    if not (_begins_with_a_verb(words) or words[0] in _PREPOSITIONS):
        return text
    verb = _verb_in(words[0]) if words[0].endswith("s") else None
    return f"Does it {verb} {rest}?" if verb else f"Is it {words[0]} {rest}?"


def name_in(text: str) -> str:
    """What follows "is it" or the like, spelt as it was typed: "moth" in "hmm, is it a moth?"."""
    name = _AFTERTHOUGHT.sub("", _NAMING.split(text)[-1]).strip()
    return re.sub(r"(?i)^(an?|the) (?=\S)", "", name)


def guessed_name(language: Language, question: str, category: str) -> str | None:
    """The name in a question that was handed back as a guess."""
    if _NAMING.search(question) and _IN_A_SENTENCE.isdisjoint(words_of(name := name_in(question))):
        return name
    for leaf in leaves(language.understand(question, category).meaning):
        if isinstance(leaf, Kind | Resembles):
            return leaf.noun.name
        if isinstance(leaf, Spelling):
            return leaf.argument
    return None


def unknown_name(language: Language, question: str, category: str) -> str | None:
    """The name in "is it a snorfle?", which could only get "I don't know" as a question."""
    found = re.fullmatch(r"(?i)is it an? ([^\W\d_]+)\W*", question)
    return found[1] if found and not language.understand(question, category).is_known else None


def is_bare_noun(language: Language, text: str, category: str) -> bool:
    """Whether the line only names something, as "moth" and "two bears dancing" do, and "made of bone" does not."""
    words = words_of(text)
    if not words or len(words) > _LONGEST_NAME or len(text) > LONGEST_QUESTION:
        return False
    if _is_a_name(language, words, category):
        # A question mark turns a broad word, such as "bird?" or "wings?", into a question.
        return "?" not in text or language.screen(text, category) is not None or _is_a_guess(language, words, category)
    if _is_a_choice_of_guesses(language, words, category):
        return True
    if not _IN_A_SENTENCE.isdisjoint(words) or _begins_with_a_verb(words) or words[0] in _PREPOSITIONS:
        return False
    concept, asked = language.find(text, category), language.understand(text, category)
    if asked.is_known and not any(isinstance(leaf, Kind) for leaf in leaves(asked.meaning)):
        # "Flying bat" could be read as a question about flying.
        ends_in_a_name = len(words) > 1 and concept and category in concept.categories and words[-1] == concept.name
        return bool(ends_in_a_name) or ("?" not in text and _is_a_solid_noun(words))
    if "?" in text and len(words) > 1 and not (concept and category in concept.categories):
        return False  # "Stiff wings?"
    return concept is not None or words[0] in _ARTICLES or not wordnet.senses(words[-1], wordnet.ADJECTIVE)


def as_question(language: Language, noun: str, category: str) -> str | None:
    """The question that a bare noun such as "wings" may have stood for, if it can be asked and answered."""
    question = as_having(language, f"{noun.rstrip('?!. ')}?", category)
    asked = language.understand(question, category)
    if not asked.is_known or language.screen(question, category) is not None:
        return None
    # "Banana?" is only loosely like "Does it like bananas?", and nobody who typed it meant that.
    return None if asked.wording and _is_a_guess(language, words_of(noun), category) else asked.wording or question


def as_having(language: Language, text: str, category: str) -> str:
    """Spells out "wings?" as "Does it have wings?" where that is what the lone word is taken to ask."""
    words = words_of(text)
    if len(words) != 1 or _is_a_guess(language, words, category):
        return text
    having = f"Does it have {words[0] if is_plural(words[0]) else with_article(words[0])}?"
    if language.understand(text, category).meaning != language.understand(having, category).meaning:
        return text  # "Water?" is not about having any.
    return having if _is_a_solid_noun(words) and _is_understood_exactly(language, having, category) else text


def asks_the_same(language: Language, question: str, earlier: str, category: str, *, is_loosely: bool) -> bool:
    """Whether the earlier answer settles the question. `is_loosely` counts its opposite, and one that is only near."""
    if words_of(question) == words_of(earlier):
        return True
    new, old = language.understand(question, category), language.understand(earlier, category)
    if not (new.is_known and old.is_known):
        return False
    if is_loosely:
        return old.meaning in (new.meaning, negate(new.meaning))
    return old.meaning == new.meaning and not (new.wording or old.wording)


def _is_understood_exactly(language: Language, question: str, category: str) -> bool:
    asked = language.understand(question, category)
    return asked.is_known and not asked.wording


def _is_a_name(language: Language, words: list[str], category: str) -> bool:
    """Whether the words are, with no more and no less, what one of the concepts is called."""
    name = " ".join(words[1:] if words[0] in _ARTICLES else words)
    concept = language.find(name, category)
    names = (concept.name, concept.plural, *concept.synonyms) if concept else ()
    return name in (" ".join(words_of(each)) for each in names)


def _is_a_choice_of_guesses(language: Language, words: list[str], category: str) -> bool:
    """Such as "bat or moth", but not "bird or fish"."""
    choices = " ".join(words).split(" or ")
    return len(choices) > 1 and all(_is_a_guess(language, each.split(), category) for each in choices)


def _is_a_guess(language: Language, words: list[str], category: str) -> bool:
    """Whether the words name a thing of the category that is too narrow to be asked about (rule 13)."""
    concept = language.find(" ".join(words), category) if _is_a_name(language, words, category) else None
    if concept is None or category not in concept.categories:
        return False
    return language.screen(f"Is it {with_article(concept.name)}?", category) is not None


def _is_a_solid_noun(words: list[str]) -> bool:
    """Such as "wings" or "a tail", but not "red" or "four legs"."""
    if words[0] in _ARTICLES:
        return len(words) == 2
    word = base_form(words[0])
    is_solid = wordnet.senses(word, wordnet.CONCRETE) and not wordnet.senses(words[0], wordnet.ADJECTIVE)
    return len(words) == 1 and bool(is_solid)


def _begins_with_a_verb(words: list[str]) -> bool:
    """Such as "made of bone" or "lives in water", but not "man with a hat" or "wings of a bat"."""
    first, is_linked = words[0], len(words) > 1 and words[1] in _PREPOSITIONS
    if _verb_in(first) is None:
        return False
    if first.endswith("s"):
        return len(words) > 1 and words[1] not in ("of", "and", "or") and not words[1].endswith("ing")
    return is_linked


def _verb_in(word: str) -> str | None:
    """The plain verb, if the word is another form of one."""
    forms = (base_form(word), *singulars(word))
    return next((form for form in forms if form != word and wordnet.senses(form, wordnet.VERB)), None)
