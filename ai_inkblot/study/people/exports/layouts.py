"""Where in a row each trial lies: a table has a row for each trial, or a row for each person."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.questions import Question, Sorted, sort_questions
from ai_inkblot.study.people.exports.tables import Column, NoAnswersError, Table
from ai_inkblot.study.people.image_names import ImageNames, is_picture_file
from ai_inkblot.study.settings import BY_NAME, COLUMN_ROLES

_TURNED = re.compile(r"(?i)(?<![a-z])rot(?:ated|ation)?[ _=]?(\d{1,3})|(\d{1,3}) ?(?:deg(?:rees)?|°)")
_LINK = re.compile(r"https?://\S+|IM_\w+")
_ROWS_LOOKED_AT = 2000


@dataclass(eq=False)
class Slot:
    """The cells of a row that make one trial."""

    image: str | list[Column]  # Its name, or the columns of which the first filled one has it.
    rotation: str = ""  # Where a heading gives it.
    answers: list[Column] = field(default_factory=list)
    ratings: list[Column | None] = field(default_factory=list)
    times: list[Column] = field(default_factory=list)


class Layout:
    """`free` are the columns that have no other role, such as the participant's."""

    def __init__(
        self, table: Table, free: Sequence[Column], images: ImageNames, wanted: Mapping[str, str], order: Sequence[str]
    ) -> None:
        self._table, self._images, self._wanted, self._order = table, images, wanted, order
        self._chosen = table.named(wanted["response"]) if wanted.get("response") else []
        self._free = [c for c in table.columns if c in self._chosen or (c in free and c.kind != "bookkeeping")]

    def slots(self, *, may_guess: bool) -> list[Slot]:
        """With `may_guess`, the one column that is left over is taken for the answers."""
        stated = {key: heading for key, heading in self._wanted.items() if key not in COLUMN_ROLES}
        if stated:
            return self._by_headings(self._stated(stated))
        if self._order:
            return self._in_order(None)
        pictures = self._picture_columns()
        mentions = {column: found for column in self._free if (found := self._mention(column))}
        known = {image for image, _ in mentions.values() if self._images.find(image)}
        if len(known) > 1 and not self._wanted.get("image") and not any(c not in mentions for c in pictures):
            return self._by_headings(mentions)
        pictures = pictures or self._strange_pictures()
        if len(pictures) > 1 and len({headings.stem(c.heading) for c in pictures}) == 1 and self._coincide(pictures):
            return self._in_order(sorted(pictures, key=_by_number))
        if pictures:
            return [self._by_row(self._one_picture(pictures), may_guess)]
        return self._by_headings(mentions) if mentions else self._in_order(None)

    def _picture_columns(self) -> list[Column]:
        if self._wanted.get("image"):
            return self._table.named(self._wanted["image"])

        def share(column: Column, is_sure: bool) -> float:
            cells = list(islice(self._table.cells(column), _ROWS_LOOKED_AT))
            named = [cell for cell in cells if self._images.find(cell)]
            return sum(is_sure or headings.names_image(cell, self._images) for cell in named) / max(len(cells), 1)

        free = [column for column in self._free if column not in self._chosen and column.kind != "typed"]
        spelled = headings.with_role(free, "image")
        found = [column for column in spelled if share(column, True)]
        return found + [column for column in free if column not in found and share(column, False) >= 0.3]

    def _strange_pictures(self) -> list[Column]:
        """The column that would have the images, if the study had any of them."""
        free = [column for column in self._free if column not in self._chosen and column.kind != "typed"]
        spelled = headings.with_role(free, "image")
        files = [column for column in free if any(map(is_picture_file, self._table.cells(column)))]
        return files[:1] or (spelled if len(spelled) == 1 else [])

    def _coincide(self, pictures: Sequence[Column]) -> bool:
        """Whether some row names two different pictures in them."""
        rows = self._table.rows[:_ROWS_LOOKED_AT]
        return any(len({found[0] for c in pictures if (found := self._images.find(row[c]))}) > 1 for row in rows)

    def _one_picture(self, pictures: list[Column]) -> list[Column]:
        sure = [c for c in pictures if any(headings.names_image(cell, self._images) for cell in self._table.cells(c))]
        pictures = sure or pictures[:1]
        if not self._coincide(pictures):
            return pictures
        if headings.role_of(pictures[0].heading)[0] == "image" != headings.role_of(pictures[1].heading)[0]:
            return pictures[:1]
        raise InkblotError(
            f"{self._table.file} names pictures in several columns ({listed(c.title for c in pictures)}); say which "
            f'was shown, as in --column "image={pictures[0].title}".'
        )

    def _by_row(self, pictures: list[Column], may_guess: bool) -> Slot:
        table = self._table
        for column in pictures:
            table.use("image", column)
        if table.platform:
            table.leave_rows(None if any(row[c] for c in pictures) else "no picture was shown" for row in table.rows)
        free = [column for column in self._free if column not in pictures]
        measures = [c for c in free if c.kind in ("rating", "time") or self._is_measure(c)]
        free = [column for column in free if column not in measures]
        typed = [column for column in free if column.kind == "typed"]
        spelled = headings.with_role(free, "response")
        if keys := [
            column for column in spelled if column not in typed and (typed or self._is_key(column, spelled, pictures))
        ]:
            table.leave_columns((key for key in keys if key not in self._chosen), "an answer key")
        spare = [column for column in free if column.heading and not headings.role_of(column.heading)[0]]
        worded = [column for column in spare if not headings.is_scale(list(table.cells(column)))]
        guesses = headings.with_role(free, "wording")[:1] or (worded if len(worded) == 1 and may_guess else [])
        said = self._chosen or typed or [column for column in spelled if column not in keys] or guesses
        questions = [
            Question(column.wording or column.heading, [column], {n for n, row in enumerate(table.rows) if row[column]})
            for column in table.columns
            if column in said or column in measures or column in typed
        ]
        found = sort_questions(table, questions, self._chosen or (said if len(said) == 1 else []))
        if not found.answers:
            others = [c.title for c in worded or spare if any(table.cells(c))]
            raise NoAnswersError(
                f"{table.file} has no column headed response; name the one with the answers"
                + (f', as in --column "response={others[0]}" (it has {listed(others, 8)}).' if others else ".")
            )
        return self._filled([slot := Slot(pictures)], found, dict.fromkeys(table.columns, slot))[0]

    def _is_measure(self, column: Column) -> bool:
        if column in self._chosen:
            return False
        is_scale = headings.is_scale(list(islice(self._table.cells(column), _ROWS_LOOKED_AT)))
        return is_scale and (headings.is_time(column.heading) or headings.is_rating(column.heading))

    def _is_key(self, column: Column, rivals: Sequence[Column], pictures: Sequence[Column]) -> bool:
        """Whether it never varies for a picture, beside a column of another name that does."""

        def varies(some: Column) -> bool:
            pairs = {(row[pictures[0]], row[some]) for row in self._table.rows}
            return len(pairs) > len({picture for picture, _ in pairs})

        others = [other for other in rivals if headings.stem(other.heading) != headings.stem(column.heading)]
        return any(map(varies, others)) and not varies(column)

    def _mention(self, column: Column) -> tuple[str, str] | None:
        """The image that a column is about, and what it asks."""
        if found := column.wording and self._images.within(column.wording):
            return found
        if found := self._images.within(column.heading):
            return found[0], column.wording if column.wording not in ("", column.heading) else found[1]
        return None

    def _stated(self, stated: Mapping[str, str]) -> dict[Column, tuple[str, str]]:
        mentions: dict[Column, tuple[str, str]] = {}
        for pair in stated.items():
            image, heading = pair if self._images.find(pair[0]) else pair[::-1]
            if len(found := self._images.find(image)) != 1:
                raise InkblotError(
                    f"--column {'='.join(pair)[:80]} names no image, nor one of {', '.join(COLUMN_ROLES)}; "
                    f"write it like --column response=Q3 or --column {self._images.names[0]}=Q1."
                )
            if len(columns := self._table.named(heading)) > 1 and "+" not in heading:
                raise InkblotError(f"{self._table.file} has several columns headed {heading[:60]}; use --image-order.")
            mentions |= dict.fromkeys(columns, (found[0], ""))
        self._chosen = list(mentions)
        return mentions

    def _by_headings(self, mentions: Mapping[Column, tuple[str, str]]) -> list[Slot]:
        slots: dict[tuple[str, str, int], Slot] = {}
        slot_of, questions, seen = {}, dict[str, Question](), Counter[tuple[str, str, str]]()
        for column, (image, label) in mentions.items():
            turn = _TURNED.search(f"{label} {column.heading}") or re.fullmatch(r"[ _-](90|180|270|0)()", label)
            rotation, label = (turn[1] or turn[2], label.replace(turn[0], "")) if turn else ("", label)
            key = plain_heading(label)
            seen[image, rotation, key] += bool(key) or not self._chosen
            place = image, rotation, max(seen[image, rotation, key], 1)
            slot_of[column] = slot = slots.setdefault(place, Slot(image, rotation))
            question = questions.setdefault(key, Question(label.strip(" -_[]():") if key else ""))
            question.columns.append(column)
            question.asked.add(slot)
        if any(slot.rotation for slot in slots.values()):
            for slot in slots.values():
                slot.rotation = slot.rotation or "0"
        firsts = [next(column for column in slot_of if slot_of[column] is slot) for slot in slots.values()]
        beside = self._beside(firsts, [column for column in self._free if column not in mentions], slot_of)
        return self._filled(list(slots.values()), self._sorted([*questions.values(), *beside]), slot_of)

    def _beside(self, firsts: list[Column], others: list[Column], slot_of: dict[Column, Slot]) -> list[Question]:
        """The questions that name no image, but come once after each of the `firsts`, or once before."""
        found = []
        for question in _repeated(others):
            places = [column.place for pair in zip(firsts, question.columns, strict=False) for column in pair]
            swapped = [places[n ^ 1] for n in range(len(places))]
            if len(question.columns) == len(firsts) > 1 and sorted(places) in (places, swapped):
                slot_of |= {column: slot_of[first] for first, column in zip(firsts, question.columns, strict=True)}
                question.asked = {slot_of[first] for first in firsts}
                found.append(question)
        return found

    def _in_order(self, pictures: list[Column] | None) -> list[Slot]:
        """For a question that is repeated for each image, and does not say for which."""
        table, free = self._table, [column for column in self._free if column not in (pictures or ())]
        order = list(self._order)
        repeated = [question for question in _repeated(free) if len(question.columns) > 1 or len(order) == 1]
        if len(self._chosen) > 1 and not any(set(self._chosen) <= set(each.columns) for each in repeated):
            repeated = [Question("", self._chosen)]
        sizes = [
            len(q.columns) for q in repeated if not headings.is_scale([c for k in q.columns for c in table.cells(k)])
        ]
        if not sizes:
            raise NoAnswersError(
                f"{table.file} has no column headed image, and no heading names one; head the columns image, response "
                "and participant, or name yours, as in --column image=Q2."
            )
        count = len(pictures or order)
        if count not in sizes:
            raise self._which_is_which(next(q for q in repeated if len(q.columns) == max(sizes)), count)
        slots = [Slot([column]) for column in pictures] if pictures else [Slot(image) for image in order]
        fitting, slot_of = [question for question in repeated if len(question.columns) == count], dict[Column, Slot]()
        for question in fitting:
            question.asked = set(slots)
            columns = sorted(question.columns, key=_by_number) if pictures else question.columns
            slot_of |= {column: slot for column, slot in zip(columns, slots, strict=True) if slot.image != "-"}
            question.columns = [column for column in columns if column in slot_of]
        for column in pictures or ():
            table.use("image", column)
        return self._filled(slots, self._sorted(fitting), slot_of)

    def _which_is_which(self, question: Question, given: int) -> InkblotError:
        count, names = len(question.columns), self._images.names
        start = f"{self._table.file} has {count} columns of answers ({listed((c.title for c in question.columns), 3)})"
        if given:
            return InkblotError(
                f"{start} but {given} images are named for them; give --image-order one for each column, "
                "with - for one to leave out."
            )
        example = ",".join(names[:count]) if count <= min(len(names), 6) else f"{','.join(names[:2])},..."
        by_name = f", or {BY_NAME} if they are in the order of their names" * (count == len(names))
        return InkblotError(
            f"{start} and does not say which image each is about; list the images from left to right, as in "
            f'--image-order "{example}", or give it a file of them{by_name}.'
        )

    def _sorted(self, questions: list[Question]) -> Sorted:
        found = sort_questions(self._table, questions, self._chosen)
        if not found.answers:
            raise NoAnswersError(
                f"{self._table.file} has only numbers under the images; if those are the answers, name their question, "
                "as in --column response=Q1."
            )
        return found

    def _filled(self, slots: list[Slot], found: Sorted, slot_of: Mapping[Column, Slot]) -> list[Slot]:
        def use(role: str, column: Column) -> Slot:
            image = (slot := slot_of[column]).image
            about = image if isinstance(image, str) else image[0].title if len(slots) > 1 else ""
            is_plain = not about or about in column.title or role != "response"
            self._table.use(role, column, "" if is_plain else f"{column.title[:40]} ({about})")
            return slot

        for role, questions in (("rating", found.ratings), ("time", found.times)):
            if role in self._wanted:
                named = self._table.named(self._wanted[role]) if self._wanted[role] else []
                questions[:] = [q for q in (*found.ratings, *found.times) if set(named) & set(q.columns)] or [
                    Question("", [column]) for column in named if column in slot_of
                ]
        for column in sorted((c for question in found.answers for c in question.columns), key=lambda c: c.place):
            use("response", column).answers.append(column)
        for slot in slots:
            slot.ratings = [None] * len(found.ratings)
        for number, question in enumerate(found.ratings):
            for column in question.columns:
                use("rating", column).ratings[number] = column
        for column in found.times[0].columns if found.times else ():
            use("time", column).times.append(column)
        return [slot for slot in slots if slot.answers]


def _repeated(columns: Sequence[Column]) -> list[Question]:
    """Columns that ask the same, but for a number or a picture's link."""
    groups = defaultdict(list)
    for column in columns:
        text = _LINK.sub("", column.wording or column.heading)
        loop = re.fullmatch(r"\d+_(Q[\w. ]+)", column.heading)
        groups[plain_heading(loop[1]) if loop else headings.stem(text), column.kind == "time"].append((column, text))
    return [Question(some[0][1].strip(" -"), [column for column, _ in some]) for some in groups.values()]


def _by_number(column: Column) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,9}", column.heading)]
