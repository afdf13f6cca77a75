"""`ai-inkblot stimuli`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ai_inkblot.cli.options import ModelOption
from ai_inkblot.errors import InkblotError


def _control(words: str) -> Any:
    return typer.Option(metavar="LEVELS", help=words, show_default=False)


def stimuli(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the pictures and manifest.csv.")],
    symmetry: Annotated[list[str] | None, _control("Likeness to the mirror image, 0.2 to 1. [default: 0.95]")] = None,
    coverage: Annotated[list[str] | None, _control("The share that is ink, 0.05 to 0.5. [default: 0.25]")] = None,
    roughness: Annotated[list[str] | None, _control("Raggedness of the outline, 0.05 to 1. [default: 0.3]")] = None,
    fragmentation: Annotated[list[str] | None, _control("Separate pieces of ink, 1 to 20. [default: 1]")] = None,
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
    """Make blots with controlled shapes, or search for ambiguous ones.

    Several levels are crossed, as in: --symmetry 1,0.6 --fragmentation 1,5
    """
    from ai_inkblot.study.stimuli import crossed, make_stimuli, search_stimuli

    given = {"symmetry": symmetry, "coverage": coverage, "roughness": roughness, "fragmentation": fragmentation}
    levels = {name: _numbers(name, texts) for name, texts in given.items() if texts}
    design = crossed(**levels)
    shared: dict[str, Any] = {"seed": seed, "size": size, "texture": texture, "overwrite": overwrite}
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
    made = make_stimuli(out, design, count=1 if count is None else count, **shared)
    if passed_over := sorted(set(range(seed, made[-1].seed)) - {each.seed for each in made}):
        listed = ", ".join(map(str, passed_over[:20])) + ", ..." * (len(passed_over) > 20)
        print(f"Passed over seeds whose figures could not take every form: {listed}", file=sys.stderr)
    print(f"Wrote {len(made)} {'blot' if len(made) == 1 else 'blots'} and manifest.csv to {out}")


def _numbers(name: str, texts: list[str]) -> list[float]:
    parts = " ".join(texts).replace(",", " ").replace(";", " ").split() or [""]
    try:
        return [float(part[:-1]) / 100 if part.endswith("%") else float(part) for part in parts]
    except ValueError:
        raise InkblotError(f"--{name} cannot be {','.join(texts)[:40]!r}; give numbers with commas between.") from None
