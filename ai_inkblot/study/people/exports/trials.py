"""From a table's rows to trials: who saw which image how, and what they typed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.cell_formats import is_spreadsheet_error
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import LeftOut
from ai_inkblot.study.people.exports.experiment import detail_columns
from ai_inkblot.study.people.exports.layouts import Slot
from ai_inkblot.study.people.exports.long import Long
from ai_inkblot.study.people.exports.measures import make_measures_plain, people_counted
from ai_inkblot.study.people.exports.spare_rows import leave_rows_of_other_forms, leave_spare_rows
from ai_inkblot.study.people.exports.tables import Column, NoAnswersError, Row, Table
from ai_inkblot.study.people.exports.wide import Wide
from ai_inkblot.study.people.image_names import ImageNames
from ai_inkblot.study.people.trials import Trial, number_in
from ai_inkblot.study.seeing.conditions import CHANGES, Condition, condition_named, short
from ai_inkblot.study.settings import COLUMN_ROLES, EACH_COLUMN

_TURNS = {"upright": 0, "up": 0, "normal": 0, "original": 0, "none": 0, "inverted": 180, "upsidedown": 180, "down": 180}
_YES, _NO = (
    ("true", "1", "yes", "y", "mirrored", "flipped", "inverted"),
    ("false", "0", "no", "n", "original", "normal"),
)


class Trials:
    """Iterates over each trial of a table, with its image as it is written, and how many people it stands for."""

    def __init__(
        self, table: Table, images: ImageNames, wanted: Mapping[str, str], order: Sequence[str], *, is_alone: bool
    ) -> None:
        if not table.rows:
            raise NoAnswersError(f"{table.file} holds no answers; export it again once people have taken part.")
        self._table, self._wanted, self._is_alone = table, wanted, is_alone
        self._people = self._columns("participant", table.people)
        self._changes = {change: found[0] for change in CHANGES if (found := self._columns(change))}
        self._is_clockwise = "rotation" in self._changes and "rotation" not in wanted and table.platform == "PsychoPy"
        if wanted.get("clockwise"):
            self._changes["rotation"], self._is_clockwise = table.named(wanted["clockwise"])[0], True
        self._group = next(iter(self._columns("group")), None)
        self._factors = self._columns("factor")
        self._count = None if self._people else next(iter(self._columns("count")), None)
        self._marks = [column for name in ("mark_x", "mark_y") if (column := table.column(name))]
        self._details = detail_columns(table)
        roles: dict[str, Sequence[Column | None]] = {
            "participant": self._people[:1],
            "group": [self._group],
            "factor": self._factors,
            "count": [self._count],
            "mark": self._marks,
            "details": self._details,
        }
        roles |= {change: [column] for change, column in self._changes.items()}
        taken = {column for columns in (*roles.values(), self._people) for column in columns}
        self._slots = self._find_slots([column for column in table.columns if column not in taken], images, order)
        self._is_wide = len(self._slots) > 1 or isinstance(self._slots[0].image, str)
        if self._people and not self._is_wide and not table.platform:
            self._fill_down(self._people[0])
        self._tidy_rows()
        self.stated = set(self._changes)
        if any(slot.rotation for slot in self._slots):
            self.stated.add("rotation")
        names = set(table.cells(self._group)) if self._group else set()
        self._names_condition = bool(names) and all(map(condition_named, names)) and not self._changes
        if self._names_condition:
            self.stated, roles["condition"] = set(CHANGES), roles.pop("group")
        for role, columns in roles.items():
            for column in filter(None, columns):
                table.use(role, column)
        self._condition = cache(self._condition_of)

    def _find_slots(self, free: list[Column], images: ImageNames, order: Sequence[str]) -> list[Slot]:
        arguments = self._table, free, images, self._wanted, order
        long, wide = Long(*arguments), Wide(*arguments)
        if stated := {key: heading for key, heading in self._wanted.items() if key not in COLUMN_ROLES}:
            return wide.by_headings(wide.stated(stated))
        if order:
            numbered = long.numbered()
            return long.slots([numbered], may_guess=self._is_alone) if numbered else wide.in_order(None)
        pictures, mentions = long.picture_columns(), wide.mentions()
        known = {image for image, _ in mentions.values() if images.find(image)}
        if len(known) > 1 and not self._wanted.get("image") and all(column in mentions for column in pictures):
            return wide.by_headings(mentions)
        pictures = pictures or long.unmatched_picture_columns()
        if (
            len(pictures) > 1
            and len({headings.stem(c.heading) for c in pictures}) == 1
            and long.name_different_pictures(pictures)
        ):
            return wide.in_order(pictures)
        if pictures:
            return long.slots(pictures, may_guess=self._is_alone)
        return wide.by_headings(mentions) if mentions else wide.in_order(None)

    def _tidy_rows(self) -> None:
        table, answers = self._table, [column for slot in self._slots for column in slot.answers]
        leave_spare_rows(table, answers)
        make_measures_plain(table, self._slots)
        if not self._is_wide or self._slots[0].person:
            return
        if self._people:
            leave_rows_of_other_forms(table, answers, self._person)
        elif not any(row.person for row in table.rows):
            table.account.remarks.append(
                "No column was found to name the participants, so each row counts as a person; if one does, give its "
                "heading with --column participant=HEADING."
            )

    def _fill_down(self, column: Column) -> None:
        """In a table typed by hand, a participant is often named only on their first row."""
        rows, ids = self._table.rows, list(self._table.cells(column))
        if rows and rows[0][column] and len(set(ids)) == len(ids) <= len(rows) / 2:
            for before, row in pairwise(rows):
                row[column] = row[column] or before[column]
            self._table.account.remarks.append(f"Took a blank {column.title} to be the one above it.")

    def _columns(self, role: str, usual: Sequence[Column] = ()) -> list[Column]:
        if role in self._wanted:
            return self._table.named(self._wanted[role]) if self._wanted[role] not in ("", EACH_COLUMN) else []
        named = {c for heading in self._wanted.values() if heading for c in self._table.named_if_any(heading)}
        spelled = headings.with_role([c for c in self._table.columns if c.kind in ("", "bookkeeping")], role)
        found = [column for column in usual or spelled if column not in named and any(self._table.cells(column))]
        if role == "participant" or not found:
            return found
        return [column for column in found if headings.role_of(column.heading)[1] < 100 or len(found) == 1]

    def __iter__(self) -> Iterator[tuple[Trial, int]]:
        table = self._table
        is_timed = any(any(table.cells(column)) for slot in self._slots for column in slot.times)
        # An image with columns in several blocks or rotations was shown in the one that has the answer.
        versions = Counter(slot.image for slot in self._slots if isinstance(slot.image, str))
        for row in table.rows:
            for slot in self._slots:
                text, time = self._text(row, slot), next((c for c in slot.times if row[c]), None)
                image = (
                    slot.image if isinstance(slot.image, str) else next(filter(None, (row[c] for c in slot.image)), "")
                )
                if is_spreadsheet_error(text):
                    self._leave(row, f"the spreadsheet error {text} in place of an answer")
                elif (
                    self._is_wide
                    and not text
                    and (not image or versions[image] > 1 or (is_timed and slot.times and not time))
                ):
                    self._leave(row, "an image that the person was not shown")
                else:
                    yield self._trial(row, slot, image, text, time), people_counted(table, row, self._count)
        overflow = self._overflow_columns(self._slots[0])
        table.leave_columns((c for c in table.columns if c.kind == "bookkeeping"), "bookkeeping")
        table.leave_columns(
            (c for c in table.columns if c not in overflow), "about no image" if self._is_wide else "not needed"
        )
        if "inverted" in self._changes and "inverted" not in self._wanted:
            table.account.remarks.append("Took inverted to mean a negative; for upside down, give a rotation of 180.")
        if "rotation" in self._changes and any(
            number_in(c) not in (0, 180, None) for c in table.cells(self._changes["rotation"])
        ):
            way, flag = ("clockwise", "rotation") if self._is_clockwise else ("counter-clockwise", "clockwise")
            if not {"rotation", "clockwise"} & self._wanted.keys() and not table.platform.startswith("ai-inkblot"):
                title = self._changes["rotation"].title
                table.account.remarks.append(
                    f'Took {title} as degrees {way}; if it is not, add --column "{flag}={title}".'
                )

    def _trial(self, row: Row, slot: Slot, image: str, text: str, time: Column | None) -> Trial:
        changes = {change: row[column] for change, column in self._changes.items()}
        try:
            condition = self._condition(
                tuple((changes | ({"rotation": slot.rotation} if slot.rotation else {})).items())
            )
        except ValueError as error:
            change, wanted = error.args
            raise InkblotError(
                f"{self._table.file} line {row.line} has the {change} {changes[change][:30]!r}; give {wanted}, "
                f"or leave that column out with --column {change}="
            ) from None
        if self._names_condition:
            condition = condition_named(row[self._group] or "original") or condition
        return Trial(
            *(self._table.file, row.line, slot.person or self._person(row), image, text, condition),
            group="" if self._names_condition else row[self._group],
            factors=tuple((column.title, row[column]) for column in self._factors),
            ratings=tuple(row[column] for column in slot.ratings),
            time=row[time],
            time_unit=(time.unit or headings.time_unit(time.heading)) if time else "",
            mark=tuple(row[column] for column in self._marks),
            details=tuple((column.heading, row[column]) for column in self._details),
        )

    def _condition_of(self, cells: tuple[tuple[str, str], ...]) -> Condition:
        values: dict[str, float] = {}
        for change, cell in cells:
            number = number_in(re.sub(r"(?i)\s*(°|deg(rees)?)$|^rot(ated)?[ _]?", "", cell))
            if change in ("mirrored", "inverted"):
                if cell.casefold() not in (*_YES, *_NO, ""):
                    raise ValueError(change, "true or false")
                values[change] = cell.casefold() in _YES
            elif change == "blur":
                if cell and (number is None or not 0 <= number <= 25):
                    raise ValueError(change, "per cent of the picture's width, from 0 to 25")
                values[change] = short(number or 0)
            elif (degrees := _TURNS.get(plain_heading(cell), number)) is None or degrees in (-99, -999, 999):
                raise ValueError(change, "degrees in every trial")
            else:
                values[change] = short((-degrees if self._is_clockwise else degrees) % 360)
        return Condition(**values)  # type: ignore[arg-type]

    def _person(self, row: Row) -> str:
        own = next(filter(None, (row[column] for column in self._people)), row.person)
        file = "" if self._is_alone else self._table.stem
        return own or (f"{file} line {row.line}".strip() if self._is_wide else file)

    def _text(self, row: Row, slot: Slot) -> str:
        cells = [row[column] for column in slot.answers]
        overflow = self._overflow_columns(slot)
        more = row.cells[overflow[0].place :] if overflow else []
        if more and all(more) and cells[-1]:
            cells[-1] = f"{self._table.delimiter} ".join([cells[-1], *more])
        filled = list(filter(None, cells))
        return "|".join([cell for cell in filled if not is_spreadsheet_error(cell)] or filled[:1])

    def _overflow_columns(self, slot: Slot) -> list[Column]:
        """Where the answer went on, if a separator was typed into the last cell and saved without quotation marks."""
        after = self._table.columns[slot.answers[-1].place + 1 :]
        return after if self._table.delimiter and not self._is_wide and not any(c.heading for c in after) else []

    def _leave(self, row: Row, reason: str) -> None:
        kind = "cell" if self._is_wide else "row"
        self._table.account.left_out.append(LeftOut(self._table.file, kind, str(row.line), reason))
