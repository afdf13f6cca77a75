"""Taking an experiment as a person would."""

import re
import subprocess
import sys
from contextlib import contextmanager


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
