"""`ai-inkblot stimuli`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ai_inkblot.cli.options import ModelOption
from ai_inkblot.errors import InkblotError


def _control(words: str) -> Any:
    return typer.Option(metavar="LEVELS", help=words, show_default=False)


def _list_things(is_asked: bool) -> None:
    if is_asked:
        from ai_inkblot.study.stimuli import things

        print("\n".join(things()))
        raise typer.Exit


def stimuli(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the pictures and manifest.csv.")],
    symmetry: Annotated[list[str] | None, _control("Likeness to the mirror image, 0.2 to 1. [default: 0.95]")] = None,
    coverage: Annotated[list[str] | None, _control("The share that is ink, 0.05 to 0.5. [default: 0.25]")] = None,
    roughness: Annotated[list[str] | None, _control("Raggedness of the outline, 0.05 to 1. [default: 0.3]")] = None,
    fragmentation: Annotated[list[str] | None, _control("Separate pieces of ink, 1 to 20. [default: 1]")] = None,
    blend: Annotated[
        list[str] | None, typer.Option(metavar="WEIGHTS", help="Blend named things, such as bat=0.7,moth=0.3.")
    ] = None,
    continuum: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Go from one thing to another, such as crab,spider.")
    ] = None,
    steps: Annotated[int | None, typer.Option(metavar="N", help="Blots along a continuum. [default: 7]")] = None,
    things: Annotated[
        bool, typer.Option("--things", callback=_list_things, is_eager=True, help="List what can be blended.")
    ] = False,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Figures to make in each form. [default: 1, or 200 in a search]")
    ] = None,
    seed: Annotated[int, typer.Option(help="The first figure's seed.")] = 0,
    size: Annotated[int, typer.Option(help="The side of each picture in pixels.")] = 512,
    texture: Annotated[str | None, typer.Option(metavar="NAME", help="One texture for all, such as solid.")] = None,
    search: Annotated[bool, typer.Option("--search", help="Keep the most and least ambiguous for a model.")] = False,
    keep: Annotated[int | None, typer.Option(metavar="K", help="Blots to keep at each end. [default: 10]")] = None,
    model: ModelOption = None,
    labels: Annotated[
        str | None, typer.Option("--labels", metavar="LABELS", help="What the model chooses among, as in study.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace stimuli made there before.")] = False,
) -> None:
    """Make blots with controlled shapes, blend named things, or search for ambiguous ones.

    Several levels are crossed, as in: --symmetry 1,0.6 --fragmentation 1,5
    """
    from ai_inkblot.study.stimuli import crossed, make_blends, make_stimuli, search_stimuli

    given = {"symmetry": symmetry, "coverage": coverage, "roughness": roughness, "fragmentation": fragmentation}
    levels = {name: _numbers(name, texts) for name, texts in given.items() if texts}
    design = crossed(**levels)
    shared: dict[str, Any] = {"seed": seed, "size": size, "texture": texture, "overwrite": overwrite}
    if steps is not None and not continuum:
        raise InkblotError("--steps belongs to a continuum; add one, such as --continuum crab,spider.")
    if (blend or continuum) and (levels or search):
        option = next(iter(levels), "search")
        raise InkblotError(f"A blend takes its shape from its things; leave out --{option}, or make two sets.")
    if search:
        count = -(-200 // len(design)) if count is None else count
        keep = max(1, min(10, count * len(design) // 2)) if keep is None else keep
        kept = search_stimuli(
            out, design if levels else None, count=count, keep=keep, model=model, labels=labels, **shared
        )
        print(f"Wrote the {keep} most and {keep} least ambiguous of {count * len(design)} blots to {out}")
        print(f"Entropy runs from {kept[keep].entropy:.2f} to {kept[0].entropy:.2f} bits; see {out / 'manifest.csv'}")
        return
    if keep is not None or model or labels:
        raise InkblotError("--keep, --model and --labels belong to a search; add --search or leave them out.")
    count = 1 if count is None else count
    if blend or continuum:
        blends = [weights for text in continuum or () for weights in _continuum(text, 7 if steps is None else steps)]
        blends += map(_weights, blend or ())
        _say_written(len(make_blends(out, blends, count=count, **shared)), out)
        return
    made = make_stimuli(out, design, count=count, **shared)
    if passed_over := sorted(set(range(seed, made[-1].seed)) - {each.seed for each in made}):
        listed = ", ".join(map(str, passed_over[:20])) + ", ..." * (len(passed_over) > 20)
        print(f"Passed over seeds whose figures could not take every form: {listed}", file=sys.stderr)
    _say_written(len(made), out)


def _say_written(blots: int, out: Path) -> None:
    print(f"Wrote {blots} {'blot' if blots == 1 else 'blots'} and manifest.csv to {out}")


def _parts(text: str) -> list[str]:
    return [part for part in text.replace(";", ",").split(",") if part.strip()]


def _continuum(text: str, steps: int) -> list[dict[str, float]]:
    from ai_inkblot.study.stimuli import continuum

    if len(ends := _parts(text)) != 2:
        raise InkblotError(f"--continuum cannot be {text[:40]!r}; give two things, such as crab,spider.")
    return continuum(ends[0], ends[1], steps)


def _weights(text: str) -> dict[str, float]:
    """Things with no weights get equal ones."""
    from ai_inkblot.study.stimuli.blend_sets import shares_of

    if "=" not in text:
        return shares_of((name, 1) for name in _parts(text))
    try:
        pairs = [part.split("=") for part in _parts(text)]
        return shares_of([(name, _number(weight.strip())) for name, weight in pairs])
    except ValueError:
        raise InkblotError(f"--blend cannot be {text[:40]!r}; weigh every thing, as in bat=0.7,moth=0.3.") from None


def _number(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def _numbers(name: str, texts: list[str]) -> list[float]:
    parts = " ".join(texts).replace(",", " ").replace(";", " ").split() or [""]
    try:
        return [_number(part) for part in parts]
    except ValueError:
        raise InkblotError(f"--{name} cannot be {','.join(texts)[:40]!r}; give numbers with commas between.") from None
