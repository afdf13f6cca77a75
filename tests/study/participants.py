"""Taking an experiment as a person would."""

import re
import subprocess
import sys
from contextlib import contextmanager

from ai_inkblot.study.people.responses import read_responses

THREE = ["bat", "moth", "crab"]


@contextmanager
def collecting(folder, port=0):
    command = [sys.executable, "-m", "ai_inkblot", "collect", str(folder), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def begin(page):
    press(page, "I agree")
    press(page, "Start")


def shown(page, number):
    """The file and rotation of that trial, as the screen has them."""
    page.get_by_text(re.compile(f"^{number} of ")).wait_for()
    picture = page.locator(".frame img")
    degrees = re.search(r"rotate\((-?\d+)deg", picture.get_attribute("style"))[1]
    return picture.get_attribute("src"), -int(degrees)


def answer(page, text):
    page.fill("#answer", text)
    page.press("#answer", "Enter")


def answer_all(page, texts, first=1):
    for number, text in enumerate(texts, first):
        shown(page, number)
        answer(page, text)


def download(page, folder):
    with page.expect_download() as downloading:
        page.get_by_text("Download your answers").click()
    downloading.value.save_as(path := folder / downloading.value.suggested_filename)
    return path


def responses_in(path):
    """Of an experiment on `write_blots`' images."""
    return read_responses(path, [f"{number:02}.png" for number in range(3)], {}, verbatim=False)


def said_in(path):
    """Each participant's answers, in the order of their trials."""
    said = {}
    for trial in sorted(responses_in(path).trials, key=lambda trial: int(dict(trial.details)["trial"])):
        said.setdefault(trial.participant, []).append(trial.text)
    return said
