"""From a file's records to rows in the official schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from verbatim.catalog import limits
from verbatim.catalog.folding import families, fold, gather
from verbatim.catalog.kinship import are_strangers
from verbatim.catalog.listing import Listing, ListingReader
from verbatim.catalog.names import NO_COLUMN
from verbatim.catalog.records import Record, serialise
from verbatim.catalog.report import BadRow, Log, quoted
from verbatim.catalog.values import texts

_OFFICIAL_KEYS = {
    "id": "parent_asin",
    "title": "title",
    "price": "price",
    "brand": "store",
    "categories": "categories",
    "description": "description",
    "features": "features",
    "details": "details",
    "rating": "average_rating",
    "rating_count": "rating_number",
}
_RECORDS_TO_TELL_THE_SCHEMA = 20
_RECORDS_TO_TELL_THE_LAYOUT = 2_000


def official_rows(
    records: Iterator[Record], chosen: Mapping[str, str], log: Log
) -> Iterator[Record]:
    """One record for each published product. `chosen` is the caller's column for each field."""
    start = list(islice(records, _RECORDS_TO_TELL_THE_SCHEMA))
    records = chain(start, records)
    is_remapped = not chosen.items() <= _OFFICIAL_KEYS.items()
    if not is_remapped and any(text and _is_official(values) for _, values, text in start):
        return _kept(start, records, log)
    return _converted(records, chosen, log) if start else records


def _is_official(values: Mapping[str, Any]) -> bool:
    return "parent_asin" in values and ("title" in values or "name" not in values)


def _kept(start: list[Record], records: Iterable[Record], log: Log) -> Iterator[Record]:
    keys = {key for _, values, _ in start for key in values}
    log.report.format += ", Amazon metadata" if "images" in keys else ", official schema"
    log.report.columns = {field: key for field, key in _OFFICIAL_KEYS.items() if key in keys}
    for record in records:
        line, row, _ = record
        if "images" in row and "image" not in row and (images := texts(row["images"])):
            log.report.columns["image"] = "images"
            yield from _stored(line, row | {"image": images[0]}, log)
        else:
            yield record


def _converted(records: Iterator[Record], chosen: Mapping[str, str], log: Log) -> Iterator[Record]:
    sample = list(islice(records, _RECORDS_TO_TELL_THE_LAYOUT))
    reader = ListingReader((values for _, values, _ in sample), chosen, log)
    parents = reader.layout.fields["parent"]
    if parents and not reader.layout.trusts_parents and _joins_strangers(sample, chosen, log):
        log.note(
            f"{quoted(parents[0])} joins different products, so it is ignored; "
            "--column parent=NAME folds them all the same"
        )
        reader = ListingReader(
            (values for _, values, _ in sample), {**chosen, "parent": NO_COLUMN}, log
        )
    layout = reader.layout
    if layout.platform.name:
        log.report.format += f", {layout.platform.name} export"
    listings = _listings(chain(sample, records), reader, log)
    for product_id, family in families(listings, layout, log):
        if row := fold(product_id, family):
            if len(family) > 1:
                log.report.folded_rows += len(family)
                log.report.folded_products += 1
            yield from _stored(family[0].line, row, log)
        else:
            log.report.unpublished += 1
    log.report.columns = layout.summary()
    layout.note_unread_prices()


def _joins_strangers(sample: list[Record], chosen: Mapping[str, str], log: Log) -> bool:
    """Whether most groups of rows with one parent are of different products."""
    trial = Log("", skip_bad_rows=True)  # The sample's faults are reported when it is read again.
    trial.report.delimiter = log.report.delimiter
    reader = ListingReader((values for _, values, _ in sample), chosen, trial)
    groups = gather(_listings(sample, reader, trial), reader.layout, trial).values()
    verdicts = [are_strangers(group) for group in groups if len(group) > 1]
    return sum(verdicts) * 2 > len(verdicts)


def _listings(records: Iterable[Record], reader: ListingReader, log: Log) -> Iterator[Listing]:
    translation_column = reader.layout.platform.translation_column
    for count, (line, values, _) in enumerate(records, 1):
        if count > limits.ROWS:
            raise log.error(limits.TOO_MANY_ROWS, line)
        if translation_column and values.get(translation_column):
            log.note(f"rows with a {translation_column} are translations, and are left out")
            continue
        try:
            yield reader.read(line, values)
        except BadRow as cause:
            log.reject(cause, line)


def _stored(line: int, row: dict[str, Any], log: Log) -> Iterator[Record]:
    try:
        yield line, row, serialise(row)
    except BadRow as cause:
        log.reject(cause, line)
