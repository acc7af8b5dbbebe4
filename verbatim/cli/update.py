"""`verbatim update`: apply a file of changes to a saved index, wholly or not at all."""

from __future__ import annotations

import argparse
from pathlib import Path

from verbatim import Index, VerbatimError
from verbatim.catalog.lenient import identifier
from verbatim.catalog.variant_ids import aliases
from verbatim.cli.changes import Changes, read_changes
from verbatim.cli.options import add_column_option
from verbatim.cli.output import check_outputs
from verbatim.cli.terminal import safe, stages, warn
from verbatim.index.store.blocks import is_saved_index


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, metavar="INDEX", help="the saved index to change")
    parser.add_argument(
        "changes",
        type=Path,
        metavar="CHANGES",
        help="a table with a column id and any of stock, price and remove, "
        "or a .json object with any of rows, remove, stock and prices",
    )
    add_column_option(parser)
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
    changes = read_changes(arguments.changes, dict(arguments.column))
    with Index.open(path) as older:
        if arguments.skip_unknown_ids:
            changes = _without_unknown_ids(changes, older)
        if not any(changes.values()):
            print(safe(f"{path} is unchanged: there was nothing to apply"))
            return
        try:
            updated = older.updated(**changes)
        except VerbatimError as error:
            raise VerbatimError(f"{arguments.changes}: {error}; nothing was changed") from None
        with updated, stages(str(path)):
            newer = updated.compacted()
    with stages(str(path)) as report:
        newer.save(path, report)  # Only now, since Windows can't replace a file that is open.
    counts = ", ".join(f"{name} {len(part):,}" for name, part in changes.items() if part)
    print(safe(f"{path} now holds {len(newer):,} products (applied: {counts})"))
    for name, embedding in newer.snapshot.embeddings.by_name.items():
        if embedding.missing:
            warn(f"products with no vector named {name!r} yet: {len(embedding.missing):,}")


def _without_unknown_ids(changes: Changes, index: Index) -> Changes:
    rows = [row for row in changes["rows"] if isinstance(row, dict) and "parent_asin" in row]
    known = {
        name
        for source in (rows, index.rows())
        for row in source
        for name in (identifier(row["parent_asin"]), *aliases(row))
    }
    kept: Changes = {"remove": [id_ for id_ in changes["remove"] if identifier(id_) in known]}
    for part in ("stock", "prices"):
        kept[part] = {id_: to for id_, to in changes[part].items() if identifier(id_) in known}
    if skipped := sum(len(changes[part]) - len(kept[part]) for part in kept):
        warn(f"changes skipped for unknown ids: {skipped:,}")
    return changes | kept
