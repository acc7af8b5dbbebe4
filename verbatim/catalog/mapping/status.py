"""Whether a row is for sale, by its `published`, `status` or `enabled` cells."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from verbatim.catalog.mapping.values import figure
from verbatim.catalog.report import Log, quoted

UNPUBLISHED = (
    "false", "no", "n", "off", "0", "falsch", "nein", "faux", "non", "falso",
    "draft", "pending", "unpublished", "not published", "unlisted", "private", "hidden",
    "scheduled", "future", "not visible", "invisible",
    "inactive", "not active", "disabled", "deactivated",
    "archived", "discontinued", "deleted", "removed", "trash", "trashed",
    "expired", "withdrawn", "retired", "delisted",
)  # fmt: skip


def is_published(cells: Iterable[str], codes: Collection[str], log: Log, line: int) -> bool:
    """`codes` are the platform's own marks of a row that is not on show."""
    for cell in cells:
        number = figure(cell)
        status = cell.lower().replace("_", " ") if number is None else f"{number:g}"
        if status in UNPUBLISHED or status in codes:
            log.tally(f"left out for the status {quoted(status)}", line)
            return False
        # Other numbers mean what each shop says: -1 is a draft in WooCommerce, and true in Access.
        if number not in (None, 1) and not codes:
            log.tally("kept, though the status is a number other than 0 or 1", line)
    return True
