"""The index: a catalog's rows, and everything derived from them."""

from __future__ import annotations

import json
import logging
import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from verbatim.catalog.product import Product, Row
from verbatim.catalog.reading import Catalog, Report, checked_rows
from verbatim.errors import VerbatimError
from verbatim.index.blocks import is_database
from verbatim.index.embeddings import Embeddings
from verbatim.index.encoder import Encoder
from verbatim.index.facets import Facets
from verbatim.index.locks import Lock
from verbatim.index.memo import Memo
from verbatim.index.progress import Progress, reported
from verbatim.index.provenance import Provenance, build_provenance
from verbatim.index.quotes import Quotes
from verbatim.index.storage import SavedIndex, save_index
from verbatim.index.table import Deferred, Table
from verbatim.index.text_tables import build_text_tables
from verbatim.index.vectors import Vectors
from verbatim.index.versions import catalog_fingerprint
from verbatim.index.words import Words
from verbatim.lazy import compute_all
from verbatim.script.card import SLOTS
from verbatim.text.vocabulary import Vocabulary

T = TypeVar("T")
FilePath = str | os.PathLike[str]

_log = logging.getLogger("verbatim")


class Source(NamedTuple):
    """A product whose card holds a phrase, and the slot (0 to 3) that it stands in."""

    id: str
    slot: int


