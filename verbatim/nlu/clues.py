"""What the catalog and the conversation know of each word of a message."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.index.extract.facts import FILED, NOUN
from verbatim.index.postings import HEAD
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import regex, remembered
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import Clues
from verbatim.nlu.naming import Name, naming_terms
from verbatim.text.attributes import BRAND

ESTABLISHED = 0.3
"""Of the rows that name a noun, the share that must be of that type for it to be beyond doubt."""

_POINTED_NAME = regex(r"\b[Tt]he ([A-Z][a-z]+)")
_LONGEST_QUERY, _SHORTEST_TITLE = 8, 3
_SHARE_OF_HEADS = 0.001


def clues(message: Message, text: str, names: Sequence[Name], context: Context) -> Clues:
    index, terms = context.index, message.terms
    content = [
        at
        for at in range(len(message))
        if message.is_content(at) and not message.has(at, "NUMERAL")
    ]
    wished = {term for wish in context.ledger.wishes if not wish.tentative for term in wish.terms}
    marks = [""] * len(message)
    for at in content:
        marks[at] = _catalog_mark(message.words[at], index) + "w" * (terms[at] in wished)
        if message.has(at, "TRAILER") and index.facets.having(FILED, message.said(at - 1, at + 1)):
            marks[at] += "t" * ("t" not in marks[at])  # "Building set".
    is_a_query = len(message) <= _LONGEST_QUERY and not any("u" in mark for mark in marks)
    if is_a_query and index.words.all_of([terms[at] for at in content]).head:
        marks = [mark + "h" * (at in content) for at, mark in enumerate(marks)]
    for name in names:
        start, letters = name.positions.start, _view_marks(name, context)
        for at in filter(message.is_content, name.positions):
            marks[at] += letters
        if _is_whole(name, message, text, context) and (letters or len(name.positions) > 1):
            for at in range(start - (message.word(start - 1) == "the"), name.positions.stop):
                marks[at] += "n"
    return Clues(context.setting, ["".join(sorted(mark)) for mark in marks])


def _view_marks(name: Name, context: Context) -> str:
    shown, talked_of, chosen = (
        len(set(rows).intersection(name.rows))
        for rows in (context.page, context.focus, context.chosen)
    )
    tells = 0 < shown < max(len(context.page), 2)
    marks = {"p": tells or chosen, "s": shown == 1, "f": tells and talked_of == 1, "b": chosen}
    return "".join(letter for letter, holds in marks.items() if holds)


def _is_whole(name: Name, message: Message, text: str, context: Context) -> bool:
    """Whether it is a long title said in full, or a word that opens one title and is in no other.

    After "the", any title, brand or capital will do.
    """
    index, start = context.index, name.positions.start
    said = {message.terms[at] for at in name.positions}
    titles = [index.words.title(row).terms for row in name.rows]
    is_its_first_word = [title[:1] for title in titles] == [(message.terms[start],)]
    is_plain = message.classes[start][0].islower() or message.classes[start][0] in ("NAME", "WORD")
    if is_its_first_word and is_plain and index.words.posting(message.terms[start]).size(HEAD) == 1:
        return True
    if message.word(start - 1) != "the":
        return any(len(title) >= _SHORTEST_TITLE and said.issuperset(title) for title in titles)
    brands = (b for row in name.rows for b in index.facets.values(row).get(BRAND.name, ()))
    is_capitalised = message.words[start] in map(str.lower, _POINTED_NAME.findall(text))
    is_own = any(message.terms[start] in naming_terms(row, index) for row in name.rows)
    wholes = (*titles, *map(index.vocabulary.spoken, brands))
    return (is_capitalised and is_own) or any(each and said.issuperset(each) for each in wholes)


@remembered(8192)
def _catalog_mark(word: str, index: Snapshot) -> str:
    normaliser = index.vocabulary.normaliser
    term = normaliser.term(word)
    if not index.words.mentions(term):
        return "t" if index.schema.compounds(word) else "u"
    is_a_noun = index.facets.having(NOUN, normaliser.noun(word))
    if is_a_noun and index.schema.product_type(word).share >= ESTABLISHED:
        return "t"
    is_common = index.words.count(term) > index.count * _SHARE_OF_HEADS
    return "k" * (
        is_common and index.words.posting(term).size(HEAD) > index.count * _SHARE_OF_HEADS
    )
