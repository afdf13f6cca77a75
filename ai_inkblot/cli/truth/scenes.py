"""What is on the screen at each moment. Everything here is built from views, so it cannot leak a card."""

from collections.abc import Sequence
from string import ascii_uppercase

import wcwidth

from ai_inkblot.cli.terminal.screen import Scene
from ai_inkblot.cli.terminal.text import ACCENT, BAD, BLANK, BOLD, FAINT, GOOD, Line, Span, line, padded
from ai_inkblot.games.truth import Card, Ending, Question, Reveal, View
from ai_inkblot.games.truth.state import Sighting
from ai_inkblot.games.truth.view import Encounter
from ai_inkblot.hosts.truth import narration as words

_CARD_STYLES = {Card.TRUTH: GOOD, Card.LAB_FIRE: BAD, Card.SCIENTIST: ACCENT}
_MOST_IN_A_COLUMN = 8
_TIME_WIDTH = 8


def rules(view: View) -> list[Line]:
    listed = [*words.RULES, *filter(None, [words.house_rule(view)])]
    return [line((ACCENT, f"{number}. "), rule, hang=3) for number, rule in enumerate(listed, 1)]


def welcome(view: View) -> Scene:
    head = [line((ACCENT, "T H E   T R U T H"), (FAINT, "   a game by Federico Donner")), BLANK]
    body = [
        *rules(view),
        BLANK,
        line("The clock moves only as turns are taken, so think as long as you like."),
        line((FAINT, "At the table: "), ", ".join(seat.name for seat in view.seats)),
    ]
    return Scene("welcome", None, [(head, body)], head + body)


def table(view: View, now: float, *, is_own_turn: bool = False) -> Scene:
    """A transcript gets each approach as it happens, and so needs only the head: at the deal, and at a turn."""
    head, players = title(view, now), _players(view, now)
    moment = (view.round_number, view.seat, view.phase, now if is_own_turn else None)
    transcript = [*head[:2], *players] if is_own_turn else head if now == view.started_at else []
    return Scene(moment, None, [([*head, BLANK, *players, BLANK], happenings(view))], transcript, newest_last=True)


def question(view: View, now: float) -> Scene:
    approach = view.approach
    assert approach is not None
    other = view.seats[approach.other].name
    body = [line((FAINT, f"You ask {other}:" if approach.is_asker else f"{other} approaches you and asks:"))]
    body += _asked(approach.question or "", approach.choices)
    if approach.answer is not None:
        body += [BLANK, line((FAINT, f"{other} answers: "), (BOLD, approach.answer), hang=2)]
    if approach.key:
        body += ([BLANK] if approach.answer is None else []) + key(approach.key)
    return Scene((view.round_number, approach.number), None, [([*title(view, now), BLANK], body)], body)


def outcome(view: View, now: float) -> Scene:
    """The approach that this seat has just been in."""
    mine = view.encounters[-1]
    verdict = [
        line((GOOD if mine.ending is Ending.RIGHT else BAD, words.own_approach(view, mine))),
        line((_style_of(mine) or BOLD, words.own_outcome(view, mine))),
    ]
    lesson = key(mine.question) if mine.question and not mine.is_asker and _may_tell_answers(view) else []
    asked = [line((FAINT, mine.question.text)), *lesson] if mine.question and lesson else []
    panel = ([*title(view, now), BLANK], [*verdict, BLANK, *asked])
    return Scene((view.round_number, mine.number, "outcome"), None, [panel], verdict + lesson)


def reveal(view: View) -> Scene:
    last = view.history[-1]
    head, story = [line((BOLD, f"Round {last.number}"), (FAINT, " · the reveal")), BLANK], _story(view, last)
    full, brief = [*story, BLANK, *_standings(view, last)], [*story, BLANK, _standings_line(view)]
    return Scene((last.number, "reveal"), None, [(head, full), (head, brief)], head + full)


def ending(view: View) -> Scene:
    head = [line((GOOD, words.result(view))), BLANK]
    rounds = [
        line((FAINT, f"Round {each.number}  "), " → ".join(view.seats[seat].name for seat in each.path), hang=9)
        for each in view.history
    ]
    return Scene("ending", None, [(head, [*_standings(view), BLANK, *rounds])], head + _standings(view))


def standings(view: View) -> list[Line]:
    return [line((ACCENT, "The day so far")), *_standings(view)]


def _may_tell_answers(view: View) -> bool:
    """A question can come again, which is unfair only if there is another person to beat."""
    return bool(view.winners) or sum(not seat.is_ai for seat in view.seats) < 2


def round_notes(view: View, done: Reveal) -> list[Line]:
    """Every approach of a finished round, with what each AI was thinking."""
    lines = [line((ACCENT, f"Round {done.number}"))]
    for meeting in done.meetings:
        style = BOLD if meeting.truth_passed else ""
        lines.append(_timed(meeting.at - done.started_at, (style, words.revealed_approach(view, meeting))))
        if meeting.question:
            is_told = meeting.answer and _may_tell_answers(view)
            lines.append(_aside(meeting.question.text + (f" “{meeting.answer}”" if is_told else "")))
        if meeting.reason:
            lines.append(_aside(f"{view.seats[meeting.asker].name}: {meeting.reason}"))
    return [*lines, BLANK, *_story(view, done)]


