"""`ai-inkblot daily`, `stump`, `challenge` and `gallery`."""

from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.cli.options import Graphics
from ai_inkblot.errors import InkblotError

_Graphics = Annotated[Graphics, typer.Option(help="How to draw the card; plain is text only.")]


def daily(
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="A past day's, which is not for the streak.")
    ] = None,
    practice: Annotated[bool, typer.Option("--practice", help="Another one, which is not for the streak.")] = False,
    graphics: _Graphics = Graphics.AUTO,
) -> None:
    """Play today's blot: ten questions and three guesses."""
    from ai_inkblot.cli.solo.session import local_host, play
    from ai_inkblot.hosts.solo.schedule import parse_day

    if day is not None and practice:
        raise InkblotError("--date and --practice each choose the card; give only one.")
    host = local_host()
    play(host, host.practice() if practice else host.daily(None if day is None else parse_day(day)), graphics)


def stump(
    image: Annotated[Path | None, typer.Argument(help="Your own picture. [default: a card of the deck]")] = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="What kind of thing you will see.")] = None,
    graphics: _Graphics = Graphics.AUTO,
) -> None:
    """See something in a blot, and win if the AI cannot guess it."""
    from ai_inkblot.cli.solo.session import local_host, play
    from ai_inkblot.hosts.solo.room import keep_picture

    host = local_host()
    picture = keep_picture(host.folder, image) if image else None
    category = category and category.lower()
    play(host, host.stump(picture, category), graphics, category)


def challenge(
    code: Annotated[str | None, typer.Argument(help="A friend's code or link. [default: make a challenge]")] = None,
    graphics: _Graphics = Graphics.AUTO,
) -> None:
    """See something in a blot for a friend to guess, or play a friend's."""
    from ai_inkblot.cli.solo.challenge import make_challenge
    from ai_inkblot.cli.solo.session import local_host, play

    host = local_host()
    if code is None:
        make_challenge(host, graphics)
    else:
        play(host, host.challenge(code), graphics)


def gallery(
    number: Annotated[int | None, typer.Argument(help="One card to show. [default: list them all]")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Save that card as a picture to send.")] = None,
    with_answer: Annotated[bool, typer.Option("--with-answer", help="Let that picture show the answer.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --out replace a file.")] = False,
) -> None:
    """Your streak, and what you and the AI saw in each card."""
    from ai_inkblot.cli.solo.gallery import show_gallery

    if out and out.exists() and not overwrite:
        raise InkblotError(f"{out} already exists; choose another name or add --overwrite.")
    show_gallery(number, out, with_answer=with_answer)
