"""Every command that a player uses, in a Python that cannot import what the light install leaves out."""

import subprocess
import sys

from ai_inkblot.cards import make_blot

PROGRAM = """
import sys
for name in ("torch", "torchvision", "open_clip", "timm", "transformers", "matplotlib", "jinja2"):
    sys.modules[name] = None
import ai_inkblot.web.registry, ai_inkblot.web.server, ai_inkblot.web.inkblot.jobs
from ai_inkblot.cli import main
for command in sys.stdin.read().splitlines():
    sys.argv = ["ai-inkblot", *command.split()]
    try:
        main()
    except SystemExit as ending:
        print("ended", ending.code)
"""


def test_playing_needs_no_torch_and_the_rest_says_what_to_install(tmp_path):
    make_blot(1, 200).save(tmp_path / "blot.png")
    work = ["simulate --games 1", "look blot.png --out seen.png", "play --fresh --save a.jsonl", "replay a.jsonl"]
    work += ["truth simulate --rounds 2", "deck print a.pdf --count 2"]
    refused = ["look blot.png --model best", "look blot.png --model ViT-B-32:openai", "study . --out results"]
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM], input="\n".join(work + refused), cwd=tmp_path, capture_output=True, text=True
    )
    endings = [line.split()[-1] for line in ran.stdout.splitlines() if "ended " in line]
    assert endings == ["0"] * len(work) + ["1"] * len(refused), ran.stderr
    assert ran.stderr.count("run: pip install torch") == len(refused)
