"""Cutting a sentence into clauses of spans, each span one cue, value or word."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from verbatim.language.brands import brand_at
from verbatim.language.budgets import BudgetFinder
from verbatim.language.cues import cue_at
from verbatim.language.reading import Context
from verbatim.language.sentence import CLAUSE_MARKS, Number, Sentence
from verbatim.language.sizes import LARGEST_SHOE_SIZE, find_sizes
from verbatim.language.wish import WORD, budget_label
from verbatim.text.tokens import is_word
from verbatim.text.vocabulary import LARGEST_QUANTITY

CUE, GLUE = "cue", "glue"
_CLAUSE_CUES = ("pause", "want")
_NEGATIONS = ("reject", "deny", "isnt")
_BUNDLES = ("pack", "packs", "set", "bundle", "box", "lot")


class Span(NamedTuple):
    """`kind` is an attribute with its `value`, `CUE` with its role, or `GLUE` with its word."""

    start: int
    end: int
    kind: str
    value: str
    low: float | None = None
    high: float | None = None


def clauses(sentence: Sentence, context: Context, quoted: set[int]) -> list[list[Span]]:
    """The sentence's spans, clause by clause. No cue is read at the `quoted` positions."""
    found: list[list[Span]] = [[]]
    for span in _spans(sentence, context, quoted):
        breaks = span.value in (_CLAUSE_CUES if span.kind == CUE else CLAUSE_MARKS)
        if breaks and span.kind in (CUE, GLUE) and found[-1]:
            found.append([])
        if span.kind == CUE and span.value == "regard":
            negated = any(s.kind == CUE and s.value in _NEGATIONS for s in found[-1][-8:])
            span = span._replace(value="shrug") if negated else span
        found[-1].append(span)
    return found


def _spans(sentence: Sentence, context: Context, quoted: set[int]) -> Iterator[Span]:
    amounts = _amounts(sentence, context)
    at = 0
    while at < len(sentence):
        span = _longest(sentence, at, context, at not in quoted)
        amount = amounts.get(at)
        # A budget or size outranks a cue that runs into it, but not a longer name: "2 piece set".
        if amount and amount.kind == WORD and span.kind == "brand" and sentence.words[at].isalpha():
            amount = None if span.end >= amount.end > at + 1 else amount
        if amount and (amount.end >= span.end or span.kind in (CUE, "brand")):
            span = amount
        elif span.kind == CUE and any(i in amounts for i in range(at + 1, span.end)):
            span = Span(at, at + 1, GLUE, sentence.words[at])
        yield span
        at = span.end


def _amounts(sentence: Sentence, context: Context) -> dict[int, Span]:
    numbers, index = sentence.numbers(), context.index
    asked = _subject_of(numbers, sentence, context)
    spans = {span.start: span for span in (_quantity(sentence, n, context) for n in numbers)}
    sizes = list(find_sizes(sentence, numbers, index, asked, bool(context.ledger.wanted("size"))))
    spans.update((start, Span(start, end, "size", size)) for start, end, size in sizes)
    in_sizes = {at for start, end, _ in sizes for at in range(start, end)}
    if prices := [number for number in numbers if number.start not in in_sizes]:
        capped = any(wish.low is None for wish in context.ledger.wanted("budget"))
        finder = BudgetFinder(sentence, index.vocabulary, asked, capped=capped)
        for start, end, low, high in finder.find(prices):
            spans[start] = Span(start, end, "budget", budget_label(low, high), low, high)
    return spans


def _subject_of(numbers: list[Number], sentence: Sentence, context: Context) -> str | None:
    """What a bare number is about: the question asked, or else what it would revise."""
    if context.asked in ("size", "budget") or len(numbers) != 1 or not context.ledger.wishes:
        return context.asked
    start, end, value = numbers[0]
    vocabulary, ledger = context.index.vocabulary, context.ledger
    bare = sentence.word(end) in (*CLAUSE_MARKS, "then", "instead", "please")
    for at in sentence.around(start - 1, -1, 4):
        word = sentence.words[at]
        idle = word in vocabulary.function_words or sentence.terms[at] in vocabulary.chatter
        idle = idle or word in ("lower", "raise")
        bare = bare and idle and word not in vocabulary.amounts.meanings and word != "of"
    shod = any(("category", "shoes") in vocabulary.lineage(w.concept) for w in ledger.wishes)
    if bare and value <= LARGEST_SHOE_SIZE and (shod or ledger.wanted("size")):
        return "size"
    return "budget" if bare and ledger.wanted("budget") else context.asked


def _quantity(sentence: Sentence, number: Number, context: Context) -> Span:
    """A number with its unit, if it has one. "A pack of six" is a "6 pack"."""
    start, end, value = number.start, number.end, f"{number.value:.15g}"
    if sentence.word(end) in ("year", "years", "yr", "yrs") and sentence.word(end + 1) == "old":
        return Span(start, end + 2, GLUE, value)
    if number.value.is_integer() and 0 < number.value <= LARGEST_QUANTITY:
        if end < len(sentence) and sentence.terms[end] in context.index.vocabulary.units:
            return Span(start, end + 1, WORD, f"{value} {sentence.words[end]}")
        if sentence.word(start - 1) == "of" and sentence.word(start - 2) in _BUNDLES:
            return Span(start - 2, end, WORD, f"{value} pack")
    return Span(start, end, WORD, value)


def _longest(sentence: Sentence, at: int, context: Context, cues: bool) -> Span:
    """The longest reading from a position. Among equals: a cue, a concept, a brand, a word."""
    vocabulary, word = context.index.vocabulary, sentence.words[at]
    if not is_word(word) or (word == "cap" and sentence.word(at - 1) in ("price", "budget")):
        return Span(at, at + 1, GLUE, word)
    end, kind, value = at, WORD, word
    if cues and (cue := cue_at(sentence, at, context)):
        end, kind, value = cue[0], CUE, cue[1]
    if (concept := vocabulary.concepts.at(sentence.terms, at)) and concept[0] > end:
        end, (kind, value) = concept
    if (brand := brand_at(sentence, at, context)) and brand[0] > end:
        end, kind, value = brand[0], "brand", brand[1]
    if end == at:
        end, kind = at + 1, GLUE if word in vocabulary.function_words else WORD
    return Span(at, end, kind, value)
