"""Where in a row each trial lies. `long` and `wide` find that out for the two shapes of table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ai_inkblot.study.people.exports.questions import Question, Sorted
from ai_inkblot.study.people.exports.tables import Column, Table
from ai_inkblot.study.people.image_names import ImageNames


@dataclass(eq=False)
class Slot:
    """The cells of a row that make one trial."""

    image: str | list[Column]  # Its name, or the columns of which the first filled one has it.
    rotation: str = ""  # Where a heading gives it.
    answers: list[Column] = field(default_factory=list)
    ratings: list[Column | None] = field(default_factory=list)
    times: list[Column] = field(default_factory=list)
    person: str = ""  # Where a heading gives it.


class Layout:
    """`free` are the columns that have no other role, such as the participant's."""

    def __init__(
        self, table: Table, free: Sequence[Column], images: ImageNames, wanted: Mapping[str, str], order: Sequence[str]
    ) -> None:
        self._table, self._images, self._wanted, self._order = table, images, wanted, order
        self._chosen = table.named(wanted["response"]) if wanted.get("response") else []
        self._free = [c for c in table.columns if c in self._chosen or (c in free and c.kind != "bookkeeping")]

    def _assign_columns(self, slots: list[Slot], found: Sorted, slot_of: Mapping[Column, Slot]) -> list[Slot]:
        def use(role: str, column: Column) -> Slot:
            slot = slot_of[column]
            image = slot.image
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
