"""Factors that are named and not given in a table: a column of the responses, or a measure of the images."""

from collections import defaultdict
from collections.abc import Sequence

from ai_inkblot.cards import ImageError, make_blot
from ai_inkblot.study.design import FIGURE, Design
from ai_inkblot.study.people.trials import Trial
from ai_inkblot.study.seeing.conditions import CHANGES
from ai_inkblot.study.seeing.looking import BLOT_SIZE
from ai_inkblot.study.seeing.pictures import Picture

FRACTAL = "measured_fractal_dimension"


def choose_factors(design: Design, names: Sequence[str]) -> list[str]:
    """Makes factors of those that the images have. Returns the other names, which must be columns of the responses."""
    others = []
    for name in names:
        column = FRACTAL if name == "fractal_dimension" and name not in design.images.columns else name
        if column == FRACTAL or column in design.images.columns:
            design.images.factors = list(dict.fromkeys([*design.images.factors, column]))
        elif name not in (*CHANGES, *design.people.columns):  # These are factors already.
            others.append(name)
    return others


def add_fractal_dimensions(design: Design, pictures: Sequence[Picture]) -> None:
    from ai_inkblot.study.stimuli.fractal import fractal_dimension  # Brings scipy.

    for picture in pictures:
        try:
            dimension = fractal_dimension(picture.path or make_blot(picture.seed, BLOT_SIZE))
        except ImageError:
            continue  # The study says why when it skips the image.
        design.images.rows.setdefault(picture.name, {})[FRACTAL] = f"{dimension:g}" if dimension > 0 else ""
    design.images.columns = list(dict.fromkeys([*design.images.columns, FRACTAL]))


def add_columns_of_responses(design: Design, trials: Sequence[Trial]) -> None:
    """A column that has one value for each image describes the image, so models get an effect for it too."""
    values: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for trial in trials:
        for heading, cell in trial.factors:
            values[heading][trial.image] |= {cell} - {""}
    details = {heading for trial in trials for heading, _ in trial.details}
    for heading, by_image in values.items():
        is_new = heading not in (*design.images.columns, *design.people.columns)
        if is_new and heading not in details and all(len(cells) <= 1 for cells in by_image.values()):
            name = design.images.named(heading)
            for image, cells in by_image.items():
                design.images.add(image, {name: next(iter(cells), "")}, "The responses")
            design.images.factors += [name] if name != FIGURE else []
        else:
            is_free = heading in details or (is_new and heading != FIGURE and design.images.named(heading) == heading)
            design.trial_factors[heading] = heading if is_free else f"responses_{heading}"
