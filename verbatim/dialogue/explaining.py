"""Why a product is on the page: which wish matched which words in which field."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.belief import typed
from verbatim.belief.evidence import shelf_rows
from verbatim.belief.lexical import alternatives, denying_rows, is_problem, posting_of, telling
from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.facts import PRICE_FIELD
from verbatim.dialogue.passages import Field, Phrase, Place, fields_of
from verbatim.dialogue.reply import Evidence
from verbatim.index.snapshot import Snapshot
from verbatim.language.wish import Wish
from verbatim.text.attributes import BRAND, COLOR, PRICE, QUOTE, RATING, SHELF, SIZE, TYPE, WORD

MET, MISSED, UNKNOWN = "met", "missed", "unknown"
MOST_WISHES_EXPLAINED = 40

_KNOWN_FROM_FIELDS = (COLOR, BRAND, TYPE, SIZE)
_NO_VERDICT = typed.Verdict(0, 0)


class _Sought(NamedTuple):
    wish: Wish
    rows: typed.Verdict
    offers: typed.Verdict
    phrases: dict[Phrase, int]
    """Those that would meet it, and the rows that hold each."""


class Explainer:
    """Explains any number of products against some wishes."""

    def __init__(self, wishes: Sequence[Wish], index: Snapshot) -> None:
        self._index = index
        wishes = telling(wishes, index)[-MOST_WISHES_EXPLAINED:]
        self._alternatives = {each[0].attribute for each in typed.choices(wishes) if len(each) > 1}
        self._sought = list(map(self._seek, wishes))

    def evidence(self, row: int, product: Product, variant: Variant | None) -> tuple[Evidence, ...]:
        """The `variant` on show speaks for the product where its options have a say."""
        fields = fields_of(product, self._index.vocabulary)
        offer = 0
        if variant:
            offer = 1 << self._index.offers.bytes_of(row).start * 8 + product.variants.index(
                variant
            )
        found = []
        for sought in self._sought:
            wish, (meeting, breaking) = sought.wish, sought.offers
            place: Place | None
            if variant and offer & (meeting | breaking):
                status, place = MET if offer & meeting else MISSED, _of_variant(wish, variant)
            else:
                status, place = self._of_row(sought, row, product, fields)
            # A stray word that a listing doesn't use is not worth a line.
            is_stray = wish.about in (WORD, QUOTE) and not (wish.firm and wish.wanted)
            if not is_stray or status != UNKNOWN:
                found.append(Evidence(wish.attribute, wish.label, status, *place or ()))
        # Of "red or blue", a red product doesn't miss blue.
        met = {each.attribute for each in found if each.status == MET} & self._alternatives
        return tuple(each for each in found if each.status == MET or each.attribute not in met)

    def _of_row(
        self, sought: _Sought, row: int, product: Product, fields: Sequence[Field]
    ) -> tuple[str, Place | None]:
        wish, (meets, breaks) = sought.wish, (rows >> row & 1 for rows in sought.rows)
        place = _of_number(wish, product) or _in_words(sought, row, fields)
        if not (meets or breaks):
            # Prose such as "also comes in black" or "the model wears size 2" proves nothing.
            is_told = place and wish.about not in _KNOWN_FROM_FIELDS and not wish.dimension
            return MET if is_told else UNKNOWN, place
        if place is None or (breaks and wish.wanted):
            stated = self._index.facets.values(row).get(wish.attribute)
            place = Place(wish.attribute, ", ".join(stated)) if stated else place
        return MISSED if breaks else MET, place

    def _seek(self, wish: Wish) -> _Sought:
        index = self._index
        if wish.about is SHELF:
            return _Sought(wish, typed.Verdict(shelf_rows(wish, index)[0], 0), _NO_VERDICT, {})
        if wish.about is QUOTE:
            holding = posting_of(wish, index).rows
            return _Sought(wish, _NO_VERDICT, _NO_VERDICT, {Phrase(wish.terms): holding})
        if wish.about is TYPE and wish.wanted:
            rows = typed.Verdict(typed.type_rows([wish], index), 0)
        else:
            rows = typed.verdict(wish, index)
        offers = typed.offer_verdict(wish, index) if index.offers.varied else _NO_VERDICT
        return _Sought(wish, rows, offers, self._phrases(wish) if wish.terms else {})

    def _phrases(self, wish: Wish) -> dict[Phrase, int]:
        index = self._index
        rows = posting_of(wish, index).rows if wish.wanted else denying_rows(wish, index)
        found = {Phrase(wish.terms, is_denied=not wish.wanted): rows}
        has_others = wish.wanted or is_problem(wish, index)
        for kind, terms in alternatives(wish, index) if has_others else ():
            # Water-resistant may interest someone who insists on waterproof, but isn't that.
            if kind != "related" or not (wish.firm and wish.wanted):
                found[Phrase(terms)] = index.words.phrase(terms).rows
        return found


def _in_words(sought: _Sought, row: int, fields: Sequence[Field]) -> Place | None:
    """A brand's name, such as "Black Diamond", says nothing of a colour."""
    held = [phrase for phrase, rows in sought.phrases.items() if rows >> row & 1]
    may_be_a_brand = sought.wish.about in (BRAND, WORD)
    searched = (field for field in fields if may_be_a_brand or field.name != BRAND.name)
    return next(filter(None, (field.find(held) for field in searched)), None) if held else None


def _of_number(wish: Wish, product: Product) -> Place | None:
    if wish.about is PRICE and product.price is not None:
        return Place(PRICE_FIELD, f"{product.price:.2f}")
    if wish.attribute == RATING.name and product.rating is not None:
        return Place(RATING.name, f"{product.rating:g}")
    return None


def _of_variant(wish: Wish, variant: Variant) -> Place:
    if wish.about is PRICE and variant.price is not None:
        return Place(PRICE_FIELD, f"{variant.price:.2f}")
    return Place("variant", ", ".join(variant.options.values()))
