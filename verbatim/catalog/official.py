"""Records that are in the official schema already, and keep their exact values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from verbatim.catalog.formats.records import Record, stored
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.report import Log

RECORDS_TO_TELL_THE_SCHEMA = 20

_KEYS = {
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


def is_official(start: Sequence[Record], chosen: Mapping[str, str]) -> bool:
    """Whether a file that starts so needs no converting, given the caller's choice of columns."""
    return chosen.items() <= _KEYS.items() and any(
        text and "parent_asin" in values and ("title" in values or "name" not in values)
        for _, values, text in start
    )


def kept_rows(start: Sequence[Record], records: Iterable[Record], log: Log) -> Iterator[Record]:
    """The records as they are, except that Amazon's gain an `image`."""
    keys = {key for _, values, _ in start for key in values}
    log.report.format += ", Amazon metadata" if "images" in keys else ", official schema"
    log.report.columns = {field: key for field, key in _KEYS.items() if key in keys}
    for record in records:
        line, row, _ = record
        if "images" in row and "image" not in row and (images := texts(row["images"])):
            log.report.columns["image"] = "images"
            yield from stored(line, row | {"image": images[0]}, log)
        else:
            yield record
