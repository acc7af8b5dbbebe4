"""Saving a snapshot over whatever is at a path, unless something would be lost."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from verbatim.errors import VerbatimError
from verbatim.index.progress import Progress
from verbatim.index.store.blocks import DamagedIndex, is_saved_index, write_blocks
from verbatim.index.store.replacing import is_same_file, replacing, writing
from verbatim.index.store.saved import SavedIndex, contents
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.store.updates import compacted
from verbatim.index.vectors.embeddings import Embedding
from verbatim.index.words import POSTINGS
from verbatim.lazy import compute_all

_FORCE = "--force (force=True) replaces it all the same"


class Outdated(VerbatimError):
    """The file has changes that the index to be saved has not."""


def save(snapshot: Snapshot, path: Path, progress: Progress | None, force: bool) -> None:
    def check() -> None:
        with replaced_index(path, force) as older:
            check_history(snapshot, older)

    is_source = any(is_same_file(path, source) for source in snapshot.history.sources)
    if is_source and path.is_file() and not is_saved_index(path):
        raise VerbatimError(f"cannot write {path}: the index was read from that file")
    snapshot = snapshot if snapshot.is_compact else compacted(snapshot)
    with replaced_index(path, force) as older:
        check_history(snapshot, older)
        vectors = {**_vectors_to_keep(snapshot, older), **snapshot.embeddings.by_name}
    # It is checked again, since another program may write the file while this one does.
    with replacing(path, check) as draft:
        [segment] = snapshot.segments
        tables = segment.with_text(progress) | {POSTINGS: segment.words.common_postings()}
        compute_all(snapshot)
        write_blocks(draft, *contents(snapshot, tables | snapshot.tables, vectors, progress))


@contextmanager
def replaced_index(path: Path, force: bool) -> Iterator[SavedIndex | None]:
    """The saved index at `path`, or None if nothing there need be kept. Other files are refused."""
    older = None
    with writing(path):
        is_vacant = force or not path.is_file() or not path.stat().st_size
    if not is_vacant:
        if not is_saved_index(path):
            raise VerbatimError(f"{path} is not a saved index; {_FORCE}")
        try:
            older = SavedIndex(path)
        except DamagedIndex:
            pass
        except VerbatimError as error:
            raise VerbatimError(f"{error}; {_FORCE}") from None
    try:
        yield older
    finally:
        if older:
            older.file.release(older)


def check_history(snapshot: Snapshot, older: SavedIndex | None) -> None:
    """Raise if putting `snapshot` in the place of `older` would undo a change."""
    if older is None or snapshot.history.includes(older.history):
        return
    ours, theirs = snapshot.history, older.history
    was_opened = any(is_same_file(older.path, source) for source in ours.sources)
    if was_opened or (ours.updated and theirs.exported > ours.exported):
        cause = "was changed after this index was opened; open it again and repeat the update"
    elif theirs.updated > ours.exported:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(theirs.updated))
        cause = (
            f"was updated at {when}, and this catalog is older, so it would undo the update; "
            "export the catalog again"
        )
    else:
        return
    if snapshot.fingerprint() != older.fingerprint:
        raise Outdated(f"{older.file.path} {cause}, or {_FORCE}")


def _vectors_to_keep(snapshot: Snapshot, older: SavedIndex | None) -> Mapping[str, Embedding]:
    """Vectors take long to make, so a product whose text is the same keeps the old file's."""
    kept = snapshot.without_vectors().embeddings
    if older and older.embeddings.by_name.keys() - snapshot.embeddings.by_name.keys():
        with suppress(DamagedIndex):
            kept.inherit(older.embeddings)
    return {name: each for name, each in kept.by_name.items() if len(each.missing) < snapshot.size}
