"""Tables in which a column names the image of each row."""

from collections.abc import Sequence
from itertools import islice

from ai_inkblot.errors import InkblotError
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.layouts import Layout, Slot
from ai_inkblot.study.people.exports.questions import Question, sort_questions
from ai_inkblot.study.people.exports.tables import Column, NoAnswersError
from ai_inkblot.study.people.image_names import is_picture_file
from ai_inkblot.study.settings import EACH_COLUMN

_ROWS_LOOKED_AT = 2000


class Long(Layout):
    def picture_columns(self) -> list[Column]:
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

    def unmatched_picture_columns(self) -> list[Column]:
        """The column that would have the images, if the study had any of them."""
        free = [column for column in self._free if column not in self._chosen and column.kind != "typed"]
        spelled = headings.with_role(free, "image")
        files = [column for column in free if any(map(is_picture_file, self._table.cells(column)))]
        return files[:1] or (spelled if len(spelled) == 1 else [])

    def name_different_pictures(self, pictures: Sequence[Column]) -> bool:
        """Whether some row names two different pictures in them."""
        rows = self._table.rows[:_ROWS_LOOKED_AT]
        return any(len({found[0] for c in pictures if (found := self._images.find(row[c]))}) > 1 for row in rows)

    def _one_picture(self, pictures: list[Column]) -> list[Column]:
        sure = [c for c in pictures if any(headings.names_image(cell, self._images) for cell in self._table.cells(c))]
        pictures = sure or pictures[:1]
        if not self.name_different_pictures(pictures):
            return pictures
        if headings.role_of(pictures[0].heading)[0] == "image" != headings.role_of(pictures[1].heading)[0]:
            return pictures[:1]
        raise InkblotError(
            f"{self._table.file} names pictures in several columns ({listed(c.title for c in pictures)}); say which "
            f'was shown, as in --column "image={pictures[0].title}".'
        )

    def slots(self, pictures: list[Column], *, may_guess: bool) -> list[Slot]:
        """With `may_guess`, the one column that is left over is taken for the answers."""
        table, pictures = self._table, self._one_picture(pictures)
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
        if self._wanted.get("participant") == EACH_COLUMN:
            return self._a_column_each(
                pictures, [c for c in table.columns if c not in (*pictures, *measures) and c.heading]
            )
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
            cure = "name the one with the answers"
            if others:
                cure += f', as in --column "response={others[0]}" (it has {listed(others, 8)})'
            if len(others) > 1:
                cure += f", or add --column participant={EACH_COLUMN} if each column is a person"
            raise NoAnswersError(f"{table.file} has no column headed response; {cure}.")
        slot = Slot(pictures)
        return self._assign_columns([slot], found, dict.fromkeys(table.columns, slot))

    def _a_column_each(self, pictures: list[Column], people: list[Column]) -> list[Slot]:
        for column in self._chosen or people:
            self._table.use("response", column)
        return [Slot(pictures, answers=[column], person=column.title) for column in self._chosen or people]

    def numbered(self) -> Column | None:
        """A column that gives the images as 1, 2, 3, which are then replaced by the images in the user's order."""
        for column in self.unmatched_picture_columns():
            places = {str(number): image for number, image in enumerate(self._order, 1)}
            if set(self._table.cells(column)) <= places.keys():
                for row in self._table.rows:
                    row[column] = places.get(row[column], "")
                return column
        return None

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