def happenings(view: View) -> list[Line]:
    own = {each.number: each for each in view.encounters}
    return [_happening(view, seen, own.get(seen.number)) for seen in view.sightings]


def key(asked: Question) -> list[Line]:
    first, *others = asked.answers
    letter = f"{ascii_uppercase[asked.choices.index(first)]}, " if asked.choices else ""
    also = f"  (or: {'; '.join(others)})" if others else ""
    lines = [line((FAINT, "The right answer: "), (BOLD, letter + first), (FAINT, also), hang=2)]
    return lines + ([line((FAINT, asked.note))] if asked.note else [])


def bank_entry(number: int, asked: Question) -> list[Line]:
    return [*_asked(f"{number}. {asked.text}", asked.choices), *key(asked), BLANK]


def _asked(text: str, choices: Sequence[str]) -> list[Line]:
    listed = [
        line((ACCENT, f"  {letter}  "), each, hang=5) for letter, each in zip(ascii_uppercase, choices, strict=False)
    ]
    return [line((BOLD, text)), *listed]


def title(view: View, now: float) -> list[Line]:
    left = "time is up" if view.stopped_at is not None else f"{words.clock(view.ends_at - now)} left"
    of = f" of {view.rounds}" if view.rounds else ""
    lines = [line((BOLD, f"Round {view.round_number}{of}"), (FAINT, f" · {left}"))]
    if view.card and view.seat is not None:
        name = view.seats[view.seat].name
        whose = "Your card: " if name == "You" else f"{name}, your card: "
        lines.append(line(whose, (_CARD_STYLES[view.card], words.CARD_NAMES[view.card])))
        lines.append(line((FAINT, words.AIMS[view.card])))
    return lines


def _players(view: View, now: float) -> list[Line]:
    """The others are numbered, to be named by."""
    if len(view.others) > _MOST_IN_A_COLUMN:
        spans: list[Span] = []
        for number, seat in enumerate(view.others, 1):
            spans += [(ACCENT, f"{number}\xa0"), ("", view.seats[seat].name.replace(" ", "\xa0")), ("", "  ")]
        return [line(*spans[:-1])]
    width = max(wcwidth.width(view.seats[seat].name) for seat in view.others)
    barred = {seat for seat, until in view.bars if now < until}
    lines = []
    for number, seat in enumerate(view.others, 1):
        times = [seen.at - view.started_at for seen in view.sightings if seen.asker == seat]
        habit = f"last approached someone at {words.clock(times[-1])}" if times else "has approached nobody"
        known = "Lab Fire" if seat == view.known_lab_fire else "house rule: keep away" if seat in barred else ""
        name = padded(view.seats[seat].name, width)
        lines.append(line((ACCENT, f"{number:2}  "), name, (FAINT, f"  {habit}  "), (BAD, known), hang=4))
    return lines


def _happening(view: View, seen: Sighting, mine: Encounter | None) -> Line:
    when = seen.at - view.started_at
    if mine is None:
        return _timed(when, words.sighting(view, seen))
    return _timed(when, (BOLD, words.own_approach(view, mine)), " ", (_style_of(mine), words.own_outcome(view, mine)))


def _style_of(mine: Encounter) -> str:
    if mine.received is Card.TRUTH:
        return GOOD
    return BAD if mine.found_lab_fire or (mine.received and mine.held is Card.TRUTH) else ""


def _timed(seconds: float | None, *parts: str | Span) -> Line:
    when = "guess" if seconds is None else words.clock(seconds)
    return line((FAINT, f"{when:>{_TIME_WIDTH - 2}}  "), *parts, hang=_TIME_WIDTH)


def _aside(text: str) -> Line:
    return line((FAINT, " " * _TIME_WIDTH + text), hang=_TIME_WIDTH)


def _story(view: View, done: Reveal) -> list[Line]:
    lines = [_timed(step.when, step.how) for step in words.path(view, done)]
    if not done.is_caught:
        lines.append(_timed(None, words.guess(view, done)))
    if done.reason:
        lines.append(_aside(f"“{done.reason}”"))
    return [*lines, BLANK, line((GOOD, words.score(view, done)))]


def _standings(view: View, last: Reveal | None = None) -> list[Line]:
    width = max(wcwidth.width(seat.name) for seat in view.seats)
    lines = []
    for seat in words.standings(view):
        who, won = view.seats[seat], f" +{last.points}" if last and last.holder == seat else ""
        lines.append(line(("" if who.is_ai else BOLD, padded(who.name, width)), f"{view.scores[seat]:4}", (GOOD, won)))
    return lines


def _standings_line(view: View) -> Line:
    scores = (f"{view.seats[seat].name} {view.scores[seat]}".replace(" ", "\xa0") for seat in words.standings(view))
    return line("  ".join(scores))
