"""All that a Doctor's thinking rests on, in the party game or a solo one."""

from dataclasses import dataclass

from ai_inkblot.games.inkblot import Question, View


@dataclass(frozen=True)
class Case:
    seat: int | None
    round_number: int
    face: str
    turn: int
    category: str
    is_patient_ai: bool
    questions: tuple[Question, ...]
    dropped: tuple[Question, ...]  # Those that the Patient could not answer, or that were taken back.

    @classmethod
    def of(cls, view: View) -> "Case":
        is_ai = view.patient is not None and view.seats[view.patient].is_ai
        return cls(
            view.seat, view.round_number, view.face, view.turn, view.category, is_ai, view.questions, view.dropped
        )

    @property
    def clues(self) -> tuple[tuple[str, bool], ...]:
        return tuple((question.answered, question.yes) for question in self.questions if question.yes is not None)
