"""Reading a study's responses and design, and saying what was understood."""

import re
from collections.abc import Sequence
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import read_sheet
from ai_inkblot.study.design import Design, read_design
from ai_inkblot.study.named_factors import FRACTAL, add_columns_of_responses, add_fractal_dimensions, choose_factors
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.headings import SPELLINGS
from ai_inkblot.study.people.image_names import ImageNames
from ai_inkblot.study.people.responses import Responses, read_responses
from ai_inkblot.study.seeing.conditions import conditions_of
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.study.settings import BY_NAME, NONE, Settings

_MOST_ROTATIONS_TAKEN = 36
_MOST_MEASURED_UNASKED = 1000


def read_inputs(
    settings: Settings, pictures: Sequence[Picture], notes: list[str]
) -> tuple[Settings, Responses | None, Design]:
    """The settings come back with the conditions that people saw, where the user chose none."""
    names, responses = [picture.name for picture in pictures], None
    tables = [name for name in settings.factors if name == NONE or Path(name).is_absolute()]
    design, columns = read_design(pictures, tables), settings.columns
    if headings := choose_factors(design, [name for name in settings.factors if name not in tables]):
        if settings.responses is None:
            raise InkblotError(
                f"--factors {headings[0][:60]} is no file, and no column of the design; name a table, "
                "fractal_dimension, or a column of the --responses."
            )
        columns = columns | {"factor": "+".join(filter(None, [columns.get("factor"), *headings]))}
    if (path := settings.responses) is not None:
        settings = settings.model_copy(update={"image_order": _order(settings.image_order, names)})
        responses = read_responses(
            Path(path),
            names,
            columns,
            verbatim=settings.verbatim,
            order=settings.image_order,
            codebook=Path(settings.codebook) if settings.codebook else None,
        )
        settings = _with_their_conditions(settings, responses)
        notes += responses.understood()
        add_columns_of_responses(design, responses.trials)
        swept = conditions_of(settings)
        if unswept := [seen.name for seen in responses.conditions if seen not in swept]:
            notes.append(
                f"No model looks at these conditions, so none has a score for those trials: {listed(unswept)}."
            )
    elif settings.codebook or settings.image_order:
        raise InkblotError("--codebook and --image-order are about people's answers; name those with --responses.")
    people = list(dict.fromkeys(trial.participant for trial in responses.trials)) if responses else []
    notes += design.understood(names, people)
    if FRACTAL in design.images.factors or (responses and len(pictures) <= _MOST_MEASURED_UNASKED):
        add_fractal_dimensions(design, pictures)
    return settings, responses, design


def _order(order: str | list[str], images: list[str]) -> list[str]:
    """Spelled out, so that run.json needs no other file."""
    if order == BY_NAME:
        return images
    if isinstance(order, str) and Path(order).is_absolute() and "," not in order:
        sheet = read_sheet(Path(order), {"image": SPELLINGS["image"]}, required=["image"], most_bytes=10_000_000)
        order = [cell for row in sheet.rows for cell in ([row["image"]] if sheet.header else row.cells)]
    typed = [name.strip() for name in re.split("[,;]", order)] if isinstance(order, str) else order
    names = ImageNames(images)
    if unknown := [name for name in typed if len(names.find(name)) != 1 and name not in ("", "-")]:
        raise InkblotError(
            f"--image-order has {unknown[0][:60]!r}, which is no file and not one of the images; name them like "
            f"{images[0]!r}, with - for a column to leave out."
        )
    return [names.find(name)[0] if name != "-" else name for name in typed if name]


def _with_their_conditions(settings: Settings, responses: Responses) -> Settings:
    seen = responses.conditions
    theirs = {
        "rotations": sorted({condition.rotation for condition in seen}),
        "blur": sorted({condition.blur for condition in seen}),
        "mirror": any(condition.mirrored for condition in seen),
        "invert": any(condition.inverted for condition in seen),
    }
    if (
        len({condition.rotation for condition in seen}) > _MOST_ROTATIONS_TAKEN
        and "rotations" not in settings.model_fields_set
    ):
        raise InkblotError(
            f"People saw over {_MOST_ROTATIONS_TAKEN} different rotations; round them, choose some with --rotations, "
            "or pool them with --column rotation="
        )
    if not responses.stated:
        return settings
    return settings.model_copy(
        update={name: some for name, some in theirs.items() if name not in settings.model_fields_set}
    )
