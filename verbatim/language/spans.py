"""Cutting a sentence into clauses of spans, each span one cue, value or word."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.index.index import Index
from verbatim.index.words import HEAD
from verbatim.language.budgets import BudgetFinder
from verbatim.language.sentence import CLAUSE_MARKS, Number, Sentence
from verbatim.language.sizes import find_sizes
from verbatim.language.wish import WORD, budget_label
from verbatim.text.tokens import is_word
from verbatim.text.vocabulary import LARGEST_QUANTITY

CUE, GLUE = "cue", "glue"
_CLAUSE_CUES = ("pause", "want")
_NEGATIONS = ("reject", "deny")
_BUNDLES = ("pack", "packs", "set", "bundle", "box", "lot")
_SHARE_THAT_MAKES_A_BRAND = 0.4


class Span(NamedTuple):
    """`kind` is an attribute with its `value`, `CUE` with its role, or `GLUE` with its word."""

    start: int
    end: int
    kind: str
    value: str
    low: float | None = None
    high: float | None = None


def clauses(
    sentence: Sentence, index: Index, asked: str | None, quoted: set[int]
) -> list[list[Span]]:
    """The sentence's spans, clause by clause. No cue is read at the `quoted` positions."""
    found: list[list[Span]] = [[]]
    for span in _spans(sentence, index, asked, quoted):
        breaks = span.value in (_CLAUSE_CUES if span.kind == CUE else CLAUSE_MARKS)
        if breaks and span.kind in (CUE, GLUE) and found[-1]:
            found.append([])
        if span.kind == CUE and span.value == "regard":
            negated = any(s.kind == CUE and s.value in _NEGATIONS for s in found[-1][-8:])
            span = span._replace(value="shrug") if negated else span
        found[-1].append(span)
    return found


def _spans(sentence: Sentence, index: Index, asked: str | None, quoted: set[int]) -> Iterator[Span]:
    amounts = _amounts(sentence, index, asked)
    at = 0
    while at < len(sentence):
        span = _longest(sentence, at, index, asked, at not in quoted)
        amount = amounts.get(at)
        # A budget or size outranks a cue that runs into it, but not a longer name: "3 pack".
        if amount and (amount.end >= span.end or span.kind in (CUE, "brand")):
            span = amount
        elif span.kind == CUE and any(i in amounts for i in range(at + 1, span.end)):
            span = Span(at, at + 1, GLUE, sentence.words[at])
        yield span
        at = span.end


def _amounts(sentence: Sentence, index: Index, asked: str | None) -> dict[int, Span]:
    numbers = sentence.numbers()
    spans = {span.start: span for span in (_quantity(sentence, n, index) for n in numbers)}
    sizes = {s: Span(s, e, "size", v) for s, e, v in find_sizes(sentence, numbers, index, asked)}
    spans.update(sizes)
    if prices := [number for number in numbers if number.start not in sizes]:
        for start, end, low, high in BudgetFinder(sentence, index.vocabulary, asked).find(prices):
            spans[start] = Span(start, end, "budget", budget_label(low, high), low, high)
    return spans


def _quantity(sentence: Sentence, number: Number, index: Index) -> Span:
    """A number with its unit, if it has one. "A pack of six" is a "6 pack"."""
    start, end, value = number.start, number.end, f"{number.value:.15g}"
    if number.value.is_integer() and 0 < number.value <= LARGEST_QUANTITY:
        if end < len(sentence) and sentence.terms[end] in index.vocabulary.units:
            return Span(start, end + 1, WORD, f"{value} {sentence.words[end]}")
        if sentence.word(start - 1) == "of" and sentence.word(start - 2) in _BUNDLES:
            return Span(start - 2, end, WORD, f"{value} pack")
    return Span(start, end, WORD, value)


def _longest(sentence: Sentence, at: int, index: Index, asked: str | None, cues: bool) -> Span:
    """The longest reading from a position. Among equals: a cue, a concept, a brand, a word."""
    vocabulary, word = index.vocabulary, sentence.words[at]
    if not is_word(word):
        return Span(at, at + 1, GLUE, word)
    best = Span(at, at, WORD, word)
    if word == "now" and sentence.word(at + 1) in CLAUSE_MARKS and sentence.word(at - 1) != "for":
        return Span(at, at + 1, CUE, "change")
    if cues and (cue := vocabulary.cues.at(sentence.words, at)):
        best = Span(at, cue[0], CUE, cue[1])
    if (concept := vocabulary.concepts.at(sentence.terms, at)) and concept[0] > best.end:
        best = Span(at, concept[0], *concept[1])
    brand = index.facets.brand_at(sentence.terms, at)
    if brand and brand[0] > best.end and _is_brand(sentence, at, *brand, index, asked):
        best = Span(at, brand[0], "brand", " ".join(sentence.words[at : brand[0]]))
    if best.end > at:
        return best
    return Span(at, at + 1, GLUE if word in vocabulary.function_words else WORD, word)


def _is_brand(
    sentence: Sentence, start: int, end: int, rows: int, index: Index, asked: str | None
) -> bool:
    """Whether these words mean the brand here, rather than what they usually mean."""
    vocabulary, terms = index.vocabulary, sentence.terms[start:end]
    if all(word in vocabulary.function_words for word in sentence.words[start:end]):
        return False
    if asked == "brand" or sentence.word(start - 1) in ("brand", "by"):
        return True
    plain = [
        term
        for word, term in zip(sentence.words[start:end], terms, strict=True)
        if not (word in vocabulary.function_words or word in vocabulary.cues.meanings)
        and not (term in vocabulary.chatter or len(term) < 2 or term.isdigit())
    ]
    if not plain:
        return False
    # Two telling words in a row are no accident. One is a brand if it seldom means anything else.
    in_titles = index.words.phrase(plain[:1]).levels[HEAD].bit_count()
    return len(plain) > 1 or (
        rows >= in_titles * _SHARE_THAT_MAKES_A_BRAND
        and (
            len(terms) > 1
            or not vocabulary.knows(sentence.words[start])
            or sentence.word(start - 1) == "from"
        )
    )
