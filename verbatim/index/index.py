"""The index: a catalog's rows, and everything derived from them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from verbatim.catalog.availability import StockState
from verbatim.catalog.product import Product, Row
from verbatim.errors import VerbatimError
from verbatim.index.progress import Progress
from verbatim.index.store import opening
from verbatim.index.store.blocks import BlockFile
from verbatim.index.store.saved import SavedIndex
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.vectors.embeddings import Embedding
from verbatim.index.vectors.encoder import Encoder
from verbatim.lazy import compute_all
from verbatim.script.card import SLOTS
from verbatim.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from verbatim.catalog.report import Report

FilePath = str | os.PathLike[str]
Key = str | tuple[str, str]
"""An id or an SKU, or either after its kind, as in `("sku", "A1")`."""


class Source(NamedTuple):
    """A product whose card holds a phrase, and the slot (0 to 3) that it stands in."""

    id: str
    slot: int


class Index:
    """An immutable, searchable catalog that any number of threads and sessions can share.

    Its parts are built on first use, or by `warm`. `vocabulary` names files that extend the
    built-in one. A `progress` callback is given a stage's name, the steps done, and the steps in
    all or None.
    """

    origin: Report | SavedIndex | None = None
    """Not public: what was understood of the catalog file, or the saved index that was opened."""
    _is_closed = False

    def __init__(self, rows: Iterable[Row], *, vocabulary: Iterable[FilePath] = ()) -> None:
        if isinstance(rows, (str, bytes, os.PathLike, Mapping)) or not isinstance(rows, Iterable):
            raise VerbatimError(
                f"Index takes rows, not {type(rows).__name__}; a path goes to Index.open"
            )
        files = _paths(vocabulary)
        self._snapshot = _noting(files, opening.from_rows(rows, Vocabulary.load(files)))
        self._file: BlockFile | None = None

    @classmethod
    def open(
        cls,
        path: FilePath,
        *,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        details: Iterable[str] = (),
        skip_bad_rows: bool = False,
        vocabulary: Iterable[FilePath] = (),
        progress: Progress | None = None,
    ) -> Index:
        """Read a catalog in any supported format, or open a saved index.

        `columns` names the column for a field, or with `"-"` none. `details` names columns to show
        to shoppers that would be withheld.
        A saved index brings its own additions to the vocabulary, unless others are given.
        """
        files = _paths(vocabulary)
        snapshot, origin = opening.from_file(
            as_path(path),
            Vocabulary.load(files),
            progress,
            columns=columns,
            encoding=encoding,
            sheet=sheet,
            details=_detail_names(details),
            skip_bad_rows=skip_bad_rows,
        )
        return cls.of(_noting(files, snapshot), origin)

    def __len__(self) -> int:
        return self.snapshot.count

    def __contains__(self, product_id: object) -> bool:
        return isinstance(product_id, str) and self.snapshot.row_of(product_id) is not None

    def __enter__(self) -> Index:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        snapshot, saved = self.snapshot, self.origin
        vectors = dict(snapshot.embeddings.by_name)
        if not isinstance(saved, SavedIndex):
            parts = snapshot.segments, snapshot.vocabulary, snapshot.history, snapshot.dead
            return _rebuilt, (parts, vectors)
        unsaved = {name: each for name, each in vectors.items() if name not in saved.encoders}
        return _reopened, (saved.path, snapshot.vocabulary, unsaved, saved.published)

    def close(self) -> None:
        """Let go of a saved index's file. Indexes made from this one by `updated` stay open."""
        with suppress(VerbatimError):
            len(self.ids)  # Read them now, so that its sessions can still move to another index.
        self._is_closed = True
        if self._file:
            self._file.release(self)

    def sources(self, phrase: str) -> list[Source]:
        """Who could have said this? The products whose card holds `phrase`, most rated first."""
        if not isinstance(phrase, str):
            raise VerbatimError(f"a phrase must be text, not {type(phrase).__name__}")
        snapshot = self.snapshot
        places = [divmod(place, SLOTS) for place in snapshot.provenance.places(phrase)]
        places.sort(key=lambda place: (-snapshot.rating_counts[place[0]], -place[0]))
        return [Source(snapshot.ids[row], slot) for row, slot in places]

    def row(self, product_id: str) -> dict[str, Any]:
        """A product's row in the official schema."""
        if product_id not in self:
            raise VerbatimError(f"no product has the id {product_id!r}")
        row: dict[str, Any] = json.loads(self.snapshot.stored(*self.snapshot.rows_of([product_id])))
        return row

    def rows(self) -> Iterator[dict[str, Any]]:
        """Every row, least rated first whatever order they came in, and updated ones last."""
        return filter(None, self.snapshot.parsed())

    def product(self, product_id: str) -> Product:
        """A product's fields, tidied for display."""
        return Product.from_row(self.row(product_id))

    def updated(
        self,
        *,
        rows: Iterable[Row] = (),
        remove: Iterable[Key] = (),
        stock: Mapping[Key, StockState] | Mapping[str, StockState] | None = None,
        prices: Mapping[Key, float] | Mapping[str, float] | None = None,
    ) -> Index:
        """A new index with these changes. This one stays as it is."""
        from verbatim.index.store import updates  # It loads the readers, which few runs need.

        draft = updates.Draft(self.snapshot, rows)
        offers = {} if stock is None else stock, {} if prices is None else prices
        for change in updates.changes_from(remove, *offers):
            draft.apply(change)
        return self.of(draft.finish(), file=self._file)

    def warm(self, progress: Progress | None = None) -> None:
        """Build every part now, so that no turn has to."""
        self.prepare(progress)
        compute_all(self.snapshot)

    def save(
        self, path: FilePath, progress: Progress | None = None, *, force: bool = False
    ) -> None:
        """Write one file that `open` reads at once, in place of any older saved index.

        Without `force`, it replaces no other kind of file, and none with changes that this lacks.
        """
        from verbatim.index.store.saving import save

        save(self.snapshot, as_path(path, ""), progress, force)

    def embed(self, encoder: Encoder, name: str, progress: Progress | None = None) -> None:
        """Give each product a vector from `encoder`, kept under `name`, unless it has one."""
        compute_all(self.snapshot.embeddings.embed(encoder, name, progress))

    # The members below serve the rest of the package, and are not public.

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        origin: Report | SavedIndex | None = None,
        file: BlockFile | None = None,
    ) -> Index:
        index = cls.__new__(cls)
        index._snapshot, index.origin = snapshot, origin
        index._file = origin.file if isinstance(origin, SavedIndex) else file
        if index._file:
            index._file.users.add(index)
        return index

    @property
    def snapshot(self) -> Snapshot:
        """The catalog as it stands now. Take it once for a turn."""
        if self._is_closed:
            raise VerbatimError("the index has been closed")
        self._snapshot = current = self._snapshot.current()
        return current

    @property
    def ids(self) -> Sequence[str]:
        """By row, removed ones too."""
        return self._snapshot.ids

    def prepare(self, progress: Progress | None = None) -> None:
        """Build what a person's words need, which is all that a storefront does."""
        snapshot = self.snapshot
        compute_all(snapshot.vocabulary)
        for segment in snapshot.segments:
            segment.with_text(progress)
            for part in (segment, segment.words, segment.facets, *segment.words.fields):
                compute_all(part)
            segment.words.common_postings()
        for embedding in snapshot.embeddings.by_name.values():
            compute_all(embedding.vectors)

    def compacted(self) -> Index:
        """The same catalog as a fresh build would have it, in memory and with no file open."""
        from verbatim.index.store.updates import compacted

        return self.of(compacted(self.snapshot))

    def fingerprint(self) -> str:
        return self.snapshot.fingerprint()


