"""`ai-inkblot study`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ai_inkblot.cli.options import EncodingOption
from ai_inkblot.errors import InkblotError


def _option(flag: str, metavar: str | None, words: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=words, show_default=False)


def _columns(flags: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for meaning, heading in (flag.split("=", 1) for flag in flags):
        columns[meaning] = f"{columns[meaning]}+{heading}" if meaning in columns else heading
    return columns


def study(
    images: Annotated[
        list[Path] | None, typer.Argument(metavar="IMAGES", help="A folder of images, or several, or image files.")
    ] = None,
    out: Annotated[Path | None, _option("--out", "DIR", "The folder for the results.")] = None,
    responses: Annotated[
        Path | None, _option("--responses", "PATH", "People's answers: a table or export, or a folder or zip of them.")
    ] = None,
    config: Annotated[
        Path | None, _option("--config", "FILE", "Settings in TOML, or a run.json to repeat. Flags overrule it.")
    ] = None,
    blots: Annotated[int | None, _option("--blots", "N", "Study N generated blots in place of IMAGES.")] = None,
    models: Annotated[
        list[str] | None,
        _option("--model", "MODEL", "InkCLIP (the default), best, ARCH:TAG, hf-hub:ORG/REPO or a folder. Repeatable."),
    ] = None,
    labels: Annotated[
        str | None,
        _option("--labels", "LABELS", "lexicon (the default), a category, responses, a file, or words: bat,moth."),
    ] = None,
    categories: Annotated[
        list[str] | None, _option("--category", "NAME", "Take the labels from this category. Repeatable.")
    ] = None,
    prompts: Annotated[
        list[str] | None, _option("--prompt", "TEXT", "A template such as 'an inkblot of {}'. Repeatable.")
    ] = None,
    rotations: Annotated[
        list[str] | None, _option("--rotations", "LIST", "Degrees counter-clockwise, such as 0,90,180,270.")
    ] = None,
    mirror: Annotated[bool | None, _option("--mirror/--no-mirror", None, "Also look at each mirrored.")] = None,
    invert: Annotated[bool | None, _option("--invert/--no-invert", None, "Also look at each negative.")] = None,
    blur: Annotated[
        list[str] | None, _option("--blur", "LIST", "Blurs in per cent of the picture's width, such as 0,1,2.")
    ] = None,
    look: Annotated[
        str | None,
        _option("--look", "WAY", "places (up to 7 views; InkCLIP's default) or plain (one pass and a cosine)."),
    ] = None,
    top: Annotated[
        int | None, _option("--top", "K", "Labels to keep in the scores; 0 for all. [default: all; 20 of the lexicon]")
    ] = None,
    table_format: Annotated[str | None, _option("--format", "FORMAT", "csv or parquet, for the scores.")] = None,
    embeddings: Annotated[bool | None, _option("--embeddings/--no-embeddings", None, "Also save them.")] = None,
    columns: Annotated[
        list[str] | None,
        _option("--column", "A=B", "A heading in --responses: response=Q3, or blot.png=Q1. Repeatable."),
    ] = None,
    verbatim: Annotated[
        bool | None, _option("--verbatim/--no-verbatim", None, "Compare answers as typed, not as the things they name.")
    ] = None,
    seed: Annotated[int | None, _option("--seed", "S", "For generated blots and resampling. [default: 0]")] = None,
    resamples: Annotated[
        int | None, _option("--resamples", "N", "For the interval of a correlation. [default: 2000]")
    ] = None,
    report_images: Annotated[
        int | None, _option("--report-images", "N", "How many images the report shows. [default: up to 1000]")
    ] = None,
    scheduler: Annotated[str | None, _option("--scheduler", "ADDRESS", "Look at the images on a Dask cluster.")] = None,
    image_order: Annotated[
        str | None,
        _option("--image-order", "LIST", "The images of a survey's columns, left to right: names, a file, or by-name."),
    ] = None,
    codebook: Annotated[
        Path | None, _option("--codebook", "FILE", "A study's codebook.csv, with your corrections.")
    ] = None,
    factors: Annotated[
        list[str] | None,
        _option(
            "--factors",
            "WHAT",
            "A table about images or participants, a column of the responses, or fractal_dimension; none ignores the "
            "manifest. Repeatable.",
        ),
    ] = None,
    encoding: EncodingOption = None,
    overwrite: Annotated[bool, _option("--overwrite", None, "Replace the results that are in --out.")] = False,
    quiet: Annotated[bool, _option("--quiet", None, "Show no progress bars.")] = False,
) -> None:
    """Run models over images, and compare what they see with what people see.

    Writes scores.csv, summary.csv, run.json and report.html. If it is stopped, the same command goes on.
    """
    if any("=" not in column for column in columns or ()):
        raise InkblotError("--column needs a meaning and a heading; write it like --column response=Q3.")
    options = {
        **{"blots": blots, "models": models, "labels": labels, "categories": categories, "prompts": prompts},
        **{"rotations": rotations and ",".join(rotations), "blur": blur and ",".join(blur)},
        **{"mirror": mirror, "invert": invert, "look": look, "top": top, "format": table_format},
        **{"embeddings": embeddings, "responses": responses, "verbatim": verbatim, "seed": seed},
        **{"resamples": resamples, "report_images": report_images, "scheduler": scheduler},
        **{"image_order": image_order, "codebook": codebook, "factors": factors},
        "encoding": encoding,
        "columns": _columns(columns) if columns else None,
    }
    try:
        from ai_inkblot.study import run_study
        from ai_inkblot.text import one_line

        done = run_study(images or None, out, config=config, overwrite=overwrite, progress=not quiet, **options)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(130) from None
    for note in done.notes if quiet else ():
        print(one_line(note), file=sys.stderr)
    print(one_line(f"Wrote {', '.join(done.files)} to {done.folder}"))
    print(one_line(f"Open {done.files['report.html']}"))
