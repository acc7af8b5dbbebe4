"""Which products on the page some words point at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.language import degrees
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.tagging import Sentence
from verbatim.text.attributes import BRAND, COLOR, MATERIAL

_TELLING = (BRAND.name, COLOR.name, MATERIAL.name)


class Reference(NamedTuple):
    span: Span
    rows: tuple[int, ...]
    """Empty if it points beyond the page."""
    is_unclear: bool = False
    """Whether it means just one of the rows."""

    @property
    def is_sure(self) -> bool:
        """Whether it can't as well be a wish, as "the blue" can."""
        return bool(self.span.notes.get("sure", True))


def described(sentence: Sentence, context: Context) -> Iterator[Span]:
    """Words of a title, or a brand or a colour, that pick some products out from the page."""
    index, words, terms = context.index, sentence.words, sentence.terms
    own: dict[int, set[str]] = {}
    for row in context.page:
        values = index.facets.values(row)
        texts = [
            index.words.title(row).text,
            *(v for name in _TELLING for v in values.get(name, ())),
        ]
        own[row] = {term for text in texts for term in index.vocabulary.spoken(text)}
    start = 0
    while start < len(words):
        rows, end, at = list(own), start, start
        while at < len(words) and (
            fewer := [r for r in rows if terms[at] in own[r] or words[at] in "-/()"]
        ):
            at += 1
            if sentence.has("MODIFIER", at - 1):
                end, chosen = at, fewer
            rows = fewer
        if end > start and sentence.has("MODIFIER", start):
            whole = [
                r for r in chosen if index.words.title(r).text == f" {sentence.said(start, end)} "
            ]
            is_pointed = sentence.word(start - 1) in ("the", "that", "this")
            is_one = sentence.has("ONE", end)
            is_narrow = (
                len(chosen) < len(own)
                and not sentence.has("ATTRIBUTE", start)
                and not sentence.has("ORDINAL", start)
            )
            is_named = any(sentence.has("BRAND", at) for at in range(start, end))
            is_titled = is_named and end - start > 2 and len(chosen) == 1
            if (whole and end - start > 1) or (is_narrow and (is_pointed or is_titled)):
                notes = {
                    "rows": tuple(whole or chosen),
                    "sure": bool(whole) or is_one or is_named or is_titled,
                }
                yield Span(start, end + is_one, "DESCRIBED", notes)
        start = max(end, start + 1)


def references(sentence: Sentence, context: Context) -> list[Reference]:
    """The references that a message makes outright, in the order said."""
    spans = sentence.lattice.every(("REFERENCE", "LISTED"))
    spans.sort(key=lambda span: (span.start - span.end, span.tag != "REFERENCE"))
    taken: set[int] = set()
    found = []
    for span in spans:
        if taken.isdisjoint(range(span.start, span.end)):
            taken.update(range(span.start, span.end))
            found.append(_resolved(span, sentence, context))
    sure = [each for each in found if each.is_sure]
    return sorted(sure or found, key=lambda each: each.span.start)


def _resolved(span: Span, sentence: Sentence, context: Context) -> Reference:
    notes, page = span.notes, context.page
    if span.tag == "LISTED" or (span.end - span.start == 1 and sentence.has("PLACE", span.start)):
        return Reference(
            span._replace(notes={"numbered": True}), (page[int(sentence.terms[span.start]) - 1],)
        )
    if "rows" in notes:
        is_plural = sentence.has("PLURAL", span.end - 1) and sentence.word(span.end) == "ones"
        return Reference(span, notes["rows"], len(notes["rows"]) > 1 and not is_plural)
    if "first" in notes or "last" in notes:
        count = int(notes["numbers"][0])
        return Reference(span, page[:count] if "first" in notes else page[-count:])
    if "upward" in notes or "names" in notes:
        return _extreme(span, sentence, context)
    places = [int(notes["place"])] if "place" in notes else notes["places"]
    places = [-places[0]] if "from_end" in notes else places
    rows = (
        page[place - 1 if place > 0 else place] for place in places if 0 < abs(place) <= len(page)
    )
    return Reference(span, tuple(rows))


def _extreme(span: Span, sentence: Sentence, context: Context) -> Reference:
    """As in "the cheapest", or "the lighter one" of those just compared."""
    is_comparative = any(sentence.has("COMPARATIVE", at) for at in range(span.start, span.end))
    rows = context.focus if len(context.focus) > 1 and is_comparative else context.page
    name, upward = degrees.direction(span, sentence)
    schema = context.index.schema
    if attribute := schema.measure(name, bitset.from_rows(rows, context.index.size)):
        column = schema.column(attribute.name, attribute.dimension)
        known = [(value, row) for row in rows if (value := column.value(row)) is not None]
        if known:
            return Reference(span, ((max if upward else min)(known, key=lambda pair: pair[0])[1],))
    return Reference(span, rows, is_unclear=True)
