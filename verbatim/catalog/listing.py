"""What one record of a shop's export says, about a product or about one of its variants."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from verbatim.catalog import names
from verbatim.catalog.categories import Path, paths_in
from verbatim.catalog.layout import Layout
from verbatim.catalog.numerals import PriceReader, count_in, rating_in
from verbatim.catalog.prose import one_line, prose_of
from verbatim.catalog.report import Log
from verbatim.catalog.status import is_published
from verbatim.catalog.values import (
    choices,
    code,
    is_blank,
    named_parts,
    one_choice,
    structured,
    texts,
)

_DETAIL_FIELDS = ("color", "size", "department", "material", "tags")
_LISTS_OF_CHOICES = ("Color", "Size", "Department", "Tags")
_FIELDS_THAT_ARE_OBJECTS = ("details", "features", "variants")
_ADDRESS_OR_TIME = re.compile(r"https?://|gid://|\d{4}-\d\d-\d\d[T ]\d\d:")
_NEXT_ADDRESS = re.compile(r"[,;|]\s*(?=https?:|/)|[,;] |\|")


@dataclass
class Listing:
    line: int
    ids: list[str]
    """Its id, then whatever else another record may call it."""
    parent: str
    published: bool
    title: str
    brand: str
    prices: list[float]
    rating: float | None
    rating_count: int | None
    url: str
    image: str
    paths: list[Path]
    paragraphs: list[str] = field(default_factory=list)
    bullets: list[str] = field(default_factory=list)
    details: list[tuple[str, list[str]]] = field(default_factory=list)
    variants: list[Listing] = field(default_factory=list)
    """The variants that are written inside this record."""


class ListingReader:
    """Reads the records of one file, in order."""

    def __init__(
        self, sample: Iterable[Mapping[str, Any]], chosen: Mapping[str, str], log: Log
    ) -> None:
        flat = [dict(_flattened(record, chosen)) for record in sample]
        self.layout = Layout(flat, chosen, log)
        self._chosen = chosen
        self._log = log
        price_columns = self.layout.fields["price"]
        self._prices = PriceReader((row.get(c) for row in flat for c in price_columns), log)
        self._option_names: dict[tuple[str, str], str] = {}

    def read(self, line: int, record: Mapping[str, Any], *, is_variant: bool = False) -> Listing:
        cells = _Cells(_flattened(record, self._chosen), self.layout)
        parent = code(cells.text("parent"))
        listing = Listing(
            line=line,
            ids=list(map(code, cells.texts("id"))),
            parent="" if parent == "0" else parent,
            published=is_published(cells.texts("published"), self.layout.platform, self._log, line),
            title=one_line(cells.text("title")),
            brand=one_line(cells.text("brand")),
            prices=self._price_range(cells, line),
            rating=rating_in(cells.number("rating")),
            rating_count=count_in(cells.number("rating_count")),
            url=cells.text("url"),
            image=_NEXT_ADDRESS.split(cells.text("image"))[0].strip(),
            paths=self._paths(cells),
        )
        _add_prose(listing, cells)
        is_variant = is_variant or bool(listing.parent)
        listing.details += self._options(cells, is_variant)
        listing.details += self._details(cells, is_variant)
        listing.variants += (
            self.read(line, variant, is_variant=True)
            for value in cells.values("variants")
            for variant in _variant_records(value)
        )
        return listing

    def _price_range(self, cells: _Cells, line: int) -> list[float]:
        amounts: list[float] = []
        for column in self.layout.fields["price"]:
            if (value := structured(cells.at(column))) is None:
                continue
            amounts = self._prices.amounts(value, column, line) or amounts
            if any(amounts):  # A sale price of 0 means that there is no sale.
                said = [*map(cells.at, self.layout.currencies), value]
                self._prices.check_currency(" ".join(texts(said)), line)
                break
        return amounts

    def _paths(self, cells: _Cells) -> list[Path]:
        listed = self.layout.platform.lists_categories
        paths = [
            path
            for value in cells.values("categories")
            for path in paths_in(value, commas_list_paths=listed)
        ]
        if lower_levels := tuple(map(one_line, cells.texts("subcategory"))):
            paths[:1] = [tuple(dict.fromkeys((paths[0] if paths else ()) + lower_levels))]
        return paths

    def _options(self, cells: _Cells, is_variant: bool) -> Iterator[tuple[str, list[str]]]:
        for number, columns in self.layout.options.items():
            name = one_line(" ".join(texts(cells.at(columns.get("name")))))
            if self.layout.ids_repeat:  # Only a product's first row names its options.
                key = (cells.text("id"), number)
                name = self._option_names[key] = name or self._option_names.get(key, "")
            value = cells.at(columns.get("values") or columns.get("value"))
            is_list = "values" in columns and not is_variant
            if name:
                yield _label(name), choices(value) if is_list else _each_one_choice(value)

    def _details(self, cells: _Cells, is_variant: bool) -> Iterator[tuple[str, list[str]]]:
        named = [(name.title(), value) for name in _DETAIL_FIELDS for value in cells.values(name)]
        for value in cells.values("details"):
            parts = named_parts(value)
            named += ((_label(key), part) for key, part in parts if not names.is_bookkeeping(key))
        details = self.layout.details
        named += ((details[column], value) for column, value in cells if column in details)
        for label, value in named:
            if label not in _LISTS_OF_CHOICES:
                yield label, [one_line(t) for t in texts(value) if not _ADDRESS_OR_TIME.match(t)]
            elif is_variant and label != "Tags":
                yield label, _each_one_choice(value)
            else:
                yield label, choices(value)


class _Cells:
    """A record's filled cells, looked up by field."""

    def __init__(self, cells: Iterable[tuple[str, Any]], layout: Layout) -> None:
        self._cells = {column: value for column, value in cells if not is_blank(value)}
        self._fields = layout.fields
        layout.learn(self._cells)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((column, structured(value)) for column, value in self._cells.items())

    def at(self, column: str | None) -> Any:
        return self._cells.get(column) if column else None

    def values(self, field: str) -> list[Any]:
        found = [self._cells[column] for column in self._fields[field] if column in self._cells]
        return found if field in ("id", "title") else list(map(structured, found))

    def texts(self, field: str) -> list[str]:
        return texts(self.values(field))

    def text(self, field: str) -> str:
        return next(iter(self.texts(field)), "")

    def number(self, field: str) -> str:
        """Like `text`, but a list is no number: `reviews` may be a count or the reviews."""
        return next(iter(texts([v for v in self.values(field) if not isinstance(v, list)])), "")


