"""Comparisons: what differs, which has most of something, and which to pick.

A winner is one of two or more products that state the figure, in units or a currency that compare.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.claims.passages import DESCRIPTION, DETAILS, TITLE
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.answering import Answer, answer, questions_of, to_the_point
from verbatim.dialogue.explaining import MET, MISSED, explained
from verbatim.dialogue.facts import PRICE, RATING, UNNAMED, Listing
from verbatim.dialogue.reply import Evidence, Fact
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Compare
from verbatim.nlu.wish import Wish
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import MATERIAL, USE, WORD
from verbatim.text.measures import measures_in
from verbatim.text.tokens import words

WISHES, PURPOSE = "wishes", "purpose"
MOST_COMPARED_IN_WORDS = 4

_FEW, _ROOM_FOR_PROSE = 3, 220
_MERIT = {MET: 1, MISSED: -1}
_SAME_FIGURE = 0.005
"""Figures as close as this differ only in how their units were rounded."""
_BETTER_FOR = re.compile(
    r"\b(?:better|best|more suitable|good|recommend|pick)\b.*? for ([^,]+)", re.IGNORECASE
)
_WHY = re.compile(r"\b(?:why|how come|worth)\b", re.IGNORECASE)
_EXTREME = re.compile(r"\b(?:high|long|bigg|warm|(?P<least>low|small))e(?:r|st)\b")
_AXIS = re.compile(r"(?i)(?<![a-z])(?:[lwhd]|length|width|height|depth|long|wide|high|deep)\b:?")
_SIDE = r"""(\d+(?:\.\d+)?) *(["”]|''|(?:in(?:ch(?:es)?)?|[cm]?m|ft|feet)\b)?"""
_BOX = re.compile(rf"(?i)(?<![\d/.]){_SIDE}(?: *(?:[x×*]|by|, ) *{_SIDE}){{1,2}}(?![\d/]| \d/)")

Figures = dict[str, float]
"""By dimension or currency."""


class Differences(NamedTuple):
    listings: Sequence[Listing]
    table: dict[str, list[Fact]]
    """For each attribute that tells them apart, or else for all, a fact from every product."""
    differing: list[str]
    """The attributes of which two products give different values."""
    partial: list[str]
    """The others that only some products state."""
    distinctions: Sequence[Fact] = ()
    """Words of a title or a bullet that the others lack."""
    extremes: Sequence[Ranking] = ()
    """The cheapest and the best rated."""
    is_instead: bool = False
    """Whether it stands in for an answer that the listings don't give."""
    asks_why: bool = False

    @property
    def facts(self) -> list[Fact]:
        stated = [fact for own in zip(*self.table.values(), strict=True) for fact in own]
        return [*stated, *self.distinctions]


class Ranking(NamedTuple):
    answers: list[Answer]
    leaders: Sequence[Answer] = ()
    """Those with the best figure, if all the figures that are stated compare."""
    most_wins: bool = True
    seeks_a_winner: bool = False

    @property
    def stating(self) -> list[Answer]:
        return _with_figures(self.answers) if self.leaders else _stating(self.answers)


class Recommendation(NamedTuple):
    listing: Listing
    reasons: list[str]
    """`WISHES`, "rating" or "price": the counts on which it beats every other."""
    is_instead: bool = False
    purpose: str = ""
    """What it is listed for, if the reason is `PURPOSE`."""


class Comparison(NamedTuple):
    outcome: Differences | Ranking | Recommendation
    facts: list[Fact]
    winner: int | None = None
    """The row that it names as the best."""


def winner_of(
    act: Compare, rows: Sequence[int], stock: Stock, wishes: Sequence[Wish], index: Snapshot
) -> int | None:
    """None if the shopper asked for none, or the products' figures don't compare."""
    if act.descending is None:
        return None
    listings = [Listing(row, stock.variant(row, index.product_at(row)), index) for row in rows]
    evidence = [explained(each.row, each.variant, wishes, index) for each in listings]
    return compare(act, listings, evidence).winner


def compare(
    act: Compare, listings: Sequence[Listing], evidence: Sequence[Sequence[Evidence]]
) -> Comparison:
    """`evidence` is how each of the products stands to the shopper's wishes."""
    if suiting := _suiting(act, listings, evidence):
        return suiting
    questions = _questions(act, listings[0])
    if not questions or (act.is_open and not any(each.topics for each in questions)):
        differences = _differences(listings)._replace(asks_why=bool(_WHY.search(act.text)))
        if act.descending is None:
            return Comparison(differences, differences.facts)
        pick = _recommendation(listings, evidence)
        return Comparison(pick, differences.facts, pick.listing.row)
    if act.descending is None and (extreme := _EXTREME.search(act.text)):
        act = replace(act, descending=not extreme["least"])
        questions = _questions(act, listings[0])
    found = [answer(questions, listing, is_polar=False) for listing in listings]
    is_a_figure = any(t.dimensions or t.name in (PRICE, RATING) for t in questions[0].topics)
    is_unstated = _BETTER_FOR.search(act.text) or not _stating(found)
    is_a_figure &= "powerful" not in words(act.text) or bool(_stating(found))  # Of a laptop, say.
    is_few = len(found) <= MOST_COMPARED_IN_WORDS
    found = found if is_few and not is_a_figure else to_the_point(found)
    is_advice = (
        _BETTER_FOR.search(act.text)
        or "recommend" in act.text
        or (is_unstated and "best" in words(act.text) and not questions[0].topics)
    )
    if is_advice and not (is_a_figure or is_few):
        pick = _recommendation(listings, evidence)._replace(is_instead=True)
        return Comparison(pick, [pick.listing.price(), pick.listing.rating()], pick.listing.row)
    if is_few and (_WHY.search(act.text) or (is_unstated and not is_a_figure)):
        differences = _differences(listings)._replace(is_instead=True)
        return Comparison(differences, differences.facts)
    if act.descending is None and not is_few and questions[0].topic_names == [RATING]:
        best = _extreme(listings, RATING, most_wins=True)  # Too many ratings to read out.
        return Comparison(best, [fact for each in best.answers for fact in each.facts])
    leaders = [] if act.descending is None else _leaders(found, questions[0], act.descending)
    if act.descending is not None and not leaders and questions[0].topic_names == ["dimensions"]:
        roomiest = _extreme(listings, "capacity", most_wins=act.descending)
        found, leaders = roomiest.answers if roomiest.leaders else found, [*roomiest.leaders]
    facts = [fact for each in found for fact in each.facts]
    name = next((fact.attribute for fact in facts if fact.value is not None), UNNAMED)
    return Comparison(
        Ranking(found, leaders, bool(act.descending), "which" in words(act.text)),
        [replace(fact, attribute=name) if fact.attribute == UNNAMED else fact for fact in facts],
        leaders[0].listing.row if len(leaders) == 1 else None,
    )


def _suiting(
    act: Compare, listings: Sequence[Listing], evidence: Sequence[Sequence[Evidence]]
) -> Comparison | None:
    """For "which is better for oily skin?", what each listing says of that, if any does."""
    if named := _BETTER_FOR.search(act.text):
        asked = f"good for {(purpose := named[1].strip(' ?.!'))}"
    elif "recommend" in act.text and (liked := [w for w in act.wishes if w.about is not WORD]):
        asked = purpose = liked[0].label
    else:
        return None
    question = ProductQuestion(f"is it {asked}", "", listings[0].index.vocabulary)
    found = to_the_point([answer([question], listing, is_polar=True) for listing in listings])
    is_told = any(not (each.is_silent or each.is_inexact) for each in found)
    if not is_told or {PRICE, RATING}.intersection(question.topic_names):
        return None
    facts = [fact for each in found for fact in each.facts]
    suited = [at for at, each in enumerate(found) if each.holds or _is_filed_for_it(each)]
    if suited and len(found) > _FEW:
        pick = _recommendation([listings[at] for at in suited], [evidence[at] for at in suited])
        pick = Recommendation(pick.listing, [PURPOSE], purpose=purpose)
        return Comparison(pick, facts, pick.listing.row)
    return Comparison(Ranking(found), facts, listings[suited[0]].row if len(suited) == 1 else None)


def _is_filed_for_it(found: Answer) -> bool:
    """By its title, or "Activity: Hiking". Prose with the same words may be denying them."""
    [finding, *_] = found.findings
    is_a_use = found.listing.role(finding.fact.attribute) == USE.name
    is_filed = finding.fact.field == TITLE or (is_a_use and finding.fact.field == DETAILS)
    return is_filed and not finding.is_inexact


def _stating(found: Sequence[Answer]) -> list[Answer]:
    return [each for each in found if each.facts[0].value is not None]


def _with_figures(found: Sequence[Answer]) -> list[Answer]:
    return [each for each in found if _figures(each.facts[0], each.listing)]


def _questions(act: Compare, listing: Listing) -> list[ProductQuestion]:
    """In "which has the longer battery life?" the name decides, and else the reader's measure."""
    vocabulary = listing.index.vocabulary
    said, hinted = (questions_of(each, vocabulary) for each in (act, replace(act, text="")))
    mentions = [mention for question in said for mention in question.mentions]
    if act.descending is None:
        return said if mentions or act.wishes or not hinted else hinted
    topics = {m.topic.name for m in mentions if m.is_named} or {m.topic.name for m in mentions}
    if len(topics) != 1:
        return hinted or said
    # The other words may tell the seat's height from the back's.
    others = (word for at, word in enumerate(said[0].words) if said[0].terms[at] in said[0].rest)
    keys = {term for name in listing.product.details for term in vocabulary.spoken(name)}
    part = [word for word in others if vocabulary.normaliser.term(word) in keys]
    return [ProductQuestion(" ".join(["what", *part, *topics]), "", vocabulary)]


def _leaders(found: Sequence[Answer], question: ProductQuestion, most_wins: bool) -> list[Answer]:
    """Of a few products, all must state the figure. Of a whole page, two will do."""
    if len(stating := _with_figures(found)) < (len(found) if len(found) <= _FEW else 2):
        return []
    found = stating
    figures = [_figures(each.facts[0], each.listing) for each in found]
    wanted = {dimension for topic in question.topics for dimension in topic.dimensions}
    shared = [name for name in figures[0] if all(name in each for each in figures)]
    is_sole = len(shared) == 1 and found[0].facts[0].attribute != MATERIAL.name  # Not its shares.
    if not (shared := [name for name in shared if name in wanted] or shared * is_sole):
        return []
    numbers = [each[shared[0]] for each in figures]
    best = (max if most_wins else min)(numbers)
    slack = 0 if isinstance(found[0].facts[0].value, float) else _SAME_FIGURE
    return [a for a, n in zip(found, numbers, strict=True) if math.isclose(n, best, rel_tol=slack)]


def _figures(fact: Fact, listing: Listing) -> Figures:
    """Sides are multiplied, to compare only with their like. Other figures must stand alone."""
    if fact.value is None:
        return {}
    if not isinstance(fact.value, str):
        return {(listing.product.currency or "") if fact.field == PRICE else fact.field: fact.value}
    vocabulary, found = listing.index.vocabulary, dict[str, list[float]]()
    if fact.attribute == "sun protection" and len(factors := re.findall(r"\d+", fact.value)) == 1:
        return {fact.attribute: float(factors[0])}
    named = (s for s in fact.value.split(". ") if listing.read(s).named == {fact.attribute})
    text = next((each for each in named if listing.read(each).dimensions), fact.value)
    box = fact.attribute.endswith("dimensions") and _BOX.search(_AXIS.sub("", fact.value))
    sides = re.findall(_SIDE, box[0]) if box else []
    text = " ".join(side + (unit or sides[-1][1]) for side, unit in sides) or text
    said = words(f"{text} {fact.attribute.rpartition('(')[2]}")  # Its name may hold the unit.
    for unit, number in measures_in(said, vocabulary.units, vocabulary.normaliser.term):
        found.setdefault(unit.dimension, []).append(number)
    if sides and "length" in found:
        return {f"{len(sides)} sides, {'package' in fact.attribute}": math.prod(found["length"])}
    return {name: each[0] for name, each in found.items() if _are_close(min(each), max(each))}


def _are_close(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_SAME_FIGURE)


def _differences(listings: Sequence[Listing]) -> Differences:
    stated = [{_name(fact, each): fact for fact in each.highlights()} for each in listings]
    table, differing, partial = {}, [], []
    for name in dict.fromkeys(name for facts in stated for name in facts):
        pairs = [(facts.get(name), each) for facts, each in zip(stated, listings, strict=True)]
        known = [(fact, each) for fact, each in pairs if fact and fact.value is not None]
        if not known:
            continue
        label = known[0][0].attribute
        table[label] = [fact or each.unknown(label) for fact, each in pairs]
        if not all(_are_alike(*known[0], *other) for other in known[1:]):
            differing.append(label)
        elif len(known) < len(listings):
            partial.append(label)
    telling = {name: table[name] for name in (*differing, *partial)}
    distinctions, room = list[Fact](), _ROOM_FOR_PROSE // len(listings)
    for listing in listings if len(listings) <= _FEW else ():
        others = (p.text for each in listings if each is not listing for p in each.passages)
        points = listing.selling_points(others, room)
        if not points and any(e.product.title != listing.product.title for e in listings):
            points = listing.selling_points((), room)  # A blank would say that it has none.
        distinctions += (replace(each, attribute=DESCRIPTION) for each in points)
    extremes = [
        _extreme(listings, PRICE, most_wins=False),
        _extreme(listings, RATING, most_wins=True),
    ]
    led = [each for each in extremes if 0 < len(each.leaders) < len(each.stating)]
    return Differences(listings, telling or table, differing, partial, distinctions, led)


def _extreme(listings: Sequence[Listing], topic: str, *, most_wins: bool) -> Ranking:
    question = ProductQuestion(f"what {topic}", "", listings[0].index.vocabulary)
    found = [answer([question], listing, is_polar=False) for listing in listings]
    return Ranking(found, _leaders(found, question, most_wins), most_wins)


def _name(fact: Fact, listing: Listing) -> str:
    """One product's "Item Weight" is another's "Weight"."""
    role = listing.role(fact.attribute)
    return role if role in ("weight", "capacity", "warranty", "color") else fact.attribute


def _are_alike(fact: Fact, listing: Listing, other: Fact, its_listing: Listing) -> bool:
    figures, others = _figures(fact, listing), _figures(other, its_listing)
    if not (isinstance(fact.value, str) and isinstance(other.value, str)):
        return figures == others
    units = listing.index.vocabulary.units.meanings
    said, its_words = words(fact.value), words(other.value)
    is_bare = all(len(each) == 2 and each[1] in units for each in (said, its_words))
    is_same_figure = any(
        _are_close(figures[name], others[name]) for name in figures.keys() & others
    )
    return said == its_words or (is_bare and is_same_figure)


def _recommendation(
    listings: Sequence[Listing], evidence: Sequence[Sequence[Evidence]]
) -> Recommendation:
    """The one that meets most wishes, then the best rated, then the cheapest.

    If each falls short of some wish, the page's order knows best which comes closest.
    """
    merits = {WISHES: [float(sum(_MERIT.get(e.status, 0) for e in each)) for each in evidence]}
    for fact_of, sign in ((Listing.rating, 1), (Listing.price, -1)):
        figures = [_figures(fact_of(each), each) for each in listings]
        if all(each and each.keys() == figures[0].keys() for each in figures):
            numbers = [sign * number for each in figures for number in each.values()]
            merits[fact_of(listings[0]).attribute] = numbers
    by_product = list(zip(*merits.values(), strict=True))
    place = by_product.index(max(by_product))
    if any(each.status != MET for each in evidence[place]):
        place = merits[WISHES].index(max(merits[WISHES]))
    reasons = [name for name, each in merits.items() if sorted(each)[-2:][0] < each[place]]
    return Recommendation(listings[place], reasons)
