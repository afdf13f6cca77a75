"""What the benchmarks share: the plain open_clip script that everything is measured against."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

# Random weights take as long as real ones.
# open_clip would also import transformers if it found it, which would flatter every ratio.
PLAIN_SCRIPT = "import sys; sys.modules['transformers'] = None\nimport open_clip\n"
PLAIN_SCRIPT += "open_clip.create_model_and_transforms('ViT-B-32')"
CLI = [sys.executable, "-m", "ai_inkblot"]
# As for a user, whose installed packages have their bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def cost_of(command: list[str], environment: dict[str, str] = ENVIRONMENT) -> Cost:
    """Wall time and peak memory of a process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed; run it to see why.")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def report(what: str, ours: float, plain: float, unit: str) -> None:
    print(f"{what:<34}{ours:9.3f} against {plain:8.3f} {unit:<9} ratio {ours / plain:6.3f}", flush=True)
