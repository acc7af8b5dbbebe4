"""A shop's stock phrases: the openings of sentences that many of its listings share."""

from __future__ import annotations

import re

from verbatim.catalog.product import Product
from verbatim.claims.features import read
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered

_FEWEST_WORDS, _FEWEST_ROWS, _LEAST_SHARE = 4, 5, 0.1
_WORD = re.compile(r"\S+")


def own_part(sentence: str, product: Product, index: Snapshot) -> str:
    """What is left without a shared opening, and without the product's name after that."""
    if not (end := _shared_length(sentence, index)):
        return sentence
    names = "|".join(map(re.escape, filter(None, (product.title, product.brand))))
    rest = re.sub(rf"^\W*(?:(?:an? )?(?:{names})(?!\w)\W*)?", "", sentence[end:])
    shared = read(sentence[:end], index.vocabulary)
    # A whole shop's shirts may be "machine washable at 30", or open alike and go on differently.
    is_a_fact = shared.has_number or (shared.named and not rest)
    return sentence if is_a_fact or (rest and not rest[0].isupper()) else rest


@remembered(512)
def _shared_length(sentence: str, index: Snapshot) -> int:
    least, words = max(_FEWEST_ROWS, index.count * _LEAST_SHARE), index.words
    length = 0
    for word in _WORD.finditer(sentence):
        terms = index.vocabulary.spoken(sentence[: word.end()])
        if len(terms) >= _FEWEST_WORDS:
            is_likely = min(map(words.count, terms)) >= least
            if not is_likely or words.phrase(terms).rows.bit_count() < least:
                break
            opens_another = word[0].istitle() and word[0].lower() in index.vocabulary.function_words
            length = length if opens_another else word.end()
    return length
