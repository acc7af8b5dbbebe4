"""From a shop's own records to rows in the official schema.

The file's platform puts its records in order, `layout` says which column holds what, `listing`
reads each record, `screening` withholds money, `grouping` gathers the listings of each product,
and `merging` makes them one row.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from verbatim.catalog import limits
from verbatim.catalog.formats.records import Record, stored
from verbatim.catalog.mapping.grouping import families_of
from verbatim.catalog.mapping.listing import ListingReader
from verbatim.catalog.mapping.merging import fold
from verbatim.catalog.mapping.screening import screen
from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.mapping.variants import Offers
from verbatim.catalog.names import NO_COLUMN
from verbatim.catalog.platforms.known import platform_of
from verbatim.catalog.report import BadRow, Log


def converted_rows(
    records: Iterable[Record], chosen: Mapping[str, str], details: Sequence[str], log: Log
) -> Iterator[Record]:
    """One record for each published product. `chosen` is the caller's column for each field."""
    sample, entries = _sampled(_entries(records, log))
    platform = platform_of([entry.values for entry in sample], chosen, log)
    platform.details = details
    if platform.name:
        log.report.format += f", {platform.name} export"
    entries = platform.prepared(entries)
    if chosen.get("variants") == NO_COLUMN:
        entries = (Entry(e.line, e.values) for entry in entries for e in (entry, *entry.children))
    sample, entries = _sampled(entries)
    if not sample:
        return
    reader = ListingReader(sample, platform)
    listings = list(reader.listings(entries))
    screen(listings, reader.layout)
    families = families_of(listings, reader.layout)
    offers = Offers(families, reader.layout)
    for product_id, family in families.items():
        try:
            row = fold(product_id, family, offers)
        except BadRow as cause:
            log.reject(cause, family[0].line)
            continue
        if row:
            if (rows := sum(listing.rows for listing in family)) > 1:
                log.report.folded_rows += rows
                log.report.folded_products += 1
            yield from stored(family[0].line, row, log)
        else:
            log.report.unpublished += 1
    reader.layout.finish()


def _entries(records: Iterable[Record], log: Log) -> Iterator[Entry]:
    for count, (line, values, _) in enumerate(records, 1):
        if count > limits.ROWS:
            raise log.error(limits.TOO_MANY_ROWS, line)
        yield Entry(line, values)


def _sampled(entries: Iterator[Entry]) -> tuple[list[Entry], Iterator[Entry]]:
    sample = list(islice(entries, limits.SAMPLE_ROWS))
    return sample, chain(sample, entries)
