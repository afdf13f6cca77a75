"""What a written answer says beyond its noun: the colour in "red car", the count and action in "two bears dancing"."""

from dataclasses import replace

from ai_inkblot.language.answers.evaluate import Picture
from ai_inkblot.language.english.words import base_form
from ai_inkblot.language.knowledge.facts import COLOURS, fact_columns, settle_opposites
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.knowledge.things import Things
from ai_inkblot.language.questions.meanings import Has, Not, PictureQuestion
from ai_inkblot.language.questions.phrases import phrase_of
from ai_inkblot.language.questions.wordings import shipped_wordings

_STATED = 0.98


def as_described(thing: Things, noun: Noun) -> Things:
    if not noun.extras:
        return thing
    facts, columns, wordings = thing.facts.copy(), fact_columns(), shipped_wordings()
    if set(noun.extras) & set(COLOURS):
        facts[:, [columns[colour] for colour in COLOURS]] = 0.2
    for word in noun.extras:
        match wordings.match(phrase_of([word])) or wordings.match(phrase_of(["have", word])):
            case Has(fact):
                facts[:, columns[fact]] = _STATED
            case Not(Has(fact)):
                facts[:, columns[fact]] = 1 - _STATED
    return replace(thing, facts=settle_opposites(facts))


def as_written(noun: Noun) -> Picture | None:
    """Stands in for a look at the card, if the words say anything of what is on it."""

    def picture(question: PictureQuestion) -> float:
        if question.kind == "count" and noun.count > 1:
            number = int(question.argument.lstrip("=>"))
            return 0.9 if (noun.count > number if question.argument[0] == ">" else noun.count == number) else 0.1
        if question.kind == "looks":
            return 0.9 if base_form(question.argument.split()[0]) in noun.extras else 0.4
        return 0.5

    return picture if noun.extras or noun.count > 1 else None
