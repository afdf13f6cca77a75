"""The codebook: a row for each distinct answer, which a researcher corrects and passes back."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.sheets import SheetRow, read_bytes, read_sheet
from ai_inkblot.study.coding import CONTENTS, Code, words
from ai_inkblot.study.people.answers import NOT_ENGLISH, as_typed, code_of
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.trials import Response

MOST_BYTES = 50_000_000
_COLUMNS = {"response": ["response", "answer"], "name": ["name"], "content": ["content"]}
_YOURS = "yours"


class Codebook:
    """Codes an answer as the researcher's file says, or else by the lexicon."""

    def __init__(self, path: Path | None, *, verbatim: bool) -> None:
        self._verbatim, self._name = verbatim, shown(path.name) if path else ""
        self._stated: dict[str, Code] = {}
        self._used: dict[str, Code] = {}
        self.sha256 = None
        if path:
            data = read_bytes(path, shown(path), MOST_BYTES)
            self.sha256 = hashlib.sha256(data).hexdigest()
            self._read(data)

    def code(self, text: str) -> Code:
        if (key := _key(text)) not in self._used:
            self._used[key] = self._stated.get(key) or code_of(text, verbatim=self._verbatim)
        return self._used[key]

    def is_edited(self, text: str) -> bool:
        return bool(self._stated) and self.code(text).doubt == _YOURS

    def remarks(self) -> Iterator[str]:
        if foreign := [key for key, code in self._used.items() if code.doubt == NOT_ENGLISH]:
            yield (
                f"Answers that are not English are kept whole and left uncoded ({listed(foreign, 5)}). They have no "
                "content, and agree only with the same words; code them in a copy of codebook.csv, for --codebook."
            )
        if not self._name:
            if doubtful := sum(code.doubt not in ("", NOT_ENGLISH) for code in self._used.values()):
                yield (
                    f"{doubtful:,} of the {len(self._used):,} distinct answers may be coded wrongly. They come first "
                    "in codebook.csv; correct a copy, and pass it with --codebook."
                )
            return
        changed = sum(code.doubt == _YOURS for code in self._used.values())
        yield f"{self._name} changes the coding of {changed:,} of the {len(self._used):,} distinct answers."
        if new := [key for key in self._used if key not in self._stated]:
            yield f"It lacks {len(new):,} of them, which were coded automatically: {listed(new, 5)}."
        if spare := [key for key in self._stated if key not in self._used]:
            yield f"{len(spare):,} of its rows match no answer: {listed(spare, 5)}."
        contents = defaultdict(set)
        for code in self._used.values():
            contents[code.name].add(code.content)
        if mixed := [name for name, some in contents.items() if len(some) > 1]:
            yield f"It gives some names more than one content: {listed(mixed, 5)}."

    def write(self, path: Path, answers: Iterable[Response]) -> None:
        texts, images = defaultdict[str, Counter[str]](Counter), defaultdict[str, dict[str, None]](dict)
        for answer in answers:
            texts[key := _key(answer.text)][answer.text] += 1
            images[key][answer.image] = None

        def urgency(key: str) -> tuple[bool, int, str]:
            return self._used[key].doubt in ("", _YOURS), -texts[key].total(), key

        rows = (
            (texts[key].most_common(1)[0][0], *self._used[key], texts[key].total(), listed(images[key], 3))
            for key in sorted(texts, key=urgency)
        )
        write_csv(path, ("response", "name", "content", "doubt", "count", "images"), rows, for_excel=True)

    def _read(self, data: bytes) -> None:
        sheet = read_sheet(data, _COLUMNS, required=["response", "name"], most_bytes=MOST_BYTES, name=self._name)
        if not sheet.header:
            raise InkblotError(
                f"{self._name} has no columns headed response and name; start from a study's codebook.csv."
            )
        for row in (row for row in sheet.rows if row["response"]):
            code, before = self._code_in(row), self._stated.get(key := _key(row["response"]))
            if before and before.doubt == code.doubt == _YOURS and before != code:
                raise InkblotError(f"{row.where} codes {key[:40]!r} otherwise than an earlier row; keep one of them.")
            if not before or code.doubt == _YOURS:  # coded-answers.csv has an answer many times, and one may be edited.
                self._stated[key] = code

    def _code_in(self, row: SheetRow) -> Code:
        usual, name, content = (
            code_of(_unguarded(row["response"]), verbatim=self._verbatim),
            _key(row["name"]),
            row["content"].casefold(),
        )
        if content and content not in CONTENTS:
            raise InkblotError(f"{row.where} has the content {content[:40]!r}; use one of {', '.join(CONTENTS)}.")
        kind = next((kind for kind in CONTENTS if kind == content), None)
        kind = kind or (usual.content if name == usual.name else words().content_of(name))
        code = Code(name, kind if name else None, _YOURS)
        return usual if code[:2] == usual[:2] else code


def _key(text: str) -> str:
    return as_typed(_unguarded(text))


def _unguarded(text: str) -> str:
    """Without the apostrophes that keep a spreadsheet from running it."""
    return re.sub(r"""(^|[;\t\n])'(?=[\s"]*[-+=@－＋＝＠])""", r"\1", text)
