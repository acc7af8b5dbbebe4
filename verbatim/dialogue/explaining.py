"""Why a product is on the page: which wish matched which words in which field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.facts import PRICE_FIELD
from verbatim.dialogue.passages import Passages, Phrase, Place, passages_of
from verbatim.dialogue.reply import Evidence
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, remembered
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.evidence import shelf_rows
from verbatim.ranking.lexical import alternatives, denying_rows, is_problem, posting_of, telling
from verbatim.text.attributes import BRAND, COLOR, PRICE, QUOTE, RATING, SHELF, SIZE, TYPE, WORD

MET, MISSED, UNKNOWN = "met", "missed", "unknown"
MOST_WISHES_EXPLAINED = 40

_KNOWN_FROM_FIELDS = (COLOR, BRAND, TYPE, SIZE)
_NO_VERDICT = typed.Verdict(0, 0)

_Finding = tuple[str, Place | None]
"""A status, and what decided it."""


class Shown:
    """A product on show. Its `variant` speaks for it where the variant's options have a say."""

    def __init__(
        self, row: int, product: Product, variant: Variant | None, index: Snapshot
    ) -> None:
        self.row = row
        self.product = product
        self.variant = variant
        self._index = index

    @lazy
    def offer(self) -> int:
        """The set that holds just its variant."""
        if not self.variant:
            return 0
        first: int = self._index.offers.bytes_of(self.row).start * 8
        return 1 << first + self.product.variants.index(self.variant)

    @lazy
    def passages(self) -> Passages:
        return passages_of(self.row, self._index)

    @lazy
    def stated(self) -> dict[str, list[str]]:
        return self._index.facets.values(self.row)


def explained(
    page: Sequence[Shown], wishes: Sequence[Wish], index: Snapshot
) -> Iterator[tuple[Evidence, ...]]:
    """The evidence for each product."""
    wishes = telling(wishes, index)[-MOST_WISHES_EXPLAINED:]
    either = {each[0].attribute for each in typed.choices(wishes) if len(each) > 1}
    rows = bitset.from_rows([shown.row for shown in page], index.size)
    columns = [list(_sought(wish, index).evidence(page, rows)) for wish in wishes]
    for at in range(len(page)):
        found = [each for column in columns if (each := column[at])]
        # Of "red or blue", a red product doesn't miss blue.
        if met := either and either & {each.attribute for each in found if each.status == MET}:
            found = [each for each in found if each.status == MET or each.attribute not in met]
        yield tuple(found)


class _Sought:
    """All that can be worked out about a wish before any product is held against it."""

    def __init__(self, wish: Wish, index: Snapshot) -> None:
        about = wish.about
        self._wish = wish
        self._rows = _verdict(wish, index)
        has_offers = index.offers.varied and about not in (SHELF, QUOTE)
        self._offers = typed.offer_verdict(wish, index) if has_offers else _NO_VERDICT
        self._phrases = _phrases(wish, index)
        # A brand's name, such as "Black Diamond", says nothing of a colour.
        self._skipped = "" if about in (BRAND, WORD) else BRAND.name
        # Prose such as "also comes in black" or "the model wears size 2" proves nothing.
        self._takes_words = about not in _KNOWN_FROM_FIELDS and not wish.dimension
        # A stray word that a listing doesn't use is not worth a line.
        self._is_stray = about in (WORD, QUOTE) and not (wish.firm and wish.wanted)

    def evidence(self, page: Sequence[Shown], rows: int) -> Iterator[Evidence | None]:
        """For each product of a page, which has these `rows`."""
        wish, label = self._wish, self._wish.label
        meeting, breaking = (set(bitset.highest_first(each & rows)) for each in self._rows)
        held: dict[int, list[Phrase]] = {}
        for phrase, holding in self._phrases.items():
            for row in bitset.highest_first(holding & rows):
                held.setdefault(row, []).append(phrase)
        lines: dict[_Finding, Evidence] = {}
        for shown in page:
            row = shown.row
            status, place = found = self._of_variant(shown) or self._of_row(
                shown, row in meeting, row in breaking, held.get(row)
            )
            if found not in lines and not (self._is_stray and status == UNKNOWN):
                lines[found] = Evidence(wish.attribute, label, status, *place or ())
            yield lines.get(found)

    def _of_variant(self, shown: Shown) -> _Finding | None:
        variant, (meeting, breaking) = shown.variant, self._offers
        if not (variant and shown.offer & (meeting | breaking)):
            return None
        status = MET if shown.offer & meeting else MISSED
        if self._wish.about is PRICE and variant.price is not None:
            return status, Place(PRICE_FIELD, f"{variant.price:.2f}")
        return status, Place("variant", ", ".join(variant.options.values()))

    def _of_row(
        self, shown: Shown, meets: bool, breaks: bool, held: Sequence[Phrase] | None
    ) -> _Finding:
        wish, place = self._wish, _of_number(self._wish.attribute, shown.product)
        if held and not place:
            place = shown.passages.find(held, self._skipped)
        if not (meets or breaks):
            return MET if place and self._takes_words else UNKNOWN, place
        if (place is None or (breaks and wish.wanted)) and wish.attribute in shown.stated:
            place = Place(wish.attribute, ", ".join(shown.stated[wish.attribute]))
        return MISSED if breaks else MET, place


@remembered(2 * MOST_WISHES_EXPLAINED)
def _sought(wish: Wish, index: Snapshot) -> _Sought:
    return _Sought(wish, index)


def _verdict(wish: Wish, index: Snapshot) -> typed.Verdict:
    if wish.about is SHELF:
        return typed.Verdict(shelf_rows(wish, index)[0], 0)
    if wish.about is TYPE and wish.wanted:
        return typed.Verdict(typed.type_rows([wish], index), 0)
    return _NO_VERDICT if wish.about is QUOTE else typed.verdict(wish, index)


def _phrases(wish: Wish, index: Snapshot) -> dict[Phrase, int]:
    """Those that would meet a wish, and the rows that hold each."""
    if wish.about is SHELF or not wish.terms:
        return {}
    if wish.about is QUOTE:
        return {Phrase(wish.terms): posting_of(wish, index).rows}
    rows = posting_of(wish, index).rows if wish.wanted else denying_rows(wish, index)
    found = {Phrase(wish.terms, is_denied=not wish.wanted): rows}
    has_others = wish.wanted or is_problem(wish, index)
    for kind, terms in alternatives(wish, index) if has_others else ():
        # Water-resistant may interest someone who insists on waterproof, but isn't that.
        if kind != "related" or not (wish.firm and wish.wanted):
            found[Phrase(terms)] = index.words.phrase(terms).rows
    return found


def _of_number(attribute: str, product: Product) -> Place | None:
    if attribute == PRICE.name and product.price is not None:
        return Place(PRICE_FIELD, f"{product.price:.2f}")
    if attribute == RATING.name and product.rating is not None:
        return Place(RATING.name, f"{product.rating:g}")
    return None
