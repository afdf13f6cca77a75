"""Measures every par again, and changes no puzzle: `python -m ai_inkblot.training.pars`.

Run it after a change to the tables or to the AI Doctors. A day that has begun keeps its par.
"""

from datetime import date

from tqdm import tqdm

import ai_inkblot
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.hosts.solo.schedule import puzzle_of
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.mind import Mind
from ai_inkblot.players.solo.par import MISSED, panel_scores, par_of


def measure(mind: Mind, name: str) -> None:
    rows = [dict(row) for row in shipped_table(name)]
    coming = [row for row in rows if "date" not in row or row["date"] > date.today().isoformat()]
    every_score = []
    for row in tqdm(coming, name, disable=None):
        scores = panel_scores(mind, puzzle_of("practice", row))
        row["par"] = str(par_of(scores))
        every_score += scores
    write_csv(DATA_DIR / name, tuple(rows[0]), [tuple(row.values()) for row in rows])
    print(f"{name}: the panel missed {every_score.count(MISSED)} of {len(every_score)} games.")


if __name__ == "__main__":
    untaught = ai_inkblot.load(corrections=False)
    measure(untaught, "daily.csv")
    measure(untaught, "practice.csv")
