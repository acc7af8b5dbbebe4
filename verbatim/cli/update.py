"""`verbatim update`: apply a file of changes to a saved index, wholly or not at all."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from verbatim import Index, VerbatimError
from verbatim.catalog.changes import Change
from verbatim.catalog.product import Row
from verbatim.cli.changes import read_changes
from verbatim.cli.options import add_table_options
from verbatim.cli.output import check_outputs
from verbatim.cli.terminal import safe, stages, warn
from verbatim.index.store.blocks import is_saved_index
from verbatim.index.store.saving import Outdated
from verbatim.index.store.updates import Draft, compacted

_ATTEMPTS = 10
_COUNTED = {"rows": "rows", "remove": "remove", "stock": "stock", "price": "prices"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, metavar="INDEX", help="the saved index to change")
    parser.add_argument(
        "changes",
        type=Path,
        metavar="CHANGES",
        help="a table with a column id, sku or barcode and any of stock, price and remove, "
        "or a .json object with any of rows, remove, stock and prices",
    )
    add_table_options(parser)
    parser.add_argument(
        "--skip-unknown-ids",
        action="store_true",
        help="leave out changes to products that the index lacks instead of stopping",
    )


def execute(arguments: argparse.Namespace) -> None:
    path: Path = arguments.index
    path.stat()  # A missing file is better called that than not an index.
    if not is_saved_index(path):
        raise VerbatimError(f"{path} is not a saved index; `verbatim index` makes one")
    check_outputs([path], [arguments.changes])
    options = dict(arguments.column), arguments.encoding, arguments.sheet
    rows, changes = read_changes(arguments.changes, *options)
    for _ in range(_ATTEMPTS):
        with suppress(Outdated):  # Another program wrote the file first, so start from its file.
            return _update(arguments, rows, changes)
    raise VerbatimError(f"{path} keeps being changed by other programs; nothing was applied")


def _update(arguments: argparse.Namespace, rows: Sequence[Row], changes: Sequence[Change]) -> None:
    path: Path = arguments.index
    with Index.open(path) as index:
        older = index.snapshot
        try:
            draft = Draft(older, rows, f"{arguments.changes}: ")
            known = list(filter(draft.knows, changes)) if arguments.skip_unknown_ids else changes
            for change in known:
                draft.apply(change)
            updated = draft.finish()
        except VerbatimError as error:
            raise VerbatimError(f"{error}; nothing was changed") from None
        newer = None if updated is older else Index.of(compacted(updated))
    if newer is None:
        print(safe(f"{path} is unchanged: there was nothing new to apply"))
    else:
        with stages(str(path)) as report:
            newer.save(path, report)  # Only now, since Windows can't replace a file that is open.
        counts = Counter([*["rows"] * len(rows), *(change.field for change in known)])
        applied = ", ".join(f"{name} {counts[of]:,}" for of, name in _COUNTED.items() if counts[of])
        print(safe(f"{path} now holds {len(newer):,} products (applied: {applied})"))
        for name, embedding in newer.snapshot.embeddings.by_name.items():
            if embedding.missing:
                warn(f"products with no vector named {name!r} yet: {len(embedding.missing):,}")
    if skipped := len(changes) - len(known):
        warn(f"changes skipped for unknown ids: {skipped:,}")
