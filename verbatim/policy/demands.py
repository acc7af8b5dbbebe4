"""What each sure wish that doesn't filter asks of a row, and which wish comes first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.message import is_numeral
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.policy import audience, holders, taxonomy
from verbatim.policy.holders import Holders
from verbatim.policy.troubles import troubles_in
from verbatim.policy.wordlists import terms_of
from verbatim.ranking import kinds, typed
from verbatim.ranking.lexical import without_chatter
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import AGE, MATERIAL, PRICE, QUOTE, SHELF, STYLE, TYPE, USE, WORD

_MOST_DEMANDS, _MOST_HEARD, _MOST_MODIFIERS = 12, 60, 2
_VOWELS = frozenset("aeiouy")


class Demand(NamedTuple):
    """Any one of the wishes will do."""

    wishes: Sequence[Wish]
    rows: Holders
    options: Sequence[int] = ()
    """The rows that have each wish, even if in no variant that will do."""
    turn: int = 0
    """When it was last said."""
    is_naming: bool = False
    """Whether it says what the thing is, as the type and the words before it do."""
    names: Sequence[Sequence[Wish]] = ()
    """The phrases by which to say that nothing meets it. A stray word has none."""

    @property
    def is_word(self) -> bool:
        return any(wish.about is WORD and not wish.need for wish in self.wishes)

    @property
    def is_loose(self) -> bool:
        """Whether any listing's prose might have it by chance."""
        return self.is_word or any(wish.about is USE and not wish.need for wish in self.wishes)

    @property
    def is_sort(self) -> bool:
        """Whether it is the "bath" of "bath towels"."""
        return self.is_naming and self.is_word

    @property
    def family(self) -> str:
        """The "iphone" of a demand for the "13"."""
        return next((name[0].value for name in self.names if _is_model(name)), "")

    @property
    def is_type(self) -> bool:
        return all(wish.about is TYPE for wish in self.wishes)


def demands(
    ledger: Ledger, settled: Container[Wish], stock: Stock, index: Snapshot
) -> list[Demand]:
    """What the thing is comes first, then what was repeated, then the latest. A price is last."""
    heard = [wish for wish in ledger.heard[-_MOST_HEARD:] if _is_sure(wish, index)]
    standing = {wish.topic for wish in ledger.wishes}
    # The "shower" of a shower curtain names nothing once the shopper has moved on to blankets.
    heard = [wish for wish in heard if wish.about is not TYPE or wish.topic in standing]
    times, latest = Counter(map(_subject, heard)), {wish.topic: wish for wish in heard}
    sure = [wish for wish in ledger.wishes if _is_sure(wish, index) and wish not in settled]
    soft = [w for w in without_chatter(sure, index) if w.about is TYPE or not w.firm]
    # The "skin" of "dry skin" is no demand, and yet the phrase only repeats it.
    nouns = (w for w in ledger.wishes if w.about is WORD and _names_an_attribute(w, index))
    terms = Counter(term for wish in (*soft, *nouns) for term in wish.terms)
    soft = [w for w in soft if not (_is_phrase(w) and all(terms[t] > 1 for t in w.terms))]
    figures = {wish.said for wish in sure if wish.is_number}  # "1000 g" is met by 1 kg.
    soft = [wish for wish in soft if not (_is_phrase(wish) and wish.said in figures)]

    def demand(choice: Sequence[Wish]) -> Demand:
        wish = latest.get(choice[0].topic, choice[0])
        return _demand(choice, wish, heard or sure, stock, index)

    def precedence(demand: Demand) -> tuple[bool, bool, bool, int, int, bool, bool]:
        wish = demand.wishes[0]
        is_loose = wish.about in (WORD, USE) and not demand.family
        lateness = -times[_subject(wish)], -demand.turn, is_loose
        is_further = demand.is_sort and not demand.names  # From the noun.
        return not demand.is_type, not demand.is_naming, wish.about is PRICE, *lateness, is_further

    found = sorted(map(demand, typed.choices(soft[-_MOST_DEMANDS:])), key=precedence)
    found = [old for old in found if not any(_replaces(new, old, index) for new in found)]
    wrong_kind, wrong_wearer = audience.for_others(ledger.wishes, index)
    anything = Holders(index.alive, index.alive, index.alive, 0)
    wanted = {term for wish in ledger.wishes if wish.wanted for term in wish.terms}
    refused = bitset.union(holders.titled_against(each, wanted, index) for each in ledger.wishes)
    if not any(troubles_in(wish.terms, index.vocabulary) for wish in ledger.wishes if wish.need):
        types = ledger.wanted(TYPE.name)
        refused |= bitset.union(holders.for_another_part(each, wanted, index) for each in types)
    ruling_out = ((wrong_kind, True), (wrong_wearer, False), (refused, False))
    first = (Demand((), anything.without(r), is_naming=naming) for r, naming in ruling_out if r)
    return [*first, *found]


def _subject(wish: Wish) -> object:
    """Red after black is colour spoken of again."""
    return wish.attribute if wish.about.exclusive else wish.topic


def _replaces(new: Demand, old: Demand, index: Snapshot) -> bool:
    """As a later model does one of its family, and "king" does "queen"."""
    if new.turn <= old.turn or not (old.is_word and new.is_word):
        return False
    is_of_a_family = bool(new.family) and new.family == old.family
    return is_of_a_family or taxonomy.are_contrasts(new.wishes[0].terms, old.wishes[0].terms, index)


def _is_sure(wish: Wish, index: Snapshot) -> bool:
    """Whom it is for, or what they own, asks nothing of a listing."""
    if not wish.wanted or wish.tentative or wish.about in (QUOTE, SHELF):
        return False
    if wish.about is not WORD:
        return True
    vocabulary = index.vocabulary
    is_a_person = not terms_of("child", vocabulary).isdisjoint(wish.terms)
    return wish.weight > ASIDE and not (_names_an_attribute(wish, index) or is_a_person)


