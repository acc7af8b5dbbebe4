"""How much of a title the wishes account for.

Of two products that match equally well, the one whose title says little else is the likelier.
This needs each row's own terms, so it is worked out for the likeliest rows only.
"""

from __future__ import annotations

from collections.abc import Iterable

from verbatim.belief.lexical import alternatives
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger

# So that a one-word title isn't accounted for too cheaply.
_PADDING = 2


def coverage(rows: Iterable[int], ledger: Ledger, index: Index) -> list[float]:
    """For each row, the share of its title's terms that some wish names."""
    wished: set[str] = set()
    for wish in ledger.wishes:
        if wish.wanted and wish.terms:
            wished.update(wish.terms, *(terms for _, terms in alternatives(wish, index)))
    titles = map(index.words.title, rows)
    return [len(wished.intersection(title)) / (len(title) + _PADDING) for title in titles]
