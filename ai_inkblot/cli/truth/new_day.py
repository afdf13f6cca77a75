"""From the options of `truth play` and `truth simulate` to a setup."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ai_inkblot.cli.options import Level
from ai_inkblot.cli.seats import seats_for
from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.games.truth import Setup
from ai_inkblot.games.truth.bank import Bank, read_bank
from ai_inkblot.games.truth.setup import DEFAULT_SECONDS, MAX_SEATS, MAX_SECONDS, MIN_SEATS, WHOLE_ROUND, HouseRule
from ai_inkblot.hosts.seats import ai_seats, new_seed
from ai_inkblot.hosts.truth.narration import USUAL_SEATS

_USUAL_ROUNDS = 3


@dataclass(frozen=True)
class NewDay:
    names: tuple[str, ...] = ()
    ai: int | None = None
    level: Level | None = None
    rounds: int | None = None
    minutes: float | None = None
    house_rule: str | None = None
    questions: Path | None = None
    seed: int | None = None
    encoding: str | None = None

    @cached_property
    def _bank(self) -> Bank:
        return read_bank(self.questions, encoding=self.encoding)

    def remarks(self) -> list[str]:
        """What to know of the file before playing. The details would give answers away."""
        bank = self._bank
        remarks = [bank.guess.remark] if bank.guess else []
        if self.questions and (bank.skipped or bank.remarks):
            remarks.append("Parts of the file were skipped, or can be read two ways; `truth questions` shows which.")
        return remarks

    def setup(self) -> Setup:
        seed = new_seed() if self.seed is None else self.seed
        sizes = (MIN_SEATS, USUAL_SEATS, MAX_SEATS)
        return self._with(seats_for(self.names, self.ai, self.level, seed, game="The Truth", sizes=sizes), seed)

    def among_ai(self, players: int) -> Setup:
        if not MIN_SEATS <= players <= MAX_SEATS:
            raise SetupError(f"The Truth is for {MIN_SEATS} to {MAX_SEATS} players, not {players}; change --players.")
        seed = self.seed or 0
        return self._with(tuple(itertools.islice(ai_seats((self.level or Level.NORMAL).value, seed), players)), seed)

    def _with(self, seats: tuple[Seat, ...], seed: int) -> Setup:
        rounds = _USUAL_ROUNDS if self.rounds is None else self.rounds
        return Setup(seats, self._bank.questions, seed, rounds, self._seconds(), self._house_rule())

    def _seconds(self) -> int:
        if self.minutes is None:
            return DEFAULT_SECONDS
        if not 0.1 <= self.minutes <= MAX_SECONDS / 60:
            raise SetupError(f"--minutes cannot be {self.minutes:g}; give 0.1 to {MAX_SECONDS // 60}.")
        return round(self.minutes * 60)

    def _house_rule(self) -> HouseRule:
        rule = (self.house_rule or "off").strip().lower()
        if rule in ("off", "0"):
            return None
        if rule == WHOLE_ROUND:
            return WHOLE_ROUND
        if not (rule.isdecimal() and len(rule) < 10):
            raise SetupError(f"--house-rule cannot be {rule[:20]!r}; give a whole number of seconds, round or off.")
        return int(rule)
