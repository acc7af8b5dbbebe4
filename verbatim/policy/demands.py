"""What each sure wish that doesn't filter asks of a row, and which wish comes first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.ledger import Ledger
from verbatim.nlu.message import is_numeral
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.policy import taxonomy
from verbatim.policy.troubles import troubles_in
from verbatim.policy.wordlists import terms_of
from verbatim.ranking import kinds, typed
from verbatim.ranking.lexical import alternatives, posting_of, without_chatter
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import AGE, PRICE, QUOTE, SHELF, STYLE, TYPE, USE, WEARER, WORD

_MOST_DEMANDS, _MOST_HEARD, _MOST_MODIFIERS = 12, 60, 2
# A 13.3-inch screen is what is meant by 13 inches, and a 12.5-inch one is not.
_NEAR_BELOW, _NEAR_ABOVE = 0.97, 1.05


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
        known, meeting, possible = (bitset.without(each, rows) for each in self[:3])
        return Holders(known, meeting, possible, self.breaking | rows)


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
    times, latest = Counter(w.topic for w in heard), {wish.topic: wish for wish in heard}
    sure = [wish for wish in ledger.wishes if _is_sure(wish, index) and wish not in settled]
    soft = [w for w in without_chatter(sure, index) if w.about is TYPE or not w.firm]

    def demand(choice: Sequence[Wish]) -> Demand:
        wish = latest.get(choice[0].topic, choice[0])
        return _demand(choice, wish, heard or sure, stock, index)

    def precedence(demand: Demand) -> tuple[bool, bool, bool, int, int, bool]:
        wish = demand.wishes[0]
        is_loose = wish.about in (WORD, USE) and not demand.family
        lateness = -times[wish.topic], -demand.turn, is_loose
        return not demand.is_type, not demand.is_naming, wish.about is PRICE, *lateness

    found = sorted(map(demand, typed.choices(soft[-_MOST_DEMANDS:])), key=precedence)
    # A later model takes the place of an earlier one of its family.
    models = [each for each in found if each.family]
    old = [a for a in models if any(a.family == b.family and a.turn < b.turn for b in models)]
    found = [each for each in found if each not in old]
    return [*_for_people(ledger.wishes, index), *found]


def _is_sure(wish: Wish, index: Snapshot) -> bool:
    """Whom it is for, or what they own, asks nothing of a listing."""
    if not wish.wanted or wish.tentative or wish.about in (QUOTE, SHELF):
        return False
    if wish.about is not WORD:
        return True
    return wish.weight > ASIDE and terms_of("child", index.vocabulary).isdisjoint(wish.terms)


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
    own, name = [_holders(each, index) for each in choice], _name(wish, breath, index)
    if _is_model(name):
        own = [_of_model(name[0].terms + wish.terms, index)]
    known, meeting, possible, breaking = map(bitset.union, zip(*own, strict=True))
    rows = Holders(known, meeting, possible, 0)
    rows = rows.without(bitset.without(breaking, known) | stock.short_of(choice[0]))
    # A waterproof jacket is still a jacket, so that word gives way to a later wish.
    is_named_by = wish in _modifiers(breath) and (wish.about is WORD or is_latest)
    is_naming = wish.about is TYPE or is_named_by
    names = [[each] for each in choice if _is_worth_denying(each, is_alone, index)]
    options = [each.known or each.meeting for each in own]
    return Demand(choice, rows, options, wish.turn, is_naming, [name] if name else names)


@remembered(256)
def _holders(wish: Wish, index: Snapshot) -> Holders:
    words, vocabulary, posting = index.words, index.vocabulary, posting_of(wish, index)
    known, breaking = typed.estimate(wish, index)
    if wish.is_number or not wish.terms:
        near = known
        if wish.dimension and wish.low and wish.low == wish.high and wish.about is not PRICE:
            column = index.schema.column(wish.attribute, wish.dimension)
            near |= column.between(wish.low * _NEAR_BELOW, wish.low * _NEAR_ABOVE)
        return Holders(near, near, near | posting.rows, bitset.without(breaking, near))
    contrasting = taxonomy.contrasting(wish.terms, index)
    known |= taxonomy.members(wish.terms, index)
    if wish.about is TYPE:
        is_listed = typed.is_listed_type(wish, index)
        runs = (
            run for kind, run in alternatives(wish, index) if kind != "related" or not is_listed
        )
        named = known | bitset.union(kinds.called(run, index) for run in (wish.terms, *runs))
        akin = typed.type_rows([wish], index) if is_listed else 0
        return Holders(known, named, named | akin, 0).without(contrasting)
    others = [(kind, words.phrase(terms)) for kind, terms in alternatives(wish, index)]
    same = [posting, *(each for kind, each in others if kind != "related")]
    said = list(vocabulary.related.synonyms(wish.terms))
    if wish.need:
        said += [word for each in troubles_in(wish.terms, vocabulary) for word in each.words[:2]]
    same += [words.phrase(vocabulary.spoken(each)) for each in said]
    if not wish.about.exclusive:
        known |= bitset.union(each.head for each in same)
    meeting = known | bitset.union(each.rows for each in same)
    possible = meeting | bitset.union(each.rows for _, each in others)
    if not wish.about.varies:  # What a title leaves out of a blend, a bullet may say.
        breaking = bitset.without(breaking, meeting)
    return Holders(known, meeting, possible, 0).without(breaking | contrasting)


def _is_model(name: Sequence[Wish]) -> bool:
    return len(name) > 1 and name[-1].about is WORD


def _of_model(terms: tuple[str, ...], index: Snapshot) -> Holders:
    """Listings are full of numbers, so a model's must follow its name: "GTX 1080", "vitamin C"."""
    posting, family = index.words.phrase(terms), index.words.posting(terms[0]).head
    listed = 0 if posting.head else index.words.all_of(terms).head  # "iPhone 12/13"
    meeting = posting.rows | listed
    return Holders(posting.head | listed, meeting, meeting, bitset.without(family, meeting))


