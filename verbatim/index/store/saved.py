"""The saved index: what goes in which blocks.

Rows, vectors and a user's vocabulary are the file's lasting content, which every later release
reads. The derived tables are a cache, which only the code that wrote them will read.

    manifest   one JSON object
    rows       each product as UTF-8 JSON in the official schema; their order means nothing
    vectors    for each encoder a run of blocks that, joined, hold a code for each block of `rows`
    derived    runs of blocks, as `saved_table.py` lays them out

A reader ignores keys of the manifest that it does not know. These are the others:

    id            random text, which makes each file's checksums its own
    fingerprint   the SHA-256, in hex, of the rows' SHA-256 digests, sorted and joined
    rows          the number of rows
    vocabulary    the text of each of the user's vocabulary files
    screened      present if details that look like money were withheld; absent in release 0.1
    history       `exported`, `updated` and `revisions`, as in `history.py`; absent in release 0.1
    vectors       for each encoder: `name`, `dimensions`, `blocks` as [first, count], the `probe`
                  text that identifies the model, its `probe_code` in hex, and the numbers of any
                  rows that are `missing` a vector and have zeros
    derived       `blocks`, the number of them, and `version`: `DERIVED_VERSION`, a hyphen and a
                  CRC-32 of the vocabulary files. With another version, its other keys are ignored

A file does not depend on the machine or the version of Python, except for a letter so new that
only one of two Pythons knows it: a word that holds it may not be found.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, overload

from verbatim.catalog.product import Product
from verbatim.index.progress import Progress, reported
from verbatim.index.store.blocks import DERIVED, ROWS, VECTORS, Block, BlockFile
from verbatim.index.store.history import History
from verbatim.index.store.saved_table import SavedTable, table_blocks
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.store.versions import derived_version
from verbatim.index.table import Table
from verbatim.index.vectors.embeddings import Embedding, Embeddings
from verbatim.index.vectors.encoder import Probe
from verbatim.text.vocabulary import Vocabulary

_VECTOR_BLOCK_BYTES = 1 << 18


class SavedIndex:
    """A saved index. Opening it reads only the manifest.

    `published` names the details that it withholds, but that the caller wants shown.
    """

    def __init__(self, path: Path, published: Sequence[str] = ()) -> None:
        self.published = published
        self.file = BlockFile(path)
        self.path = path.absolute()
        self._manifest = manifest = json.loads(self.file.manifest)
        self.fingerprint: str = manifest["fingerprint"]
        self._is_screened = "screened" in manifest
        self.history = History.from_manifest(manifest, path)
        self.extras: list[str] = manifest["vocabulary"]
        self.rows: Sequence[bytes] = _Run(self.file, ROWS, 0, manifest["rows"])
        self.embeddings = Embeddings(len(self.rows), partial(_summary, self.rows))
        self.embeddings.by_name = {
            each["name"]: self._embedding(each) for each in manifest["vectors"]
        }
        self.encoders = list(self.embeddings.by_name)
        self.embeddings.any_saved = bool(self.encoders)

    def is_current(self, vocabulary: Vocabulary) -> bool:
        """Whether this code, with this vocabulary, would derive the tables that the file has."""
        version: str = self._manifest["derived"]["version"]
        return self._is_screened and version == derived_version(vocabulary)

    def shown_rows(self) -> Iterator[tuple[dict[str, Any], bytes]]:
        """Each row and its JSON. Release 0.1 took money for details, so that is withheld now."""
        from verbatim.catalog.formats.records import serialise
        from verbatim.catalog.withholding import publish, withhold_money

        rows = list(map(json.loads, self.rows))
        changed = set() if self._is_screened else withhold_money(rows)
        changed |= publish(rows, self.published, str(self.file.path))
        for at, (row, stored) in enumerate(zip(rows, self.rows, strict=True)):
            yield row, serialise(row) if at in changed else stored

    def tables(self) -> dict[str, Table]:
        """The derived tables, which mean nothing unless they are current."""
        runs = self._manifest["derived"]["tables"].items()
        return {name: SavedTable(_Run(self.file, DERIVED, *run)) for name, run in runs}

    def verify(self, progress: Progress | None = None) -> None:
        """Read every block, so as to raise `DamagedIndex` now if it ever would be."""
        runs = [
            self.rows,
            *(_Run(self.file, VECTORS, *entry["blocks"]) for entry in self._manifest["vectors"]),
            _Run(self.file, DERIVED, 0, self._manifest["derived"]["blocks"]),
        ]
        for _ in reported(chain(*runs), progress, "checking", sum(map(len, runs))):
            pass

    def _embedding(self, entry: Mapping[str, Any]) -> Embedding:
        probe = Probe(entry["probe"], bytes.fromhex(entry["probe_code"]), entry["dimensions"])
        return Embedding(
            probe, _Run(self.file, VECTORS, *entry["blocks"]), entry.get("missing", ())
        )


def contents(
    snapshot: Snapshot,
    tables: Mapping[str, Table],
    embeddings: Mapping[str, Embedding],
    progress: Progress | None,
) -> tuple[bytes, Iterator[Block]]:
    """The manifest and the other blocks of a file that holds a compact snapshot."""
    rows, vocabulary = snapshot.segments[0].rows, snapshot.vocabulary
    vectors, derived = _Section(VECTORS), _Section(DERIVED)
    manifest = {
        "id": os.urandom(16).hex(),  # So that no other file's block passes this one's checksums.
        "fingerprint": snapshot.fingerprint(),
        "history": snapshot.history.for_manifest(),
        "rows": len(rows),
        "screened": True,  # Its details were checked for money when it was read.
        "vocabulary": vocabulary.extras,
        "vectors": [_add_vectors(vectors, *named) for named in embeddings.items()],
        "derived": _add_tables(derived, tables, vocabulary),
    }
    row_blocks = (Block(ROWS, number, row) for number, row in enumerate(rows))
    blocks = chain(row_blocks, vectors.blocks(), derived.blocks())
    total = len(rows) + vectors.length + derived.length
    return json.dumps(manifest).encode(), reported(blocks, progress, "writing", total)


class _Run(Sequence[bytes]):
    """Consecutive blocks of one section, each read when it is asked for."""

    def __init__(self, file: BlockFile, section: str, first: int, count: int) -> None:
        self._read = partial(file.read, section)
        self._numbers = range(first, first + count)

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[bytes]:
        return map(self._read, self._numbers)

    @overload
    def __getitem__(self, at: int) -> bytes: ...

    @overload
    def __getitem__(self, at: slice) -> list[bytes]: ...

    def __getitem__(self, at: int | slice) -> bytes | list[bytes]:
        if isinstance(at, slice):
            return list(map(self._read, self._numbers[at]))
        return self._read(self._numbers[at])


class _Section:
    """The runs of blocks that are to be written to one section."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._runs: list[Iterable[bytes]] = []
        self.length = 0

    def add(self, run: Iterable[bytes], count: int) -> tuple[int, int]:
        """Returns the run's first number and its count."""
        self._runs.append(run)
        self.length += count
        return self.length - count, count

    def blocks(self) -> Iterator[Block]:
        return (Block(self._name, number, data) for number, data in enumerate(chain(*self._runs)))


def _add_vectors(section: _Section, name: str, embedding: Embedding) -> dict[str, Any]:
    codes, probe = embedding.vectors.codes, embedding.probe
    starts = range(0, len(codes), _VECTOR_BLOCK_BYTES)
    pieces = (codes[start : start + _VECTOR_BLOCK_BYTES] for start in starts)
    return {
        "name": name,
        "dimensions": probe.dimensions,
        "probe": probe.text,
        "probe_code": probe.code.hex(),
        "blocks": section.add(pieces, len(starts)),
        "missing": sorted(embedding.missing),
    }


def _add_tables(
    section: _Section, tables: Mapping[str, Table], vocabulary: Vocabulary
) -> dict[str, Any]:
    runs = {name: section.add(table_blocks(t), len(t) + 1) for name, t in tables.items()}
    return {"version": derived_version(vocabulary), "blocks": section.length, "tables": runs}


def _summary(rows: Sequence[bytes], row: int) -> str:
    return Product.from_row(json.loads(rows[row])).summary
