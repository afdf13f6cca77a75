"""What is beside the card at each moment. Everything here is built from views, so it cannot leak a secret."""

from collections.abc import Sequence

import wcwidth

from ai_inkblot.cli.inkblot import notes
from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.screen import Scene
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.cli.terminal.text import ACCENT, BLANK, BOLD, FAINT, GOOD, Line, Span, line, padded
from ai_inkblot.games.inkblot import Phase, Question, Reveal, View, Write
from ai_inkblot.games.inkblot.setup import WINNING_SCORE
from ai_inkblot.hosts.inkblot.awards import awards
from ai_inkblot.hosts.inkblot.narration import what_and_where, with_unanswered

_LONGEST_NAME_IN_A_TABLE = 12


def table(view: View, turn: int | None = None) -> Scene:
    """The round being played. `turn` is how the Patient is holding the card before writing."""
    picture = Picture(view.face, view.turn if turn is None else turn)
    title = _title(view)
    heads = [[*title, BLANK, *_score_table(view), BLANK], [*title, _score_line(view), BLANK], title]
    if view.phase is Phase.AWARD:
        guesses = _guesses(view)
        return Scene((view.round_number, view.phase), picture, [(head, guesses) for head in heads], guesses)
    history = with_unanswered(view.questions, view.dropped)
    with_names, bare = ([_question(view, each, named) for each in history] for named in (True, False))
    panels = [(heads[0], with_names), (heads[0], bare), (heads[1], bare)]
    return Scene(view.round_number, picture, panels, [*title, *_score_table(view), *with_names], newest_last=True)


def welcome(view: View) -> Scene:
    scene = table(view)
    head = [line((ACCENT, "I N K B L O T")), BLANK]
    story = [
        line("The ", (BOLD, "Patient"), " secretly writes down what this blot looks like."),
        BLANK,
        line("The ", (BOLD, "Doctors"), " ask yes-or-no questions, then guess."),
        BLANK,
        line(f"The closest guesses win cubes, and {WINNING_SCORE} cubes win the game."),
    ]
    opponents = notes.company(view.seats)
    company = [BLANK, line((FAINT, "The AI players:")), *opponents] if opponents else []
    names = [BLANK, line((FAINT, "At the table: "), ", ".join(seat.name for seat in view.seats))]
    panels = [(head, story + company), (head, story + names), (head, story)]
    return Scene("welcome", scene.picture, panels, head + story + company)


def reveal(view: View, slides: Slides) -> Scene:
    """The round that has just ended."""
    last = view.history[-1]
    head = [*notes.sighting(last), *slides.lines, BLANK]
    scores, brief = _score_table(view, last), [_score_line(view)]
    # Short of room, a person most wants to know why an AI Patient gave the cubes as it did.
    is_ai = view.seats[last.patient].is_ai
    versions = [(True, True, scores), (not is_ai, True, scores), (not is_ai, True, brief), (False, False, scores)]
    panels = [
        (head, [*notes.verdicts(last, why_guessed=guessed, why_awarded=awarded), BLANK, *tally])
        for guessed, awarded, tally in [*versions, (False, False, brief)]
    ]
    transcript = [*notes.round_notes(last, slides), BLANK, *scores]
    return Scene((last.number, "reveal"), slides.picture, panels, transcript)


def ending(view: View) -> Scene:
    last = view.history[-1]
    names = [view.seats[seat].name for seat in view.winners]
    result = f"{names[0]} won!" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} share the win!"
    head = [line((GOOD, result)), BLANK, *_score_table(view)]
    seen = [line((FAINT, f"{r.authors(Write)[0].name} saw "), what_and_where(r)[0], hang=2) for r in view.history]
    honours = [line((ACCENT, f"{each.title}: "), each.in_words, hang=2) for each in awards(view.history)]
    honours += [BLANK] if honours else []
    transcript = [*head, BLANK, *honours][:-1]
    return Scene("ending", Picture(last.face, last.turn), [([*head, BLANK], [*honours, *seen])], transcript)


def _title(view: View) -> list[Line]:
    stage = {
        Phase.WRITE: "a new card",
        Phase.QUESTIONS: f"lap {view.lap} of {view.max_laps}" if view.lead is None else "last lap",
        Phase.GUESS: "guesses",
        Phase.AWARD: "the award",
    }[view.phase]
    if view.cutthroat:
        stage += " · cut-throat"
    lines = [
        line((BOLD, f"Round {view.round_number}"), (FAINT, f" · {stage}")),
        line("Category: ", (ACCENT, view.category), hang=2),
    ]
    if view.phase is not Phase.AWARD:
        for what, text in (("You see: ", view.secret), ("Your guess: ", view.own_guess)):
            lines += [line(what, (BOLD, text), hang=2)] if text else []
    return lines


def _role(view: View, seat: int) -> str:
    return "Patient" if seat == view.patient else "Lead" if seat == view.lead else ""


def _score_table(view: View, last: Reveal | None = None) -> list[Line]:
    width = max(wcwidth.width(seat.name) for seat in view.seats)
    lines = []
    for number, (seat, score) in enumerate(zip(view.seats, view.scores, strict=True)):
        won = last.points(number) if last else 0
        before, after = min(score - won, WINNING_SCORE), min(score, WINNING_SCORE)
        track = [("", "◆" * before), (GOOD, "◆" * (after - before)), (FAINT, "·" * (WINNING_SCORE - after))]
        note = (GOOD, f" +{won}" if won else "") if last else (ACCENT, f" {_role(view, number)}".rstrip())
        name = ("" if seat.is_ai else BOLD, padded(seat.name, width + 1))
        lines.append(line(name, *(track if width <= _LONGEST_NAME_IN_A_TABLE else ()), f"{score:3}", note))
    return lines


def _score_line(view: View) -> Line:
    spans: list[Span] = []
    for number, (seat, score) in enumerate(zip(view.seats, view.scores, strict=True)):
        style = "" if seat.is_ai else BOLD
        role = _role(view, number) if view.phase is not Phase.WRITE else ""
        text = f"{seat.name} {score} ({role})" if role else f"{seat.name} {score}"
        spans += [(style, text.replace(" ", "\xa0")), ("", "  ")]
    return line(*spans[:-1])


def _question(view: View, question: Question, is_named: bool) -> Line:
    name = (FAINT, f" {view.seats[question.doctor].name}" if is_named else "")
    if question.dropped_after is not None:
        return line((FAINT, f" ?  {question.text} (I don't know)"), name, hang=4)
    text = (BOLD if question.yes is None else "", question.answered)
    return line(notes.answer_mark(question), text, notes.changes(question), name, hang=4)


def _guesses(view: View) -> Sequence[Line]:
    listed = [line((ACCENT, f" {number}  "), text, hang=4) for number, text in enumerate(view.guesses, 1)]
    return [line("The answer: ", (BOLD, view.secret or ""), hang=2), line((FAINT, "The guesses, shuffled:")), *listed]
