"""From rows, a catalog file or a saved index to a snapshot.

The readers are imported where they are needed, so that a saved index opens without them.
"""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verbatim.catalog.product import Row
from verbatim.errors import VerbatimError, warn
from verbatim.index.building import TEXT_TABLES
from verbatim.index.bulk import FEW, batches
from verbatim.index.locks import uncollected
from verbatim.index.progress import Progress, reported
from verbatim.index.provenance import Cards
from verbatim.index.store.blocks import is_database
from verbatim.index.store.history import History
from verbatim.index.store.saved import SavedIndex
from verbatim.index.store.segment import Segment
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import POSTINGS
from verbatim.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from verbatim.catalog.report import Report


def from_rows(rows: Iterable[Row], vocabulary: Vocabulary) -> Snapshot:
    from verbatim.catalog.reading import checked_rows

    return _built(checked_rows(rows), vocabulary, History.begin())


def from_file(
    path: Path,
    vocabulary: Vocabulary,
    progress: Progress | None = None,
    *,
    with_cards: bool = False,
    **reading: Any,
) -> tuple[Snapshot, Report | SavedIndex]:
    """`with_cards` derives the scripted customer's cards while each row is at hand.

    `reading` has the options of `Catalog`.
    """
    if is_database(path):
        for option in ("columns", "encoding", "sheet"):
            if reading.get(option):
                raise VerbatimError(f"{path}: a saved index has no {option} to choose")
        saved = SavedIndex(path, reading.get("details", ()))
        return _from_saved(saved, vocabulary, progress), saved
    from verbatim.catalog.reading import Catalog

    catalog = Catalog(path, **reading)
    rows, history = reported(catalog, progress, "reading"), History.begin(path)
    return _built(rows, vocabulary, history, Cards() if with_cards else None), catalog.report


def _from_saved(saved: SavedIndex, vocabulary: Vocabulary, progress: Progress | None) -> Snapshot:
    if saved.extras and not vocabulary.extras:
        vocabulary = Vocabulary(saved.extras)
    if saved.is_current(vocabulary) and not saved.published:
        tables = saved.tables()
        own = {name: tables.pop(name) for name in ("rows", POSTINGS, *TEXT_TABLES)}
        segment = Segment(saved.rows, own, vocabulary)
        snapshot = Snapshot([segment], vocabulary, saved.history, tables=tables)
        snapshot.embeddings = saved.embeddings
        return snapshot
    name = shlex.quote(str(saved.file.path))
    flags = "--force" if list(vocabulary.extras) == saved.extras else "--force --vocabulary FILE"
    if not saved.is_current(vocabulary):
        warn(
            f"{saved.file.path} was saved by another version of verbatim or with another "
            "vocabulary, so it is being indexed again in memory. "
            f"To refresh the file: verbatim index {name} -o {name} {flags}"
        )
    rows = reported(saved.shown_rows(), progress, "reading", len(saved.rows))
    snapshot = _built(rows, vocabulary, saved.history)
    snapshot.embeddings.inherit(saved.embeddings)
    return snapshot


def _built(
    rows: Iterable[tuple[Row, bytes]],
    vocabulary: Vocabulary,
    history: History,
    cards: Cards | None = None,
) -> Snapshot:
    def noted(cards: Cards) -> Iterator[tuple[Row, bytes]]:
        for batch in batches(rows, FEW):
            cards.add([row for row, _ in batch])
            yield from batch

    with uncollected():
        segment, order = Segment.of(noted(cards) if cards else rows, vocabulary)
        tables = {"provenance": cards.finish(order)} if cards else {}
    if not segment:
        raise VerbatimError("there are no products to index")
    return Snapshot([segment], vocabulary, history, tables=tables)
