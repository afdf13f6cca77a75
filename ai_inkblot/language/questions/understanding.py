"""Ruling 21: what a question is taken to ask in a category, and whether it can be answered. No secret comes here."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from ai_inkblot.language.english.words import base_form, word_set
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.questions.clauses import NEGATIONS
from ai_inkblot.language.questions.explain import as_question
from ai_inkblot.language.questions.matcher import Match, Matcher
from ai_inkblot.language.questions.meanings import (
    Always,
    Both,
    Either,
    Exceeds,
    Kind,
    Loose,
    Meaning,
    Not,
    PictureQuestion,
    Resembles,
    combine,
    leaves,
    negate,
)
from ai_inkblot.language.questions.parser import Parser
from ai_inkblot.language.questions.phrases import phrase_of
from ai_inkblot.language.questions.picture import may_be_about_the_thing
from ai_inkblot.language.questions.sentences import is_fragment
from ai_inkblot.language.questions.wordings import shipped_wordings

_SAME_ENOUGH = 0.5  # From this chance on, the matched question is answered in place of the one that was asked.
_SURELY_SAME = 0.7  # And from this one on, even where the grammar gave another reading.
_OPENINGS = ("does it have", "is it a", "is it in", "is it on")
_ASIDES = word_set("if when while because whenever like ,")


@dataclass(frozen=True)
class Understanding:
    meaning: Meaning
    is_known: bool = True
    wording: str | None = None  # The question that is answered, where that is not quite the one asked.
    nearest: tuple[Match, ...] = ()  # Of a question that is not known.


class Interpreter:
    def __init__(self, knowledge: Knowledge) -> None:
        self._entries = knowledge.entries
        self.matcher = Matcher(knowledge.encoder, knowledge.cache)
        self.parser = cache(lambda category: Parser(knowledge.nouns, shipped_wordings(category)))
        self.understand = lru_cache(maxsize=4096)(self._understand)
        self._matches = lru_cache(maxsize=256)(self._matches_for)

    def _understand(self, question: str, category: str) -> Understanding:
        words = self.parser(category).words(question)
        whole = self._read(words, category)
        if not whole.is_known or self._names_an_outsider(whole.meaning, category):
            whole = self._completed(words, category) or whole
        if whole.is_known:
            return whole
        # "Does it make a noise when you shake it?" is mostly its first part. The asker is shown that.
        aside = next((place for place, word in enumerate(words) if place >= 3 and word in _ASIDES), None)
        if aside and (main := self._read(words[:aside], category)).is_known and not main.wording:
            return replace(main, wording=as_question(main.meaning))
        return whole

    def _completed(self, words: list[str], category: str) -> Understanding | None:
        """With the words that went without saying. Among animals, "Red fur?" is no guess at fur."""
        if len(words) == 3 and words[:2] == ["is", "it"]:
            wholes = [["is", "it", "made", "of", words[2]]]
        else:
            wholes = [[*opening.split(), *words] for opening in _OPENINGS] if is_fragment(words) else []
        listed = [whole for whole in wholes if shipped_wordings(category).literal(phrase_of(whole))]
        for whole in listed or (wholes[:1] if is_fragment(words) else []):
            reading = self._read(whole, category)
            if reading.is_known and not self._names_an_outsider(reading.meaning, category):
                return replace(reading, wording=as_question(reading.meaning))
        return None

    def _read(self, words: list[str], category: str) -> Understanding:
        parsed = self.parser(category).read(words)
        if literal := shipped_wordings(category).literal(phrase_of(words)):
            # Among animals, "Is it a baby?" asks about age.
            is_about_being = as_question(literal).startswith(("Is", "Are"))
            is_misread = _is_loose(parsed) or (is_about_being and self._names_an_outsider(parsed, category))
            return Understanding(literal if is_misread else parsed)
        if _is_a_plain_guess(words, parsed):
            return Understanding(parsed)
        if len(leaves(parsed)) == 1 and not _is_doubtful(parsed) and not self._names_an_outsider(parsed, category):
            return Understanding(parsed)
        return self._by_matching(words, parsed, category)

    def _by_matching(self, words: list[str], parsed: Meaning, category: str) -> Understanding:
        """The known question that asks the same as the whole, or else one for each clause that needs it."""
        is_negated = sum(word in NEGATIONS for word in words) % 2 == 1
        plain = " ".join(word for word in words if word not in NEGATIONS and word != ",")
        nearest = [replace(each, meaning=negate(each.meaning, is_negated)) for each in self._matches(plain, category)]
        # A question that was cut into clauses may have been cut wrongly, so each needs a closer match.
        resolved = self._with_matches(parsed, category, _SAME_ENOUGH if len(leaves(parsed)) == 1 else _SURELY_SAME)
        bar = _SAME_ENOUGH if _is_loose(resolved) else _SURELY_SAME
        # Which half of "wings but no feathers" is denied would be lost in a match of the whole.
        can_match_whole = len(leaves(parsed)) == 1 or not (is_negated or {"and", "or", "but"} & set(words))
        if nearest and nearest[0].chance >= bar and can_match_whole and not isinstance(parsed, Always):
            return Understanding(nearest[0].meaning, wording=as_question(nearest[0].meaning))
        if _is_loose(resolved):
            return Understanding(resolved, is_known=False, nearest=tuple(nearest))
        is_as_asked = resolved == parsed and (len(leaves(parsed)) == 1 or not can_match_whole)
        return Understanding(resolved, wording=None if is_as_asked else as_question(resolved))

    def _names_an_outsider(self, meaning: Meaning, category: str) -> bool:
        """Whether it seems to guess at something that only other categories hold."""
        rows = [leaf.noun.row for leaf in leaves(meaning) if isinstance(leaf, Kind) and leaf.noun.row is not None]
        homes = [self._entries[row].categories for row in rows]
        return bool(category) and any(home and category not in home for home in homes)

    def _with_matches(self, meaning: Meaning, category: str, bar: float) -> Meaning:
        """With each clause that has no known wording replaced by the question that asks the same, if one does."""
        match meaning:
            case Not(part):
                return negate(self._with_matches(part, category, bar))
            case Always(part):
                return Always(self._with_matches(part, category, bar))
            case Both(parts) | Either(parts):
                return combine(type(meaning), [self._with_matches(part, category, bar) for part in parts])
            case Loose(said=said):
                matches = self._matches(said, category)
                return matches[0].meaning if matches and matches[0].chance >= bar else meaning
        return meaning

    def _matches_for(self, clause: str, category: str) -> list[Match]:
        return self.matcher.matches(phrase_of(clause.split()), category)


def _is_loose(meaning: Meaning) -> bool:
    return any(isinstance(leaf, Loose) for leaf in leaves(meaning))


def _is_a_plain_guess(words: list[str], meaning: Meaning) -> bool:
    """Such as "Is it a big bat?", which no other question may stand in for."""
    names = [leaf.noun.name for leaf in leaves(meaning) if isinstance(leaf, Kind) and leaf.noun.row is not None]
    is_naming = len(words) <= 5 and {*words[:2]} == {"is", "it"}
    return is_naming and not _is_loose(meaning) and any(name.endswith(base_form(words[-1])) for name in names)


def _is_doubtful(meaning: Meaning) -> bool:
    """Whether a question written for the tables may be better than what the grammar made of the words."""
    match leaves(meaning)[0]:
        case Loose() | Resembles():
            return True
        case PictureQuestion("looks") as question:
            return may_be_about_the_thing(question)
        case Kind(noun):
            return noun.row is None
        case Exceeds(other=other):
            return not isinstance(other, float) and other.row is None
    return False
