"""A search that names no product: which listings answer the need, if any do.

A listing answers it by being of a kind of goods that is known to help, or by speaking of it in one
passage. Those are ranked by the IDF of the need's words that they hold, and only the leaders stay.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from verbatim.claims.passages import passages
from verbatim.index import bitset
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.words import Terms
from verbatim.lazy import remembered
from verbatim.nlu.acts import (
    Act,
    Chat,
    Gift,
    HandOff,
    Miss,
    Refuse,
    Shrug,
    Unclear,
    Want,
    Withdraw,
    wishes_of,
)
from verbatim.nlu.context import Context
from verbatim.nlu.model.classes import lexical_classes
from verbatim.nlu.wearers import OLDEST_CHILD
from verbatim.nlu.wish import IN_PASSING, Wish
from verbatim.policy.troubles import Trouble, troubles_in
from verbatim.policy.wordlists import terms_of, words_of
from verbatim.ranking import typed
from verbatim.ranking.kinds import holding, is_established
from verbatim.ranking.lexical import alternatives, idf, is_problem
from verbatim.ranking.signals import STEP, Signal, Tier
from verbatim.text.attributes import AGE, BRAND, COLOR, PRICE, SIZE, STYLE, TYPE, WEARER, WORD
from verbatim.text.normaliser import Sought
from verbatim.text.tokens import words

_MOST_WORDS, _MOST_READ, _NEAR, _LONGEST_STORY = 12, 100, 4, 120
_BRIEF = 3
_GOODS, _NEXT_GOODS, _PASSAGE = 8.0, 0.88, 4.0
"""In nats: the likeliest goods that are sold, the factor for each next kind, and a passage."""
_TENTATIVE, _LISTING_WORD, _LEADING = 0.4, 0.7, 0.6
_OWNED, _INDEFINITE = {"the", "my", "our", "his", "her", "their"}, {"a", "an", "some", "new"}
_CHILD, _PETS = "child", ("dog", "cat", "pet")
_MAY_HIDE_A_NEED = (Want, Refuse, Gift, Miss, Chat, HandOff, Shrug, Unclear, Withdraw)


class Help(NamedTuple):
    """The rows that answer a need, and evidence that puts the best first."""

    rows: int = 0
    signals: Sequence[Signal] = ()


def with_troubles(message: str, acts: list[Act], context: Context) -> list[Act]:
    """A message's acts, with each known trouble that it tells of as a need.

    The reader keeps only the words that listings use, and those seldom include a trouble's.
    """
    index, wishes, said = context.index, wishes_of(acts), words(message)[:_LONGEST_STORY]
    if not _may_tell_of_a_need(said, acts, context):
        return acts
    said += [_CHILD] * any(_is_age(w) and (w.low or 0) <= OLDEST_CHILD for w in wishes)
    terms = list(map(index.vocabulary.normaliser.term, said))
    # The "yellow" of a colour, or the "cat" of "cat eye", is spoken for, as is what is refused.
    taken = (w for w in wishes if w.about in (COLOR, STYLE) or (w.firm and not w.wanted))
    valued = {term for wish in taken if not wish.tentative for term in wish.terms}
    troubles = troubles_in(["" if term in valued else term for term in terms], index.vocabulary)
    goods = bitset.union(rows for each in troubles for rows in _goods(each, index))
    if not (goods or (troubles and wishes)):
        return [*acts, *_unlisted(said, wishes, context)]
    told = {terms[at] for each in troubles for at in each.positions}
    for wish in (each for each in wishes if each.about is TYPE and each.wanted):
        before = {word for word, term in zip(said, terms[1:], strict=False) if term in wish.terms}
        if _is_sold(wish, index):
            is_in_passing = (wish.tentative or before & _OWNED) and not before & _INDEFINITE
            is_asked_for = not (is_in_passing and (goods or told.issuperset(wish.terms)))
        else:
            is_of_the_need = told.issuperset(wish.terms) or goods & holding(wish, index)
            is_named = wish.weight > IN_PASSING and index.schema.product_type(wish.value).rows
            is_asked_for = not wish.tentative and bool(is_named or not is_of_the_need)
        if is_asked_for:
            return acts
    tellings = dict.fromkeys(" ".join(said[at] for at in sorted(t.positions)) for t in troubles)
    tellings |= dict.fromkeys(_interests(said, index))
    needs = [context.word(each, need=True, tentative=True) for each in tellings]
    runs = {wish.terms for wish in needs}
    kept = (a for a in acts if isinstance(a, (Want, Refuse, Gift, Withdraw)))
    others = (a for a in kept if not (isinstance(a, Want) and a.wish.terms in runs))
    return [*map(_as_story, others), *map(Want, needs)]


def _interests(said: Sequence[str], index: Snapshot) -> Iterator[str]:
    """What someone is said to love, if titles name it."""
    vocabulary, fond = index.vocabulary, words_of("fond")
    content = [w for w in said if w in fond or w not in vocabulary.function_words]
    for verb, word in pairwise(content):
        terms = vocabulary.spoken(word)
        if verb in fond and vocabulary.chatter.isdisjoint(terms) and index.words.titled(terms):
            yield word


def help_for(wishes: Sequence[Wish], index: Snapshot) -> Help | None:
    """Nothing unless needs, a story or an age are all that says what the shopper is after.

    What is wished for later chooses among the answers, as long as some of them may have it.
    """
    wanted = [w for w in wishes if (w.wanted or w.need) and w.about not in (PRICE, SIZE, WEARER)]
    vague = tuple(w for w in wanted if w.need or w.tentative or _is_age(w))
    sure = [wish for wish in wanted if wish not in vague]
    told = min((wish.turn for wish in vague if wish.need), default=math.inf)
    sure = [wish for wish in sure if not (wish.is_number and wish.turn == told)]  # A dog's weight.
    if not vague or any(wish.about is TYPE or wish.turn <= told for wish in sure):
        return None
    is_idle = all(w.tentative and not w.need and _only_describes(w) for w in vague)
    if is_idle and any(wish.firm for wish in wishes):
        return None  # "A little something for my aunt" is no wish for what is little.
    found = _help_with(vague, wishes[-1].turn > told, index)
    if not found.rows and _is_a_search(vague, index):
        return None
    words_ = (holding(wish, index) for wish in sure if wish.about in (WORD, BRAND))
    return None if sure and not all(found.rows & rows for rows in (-1, *words_)) else found


@remembered(64)
def _help_with(wishes: tuple[Wish, ...], is_refined: bool, index: Snapshot) -> Help:
    """For the latest need, or with none, the latest words. An age wants listings that give it."""
    ages = [wish for wish in wishes if _is_age(wish)]

    def of_the_age(among: int) -> int:
        return typed.verdict(ages[-1], index, among).supported if ages else 0

    worded = [wish for wish in wishes if wish not in ages]
    if not worded:
        return Help(of_the_age(index.alive) or index.alive)
    turn = ([wish for wish in worded if wish.need] or worded)[-1].turn
    need = _Need([wish for wish in worded if wish.turn >= turn], index)
    if not (need.goods or need.troubles) and (earlier := [w for w in worded if w.turn < turn]):
        whole = _Need([*worded[len(earlier) :], *earlier], index)  # It only adds to the story.
        need = whole if whole.goods else need
    rows = of_the_age(need.answering) or of_the_age(index.alive) or need.answering
    rows |= need.loved  # The age's filter leaves out those that are for another.
    steps = ((each, round(nats / STEP)) for each, nats in need.evidence)
    scores = bitset.total([each * (n >> b & 1) for b in range(n.bit_length())] for each, n in steps)
    levels = list(islice(bitset.descending(scores, rows), _MOST_READ))
    leading = [each for score, each in levels if score >= levels[0][0] * _LEADING]
    if not levels:
        return Help()
    alike = next((kind for kind, _ in need.goods if kind & levels[0][1]), 0)
    alike |= need.answering if need.loved else 0
    rows &= -1 if is_refined else alike | bitset.union(leading)
    return Help(rows, [Signal([Tier(each, "seldom_certain", n * STEP) for n, each in levels])])


class _Need:
    """`answering` are the rows that may be shown. `evidence` is sets of rows with their nats."""

    def __init__(self, wishes: Sequence[Wish], index: Snapshot) -> None:
        self._wishes, self._index = wishes, index
        vocabulary = index.vocabulary
        self.troubles = [t for w in wishes if w.need for t in troubles_in(w.terms, vocabulary)]
        self._said = dict(islice(self._weighted_terms().items(), _MOST_WORDS))
        self._listing_words = {vocabulary.spoken(w) for t in self.troubles for w in t.words}
        self._listing_words -= {(term,) for term in self._said}
        goods = [each for trouble in self.troubles for each in _ranked(_goods(trouble, index))]
        if not self.troubles:
            goods = list(_ranked(_named_by(wish, index) for wish in reversed(wishes)))
        loves = (w for w in wishes if w.need and w.tentative and len(w.terms) == 1)
        loves = (wish for wish in loves if not troubles_in(wish.terms, vocabulary))
        self.loved = bitset.union(index.words.titled(wish.terms) for wish in loves if self.troubles)
        sold = bitset.union(rows for rows, _ in goods)
        self.goods, speaking = goods, self._speaking(sold or index.alive)
        self.answering = sold or speaking or self._named()
        if self.troubles and terms_of("pet", vocabulary).isdisjoint(self._said):
            for_pets = (index.words.titled((term,)) for term in _PETS)
            self.answering = bitset.without(self.answering, bitset.union(for_pets))
        weighted: list[tuple[Terms, float]] = [((t,), w) for t, w in self._said.items()]
        weighted += [(run, _LISTING_WORD) for run in sorted(self._listing_words)]
        held = ((index.words.phrase(run).rows, weight) for run, weight in weighted)
        self.evidence = [*goods, (speaking, _PASSAGE), (self.loved, _GOODS)]
        self.evidence += [(r, weight * idf(r.bit_count(), index)) for r, weight in held if r]

    def _weighted_terms(self) -> dict[str, float]:
        vocabulary, weights = self._index.vocabulary, dict[str, float]()
        for wish in sorted(self._wishes, key=lambda each: not each.need):
            for term in wish.terms:
                is_chatter = term in vocabulary.chatter and not wish.need
                if term not in vocabulary.function_words and term[0] > "9" and not is_chatter:
                    weights.setdefault(term, 1.0 if wish.need else _TENTATIVE)
        return weights

    def _speaking(self, among: int) -> int:
        """One passage must have two of the words, or a remedy near the part of the body.

        A crew neck is no help with a stiff neck, but "eases neck tension" is.
        """
        index, vocabulary = self._index, self._index.vocabulary
        names: dict[str, list[Terms]] = {term: [(term,)] for term in self._said}
        for wish in self._wishes:
            if wish.need and len(wish.terms) == 1 and wish.terms[0] in names:
                names[wish.terms[0]] += [run for _, run in alternatives(wish, index)]
        # Two words of a story meet by chance, unless one is of the trouble or both are rare.
        telling = {t for t, w in self._said.items() if w == 1 or t not in vocabulary.chatter}
        if self.troubles:
            telling = {term for term, weight in self._said.items() if weight == 1}
        holders = [bitset.union(index.words.phrase(r).rows for r in rs) for rs in names.values()]
        remedies = terms_of("remedies", vocabulary).difference(names)
        is_a_need = any(wish.need for wish in self._wishes)
        parts = terms_of("body", vocabulary).intersection(names if is_a_need else ())
        remedying = bitset.union(index.words.posting(t).rows for t in (remedies if parts else ()))
        of_the_part = bitset.union(index.words.posting(term).rows for term in parts)

        sought = Sought((run[0] for runs in names.values() for run in runs), vocabulary.normaliser)

        def helps(text: str) -> bool:
            if not sought.may_be_in(text):
                return False
            held = vocabulary.normaliser.terms(text)
            found = [t for t, runs in names.items() if any(map(set(held).issuperset, runs))]
            near = (
                held[max(at - _NEAR, 0) : at + _NEAR] for at, t in enumerate(held) if t in parts
            )
            return len(telling.intersection(found)) > 1 or not all(map(remedies.isdisjoint, near))

        groups = _in_at_least(2, holders), of_the_part & remedying
        subjects = terms_of("subjects", vocabulary).intersection(names if self.troubles else ())
        among &= bitset.union(index.words.posting(t).rows for t in subjects) if subjects else -1
        rows = {r for g in groups for r in islice(bitset.highest_first(g & among), _MOST_READ)}
        helping = [r for r in rows if any(helps(p.text) for p in passages(index.product_at(r)))]
        return bitset.from_rows(helping, index.size)

    def _named(self) -> int:
        """The rows that hold a need of one word, or whose heads hold most of a story's words."""
        index, needs = self._index, [wish for wish in self._wishes if wish.need]
        if self.troubles or not terms_of("body", index.vocabulary).isdisjoint(self._said):
            return 0
        if len(self._said) == 1 and needs:
            others = () if is_problem(needs[0], index) else alternatives(needs[0], index)
            runs = (tuple(self._said), *(run for _, run in others))
            return bitset.union(index.words.phrase(run).rows for run in runs)
        heads = [index.words.posting(term).head for term in self._said]
        return _in_at_least(len(heads) // 2 + 1, heads)


def _is_a_search(wishes: Sequence[Wish], index: Snapshot) -> bool:
    """Whether a few words tell of no trouble, and titles hold each of them."""
    terms, vocabulary = [term for wish in wishes for term in wish.terms], index.vocabulary
    if not 1 < len(terms) <= _BRIEF or not terms_of("body", vocabulary).isdisjoint(terms):
        return False
    return all(index.words.titled((t,)) for t in terms) and not troubles_in(terms, vocabulary)


def _may_tell_of_a_need(said: Sequence[str], acts: Sequence[Act], context: Context) -> bool:
    """Not once a product is named, nor if it is a bare query, an errand or an idle question."""
    vocabulary, wishes = context.index.vocabulary, wishes_of(acts)
    withdrawals = [act for act in acts if isinstance(act, Withdraw)]
    dropped = {act.wish.topic for act in withdrawals if act.wish}
    types = (wish for wish in context.ledger.wanted(TYPE.name) if wish.topic not in dropped)
    if any(not wish.tentative for wish in types) or (withdrawals and not wishes):
        return False
    if not all(isinstance(act, _MAY_HIDE_A_NEED) for act in acts):
        return False
    if any(wish.allergy or (wish.about is BRAND and not wish.tentative) for wish in wishes):
        return False
    terms = set(map(vocabulary.normaliser.term, said))
    is_personal = not terms_of("persons", vocabulary).isdisjoint(terms)
    if wishes:
        return is_personal or any(w.need or w.tentative or _is_age(w) for w in wishes)
    is_a_question = vocabulary.cues.meanings.get("".join(said[:1])) in ("WH", "AUX")
    is_idle = is_a_question and terms_of("asking", vocabulary).isdisjoint(terms)
    return not is_idle and terms_of("errands", vocabulary).isdisjoint(terms)


def _unlisted(said: Sequence[str], wishes: Sequence[Wish], context: Context) -> list[Want]:
    """A story's words that no listing uses, without which a stray word would seem its point."""
    index, vocabulary = context.index, context.index.vocabulary
    if not wishes or not all(w.about is WORD and (w.need or w.tentative) for w in wishes):
        return []
    heard = {term for wish in wishes for term in wish.terms} | vocabulary.chatter
    known = (w for w in said if w not in vocabulary.function_words and vocabulary.knows(w))
    found = (context.word(word, tentative=True) for word in dict.fromkeys(known))
    new = (wish for wish in found if wish.terms and heard.isdisjoint(wish.terms))
    return [Want(w) for w in islice(new, _MOST_WORDS) if not index.words.mentions(w.terms[0])]


def _named_by(wish: Wish, index: Snapshot) -> int:
    """The goods that a story's word is the name of. A "dog" shelf holds no dogs."""
    noun = index.vocabulary.normaliser.noun(wish.value.rpartition(" ")[2].lower())
    having = index.facets.having(NOUN, noun) if wish.about in (WORD, TYPE) else 0
    kind = index.schema.product_type(wish.value) if having else None
    return kind.rows if kind and kind.filed & having else 0


def _is_sold(wish: Wish, index: Snapshot) -> bool:
    sure = replace(wish, tentative=False)
    return typed.is_listed_type(sure, index) or is_established([sure], index)


def _only_describes(wish: Wish) -> bool:
    return wish.about is WORD and list(lexical_classes(wish.said)) == ["quality"]


def _is_age(wish: Wish) -> bool:
    return wish.attribute == AGE.name


def _as_story(act: Act) -> Act:
    if isinstance(act, Want) and not (
        act.wish.firm or act.wish.is_number or act.wish.about is SIZE
    ):
        return replace(act, wish=replace(act.wish, tentative=True, need=False))
    return act


def _goods(trouble: Trouble, index: Snapshot) -> Iterator[int]:
    for name in trouble.goods:
        terms = index.vocabulary.spoken(name)
        if all(map(index.words.may_hold, terms)):
            titled = index.words.titled(terms) if len(terms) > 1 else 0
            yield index.schema.product_type(name).rows | titled


def _ranked(kinds: Iterator[int]) -> Iterator[tuple[int, float]]:
    """A row earns the nats of the first kind that it is of."""
    seen, nats = 0, _GOODS
    for rows in kinds:
        if new := bitset.without(rows, seen):
            yield new, nats
            seen, nats = seen | new, nats * _NEXT_GOODS


def _in_at_least(count: int, sets: Sequence[int]) -> int:
    reached = [-1] + [0] * count
    for rows in sets:
        for times in range(count, 0, -1):
            reached[times] |= reached[times - 1] & rows
    return reached[count]
