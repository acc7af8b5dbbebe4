"""What the listings have to say to a shopper's questions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.claims.passages import DESCRIPTION, DETAILS, FEATURES
from verbatim.claims.questions import LEAD, MOST_QUESTIONS, ProductQuestion, questions_in
from verbatim.dialogue.explaining import verdict_on
from verbatim.dialogue.facts import UNNAMED, Finding, Listing
from verbatim.dialogue.inquiry import findings
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import INGREDIENTS
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import Ask
from verbatim.nlu.wish import Wish
from verbatim.ranking.stock import Stock
from verbatim.text.attributes import BRAND, PRICE, USE, WEARER
from verbatim.text.vocabulary import Vocabulary

_ROOM_FOR_PROSE, _MOST_WEIGHED = 200, 10
_NAMING = re.compile(
    rf"{LEAD}(?:(?:what|how) about|do you (?:have|sell|carry|stock)) (?:the|it)\b(?! in\b)",
    re.IGNORECASE,
)
_WHICH_OF_THEM = re.compile(
    r"\b(?:(?P<opening>do|does|are|is) (?:any|either|all(?= of))|which|^any)(?: ones?)?"
    r"(?: of (?:these|them|those))?(?: (?:actually|really|also|even|still))?(?(opening)|(?: "
    r"(?P<verb>is|are|can|will|would|do|does|has|have|(?:come|include|contain|work|fit|take|run"
    r"|use)s?)|(?<= these)|(?<= them)))\b",
    re.IGNORECASE,
)
_ASKS_FOR_MERITS = re.compile(
    r"\bworth (?:it|the|that|buying)\b|\bget for the\b"
    r"|\bwhy\b.* (?:expensive|pricey|costs? so much|dear)\b"
)
_IS_UP_TO = re.compile(r"\b(?:(?:good|ok|okay|fine|enough) for|it (?:run|handle))\b", re.IGNORECASE)
_SPOKEN = {PRICE.name: "price", USE.name: "uses", WEARER.name: "gender"}


class Answer(NamedTuple):
    """About one product: a finding for each thing asked, or else a description."""

    listing: Listing
    findings: list[Finding]
    is_description: bool = False
    is_polar: bool = False
    """Whether a yes or a no was asked for."""

    @property
    def holds(self) -> bool | None:
        """Yes or no, if that goes for all that was asked."""
        verdicts = {finding.holds for finding in self.findings}
        return verdicts.pop() if len(verdicts) == 1 else None

    @property
    def is_silent(self) -> bool:
        is_told = any(each.fact.value is not None or each.absent_from for each in self.findings)
        return not (self.is_description or is_told)

    @property
    def is_inexact(self) -> bool:
        """Whether what is told lacks some of what was asked."""
        return any(each.is_inexact for each in self.findings)

    @property
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys(finding.fact for finding in self.findings))


def answers(ask: Ask, listings: Sequence[Listing], allergens: Sequence[str] = ()) -> list[Answer]:
    """`allergens` are the shopper's. Only a description of one product quotes its bullets."""
    is_single = len(listings) == 1
    ask = ask if is_single else replace(ask, text=_WHICH_OF_THEM.sub(_of_one, ask.text))
    questions = questions_of(ask, listings[0].index.vocabulary)
    is_general = is_single and _only_names(ask, questions, listings[0])
    if is_general or not questions or _ASKS_FOR_MERITS.search(ask.text.lower()):
        return [_description(listing, is_single) for listing in listings]
    found = [answer(questions, each, is_polar=True, allergens=allergens) for each in listings]
    is_of_a_task = is_single and _IS_UP_TO.search(ask.text) and found[0].is_silent
    if is_of_a_task and listings[0].named_detail("processor"):
        told = _description(listings[0], is_single)  # Its figures let the shopper judge.
        return [told._replace(findings=[*found[0].findings, *told.findings])]
    if brands := [wish for wish in ask.wishes if wish.about is BRAND and len(questions) == 1]:
        found = [_of_brand(brands, each) if each.is_silent else each for each in found]
    if len(questions) == 1:
        found = [_like_the_others(each, found) if each.is_silent else each for each in found]
    if len(found) > 2 and len(questions) == 1 and found[0].is_polar:
        return to_the_point(found)
    seen = {topic for each in questions for topic in each.topic_names}
    seen |= {"size"} if "dimensions" in seen and listings[0].product.variants else set()
    is_plain = seen.isdisjoint(("warranty", "fit"))  # The "how long" of a warranty is no length.
    is_plain &= all(wish.is_number for wish in ask.wishes)  # Nor is that of a battery.
    if is_plain and not ask.is_yes_or_no and all(each.is_silent for each in found):
        hints = _hints(ask, listings[0].index.vocabulary)
        hinted = [each for each in hints if seen.isdisjoint(each.topic_names)]
        retried = [answer(hinted, each, is_polar=False) for each in listings]
        return found if all(each.is_silent for each in retried) else retried
    return found


