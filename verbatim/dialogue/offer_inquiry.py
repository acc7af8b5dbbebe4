"""Questions about what is on offer: the price, the stock, and which options can be had together."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.catalog.product import Product, Variant
from verbatim.claims import claim as claims
from verbatim.claims.asking import options_in
from verbatim.claims.judge import judge, judge_purchase
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.facts import IN_STOCK, PRICE, SOLD_OUT, STOCK, Finding, Listing
from verbatim.dialogue.reply import Fact
from verbatim.lazy import lazy
from verbatim.text.attributes import COLOR, SIZE

_OF_STOCK = re.compile(r"\b(?:in stock|available|any left|(?P<gone>sold out|out of stock))\b")
_OF_FORMER_PRICE = re.compile(
    r"\b(?:original|regular|full|usual|normal|old|previous|pre sale) (?:price|cost)"
    r"|\b(?:price|cost|how much (?:was|were|(?:is|are) (?:it|they)))\b.*"
    r"\b(?:before(?: the (?:sale|discount|reduction))?|originally|normally|usually)$"
    r"|\b(?:used? to|originally|normally|usually) cost|\b(?:reduced|marked down|discounted) from"
)
_OF_OTHER_COLORS = re.compile(r"\b(?:other|another|different|more|what|which) colou?r")
_ALSO_IN = re.compile(r"\balso (?:available|comes?|offered) in (?!.*\bsizes?\b)", re.IGNORECASE)
_REGULAR_PRICE = "regular price"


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

    def sale(self) -> list[Finding]:
        """For "is it on sale?": whether it costs less than its regular price."""
        deals = self._question.vocabulary.deals.scan(self._question.words)
        return self._reduction() if any(role == "reduced" for _, _, role in deals) else []

    def former_price(self) -> list[Finding]:
        """For "what did it cost before the sale?"."""
        if not _OF_FORMER_PRICE.search(" ".join(self._question.words)):
            return []
        found = [each._replace(holds=None) for each in self._reduction()]
        return found if len(found) > 1 else [*found, Finding(self._listing.unknown(_REGULAR_PRICE))]

    def _reduction(self) -> list[Finding]:
        listing = self._listing
        shown = [listing.variant] if listing.variant else listing.product.variants
        offers: Sequence[Variant | Product] = self.variants or shown or [listing.product]
        priced = [each for each in offers if each.price is not None]
        if not priced:
            return []
        for offer in priced:
            if (offer.regular_price or 0) > (offer.price or 0):
                variant = offer if isinstance(offer, Variant) else None
                options = tuple(variant.options.values()) if variant else ()
                regular = Fact(listing.product.id, _REGULAR_PRICE, offer.regular_price, PRICE)
                return [Finding(listing.price(variant), True, options), Finding(regular, True)]
        return [self.price()._replace(holds=False)]

    def stock(self) -> Finding:
        """That of the variant on show, where it differs from the product's."""
        listing, shown = self._listing, self._listing.variant
        variant = shown if shown and shown.availability != listing.product.availability else None
        fact = listing.stock(variant)
        asked, holds = _OF_STOCK.search(" ".join(self._question.words)), None
        # What is on preorder is not in stock, but whether it is "available" is not plain.
        if asked and fact.value and (fact.value in (IN_STOCK, SOLD_OUT) or asked[0] == IN_STOCK):
            holds = fact.value == (SOLD_OUT if asked["gone"] else IN_STOCK)
        options = tuple(variant.options.values()) if variant else ()
        return Finding(fact, holds, options)

    def other_colors(self) -> list[Finding]:
        """Where each colour has its own listing, the prose may name the others."""
        listing = self._listing
        if self.wanted or not _OF_OTHER_COLORS.search(" ".join(self._question.words)):
            return []
        also = [listing.quote(p, COLOR.name) for p in listing.passages if _ALSO_IN.search(p.text)]
        own = [listing.detail(n) for n in listing.product.details if listing.role(n) == COLOR.name]
        is_plain = self._question.topic_names[:1] == [COLOR.name] and len(self._question.rest) < 2
        is_told = is_plain and (also or not self._question.is_open_ended)
        return list(map(Finding, own[:1] + also[:1])) if is_told else []

    def choices(self) -> list[Finding]:
        """For "which colours are there in a 38?": those that can be bought."""
        listing, given = self._listing, {claim.attribute for claim in self.wanted}
        asked = {COLOR.name, SIZE.name}.intersection(self._question.topic_names) - given
        options = {listing.role(name): name for v in listing.product.variants for name in v.options}
        is_plain = self._question.is_open_ended and self._names_nothing_else
        if not (is_plain and len(asked) == len(self.wanted) == 1 and asked | given <= {*options}):
            return []
        if not self.variants:
            return [Finding(listing.lacking([self.wanted[0].value]))]
        named = self.variants[0].options.get(options[given.pop()], self.wanted[0].value)
        return [Finding(listing.detail(options[asked.pop()], self.variants), options=(named,))]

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
        if verdict.holds is False and verdict.span and verdict.span.name in names:
            facts = [listing.detail(verdict.span.name)]  # Only the option that it lacks.
        facts = facts or ([listing.spanned(verdict.span)] if verdict.span else [])
        if verdict.holds and STOCK in self._question.topic_names:
            return list(map(Finding, [*facts, stock]))
        return [Finding(fact, verdict.holds) for fact in facts]
