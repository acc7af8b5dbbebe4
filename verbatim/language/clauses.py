"""Choosing one reading of each stretch of a message, the longest first, and cutting it in clauses."""

from __future__ import annotations

from verbatim.language.lattice import CLAUSE_MARKS, CUES, Span
from verbatim.language.tagging import Sentence

Clause = list[Span]

GLUE = "GLUE"
CONTENT = frozenset(("VALUE", "SIZE", "LETTERED", "SIZE_CODE", "AMOUNT", "CODE", "WORD"))
# Of two readings that are as long, the earlier here is chosen.
_WISH_TAGS = (
    "OWNED", "AGE", "SIZE", "ORDER", *CUES, "VALUE", "SIZE_CODE", "LETTERED", "AMOUNT", "CODE",
    "SUPERLATIVE", "COMPARATIVE", "ATTRIBUTE",
)  # fmt: skip
_RANKS = {tag: rank for rank, tag in enumerate(_WISH_TAGS)}
_CLAUSE_CUES = ("PAUSE", "WANT", "NEXT")


def chosen_spans(sentence: Sentence, fixed: list[Span]) -> list[Span]:
    """Spans that cover the message once. The `fixed` ones have been chosen already."""
    candidates = sentence.lattice.every(_RANKS)
    candidates.sort(key=lambda span: (span.start - span.end, _RANKS[span.tag]))
    taken: list[Span | None] = [None] * len(sentence)
    for span in (*fixed, *candidates):
        if not any(taken[span.start : span.end]):
            is_name = span.tag == "ATTRIBUTE"
            tag = span.tag if not is_name else "WORD"
            taken[span.start : span.end] = [span._replace(tag=tag)] * (span.end - span.start)
    spans = []
    for at, found in enumerate(taken):
        if found is None or (sentence.words[at] == "one" and found.end - found.start == 1):
            is_content = sentence.has("MODIFIER", at) and not sentence.has("FUNCTION", at)
            spans.append(Span(at, at + 1, "WORD" if is_content else GLUE))
        elif found.start == at:
            spans.append(found)
    return spans


def clauses_of(spans: list[Span], sentence: Sentence) -> list[Clause]:
    """Each clause but the first starts with the mark or the cue that opens it."""
    clauses: list[Clause] = []
    for span in spans:
        is_mark = span.tag == GLUE and sentence.words[span.start] in CLAUSE_MARKS
        if not clauses or is_mark or span.tag in _CLAUSE_CUES:
            clauses.append([])
        clauses[-1].append(span)
    return clauses


def tags_of(clause: Clause) -> set[str]:
    return {span.tag for span in clause}
