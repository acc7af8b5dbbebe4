"""Finding the head of each noun phrase. Only there can a word name a product type.

A phrase is read from its end: in "table top bandsaw" the head is the bandsaw, and the rest are
only words. The catalog says which words are nouns, and how surely.
"""

from __future__ import annotations

from itertools import groupby

from verbatim.index.extract.facts import FILED
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.clauses import Clause, before, tags_of
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tags import CONTENT, GLUE
from verbatim.text.attributes import BRAND, COLOR, MATERIAL, TYPE

IN_PASSING = 0.5
"""The weight of a type that is taken for the product only until a likelier one is named."""

POSSIBLE, ESTABLISHED = 0.03, 0.3
"""Of the rows that name a noun, the share that must be of that type for it to be one at all, and
for it to be beyond doubt."""

LONGEST_BARE_REQUEST = 10

_PLAIN, _STOCKED = 0.6, 5
_LONGEST_COMPOUND = 3
_LOOK_BACK, _LOOK_AHEAD = 12, 3


def with_nouns(clause: Clause, sentence: Sentence, context: Context) -> Clause:
    """The clause with a type at the head of each noun phrase that has one, and nowhere else."""
    marked: Clause = []
    for is_phrase, group in groupby(clause, key=lambda span: span.tag in CONTENT):
        spans = list(group)
        marked += _headed(spans, sentence, context) if is_phrase else spans
    return marked


def is_asked_for(clause: Clause, at: int, sentence: Sentence) -> bool:
    """Whether a noun is what its clause asks for outright, or is about all that the clause says."""
    earlier = before(clause, at, _LOOK_BACK)
    if not tags_of(earlier).isdisjoint(("WANT", "CHANGE", "NEXT")):
        return len(clause) <= LONGEST_BARE_REQUEST or clause[0].tag == "WANT"
    if any(s.tag == GLUE and sentence.has("AUX", s.start) for s in clause[at + 1 : at + 2]):
        return False  # "The soles should grip".
    if _opens_the_message(clause, at, sentence):
        return True
    small_words = (span for span in (*earlier, *clause[at : at + _LOOK_AHEAD]) if span.tag == GLUE)
    is_story = any(sentence.has("NARRATIVE", span.start) for span in small_words)
    return not is_story and len(clause) <= _LOOK_BACK


def is_plainly_a_type(name: str, index: Snapshot) -> bool:
    """Whether the catalog leaves no doubt, even of so everyday a word as "dresser"."""
    kind = index.schema.product_type(name)
    return kind.share >= _PLAIN and kind.rows.bit_count() >= _STOCKED


def _opens_the_message(clause: Clause, at: int, sentence: Sentence) -> bool:
    """As in "a warm coat for ..."."""
    if clause[0].start > 0 or at == len(clause):
        return False
    earlier = before(clause, at, 2 * _LOOK_BACK)
    return all(span.tag != GLUE or sentence.has("ARTICLE", span.start) for span in earlier)


def _headed(phrase: list[Span], sentence: Sentence, context: Context) -> list[Span]:
    head = _head(phrase, sentence, context)
    words = [Span(span.start, span.end, "WORD") if span.is_type else span for span in phrase]
    if head is None:
        return words
    if phrase[head].is_type:
        return [*words[:head], phrase[head], *words[head + 1 :]]
    first = _compound_start(phrase, head, sentence, context.index)
    start, end = phrase[first].start, phrase[head].end
    noun = Span.of_value(start, end, TYPE.name, sentence.said(start, end))
    if first == head and phrase[head].tag == "VALUE":
        noun = noun._replace(notes={**noun.notes, "otherwise": phrase[head]})
    return [*words[:first], noun, *words[head + 1 :]]


def _head(phrase: list[Span], sentence: Sentence, context: Context) -> int | None:
    """A noun is `trailed` if a plain word comes after it, and must then be beyond doubt."""
    index, is_trailed = context.index, False
    has_type = any(span.is_type for span in phrase)
    for at in reversed(range(len(phrase))):
        span, word = phrase[at], sentence.words[phrase[at].end - 1]
        if span.is_type:
            if at and _is_a_part(phrase[at - 1], span, sentence, context):
                return None
            is_head = not is_trailed or _is_still_that(span, phrase[at + 1], sentence, index)
            return at if is_head else None
        if _may_be_noun(span, sentence, context, has_type):
            kind = index.schema.product_type(word)
            least = ESTABLISHED if is_trailed or has_type else POSSIBLE
            if kind.share >= least or (kind.filed and not is_trailed):
                return at
        is_trailed |= span.tag == "WORD" and word not in index.vocabulary.trailers
    return None


def _is_a_part(value: Span, kind: Span, sentence: Sentence, context: Context) -> bool:
    """Whether a type only says what a value is of, as in "a spruce top" where "Top Wood" is one."""
    if value.tag != "VALUE":
        return False
    return sentence.terms[kind.start] in context.index.vocabulary.spoken(value.attribute)


def _is_still_that(kind: Span, following: Span, sentence: Sentence, index: Snapshot) -> bool:
    """Whether a type is still the product with a word after it. A "belt sander" is no belt."""
    rows = index.facets.having(TYPE.name, kind.notes["value"])
    if not rows or following.notes.get("names") in (MATERIAL.name, COLOR.name):
        return False
    titled = index.words.titled(tuple(sentence.terms[kind.end - 1 : following.end]))
    return (titled & rows).bit_count() * 2 >= titled.bit_count()


def _may_be_noun(span: Span, sentence: Sentence, context: Context, has_type: bool) -> bool:
    last, vocabulary = span.end - 1, context.index.vocabulary
    if not sentence.has("NOUN", last):
        return False
    if span.tag == "WORD":
        is_everyday = sentence.has_any(("CHATTER", "RELATIVE"), last)
        if is_everyday and len(sentence) > LONGEST_BARE_REQUEST:
            return is_plainly_a_type(sentence.words[last], context.index)
        return True
    if span.tag != "VALUE" or has_type or span.attribute in (BRAND.name, context.asked):
        return False
    if not vocabulary.may_be_a_thing(sentence.words[last]):
        return False
    # "Cream" is a colour once the shopper is looking at things that come in it.
    return not context.goods & context.index.facets.having(span.attribute, span.notes["value"])


def _compound_start(phrase: list[Span], head: int, sentence: Sentence, index: Snapshot) -> int:
    """Where the noun's own name starts, as "dog food" does if it is a shelf or a known name."""
    vocabulary = index.vocabulary
    for first in range(max(head - _LONGEST_COMPOUND + 1, 0), head):
        name = sentence.said(phrase[first].start, phrase[head].end)
        if index.facets.having(FILED, name) or vocabulary.related.synonyms(vocabulary.spoken(name)):
            return first
    return head
