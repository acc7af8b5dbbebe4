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
    "against", "like", "off", "about",
)  # fmt: skip
_PAIRING = ("match", "matches", "hold", "holds", "fit", "fits", "carry", "has", "have")
_SENTENCE_WORDS = frozenset({
    "i", "im", "ive", "he", "hes", "she", "shes", "we", "they", "it", "its",
    "is", "are", "was", "were", "has", "have", "had", "will", "would",
})  # fmt: skip
_POSSESSIVES = ("mens", "womens", "ladies", "childrens", "unisex")
_GIVING = ("for", "get", "buy", "getting", "buying")
_SHARE_THAT_MAKES_A_PART = 0.08


def is_mention(clause: list[Span], at: int) -> bool:
    """Whether a product type is an accessory to the wish: "to go with my jeans", "ring box"."""
    if any(span.kind == "category" or span.value == "of" for span in clause[at + 1 : at + 2]):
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


def heads(clause: list[Span], at: int) -> bool:
    """Whether a noun is what its clause asks for, or is all that the clause says."""
    if any(span.kind == CUE and span.value in ("want", "change") for span in clause[:at]):
        return True
    return not any(span.kind == GLUE and span.value in _SENTENCE_WORDS for span in clause[: at + 3])


def is_wearer(clause: list[Span], at: int, sentence: Sentence) -> bool:
    """Whether "boys" or "baby" says who a product is for, unlike in "all the boys have one"."""
    start = clause[at].start
    if is_recipient(sentence, start) or sentence.words[start] in _POSSESSIVES:
        return True
    if sentence.word(start - 1) in ("the", *_OWNERS, "as", "to"):
        return False
    introduced = any(sentence.words[i] in ("im", "am") for i in sentence.around(start - 1, -1, 4))
    qualifies = any(span.kind == "category" for span in clause[at + 1 : at + 5])
    return introduced or qualifies or (heads(clause, at) and len(clause) <= 5)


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
