"""`ai-inkblot play`."""

from typing import Annotated

import typer

from ai_inkblot.cli.options import (
    AnswersOption,
    DealOption,
    EncodingOption,
    FreshOption,
    Graphics,
    ImagesOption,
    Level,
    ModelOption,
    NamesOption,
    ResumeOption,
    SavedArgument,
    SaveOption,
    SeedOption,
    WordsOption,
    check_session,
    mind_options,
)


def play(
    saved: SavedArgument = None,
    names: NamesOption = None,
    ai: Annotated[int | None, typer.Option(help="How many AI players. [default: enough to make four seats]")] = None,
    level: Annotated[Level | None, typer.Option(help="How well the AI plays. [default: normal]")] = None,
    first: Annotated[str | None, typer.Option(metavar="NAME", help="The first Patient. [default: an AI]")] = None,
    cutthroat: Annotated[bool, typer.Option("--cutthroat", help="The token stops the questions at once.")] = False,
    laps: Annotated[int | None, typer.Option(help="The most laps of questions in a round. [default: 6]")] = None,
    seed: SeedOption = None,
    deal: DealOption = None,
    fresh: FreshOption = False,
    images: ImagesOption = None,
    words: WordsOption = None,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    answers: AnswersOption = None,
    resume: ResumeOption = False,
    save: SaveOption = None,
    graphics: Annotated[Graphics, typer.Option(help="How to draw the card; plain is text only.")] = Graphics.AUTO,
    pause: Annotated[float, typer.Option(metavar="SECONDS", help="Your time to think before an AI moves.")] = 3.0,
) -> None:
    """Play a game in the terminal.

    With no options you sit down with three AI players, and learn as you go.
    """
    from ai_inkblot.cli.inkblot import session
    from ai_inkblot.cli.inkblot.new_game import NewGame

    wanted = NewGame(tuple(names or ()), ai, level, first, cutthroat, laps, seed, fresh, images, save, deal)
    mind = mind_options(model, words, answers, encoding)
    check_session(pause, saved, resume=resume, is_set_up=wanted != NewGame(images=images))
    game = session.resumed(saved, mind, images) if resume else session.started(wanted, mind)
    game.play(graphics, pause)
