"""Which of the relevant rows are the kind of thing asked for, and so are counted and sorted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verbatim.index import bitset
from verbatim.index.extract.facts import NOUN
from verbatim.index.postings import NAME
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.nlu.clues import ESTABLISHED
from verbatim.nlu.wish import Wish
from verbatim.ranking import typed
from verbatim.ranking.evidence import accessories
from verbatim.ranking.lexical import alternatives, posting_of, without_chatter
from verbatim.text.attributes import BRAND, BUILT_IN, IDENTIFIER, QUOTE, SHELF, TYPE, WEARER, WORD

_ADJECTIVE_ENDINGS = (
    "able", "ible", "al", "ed", "en", "ful", "ic", "ing", "ive", "less", "ous", "proof",
)  # fmt: skip


def of_the_kind(
    wishes: Sequence[Wish], relevant: int, passing: int, judged: Mapping[Wish, int], index: Snapshot
) -> int:
    """The rows of the type, less its accessories. With no type, those that hold the most words.

    A word narrows the kind only if that leaves some of the rows `passing` the filters. Rows
    that are `judged` to have it count as holding it, as almonds do for "nuts".
    """
    wanted = [w for w in wishes if w.wanted and not w.tentative and w.about not in (QUOTE, SHELF)]
    types = [wish for wish in wanted if wish.about is TYPE]
    if types and all(_is_unsold(wish, index) for wish in types) and _is_all(wanted, types, index):
        return 0
    rows = relevant & _typed(types, index) if types else 0
    is_narrow = types and (len(types[0].terms) > 1 or any(w.about is WEARER for w in wanted))
    if rows and not rows & passing and is_narrow:
        rows |= relevant & typed.nearest_type_rows(types, index)
    if rows and (rows & passing or is_established(types, index)):
        return bitset.without(rows, accessories(wishes, index).tiers[0].rows) or rows
    if types and _is_absent(wanted, types, index):
        return 0
    said = without_chatter([wish for wish in wanted if wish.about in (WORD, TYPE)], index)
    counts = bitset.total([holding(wish, index) | judged.get(wish, 0)] for wish in said)
    most, _ = next(bitset.descending(counts, passing), (0, 0))
    return bitset.union(
        rows for count, rows in bitset.descending(counts, relevant) if count >= most
    )


def without_the_obvious(wishes: Sequence[Wish], index: Snapshot) -> Sequence[Wish]:
    """In a shop with one line of goods, few titles say what that is, and so it tells nothing.

    The type goes if only rows that don't name it have some value that is asked for.
    """
    types = [wish for wish in wishes if wish.about is TYPE and wish.wanted and not wish.firm]
    types = [wish for wish in types if index.vocabulary.knows(wish.value.rpartition(" ")[2])]
    values = [wish for wish in wishes if wish.wanted and _is_particular(wish)]
    if not (types and values and index.schema.is_one_line):
        return wishes
    named = index.facets.stating(TYPE.name) | bitset.union(posting_of(w, index).head for w in types)
    named |= bitset.union(index.schema.product_type(wish.value).rows for wish in types)
    having = (typed.estimate(wish, index).supported for wish in values)
    is_obvious = any(rows and not rows & named for rows in having)
    return [wish for wish in wishes if wish not in types] if is_obvious else wishes


def telling(wishes: tuple[Wish, ...], index: Snapshot) -> tuple[Wish, ...]:
    """Where everything is a laptop, one is no better for having "Laptop" in its title."""
    if not index.schema.is_one_line:
        return wishes
    types = (wish for wish in wishes if wish.about is TYPE and wish.wanted)
    whole = [w for w in types if index.schema.is_every_row(w.value)]
    return tuple(wish for wish in wishes if wish not in whole)


@remembered(64)
def holding(wish: Wish, index: Snapshot) -> int:
    """The rows that have what a wish asks for anywhere in their listing, in any words."""
    if not wish.terms or (wish.about.exclusive and wish.about is not TYPE):
        return typed.estimate(wish, index).supported
    named = bitset.union(index.words.phrase(terms).rows for _, terms in alternatives(wish, index))
    return named | posting_of(wish, index).rows | typed.estimate(wish, index).supported


def _typed(types: Sequence[Wish], index: Snapshot) -> int:
    """A row that states no type has to name it in its head, and not as "case for X" does."""
    runs = (terms for wish in types for terms in (wish.terms, *_synonyms(wish, index)))
    named = bitset.union(map(index.words.called, runs))
    stating = index.facets.stating(TYPE.name)
    known = bitset.union(typed.estimate(wish, index).supported for wish in types)
    nouns = (
        index.vocabulary.normaliser.noun(wish.value.rpartition(" ")[2].lower()) for wish in types
    )
    named = bitset.without(named, stating)
    known |= named & bitset.union(index.facets.having(NOUN, noun) for noun in nouns)
    if known and bitset.without(named, known) and not index.schema.is_well_typed:
        named = bitset.without(named, _naming_an_accessory(index))
    return known | named | typed.type_rows(types, index) & stating


def _is_unsold(wish: Wish, index: Snapshot) -> bool:
    """Whether a type has a compound name, and no product goes by it or may be one.

    A brake pad is no heating pad, whatever it says of heat.
    """
    words, vocabulary = index.words, index.vocabulary
    if not index.schema.needs_every_word(wish.value) or typed.estimate(wish, index).supported:
        return False
    if any(words.all_of(terms).levels[NAME] for terms in (wish.terms, *_synonyms(wish, index))):
        return False
    others = index.schema.titled_as_compounds(wish.terms[-1])
    nouns = index.facets.having(NOUN, vocabulary.normaliser.noun(wish.value.rpartition(" ")[2]))
    return not bitset.without(nouns & words.all_of(wish.terms).rows, others)


def _synonyms(wish: Wish, index: Snapshot) -> list[Terms]:
    return [terms for kind, terms in alternatives(wish, index) if kind != "related"]


def is_established(types: Sequence[Wish], index: Snapshot) -> bool:
    """Whether the catalog sells such things, as against merely using the word."""
    found = ((wish, index.schema.product_type(wish.value)) for wish in types if not wish.tentative)
    least = 0.0 if index.schema.is_well_typed else ESTABLISHED
    return any(
        kind.filed or (typed.is_listed_type(wish, index) and kind.share >= least)
        for wish, kind in found
    )


def _is_absent(wanted: Sequence[Wish], types: Sequence[Wish], index: Snapshot) -> bool:
    """Whether no title or label names the type, and nothing else that was said is for sale."""
    vocabulary = index.vocabulary
    is_generic = any(
        wish.terms[-1] in vocabulary.chatter | vocabulary.generic for wish in types if wish.terms
    )
    runs = (terms for wish in types for _, terms in alternatives(wish, index))
    is_named = _typed(types, index) or any(index.words.phrase(r).head for r in runs)
    if is_generic or is_named or any(_may_go_by_another_name(wish, index) for wish in types):
        return False
    if typed.nearest_type_rows(types, index):
        return False
    return _is_all(wanted, types, index)


def _may_go_by_another_name(wish: Wish, index: Snapshot) -> bool:
    if index.schema.needs_every_word(wish.value):
        return not _is_unsold(wish, index)
    return index.schema.goes_by_its_noun(wish.value)


def _is_all(wanted: Sequence[Wish], types: Sequence[Wish], index: Snapshot) -> bool:
    """Whether all else only describes the type. In a conversation, other goods are no answer."""
    others = (wish for wish in wanted if wish.about in (WORD, BRAND, IDENTIFIER))
    return types[0].turn > 1 or all(describes(w, index) or not holding(w, index) for w in others)


def describes(wish: Wish, index: Snapshot) -> bool:
    """Whether a word is an adjective, as far as the vocabulary or its ending tells."""
    vocabulary, word = index.vocabulary, wish.said
    if wish.about is not WORD or wish.need:
        return False
    if (
        word in vocabulary.adjectives
        or word in vocabulary.trailers
        or vocabulary.chatter.issuperset(wish.terms)
    ):
        return True
    nouns = map(vocabulary.normaliser.noun, (word, word.removesuffix("ing")))
    is_sold = any(index.facets.having(NOUN, noun) for noun in nouns)
    return word.endswith(_ADJECTIVE_ENDINGS) and not is_sold


@remembered(1)
def _naming_an_accessory(index: Snapshot) -> int:
    spoken = map(index.vocabulary.spoken, index.vocabulary.accessories)
    return bitset.union(map(index.words.titled, spoken))


def _is_particular(wish: Wish) -> bool:
    return wish.about is BRAND or wish.attribute not in BUILT_IN
