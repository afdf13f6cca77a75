"""The most and least ambiguous blots for a model."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ai_inkblot.cards import make_blot
from ai_inkblot.cards.textures import texture_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.stimuli.measures import GRID, Form
from ai_inkblot.study.stimuli.sets import (
    Stimulus,
    Where,
    check_amount,
    check_options,
    check_unused,
    make_stimuli,
    measure,
    staged,
    write_manifest,
)

_LABELS_KEPT = 20  # In the study's scores.


def search_stimuli(
    out: Where,
    design: Sequence[Form] | None = None,
    *,
    count: int = 200,
    keep: int = 10,
    model: Where | None = None,
    labels: str | list[str] | None = None,
    seed: int = 0,
    size: int = GRID,
    texture: str | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> list[Stimulus]:
    """Writes the `keep` most and least ambiguous of `count` game blots, or of `count` figures in each form of a design.

    Ambiguity is the entropy that a study reports, and the study of all the candidates is left in `out`/study.
    """
    from ai_inkblot.study.run import check_study, run_study

    out = Path(out).expanduser()
    check_options(design or [Form()], seed, size, texture)
    check_amount(tried := count * len(design or [None]))
    if not 1 <= keep <= tried // 2:
        raise InkblotError(f"Cannot keep {keep} at each end of {tried} blots; search more or keep fewer, at least 1.")
    if texture and not design:
        raise InkblotError("A game blot has a texture of its own; leave the texture out, or give a control as well.")
    if labels == "responses":
        raise InkblotError("Nobody has responded to new blots yet; give a category, a file or words as the labels.")
    check_unused(out, overwrite)
    made = {}
    if design:
        check_study(models=model, labels=labels)
        candidates = make_stimuli(
            out / "candidates",
            design,
            count=count,
            seed=seed,
            size=size,
            texture=texture,
            overwrite=overwrite,
            progress=progress,
        )
        made = {each.path.name: each for each in candidates}
    study = run_study(
        out / "candidates" if design else None,
        out / "study",
        blots=None if design else count,
        seed=seed,
        models=model,
        labels=labels,
        top=_LABELS_KEPT,
        overwrite=overwrite,
        progress=progress,
    )
    with study.files["summary.csv"].open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not design or row["image"] in made]
    rows.sort(key=lambda row: float(row["entropy"]))
    kept = []
    with staged(out) as stage:
        for end, some in (("most", rows[::-1]), ("least", rows)):
            for rank, row in enumerate(some[:keep], 1):
                path = stage / f"{end}-{rank:04}.png"
                if design:
                    path.write_bytes((found := made[row["image"]]).path.read_bytes())
                else:
                    found = _game_blot(int(row["image"].partition(":")[2]), size, path)
                entropy = float(row["entropy"])
                kept.append(replace(found, path=out / path.name, ambiguity=end, entropy=entropy, top=row["top"]))
        write_manifest(stage, kept, size)
    return kept


def _game_blot(seed: int, size: int, path: Path) -> Stimulus:
    make_blot(seed, size).save(path)
    return Stimulus(path, seed, texture_of(seed), None, measure(path))
