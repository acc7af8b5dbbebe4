"""Where a listing states what the index holds of it as a field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.catalog.product import Product, Variant
from verbatim.claims import passages, ranges
from verbatim.claims.claim import Claim, Span
from verbatim.claims.fields import bounds
from verbatim.claims.passages import CATEGORIES, TITLE
from verbatim.claims.sentences import VARIANT, Sentence
from verbatim.index.extract.details import NO, YES, flag_of
from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import BRAND, DISCOUNT, MATERIAL, PRICE, RATING
from verbatim.text.measures import measures_in
from verbatim.text.phrases import Phrases
from verbatim.text.vocabulary import Concept, Vocabulary

PRICE_FIELD = "price"


def of_figure(claim: Claim, product: Product, variant: Variant | None) -> Span | None:
    """A price or a rating, which is a number and not a piece of text."""
    price = (variant or product).price
    if claim.attribute == PRICE.name and price is not None:
        return Span(PRICE_FIELD, f"{price:.2f}", f"{price:.2f}")
    if claim.attribute == DISCOUNT.name and price is not None:
        regular = f"{(variant or product).regular_price or price:.2f}"
        return Span("regular price", regular, regular)
    if claim.attribute == RATING.name and product.rating is not None:
        return Span(RATING.name, f"{product.rating:g}", f"{product.rating:g}")
    return None


def of_option(claim: Claim, sentences: Sequence[Sentence], index: Snapshot) -> Span | None:
    """The variant's option that a claim is about."""
    options = [each for each in sentences if each.field == VARIANT]
    facets = index.offers.facets
    named = (o for o in options if o.role == claim.attribute or facets.having(o.role, claim.value))
    return next(map(_value, named), None) or of_measure(claim, options, index.vocabulary)


def of_value(claim: Claim, row: int, sentences: Sequence[Sentence], index: Snapshot) -> Span | None:
    """Where the listing gives the claim's value, or else any value of its attribute."""
    vocabulary, attribute = index.vocabulary, claim.attribute
    details = [each for each in sentences if each.role == attribute]
    if claim.dimension in ranges.DIMENSIONS:
        return ranges.span(claim, row, index)
    if claim.is_number:
        stating = details or [each for each in sentences if each.name or each.field == TITLE]
        return of_measure(claim, stating, vocabulary)
    if details and flag_of(details[0].text, is_expected=claim.value in (YES, NO)):
        return _value(details[0])
    fields = (passages.BRAND,) if claim.about is BRAND else (TITLE, CATEGORIES)
    others = [s for s in sentences if s.field in fields or s.name or claim.about is MATERIAL]
    return (
        _naming([claim.value], attribute, details or others, vocabulary)
        or next(map(_value, details), None)
        or _naming(index.facets.values(row).get(attribute, ()), attribute, others, vocabulary)
        or _naming([claim.value], attribute, sentences, vocabulary)
    )


def of_measure(
    claim: Claim, sentences: Sequence[Sentence], vocabulary: Vocabulary, *, exact: bool = False
) -> Span | None:
    """The sentence with a number in the claim's bounds, or if not `exact` any of its dimension."""
    if not claim.is_number:
        return None
    low, high = bounds(claim)
    found = [
        (low <= value <= high, sentence)
        for sentence in sentences
        for value in _figures(sentence, claim.dimension, vocabulary)
    ]
    fitting = [each for is_within, each in found if is_within]
    named = [each for each in sentences if each.role == claim.attribute]
    return next(map(_value, fitting if exact else [*fitting, *(s for _, s in found), *named]), None)


def _figures(sentence: Sentence, dimension: str, vocabulary: Vocabulary) -> Iterator[float]:
    for unit, value in measures_in(sentence.words, vocabulary.units, vocabulary.normaliser.term):
        if unit.dimension == dimension:
            yield value


def _value(sentence: Sentence) -> Span:
    words = sentence.name if flag_of(sentence.text) == YES else sentence.text
    return Span(sentence.field, sentence.text, words, sentence.name)


def _naming(
    values: Sequence[str], attribute: str, sentences: Sequence[Sentence], vocabulary: Vocabulary
) -> Span | None:
    concepts = [Concept(attribute, value) for value in values]
    concepts += [kind for each in concepts for kind in vocabulary.narrower.get(each, ())]
    names = (name for each in concepts for name in vocabulary.names.get(each, [each.name]))
    phrases = Phrases(dict.fromkeys(filter(None, map(vocabulary.normaliser.key, names))))
    found = (s.span(a, b) for s in sentences for a, b, _ in phrases.scan(s.terms, s.start))
    return next(found, None)
