"""Which noun is the thing being shopped for, and which are only mentioned along the way."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.facts import FILED
from verbatim.index.snapshot import Snapshot
from verbatim.language.clauses import CONTENT, GLUE, Clause
from verbatim.language.context import Context
from verbatim.language.lattice import CUES, Span
from verbatim.language.ledger import are_akin
from verbatim.language.tagging import Sentence
from verbatim.text.attributes import BRAND, TYPE
from verbatim.text.vocabulary import Concept

IN_PASSING = 0.5
"""The weight of a type that is taken for the product only until a likelier one is named."""

# Of the rows that name a noun, the share that must be of that type for it to be one at all, and
# for it to be beyond doubt.
_POSSIBLE, _ESTABLISHED = 0.03, 0.3
_SHARE_THAT_MAKES_A_PART = 0.08
_LONGEST_COMPOUND, _LONGEST_BARE_REQUEST = 3, 10


def with_nouns(clause: Clause, sentence: Sentence, context: Context) -> Clause:
    """The clause with a type at the head of each noun phrase that has one, and nowhere else."""
    marked: Clause = []
    for is_phrase, spans in groupby(clause, key=lambda span: span.tag in CONTENT):
        marked += _phrase(list(spans), sentence, context) if is_phrase else spans
    return marked


def _phrase(spans: list[Span], sentence: Sentence, context: Context) -> Iterator[Span]:
    index, head, trailed = context.index, None, False
    is_typed = any(span.attribute == TYPE.name for span in spans)
    for at in reversed(range(len(spans))):
        span, word = spans[at], sentence.words[spans[at].end - 1]
        if span.attribute == TYPE.name:
            # "Belt sander" is no belt, even where no sander is sold.
            head = (
                at if not trailed or _is_worn_here(span, spans[at + 1], sentence, index) else None
            )
            break
        if _may_be_noun(span, sentence, context, is_typed):
            kind = index.schema.product_type(word)
            least = _ESTABLISHED if trailed or (is_typed and not kind.filed) else _POSSIBLE
            if kind.share >= least or (kind.filed and not trailed):
                head = at
                break
        trailed |= span.tag == "WORD" and word not in index.vocabulary.trailers
    first = head
    if head is not None and spans[head].attribute != TYPE.name:
        first = _compound_start(spans, head, sentence, index)
    for at, span in enumerate(spans):
        if at == head and first is not None and span.attribute != TYPE.name:
            name = sentence.said(spans[first].start, span.end)
            yield Span(
                spans[first].start, span.end, "VALUE", {"attribute": TYPE.name, "value": name}
            )
        elif at != head and span.attribute == TYPE.name:
            yield Span(span.start, span.end, "WORD")
        elif first is None or head is None or not first <= at < head:
            yield span


def _is_worn_here(span: Span, following: Span, sentence: Sentence, index: Snapshot) -> bool:
    """Whether a type of the vocabulary's is still the product with some word after it."""
    pair = tuple(sentence.terms[span.end - 1 : following.end])
    titled, rows = index.words.titled(pair), index.facets.having(TYPE.name, span.notes["value"])
    return bool(rows) and (titled & rows).bit_count() * 2 >= titled.bit_count()


def _may_be_noun(span: Span, sentence: Sentence, context: Context, is_typed: bool) -> bool:
    last = span.end - 1
    if not sentence.has("NOUN", last):
        return False
    if span.tag == "WORD":
        is_idle = sentence.has("CHATTER", last) or sentence.has("RELATIVE", last)
        return not is_idle or len(sentence) <= _LONGEST_BARE_REQUEST
    vocabulary = context.index.vocabulary
    if span.tag != "VALUE" or is_typed or span.attribute in (BRAND.name, context.asked):
        return False
    # "Cream" is a colour once the shopper is looking at things that come in it.
    goods = standing_goods(context)
    if goods and goods & context.index.facets.having(span.attribute, span.notes["value"]):
        return False
    return vocabulary.normaliser.noun(sentence.words[last]) in vocabulary.homonyms


def _compound_start(spans: list[Span], head: int, sentence: Sentence, index: Snapshot) -> int:
    """Where the noun's own name starts, as "dog food" does if the catalog has such a shelf."""
    for first in range(max(head - _LONGEST_COMPOUND + 1, 0), head):
        if all(span.tag in ("WORD", "VALUE") for span in spans[first:head]):
            if index.facets.having(FILED, sentence.said(spans[first].start, spans[head].end)):
                return first
    return head


def standing_goods(context: Context) -> int:
    """The rows of the type that the shopper has asked for so far."""
    types = context.ledger.wanted(TYPE.name)
    return bitset.union(context.index.schema.product_type(wish.value).rows for wish in types)


