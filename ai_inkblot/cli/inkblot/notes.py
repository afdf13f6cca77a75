"""A finished round in words: who saw what, and why."""

from collections.abc import Iterable, Sequence

from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.cli.terminal.text import ACCENT, BAD, BLANK, BOLD, FAINT, GOOD, Line, Span, line
from ai_inkblot.engine import Seat
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    CantSay,
    HandOver,
    Pass,
    Question,
    Reveal,
    TakeBack,
    TakeToken,
    TimeOut,
    Write,
)
from ai_inkblot.hosts.inkblot.exhibits import round_candidates
from ai_inkblot.hosts.inkblot.narration import answer_word, narration, what_and_where
from ai_inkblot.players import PERSONALITIES

_INDENT = 4


def company(seats: Sequence[Seat]) -> list[Line]:
    blurbs = {each.name: each.blurb for each in PERSONALITIES}
    return [
        line((BOLD, seat.name), (FAINT, f" {blurbs.get(seat.personality, '')}"), hang=2)
        for seat in seats
        if seat.personality
    ]


def sighting(reveal: Reveal) -> list[Line]:
    what, where = what_and_where(reveal)
    return [
        line((BOLD, f"Round {reveal.number}"), (FAINT, f" · {reveal.category}")),
        line(f"{reveal.authors(Write)[0].name} saw ", (ACCENT, what), where),
    ]


def verdicts(reveal: Reveal, *, why_guessed: bool, why_awarded: bool) -> list[Line]:
    """The guesses, best first, with the Doctors' and the Patient's reasons if they are wanted."""
    awarded = reveal.reasons(Award)[0].splitlines()
    lines = []
    for position, guess in sorted(enumerate(reveal.guesses), key=lambda each: -each[1].cubes):
        token = (
            (GOOD, " +1 token")
            if guess.doctor == reveal.bonus
            else (FAINT, " (token)" if guess.doctor == reveal.lead else "")
        )
        cubes = [(GOOD, "◆" * guess.cubes), (FAINT, "·" * (3 - guess.cubes))]
        lines.append(line(*cubes, f" {reveal.guesser(guess).name}: ", (BOLD, guess.text), token, hang=_INDENT))
        if why_guessed:
            lines += _asides(guess.reason.splitlines())
        if why_awarded and len(awarded) == len(reveal.guesses):
            lines += _asides([awarded[position]], reveal.authors(Award)[0])
    return lines


def slides_of(reveal: Reveal) -> Slides:
    return Slides.of(reveal.face, round_candidates(reveal))


def round_notes(reveal: Reveal, slides: Slides) -> list[Line]:
    """Everything that was said in a round, with the thinking behind it."""
    lines = [*sighting(reveal), *_asides(reveal.reasons(Write)[0].splitlines())]
    lines += [*_asides([slides.caption]), BLANK]
    lines += [*verdicts(reveal, why_guessed=True, why_awarded=True), BLANK]
    exchanges = iter(zip(reveal.questions, reveal.reasons(Answer), reveal.authors(Answer), strict=True))
    for move, mover in zip(reveal.moves, reveal.movers, strict=True):
        if isinstance(move.action, Ask):
            question, why, patient = next(exchanges)
            asked = (BOLD, question.answered)
            lines.append(line(answer_mark(question), f"{mover.name}: ", asked, changes(question), hang=_INDENT))
            lines += _asides(move.reason.splitlines(), mover) + _asides(why.splitlines(), patient)
        elif isinstance(move.action, Pass | TakeToken | CantSay | TakeBack | TimeOut | HandOver):
            lines += [line(narration(mover, move)), *_asides(move.reason.splitlines())]
    return lines[:-1] if lines[-1] == BLANK else lines


def answers_to_mark(reveal: Reveal) -> list[Line]:
    listed = [
        line((ACCENT, f"{number:2} "), answer_mark(each), each.answered, hang=3)
        for number, each in enumerate(reveal.questions, 1)
    ]
    return [
        line(f"The answer was {reveal.secret}. To correct one, type ", (BOLD, "wrong"), " and its number."),
        *listed,
    ]


def changes(question: Question) -> Span:
    corrected = " (corrected)" if question.corrected else ""
    return ACCENT, corrected + (f" (reworded from “{question.text}”)" if question.wording else "")


def answer_mark(question: Question) -> Span:
    if question.yes is None:
        return FAINT, " …  "
    return GOOD if question.yes else BAD, f"{answer_word(question.yes, question.hedge):3} "


def _asides(texts: Iterable[str], speaker: Seat | None = None) -> list[Line]:
    name = f"{speaker.name}: " if speaker else ""
    return [line((FAINT, f"{' ' * _INDENT}{name}{text}"), hang=_INDENT) for text in texts if text]
