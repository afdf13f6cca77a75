"""What is beside the card in a solo game."""

from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.screen import Scene
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.cli.terminal.text import ACCENT, BAD, BLANK, BOLD, FAINT, GOOD, Line, line
from ai_inkblot.hosts.solo.pictures import candidates_of, hinted_place
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.summary import Json
from ai_inkblot.hosts.wording import counted

_TITLES = {"daily": "The daily blot", "practice": "Another one", "stump": "Stump the AI"}


def picture(game: Game, turn: int = 0) -> Picture:
    """`turn` is how a person is holding the card before they begin."""
    state = game.table.state
    return Picture(state.puzzle.face, turn if state.turn is None else state.turn, hinted_place(game))


def slides_of(game: Game) -> Slides:
    """Of a finished game."""
    return Slides.of(game.table.state.puzzle.face, candidates_of(game))


def scene(game: Game, shown: Json, turn: int, slides: Slides | None = None) -> Scene:
    title = [line((BOLD, _TITLES[shown["kind"]]), (FAINT, f" {shown['day'] or ''}"))]
    title.append(line("Category: ", (ACCENT, shown["category"])))
    steps = list(map(step, shown["steps"]))
    if not shown["is_over"]:
        head = [*title, line((FAINT, left(shown))), *([line(shown["hint"])] if shown["is_hinted"] else []), BLANK]
        return Scene((game.id, "playing"), picture(game, turn), [(head, steps)], [*head, *steps], newest_last=True)
    head = [*title, BLANK, line((GOOD if shown["is_won"] else BAD, shown["result"]))]
    head.append(line("Its last guess: " if shown["kind"] == "stump" else "The AI saw ", (ACCENT, shown["theirs"]), "."))
    if shown["kind"] == "stump" and shown["is_won"]:
        head.append(line(f"You saw: {shown['yours']}. It will remember; see `ai-inkblot corrections`."))
    slides = slides or slides_of(game)
    head += slides.lines
    is_counted = shown["kind"] == "stump" or shown["day"] == shown["begun"]
    figures = statistics(shown["statistics"]) if is_counted else [line((FAINT, "Only today's blot makes a streak."))]
    tail = [BLANK, *map(line, (shown["share"] or "").splitlines()), *figures]
    return Scene((game.id, "over"), slides.picture, [(head, [BLANK, *steps, *tail]), (head, tail)], [*head, *tail])


def left(shown: Json) -> str:
    questions, guesses = shown["questions_left"], shown["guesses_left"]
    return f"{counted(questions, 'question')}, {counted(guesses, 'guess', 'guesses')} left"


def step(shown: Json) -> Line:
    if shown["reply"] is None:
        return line((BOLD, f"Its guess: {shown['text']}" if shown["is_guess"] else shown["text"]), hang=2)
    style = GOOD if shown["reply"] == "right" or shown.get("yes") else ACCENT if shown["is_guess"] else BAD
    text = (BOLD, shown["text"]) if shown["is_guess"] else ("", shown["text"])
    note = (FAINT, " (reworded)" if shown.get("is_reworded") else "")
    return line(text, note, " " if shown["text"].endswith("?") else ": ", (style, shown["reply"]), hang=2)


def statistics(figures: Json) -> list[Line]:
    streak = "Streak {streak}, best {best_streak}. Solved {solved} of {played} days.".format(**figures)
    stumps = "You stumped the AI in {stumped} of {stumps}.".format(**figures)
    return [line((FAINT, text)) for text in (streak, *([stumps] if figures["stumps"] else []))]
