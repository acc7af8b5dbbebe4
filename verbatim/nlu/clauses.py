"""Keeping one reading of each stretch of a message, the longest, and cutting it into clauses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verbatim.nlu.lattice import CLAUSE_MARKS, Span, apart
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tags import CUES, GLUE

Clause = list[Span]

# Of two readings that are as long, the earlier here is kept.
_READINGS = (
    "OWNED", "AGE", "SIZE", "ORDER", *CUES, "VALUE", "SIZE_CODE", "LETTERED", "AMOUNT", "CODE",
    "SUPERLATIVE", "COMPARATIVE", "ATTRIBUTE",
)  # fmt: skip
_RANKS = {tag: rank for rank, tag in enumerate(_READINGS)}
_OPENING_CUES = ("PAUSE", "WANT", "NEXT")


def chosen_spans(sentence: Sentence, fixed: Sequence[Span] = ()) -> list[Span]:
    """Spans that cover the message once. The `fixed` ones have been chosen already.

    The name of an attribute becomes a `WORD` that `names` it.
    """
    readings = sentence.lattice.every(*_READINGS)
    readings.sort(key=lambda span: (-span.length, _RANKS[span.tag]))
    kept = {span.start: span for span in apart([*fixed, *readings])}
    spans: list[Span] = []
    at = 0
    while at < len(sentence):
        span = kept.get(at)
        # By itself, "one" is a pronoun far more often than a number.
        if span is None or (span.length == 1 and sentence.words[at] == "one"):
            span = Span(at, at + 1, "WORD" if sentence.has("MODIFIER", at) else GLUE)
        spans.append(span._replace(tag="WORD") if span.tag == "ATTRIBUTE" else span)
        at = span.end
    return spans


def clauses_of(spans: Iterable[Span], sentence: Sentence) -> list[Clause]:
    """Each clause but the first starts with the mark or the cue that opens it."""
    clauses: list[Clause] = []
    for span in spans:
        is_mark = span.tag == GLUE and sentence.words[span.start] in CLAUSE_MARKS
        if not clauses or is_mark or span.tag in _OPENING_CUES:
            clauses.append([])
        clauses[-1].append(span)
    return clauses


def tags_of(spans: Iterable[Span]) -> set[str]:
    return {span.tag for span in spans}


def before(clause: Clause, at: int, most: int) -> Clause:
    """A few spans before one. Nothing looks further, so a clause is read in linear time."""
    return clause[max(at - most, 0) : at]


def is_joiner(span: Span, sentence: Sentence) -> bool:
    """Whether it offers an alternative, as "or" does."""
    return sentence.has_any(("JOINER", "/"), span.start)
