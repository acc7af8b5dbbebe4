"""Why a product is on the page: the judge's verdict on each wish, with the words that decide it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.catalog.product import Variant
from verbatim.claims import claim as claims
from verbatim.claims.claim import Claim, Verdict
from verbatim.claims.judge import is_read, judge
from verbatim.dialogue.reply import Evidence
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.evidence import shelf_rows
from verbatim.ranking.lexical import alternatives, without_chatter
from verbatim.text.attributes import BRAND, COLOR, QUOTE, SHELF, SIZE, TYPE, WORD

MET, MISSED, UNKNOWN = "met", "missed", "unknown"
MOST_WISHES_EXPLAINED = 40

_STATUSES = {claims.SUPPORTED: MET, claims.CONTRADICTED: MISSED, claims.UNKNOWN: UNKNOWN}
# Prose such as "also comes in black" or "the model wears size 2" proves nothing.
_KNOWN_FROM_FIELDS = (COLOR, BRAND, TYPE, SIZE)


def explained(
    row: int, variant: Variant | None, wishes: Sequence[Wish], index: Snapshot
) -> tuple[Evidence, ...]:
    wishes = without_chatter(wishes, index)[-MOST_WISHES_EXPLAINED:]
    either = {each[0].attribute for each in typed.choices(wishes) if len(each) > 1}
    found = []
    for wish in wishes:
        status, span, _ = verdict_on(wish, row, variant, index)
        # A stray word that a listing doesn't use is not worth a line.
        is_stray = wish.about in (WORD, QUOTE) and not (wish.firm and wish.wanted)
        if status != claims.UNKNOWN or not is_stray or typed.is_hard(wish, index):
            place = (span.field, span.words) if span else ()
            found.append(Evidence(wish.attribute, wish.label, _STATUSES[status], *place))
    # Of "red or blue", a red product doesn't miss blue.
    met = either & {each.attribute for each in found if each.status == MET}
    return tuple(each for each in found if each.status == MET or each.attribute not in met)


def is_met(wish: Wish, offers: Sequence[tuple[int, Variant | None]], index: Snapshot) -> bool:
    """Whether any is known to meet a firm wish. The filters have judged these rows already."""
    page = bitset.from_rows([row for row, _ in offers], index.size)
    if wish.about is not SHELF and typed.verdict(wish, index, page).supported:
        return True
    return any(verdict_on(wish, row, variant, index).holds for row, variant in offers)


def verdict_on(wish: Wish, row: int, variant: Variant | None, index: Snapshot) -> Verdict:
    """Whether a product, as the `variant` on show, meets a wish."""
    if wish.about is SHELF:
        is_on_it = shelf_rows(wish, index)[0] >> row & 1
        return Verdict(claims.SUPPORTED) if is_on_it else Verdict()
    claim = typed.claim_of(wish, index)
    verdict = judge(row, claim, index, variant)
    if verdict.holds is False and typed.is_complaint(wish, index):
        verdict = Verdict()
    is_near_type = wish.about is TYPE and wish.wanted and not verdict.holds
    if is_near_type and typed.type_rows([wish], index) >> row & 1:
        return Verdict(claims.SUPPORTED, judge(row, Claim(wish.value), index).span)
    if verdict.holds is None and not verdict.span:
        others = (judge(row, each, index, variant) for each in _other_ways(wish, claim, index))
        return next((each for each in others if each.holds), verdict)
    return verdict


def _other_ways(wish: Wish, claim: Claim, index: Snapshot) -> Iterator[Claim]:
    """Other words that would meet a wish, as "soft" meets "nothing itchy"."""
    if wish.about in (*_KNOWN_FROM_FIELDS, QUOTE) or wish.dimension or claim.strict:
        return
    if wish.wanted and wish.terms and not is_read(claim):
        yield Claim(wish.said or wish.label)
    if wish.terms and (wish.wanted or typed.is_complaint(wish, index)):
        for kind, terms in alternatives(wish, index):
            # Water-resistant may interest someone who insists on waterproof, but isn't that.
            if kind != "related" or not (wish.firm and wish.wanted):
                yield Claim(" ".join(terms))
