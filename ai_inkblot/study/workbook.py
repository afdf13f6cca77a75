"""tables.xlsx: a study's tables in one workbook, since Excel garbles the accents in a UTF-8 file."""

from collections.abc import Iterator
from pathlib import Path

from ai_inkblot.files.twins import MOST_BYTES, rows_of, write_workbook

WORKBOOK = "tables.xlsx"
_MOST_PLAIN_BYTES = 1_000_000  # A larger table would slow the study down, and Excel opens plain ASCII rightly.
_FIRST = ("effects", "effect-tests", "level-means", "choice-curves", "balance-points", "trials", "people", "summary")


def write_tables(folder: Path) -> None:
    tables = sorted(folder.glob("*.csv"), key=lambda path: ((*_FIRST, path.stem).index(path.stem), path.stem))
    sheets = [path for path in tables if path.stem != "codebook" and _fits(path)]

    def contents() -> Iterator[list[str]]:
        yield ["table", "where it is"]
        for path in tables:
            if path.stem == "codebook":
                yield [path.stem, f"Correct the coding in {path.name}. Nothing is read back from this workbook."]
            else:
                yield [path.stem, f"On its sheet, and in {path.name}." if path in sheets else f"Only in {path.name}."]

    write_workbook(folder / WORKBOOK, {"contents": contents(), **{path.stem: rows_of(path) for path in sheets}})


def _fits(table: Path) -> bool:
    size = table.stat().st_size
    is_worth_it = size <= _MOST_PLAIN_BYTES and table.stem not in ("scores", "embeddings")
    return is_worth_it or (size <= MOST_BYTES and not table.read_bytes().isascii())
