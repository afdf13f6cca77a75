"""Marking an AI Patient's answer wrong at a table. Everyone sees the mark, and the lesson is the marker's own."""

from ai_inkblot.engine import IllegalActionError
from ai_inkblot.games.inkblot import Reveal
from ai_inkblot.hosts.inkblot import seating
from ai_inkblot.hosts.inkblot.marking import markable
from ai_inkblot.hosts.inkblot.settings import InkblotMatch
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web.inkblot.workers import RemoteThinker


async def teach(thinker: RemoteThinker, match: InkblotMatch, person: Person, message: Json) -> None:
    reveal, number = _marked(match, message)
    pupil = thinker.taught_by(match.notebooks[person.id])
    await pupil.mark_wrong(reveal.secret, reveal.category, reveal.questions[number])


def show_mark(match: InkblotMatch, person: Person, message: Json) -> None:
    reveal, number = _marked(match, message)
    match.notes.setdefault("wrong", {}).setdefault(f"{reveal.number} {number}", person.name)


def withdraw_mark(match: InkblotMatch, person: Person, message: Json) -> None:
    """Someone else's mark stays."""
    reveal, number = _marked(match, message)
    marks, key = match.notes.get("wrong", {}), f"{reveal.number} {number}"
    if marks.get(key) == person.name:
        del marks[key]


def listed(notebook: Notebook, undone: object = None) -> Json:
    """The latest first. `undone` is the number of a lesson to undo before listing them, as the page sent it."""
    if type(undone) is int:
        notebook.undo(undone)
    lessons = [
        {"number": each.number, "text": each.in_words, "thing": each.thing, "question": each.question, "yes": each.yes}
        for each in reversed(notebook.lessons())
    ]
    return {"lessons": lessons, "is_owner": notebook.is_the_machines}


def _marked(match: InkblotMatch, message: Json) -> tuple[Reveal, int]:
    """The reveal, and the number of the question in it that the message is about."""
    reveal, number = seating.reveal_showing(match), message.get("number")
    questions = markable(reveal) if reveal and message.get("round") == reveal.number else ()
    if not (reveal and type(number) is int and number in range(len(questions))):
        raise IllegalActionError("Only an AI Patient's answer can be marked wrong, while its reveal is showing.")
    return reveal, number
