"""What a page may show: rows that are relevant, and break no firm wish."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import and_
from typing import NamedTuple

from verbatim.claims.claim import Verdicts
from verbatim.claims.contents import ingredients
from verbatim.claims.judge import in_doubt, is_costly
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.clues import ESTABLISHED
from verbatim.nlu.ledger import Ledger, is_new_product
from verbatim.nlu.wish import IN_PASSING, Wish
from verbatim.ranking import typed
from verbatim.ranking.evidence import shelf_rows
from verbatim.ranking.lexical import alternatives, is_problem, posting_of, without_chatter
from verbatim.ranking.signals import Signal, Tier
from verbatim.text.attributes import BRAND, QUOTE, SHELF, TYPE, USE, WEARER, WORD

_SELDOM_STATED = 0.05
_WELL_FILED = 0.5
_MOST_LISTS_READ = 100


class Filter(NamedTuple):
    wishes: Sequence[Wish]
    passing: int
    verdict: Verdicts = Verdicts()
    """Set if the rows known to meet the wishes should outrank the rest."""
    is_hard: bool = False
    unread: int = 0
    """Rows that only their listings could settle. They must not be shown."""


def filters(
    wishes: Sequence[Wish], index: Snapshot, similar: int, skipped: Callable[[int], int]
) -> list[Filter]:
    """`similar` are the rows that are known to be relevant, whatever words they use.

    `skipped` is given the rows that a wish leaves in doubt, and picks those not worth reading.
    """

    def each_among(relevant: int) -> list[Filter]:
        return [_filter(choice, relevant, index, skipped) for choice in binding]

    binding = typed.choices([w for w in wishes if typed.is_binding(w) and not _is_type(w)])
    types = [wish for wish in wishes if _is_type(wish)]
    if types and all(_is_sure(wish, wishes[-1].turn, index) for wish in types):
        rows = typed.type_rows(types, index) | _exact_matches(wishes, types, index)
        found = each_among(rows)
        # Plain trousers will do if no dress pants meet the firm wishes.
        # So will other shoes for a girl, who can't make do with the men's sandals.
        is_compound = len(types[0].terms) > 1
        if not passing([f for f in found if is_compound or f.wishes[0].about is WEARER], rows):
            rows |= typed.nearest_type_rows(types, index)
            found = each_among(rows)
        return [*found, Filter(types, rows)]
    topics = [wish for wish in wishes if _is_topic(wish, index)]
    touching = _touching(topics, index) | similar if topics else 0
    # Where all the goods are of one line, "a light one" asks for any of them, lightest first.
    is_gauged = any(wish.said in index.vocabulary.adjectives for wish in topics)
    if is_gauged and not (touching or types) and index.schema.is_one_line:
        touching = index.alive
    # Anything for men can be a gift for Father's Day, whether or not a listing says so.
    is_open = not touching and all(map(_is_occasion, topics))
    if not topics or (binding and (is_open or all(wish.tentative for wish in topics))):
        return each_among(index.alive)
    return [*each_among(touching), Filter(topics, touching)]


def _filter(
    choice: Sequence[Wish], relevant: int, index: Snapshot, skipped: Callable[[int], int]
) -> Filter:
    """A claim that takes reading is judged of the relevant rows alone, and no other row passes.

    An unread row names the thing, so it is taken to have it.
    """
    wish, claims = choice[0], [typed.claim_of(each, index) for each in choice]
    among, left = index.alive, 0
    if is_costly(claims[0]):
        left = skipped(bitset.union(in_doubt(claim, relevant, index) for claim in claims))
        among = relevant ^ left
    verdict = typed.joint([typed.verdict(each, index, among) for each in choice])
    breaking = verdict.contradicted
    if index.offers.varied and not wish.wanted:  # Another variant may do.
        others = typed.offer_verdict(wish, index).supported
        breaking = bitset.without(breaking, index.offers.rows_of(others) if others else 0)
    passes = among ^ breaking | (0 if claims[0].absent else left)
    is_hard = typed.is_hard(wish, index)
    return Filter(choice, passes, verdict if wish.wanted or is_hard else Verdicts(), is_hard, left)


def named(wishes: Sequence[Wish], fitting: int, kind: int, index: Snapshot) -> Filter | None:
    """What was just asked for by name, for which other products of the `kind` won't do.

    That is a choice of brands that some of the `fitting` rows have, or a product that none is.
    """
    new = [w for w in wishes if w.turn == wishes[-1].turn and w.wanted and not w.tentative]
    if len(brands := [wish for wish in new if wish.about is BRAND]) > 1:
        rows = bitset.union(
            typed.estimate(w, index).supported | posting_of(w, index).head for w in brands
        )
        return Filter(brands, rows) if rows & fitting else None
    types = list(filter(_is_type, wishes))
    if not (types and new and all(wish.about in (WORD, TYPE) for wish in new)):
        return None
    name = [wish for wish in new if wish.about is WORD and not wish.need]
    if not name or not any(wish.firm and wish.turn < name[0].turn for wish in wishes):
        return None
    terms = tuple(dict.fromkeys(term for wish in name for term in wish.terms))
    if fitting & index.words.all_of(terms).rows:
        return None
    rows = kind & index.words.titled(terms + types[0].terms)
    return Filter(name, rows) if rows else None


def left_behind(ledger: Ledger, index: Snapshot) -> int:
    """The rows of a type that the shopper has moved on from, whatever else their listings name."""
    standing = list(filter(_is_type, ledger.wishes))
    heard = {wish.value: wish for wish in ledger.heard if _is_type(wish)}
    left = [wish for wish in heard.values() if is_new_product([wish], standing, index)]
    rows = bitset.union(index.schema.product_type(wish.value).rows for wish in left)
    if not rows:
        return 0
    named = (typed.estimate(w, index).supported | posting_of(w, index).head for w in standing)
    return bitset.without(rows, bitset.union(named) & typed.type_rows(standing, index))


def passing(found: Sequence[Filter], among: int) -> int:
    for each in found:
        among &= each.passing
    return among


def are_known_to_pass(found: Sequence[Filter], rows: int) -> bool:
    """Whether none of the rows passes only because its listing doesn't say."""
    return not any(any(f.verdict) and bitset.without(rows, f.verdict.supported) for f in found)


