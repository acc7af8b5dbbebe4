"""Keeping up with the file of a saved index."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from verbatim.errors import VerbatimError, warn
from verbatim.index.index import Index
from verbatim.index.locks import Lock
from verbatim.index.store import opening
from verbatim.index.store.blocks import BlockFile
from verbatim.index.store.saved import SavedIndex
from verbatim.text.vocabulary import Vocabulary


class Follower:
    """The newest whole index at the path that one was opened from. Any other index stays as it is.

    It reads a private copy, so that a program which writes over the file can't damage it.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        self._lock = Lock()
        self._seen: object = None
        saved = index.origin
        self._path = saved.path if isinstance(saved, SavedIndex) else None
        if isinstance(saved, SavedIndex) and index.snapshot.segments[0].rows is not saved.rows:
            # It was indexed again in memory, which is slow to repeat, and it needs no copy.
            with suppress(VerbatimError):
                stamp = _stamp(saved.path)
                if BlockFile(saved.path).manifest == saved.file.manifest:
                    self._seen = stamp
        self.current()

    def current(self) -> Index:
        with self._lock.held:
            if self._path and (stamp := _stamp(self._path)) != self._seen:
                is_first, self._seen = self._seen is None, stamp
                try:
                    self._index = _reopened(self._path, self._index, is_first=is_first)
                except (OSError, VerbatimError) as error:
                    cause = getattr(error, "strerror", None) or str(error).partition(": ")[2]
                    warn(f"{self._path} can't be read ({cause}); its last whole version is served")
            return self._index


def _stamp(path: Path) -> tuple[int, ...]:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return ()


def _reopened(path: Path, older: Index, *, is_first: bool) -> Index:
    """Every block is checked, except in the first copy of the very file that the host opened."""
    known, before = older.origin, older.snapshot
    assert isinstance(known, SavedIndex)
    # An open file outlasts its name. Where it can't be deleted, it is left to the system.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        saved = SavedIndex(copy)
        is_new = saved.file.manifest != known.file.manifest
        if is_new or not is_first:
            saved.verify()
        # Unless the host gave its own words, the file brings them.
        is_file_s = known.extras and list(before.vocabulary.extras) == known.extras
        vocabulary = Vocabulary.load([]) if is_file_s else before.vocabulary
        snapshot, origin = opening.from_file(copy, vocabulary, details=known.published)
    assert isinstance(origin, SavedIndex)
    origin.path = origin.file.path = path
    snapshot.history = snapshot.history._replace(sources=before.history.sources)
    if not is_new:
        snapshot.embeddings = before.embeddings
    elif not snapshot.embeddings.by_name:
        snapshot.embeddings.inherit(before.embeddings)
    return Index.of(snapshot, origin)
