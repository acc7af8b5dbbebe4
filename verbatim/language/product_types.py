"""Whether a product type is the thing being shopped for, or is only mentioned along the way."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.language.reading import Context
from verbatim.language.spans import CUE, GLUE, Span
from verbatim.text.vocabulary import Concept

OWNERS = ("my", "his", "her", "our")
IN_PASSING = 0.5
"""The weight of a type that is taken for the product only until a likelier one is named."""

_ARTICLES = ("a", "an", "some", "the", "of", "and", "or")
_COMPANIONS = (
    "with", "w", "under", "over", "inside", "against", "than", "off",
    "match", "matches", "hold", "holds", "carry",
)  # fmt: skip
_LINKS = ("for", "on", "in", "into", "from", "to", "at", "like", "about", "fits", "has", "have")
_SENTENCE_WORDS = frozenset({
    "i", "im", "ive", "he", "hes", "she", "shes", "we", "they", "it", "its",
    "is", "are", "was", "were", "has", "have", "had", "will", "would",
})  # fmt: skip
_OWNING = ("already have", "already own", "match", "matches", "go with", "wear with")
_CONTAINERS = ("bag", "box", "case", "set", "pouch")
_LONGEST_BARE_REQUEST = 10
_SHARE_THAT_MAKES_A_PART = 0.08


class _Named(NamedTuple):
    """A type from this message's `revision` or, if that is -1, from an earlier message."""

    name: str
    revision: int
    certain: bool


class TypeTracker:
    """Follows the product type through one message. `mistaken` are those it took too soon."""

    def __init__(self, context: Context, afresh: bool) -> None:
        self._context = context
        earlier = [] if afresh else context.ledger.wanted("category")
        self._latest = next(
            (_Named(w.value, -1, w.weight > IN_PASSING) for w in earlier[-1:]), None
        )
        self.mistaken: set[str] = set()

    def weigh(self, clause: list[Span], at: int, terms: list[str], revision: int) -> float:
        """How surely a type is the product: 1, `IN_PASSING`, or 0 if it is just a word."""
        name, known, asked = clause[at].value, self._latest, self._context.asked == "category"
        link = _link(clause, at)
        if _qualifies(clause, at) or link in (*OWNERS, *_COMPANIONS) or (link and known):
            return 0.0
        certain = asked or (not link and heads(clause, at) and _is_request(clause))
        if known and not self._is_akin(name, known.name):
            listed = known.revision >= 0 and any(s.value in ("or", "/") for s in clause[:at][-4:])
            revised = certain and (asked or revision > max(known.revision, 0))
            if certain and not known.certain:
                self.mistaken.add(known.name)
            elif not (listed or revised or (certain and self._starts_anew(terms, known))):
                return 0.0
        self._latest = _Named(name, revision, certain)
        return 1.0 if certain else IN_PASSING

    def _is_akin(self, name: str, other: str) -> bool:
        first, second = Concept("category", name), Concept("category", other)
        lineage = self._context.index.vocabulary.lineage
        return first in lineage(second) or second in lineage(first)

    def _starts_anew(self, terms: list[str], known: _Named) -> bool:
        """Whether a later message names another product, not a part as a chain is of a necklace."""
        if known.revision >= 0 or self._context.one_product:
            return False
        index = self._context.index
        rows = index.facets.having("category", known.name)
        naming = rows & index.words.phrase(terms).rows
        return naming.bit_count() <= rows.bit_count() * _SHARE_THAT_MAKES_A_PART


def heads(clause: list[Span], at: int) -> bool:
    """Whether a noun is what its clause asks for, or is about all that the clause says."""
    near = clause[max(at - 12, 0) : at + 3]
    if any(span.kind == CUE and span.value in ("want", "change") for span in near[:-2] or near[:1]):
        return True
    return not any(span.kind == GLUE and span.value in _SENTENCE_WORDS for span in near)


def _is_request(clause: list[Span]) -> bool:
    """Whether a clause asks for something outright, or is too brief to be a story."""
    return len(clause) <= _LONGEST_BARE_REQUEST or any(s.value == "want" for s in clause[:3])


def belongings(clause: list[Span]) -> set[int]:
    """The places of the words that describe something already owned: "my red dress"."""
    owned: set[int] = set()
    for at, span in enumerate(clause):
        before = " ".join(each.value for each in clause[max(at - 2, 0) : at])
        owns = f"{before} {span.value}".removesuffix(" an").removesuffix(" a").endswith(_OWNING)
        if span.value in OWNERS[:2] or owns:
            kinds = [following.kind for following in clause[at + 1 : at + 5]]
            length = kinds.index("category") if "category" in kinds else 0
            if set(kinds[:length]) <= {"color", "material", "style"}:
                owned.update(range(at + 1, at + 1 + length))
    return owned


def _qualifies(clause: list[Span], at: int) -> bool:
    """Whether a type only qualifies the next, as in "kimono style dress" or "bag of beads"."""
    rest = [span for span in clause[at + 1 : at + 3] if span.value not in ("style", "type")]
    following = rest[0] if rest else None
    holds = following and following.value == "of" and clause[at].value in _CONTAINERS
    return bool(following and (following.kind == "category" or holds))


def _link(clause: list[Span], at: int) -> str | None:
    """The preposition or owner that a noun hangs from, if any."""
    article = False
    for span in reversed(clause[max(at - 5, 0) : at]):
        if span.kind == CUE or (span.value in OWNERS and article):
            break
        if span.value in (*OWNERS, *_COMPANIONS, *_LINKS):
            return span.value
        if span.kind == GLUE and span.value not in _ARTICLES:
            break
        article = article or span.kind == GLUE
    return None
