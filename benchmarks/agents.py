"""Scores in the PettingZoo environment: python benchmarks/agents.py [ROUNDS]"""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

from ai_inkblot.engine import Action
from ai_inkblot.envs.inkblot_v0 import Policy, Wait, score
from ai_inkblot.mind import Mind
from ai_inkblot.players import AIPlayer
from ai_inkblot.players.personalities import LEVELS, PERSONALITIES

PAGE = Path(__file__).parent.parent / "docs/agents.md"


def at_random() -> Policy:
    chance = np.random.default_rng(0)
    return lambda observation, info: int(chance.choice(np.flatnonzero(observation["action_mask"])))


def built_in(mind: Mind, level: str) -> Policy:
    player = AIPlayer(mind, PERSONALITIES[0].name, level)

    def choose(observation: dict[str, Any], info: dict[str, Any]) -> Action:
        decision = player.choose(info["view"])
        return decision.action if decision else Wait()

    return choose


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    example: dict[str, Any] = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[0], example)
    mind = example["mind"]
    entrants = [
        ("doctor", "random", at_random()),
        ("doctor", "the example", example["doctor"]),
        *(("doctor", level, built_in(mind, level)) for level in LEVELS),
        ("patient", "random", at_random()),
        ("patient", "built-in", built_in(mind, "normal")),
    ]
    for role, name, policy in entrants:
        found = score(policy, role, rounds=rounds, mind=mind)
        print(f"{role:8} {name:12} {found.mean:.2f} ± {found.margin or 0:.2f}", flush=True)


if __name__ == "__main__":
    main()
