"""Opening responses: a table, a JSON file, or a folder or zip archive of them."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.decoding import decoded
from ai_inkblot.files.sheets import MissingColumnError, Sheet, SheetRow, read_bytes, read_sheet
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import Account, LeftOut, listed
from ai_inkblot.study.people.exports.platforms import platform_of
from ai_inkblot.study.people.exports.records import holds_json, table_of_json
from ai_inkblot.study.people.exports.tables import Column, NoAnswersError, Row, Table
from ai_inkblot.study.people.image_names import ImageNames

MOST_BYTES = 50_000_000
MOST_BYTES_IN_ALL = 500_000_000
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson")
_TOP_ROWS = 10


def files_in(path: Path, account: Account) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file that may be a table."""
    if path.is_dir():
        is_experiment = (path / "design.js").is_file() or ((path / "index.html").is_file() and (path / "data").is_dir())
        folder = path / "data" if is_experiment else path
        paths = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
        for name in _tables_among({name: file.stat().st_size for name, file in paths.items()}, path, account):
            yield shown(name), read_bytes(paths[name], shown(paths[name]), MOST_BYTES)
        return
    data = read_bytes(path, shown(path), MOST_BYTES)
    if len(data) > MOST_BYTES or not _is_archive(data):
        yield shown(path.name), data
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist() if not entry.is_dir()}
        for name in _tables_among(sizes, path, account):
            try:
                yield shown(name), archive.read(name)
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                raise InkblotError(f"Cannot unpack {shown(path)}; unzip it yourself, and name the folder.") from error


def _is_archive(data: bytes) -> bool:
    from ai_inkblot.files.workbooks import is_document

    try:
        return data.startswith(b"PK") and not is_document(data)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _tables_among(sizes: Mapping[str, int], source: Path, account: Account) -> list[str]:
    names = []
    studies = {PurePosixPath(name).parent for name in sizes if PurePosixPath(name).name == "run.json"}
    for name in sorted(sizes):
        path = PurePosixPath(name)
        if any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts):
            continue
        if path.suffix.lower() not in _TABLES or path.parent in studies:
            reason = "a study's results" if path.parent in studies else "not a table"
            account.left_out.append(LeftOut(shown(name), "file", shown(name), reason))
        elif sizes[name] > MOST_BYTES:
            raise InkblotError(f"{shown(name)} is over {MOST_BYTES / 1e6:g} MB, so cut it down or split it.")
        else:
            names.append(name)
    if sum(sizes[name] for name in names) > MOST_BYTES_IN_ALL:
        raise InkblotError(f"{shown(source)} holds over {MOST_BYTES_IN_ALL / 1e6:g} MB of tables; split it.")
    if not names:
        raise InkblotError(
            f"{shown(source)} holds no answers as CSV, xlsx or JSON; name the folder that the data is in."
        )
    return names


def table_in(file: str, data: bytes, images: ImageNames, wanted: Mapping[str, str]) -> Table:
    """With its header found. `wanted` are the user's own headings."""
    if len(data) <= MOST_BYTES and not data.startswith(b"PK\x03\x04"):
        if holds_json(text := decoded(data, file)):
            return table_of_json(file, text)
        data = text.encode()  # So that an encoding is guessed only once.
    bare = read_sheet(data, most_bytes=MOST_BYTES, name=file)
    if not bare.rows:
        raise NoAnswersError(f"{file} is empty; give a table of image, response and, if you like, participant.")
    if platform_of(bare.rows[0].cells) or any("ImportId" in row.cells[0] for row in bare.rows[1:3]):
        return _below(bare, bare.rows[0])
    spellings = {role: [wanted[role]] if wanted.get(role) else usual for role, usual in headings.SPELLINGS.items()}
    try:
        sheet = read_sheet(data, spellings, required=["image"], most_bytes=MOST_BYTES, name=file)
    except MissingColumnError:  # The images may be in the headings.
        sheet = bare
    top = bare.rows[:_TOP_ROWS]
    naming = max(top, key=lambda row: len({found[0] for cell in row.cells if (found := images.within(cell))}))
    if sheet.header and not (naming.line < sheet.header_line and _names_images(naming, images)):
        return _table(sheet, sheet.header, sheet.rows, list(sheet.above))
    widest = max(len(row.cells) for row in top)
    if widest == 2 and not wanted and images.find(top[0].cells[0]) and not images.within(top[0].cells[-1]):
        table = _table(bare, ("image", "response"), bare.rows, [])
        table.is_headed = False
        return table
    first = next(row for row in top if sum(map(bool, row.cells)) * 2 > widest or len(row.cells) == widest)
    return _below(bare, naming if _names_images(naming, images) and not _repeats(naming, bare, images) else first)


def _names_images(row: SheetRow, images: ImageNames) -> bool:
    return len({found[0] for cell in row.cells if (found := images.within(cell))}) > 1


def _repeats(row: SheetRow, sheet: Sheet, images: ImageNames) -> bool:
    """Whether the rows near it name images in the same places, so that it is a row of data and no header."""
    places = [place for place, cell in enumerate(row.cells) if images.within(cell)]
    others = [other.cells for other in sheet.rows[1:20] if other is not row]
    named = [cells[place] for cells in others for place in places if place < len(cells)]
    return sum(headings.names_image(cell, images) for cell in named) * 2 > len(named)


def _below(sheet: Sheet, header: SheetRow) -> Table:
    rows = [row for row in sheet.rows if row.line > header.line]
    return _table(sheet, header.cells, rows, [row for row in sheet.rows if row.line < header.line])


def _table(sheet: Sheet, header: tuple[str, ...], rows: list[SheetRow], above: list[SheetRow]) -> Table:
    width = max(len(header), *(len(row.cells) for row in rows), 0)
    columns = [Column(place, header[place] if place < len(header) else "") for place in range(width)]
    table = Table(sheet.name, columns, [Row(row.line, list(row.cells)) for row in rows], sheet.delimiter)
    for row in above:
        table.leave_row(Row(row.line, []), "above the header")
    table.leave_rows("a repeat of the header" if tuple(row.cells) == header else None for row in table.rows)
    table.account.left_out += [LeftOut(sheet.name, "sheet", title, "one sheet is read") for title in sheet.unread]
    table.account.left_out += [LeftOut(sheet.name, "sheet", title, "hidden") for title in sheet.hidden]
    table.hidden_lines = {row.line for row in rows if row.is_hidden}
    if hidden := [c.title for c in columns if c.place in sheet.hidden_columns and any(table.cells(c))]:
        table.account.remarks.append(f"Read the hidden columns like any others: {listed(hidden, 10)}.")
    return table
