"""`verbatim index`: bring a saved index up to date with its catalog."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from verbatim import Index
from verbatim.cli.callables import load_callable
from verbatim.cli.inspect import add_catalog_argument
from verbatim.cli.options import describe_catalog, open_index
from verbatim.cli.output import check_outputs
from verbatim.cli.terminal import progress, safe, stages, warn
from verbatim.errors import VerbatimError
from verbatim.index.progress import Progress
from verbatim.index.store.blocks import DamagedIndex, is_saved_index
from verbatim.index.store.replacing import is_same_file
from verbatim.index.store.saved import SavedIndex
from verbatim.index.store.saving import check_history, replaced_index
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.vectors.encoder import Encoder, Probe


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the saved index to write"
    )
    parser.add_argument(
        "--force", action="store_true", help="start afresh and replace FILE, whatever it holds"
    )
    parser.add_argument(
        "--encoder",
        action="append",
        default=[],
        metavar="MODULE:CALLABLE",
        help="store each product's vector from this function of a list of texts (repeatable)",
    )
    parser.add_argument(
        "--encoder-name",
        action="append",
        default=[],
        metavar="NAME",
        help="the name to store each encoder's vectors under (default: MODULE:CALLABLE)",
    )


def execute(arguments: argparse.Namespace) -> None:
    output: Path = arguments.output
    force = _check_output(arguments)
    encoders = _encoders(arguments)
    with open_index(arguments) as index, stages(str(output)) as report:
        with _older(index, output, arguments.force, encoders) as older:
            for name, encoder in encoders.items():
                index.embed(encoder, name, report)
            unchanged = older is not None and _is_up_to_date(older, index, report)
        outcome = "is up to date with" if unchanged else "now holds"
        summary = f"{output} {outcome} {describe_catalog(arguments, index)}"
        if isinstance(index.origin, SavedIndex) and not unchanged:
            in_memory = index.compacted()
            index.close()  # It may be the output, and Windows can't replace a file that is open.
            in_memory.save(output, report, force=force)
        elif not unchanged:
            index.save(output, report, force=force)
    print(safe(summary))


def _check_output(arguments: argparse.Namespace) -> bool:
    """Returns whether to replace the output whatever it holds."""
    output: Path = arguments.output
    catalog = arguments.catalog and Path(arguments.catalog)
    # A saved index has all its rows, so it loses nothing by being written over itself.
    in_place = catalog and is_saved_index(catalog) and is_same_file(catalog, output)
    check_outputs(
        [output], [None if in_place and arguments.force else catalog, *arguments.vocabulary]
    )
    with replaced_index(output, arguments.force) as older:
        if older and catalog is None:
            raise VerbatimError(f"name the catalog of {output}; --force replaces it with the demo")
    return arguments.force and not in_place


def _encoders(arguments: argparse.Namespace) -> dict[str, Encoder]:
    names = arguments.encoder_name or arguments.encoder
    if not len(names) == len(set(names)) == len(arguments.encoder):
        raise VerbatimError("each --encoder needs one --encoder-name of its own, or none has any")
    if not names:
        return {}
    with progress("loading the encoder"):
        return dict(zip(names, map(load_callable, arguments.encoder), strict=True))


@contextmanager
def _older(
    index: Index, output: Path, afresh: bool, encoders: dict[str, Encoder]
) -> Iterator[SavedIndex | None]:
    """The index now at `output`, if any. Its vectors took long to make, so `index` keeps them."""
    unfinished = {}
    with replaced_index(output, afresh) as older:
        check_history(index.snapshot, older)
        try:
            unfinished = index.snapshot.embeddings.inherit(older.embeddings) if older else {}
        except DamagedIndex:
            older = None
        if not (older or afresh) and is_saved_index(output):
            warn(f"{output} is damaged, and will be replaced without any vectors that it held")
        for name, rows in unfinished.items():
            if name not in encoders:
                raise VerbatimError(
                    f"{output} has vectors named {name!r}, but none for {rows:,} new or reworded "
                    "products; give that --encoder under that name, or --force to drop them"
                )
        yield older


def _is_up_to_date(older: SavedIndex, index: Index, report: Progress) -> bool:
    def probes(side: SavedIndex | Snapshot) -> dict[str, Probe]:
        return {name: embedding.probe for name, embedding in side.embeddings.by_name.items()}

    if not older.is_current(index.snapshot.vocabulary) or older.fingerprint != index.fingerprint():
        return False
    if any(embedding.missing for embedding in older.embeddings.by_name.values()):
        return False
    try:
        older.verify(report)
    except DamagedIndex:
        return False
    return probes(older) == probes(index.snapshot)