def _flattened(
    record: Mapping[str, Any], chosen: Mapping[str, str], prefix: str = ""
) -> Iterator[tuple[str, Any]]:
    """A nested value as a column of its own: `price.amount`."""
    for key, value in record.items():
        column = prefix + key
        if not isinstance(value, dict):
            yield column, value
        elif names.field_of(column) in _FIELDS_THAT_ARE_OBJECTS or column in chosen.values():
            yield column, value
            inner = _flattened(value, chosen, f"{column}.")
            yield from (pair for pair in inner if pair[0] in chosen.values())
        else:
            yield from _flattened(value, chosen, f"{column}.")


def _add_prose(listing: Listing, cells: _Cells) -> None:
    for value in cells.values("features"):
        if isinstance(value, dict):
            value = [f"{name}: {', '.join(texts(part))}" for name, part in value.items()]
        for text in texts(value):
            lines = [line for block in prose_of(text) for line in block]
            if isinstance(value, str) and len(lines) == 1:
                lines = lines[0].split("|" if "|" in lines[0] else ";")
            listing.bullets += filter(None, map(str.strip, lines))
    # "Details" is as often a paragraph as it is named parts.
    unnamed = [value for value in cells.values("details") if not any(named_parts(value))]
    for text in cells.texts("description") + texts(unnamed):
        prose = prose_of(text)
        listing.paragraphs += prose.paragraphs
        listing.bullets += prose.bullets


def _variant_records(value: object) -> Sequence[Mapping[str, Any]]:
    if isinstance(value, str):  # Magento: sku=A,size=S|sku=B,size=M
        pairs = (dict(named_parts(variant)) for variant in value.split("|"))
        return [{"sku": variant.get("sku"), "options": variant} for variant in pairs]
    if isinstance(value, dict):  # GraphQL
        value = value.get("edges") or value.get("nodes")
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _each_one_choice(value: object) -> list[str]:
    return list(map(one_choice, texts(value)))


def _label(name: str) -> str:
    """One spelling for each detail, so that `COLOUR` and `pa_color` are both `Color`."""
    name = name.removeprefix("pa_")
    known = names.field_of(name)
    return known.title() if known and known in _DETAIL_FIELDS else names.label_of(name)
