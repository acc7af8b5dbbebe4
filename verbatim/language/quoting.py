"""Reading a customer who quotes the catalog, in the script's sentences or in any others."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.wish import QUOTE, SHELF, Wish
from verbatim.text.tokens import is_word

# Below this, a run may be the shopper's own words by chance, and its "no" may be theirs too.
_SURELY_QUOTED = 4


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
        shelves = context.index.quotes.shelves
        found = ((start, shelves.at(terms, start)) for start in range(len(terms)))
        named = [(match[0] - start, -start, match[1]) for start, match in found if match]
        length, before, names = max(named, default=(0, 0, []))
        if length > 1:
            quoting, start = True, -before
            wishes.append(Wish(SHELF, names[0], turn=context.turn))
            terms[start : start + length] = ["."] * length

    if "provenance" not in context.without:
        for start, end in context.index.quotes.runs(terms):
            words = [sentence.words[at] for at in places[start:end]]
            vocabulary = context.index.vocabulary
            if (quoting or end - start > 1) and not vocabulary.function_words.issuperset(words):
                text, run = " ".join(words), tuple(terms[start:end])
                wishes.append(Wish(QUOTE, text, turn=context.turn, said=text, terms=run))
                if end - start >= _SURELY_QUOTED:
                    positions.update(places[start:end])
    return Quotation(wishes, positions)