def as_path(given: object, hint: str = "; rows in memory go to Index(rows)") -> Path:
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(name, str):
        raise VerbatimError(f"expected a file's path, not {type(name).__name__}{hint}")
    if not name or "\0" in name:
        raise VerbatimError(f"{name!r} is not a file's path")
    return Path(name)


def _detail_names(given: Iterable[str] | None) -> list[str]:
    if isinstance(given, Iterable | None) and not isinstance(given, str):
        names = list(given or ())
        if all(isinstance(name, str) for name in names):
            return names
    raise VerbatimError("details must be a list of columns' names")


def _paths(given: FilePath | Iterable[FilePath]) -> list[Path]:
    return [
        as_path(each, "") for each in ([given] if isinstance(given, str | os.PathLike) else given)
    ]


def _noting(files: Iterable[Path], snapshot: Snapshot) -> Snapshot:
    snapshot.history = snapshot.history.with_sources(files)
    return snapshot


def _rebuilt(parts: Sequence[Any], vectors: dict[str, Embedding]) -> Index:
    snapshot = Snapshot(*parts)
    snapshot.embeddings.by_name = vectors
    return Index.of(snapshot)


def _reopened(
    path: Path, vocabulary: Vocabulary, vectors: dict[str, Embedding], details: Sequence[str]
) -> Index:
    index = Index.of(*opening.from_file(path, vocabulary, details=details))
    embeddings = index.snapshot.embeddings
    embeddings.by_name = {**embeddings.by_name, **vectors}
    return index
