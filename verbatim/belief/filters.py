"""What a storefront may show: rows that are relevant, and break no firm wish."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.belief import typed
from verbatim.belief.evidence import shelf_rows
from verbatim.belief.lexical import alternatives, posting_of
from verbatim.belief.signals import Signal, Tier
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.language.wish import ALWAYS_FIRM, QUOTE, SHELF, WORD, Wish

_SELDOM_STATED = 0.05


class Filter(NamedTuple):
    wishes: Sequence[Wish]
    passing: int
    verdict: typed.Verdict = typed.Verdict(0, 0)
    """Set if the rows known to meet the wishes should outrank the rest."""


def filters(wishes: Sequence[Wish], index: Index, similar: int = 0) -> list[Filter]:
    """`similar` are the rows that an encoder finds relevant, whatever words they use."""
    everything = bitset.everything(len(index))
    found = []
    for choice in typed.choices([w for w in wishes if w.firm and not _is_type(w)]):
        verdict = typed.joint_verdict(choice, index)
        ranks = verdict if choice[0].wanted else typed.Verdict(0, 0)
        found.append(Filter(choice, everything ^ verdict.breaking, ranks))
    if types := [wish for wish in wishes if _is_type(wish)]:
        rows = typed.type_rows(types, index)
        # Plain trousers will do if no dress pants meet the firm wishes.
        if not rows or (len(types[0].terms) > 1 and not passing(found, rows)):
            rows |= typed.nearest_type_rows(types, index)
        found.append(Filter(types, rows))
    elif topics := [wish for wish in wishes if _is_topic(wish, index)]:
        touching = _touching(topics, index) | similar
        # Anything for men can be a gift for Father's Day, whether or not a listing says so.
        if touching or not (found and all(map(_is_occasion, topics))):
            found.append(Filter(topics, touching))
    return found


def passing(found: Sequence[Filter], among: int) -> int:
    for each in found:
        among &= each.passing
    return among


def certainties(found: Sequence[Filter], size: int) -> list[Signal]:
    """Signals that put rows known to meet a firm wish above those where it is unknown.

    Where hardly any listing states an attribute, as with sizes on a marketplace, the few that do
    would bury every better match. There it is strong evidence instead.
    """
    signals = []
    for meeting, breaking in (each.verdict for each in found if each.verdict.meeting):
        stating = (meeting | breaking).bit_count()
        rare = bool(breaking) and stating < size * _SELDOM_STATED
        signals.append(Signal([Tier(meeting, "seldom_certain" if rare else "certain")]))
    return signals


def obstacle(found: Sequence[Filter], among: int) -> Sequence[Wish]:
    """When no row passes, the wishes to relax: one that nothing meets, or that frees the most."""
    for each in reversed(found):
        if not each.passing & among:
            return each.wishes

    def freed(at: int) -> tuple[bool, bool, int]:
        rows = passing([*found[:at], *found[at + 1 :]], among).bit_count()
        return rows > 0, found[at].wishes[0].firm, rows

    return found[max(range(len(found)), key=freed)].wishes if found else ()


def _is_type(wish: Wish) -> bool:
    return wish.attribute == "category" and wish.wanted


def _is_occasion(wish: Wish) -> bool:
    return wish.attribute == "use_case" or wish.value in ("gift", "gifts", "present")


def _is_topic(wish: Wish, index: Index) -> bool:
    problem = not index.vocabulary.problems.isdisjoint(wish.terms)
    return wish.attribute not in (QUOTE, *ALWAYS_FIRM) and (wish.wanted or problem)


def _touching(wishes: Sequence[Wish], index: Index) -> int:
    """The rows that match any of the wishes at all, chatter aside if there is anything else."""
    chatter = index.vocabulary.chatter
    telling = [w for w in wishes if w.attribute != WORD or " ".join(w.terms) not in chatter]
    rows = 0
    for wish in telling or wishes:
        if wish.attribute == SHELF:
            rows |= shelf_rows(wish, index)[0]
            continue
        rows |= index.facets.having(wish.attribute, wish.value)
        rows |= posting_of(wish, index).rows
        for _, terms in alternatives(wish, index):
            rows |= index.words.phrase(terms).rows
    return rows
