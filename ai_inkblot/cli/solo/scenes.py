"""What is beside the card in a solo game."""

from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.screen import Scene
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.cli.terminal.text import ACCENT, BAD, BLANK, BOLD, FAINT, GOOD, Line, line
from ai_inkblot.hosts.solo.pictures import candidates_of, hinted_place
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.summary import Json
from ai_inkblot.hosts.wording import counted

_TITLES = {"daily": "The daily blot", "practice": "Another one", "challenge": "A challenge", "stump": "Stump the AI"}
_LONGEST_BAR = 16


def picture(game: Game, turn: int = 0) -> Picture:
    """`turn` is how a person is holding the card before they begin."""
    state = game.table.state
    return Picture(state.puzzle.face, turn if state.turn is None else state.turn, hinted_place(game))


def slides_of(game: Game) -> Slides:
    """Of a finished game."""
    return Slides.of(game.puzzle.face, candidates_of(game))


def scene(game: Game, shown: Json, turn: int, slides: Slides | None = None) -> Scene:
    title = [line((BOLD, _TITLES[shown["kind"]]), (FAINT, f" {shown['day'] or ''}"))]
    title.append(line("Category: ", (ACCENT, shown["category"])))
    steps = [step(each, is_numbered=shown.get("can_mark", False)) for each in shown["steps"]]
    if not shown["is_over"]:
        head = [*title, line((FAINT, left(shown))), *_standing(shown), *_waiting_day(shown), BLANK]
        return Scene((game.id, "playing"), picture(game, turn), [(head, steps)], [*head, *steps], newest_last=True)
    slides = slides or slides_of(game)
    result = shown["result"]
    if shown["is_won"] and shown["kind"] != "stump":
        result += f" {shown['verdict'].capitalize()}."
    head = [*title, BLANK, line((GOOD if shown["is_won"] else BAD, result)), *_what_was_seen(shown)]
    head += slides.lines
    body = [*map(line, shown.get("review", ())), *learned(shown), BLANK, *steps]
    tail = [BLANK, *map(line, (shown["share"] or "").splitlines()), *_waiting_day(shown), *_figures(shown)]
    return Scene((game.id, "over"), slides.picture, [(head, [*body, *tail])], [*head, *body, *tail])


def _standing(shown: Json) -> list[Line]:
    if shown["kind"] == "stump":
        return [line("Your word: ", (BOLD, shown["word"]))] if shown["word"] else []
    par = f", par {shown['par']}" if shown["par"] else ""
    score = line((FAINT, f"Score {shown['score']}{par}. Low scores win."))
    return [score, line(shown["hint"])] if shown["is_hinted"] else [score]


def _what_was_seen(shown: Json) -> list[Line]:
    if shown["kind"] == "stump":
        yours = [line("Your word: ", (BOLD, shown["yours"]))] if shown["word"] else []
        has_guessed = any(each["is_guess"] for each in shown["steps"])
        return [*yours, line("Its last guess: ", (ACCENT, shown["theirs"]), ".")] if has_guessed else yours
    seer = "Your friend" if shown["kind"] == "challenge" else "The AI"
    lines = [line(f"{seer} saw ", (ACCENT, shown["theirs"]), ".")]
    return [*lines, line("Your first look: ", (BOLD, shown["first_look"]))] if shown["first_look"] else lines


def _waiting_day(shown: Json) -> list[Line]:
    day = shown.get("waiting_day")
    if day is None:
        return []
    if day == shown["today"]:
        return [line((FAINT, "Today's blot is waiting: ai-inkblot daily"))]
    return [line((FAINT, f"Finish yesterday's to keep your streak: ai-inkblot daily --date {day}"))]


def learned(shown: Json) -> list[Line]:
    return [line((FAINT, f"It has learned: {lesson['text']}"), hang=2) for lesson in shown["learned"]]


def left(shown: Json) -> str:
    questions, guesses = shown["questions_left"], shown["guesses_left"]
    return f"{counted(questions, 'question')}, {counted(guesses, 'guess', 'guesses')} left"


def step(shown: Json, *, is_numbered: bool = False) -> Line:
    text, reply = shown["text"], shown["reply"]
    if reply is None:
        return line((BOLD, f"Its guess: {text}" if shown["is_guess"] else text), hang=2)
    gap = " " if text.endswith("?") else ": "
    if shown.get("is_free"):
        return line((FAINT, f"{text}{gap}{reply} (free)"), hang=2)
    if shown["is_guess"]:
        return line((BOLD, text), gap, (GOOD if reply == "right" else ACCENT, reply), hang=2)
    number = (FAINT, f"{shown['number']}. " if is_numbered else "")
    typed = (FAINT, f"“{shown['typed']}” was taken as: " if shown["typed"] else "")
    return line(number, typed, text, gap, (GOOD if shown["yes"] else BAD, reply), hang=2)


def _figures(shown: Json) -> list[Line]:
    figures = shown["statistics"]
    if shown["kind"] == "stump":
        return statistics(figures)
    streak = statistics(figures) if shown["is_for_the_streak"] else [line((FAINT, "Only today's blot makes a streak."))]
    return [*streak, *histogram(figures, shown["bar"])]


def statistics(figures: Json) -> list[Line]:
    streak = "Streak {streak}, best {best_streak}. Solved {solved} of {played} days.".format(**figures)
    stumps = "You stumped the AI in {stumped} of {stumps}.".format(**figures)
    return [line((FAINT, text)) for text in (streak, *([stumps] if figures["stumps"] else []))]


def histogram(figures: Json, latest: str | None = None) -> list[Line]:
    """Scores against par. `latest` is the label of the bar to pick out."""
    most = max(bar["count"] for bar in figures["histogram"])
    if most == 0:
        return []
    lines = []
    for bar in figures["histogram"]:
        length = -(-bar["count"] * min(most, _LONGEST_BAR) // most)  # Rounded up, so that one game always shows.
        style = ACCENT if bar["label"] == latest else FAINT
        lines.append(line((FAINT, f"{bar['label']:11}"), (style, f"{'#' * length} {bar['count']}".strip())))
    return lines