class _Named(NamedTuple):
    """A type from this message's `revision` or, if that is -1, from an earlier message."""

    name: str
    revision: int
    certain: bool


class TypeTracker:
    """Follows the product type through one message. `mistaken` are those it took too soon."""

    def __init__(self, sentence: Sentence, context: Context) -> None:
        self._sentence = sentence
        self._context = context
        earlier = context.ledger.wanted(TYPE.name)[-1:]
        self._latest = next((_Named(w.value, -1, w.weight > IN_PASSING) for w in earlier), None)
        self.mistaken: set[str] = set()

    def weigh(self, clause: Clause, at: int, revision: int) -> float:
        """How surely a type is the product: 1, `IN_PASSING`, or 0 if it is just a word."""
        name, known = clause[at].notes["value"], self._latest
        asked, link = self._context.asked == TYPE.name, self._link(clause, at)
        if link in ("OWNER", "COMPANION") or (link and known) or self._holds(clause, at):
            return 0.0
        requested = asked or (not link and is_asked_for(clause, at, self._sentence))
        established = self._is_established(name)
        if not (requested or established):
            return 0.0
        certain = requested and (established or len(self._sentence) <= _LONGEST_BARE_REQUEST)
        if known and not are_akin(name, known.name, self._context.index):
            before = [self._sentence.words[span.start] for span in clause[:at][-4:]]
            listed = known.revision >= 0 and not {"or", "/"}.isdisjoint(before)
            revised = requested and (asked or revision > max(known.revision, 0))
            if certain and not known.certain:
                self.mistaken.add(known.name)
            elif not (listed or revised or (requested and self._starts_anew(clause, at, known))):
                return 0.0
        self._latest = _Named(name, revision, certain)
        return 1.0 if certain else IN_PASSING

    def _is_established(self, name: str) -> bool:
        index = self._context.index
        if Concept(TYPE.name, name) in index.vocabulary.names:
            return True
        kind = index.schema.product_type(name)
        is_chatter = " ".join(index.vocabulary.spoken(name)) in index.vocabulary.chatter
        return bool(kind.filed) or (kind.share >= _ESTABLISHED and not is_chatter)

    def _starts_anew(self, clause: Clause, at: int, known: _Named) -> bool:
        """Whether a later message names another product, not a part as a chain is of a necklace."""
        if known.revision >= 0:
            return False
        index, (start, end, _, notes) = self._context.index, clause[at]
        if clause[0].tag in ("WANT", "NEXT") and index.schema.product_type(notes["value"]).filed:
            return True
        rows = index.schema.product_type(known.name).rows
        naming = rows & index.words.phrase(tuple(self._sentence.terms[start:end])).rows
        share = _SHARE_THAT_MAKES_A_PART if self._is_established(notes["value"]) else 0
        return naming.bit_count() <= rows.bit_count() * share

    def _holds(self, clause: Clause, at: int) -> bool:
        """Whether a type only holds the product, as in "bag of beads"."""
        is_vessel = clause[at].notes["value"] in self._context.index.vocabulary.accessories
        return is_vessel and self._sentence.word(clause[at].end) == "of"

    def _link(self, clause: Clause, at: int) -> str | None:
        """The kind of word that a noun hangs from, if any."""
        article, has = False, self._sentence.has
        for span in reversed(clause[max(at - 5, 0) : at]):
            if span.tag in CUES or (has("OWNER", span.start) and article):
                break
            if span.tag in (GLUE, "WORD"):
                if role := next(
                    (r for r in ("OWNER", "COMPANION", "LINK") if has(r, span.start)), ""
                ):
                    return role
            if span.tag == GLUE:
                if not has("ARTICLE", span.start) and self._sentence.words[span.start] not in (
                    "of",
                    "and",
                    "or",
                ):
                    break
                article = True
        return None


def is_asked_for(clause: Clause, at: int, sentence: Sentence) -> bool:
    """Whether a noun is what its clause asks for outright, or is about all that the clause says."""
    if any(span.tag in ("WANT", "CHANGE", "NEXT") for span in clause[max(at - 12, 0) : at]):
        return len(clause) <= _LONGEST_BARE_REQUEST or any(s.tag == "WANT" for s in clause[:3])
    opens = all(span.tag != GLUE or sentence.has("ARTICLE", span.start) for span in clause[:at])
    if (
        opens
        and clause[0].start == 0
        and at < len(clause)
        and not sentence.has("AUX", clause[at].end)
    ):
        return True
    near = (span for span in clause[max(at - 12, 0) : at + 3] if span.tag == GLUE)
    is_story = any(sentence.has("NARRATIVE", span.start) for span in near)
    return not is_story and len(clause) <= _LONGEST_BARE_REQUEST + 2
