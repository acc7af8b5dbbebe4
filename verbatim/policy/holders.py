"""Which rows have what one wish asks for, by how surely their listings say so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.extract.facts import MINOR, NOUN
from verbatim.index.postings import NAME
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.policy import taxonomy
from verbatim.policy.troubles import troubles_in
from verbatim.policy.wordlists import terms_of
from verbatim.ranking import typed
from verbatim.ranking.lexical import alternatives, posting_of
from verbatim.text.attributes import BRAND, COLOR, MATERIAL, PRICE, SECTION, SIZE, TYPE, WORD

_MOST_TITLES_READ, _MOST_NOUNS, _SEVERAL = 20, 12, 3


class Holders(NamedTuple):
    """The rows that have something. Each of the first three sets holds the one before it."""

    known: int
    """By their fields or title."""
    meeting: int
    """By anything that they say."""
    possible: int
    """Perhaps, in other words. While there are any, it is not denied."""
    breaking: int
    """Those that are known not to have it."""

    def without(self, rows: int) -> Holders:
        if not rows:
            return self
        known, meeting, possible = (bitset.without(each, rows) for each in self[:3])
        return Holders(known, meeting, possible, self.breaking | rows)


@remembered(256)
def of_wish(wish: Wish, index: Snapshot) -> Holders:
    words, vocabulary, posting = index.words, index.vocabulary, posting_of(wish, index)
    known, breaking = typed.estimate(wish, index)
    if wish.is_number or not wish.terms:
        near = typed.rounded_to(wish, index)
        closest = near
        if wish.value.startswith("around") and wish.low and wish.high and wish.about is not PRICE:
            middle = (wish.low + wish.high) / 2
            closest &= typed.rounded_to(replace(wish, low=middle, high=middle), index)
        rows = Holders(closest, near, near | posting.rows, 0)
        return rows.without(bitset.without(breaking, near))
    contrasting = taxonomy.contrasting(wish.terms, index)
    known |= taxonomy.members(wish.terms, index)
    if wish.about is TYPE:
        return _of_type(wish, known, index).without(contrasting)
    others = [(kind, words.phrase(terms)) for kind, terms in alternatives(wish, index)]
    same = [posting, *(each for kind, each in others if kind != "related")]
    same += [
        words.phrase(vocabulary.spoken(each)) for each in vocabulary.related.synonyms(wish.terms)
    ]
    if not wish.about.exclusive:
        known |= bitset.union(each.head for each in same)
    troubles = troubles_in(wish.terms, vocabulary) if wish.need else ()
    for remedy in (vocabulary.spoken(word) for each in troubles for word in each.words[:2]):
        known |= words.titled(remedy)
        same.append(words.phrase(remedy))
    meeting = known | bitset.union(each.rows for each in same)
    if wish.about is MATERIAL:  # A tenth of silk makes no silk dress.
        known = bitset.without(known, index.facets.having(MINOR, wish.value))
    possible = meeting | bitset.union(each.rows for _, each in others)
    # What a field leaves out of a list or a blend, a bullet may say.
    breaking = bitset.without(breaking, known if wish.about in (BRAND, COLOR, SIZE) else meeting)
    return Holders(known, meeting, possible, 0).without(breaking | contrasting)


@remembered(64)
def less_other_goods(wish: Wish, said: tuple[str, ...], index: Snapshot) -> Holders:
    """Several titles with one other noun are no misreading: a green tea mattress is no tea."""
    rows = of_wish(wish, index)
    doubtful = bitset.without(rows.meeting, rows.known)
    titles = map(index.words.title, islice(bitset.highest_first(doubtful), _MOST_TITLES_READ))
    times = Counter(word for title in titles for word in dict.fromkeys(title.text.split()))
    noun, vocabulary = index.vocabulary.normaliser.noun, index.vocabulary
    meant = set(map(noun, said))
    common = (noun(word) for word, count in times.most_common(_MOST_NOUNS) if count >= _SEVERAL)
    nouns = (each for each in common if each not in meant and each not in vocabulary.never_nouns)
    goods = (doubtful & index.facets.having(NOUN, each) for each in nouns)
    others = bitset.union(each for each in goods if each.bit_count() >= _SEVERAL)
    return Holders(*rows.without(others)[:3], rows.breaking)


@remembered(64)
def fittings_for(terms: tuple[str, ...], index: Snapshot) -> int:
    """The rows that only hold such a thing: a towel rack is no towel."""
    words = index.words
    names = ((*terms[-1:], each) for each in terms_of("fittings", index.vocabulary))
    held = ((name, words.titled(name)) for name in names if terms)
    return bitset.union(words.phrase(name).levels[NAME] & rows for name, rows in held if rows)


def shelved_apart(wish: Wish, index: Snapshot, *, trusts_titles: bool) -> int:
    """Where a type has a shelf, the rows that neither their noun nor their shelf shows to be of it.

    Nouns are often misread, so a row may be trusted for having the word in its title's name.
    """
    if not (wish.terms and index.schema.product_type(wish.value).filed):
        return 0
    naming = index.words.labelled(wish.terms[-1:]) | of_wish(wish, index).known
    naming |= index.words.posting(wish.terms[-1]).levels[NAME] if trusts_titles else 0
    return bitset.without(index.facets.stating(SECTION.name), naming)


def for_another_part(wish: Wish, said: Collection[str], index: Snapshot) -> int:
    """Whoever means an eye cream says so."""
    parts, nouns = (terms_of(name, index.vocabulary) for name in ("treated_apart", "treatments"))
    if nouns.isdisjoint(wish.terms[-1:]) or not parts.isdisjoint(said):
        return 0
    return bitset.union(index.words.phrase((part, wish.terms[-1])).head for part in parts)


def titled_against(wish: Wish, wanted: Collection[str], index: Snapshot) -> int:
    """The rows whose title has what was refused, where no filter would take them out.

    That is a colour, a word refused mildly, or a type that they aren't filed as and that no
    `wanted` term names.
    """
    if wish.wanted or wish.tentative or wish.need or not wish.terms:
        return 0
    if wish.about is TYPE:
        return 0 if wish.terms[-1] in wanted else index.words.titled(wish.terms)
    if wish.about is COLOR:  # "Gold-plated" is filed as a material.
        return bitset.without(index.words.titled(wish.terms), index.offers.varied)
    if wish.about is not WORD or wish.firm or index.vocabulary.chatter.issuperset(wish.terms):
        return 0
    return typed.estimate(wish, index).contradicted & index.words.titled(wish.terms)


def of_model(terms: tuple[str, ...], index: Snapshot) -> Holders:
    """Listings are full of numbers, so a model's must follow its name: "GTX 1080", "vitamin C"."""
    posting, family = index.words.phrase(terms), index.words.posting(terms[0]).head
    listed = 0 if posting.head else index.words.all_of(terms).head  # "iPhone 12/13"
    meeting = posting.rows | listed
    return Holders(posting.head | listed, meeting, meeting, bitset.without(family, meeting))


def _of_type(wish: Wish, known: int, index: Snapshot) -> Holders:
    """A coffee machine is no coffee, and nor is what a shop shelves with the mattresses."""
    is_listed, stating = typed.is_listed_type(wish, index), index.facets.stating(TYPE.name)
    runs = (run for kind, run in alternatives(wish, index) if kind != "related" or not is_listed)
    named = bitset.union(index.words.called(run) for run in (wish.terms, *runs))
    if is_listed:
        return Holders(known, known | named, known | named | typed.type_rows([wish], index), 0)
    named = known | (named if known else bitset.without(named, stating))
    is_consumed = wish.terms[-1] in terms_of("consumed", index.vocabulary)
    machines = taxonomy.of_kind("machines", index) if is_consumed else 0
    possible = named | (index.words.all_of(wish.terms).head if known else 0)
    return Holders(known, named, possible, 0).without(bitset.without(machines, known))
