"""A recorded day, or a bank of questions, printed from start to finish."""

from collections.abc import Sequence
from pathlib import Path

from ai_inkblot.cli.terminal.printing import print_lines
from ai_inkblot.cli.terminal.text import BLANK, line
from ai_inkblot.cli.truth import scenes
from ai_inkblot.games.truth import Phase, Question, View
from ai_inkblot.hosts.wording import counted


def print_game(view: View, log: Path) -> None:
    """`view` is an onlooker's, so a round still being played keeps its secrets."""
    for reveal in view.history:
        print_lines([*scenes.round_notes(view, reveal), BLANK], is_styled=True)
    if view.phase is Phase.OVER:
        print_lines(scenes.ending(view).transcript, is_styled=True)
        return
    if view.phase is not Phase.BETWEEN:
        print_lines([line(f"Round {view.round_number}, so far"), *scenes.happenings(view), BLANK], is_styled=True)
    print_lines([*scenes.standings(view), BLANK, line(f"The day in {log} is unfinished.")], is_styled=True)


def print_bank(bank: Sequence[Question], skipped: Sequence[str] = ()) -> None:
    entries = [each for number, question in enumerate(bank, 1) for each in scenes.bank_entry(number, question)]
    choices = sum(bool(question.choices) for question in bank)
    count = f"{counted(len(bank), 'question')}: {choices} multiple-choice, {len(bank) - choices} free."
    print_lines([*entries, *(line(f"Skipped {each}.") for each in skipped), line(count)], is_styled=True)