def _modifiers(breath: Sequence[Wish]) -> list[Wish]:
    """The words just before the noun, the nearest first."""
    at = next((at for at, wish in enumerate(breath) if wish.about is TYPE), 0)
    before = takewhile(lambda wish: not wish.about.exclusive, reversed(breath[:at]))
    return [wish for wish in before if not wish.need][:_MOST_MODIFIERS]


def _name(wish: Wish, breath: Sequence[Wish], index: Snapshot) -> Sequence[Wish]:
    """A word with the one that it makes a name with: "bath towels", "iphone 13"."""
    for first, second in pairwise(breath if wish.about is WORD else ()):
        if first.about is WORD and first.value.isalpha() and first.value[1:] and not first.need:
            if second is wish and (is_numeral(wish.value) or len(wish.value) == 1):
                return first, second
            if first is wish and second.about is TYPE and not _is_vague(wish, index):
                return first, second
    return ()


def _is_vague(wish: Wish, index: Snapshot) -> bool:
    """A product may well be warm or sturdy, though its listing doesn't say so."""
    if taxonomy.contrasting(wish.terms, index):
        return False
    return kinds.describes(wish, index) or bool(index.vocabulary.related.to(wish.terms))


def _is_worth_denying(wish: Wish, is_alone: bool, index: Snapshot) -> bool:
    """Loose words are, only if a message holds nothing else. So is what the shop never states."""
    if wish.about is TYPE:
        return index.vocabulary.generic.isdisjoint(wish.terms[-1:])
    if wish.about is PRICE or wish.attribute == AGE.name or _is_phrase(wish):
        return False
    if wish.is_number:
        return bool(typed.estimate(wish, index).contradicted)
    if wish.about is STYLE:
        return is_alone or bool(index.facets.having(*wish.concept))
    return is_alone or wish.about not in (WORD, USE)


def _for_people(wishes: Sequence[Wish], index: Snapshot) -> Iterator[Demand]:
    """What is for a child, or is called what only people have, is not from the pet aisle."""
    said, vocabulary = {term for w in wishes if w.wanted for term in w.terms}, index.vocabulary
    is_personal = any(w.wanted and w.attribute in (WEARER.name, AGE.name) for w in wishes)
    is_personal |= any(said & terms_of(name, vocabulary) for name in ("child", "for_people"))
    if is_personal and said.isdisjoint(terms_of("pet", vocabulary)):
        everything = Holders(index.alive, index.alive, index.alive, 0)
        yield Demand((), everything.without(taxonomy.for_pets(index)), is_naming=True)
