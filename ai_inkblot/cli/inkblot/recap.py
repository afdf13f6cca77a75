"""A recorded game, printed from start to finish."""

import shlex
import sys
from pathlib import Path

from ai_inkblot.cli.inkblot import notes, scenes
from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.printing import print_lines, print_picture
from ai_inkblot.cli.terminal.text import BLANK, line
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import View


def print_game(view: View, log: Path) -> None:
    """`view` is an onlooker's, so a round still being played keeps its secrets."""
    for reveal in view.history:
        slides = notes.slides_of(reveal)
        _print_card(slides.picture)
        print_lines([*notes.round_notes(reveal, slides), BLANK], is_styled=True)
    if view.winners:
        print_lines(scenes.ending(view).transcript, is_styled=True)
    else:
        _print_card(Picture(view.face, view.turn))
        unfinished = line(f"This game is unfinished. To go on: ai-inkblot play --resume {shlex.quote(str(log))}")
        print_lines([*scenes.table(view).transcript, BLANK, unfinished], is_styled=True)


def _print_card(picture: Picture) -> None:
    try:
        print_picture(picture, is_styled=True)
    except InkblotError as error:  # The words are still worth reading when someone's own picture has moved.
        print(error, file=sys.stderr)