def _names_an_attribute(wish: Wish, index: Snapshot) -> bool:
    """As the last word of "queen size" or "oily skin" does."""
    vocabulary = index.vocabulary
    is_a_field = " ".join(wish.terms) in vocabulary.fields.meanings
    return is_a_field or terms_of("attributes", vocabulary).issuperset(wish.terms)


def _is_phrase(wish: Wish) -> bool:
    return wish.about is WORD and " " in wish.value and not wish.is_number


def _demand(
    choice: Sequence[Wish], wish: Wish, heard: Sequence[Wish], stock: Stock, index: Snapshot
) -> Demand:
    """`wish` is the first of the choice, as it was last `heard`."""
    # A phrase only repeats its parts.
    breath = [w for w in heard if w.turn == wish.turn and (w is wish or not _is_phrase(w))]
    is_alone, is_latest = (
        len(breath) == 1 and wish.turn > heard[0].turn,
        wish.turn == heard[-1].turn,
    )
    own, name = [holders.of_wish(each, index) for each in choice], _name(wish, breath, index)
    if _is_model(name):
        own = [holders.of_model(name[0].terms + wish.terms, index)]
    if wish.about is TYPE and not typed.is_listed_type(wish, index):
        said = tuple(word for each in breath for word in each.said.split())
        own = [holders.less_other_goods(each, said, index) for each in choice]
    fittings = terms_of("fittings", index.vocabulary)
    if wish.about is TYPE and all(fittings.isdisjoint(each.terms) for each in heard):
        others = (holders.fittings_for(each.terms, index) for each in choice)
        own = list(map(Holders.without, own, others))
    if wish.about is TYPE:
        is_a_query = heard[0].turn == heard[-1].turn
        apart = (holders.shelved_apart(w, index, trusts_titles=is_a_query) for w in choice)
        own = list(map(Holders.without, own, apart))
    rows = own[0]
    if len(own) > 1:
        known, meeting, possible, breaking = map(bitset.union, zip(*own, strict=True))
        rows = Holders(known, meeting, possible, 0).without(bitset.without(breaking, known))
    rows = rows.without(stock.short_of(choice[0]))
    # A waterproof jacket is still a jacket, so that word gives way to a later wish.
    is_named_by = wish in _modifiers(breath) and (wish.about is WORD or is_latest)
    if is_named_by and wish.about is WORD and _is_a_quality(wish, index):
        is_named_by = not _is_vague(wish, index)
    is_naming = wish.about is TYPE or is_named_by
    names = [[each] for each in choice if _is_worth_denying(each, is_alone, index)]
    options = [each.known or each.meeting for each in own]
    return Demand(choice, rows, options, wish.turn, is_naming, [name] if name else names)


def _is_model(name: Sequence[Wish]) -> bool:
    return len(name) > 1 and name[-1].about is WORD


def _modifiers(breath: Sequence[Wish]) -> list[Wish]:
    """The words just before the noun, the nearest first."""
    at = next((at for at, wish in enumerate(breath) if wish.about is TYPE), 0)
    before = takewhile(lambda wish: not wish.about.exclusive, reversed(breath[:at]))
    return [wish for wish in before if not wish.need][:_MOST_MODIFIERS]


def _name(wish: Wish, breath: Sequence[Wish], index: Snapshot) -> Sequence[Wish]:
    """A word with the one that it makes a name with: "bath towels", "iphone 13"."""
    for first, second in pairwise(breath if wish.about in (WORD, USE) else ()):
        if first.value.isalpha() and first.value[1:] and not first.need:
            is_a_number = second is wish and (is_numeral(wish.value) or len(wish.value) == 1)
            if is_a_number and first.about is WORD and not _is_a_figure(wish, breath):
                return first, second
            if first is wish and second.about is TYPE and not _is_vague(wish, index):
                return first, second
    return ()


def _is_a_figure(wish: Wish, breath: Sequence[Wish]) -> bool:
    """The numbers of "queen, 60 x 80" and "queen, 100% cotton" are no models."""
    following = next((second for first, second in pairwise(breath) if first is wish), None)
    return following is not None and (is_numeral(following.value) or following.about is MATERIAL)


def _is_vague(wish: Wish, index: Snapshot) -> bool:
    """A product may well be warm or sturdy, though its listing doesn't say so."""
    is_loose = wish.about is USE or kinds.describes(wish, index)
    is_loose = is_loose or bool(index.vocabulary.related.to(wish.terms))
    return (is_loose or _is_a_quality(wish, index)) and not taxonomy.contrasting(wish.terms, index)


def _is_a_quality(wish: Wish, index: Snapshot) -> bool:
    """Unlike the "bath" of "bath towels"."""
    words = index.vocabulary
    return terms_of("vague", words).issuperset(wish.terms) or wish.said in words.adjectives


def _is_worth_denying(wish: Wish, is_alone: bool, index: Snapshot) -> bool:
    """A loose word is only if it is like "SSD", or a later message holds nothing else."""
    if wish.about is TYPE:
        return index.vocabulary.generic.isdisjoint(wish.terms[-1:])
    if wish.about is PRICE or wish.attribute == AGE.name or _is_phrase(wish):
        return False
    if wish.about is STYLE:
        return is_alone or bool(index.facets.having(*wish.concept))
    if wish.about is WORD and terms_of("vague", index.vocabulary).issuperset(wish.terms):
        return False
    is_jargon = wish.about is WORD and wish.value.isalpha() and _VOWELS.isdisjoint(wish.value)
    return is_alone or (is_jargon and len(wish.value) > 2) or wish.about not in (WORD, USE)