def singled_out(ask: Ask, rows: list[int], stock: Stock, index: Snapshot) -> list[int]:
    """The only one of several products for which the answer is yes, or else all of them."""
    listings = [Listing(row, stock.variant(row, index.product_at(row)), index) for row in rows]
    found = answers(ask, listings) if ask.wishes and len(rows) <= _MOST_WEIGHED else []
    told = [each for each in found if not each.is_silent]
    affirmed = [each for each in told if each.holds or (each.holds is None and not told[1:])]
    return [affirmed[0].listing.row] if len(affirmed) == 1 else rows


def answer(
    questions: Sequence[ProductQuestion],
    listing: Listing,
    is_polar: bool,
    allergens: Sequence[str] = (),
) -> Answer:
    found = [each for question in questions for each in findings(question, listing, allergens)]
    if not is_polar:
        return Answer(listing, [each._replace(holds=None) for each in found])
    is_open = any(each.is_open_ended or each.is_either_or for each in questions)
    return Answer(listing, found, is_polar=not is_open)


def questions_of(ask: Ask, vocabulary: Vocabulary) -> list[ProductQuestion]:
    """None if it asks for a description. If its text asks nothing, its attributes and wishes do."""
    found = questions_in(ask.text, vocabulary)
    if found and not (ask.is_open and all(map(_is_idle, found))):
        return [each for each in found if not _is_idle(each)] or found
    said = " ".join(wish.said or wish.value for wish in ask.wishes if not wish.is_number)
    hinted = _hints(ask, vocabulary, said)
    return [each for each in hinted if each.content or each.topics]


def _only_names(ask: Ask, questions: Sequence[ProductQuestion], listing: Listing) -> bool:
    """As "what about the Acme kettle?" does."""
    name = listing.read(f"{listing.product.brand} {listing.product.title}").content
    is_whole = all(name.issuperset(each.content.values()) for each in questions)
    return is_whole and bool(_NAMING.match(ask.text))


def to_the_point(found: list[Answer]) -> list[Answer]:
    """Beside a product that has a "snooze button", a passage on some other button is no answer."""
    is_met = any(not (each.is_silent or each.is_inexact) for each in found)
    for at, (listing, [first, *_], *_) in enumerate(found):
        is_stray = first.is_loose or (is_met and first.is_inexact and first.holds is None)
        if is_stray and first.fact.field in (FEATURES, DESCRIPTION):
            found[at] = Answer(listing, [Finding(listing.unknown(UNNAMED))])
    return found


def _of_brand(brands: Sequence[Wish], silent: Answer) -> Answer:
    listing = silent.listing
    is_one = any(verdict_on(wish, listing.row, None, listing.index).holds for wish in brands)
    own = [f for f in listing.summary() if f.attribute == BRAND.name and f.value]
    return (
        silent._replace(findings=[Finding(own[0], is_one)]) if own and silent.is_polar else silent
    )


def _like_the_others(silent: Answer, found: Sequence[Answer]) -> Answer:
    """Where one product's "Gpu" answers, so does another's."""
    facts = (f.fact for each in found for f in each.findings if f.holds and not f.is_an_item)
    names = {fact.attribute for fact in facts if fact.field == DETAILS} - {INGREDIENTS}
    own = [f for f in silent.listing.summary() if f.attribute in names and f.value is not None]
    return silent._replace(findings=[Finding(own[0], is_inexact=True)]) if own else silent


def _of_one(which: re.Match[str]) -> str:
    """Of each product, "which of these has" asks "does it have"."""
    verb = (which["verb"] or which["opening"] or "is").lower()
    if verb in ("is", "are", "can", "will", "would", "do", "does"):
        return {"are": "is", "do": "does"}.get(verb, verb) + " it"
    return f"does it {'have' if verb == 'has' else verb.removesuffix('s')}"


def _hints(ask: Ask, vocabulary: Vocabulary, *more: str) -> list[ProductQuestion]:
    """For the attributes that the reader saw, as it may even through a typo."""
    names = [*ask.attributes, *(wish.attribute for wish in ask.wishes if wish.is_number), *more]
    texts = (f"what {_SPOKEN.get(name, name)}" for name in names[:MOST_QUESTIONS])
    return [ProductQuestion(text, "", vocabulary) for text in texts]


def _is_idle(question: ProductQuestion) -> bool:
    """As a remark on a product is."""
    is_chatter = question.vocabulary.chatter.issuperset(question.content.values())
    return is_chatter and not (question.topics or question.opens_as_one)


def _description(listing: Listing, is_single: bool) -> Answer:
    facts = [fact for fact in listing.highlights() if fact.value is not None]
    facts += listing.selling_points([listing.product.title], _ROOM_FOR_PROSE * is_single)
    return Answer(listing, list(map(Finding, facts)), is_description=True)
