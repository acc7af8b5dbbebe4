"""Reading a customer who quotes the catalog, in the script's sentences or in any others."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.wish import QUOTE, SHELF, Wish
from verbatim.text.tokens import is_word

# Below this, a run may be the shopper's own words by chance, and its "no" may be theirs too.
_SURELY_QUOTED = 4
_SHORTEST_IN_OWN_WORDS = 3
_LOOSE_QUOTE = 0.5


class Quotation(NamedTuple):
    wishes: list[Wish]
    positions: set[int]
    """The tokens that are the listing's words, so hold no cue of the shopper's."""


def find_quotes(sentence: Sentence, context: Context, shelf_named: bool) -> Quotation:
    """The category, and every maximal run of words that some row could have emitted."""
    places = [at for at, word in enumerate(sentence.words) if is_word(word)]
    terms = [sentence.terms[at] for at in places]
    quoting = shelf_named or context.ledger.quoting
    wishes, positions = [], set[int]()

    if context.one_product and not context.ledger.wishes and not quoting:
        runs = context.index.quotes.shelves(terms)
        named = [(start, end) for start, end in runs if not _is_plain(terms[start:end], context)]
        if named:
            start, end = max(named, key=lambda run: run[1] - run[0])
            name = " ".join(sentence.words[at] for at in places[start:end])
            wishes.append(Wish(SHELF, name, turn=context.turn))
            positions.update(places[start:end])
            quoting, terms[start:end] = True, ["."] * (end - start)

    if "provenance" in context.without:
        return Quotation(wishes, positions)
    vocabulary = context.index.vocabulary
    runs = [
        (start, end)
        for start, end in context.index.quotes.runs(terms)
        if (quoting or end - start >= _SHORTEST_IN_OWN_WORDS)
        and not vocabulary.function_words.issuperset(sentence.words[at] for at in places[start:end])
    ]
    quoted = {at for start, end in runs for at in places[start:end]}

    def is_loose_end(at: int) -> bool:
        """Whether a run stops short of a telling word, so may be part of some longer line."""
        word = sentence.word(at)
        if not is_word(word) or at in quoted or at in positions:
            return False
        return (
            word not in vocabulary.function_words and sentence.terms[at] not in vocabulary.chatter
        )

    for start, end in runs:
        text = " ".join(sentence.words[at] for at in places[start:end])
        loose = is_loose_end(places[start] - 1) or is_loose_end(places[end - 1] + 1)
        weight, run = _LOOSE_QUOTE if loose else 1.0, tuple(terms[start:end])
        wishes.append(Wish(QUOTE, text, turn=context.turn, weight=weight, said=text, terms=run))
    positions.update(at for s, e in runs if e - s >= _SURELY_QUOTED for at in places[s:e])
    return Quotation(wishes, positions)


def _is_plain(terms: list[str], context: Context) -> bool:
    """Whether a category's name is just what anyone would call the thing, as "running shoes" is.

    The catalog's own order is parent then child, as in "Shoes Athletic" or "Socks Crew Socks".
    """
    concepts = list(context.index.vocabulary.concepts.scan(terms))
    types = [end for _, end, concept in concepts if concept.attribute == "category"]
    whole, _ = context.index.quotes.shelf(" ".join(terms))
    if len(concepts) == 1 and concepts[0][:2] == (0, len(terms)):
        return True
    if not types:
        people = sum(end - start for start, end, c in concepts if c.attribute == "wearer")
        return people == len(terms) or not context.index.vocabulary.function_words.isdisjoint(terms)
    return types == [len(terms)] and (not whole or concepts[0][2].attribute == "wearer")
