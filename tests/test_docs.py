"""Every example in the docs runs, in a folder with the files that it names, unless it says that it downloads."""

import doctest
import io
import re
import shlex
import sys
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from ai_inkblot.cards import fresh_deck, make_blot
from ai_inkblot.cli import main
from ai_inkblot.games.solo.rules import GiveUp
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
from ai_inkblot.study.experiment_design import read_experiment
from ai_inkblot.web import addresses, server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "data/README.md", ROOT / "models/README.md"]
SMALLER = {"--games": "1", "--rounds": "3", "--count": "2", "--keep": "1"}
# .ci/run runs the installs and the tests; tests/language and tests/study run these recipes and a cluster.
ELSEWHERE = ("python3 -m venv", "python -m ai_inkblot.", "AI_INKBLOT_OFFLINE=1 python -m ai_inkblot.", "dask ")


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def run(arguments, monkeypatch, typed=""):
    monkeypatch.setattr(sys, "argv", ["ai-inkblot", *arguments])
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    with pytest.raises(SystemExit) as ending:
        main()
    assert ending.value.code == 0, arguments


def take_part(experiment):
    """In place of the server and its participants, which tests/study runs in a browser."""
    images = [image["name"] for image in read_experiment(experiment)["images"]]
    lines = [f"p{n},{image},{180 * (n % 2)},{text}" for n, text in enumerate(("bat", "vase")) for image in images]
    (experiment / "data").mkdir()
    (experiment / "data/said.csv").write_text("\n".join(["participant,image,rotation,response", *lines]))


@pytest.fixture
def folder(minds, tmp_path, monkeypatch):
    serve = server.Server.run
    monkeypatch.setattr("ai_inkblot.cards.load_deck", lambda: fresh_deck(1, 3))
    monkeypatch.setattr(addresses, "EVERYWHERE", addresses.LOOPBACK)
    monkeypatch.setattr(server.Server, "run", lambda self, ready: serve(self, lambda: (ready(), self.stop())))
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    make_blot(1, 200).save("blot.png")
    for name in ("blots", "my-blots"):
        Path(name).mkdir()
        for number in (1, 2):
            make_blot(number, 96).save(f"{name}/00{number}-animal.png")
    Path("consent.txt").write_text("You may stop at any time.")
    Path("boats.txt").write_text(examples(ROOT / "docs/own-material.md", "text")[0])
    Path("pets.csv").write_text(examples(ROOT / "docs/own-material.md", "csv")[1])
    book = openpyxl.Workbook()
    for line in examples(ROOT / "docs/truth-questions.md", "csv")[0].splitlines():
        book.active.append(line.split(","))
    book.save("ours.xlsx")
    game = (ROOT / "tests/released/stored/inkblot.jsonl").read_bytes().splitlines(keepends=True)
    for name in ("game.jsonl", "other.jsonl", "logs/one.jsonl", "home/games/one.jsonl"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(b"".join(game[:60]))
    Path("models").symlink_to(ROOT / "models")
    Notebook.of_machine().add([Lesson("owl", "animal", "Is it wise?", True)])
    solo = SoloHost(Path("home"), "", date.today(), minds)
    solo.play(solo.practice().id, GiveUp())


@named([page for page in PAGES if examples(page, "python")])
def test_the_python_examples_run(page, folder):
    names = {}
    for example in examples(page, "python"):
        if example.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(example, names, page.name, None, None)
            assert doctest.DocTestRunner().run(test).failed == 0
        else:
            exec(example, names)


@named([page for page in PAGES if examples(page, "sh")])
def test_the_commands_run(page, folder, monkeypatch):
    for line in "".join(examples(page, "sh")).replace("\\\n", "").splitlines():
        if "# downloads" in line or line.startswith(ELSEWHERE) or "ADDRESS" in line:
            continue
        typed, _, command = line.rpartition(" | ")
        program, *arguments = shlex.split(re.sub(r"\[?LOG]?", "game.jsonl", command), comments=True)
        assert program == "ai-inkblot", line
        if arguments[0] == "collect":
            take_part(Path(arguments[1]))
            continue
        arguments = [SMALLER.get(before, each) for before, each in zip(["", *arguments], arguments, strict=False)]
        arguments += {"serve": ["--port", "0"], "deck": ["--overwrite"]}.get(arguments[0], [])
        arguments += ["--games", "1"] * (arguments[0] == "simulate") + ["--rounds", "3"] * ("simulate" in arguments[1:])
        run(arguments, monkeypatch, typed and shlex.split(typed)[1].replace("\\n", "\n"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, name, anchor))
    assert broken == []