def pending(found: Sequence[Filter], among: int) -> int:
    """The unread rows that may yet prove to pass every filter."""
    for each in found:
        among &= each.passing | each.unread
    return among & unread(found)


def unbeaten(found: Sequence[Filter], rows: int) -> int:
    """The rows that are known to meet the wishes as well as any unread one could prove to."""
    for each in found:
        if each.unread and each.wishes[0].wanted:
            rows &= each.verdict.supported
    return bitset.without(rows, unread(found))


def unread(found: Sequence[Filter]) -> int:
    return bitset.union(each.unread for each in found)


def certainties(found: Sequence[Filter], kind: int, best: int, size: int) -> list[Signal]:
    """Signals that put rows of the `kind` that are known to meet a firm wish above the rest.

    Where hardly any listing states an attribute, as with sizes on a marketplace, the few that do
    would bury every better match. There it is strong evidence instead, and so is a measure that no
    detail names, which may be any length in a title.
    """
    signals = []
    for wishes, _, (meeting, breaking), is_hard, _ in found:
        if meeting:
            rare = bool(breaking) and (meeting | breaking).bit_count() < size * _SELDOM_STATED
            is_loose = not is_hard and (rare or wishes[0].attribute == wishes[0].dimension)
            # To someone with no allergy, a listing's word for it only settles which equal is first.
            is_a_taste = is_hard and not (wishes[0].allergy or wishes[0].lasting)
            rows = meeting & (best if is_a_taste else kind)
            signals.append(Signal([Tier(rows, "seldom_certain" if is_loose else "certain")]))
    return signals


