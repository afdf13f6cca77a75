"""The design of a study: what is known of each image and participant, from a manifest or the researcher's tables."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.numbers import plain_numbers, readings_of
from ai_inkblot.files.sheets import Sheet, SheetRow, plain_heading, read_bytes, read_sheet
from ai_inkblot.study.missing import missing_cells, number_of
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.headings import SPELLINGS, role_of
from ai_inkblot.study.people.image_names import ImageNames
from ai_inkblot.study.people.trials import Trial
from ai_inkblot.study.seeing.pictures import Picture, hashed
from ai_inkblot.study.settings import NONE
from ai_inkblot.study.stats import FEWEST_CLUSTERS

MANIFEST, FIGURE = "manifest.csv", "figure"
MOST_COLUMNS = 100
_MOST_BYTES = 50_000_000
_FIGURES = ("figure", "basefigure")
_MAYBE_FIGURES = ("base", "family", "seed")
_FOR_REMAKING = ("generator", "size", "sha256", "version")
# The headings that the study's own tables have.
_TAKEN = """model image condition rotation mirrored inverted blur prompt label rank score probability place top second
    entropy margin human animal object other stability overlap prompt_stability people no_sighting answers names
    commonest name_agreement pair_agreement line participant response name content is_label file row trial outcome group
    time time_unit rating rating_2 mark_x mark_y agreement things_seen face
    list timed_out shown_px pixel_ratio exposure_ms reloaded run"""


class Mixture(NamedTuple):
    """An image on the way from one thing to another."""

    things: tuple[str, str]
    weight: float  # Of the second, from 0 to 1.


@dataclass
class Facts:
    """Columns about images, or about participants."""

    prefix: str  # For a heading that the study's tables have already.
    columns: list[str] = field(default_factory=list)
    factors: list[str] = field(default_factory=list)  # The columns whose effects are reported.
    rows: dict[str, dict[str, str]] = field(default_factory=dict)

    def cells(self, key: str) -> list[str]:
        row = self.rows.get(key, {})
        return [row.get(column, "") for column in self.columns]

    def add(self, key: str, row: Mapping[str, str], where: str) -> None:
        known = self.rows.setdefault(key, {})
        for column, cell in row.items():
            if column not in self.columns:
                self.columns.append(column)
            if cell and known.setdefault(column, cell) != cell:
                raise InkblotError(f"{where} gives {key} another {column} than it has already; keep one of the two.")

    def named(self, heading: str) -> str:
        return f"{self.prefix}_{heading}" if heading.casefold() in _TAKEN.split() else heading


@dataclass
class Design:
    images: Facts = field(default_factory=lambda: Facts("image"))
    people: Facts = field(default_factory=lambda: Facts("participant"))
    trial_factors: dict[str, str] = field(default_factory=dict)  # Our name for each such column of the responses.
    hashes: dict[str, str] = field(default_factory=dict)  # Of each table.
    made_with: set[tuple[str, ...]] = field(default_factory=set)  # The generator, size and version of our stimuli.
    remarks: list[str] = field(default_factory=list)

    def figure(self, image: str) -> str:
        """What the image is a form of. Without a table to say, each is a figure of its own."""
        return self.images.rows.get(image, {}).get(FIGURE) or image

    def blend(self, image: str) -> Mixture | None:
        """None unless the image is made of just two things, with stated weights."""
        row = self.images.rows.get(image, {})
        first, second = (number_of(row.get(column, "")) for column in ("weight_1", "weight_2"))
        if first is None or second is None or min(first, second) < 0 or not first + second or "thing_3" in row:
            return None
        things = row.get("thing_1", ""), row.get("thing_2", "")
        return Mixture(things, round(second / (first + second), 6)) if all(things) else None

    def of_trials(self, trials: Sequence[Trial]) -> dict[str, list[str]]:
        """The cells of each factor that is a column of the responses."""
        rows = [dict(trial.factors) for trial in trials] if self.trial_factors else []
        return {name: [row.get(heading, "") for row in rows] for heading, name in self.trial_factors.items()}

    def understood(self, images: Sequence[str], people: Sequence[str]) -> Iterator[str]:
        factors = listed([*self.images.factors, *self.trial_factors.values(), *self.people.factors])
        if self.hashes or factors:
            source = f"Read the design from {listed(self.hashes)}. " if self.hashes else ""
            figures = len(set(map(self.figure, images)))
            yield f"{source}Factors: {factors or 'none that varies'}. Base figures: {figures:,}."
        for facts, keys, what in ((self.images, images, "images"), (self.people, people, "participants")):
            if facts.columns and (missing := [key for key in keys if key not in facts.rows]):
                yield f"The design has no row for {len(missing):,} {what}: {listed(missing, 5)}."
        yield from self.remarks


def read_design(pictures: Sequence[Picture], tables: Sequence[str]) -> Design:
    """From the manifest beside the pictures, unless NONE is among the `tables`, and from those."""
    design, names = Design(), ImageNames([picture.name for picture in pictures])
    named = [Path(table) for table in tables if table != NONE]
    by_folder: dict[Path, dict[str, Picture]] = {}
    for picture in (picture for picture in pictures if picture.path):
        by_folder.setdefault((path := Path(picture.path)).parent, {})[path.name] = picture
    for folder, some in by_folder.items() if NONE not in tables else ():
        if (path := folder / MANIFEST) not in named and path.is_file() and _is_manifest(path):
            _add_manifest(design, path, some)
    for path in named:
        _add_table(design, path, names)
    if {*design.images.columns} & {*design.people.columns}:
        both = next(column for column in design.images.columns if column in design.people.columns)
        raise InkblotError(f"The tables of images and of participants both have a column {both}; rename one.")
    _check_figures(design)
    for facts in (design.images, design.people):
        _blank_missing_codes(facts, design.remarks)
        facts.factors = [c for c in facts.factors if len({row.get(c) for row in facts.rows.values()} - {None}) > 1]
        design.remarks += _doubts_about_levels(facts)
    return design


def _doubts_about_levels(facts: Facts) -> Iterator[str]:
    for factor in facts.factors:
        levels = sorted({row[factor] for row in facts.rows.values() if factor in row})
        texts = [level for level in levels if number_of(level) is None]
        spellings = Counter(map(plain_heading, texts))
        if 0 < len(texts) < len(levels) / 2:
            yield f"Took {factor} as text, not numbers, because it has {listed(texts, 3)}; blank those to get a slope."
        elif alike := [text for text in texts if plain_heading(text) and spellings[plain_heading(text)] > 1]:
            yield f"Took {listed(alike, 6)} for different levels of {factor}; if they are not, spell them alike."


def _check_figures(design: Design) -> None:
    """A heading alone does not prove that a column holds figures, or that it does not."""
    facts = design.images
    count = len({row[FIGURE] for row in facts.rows.values() if FIGURE in row})
    if 1 < count < min(FEWEST_CLUSTERS, len(facts.rows)) and not design.made_with:
        facts.factors.append(FIGURE)
        design.remarks.append(
            f"Took the column {FIGURE} to mean that the images are forms of only {count} base shapes, and also gave it "
            "an effect. If it is just a factor, give it another heading."
        )
    for factor in (each for each in facts.factors if not count and plain_heading(each) in _MAYBE_FIGURES):
        design.remarks.append(
            f"Took {factor} for a factor. If it says which images are forms of one base shape, head it {FIGURE}."
        )


def _blank_missing_codes(facts: Facts, remarks: list[str]) -> None:
    for column in facts.columns:
        missing = missing_cells(row[column] for row in facts.rows.values() if column in row)
        if column in (FIGURE, "seed"):  # These are names, so 999 is as good as any other.
            missing = {cell for cell in missing if not cell.isdigit()}
        for row in facts.rows.values():
            if row.get(column) in missing:
                del row[column]
        if codes := sorted(cell for cell in missing if number_of(cell)):
            remarks.append(f"Took {' and '.join(codes)} in {column} for a missing value.")


def _is_manifest(path: Path) -> bool:
    return _is_ours(_content(path)[:1000].decode(errors="replace").partition("\n")[0])


def _is_ours(headings: Container[str]) -> bool:
    """Whether `ai-inkblot stimuli` wrote them."""
    return "asked_symmetry" in headings or ("weight_1" in headings and "generator" in headings)


def _content(path: Path) -> bytes:
    return read_bytes(path, shown(path), _MOST_BYTES)


def _sheet(design: Design, path: Path) -> Sheet:
    data, name = _content(path), shown(path.name if shown(path.name) not in design.hashes else path)
    design.hashes[name] = hashlib.sha256(data).hexdigest()
    for key in ("image", "participant"):
        sheet = read_sheet(data, {key: SPELLINGS[key]}, required=[key], most_bytes=_MOST_BYTES, name=name)
        if len(sheet.header) > MOST_COLUMNS:
            raise InkblotError(f"{name} has {len(sheet.header):,} columns; keep it to {MOST_COLUMNS}.")
        if len(sheet.header) > 1:
            return sheet
    raise InkblotError(
        f"{name} needs a column headed image or participant, and one for each factor; add those headings."
    )


def _add_manifest(design: Design, path: Path, pictures: Mapping[str, Picture]) -> None:
    sheet = _sheet(design, path)
    for row in sheet.rows:
        cells = dict(zip(sheet.header, row.cells, strict=False))
        if picture := pictures.get(row["image"]):
            if cells.get("sha256") and hashed(picture).sha256 not in ("", cells["sha256"]):
                raise InkblotError(
                    f"{picture.name} is not the picture that {MANIFEST} describes; if it was only saved again, add "
                    f'--factors "{shown(path)}", and else --factors {NONE}.'
                )
            _add_row(design, design.images, picture.name, sheet, row)


def _add_table(design: Design, path: Path, names: ImageNames) -> None:
    sheet = _sheet(design, path)
    has_people = "participant" in {role_of(heading)[0] for heading in sheet.header}
    if has_people and "image" in sheet.columns and len({row["image"] for row in sheet.rows}) <= len(sheet.rows) / 2:
        raise InkblotError(
            f"{sheet.name} has both images and participants; if it holds the responses, give --factors the heading of "
            "each column that is a factor."
        )
    is_of_images, strangers = "image" in sheet.columns, []
    for row in _with_plain_numbers(sheet, design.remarks):
        keys = names.find(row["image"]) if is_of_images else [row["participant"]]
        if len(keys) == 1 and keys[0]:
            _add_row(design, design.images if is_of_images else design.people, keys[0], sheet, row)
        else:
            strangers.append(row["image"] or f"line {row.line}")
    if len(strangers) == len(sheet.rows):
        raise InkblotError(f"No row of {sheet.name} is about one of these images; name them like {names.names[0]!r}.")
    if strangers:
        design.remarks.append(f"Left out rows of {sheet.name} that match no one image: {listed(strangers, 5)}.")


def _with_plain_numbers(sheet: Sheet, remarks: list[str]) -> list[SheetRow]:
    """Writes "0,5" as 0.5 in each column of numbers. The names of images, people and figures stay as they are."""
    columns = list(zip_longest(*(row.cells for row in sheet.rows), fillvalue=""))
    for place, (heading, role, cells) in enumerate(zip(sheet.header, sheet.columns, columns, strict=False)):
        is_numbers = all(map(readings_of, set(cells) - missing_cells(cells)))
        if is_numbers and not role and plain_heading(heading) not in _FIGURES:
            plain, remark = plain_numbers(cells, sheet.delimiter)
            columns[place] = tuple(plain)
            remarks += [f"{remark}, in {heading}."] if remark else []
    return [replace(row, cells=cells) for row, cells in zip(sheet.rows, zip(*columns, strict=True), strict=True)]


def _add_row(design: Design, facts: Facts, key: str, sheet: Sheet, row: SheetRow) -> None:
    cells = {heading: cell for heading, cell in zip_longest(sheet.header, row.cells, fillvalue="") if heading}
    own = row["image"] or row["participant"]
    del cells[next(h for h, column in zip(sheet.header, sheet.columns, strict=True) if column and cells[h] == own)]
    if is_ours := _is_ours(cells):
        generator, size, _, version = (cells.pop(column, "") for column in _FOR_REMAKING)
        design.made_with.add((generator, size, version))
    by_plain = {plain_heading(heading): heading for heading in cells} if facts is design.images else {}
    figure = next((by_plain[name] for name in (*_FIGURES, *["seed"] * is_ours) if name in by_plain), None)
    named = {FIGURE: cells[figure]} if figure else {}
    named |= {facts.named(h): cell for h, cell in cells.items() if h != figure or plain_heading(h) != FIGURE}
    facts.add(key, named, row.where)
    if is_ours:
        chosen = ["ambiguity"] if "thing_3" in cells else ["ambiguity", "weight_2"]  # One weight describes a continuum.
        factors = [heading for heading in cells if heading.startswith("asked_") or heading in chosen]
    else:
        factors = [heading for heading in cells if heading != figure]
    facts.factors = list(dict.fromkeys([*facts.factors, *map(facts.named, factors)]))
