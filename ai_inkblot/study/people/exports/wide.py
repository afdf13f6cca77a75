"""Tables with a row for each person, and columns for each image."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.layouts import Layout, Slot
from ai_inkblot.study.people.exports.questions import Question, Sorted, sort_questions
from ai_inkblot.study.people.exports.tables import Column, NoAnswersError
from ai_inkblot.study.settings import BY_NAME, COLUMN_ROLES

_TURNED = re.compile(r"(?i)(?<![a-z])rot(?:ated|ation)?[ _=]?(\d{1,3})|(\d{1,3}) ?(?:deg(?:rees)?|°)")
_LINK = re.compile(r"https?://\S+|IM_\w+")


class Wide(Layout):
    def mentions(self) -> dict[Column, tuple[str, str]]:
        return {column: found for column in self._free if (found := self._mention(column))}

    def _mention(self, column: Column) -> tuple[str, str] | None:
        """The image that a column is about, and what it asks."""
        if found := column.wording and self._images.within(column.wording):
            return found
        if found := self._images.within(column.heading):
            return found[0], column.wording if column.wording not in ("", column.heading) else found[1]
        return None

    def stated(self, stated: Mapping[str, str]) -> dict[Column, tuple[str, str]]:
        mentions: dict[Column, tuple[str, str]] = {}
        for pair in stated.items():
            image, heading = pair if self._images.find(pair[0]) else pair[::-1]
            found = self._images.find(image)
            if len(found) != 1:
                raise InkblotError(
                    f"--column {'='.join(pair)[:80]} names no image, nor one of {', '.join(COLUMN_ROLES)}; "
                    f"write it like --column response=Q3 or --column {self._images.names[0]}=Q1."
                )
            columns = self._table.named(heading)
            if len(columns) > 1 and "+" not in heading:
                raise InkblotError(f"{self._table.file} has several columns headed {heading[:60]}; use --image-order.")
            mentions |= dict.fromkeys(columns, (found[0], ""))
        self._chosen = list(mentions)
        return mentions

    def by_headings(self, mentions: Mapping[Column, tuple[str, str]]) -> list[Slot]:
        slots: dict[tuple[str, str, int], Slot] = {}
        slot_of, questions, seen = {}, dict[str, Question](), Counter[tuple[str, str, str]]()
        for column, (image, label) in mentions.items():
            turn = _TURNED.search(f"{label} {column.heading}") or re.fullmatch(r"[ _-](90|180|270|0)()", label)
            rotation, label = (turn[1] or turn[2], label.replace(turn[0], "")) if turn else ("", label)
            key = plain_heading(label)
            if key or not self._chosen:
                seen[image, rotation, key] += 1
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
        return self._assign_columns(list(slots.values()), self._sorted([*questions.values(), *beside]), slot_of)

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

    def in_order(self, pictures: list[Column] | None) -> list[Slot]:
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
            raise self._unknown_order_error(next(q for q in repeated if len(q.columns) == max(sizes)), count)
        slots = (
            [Slot([column]) for column in sorted(pictures, key=_by_number)]
            if pictures
            else [Slot(image) for image in order]
        )
        fitting, slot_of = [question for question in repeated if len(question.columns) == count], dict[Column, Slot]()
        for question in fitting:
            question.asked = set(slots)
            columns = sorted(question.columns, key=_by_number) if pictures else question.columns
            slot_of |= {column: slot for column, slot in zip(columns, slots, strict=True) if slot.image != "-"}
            question.columns = [column for column in columns if column in slot_of]
        for column in pictures or ():
            table.use("image", column)
        return self._assign_columns(slots, self._sorted(fitting), slot_of)

    def _unknown_order_error(self, question: Question, given: int) -> InkblotError:
        count, names = len(question.columns), self._images.names
        start = f"{self._table.file} has {count} columns of answers ({listed((c.title for c in question.columns), 3)})"
        if given:
            return InkblotError(
                f"{start} but {given} images are named for them; give --image-order one for each column, "
                "with - for one to leave out."
            )
        example = ",".join(names[:count]) if count <= min(len(names), 6) else f"{','.join(names[:2])},..."
        by_name = f", or {BY_NAME} if they are in the order of their names" if count == len(names) else ""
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
