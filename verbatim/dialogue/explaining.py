"""Why a product is on the page: which wish matched which words in which field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.belief import typed
from verbatim.belief.evidence import shelf_rows
from verbatim.belief.lexical import alternatives, denying_rows, is_problem, posting_of, telling
from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.reply import Evidence
from verbatim.index.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.language.wish import Wish
from verbatim.lazy import lazy
from verbatim.text.attributes import BRAND, COLOR, PRICE, QUOTE, RATING, SHELF, TYPE, WORD
from verbatim.text.chunks import ListingReader

MET, MISSED, UNKNOWN = "met", "missed", "unknown"

_MOST_WISHES = 40
_KNOWN_FROM_FIELDS = (COLOR, BRAND, TYPE)
_DENIALS = ("no", "non", "not", "without")

Place = tuple[str, str]
"""A field's name, and some of its words."""


class _Sought(NamedTuple):
    wish: Wish
    rows: typed.Verdict
    offers: typed.Verdict
    phrases: Sequence[tuple[Terms, bool, int]]
    """The runs of terms that would meet it, whether as a denial, and the rows that hold each."""


class Explainer:
    """Explains any number of products against some wishes."""

    def __init__(self, wishes: Sequence[Wish], index: Snapshot) -> None:
        self._index = index
        self._reader = ListingReader()
        wishes = telling(wishes, index)[-_MOST_WISHES:]
        self._alternatives = {c[0].attribute for c in typed.choices(wishes) if len(c) > 1}
        self._sought = list(map(self._seek, wishes))

    def evidence(
        self, row: int, product: Product, variant: Variant | None = None
    ) -> tuple[Evidence, ...]:
        fields = [_Field(name, text, self._reader, self._index) for name, text in _fields(product)]
        offer = None
        if variant in product.variants:
            offer = self._index.offers.bytes_of(row).start * 8 + product.variants.index(variant)
        found = []
        for sought in self._sought:
            wish = sought.wish
            if (
                variant
                and offer is not None
                and any(offers >> offer & 1 for offers in sought.offers)
            ):
                status = MET if sought.offers.meeting >> offer & 1 else MISSED
                place: Place | None = _of_variant(wish, variant)
            else:
                status, place = self._of_row(sought, row, product, fields)
            # A stray word that a listing doesn't use is not worth a line.
            stray = wish.about in (WORD, QUOTE) and not (wish.firm and wish.wanted)
            if not stray or status != UNKNOWN:
                found.append(Evidence(wish.attribute, wish.label, status, *place or ()))
        # Of "red or blue", a red product doesn't miss blue.
        met = {each.attribute for each in found if each.status == MET} & self._alternatives
        return tuple(each for each in found if each.status == MET or each.attribute not in met)

    def _of_row(
        self, sought: _Sought, row: int, product: Product, fields: list[_Field]
    ) -> tuple[str, Place | None]:
        wish, about = sought.wish, sought.wish.about
        meets, breaks = (rows >> row & 1 for rows in sought.rows)
        held = [(terms, denied) for terms, denied, rows in sought.phrases if rows >> row & 1]
        searched = (field for field in fields if field.name != "brand" or about in (BRAND, WORD))
        place = next(filter(None, (field.find(held) for field in searched)), None) if held else None
        if about is PRICE and product.price is not None:
            place = "price", f"{product.price:.2f}"
        elif wish.attribute == RATING.name and product.rating is not None:
            place = "rating", f"{product.rating:g}"
        elif (meets or breaks) and (place is None or (breaks and wish.wanted)):
            stated = self._index.facets.values(row).get(wish.attribute)
            place = (wish.attribute, ", ".join(stated)) if stated else place
        if place and not (meets or breaks) and about in _KNOWN_FROM_FIELDS:
            return UNKNOWN, place  # Prose such as "also comes in black" proves nothing.
        return MISSED if breaks else MET if meets or place else UNKNOWN, place

    def _seek(self, wish: Wish) -> _Sought:
        index, nothing = self._index, typed.Verdict(0, 0)
        if wish.about is SHELF:
            return _Sought(wish, typed.Verdict(shelf_rows(wish, index)[0], 0), nothing, [])
        if wish.about is QUOTE:
            return _Sought(
                wish, nothing, nothing, [(wish.terms, False, posting_of(wish, index).rows)]
            )
        rows = typed.verdict(wish, index)
        if wish.about is TYPE and wish.wanted:
            rows = typed.Verdict(typed.type_rows([wish], index), 0)
        is_optional = index.offers.varied and wish.about is not TYPE
        offers = typed.offer_verdict(wish, index) if is_optional else nothing
        return _Sought(wish, rows, offers, self._phrases(wish) if wish.terms else [])

    def _phrases(self, wish: Wish) -> list[tuple[Terms, bool, int]]:
        index = self._index
        rows = posting_of(wish, index).rows if wish.wanted else denying_rows(wish, index)
        found = [(wish.terms, not wish.wanted, rows)]
        if wish.wanted or is_problem(wish, index):
            # Water-resistant may interest someone who insists on waterproof, but isn't that.
            others = (
                t
                for kind, t in alternatives(wish, index)
                if kind != "related" or not (wish.firm and wish.wanted)
            )
            found += [(terms, False, index.words.phrase(terms).rows) for terms in others]
        return found


class _Field:
    def __init__(self, name: str, text: str, reader: ListingReader, index: Snapshot) -> None:
        self.name = name
        self._text = text
        self._reader = reader
        self._term = index.vocabulary.normaliser.term

    @lazy
    def _read(self) -> tuple[list[str], str]:
        words = self._reader.words(self._text)
        return words, f" {' '.join(map(self._term, words))} "

    def find(self, phrases: Sequence[tuple[Terms, bool]]) -> Place | None:
        """The field's name and its words for the first phrase that it holds, or that it denies."""
        words, text = self._read
        for terms, is_denial in phrases:
            sought, at = f" {' '.join(terms)} ", -1
            while (at := text.find(sought, at + 1)) >= 0:
                start = text.count(" ", 0, at)
                end = start + len(terms)
                denied = start > 0 and words[start - 1] in _DENIALS
                is_free = words[end : end + 1] == ["free"]
                if (denied or is_free) == is_denial:
                    return self.name, " ".join(words[start - denied : end + is_free])
        return None


def _of_variant(wish: Wish, variant: Variant) -> Place:
    if wish.about is PRICE and variant.price is not None:
        return "price", f"{variant.price:.2f}"
    return "variant", ", ".join(variant.options.values())


def _fields(product: Product) -> Iterator[Place]:
    yield "title", product.title
    yield "brand", product.brand
    yield "categories", " | ".join(product.categories[-2:])
    yield (
        "details",
        " | ".join(
            name if value.lower() == "yes" else value for name, value in product.details.items()
        ),
    )
    yield "features", " | ".join(product.features)
    yield "description", product.description