def disclosures(found: Sequence[Filter], rows: int, index: Snapshot) -> list[Signal]:
    """For someone who must avoid a thing, a full list of ingredients is better than silence."""
    if not any(each.is_hard for each in found) or rows.bit_count() > _MOST_LISTS_READ:
        return []
    listing = [row for row in bitset.members(rows) if _lists_ingredients(row, index)]
    return [Signal([Tier(bitset.from_rows(listing, index.size), "disclosed")])] if listing else []


@remembered(2 * _MOST_LISTS_READ)
def _lists_ingredients(row: int, index: Snapshot) -> bool:
    return bool(ingredients(row, index))


def obstacle(found: Sequence[Filter], among: int) -> Sequence[Wish]:
    """When no row passes, the wishes to relax: one that nothing meets, or that frees the most."""
    for each in reversed(found):
        if not each.passing & among:
            return each.wishes
    sets = [each.passing for each in found]
    before = list(accumulate(sets, and_, initial=among))
    after = list(accumulate(reversed(sets), and_, initial=among))[::-1]

    def freed(at: int) -> tuple[bool, bool, bool, int]:
        rows = (before[at] & after[at + 1]).bit_count()
        return rows > 0, not found[at].is_hard, found[at].wishes[0].firm, rows

    return found[max(range(len(found)), key=freed)].wishes if found else ()


def _is_type(wish: Wish) -> bool:
    return wish.about is TYPE and wish.wanted and not wish.tentative


def _is_sure(wish: Wish, turn: int, index: Snapshot) -> bool:
    """Whether the catalog says so clearly which rows are of a type that the others can go.

    Less will do once the shopper has seen a page of them and gone on from there.
    """
    kind = index.schema.product_type(wish.value)
    is_listed = typed.is_listed_type(wish, index)
    if wish.firm or (is_listed and index.schema.is_well_typed):
        return True
    if wish.weight > IN_PASSING and kind.share >= ESTABLISHED and turn > wish.turn:
        return True
    is_filed = kind.filed.bit_count() > kind.rows.bit_count() * _WELL_FILED
    return is_filed and (is_listed or wish.weight > IN_PASSING)


def _exact_matches(wishes: Sequence[Wish], types: Sequence[Wish], index: Snapshot) -> int:
    """The rows that hold each of several words, which no shelf that they are on can rule out."""
    terms = {t for w in wishes if w.wanted for t in w.terms} - index.vocabulary.idle_terms
    if any(wish.firm or terms.issubset(wish.terms) for wish in types):
        return 0
    rows = bitset.without(index.alive, index.facets.stating(TYPE.name))
    for term in sorted(terms):  # Unlike `all_of`, this reads no posting once no row is left.
        rows = rows and rows & index.words.posting(term).rows
    return rows if terms else 0


def _is_occasion(wish: Wish) -> bool:
    return wish.about is USE or wish.value in ("gift", "gifts", "present")


def _is_topic(wish: Wish, index: Snapshot) -> bool:
    is_bound = wish.about.firm or (wish.is_number and not wish.terms)
    is_sought = wish.wanted or (is_problem(wish, index) and not wish.allergy)
    return is_sought and wish.about is not QUOTE and not is_bound


def _touching(wishes: Sequence[Wish], index: Snapshot) -> int:
    """The rows that match any of the wishes at all, chatter aside if there is anything else."""
    rows, wishes = 0, without_chatter(wishes, index)
    for wish in wishes:
        if wish.about is SHELF:
            rows |= shelf_rows(wish, index)[0]
            continue
        if wish.wanted and wish.about is not WORD:
            rows |= typed.rounded_to(wish, index)
        runs = [terms for _, terms in alternatives(wish, index)] if wish.terms else []
        runs += [(t,) for t in wish.terms if t[0] > "9" and t not in index.vocabulary.idle_terms]
        rows |= bitset.union(
            [posting_of(wish, index).rows, *(index.words.phrase(r).rows for r in runs)]
        )
    for wish in wishes:  # This may take reading, so it is asked only of the rows that are left.
        if wish.wanted and typed.is_binding(wish) and wish.about is not SHELF:
            rows |= typed.verdict(wish, index, bitset.without(index.alive, rows)).supported
    return rows
