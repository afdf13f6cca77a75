"""Reading what people saw, from a table with a row for each answer or a column for each image."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import Sheet, SheetRow, read_sheet
from ai_inkblot.study.people.answers import answers_in, is_sighting, name_of

MOST_BYTES = 50_000_000
_MOST_COUNTED = 1_000_000
_SPELLINGS = {
    "image": """image, images, image name, image file, image filename, image file name, image path, image url, img,
        stimulus, stimuli, stim, stimulus file, stimulus name, filename, file, picture, picture name, pic, photo, blot,
        inkblot, card, plate, image id, img id, stimulus id, stim id, item, bild, imagen, imagem, immagine, fichier""",
    "response": """response, responses, answer, answers, resp, response text, text response, answer text, free response,
        your answer, popular, populars, percept, percepts, what do you see, what did you see, what might this be,
        antwort, réponse, respuesta, resposta, risposta, antwoord""",
    # These hold the answers only in a table that has none of the above.
    "wording": "description, interpretation, label, labels, word, words, text, reading, guess, seen, name, value",
    "participant": """participant, participant id, participant number, subject, subject id, subject nr, subj, pid, ppt,
        respondent, respondent id, prolific id, prolific pid, worker id, worker, rater, observer, user, user id, person,
        response id, teilnehmer, vp, participante, sujet, id""",
    "count": "count, frequency, freq",
}
_NOT_WORDS = re.compile(r"(?i)(?<![a-z])(time|rt|ms|sec|secs|seconds|s|click|submit|count|confidence)(?![a-z])")
_ENDING = re.compile(r"\.(png|jpe?g|jpe|jfif|gif|bmp|p[bgpn]m|webp|tiff?|avif|jp2|hei[cf]|hif|svg)$")
_ENDING_WITHIN = re.compile(_ENDING.pattern.replace("$", r"\b"))


class Response(NamedTuple):
    line: int
    participant: str
    image: str  # The study's name for it or, in an unmatched row, what was typed.
    text: str
    name: str = ""  # What the text names; "" for "nothing" and the like.
    copy: int = 0  # Tells apart the people behind a row that has a count.

    @property
    def rater(self) -> object:
        """Without a participant, each row is a person."""
        return self.participant or (self.line, self.copy)


@dataclass
class Responses:
    file: str
    layout: str = ""
    unread: list[str] = field(default_factory=list)  # Sheets and columns that might have held answers.
    rows: int = 0
    blank: int = 0
    answers: list[Response] = field(default_factory=list)
    unmatched: list[tuple[Response, str]] = field(default_factory=list)  # Each with the reason.

    def without(self, images: Mapping[str, str]) -> "Responses":
        """With the answers to images that could not be read among the unmatched."""
        lost: dict[tuple[int, str], Response] = {}
        for answer in (answer for answer in self.answers if answer.image in images):
            before = lost.get(key := (answer.line, answer.image))
            lost[key] = answer._replace(text=f"{before.text}|{answer.text}" if before else answer.text)
        unmatched = sorted([*self.unmatched, *((row, "the image could not be read") for row in lost.values())])
        kept = [answer for answer in self.answers if answer.image not in images]
        return replace(self, answers=kept, unmatched=unmatched)

    @property
    def counts(self) -> dict[str, int]:
        sightings = [answer for answer in self.answers if answer.name]
        return {
            "rows": self.rows,
            "blank": self.blank,
            "unmatched": len(self.unmatched),
            "answers": len(sightings),
            "no_sighting": len(self.answers) - len(sightings),
            "names": len({answer.name for answer in sightings}),
            "images": len({answer.image for answer in sightings}),
            "participants": len({answer.participant for answer in self.answers} - {""}),
        }


class ImageNames:
    """Finds an image by its name, whatever its case, folder or ending, or by the 1 that Excel makes of 01."""

    def __init__(self, names: Sequence[str]) -> None:
        self._exact = frozenset(names)
        self._by_form: dict[tuple[int, str], list[str]] = defaultdict(list)
        for name in names:
            for form in enumerate(_forms(name)):
                self._by_form[form].append(name)
        self.find = cache(self._find)

    def _find(self, typed: str) -> list[str]:
        """Several, if the text does not tell them apart."""
        if typed in self._exact:
            return [typed]
        for text in (typed, unquote(re.sub(r"[?#].*", "", typed))):
            parts = re.split(r"[/\\]", text)[-8:]
            tails = ["/".join(parts[start:]) for start in range(len(parts))]
            for form in ((level, _forms(tail)[level]) for level in range(5) for tail in tails):
                if form in self._by_form:
                    return self._by_form[form]
        return []

    def within(self, heading: str) -> str | None:
        """The image that a heading such as "What do you see? [a.png]" is about."""
        mentions = re.findall(r"\[(.+?)]|\((.+?)\)|([^\s\[\](),:]+\.\w{3,4})\b| - (.+)", heading[:500])
        for text in (heading, *("".join(groups) for groups in mentions)):
            if len(found := self.find(text)) == 1:
                return found[0]
        return None


def _forms(name: str) -> tuple[str, str, str, str, str]:
    """From the most exact to the least."""
    path = unicodedata.normalize("NFC", name).casefold().strip()
    file = path.rpartition("/")[2]
    stem = _ENDING.sub("", file)
    return path, _ENDING.sub("", path), file, stem, re.sub(r"^0*(\d+)(\.0+)?$", r"\1", stem)


def read_responses(path: Path, images: Sequence[str], columns: Mapping[Any, str], *, verbatim: bool) -> Responses:
    names = ImageNames(images)
    responses = Responses(path.name)
    coded = cache(lambda text: name_of(text, verbatim=verbatim) if is_sighting(text) else "")
    split = cache(answers_in)
    for row, count in _rows(path, names, columns, responses):
        responses.rows += 1
        found = names.find(row.image) if row.image else []
        if len(found) != 1:
            reason = (
                f"it could be {' or '.join(found[:3])}" if found else "no such image" if row.image else "no image named"
            )
            responses.unmatched.append((row, reason))
        elif not (texts := split(row.text)):
            responses.blank += 1
        else:
            for copy, text in product(range(count), texts):
                responses.answers.append(Response(row.line, row.participant, found[0], text, coded(text), copy))
            if len(responses.answers) > _MOST_COUNTED:
                raise InkblotError(f"{path} holds over {_MOST_COUNTED:,} answers; split it.")
    if not any(answer.name for answer in responses.answers):
        if typed := [row.image for row, _ in responses.unmatched if row.image]:
            raise InkblotError(
                f"No answer in {path} is about one of these images: it has {typed[0][:60]!r} where they are named "
                f"like {images[0]!r}; check the folder and the image column."
            )
        raise InkblotError(f"{path} holds no answers; give a table of image, response and, if you like, participant.")
    return responses


def _rows(path: Path, names: ImageNames, columns: Mapping[Any, str], into: Responses) -> Iterator[tuple[Response, int]]:
    """Each row or, with a column for each image, each cell; and how many people it stands for."""
    spellings = {column: [one.strip() for one in listed.split(",")] for column, listed in _SPELLINGS.items()}
    # The user's own headings come first, so that they win over any other meaning.
    spellings = {column: [heading] for column, heading in columns.items()} | {
        column: listed for column, listed in spellings.items() if column not in columns
    }
    read = partial(read_sheet, path, most_bytes=MOST_BYTES)
    try:
        sheet, refusal = read(spellings, required=["image", *columns]), None
    except InkblotError as error:
        sheet, refusal = read(), error
    if sheet.header and (places := _best(sheet, "response") if "response" in columns else _response_places(sheet)):
        headings = [
            sheet.header[place] for column in ("image", "participant", "count") for place in _best(sheet, column)
        ]
        into.layout = f"columns {', '.join(headings[:1] + [sheet.header[place] for place in places] + headings[1:])}"
        into.unread = [f"the sheet {title!r}" for title in sheet.unread]
        return _by_row(sheet, places)
    bare = read() if sheet.header else sheet
    if wide := _image_columns(bare, names):
        into.layout = "a column for each image"
        people = read({"participant": spellings["participant"]}, required=["participant"])
        start, images = wide
        who = next(iter(_best(people, "participant")), None)
        spare = [cell for place, cell in enumerate(bare.rows[start].cells) if cell and place not in (*images, who)]
        into.unread = [*(f"the sheet {title!r}" for title in bare.unread), *(f"the column {c[:40]!r}" for c in spare)]
        return _by_column(bare, start, images, who)
    is_pairs = max((len(row.cells) for row in bare.rows), default=0) == 2
    if is_pairs and not (refusal or sheet.header or columns) and names.find(bare.rows[0].cells[0]):
        into.layout = "no header: image, response"
        into.unread = [f"the sheet {title!r}" for title in bare.unread]
        return ((Response(row.line, "", row.cells[0], "".join(row.cells[1:])), 1) for row in bare.rows)
    if refusal and "quotation" in str(refusal):
        raise refusal
    missing = "response" if sheet.header else " or ".join([*columns.values(), "image"][: len(columns) or 1])
    raise InkblotError(
        f"{path} has no column headed {missing}; head the columns image, response and participant, or name yours, "
        "as in --column response=Q3."
    )


def _best(sheet: Sheet, column: str) -> list[int]:
    """The place of the heading that suits the column best, if there is one."""
    places = [place for place, name in enumerate(sheet.columns) if name == column]
    return [place for place in places if all(row[column] == _cell(row, place) for row in sheet.rows[:200])][:1]


def _cell(row: SheetRow, place: int | None) -> str:
    return row.cells[place] if place is not None and place < len(row.cells) else ""


def _response_places(sheet: Sheet) -> list[int]:
    places = [place for place, column in enumerate(sheet.columns) if column == "response"]
    worded = [place for place in places if len(places) == 1 or not _NOT_WORDS.search(sheet.header[place])]
    spare = [place for place, column in enumerate(sheet.columns) if not column and sheet.header[place]]
    return worded or _best(sheet, "wording") or (spare if len(spare) == 1 else [])


def _by_row(sheet: Sheet, places: list[int]) -> Iterator[tuple[Response, int]]:
    is_tally = "count" in sheet.columns and "participant" not in sheet.columns
    for row in sheet.rows:
        cells = [_cell(row, place) for place in places]
        if places[-1] == len(sheet.header) - 1 and sheet.delimiter and all(row.cells[places[-1] :]):
            # A separator that was typed into the last cell, and saved without quotation marks.
            cells[-1] = f"{sheet.delimiter} ".join(row.cells[places[-1] :])
        count = row["count"] if is_tally and row["count"] else "1"
        if not re.fullmatch(r"[0-9]{1,6}([.,]0+)?", count):
            raise InkblotError(f"{row.where} has the count {count[:20]!r}; give a whole number of people.")
        response = Response(row.line, row["participant"], row["image"], "|".join(filter(None, cells)))
        yield response, int(re.split("[.,]", count)[0])


def _image_columns(sheet: Sheet, names: ImageNames) -> tuple[int, dict[int, str]] | None:
    """The heading row that names the most images, and what it names at each place."""
    best: tuple[int, dict[int, str]] = 0, {}
    for number, row in enumerate(sheet.rows[:10]):
        # Survey tools time each question in columns of their own.
        cells = {place: cell for place, cell in enumerate(row.cells) if not re.search("(?i)timing|click", cell)}
        found = {place: image for place, cell in cells.items() if cell and (image := names.within(cell))}
        if len(found) > len(best[1]):
            best = number, found
    start, found = best
    if len(set(found.values())) < 2:
        return None
    below = [_cell(row, place) for row in sheet.rows[start + 1 : start + 21] for place in found]
    # Under the heading "bat.png", "bat" is an answer.
    has_endings = all(_ENDING_WITHIN.search(sheet.rows[start].cells[place].lower()) for place in found)
    naming = [cell for cell in below if cell and names.find(cell) and (not has_endings or _ENDING.search(cell.lower()))]
    if len(naming) * 2 > len(below) / len(found):
        return None  # These are rows of a table whose cells name images, not headings.
    headings = enumerate(sheet.rows[start].cells)
    return start, {place: cell for place, cell in headings if _ENDING.search(cell.lower())} | found


def _by_column(sheet: Sheet, start: int, images: dict[int, str], who: int | None) -> Iterator[tuple[Response, int]]:
    for row in sheet.rows[start + 1 :]:
        if not row.cells[0].startswith('{"ImportId"') and not any(_cell(row, p) == i for p, i in images.items()):
            for place, image in sorted(images.items()):
                yield Response(row.line, _cell(row, who) or f"line {row.line}", image, _cell(row, place)), 1
