"""`ai-inkblot experiment` and `ai-inkblot collect`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.cli.options import EncodingOption
from ai_inkblot.errors import InkblotError


def experiment(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGES", help="A folder of images, or image files.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the experiment.")],
    consent: Annotated[Path | None, typer.Option(metavar="FILE", help="Your consent form, as plain text.")] = None,
    instructions: Annotated[Path | None, typer.Option(metavar="FILE", help="Your instructions, as plain text.")] = None,
    question: Annotated[str, typer.Option(metavar="TEXT", help="Asked of each image.")] = "What might this be?",
    rotations: Annotated[
        str, typer.Option(metavar="LIST", help="Degrees counter-clockwise, shared out evenly, such as 0,180.")
    ] = "0",
    seed: Annotated[int, typer.Option(help="For the order and the rotations.")] = 0,
    rating: Annotated[bool, typer.Option("--rating", help="Also ask how clearly it is seen, from 1 to 7.")] = False,
    rating_question: Annotated[str | None, typer.Option(metavar="TEXT", help="Ask for this rating instead.")] = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Go on after this long, keeping what was typed.")
    ] = None,
    mark: Annotated[bool, typer.Option("--mark", help="Also ask where it was seen.")] = False,
    fixation: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Show a cross for this long before each image.")
    ] = None,
    exposure: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Show each image for only this long, and then ask.")
    ] = None,
    one_form: Annotated[bool, typer.Option("--one-form", help="Show each person one form of each figure.")] = False,
    per_person: Annotated[
        int | None, typer.Option(metavar="N", help="Show each person only this many images. [default: all]")
    ] = None,
    factors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of your own images' figures and factors, as in study.")
    ] = None,
    checks: Annotated[int, typer.Option(metavar="N", help="Add this many attention checks.")] = 0,
    allowed_failures: Annotated[
        int, typer.Option(metavar="N", help="A study leaves out anyone who fails more checks than this.")
    ] = 0,
    code: Annotated[str | None, typer.Option(metavar="TEXT", help="The completion code. [default: made up]")] = None,
    encoding: EncodingOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an experiment with no answers yet.")] = False,
) -> None:
    """Write a browser experiment that asks people what they see.

    Serve it with `collect`, import its jatos.jzip into JATOS, or upload the folder to Pavlovia.
    """
    from ai_inkblot.study.experiment import write_experiment
    from ai_inkblot.text import one_line

    design = write_experiment(
        images,
        out,
        consent=consent,
        instructions=instructions,
        question=question,
        rotations=rotations,
        seed=seed,
        rating=rating_question or rating,
        time_limit=time_limit,
        mark=mark,
        fixation=fixation,
        exposure=exposure,
        one_form=one_form,
        per_person=per_person,
        factors=factors,
        checks=checks,
        allowed_failures=allowed_failures,
        code=code,
        encoding=encoding,
        overwrite=overwrite,
    )
    notice = "It opens with a short notice, which is no consent form; give yours with --consent."
    for note in (*design["notes"], *[notice] * (consent is None)):
        print(one_line(note), file=sys.stderr)
    trials = design["per_person"] + len(design["checks"])
    print(one_line(f"Wrote an experiment of {trials} trials to {out}. Its completion code is {design['code']}."))
    if (people := design["balanced_after"]) > 1:
        print(f"Every image is shown equally often in every rotation after each {people:,} participants.")
    print(one_line(f"To run it here: ai-inkblot collect {out}"))


def collect(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `experiment` wrote.")],
    port: Annotated[int, typer.Option(help="The port to listen on; 0 takes any free one.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on your network take part.")] = False,
) -> None:
    """Serve an experiment, and save each trial in its data folder as it comes."""
    if not 0 <= port <= 65535:
        raise InkblotError(f"--port cannot be {port}; give 0 to 65535.")

    import uvicorn
    from filelock import FileLock, Timeout

    from ai_inkblot.study.experiment.collect import Collection, make_app
    from ai_inkblot.study.experiment_design import DATA
    from ai_inkblot.text import one_line
    from ai_inkblot.web import addresses

    collection = Collection(folder)
    try:
        lock = FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout:
        raise InkblotError(f"{folder} is being served already; use that server, or stop it.") from None
    listener = addresses.listen(host := addresses.EVERYWHERE if lan else addresses.LOOPBACK, port)
    address = addresses.address_of(host, *listener.getsockname()[:2])
    print(f"Open {(*address.shared_urls, address.own_url)[0]}/?participant=ID to take part.")
    print(one_line(f"Answers are saved in {folder / DATA}. Ctrl-C stops the server."), flush=True)
    config = uvicorn.Config(make_app(collection), lifespan="off", log_level="error", timeout_graceful_shutdown=2)
    with lock, contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    print(one_line(f"Stopped. To analyse the answers, give study --responses {folder}"))
