"""What one record of a shop's export says, about a product or about one of its variants."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from verbatim.catalog.availability import StockState
from verbatim.catalog.mapping.categories import Path, paths_in
from verbatim.catalog.mapping.cells import Cells, flattened
from verbatim.catalog.mapping.currency import Currencies, currencies_in
from verbatim.catalog.mapping.details import Detail, codes, details_in, numbered_options
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.numerals import count_in, rating_in
from verbatim.catalog.mapping.pricing import Pricing
from verbatim.catalog.mapping.prose import one_line, prose_of
from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.mapping.status import is_published
from verbatim.catalog.mapping.values import code, named_parts, texts
from verbatim.catalog.report import BadRow

_NEXT_ADDRESS = re.compile(r"[,;|]\s*(?=https?:|/)|[,;] |\|")
_NO_OPTION = "Default Title"  # Shopify's stand-in for a product without options.


@dataclass
class Listing:
    line: int
    ids: list[str]
    """Its id, then whatever else another record may call it."""
    variant_id: str
    """The id that the file gives it, should it be a variant."""
    parent: str
    is_nested: bool
    published: bool
    title: str
    brand: str
    prices: dict[str, Any]
    available: StockState
    sku: str
    barcode: str
    handle: str
    currencies: Currencies
    rating: float | None
    rating_count: int | None
    url: str
    image: str
    variant_image: str
    """Its own photo, should it be a variant."""
    paths: list[Path]
    options: dict[str, Detail]
    """By their numbers, since another row may hold their names."""
    details: list[Detail]
    paragraphs: list[str] = field(default_factory=list)
    bullets: list[str] = field(default_factory=list)
    variants: list[Listing] = field(default_factory=list)
    """The variants that are written inside this record, or that it has taken in."""
    rows: int = 1
    """How many of the file's rows it stands for."""

    def said(self, *, options_only: bool = False) -> Iterator[tuple[str, str]]:
        """The label and the value of everything that describes it."""
        for detail in (*self.options.values(), *self.details):
            if detail.label and (detail.is_option or not options_only):
                values = detail.of_variant if self.parent or self.is_nested else detail.of_product
                yield from ((detail.label, v) for v in values if v not in ("", _NO_OPTION))


class ListingReader:
    """Reads the entries of one file."""

    def __init__(self, sample: Sequence[Entry], platform: Sheet) -> None:
        flat = [
            dict(flattened(each.values, platform.chosen.values()))
            for entry in sample
            for each in (entry, *entry.children)
        ]
        self.layout = Layout(flat, platform)
        self._platform = platform
        self._pricing = Pricing(flat, self.layout)

    def listings(self, entries: Iterable[Entry], parent: Cells | None = None) -> Iterator[Listing]:
        for line, values, children in entries:
            try:
                cells = self._cells(line, values, parent)
                listing = self._listing(cells)
                listing.variants += (
                    self._listing(self._cells(line, variant, cells))
                    for value in cells.values("variants")
                    for variant in _variant_records(value)
                )
            except BadRow as cause:
                self._platform.log.reject(cause, line)
            else:
                listing.variants += self.listings(children, cells)
                listing.rows += sum(child.line != line for child in children)
                if self._is_a_heading(listing, cells):
                    self._platform.log.tally("left out as a heading or a footnote", line)
                else:
                    yield listing

    def _is_a_heading(self, listing: Listing, cells: Cells) -> bool:
        """Price lists have rows such as "Garden" and "Prices include VAT", in one cell."""
        if self._platform.name or self._platform.log.report.delimiter is None:
            return False
        return not (listing.title or listing.prices) and len(list(cells)) == 1

    def _cells(self, line: int, record: Mapping[str, Any], parent: Cells | None) -> Cells:
        flat = dict(flattened(record, self._platform.chosen.values()))
        cells = Cells(line, flat, self.layout.fields, parent)
        self.layout.learn(column for column, _ in cells)
        cells.available = self._platform.stock(cells)
        return cells

    def _listing(self, cells: Cells) -> Listing:
        platform, layout = self._platform, self.layout
        ids = list(map(code, cells.texts("id")))
        own_ids = [] if layout.ids_repeat else ids[:1]
        is_bought = platform.ids_are_skus and not cells.columns("variants")
        parent = code(cells.text("parent"))
        statuses = cells.texts("published")
        image = _first_address(cells.text("image"))
        is_gallery = platform.has_galleries and cells.parent is None
        listing = Listing(
            line=cells.line,
            ids=ids,
            variant_id=_first(codes(cells, "variant_id") + own_ids),
            parent="" if parent == "0" else parent,
            is_nested=cells.parent is not None,
            published=is_published(statuses, platform.unpublished_codes, platform.log, cells.line),
            title=one_line(cells.text("title")),
            brand=one_line(cells.text("brand")),
            prices=self._pricing.prices(cells),
            available=cells.available,
            sku=_first(codes(cells, "sku") + (own_ids if is_bought else [])),
            barcode=_first(codes(cells, "barcode")),
            handle=cells.text("handle"),
            currencies=currencies_in(cells),
            rating=rating_in(cells.number("rating")),
            rating_count=count_in(cells.number("rating_count")),
            url=cells.text("url"),
            image=image,
            variant_image=_first_address(cells.text("variant_image"))
            or ("" if is_gallery else image),
            paths=self._paths(cells),
            options=dict(numbered_options(cells, layout)),
            details=details_in(cells, layout),
        )
        _add_prose(listing, cells)
        return listing

    def _paths(self, cells: Cells) -> list[Path]:
        listed = self._platform.lists_categories
        paths = [
            path
            for value in cells.values("categories")
            for path in paths_in(value, commas_list_paths=listed)
        ]
        if lower_levels := tuple(map(one_line, cells.texts("subcategory"))):
            paths[:1] = [tuple(dict.fromkeys((paths[0] if paths else ()) + lower_levels))]
        return paths


def _add_prose(listing: Listing, cells: Cells) -> None:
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
    if isinstance(value, str):  # sku=A,size=S|sku=B,size=M
        pairs = filter(None, (dict(named_parts(variant)) for variant in value.split("|")))
        return [{"sku": variant.pop("sku", None), "attributes": variant} for variant in pairs]
    if isinstance(value, dict):  # GraphQL
        value = value.get("edges") or value.get("nodes")
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _first_address(listed: str) -> str:
    return _NEXT_ADDRESS.split(listed)[0].strip()


def _first(texts: Sequence[str]) -> str:
    return texts[0] if texts else ""
