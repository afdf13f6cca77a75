"""Finding saved games and writing their tables."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ai_inkblot.cards.files import shown
from ai_inkblot.engine import Record, Seat, read_log
from ai_inkblot.engine.log import logged_game
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import user_dir
from ai_inkblot.files.twins import write_twin
from ai_inkblot.games.registry import GAMES
from ai_inkblot.study.game_tables.names import Aliases
from ai_inkblot.study.game_tables.rows import COLUMNS, Actor, everyone_in, rows_of

VERSION = 1
_FREE_TEXT = ("text", "reason", "answer_reason", "category", "secret", "question", "answer", "guess", "model")

Where = str | os.PathLike[str]


@dataclass(frozen=True)
class Export:
    """`games` are the logs in the order of their numbers, and `skipped` holds each unreadable one with the reason.

    `aliases` maps each name that was replaced to what stands for it.
    """

    files: dict[str, Path]
    games: list[Path]
    skipped: dict[Path, str]
    aliases: dict[str, str]


def export_games(
    logs: Where | Iterable[Where] | None, out: Where, *, replace_names: bool = False, overwrite: bool = False
) -> Export:
    """Writes the tables to the folder `out`. `logs` are saved games or folders of them; None is all the user's."""
    out = Path(out).expanduser()
    files = {table: out / f"{table}.csv" for table in COLUMNS}
    twins = [path.with_suffix(".xlsx") for path in files.values()]
    if not overwrite and (earlier := next(filter(os.path.exists, (*files.values(), *twins)), None)):
        raise InkblotError(f"{shown(earlier)} already exists; choose another folder or add --overwrite.")
    games, skipped = _read_all([logs] if isinstance(logs, str | os.PathLike) else list(logs or [user_dir()]))
    aliases = Aliases(seat for _, record in games.values() for seat in everyone_in(record)) if replace_names else None
    tables: dict[str, list[list[object]]] = {table: [] for table in COLUMNS}
    pictures: dict[str, str] = {}
    for number, (path, (kind, record)) in enumerate(games.items(), 1):
        scrub = aliases.scrubber(everyone_in(record)) if aliases else None
        for table, row in rows_of(kind, record):
            row |= {"version": VERSION, "file": shown(path)} if table == "games" else {}
            if scrub:
                _make_anonymous(row, scrub, pictures)
            tables[table].append([number, *_cells(table, row, aliases.of if aliases else lambda seat: seat.name)])
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InkblotError(f"Cannot write to {shown(out)} ({error.strerror}); choose another folder.") from error
    for table, path in files.items():
        write_csv(path, ["game", *re.sub(r"(\w+)\*", r"\1 \1_type", COLUMNS[table]).split()], tables[table])
        if not write_twin(path) and overwrite:
            path.with_suffix(".xlsx").unlink(missing_ok=True)
    return Export(
        {path.name: path for path in files.values()}, list(games), skipped, aliases.by_name if aliases else {}
    )


def _read_all(sources: list[Where]) -> tuple[dict[Path, tuple[str, Record[Any]]], dict[Path, str]]:
    paths: dict[str, Path] = {}
    skipped, games = {}, {}
    for source in (Path(source).expanduser() for source in sources):
        is_folder = os.path.isdir(source) or source == user_dir()  # noqa: PTH112 - Path's raises on too long a name.
        found = sorted(source.rglob("[!.]*.[jJ][sS][oO][nN][lL]")) if is_folder else [source]
        if not found:
            skipped[source] = f"There is no saved game in {shown(source)}; play one, or name another folder."
        for path in found:
            paths.setdefault(os.path.realpath(path), path)
    for path in paths.values():
        try:
            if (kind := logged_game(path)) not in GAMES:
                raise InkblotError(f"{shown(path)} holds a game that this version does not know; upgrade to export it.")
            games[path] = kind, read_log(path, GAMES[kind].rules())
        except InkblotError as error:
            skipped[path] = str(error)
    if not games:
        first, *others = skipped.values()
        raise InkblotError(f"None of the {len(skipped)} logs could be read, and first {first}" if others else first)
    return games, skipped


def _make_anonymous(row: dict[str, object], scrub: Callable[[str], str], pictures: dict[str, str]) -> None:
    """Paths go too, since folders and photographs are named after people."""
    row.pop("file", None)
    if isinstance(face := row.get("face"), str) and not re.fullmatch(r"ink\d+:-?\d+", face):
        row["face"] = pictures.setdefault(face, f"picture {len(pictures) + 1}")
    if isinstance(model := row.get("model"), str) and not model.startswith("hf-hub:"):
        row["model"] = re.split(r"[/\\]", model.rstrip("/\\"))[-1]
    for column in _FREE_TEXT:
        if isinstance(text := row.get(column), str):
            row[column] = scrub(text)


def _cells(table: str, row: dict[str, object], name_of: Callable[[Seat], str]) -> Iterator[object]:
    for column in COLUMNS[table].split():
        if not column.endswith("*"):
            yield row.get(column)
        elif isinstance(actor := row.get(column[:-1]), Actor):
            yield from (name_of(actor.seat), actor.type)
        else:
            yield from (None, None)
