"""A puzzle's par: what a panel of AI Doctors scores on that very card."""

from statistics import fmean

from ai_inkblot.engine import Table
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, PATIENT, QUESTIONS, WRONG_GUESS_COST, Puzzle, Solo
from ai_inkblot.mind import Mind
from ai_inkblot.players.solo.doctor import Doctor
from ai_inkblot.players.solo.patient import Patient

PANEL = ("Sepia", "Indigo", "Ochre")
MISSED = QUESTIONS["daily"] + GUESSES * WRONG_GUESS_COST  # What a Doctor that never finds it is counted as.
LOWEST_PAR, HIGHEST_PAR = 2, 12  # So that every par can be beaten, and missed.


def panel_scores(mind: Mind, puzzle: Puzzle) -> list[int]:
    """Each Doctor sees the card in its own way, asks good questions but not always the best, and guesses at evens."""
    scores = []
    for personality in PANEL:
        doctor = Doctor(mind, personality, sure=0.5, fewest_questions=0, shortlist=4)
        state = Table(Solo(), puzzle, {PATIENT: Patient(mind), DOCTOR: doctor}).run()
        scores.append(state.score if state.is_found else MISSED)
    return scores


def par_of(scores: list[int]) -> int:
    return min(max(round(fmean(scores)), LOWEST_PAR), HIGHEST_PAR)