class Index:
    """An immutable, searchable catalog that any number of threads and sessions can share.

    Provenance is built at once. The parts that free text needs are built on first use, or by
    `warm`. `vocabulary` names files that extend the built-in one. A `progress` callback is given a
    stage's name, the steps done, and the steps in all or None.
    """

    origin: Report | SavedIndex | None = None
    """Not public: what was understood of the catalog file, or the saved index that was opened."""

    def __init__(self, rows: Iterable[Row], *, vocabulary: Iterable[FilePath] = ()) -> None:
        if isinstance(rows, (str, bytes, os.PathLike, Mapping)) or not isinstance(rows, Iterable):
            raise VerbatimError(
                f"Index takes rows, not {type(rows).__name__}; a path goes to Index.open"
            )
        self._build(checked_rows(rows), Vocabulary.load(vocabulary), "the rows")

    @classmethod
    def open(
        cls,
        path: FilePath,
        *,
        columns: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
        vocabulary: Iterable[FilePath] = (),
        progress: Progress | None = None,
    ) -> Index:
        """Read a catalog in any supported format, or open a saved index.

        A saved index brings its own additions to the vocabulary, unless others are given.
        """
        path = _as_path(path, "; rows in memory go to Index(rows)")
        index = cls.__new__(cls)
        if is_database(path):
            if columns:
                raise VerbatimError(f"{path}: a saved index has no columns to map")
            index._open_saved(path, Vocabulary.load(vocabulary), progress)
        else:
            catalog = Catalog(path, columns=columns, skip_bad_rows=skip_bad_rows)
            rows = reported(catalog, progress, "reading")
            index._build(rows, Vocabulary.load(vocabulary), str(path))
            index.origin = catalog.report
        return index

    def __len__(self) -> int:
        return len(self.provenance.ids)

    def __contains__(self, product_id: object) -> bool:
        return isinstance(product_id, str) and product_id in self.provenance.rows_by_id

    def sources(self, phrase: str) -> list[Source]:
        """Who could have said this? The products whose card holds `phrase`, most rated first."""
        if not isinstance(phrase, str):
            raise VerbatimError(f"a phrase must be text, not {type(phrase).__name__}")
        places = sorted(self.provenance.places(phrase), key=lambda place: -(place // SLOTS))
        return [Source(self.provenance.ids[place // SLOTS], place % SLOTS) for place in places]

    def row(self, product_id: str) -> dict[str, Any]:
        """A product's row in the official schema."""
        if product_id not in self:
            raise VerbatimError(f"no product has the id {product_id!r}")
        row: dict[str, Any] = json.loads(self._rows[self.provenance.rows_by_id[product_id]])
        return row

    def rows(self) -> Iterator[dict[str, Any]]:
        """Every row, least rated first, whatever order they came in."""
        return map(json.loads, map(bytes.decode, self._rows))

    def product(self, product_id: str) -> Product:
        """A product's fields, tidied for display."""
        return Product.from_row(self.row(product_id))

    def warm(self, progress: Progress | None = None) -> None:
        """Build every part now, so that no turn has to."""
        with self._lock.held:
            self._text("words", progress)
        for part in (self.vocabulary, self.provenance, self.words, self.facets, self.quotes):
            compute_all(part)
        for table in self._tables.values():
            if isinstance(table, Deferred):
                table.finish(table)
        for embedding in self.embeddings.by_name.values():
            compute_all(embedding.vectors)

    def save(self, path: FilePath, progress: Progress | None = None) -> None:
        """Write one file that `open` reads at once. It replaces any other in one step."""
        path = _as_path(path)
        self.warm(progress)
        embeddings = self.embeddings.by_name
        save_index(path, self._rows, self._tables, self.vocabulary, embeddings, progress)

    def embed(self, encoder: Encoder, name: str, progress: Progress | None = None) -> None:
        """Give each product a vector from `encoder`, kept under `name`, unless it has one."""
        compute_all(self.embeddings.embed(encoder, name, progress))

    # The members below serve the rest of the package, and are not public.

    def vectors(
        self, encoder: Encoder, name: str | None, progress: Progress | None = None
    ) -> Vectors:
        """The vectors under `name`; with None, the only ones there are. Embeds if need be."""
        return self.embeddings.vectors(encoder, name, progress)

    def fingerprint(self) -> str:
        return catalog_fingerprint(self._rows)

    def product_at(self, row: int) -> Product:
        return Product.from_row(json.loads(self._rows[row]))

    @property
    def words(self) -> Words:
        return self._part("words", lambda: Words(self._text("words"), len(self), self.vocabulary))

    @property
    def facets(self) -> Facets:
        return self._part(
            "facets", lambda: Facets(self._text("facets"), len(self), self.vocabulary)
        )

    @property
    def quotes(self) -> Quotes:
        normaliser = self.vocabulary.normaliser
        return self._part(
            "quotes", lambda: Quotes(self._text("quotes"), self.provenance, normaliser)
        )

    def _open_saved(self, path: Path, vocabulary: Vocabulary, progress: Progress | None) -> None:
        self.origin = saved = SavedIndex(path)
        if saved.extras and not vocabulary.extras:
            vocabulary = Vocabulary(saved.extras)
        if saved.is_current(vocabulary):
            self._start(saved.rows, saved.tables(), vocabulary)
            self.embeddings = saved.embeddings
            return
        _log.warning(
            "%s was saved by another version of verbatim or with another vocabulary, so it is "
            "being indexed again in memory. To refresh the file: verbatim index %s -o %s --force%s",
            path,
            *[shlex.quote(str(path))] * 2,
            "" if list(vocabulary.extras) == saved.extras else " --vocabulary FILE",
        )
        rows = reported(saved.rows, progress, "reading", len(saved.rows))
        self._build(((json.loads(row), row) for row in rows), vocabulary, str(path))
        self.embeddings.inherit(saved.embeddings)

    def _build(self, rows: Iterable[tuple[Row, bytes]], vocabulary: Vocabulary, name: str) -> None:
        stored, table = build_provenance(rows)
        if not stored:
            raise VerbatimError(f"{name}: there are no products to index")
        self._start(stored, {"provenance": table}, vocabulary)

    def _start(
        self, rows: Sequence[bytes], tables: dict[str, Table], vocabulary: Vocabulary
    ) -> None:
        self._rows = rows
        self._tables = tables
        self._parts: dict[str, Any] = {}
        self._lock = Lock()
        self.vocabulary = vocabulary
        self.provenance = Provenance(tables["provenance"])
        self.priors, self.tallies, self.decisions = Memo(8), Memo(32), Memo(1024)
        self.embeddings = Embeddings(rows, {})

    def _part(self, name: str, make: Callable[[], T]) -> T:
        part: T | None = self._parts.get(name)
        if part is None:
            with self._lock.held:
                part = self._parts.get(name) or self._parts.setdefault(name, make())
        return part

    def _text(self, name: str, progress: Progress | None = None) -> Table:
        if name not in self._tables:
            products = map(Product.from_row, reported(self.rows(), progress, "indexing", len(self)))
            self._tables.update(build_text_tables(products, self.provenance, self.vocabulary))
        return self._tables[name]


def _as_path(given: object, hint: str = "") -> Path:
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(name, str):
        raise VerbatimError(f"expected a file's path, not {type(name).__name__}{hint}")
    if not name or "\0" in name:
        raise VerbatimError(f"{name!r} is not a file's path")
    return Path(name)
