"""What solo games teach. It is kept in the player's own notebook, and can be undone."""

from typing import TYPE_CHECKING

from ai_inkblot.engine import InvalidActionError
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.solo.codes import Challenge
from ai_inkblot.hosts.solo.record import Game

if TYPE_CHECKING:
    from ai_inkblot.language import Concept
    from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
    from ai_inkblot.mind import Mind


def named_thing(mind: "Mind", text: str, category: str) -> "tuple[str, Concept | None]":
    """Its name in the lexicon if it is there as spelt, and otherwise as it was typed."""
    from ai_inkblot.language.teaching import known_word

    word = checked_word(text)
    concept = known_word(mind.language, text, category)
    return concept.name if concept else word, concept


def checked_word(text: str) -> str:
    """The name in what was typed. A line such as "I don't know" is refused."""
    from ai_inkblot.language.teaching import NoWordError, word_of

    try:
        return word_of(text)
    except NoWordError as error:
        raise InvalidActionError(str(error)) from None


def lessons_of_challenge(challenge: Challenge) -> "list[Lesson]":
    from ai_inkblot.language.knowledge.corrections import Lesson

    if challenge.answers is None:
        return []
    thing, category = challenge.puzzle.secret, challenge.puzzle.category
    return [Lesson(thing, category), *(Lesson(thing, category, *answer) for answer in challenge.answers)]


def learn_from_stump(minds: Minds, notebook: "Notebook", game: Game) -> None:
    """The game has been saved, so a notebook that takes no more must not make it seem lost."""
    answers = {question.text: bool(question.yes) for question in game.table.state.questions}
    try:
        minds.teach(notebook, game.notes["thing"], game.puzzle.category, answers)
    except InkblotError as error:
        raise InkblotError(f"The game is saved, but nothing was learned from it. {error}") from None


def can_be_marked(game: Game) -> bool:
    """The answers of a challenge may be a person's, which are their own affair."""
    return game.table.is_over and game.puzzle.kind in ("daily", "practice")


def mark_wrong(minds: Minds, notebook: "Notebook", game: Game, number: int) -> None:
    """Teaches the opposite answer to one of the game's questions, counted from 1."""
    from ai_inkblot.language.teaching import is_about_the_card

    puzzle, questions = game.puzzle, game.table.state.questions
    if not can_be_marked(game):
        raise InvalidActionError("Answers can be marked at the end of a daily blot or a practice card.")
    if not 1 <= number <= len(questions):
        raise InvalidActionError("There is no such answer; give the number that stands before it.")
    question = questions[number - 1]
    if is_about_the_card(minds.untaught().language, question.answered, puzzle.category):
        raise InvalidActionError("That answer is about this one card, so there is nothing to learn from it.")
    minds.teach(notebook, puzzle.secret, puzzle.category, {question.answered: not question.yes})


def learned_about(notebook: "Notebook", game: Game) -> "list[Lesson]":
    """What the notebook now says of a finished game's thing."""
    subject = game.notes.get("thing", game.puzzle.secret), game.puzzle.category
    return [each for each in notebook.lessons() if (each.thing, each.category) == subject]
