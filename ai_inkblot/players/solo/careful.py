"""A Patient who keeps a reworded answer back once the Doctor could no longer take the question back."""

from ai_inkblot.engine import Decision, Player
from ai_inkblot.games.inkblot import Answer, CantSay
from ai_inkblot.games.solo.rules import View


class Careful:
    """It offers its wording in place of the answer. So being misunderstood never costs, and never pays for long."""

    def __init__(self, patient: Player[View]) -> None:
        self._patient = patient

    def choose(self, view: View) -> Decision | None:
        decision = self._patient.choose(view)
        answer = decision.action if decision else None
        if isinstance(answer, Answer) and answer.wording and view.take_backs_left <= 0:
            return Decision(CantSay((answer.wording,)))
        return decision
