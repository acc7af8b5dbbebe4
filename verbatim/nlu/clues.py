"""What the catalog and the conversation know of each word of a message."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.index.extract.facts import FILED, NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import Clues
from verbatim.text.attributes import BRAND

ESTABLISHED = 0.3
"""Of the rows that name a noun, the share that must be of that type for it to be beyond doubt."""

_POINTED_NAME = re.compile(r"\b[Tt]he ([A-Z][a-z]+)")
_LONGEST_QUERY, _MOST_IN_VIEW, _SHORTEST_NAME = 8, 20, 3


def clues(message: Message, text: str, context: Context) -> Clues:
    index, terms = context.index, message.terms
    content = [
        at
        for at in range(len(message))
        if message.is_content(at) and not message.has(at, "NUMERAL")
    ]
    wished = {term for wish in context.ledger.wishes if not wish.tentative for term in wish.terms}
    telling = _telling_terms(context.page, context.chosen, index)
    marks = [""] * len(message)
    for at in content:
        marks[at] = (
            _catalog_mark(message.words[at], index)
            + "p" * (terms[at] in telling)
            + "w" * (terms[at] in wished)
        )
        if message.has(at, "TRAILER") and index.facets.having(FILED, message.said(at - 1, at + 1)):
            marks[at] += "t" * ("t" not in marks[at])  # "Building set".
    is_a_query = len(message) <= _LONGEST_QUERY and not any("u" in mark for mark in marks)
    if is_a_query and index.words.all_of([terms[at] for at in content]).head:
        marks = [mark + "h" * (at in content) for at, mark in enumerate(marks)]
    if not telling.isdisjoint(terms):
        for at in _whole_names(message, context):
            marks[at] += "n"
        capitalised = set(map(str.lower, _POINTED_NAME.findall(text)))
        for at in content:
            if (
                "p" in marks[at]
                and message.words[at] in capitalised
                and message.word(at - 1) == "the"
            ):
                marks[at - 1 : at + 1] = [
                    f"{each.removesuffix('n')}n" for each in marks[at - 1 : at + 1]
                ]
    return Clues(context.setting, marks)


def _whole_names(message: Message, context: Context) -> set[int]:
    """The positions of any title in view that is said in full, or any brand after "the"."""
    places, index = list(filter(message.is_content, range(len(message)))), context.index
    said, found = [message.terms[at] for at in places], set[int]()
    for row in {*context.page[:_MOST_IN_VIEW], *context.chosen[-_MOST_IN_VIEW:]}:
        title = list(index.words.title(row).terms)
        brands = map(index.vocabulary.spoken, index.facets.values(row).get(BRAND.name, ()))
        for name in (
            (title, *map(list, brands)) if not naming_terms(row, index).isdisjoint(said) else ()
        ):
            for first in range(len(said) - len(name) + 1) if name else ():
                is_pointed = message.word(places[first] - 1) == "the"
                is_long = name is title and len(name) >= _SHORTEST_NAME
                if (is_pointed or is_long) and said[first : first + len(name)] == name:
                    found.update(
                        range(places[first] - is_pointed, places[first + len(name) - 1] + 1)
                    )
    return found


@remembered(2048)
def naming_terms(row: int, index: Snapshot) -> frozenset[str]:
    """The terms of a product's title and brand."""
    brands = index.facets.values(row).get(BRAND.name, ())
    return frozenset(index.words.title(row).terms).union(*map(index.vocabulary.spoken, brands))


def _telling_terms(page: Sequence[int], chosen: Sequence[int], index: Snapshot) -> set[str]:
    shown = [naming_terms(row, index) for row in page[:_MOST_IN_VIEW]]
    common = frozenset.intersection(*shown) if len(shown) > 1 else ()
    found = set[str]().union(*shown).difference(common)
    return found.union(*(naming_terms(row, index) for row in chosen[-_MOST_IN_VIEW:]))


@remembered(8192)
def _catalog_mark(word: str, index: Snapshot) -> str:
    normaliser = index.vocabulary.normaliser
    if not index.words.mentions(normaliser.term(word)):
        return "t" if index.schema.compounds(word) else "u"
    if not index.facets.having(NOUN, normaliser.noun(word)):
        return ""
    return "t" * (index.schema.product_type(word).share >= ESTABLISHED)
