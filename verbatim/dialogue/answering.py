"""What the listings have to say to a shopper's questions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from verbatim.claims.passages import DESCRIPTION, FEATURES, TITLE
from verbatim.claims.questions import MOST_QUESTIONS, ProductQuestion, questions_in
from verbatim.dialogue.facts import UNNAMED, Finding, Listing
from verbatim.dialogue.inquiry import findings
from verbatim.dialogue.reply import Fact
from verbatim.nlu.acts import Ask
from verbatim.text.attributes import PRICE, USE, WEARER
from verbatim.text.vocabulary import Vocabulary

_MOST_BULLETS_TOLD = 3
_WHICH_OF_THEM = re.compile(
    r"\b(?:which|(?P<opening>do|does|are|is) (?:any|either))"
    r"(?: ones?)?(?: of (?:these|them|those))?"
    r"(?: (?P<verb>is|are|can|has|have|comes?))?(?(verb)|(?(opening)|(?!)))\b",
    re.IGNORECASE,
)
_SPOKEN = {PRICE.name: "price", USE.name: "uses", WEARER.name: "gender"}


class Answer(NamedTuple):
    """About one product: a finding for each thing asked, or else a description."""

    listing: Listing
    findings: list[Finding]
    is_description: bool = False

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
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys(finding.fact for finding in self.findings))


def answers(ask: Ask, listings: Sequence[Listing], allergens: Sequence[str] = ()) -> list[Answer]:
    """`allergens` are the shopper's. Only a description of one product quotes its bullets."""
    is_single = len(listings) == 1
    is_which = not is_single and bool(_WHICH_OF_THEM.search(ask.text))
    ask = ask if is_single else replace(ask, text=_WHICH_OF_THEM.sub(_of_one, ask.text))
    if not (questions := questions_of(ask, listings[0].index.vocabulary)):
        return [_description(listing, is_single) for listing in listings]
    found = [answer(questions, each, is_polar=True, allergens=allergens) for each in listings]
    if is_which and len(questions) == 1 and any(each.holds for each in found):
        return [_if_on_point(each, questions[0]) for each in found]
    if not ask.is_yes_or_no and all(each.is_silent for each in found):
        hinted = _unseen_hints(ask, questions)
        retried = [answer(hinted, each, is_polar=False) for each in listings]
        if any(fact.value is not None for each in retried for fact in each.facts):
            return retried
    return found


def answer(
    questions: Sequence[ProductQuestion],
    listing: Listing,
    is_polar: bool,
    allergens: Sequence[str] = (),
) -> Answer:
    found = [each for question in questions for each in findings(question, listing, allergens)]
    return Answer(listing, found if is_polar else [each._replace(holds=None) for each in found])


def questions_of(ask: Ask, vocabulary: Vocabulary) -> list[ProductQuestion]:
    """None if it asks for a description. If its text asks nothing, its attributes and wishes do."""
    found = questions_in(ask.text, vocabulary)
    if found and not (ask.is_open and all(map(_is_idle, found))):
        return found
    said = " ".join(wish.said or wish.value for wish in ask.wishes if not wish.is_number)
    return _asking_for([*_attributes(ask), *filter(None, [said])], vocabulary)


def _if_on_point(found: Answer, question: ProductQuestion) -> Answer:
    """Beside a product that has a "snooze button", a passage on some other button is no answer."""
    said = {term for fact in found.facts for term in question.vocabulary.spoken(str(fact.value))}
    is_prose = all(fact.field in (FEATURES, DESCRIPTION) for fact in found.facts)
    if found.holds is None and is_prose and not said.issuperset(question.content.values()):
        return Answer(found.listing, [Finding(found.listing.unknown(UNNAMED))])
    return found


def _of_one(which: re.Match[str]) -> str:
    """Of each product, "which of these has" asks "does it have"."""
    verb = (which["verb"] or which["opening"]).lower()
    if verb.startswith(("ha", "come")):
        return "does it have" if verb.startswith("ha") else "does it come"
    return {"are": "is", "do": "does"}.get(verb, verb) + " it"


def _attributes(ask: Ask) -> list[str]:
    return [*ask.attributes, *(wish.attribute for wish in ask.wishes if wish.is_number)]


def _unseen_hints(ask: Ask, questions: Sequence[ProductQuestion]) -> list[ProductQuestion]:
    """For the attributes that the reader saw and the topics missed, as it may through a typo."""
    seen = {topic for question in questions for topic in question.topic_names}
    hinted = _asking_for(_attributes(ask), questions[0].vocabulary)
    return [each for each in hinted if seen.isdisjoint(each.topic_names)]


def _asking_for(attributes: Sequence[str], vocabulary: Vocabulary) -> list[ProductQuestion]:
    names = (_SPOKEN.get(name, name) for name in attributes[:MOST_QUESTIONS])
    return [ProductQuestion(f"what {name}", "", vocabulary) for name in names]


def _is_idle(question: ProductQuestion) -> bool:
    """As a remark on a product is."""
    is_chatter = question.vocabulary.chatter.issuperset(question.content.values())
    return is_chatter and not (question.topics or question.opens_as_one)


def _description(listing: Listing, is_single: bool) -> Answer:
    prose = [each for each in listing.passages if not each.key and each.field != TITLE]
    told = [each for each in prose if each.field == FEATURES] or prose
    facts = [fact for fact in listing.summary() if fact.value is not None]
    facts += map(listing.quote, told[: _MOST_BULLETS_TOLD * is_single])
    return Answer(listing, list(map(Finding, facts)), is_description=True)
