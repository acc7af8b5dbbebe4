"""Conversations by id, in an SQLite file that several processes share, or else in memory.

A step is stored only over the one that it was made from, so of two at once neither is lost: the
later is made again. SQLite's locks end with their process, and its journal undoes a torn write.
"""

from __future__ import annotations

import json
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from verbatim.errors import VerbatimError, warn
from verbatim.index.locks import Lock
from verbatim.json_schema import Json
from verbatim.tools.private import private_file

T = TypeVar("T")

MAX_STEPS = 500
LIFETIME = 24 * 3600
"""Seconds from a conversation's last step."""
MAX_BYTES = 100 << 20
"""Of all catalogs' conversations in one store."""

_FILE_NAME = "conversations-1.sqlite"
_ID_BYTES, _SECONDS_TO_WAIT_FOR_LOCK = 16, 20
_SETUP = """
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS conversations (
        id TEXT PRIMARY KEY, catalog TEXT, steps INTEGER, used REAL, size INTEGER, content TEXT
    );
    CREATE INDEX IF NOT EXISTS by_age ON conversations (used DESC, size, catalog);
"""
_READ = "SELECT steps, content FROM conversations WHERE id = ? AND catalog = ? AND used > ?"
_WRITE = """
    INSERT INTO conversations VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET steps = excluded.steps, used = excluded.used, size = excluded.size,
        content = excluded.content
    WHERE steps = excluded.steps - 1
"""
_EXPIRE = """
    DELETE FROM conversations WHERE rowid IN (
        SELECT number FROM (
            SELECT rowid AS number, used, catalog,
                   SUM(size) OVER newest AS bytes, SUM(catalog = :catalog) OVER newest AS place
            FROM conversations WINDOW newest AS (ORDER BY used DESC ROWS UNBOUNDED PRECEDING)
        )
        WHERE used <= :oldest OR bytes > :bytes OR (catalog = :catalog AND place > :limit)
    )
"""


class Conversation(NamedTuple):
    """A saved session rather than a live one, so that a call which fails halfway leaves no mark."""

    id: str
    steps: int
    state: Json | None
    sent: Json
    """A digest of each part of a result that the model has, and need not be sent again."""


class Conversations:
    """One catalog's, at most `limit`. When there are too many, the one idle for longest expires."""

    def __init__(self, catalog: str, limit: int, folder: Path | None = None) -> None:
        self._catalog = catalog
        self._limit = limit
        self._folder = folder
        self._has_warned = False
        self._lock = Lock()
        self._memory = sqlite3.connect(":memory:", check_same_thread=False)
        self._memory.executescript(_SETUP)

    def __del__(self) -> None:
        self._memory.close()

    def get(self, conversation_id: str | None) -> Conversation:
        """With no id, a new one, which is not stored until it has a step."""
        if not conversation_id:
            return Conversation(secrets.token_urlsafe(_ID_BYTES), 0, None, {})
        with self._lock.held:
            found = self._read(self._memory, conversation_id) or self._on_disk(
                lambda database: self._read(database, conversation_id)
            )
        if not found:
            raise VerbatimError(
                f"conversation {conversation_id!r} is unknown or has expired; "
                "start a new one, and restate the wishes"
            )
        return found

    def advance(self, before: Conversation, state: Json, sent: Json) -> bool:
        """Store the step after `before`, unless another call has stored one first."""
        if before.steps >= MAX_STEPS:
            raise VerbatimError(f"a conversation may have {MAX_STEPS} steps; start a new one")
        content = json.dumps({"state": state, "sent": sent}, separators=(",", ":"))

        def write(database: sqlite3.Connection) -> bool:
            with database:
                now = time.time()
                row = before.id, self._catalog, before.steps + 1, now, len(content), content
                is_stored = database.execute(_WRITE, row).rowcount == 1
                bounds = {"oldest": now - LIFETIME, "bytes": MAX_BYTES, "limit": self._limit}
                database.execute(_EXPIRE, {"catalog": self._catalog, **bounds})
            return is_stored

        with self._lock.held:
            # One that has moved to memory stays there, since the file has an older step of it.
            is_stored = None if self._read(self._memory, before.id) else self._on_disk(write)
            return write(self._memory) if is_stored is None else is_stored

    def _read(self, database: sqlite3.Connection, conversation_id: str) -> Conversation | None:
        key = conversation_id.encode(errors="replace").decode(), self._catalog
        for steps, content in database.execute(_READ, (*key, time.time() - LIFETIME)).fetchall():
            return Conversation(conversation_id, steps, **json.loads(content))
        return None

    def _on_disk(self, use: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if there is no file to use. No connection outlives a call, so a fork is safe."""
        if self._folder is None:
            return None
        try:
            path = private_file(self._folder, _FILE_NAME)
            with closing(sqlite3.connect(path, _SECONDS_TO_WAIT_FOR_LOCK)) as database:
                database.executescript(_SETUP)
                return use(database)
        except (OSError, sqlite3.Error, ValueError) as error:
            if not self._has_warned:
                place = self._folder / _FILE_NAME
                warn(f"cannot use {place} ({error}); conversations are kept in memory instead")
            self._has_warned = True
            return None
