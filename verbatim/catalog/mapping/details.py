"""The options and other details in a record."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from verbatim.catalog import names
from verbatim.catalog.mapping.cells import Cells
from verbatim.catalog.mapping.departments import department_of
from verbatim.catalog.mapping.layout import Layout
from verbatim.catalog.mapping.measures import WEIGHT, measured, without_unit
from verbatim.catalog.mapping.prose import one_line
from verbatim.catalog.mapping.values import (
    choices,
    code,
    is_list_of_pairs,
    named_parts,
    one_choice,
    structured,
    texts,
)

CODE_LABELS = {"mpn": "MPN", "barcode": "Barcode"}

_LISTS_OF_CHOICES = ("Color", "Size", "Department")
_ADDRESS_OR_TIME = re.compile(r"https?://|gid://|\d{4}-\d\d-\d\d[T ]\d\d:")
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


class Detail(NamedTuple):
    """`Red, dark` is two colours of a product but one of a variant, and a row may prove either."""

    label: str
    of_product: list[str]
    of_variant: list[str]
    is_option: bool = False
    """Whether the file itself says that variants differ by it."""


def numbered_options(cells: Cells, layout: Layout) -> Iterator[tuple[str, Detail]]:
    """Each option that has columns of its own, by its number. Its label may be blank."""
    for number, columns in sorted(layout.options.items()):
        name = one_line(" ".join(texts(cells.at(columns.get("name")))))
        value = cells.at(columns.get("values") or columns.get("value"))
        if cells.parent and value is not None and not name:
            name = one_line("".join(cells.parent.option_names[int(number) - 1 : int(number)]))
        if name or value is not None:
            single = _each_one_choice(value)
            listed = choices(value) if "values" in columns else single
            yield number, Detail(_label(name), listed, single, is_option=True)


def details_in(cells: Cells, layout: Layout) -> list[Detail]:
    """All the other details."""
    details = [
        _detail(field.title(), structured(cells.at(column)), without_unit(column)[1])
        for field in names.DETAIL_FIELDS
        for column in cells.columns(field)
    ]
    for column in cells.columns("details"):
        are_options = names.key_of(column).endswith("options")
        details += _named(structured(cells.at(column)), layout, are_options=are_options)
    for column, written in cells:
        value = structured(written)
        if value and is_list_of_pairs(value) and not _has_a_field(column):
            details += _named(value, layout, are_options=False)
        elif column in layout.details:
            name, unit = without_unit(column)
            unit = unit or (cells.text("weight_unit") if name == WEIGHT else "")
            details.append(_detail(names.label_of(name), value, unit))
    # A row has room for one barcode; any other is still worth finding the product by.
    for field, found in (("mpn", codes(cells, "mpn")), ("barcode", codes(cells, "barcode")[1:])):
        if found:
            details.append(Detail(CODE_LABELS[field], found, found))
    return _with_wearers(details)


def codes(cells: Cells, field: str) -> list[str]:
    """The record's SKUs or the like, less the apostrophe that guards one in a spreadsheet."""
    if not (written := cells.texts(field)):
        return []
    found = (code(text.removeprefix("'")) for text in written)
    return list(dict.fromkeys(c for c in found if c and not _ROUNDED_BY_A_SPREADSHEET.fullmatch(c)))


def _named(value: object, layout: Layout, *, are_options: bool) -> Iterator[Detail]:
    for key, part in named_parts(value):
        name, unit = without_unit(key)
        is_option = are_options and isinstance(part, str)
        if layout.is_published(key) or is_option or not names.is_bookkeeping(name):
            yield _detail(_label(one_line(name)), part, unit)._replace(is_option=are_options)
        elif label := CODE_LABELS.get(names.ranked_offer_field_of(key)[0] or ""):
            yield _detail(label, part, "")


def _detail(label: str, value: object, unit: str) -> Detail:
    if label in _LISTS_OF_CHOICES:
        single = _each_one_choice(value)
        is_one_word = isinstance(value, str) and value.isalnum()
        listed = single if is_one_word else choices(value)
    elif label == "Tags":
        listed = single = choices(value)
    else:
        listed = single = [one_line(t) for t in texts(value) if not _ADDRESS_OR_TIME.match(t)]
    if not unit and label != WEIGHT:
        return Detail(label, listed, single)
    return Detail(label, measured(listed, label, unit), measured(single, label, unit))


def _with_wearers(details: list[Detail]) -> list[Detail]:
    said = {detail.label: " ".join(detail.of_product) for detail in details}
    if not (wearers := department_of(said.get("Department", ""), said.get("Age Group", ""))):
        return details
    others = [detail for detail in details if detail.label != "Department"]
    return [*others, Detail("Department", [wearers], [wearers])]


def _has_a_field(column: str) -> bool:
    return bool(names.field_of(column) or names.ranked_offer_field_of(column)[0])


def _each_one_choice(value: object) -> list[str]:
    return list(map(one_choice, texts(value)))


@lru_cache(maxsize=4096)
def _label(name: str) -> str:
    """One spelling for each detail, so that `COLOUR` and `pa_color` are both `Color`."""
    name = name.removeprefix("attribute_").removeprefix("pa_")
    known = names.field_of(name)
    return known.title() if known and known in names.DETAIL_FIELDS else names.label_of(name)
