"""A search that names no product: which listings really speak of the need, if any do."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from verbatim.claims.passages import passages
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.policy.wordlists import terms_of
from verbatim.ranking.lexical import alternatives
from verbatim.text.attributes import PRICE, SIZE, WEARER

_MOST_WORDS, _MOST_READ, _NEAR = 8, 100, 4


def vague_wishes(wishes: Sequence[Wish]) -> tuple[Wish, ...]:
    """The needs and tentative wishes, if nothing else says what the shopper is after."""
    wanted = [w for w in wishes if (w.wanted or w.need) and w.about not in (PRICE, SIZE, WEARER)]
    return tuple(wanted) if all(wish.need or wish.tentative for wish in wanted) else ()


@remembered(64)
def speaking_of(wishes: tuple[Wish, ...], index: Snapshot) -> int:
    """The rows that speak of the latest need, or with none, are named by the latest words."""
    telling = [wish for wish in wishes if wish.need] or wishes
    latest = [wish for wish in telling if wish.turn == telling[-1].turn]
    vocabulary = index.vocabulary
    idle = vocabulary.function_words | (frozenset() if latest[0].need else vocabulary.chatter)
    terms = list(dict.fromkeys(t for wish in latest for t in wish.terms if t not in idle))
    if latest[0].need:
        return _helping_with(latest, terms[:_MOST_WORDS], index)
    heads = [index.words.posting(term).head for term in terms[: 2 * _MOST_WORDS]]
    return _in_at_least(len(terms) // 2 + 1, heads)


def _helping_with(needs: Sequence[Wish], terms: Sequence[str], index: Snapshot) -> int:
    """One passage must have two of the words, or a remedy near the part of the body.

    A crew neck is no help with a stiff neck, but "eases neck tension" is.
    """
    names: dict[str, list[tuple[str, ...]]] = {term: [(term,)] for term in terms}
    for wish in needs:
        if len(wish.terms) == 1 and wish.terms[0] in names:
            names[wish.terms[0]] += [run for _, run in alternatives(wish, index)]
    holders = [bitset.union(index.words.phrase(r).rows for r in runs) for runs in names.values()]
    vocabulary, remedies = index.vocabulary, terms_of("remedies", index).difference(terms)
    parts = terms_of("body", index).intersection(terms)
    if len(terms) < 2 and not parts:
        return bitset.union(holders)
    remedying = bitset.union(index.words.posting(term).rows for term in remedies)
    of_the_part = bitset.union(index.words.posting(term).rows for term in parts)

    def helps(text: str) -> bool:
        held = vocabulary.normaliser.terms(text)
        found = [term for term, runs in names.items() if any(map(set(held).issuperset, runs))]
        around = (held[max(at - _NEAR, 0) : at + _NEAR] for at, t in enumerate(held) if t in parts)
        return len(found) > 1 or not all(map(remedies.isdisjoint, around))

    groups = _in_at_least(2, holders), of_the_part & remedying
    rows = {row for group in groups for row in islice(bitset.highest_first(group), _MOST_READ)}
    helping = [r for r in rows if any(helps(p.text) for p in passages(index.product_at(r)))]
    return bitset.from_rows(helping, index.size)


def _in_at_least(count: int, sets: Sequence[int]) -> int:
    reached = [-1] + [0] * count
    for rows in sets:
        for times in range(count, 0, -1):
            reached[times] |= reached[times - 1] & rows
    return reached[count]
