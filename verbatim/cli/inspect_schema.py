"""The part of `verbatim inspect` that shows the schema which was inferred from a catalog."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim import Index
from verbatim.cli.terminal import shortened, table
from verbatim.text.attributes import NUMBER
from verbatim.tools.overview import Overview, Stated

_TYPES_SHOWN, _ATTRIBUTES_SHOWN = 15, 40
_NAME_WIDTH, _VALUES_WIDTH = 30, 44


def schema_sections(index: Index) -> Iterator[str]:
    types, attributes = Overview.of(index.snapshot)
    if types:
        rows = [(shortened(name, _NAME_WIDTH), f"{n:,}") for name, n in types[:_TYPES_SHOWN]]
        yield table([("product type", "products"), *rows]) + _more(len(types) - len(rows))
    if attributes:
        heading = "attribute", "kind", "unit", "wishes", "stated", "commonest values"
        lines = [_line(each, len(index)) for each in attributes[:_ATTRIBUTES_SHOWN]]
        yield table([heading, *lines], labels=len(heading)) + _more(len(attributes) - len(lines))


def _line(stated: Stated, size: int) -> tuple[str, ...]:
    attribute = stated.attribute
    firmness = "firm" if attribute.firm else "firm limits" if attribute.kind == NUMBER else "soft"
    name, share = shortened(attribute.name, _NAME_WIDTH), f"{stated.products / size:6.1%}"
    return name, attribute.kind, attribute.unit, firmness, share, _values(stated)


def _values(stated: Stated) -> str:
    """As many whole values as fit. A price or a rating has only its range."""
    if stated.span and not stated.values:
        return "{:,g} to {:,g}".format(*stated.span)
    text = ""
    for value, count in stated.values:
        longer = f"{text}, " * bool(text) + f"{value} ({count:,})"
        if text and len(longer) > _VALUES_WIDTH:
            break
        text = longer
    return shortened(text, _VALUES_WIDTH)


def _more(count: int) -> str:
    return f"\nand {count:,} more" if count else ""
