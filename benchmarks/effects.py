"""Whether a study's estimates are unbiased and its intervals hold the truth, in seeded simulations.

python benchmarks/effects.py [effects] [peers] [agreement] [balance] [r] [--runs 2000]

The part r runs the example of docs/study.md, and needs Rscript with lme4.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent))  # The simulated studies are shared with the tests.

from tests.study import simulated

FIGURES = (4, 6, 12, 24, 48)
PEOPLE = 24
RUNS_A_DESIGN = 20


def shown(shares: list[float], pick: type[min] | type[max]) -> str:
    return f"{pick(shares):.1%}" if shares else "none"


def effects(runs: int) -> None:
    print(f"{'design':20}{'figures':>8}{'bias':>9}{'its s.e.':>9}{'intervals':>10}{'held':>8}{'nulls':>8}{'power':>8}")
    for design in simulated.DESIGNS:
        for figures in FIGURES:
            found = simulated.simulate(design, figures, PEOPLE, runs // RUNS_A_DESIGN, RUNS_A_DESIGN)
            errors = np.array(found["error"])
            held = [np.mean(some) for name, some in found.items() if name.startswith("held") and some]
            nulls = [np.mean(some) for name, some in found.items() if name.startswith("rejected") and "null" in name]
            power = [np.mean(some)] if (some := found["rejected: real"]) else []
            print(
                f"{design.__name__:20}{figures:8}{errors.mean():+9.4f}{errors.std() / len(errors) ** 0.5:9.4f}"
                f"{len(found['held: real']) / len(errors):10.0%}{shown(held, min):>8}{shown(nulls, max):>8}"
                f"{shown(power, min):>8}",
                flush=True,
            )


def peers(runs: int) -> None:
    for figures in (4, 12, 48):
        found = simulated.simulate_peers(figures, runs)
        print(f"{figures} figures:", *(f"{np.mean(found[name]):.1%} of nulls rejected for {name};" for name in found))


def agreement(runs: int) -> None:
    print(f"{'figures':>8}{'forms':>6}{'skill':>6}{'held':>8}  least by")
    for forms, skill in ((1, 0), (1, 1), (3, 1)):
        for figures in FIGURES:
            found = simulated.simulate_agreement(figures, forms, skill, runs)
            held, measure = min((np.mean(some), name) for name, some in found.items())
            print(f"{figures:8}{forms:6}{skill:6}{held:8.1%}  {measure}", flush=True)


def balance(runs: int) -> None:
    print(f"{'figures':>8}{'people':>7}{'bias':>9}{'held':>8}")
    for figures, people in ((1, 24), (4, 8), (12, 24)):
        found = simulated.simulate_balance(figures, people, runs)
        print(f"{figures:8}{people:7}{np.mean(found['error']):+9.4f}{np.mean(found['held']):8.1%}", flush=True)


def r(runs: int) -> None:
    script = f"for (study in list.dirs(getwd(), recursive = FALSE)) {{\nsetwd(study)\n{simulated.r_example()}"
    script += 'cat("p:", effects$p, "\\n")\n}'
    for figures in (4, 12):
        random = np.random.default_rng(figures)
        with tempfile.TemporaryDirectory() as folder:
            for run in range(runs):
                (final := Path(folder, str(run), "final")).mkdir(parents=True)
                simulated.write_null_trials(final / "trials.csv", random, figures, PEOPLE)
            done = subprocess.run(
                ["Rscript", "-"], input=script, cwd=folder, capture_output=True, text=True, check=True
            )
        p = np.array([line.split()[1:] for line in done.stdout.splitlines() if line.startswith("p:")], float)
        print(f"{figures} figures: R rejects {np.mean(p < 0.05):.1%} of {p.size:,} nulls", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["effects", "peers", "agreement", "balance"])
    parser.add_argument("--runs", type=int, default=2000, help="simulated studies for each row")
    arguments = parser.parse_args()
    for part in arguments.parts:
        {"effects": effects, "peers": peers, "agreement": agreement, "balance": balance, "r": r}[part](arguments.runs)
