"""Results kept on disk. SQLite makes that safe against a second process and a crash in mid-write."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

MOST_ROWS = 400_000
_KEYS_AT_ONCE = 500


class Store:
    """Bytes by key: the MOST_ROWS keys that were added last. A store that cannot be read or written only costs time."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}
        with self._surviving_faults(), closing(self._connect()) as database:
            for start in range(0, len(keys), _KEYS_AT_ONCE):
                some = keys[start : start + _KEYS_AT_ONCE]
                query = f"SELECT key, value, checksum FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, value, checksum in database.execute(query, some):
                    if isinstance(value, bytes) and zlib.crc32(value) == checksum:
                        found[key] = value
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        with self._surviving_faults(), closing(self._connect()) as database, database:
            rows = [(key, value, zlib.crc32(value)) for key, value in entries.items()]
            # A key that is put again keeps its rowid, so rowids have no gaps and the limit counts rows.
            database.executemany(
                "INSERT INTO entries VALUES (?, ?, ?) "
                "ON CONFLICT (key) DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
                rows,
            )
            database.execute("DELETE FROM entries WHERE rowid <= (SELECT max(rowid) FROM entries) - ?", [MOST_ROWS])

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=10)
        try:
            database.execute("PRAGMA synchronous = OFF")  # Checksums catch what a power cut leaves.
            database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)")
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):  # Read-only, full or busy.
            pass
        except sqlite3.DatabaseError:  # Damaged, so start again.
            with suppress(OSError):
                self._path.unlink()
