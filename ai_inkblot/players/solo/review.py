"""Where the AI went wrong in a game that stumped it."""

from ai_inkblot.games.solo.rules import State
from ai_inkblot.language.english.words import with_article
from ai_inkblot.language.teaching import is_about_the_card
from ai_inkblot.mind import Mind


def where_it_went_wrong(mind: Mind, state: State, thing: str) -> list[str]:
    """`mind` is the one that played, and has not yet learned from the game."""
    category, named = state.puzzle.category, with_article(thing)
    if thing not in mind.names:
        return [f"It had never heard of “{thing}”."]
    findings = []
    if thing not in mind.concepts(category):
        findings.append(f"It did not count {named} under “{category}”, so it was not looking for one.")
    for question in state.questions:
        expected = mind.answer(thing, question.text, category=category).yes
        if expected != question.yes and not is_about_the_card(mind.language, question.text, category):
            said, believed = ("yes", "no") if question.yes else ("no", "yes")
            findings.append(f"“{question.text}” You said {said}, and it believed {believed} for {named}.")
    return findings or [_missed_question(mind, state, thing)]


def _missed_question(mind: Mind, state: State, thing: str) -> str:
    guess, asked = state.attempts[-1].text, {each.text for each in (*state.questions, *state.unanswered)}
    opening = f"Your answers were what it expected of {with_article(thing)}, but it went for {with_article(guess)}."
    if guess not in mind.names:
        return opening
    questions, table = mind.language.question_bank()
    gaps = table[:, mind.names.index(thing)] - table[:, mind.names.index(guess)]
    telling = (questions[number] for number in (-gaps).argsort() if gaps[number] > 0.5)
    missed = next((each for each in telling if each not in asked and not mind.screen(each, state.puzzle.category)), "")
    return f"{opening} It should have asked: “{missed}”" if missed else opening
