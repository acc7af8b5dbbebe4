"""Whether a noun names the product or its wearer, or is only mentioned along the way."""

from __future__ import annotations

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span
from verbatim.text.vocabulary import Concept

_ARTICLES = ("a", "an", "some", "the")
_OWNERS = ("my", "his", "her", "their", "our", "your")
_PREPOSITIONS = (
    "with", "w", "under", "over", "for", "on", "in", "into", "from", "than", "to", "at", "inside",
)  # fmt: skip
_PAIRING = ("match", "matches", "hold", "holds", "fit", "fits", "carry", "has", "have")
_GIVING = ("for", "get", "buy", "getting", "buying")
_SHARE_THAT_MAKES_A_PART = 0.08


def is_mention(clause: list[Span], at: int) -> bool:
    """Whether a product type is an accessory to the wish: "to go with my jeans", "ring box"."""
    if at + 1 < len(clause) and clause[at + 1].kind == "category":
        return True
    article = False
    for span in reversed(clause[max(at - 5, 0) : at]):
        if span.kind == CUE:
            break
        if span.value in _PAIRING:
            return True
        if span.kind == GLUE and span.value not in ("of", "and", "or"):
            if span.value in _PREPOSITIONS or (span.value in _OWNERS and not article):
                return True
            if span.value not in _ARTICLES:
                break
            article = True
    return False


def is_akin(product_type: str, other: str, context: Context) -> bool:
    """Whether one type is a kind of the other."""
    first, second = Concept("category", product_type), Concept("category", other)
    lineage = context.index.vocabulary.lineage
    return first in lineage(second) or second in lineage(first)


def is_part(terms: list[str], whole: str, context: Context) -> bool:
    """Whether listings of one type often name another, as necklaces do a chain."""
    rows = context.index.facets.having("category", whole)
    naming = rows & context.index.words.phrase(terms).rows
    return naming.bit_count() > rows.bit_count() * _SHARE_THAT_MAKES_A_PART


def is_recipient(sentence: Sentence, at: int) -> bool:
    """Whether a person is who the product is for: "for my little brother", "get her a"."""
    for before in sentence.around(at - 1, -1, 6):
        word = sentence.words[before]
        if word in _GIVING:
            return True
        if word in (*_PREPOSITIONS, "and", "but", "that", "like", "of"):
            break
    return False
