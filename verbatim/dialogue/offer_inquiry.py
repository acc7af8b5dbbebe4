"""Questions about what is on offer: the price, the stock, and which options can be had together."""

from __future__ import annotations

from verbatim.catalog.product import Variant
from verbatim.claims import claim as claims
from verbatim.claims.asking import options_in
from verbatim.claims.judge import judge, judge_purchase
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.facts import IN_STOCK, STOCK, Finding, Listing
from verbatim.lazy import lazy


class OfferInquiry:
    def __init__(self, question: ProductQuestion, listing: Listing) -> None:
        self._question = question
        self._listing = listing
        self.wanted, self._names_nothing_else = options_in(question, listing.row, listing.index)

    @lazy
    def variants(self) -> list[Variant]:
        """Those with the options that the question names, if it names any."""
        row, index = self._listing.row, self._listing.index
        return [
            variant
            for variant in (self._listing.product.variants if self.wanted else ())
            if all(judge(row, claim, index, variant).holds for claim in self.wanted)
        ]

    def price(self) -> Finding:
        if cheapest := min(self.variants, key=lambda each: each.price or 0, default=None):
            return Finding(self._listing.price(cheapest), options=tuple(cheapest.options.values()))
        return Finding(self._listing.price())

    def stock(self) -> Finding:
        """That of the variant on show, where it differs from the product's."""
        listing, shown = self._listing, self._listing.variant
        variant = shown if shown and shown.availability != listing.product.availability else None
        fact = listing.stock(variant)
        is_asked = fact.value is not None and IN_STOCK in " ".join(self._question.words)
        options = tuple(variant.options.values()) if variant else ()
        return Finding(fact, fact.value == IN_STOCK if is_asked else None, options)

    def options(self) -> list[Finding]:
        """For a question that only names options. "Yes" takes one variant that has them all."""
        listing, wanted = self._listing, self.wanted
        if not (wanted and self._names_nothing_else) or self._question.is_open_ended:
            return []
        attributes = {claim.attribute for claim in wanted}
        names = [name for name in listing.product.details if listing.role(name) in attributes]
        facts = list(map(listing.detail, names))
        if len(wanted) > len(attributes):  # "In red or blue?"
            return list(map(Finding, facts))
        verdict, variant = judge_purchase(listing.row, wanted, listing.index)
        if verdict.reason == claims.NO_VARIANT:
            return [Finding(listing.lacking([claim.value for claim in wanted]), False)]
        variant = next((v for v in self.variants if v.availability == "in_stock"), variant)
        options = (
            tuple(v for name, v in variant.options.items() if name in names) if variant else ()
        )
        stock = listing.stock(variant)
        is_of_stock = STOCK in self._question.topic_names or "you" in self._question.words
        if verdict.reason == claims.SOLD_OUT:
            return [Finding(stock, False if is_of_stock else None, options)]
        if verdict.holds and stock.value and (options or is_of_stock):
            return [Finding(stock, stock.value == IN_STOCK or None, options)]
        facts = facts or ([listing.spanned(verdict.span)] if verdict.span else [])
        if verdict.holds and STOCK in self._question.topic_names:
            return list(map(Finding, [*facts, stock]))
        return [Finding(fact, verdict.holds) for fact in facts]
