"""A recorded day, or a bank of questions, printed from start to finish."""

from pathlib import Path

from ai_inkblot.cli.terminal.printing import print_lines
from ai_inkblot.cli.terminal.text import BLANK, line
from ai_inkblot.cli.truth import scenes
from ai_inkblot.games.truth import Phase, View
from ai_inkblot.games.truth.bank import Bank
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


def print_bank(bank: Bank) -> None:
    questions = bank.questions
    entries = [each for number, question in enumerate(questions, 1) for each in scenes.bank_entry(number, question)]
    notes = [*(f"Skipped {each}." for each in bank.skipped), *(f"Check {each}." for each in bank.remarks)]
    choices = sum(bool(question.choices) for question in questions)
    count = f"{counted(len(questions), 'question')}: {choices} multiple-choice, {len(questions) - choices} free."
    print_lines([*entries, *map(line, notes), line(count)], is_styled=True)
