"""The word lists in `data/`, read into records."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from verbatim.catalog.demo.ini import word_lists

Words = tuple[str, ...]

_file = partial(word_lists, __package__)


class Material(NamedTuple):
    name: str
    labels: Words
    virtue: str
    care: Words
    colors: Words
    markup: float


class Trait(NamedTuple):
    """A selling point: "Waterproof" is "sealed seams" to "keep puddles out"."""

    name: str
    part: str
    purpose: str


class Style(NamedTuple):
    name: str
    materials: tuple[Material, ...]


class Kind(NamedTuple):
    """A kind of product, with everything that may truthfully be said of one."""

    plural: str
    noun: str
    aisle: str
    sizes_by_wearer: Mapping[str, Words]
    price: float
    stock_bullets: Words
    styles: tuple[Style, ...]
    uses: Words
    traits: tuple[Trait, ...]


@cache
def kinds() -> tuple[Kind, ...]:
    """Every kind of product, best selling first."""
    return tuple(_kind(plural) for plural in _file("kinds").sections())


@cache
def words(file: str, section: str, key: str = "any", separator: str = ",") -> Words:
    """An entry's comma-separated values."""
    return _split(_file(file)[section][key], separator)


@cache
def lines(file: str, section: str, key: str = "any") -> Words:
    """An entry's values, written one a line."""
    return words(file, section, key, "\n")


def _kind(plural: str) -> Kind:
    entry = _file("kinds")[plural]
    chart = _file("sizes")[entry["sizing"]]
    return Kind(
        plural=plural,
        noun=entry["noun"],
        aisle=entry["aisle"],
        sizes_by_wearer={
            wearer: _split(chart[wearer if wearer in chart else "any"])
            for wearer in _split(entry["wearers"])
        },
        price=float(entry["price"]),
        stock_bullets=_split(entry["stock"]),
        styles=tuple(_style(text, _split(entry["materials"])) for text in _split(entry["styles"])),
        uses=_split(entry["uses"]),
        traits=tuple(Trait(*_split(line, "|")) for line in _split(entry["traits"], "\n")),
    )


def _style(text: str, usual_materials: Words) -> Style:
    name, _, own_materials = text.partition(":")
    return Style(name, tuple(map(_material, _split(own_materials, "/") or usual_materials)))


@cache
def _material(name: str) -> Material:
    entry = _file("materials")[name]
    return Material(
        name=name,
        labels=_split(entry["labels"], "|"),
        virtue=entry["virtue"],
        care=_split(entry["care"]),
        colors=_split(entry.get("colors", "")) or words("listings", "colors"),
        markup=float(entry["markup"]),
    )


def _split(text: str, separator: str = ",") -> Words:
    return tuple(filter(None, map(str.strip, text.split(separator))))
