"""Answers to questions about products, in words and as the facts that they rest on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.belief.lexical import alternatives
from verbatim.dialogue import telling
from verbatim.dialogue.facts import DESCRIPTION, DETAILS, FEATURES, Finding, Listing
from verbatim.dialogue.reply import Fact
from verbatim.dialogue.wording import Wording, cut
from verbatim.index.snapshot import Snapshot
from verbatim.language.acts import Ask
from verbatim.text.attributes import WORD

_MOST_BULLETS_TOLD, _LONGEST_BULLET, _MOST_WORDS_ECHOED = 3, 160, 4


class Answer(NamedTuple):
    message: str
    facts: list[Fact]
    winner: int | None = None
    """The row that a comparison names as the best."""


def answer(ask: Ask, listings: Sequence[Listing], index: Snapshot, wording: Wording) -> Answer:
    """Only an answer about one product says yes or no, or quotes its bullets."""
    is_single = len(listings) == 1
    says_yes_or_no = is_single and ask.is_yes_or_no
    parts = [
        _description(listing, is_single, wording)
        if ask.is_open
        else _worded(_findings(ask, listing, index), listing, says_yes_or_no, wording)
        for listing in listings
    ]
    facts = [fact for part in parts for fact in part.facts]
    told = [part.message for part in parts if any(fact.value is not None for fact in part.facts)]
    if len(parts) - len(told) < 2 or ask.is_open:
        return Answer(" ".join(part.message for part in parts), facts)
    unstated = wording.listed([*dict.fromkeys(f.attribute for f in facts if f.value is None)], "or")
    rest = wording.say("unstated", "others" if told else "all", attribute=unstated)
    return Answer(" ".join([*told, rest]), facts)


def _findings(ask: Ask, listing: Listing, index: Snapshot) -> list[Finding]:
    """What was asked about. Of a question's plain words, most are only its phrasing."""
    words = [wish for wish in ask.wishes if wish.about is WORD]
    asked = [Finding(listing.attribute(name)) for name in ask.attributes]
    tested = [listing.test(wish) for wish in ask.wishes if wish.about is not WORD]
    is_gauge = all(name in index.vocabulary.measures for name in ask.attributes)
    detail = listing.detail_named([term for wish in words for term in wish.terms])
    measured = (listing.in_unit(wish.said) for wish in words if not (asked or tested))
    if detail := detail or next(filter(None, measured), None):
        # In "how long does the battery last?", the detail is the answer and the length is not.
        return _distinct([Finding.of_detail(detail), *([] if is_gauge else _known(asked)), *tested])
    if not (asked or _known(tested)) and (hint := _related_detail(ask, listing, index)):
        return [hint]
    found = [] if _known(asked) or tested else _known([listing.test(w, words) for w in words])
    if (asked or tested) and not (found and is_gauge):
        return _distinct(asked + tested)
    said = dict.fromkeys(word for wish in words for word in wish.said.split())
    if len(found) < len(words):  # That it has peanuts doesn't make it "safe for a peanut allergy".
        found = [Finding(each.fact) for each in found]
    return _distinct(found) or [Finding(listing.unknown(" ".join([*said][:_MOST_WORDS_ECHOED])))]


def _related_detail(ask: Ask, listing: Listing, index: Snapshot) -> Finding | None:
    """A yes-or-no detail that bears on the question, as "Waterproof" does on rain."""
    runs = (run for wish in ask.wishes for _, run in alternatives(wish, index) if len(run) == 1)
    details = map(Finding.of_detail, filter(None, map(listing.detail_named, runs)))
    return next((Finding(each.fact) for each in details if each.holds is not None), None)


def _known(findings: list[Finding]) -> list[Finding]:
    return [each for each in findings if each.fact.value is not None]


def _distinct(findings: list[Finding]) -> list[Finding]:
    """One passage is quoted once, though two details may have the same value."""

    def content(fact: Fact) -> object:
        is_passage = fact.value is not None and fact.field != DETAILS
        return fact.value if is_passage else fact

    return list({content(each.fact): each for each in findings}.values())


def _worded(findings: list[Finding], listing: Listing, is_polar: bool, wording: Wording) -> Answer:
    """It says yes or no only if the findings agree."""
    verdicts = {each.holds for each in findings if is_polar and each.holds is not None}
    sentences = [wording.say("yes" if holds else "no") for holds in verdicts if len(verdicts) == 1]
    sentences += [telling.sentence(each.fact, listing.product, wording) for each in findings]
    return Answer(" ".join(sentences), [each.fact for each in findings])


def _description(listing: Listing, is_single: bool, wording: Wording) -> Answer:
    product = listing.product
    facts = [fact for fact in listing.summary() if fact.value is not None]
    if told := telling.listed(facts, product, wording):
        opening = wording.say("description", title=product.title, facts=told)
    else:
        opening = wording.say("description.bare", name=product.title)
    field = FEATURES if product.features else DESCRIPTION
    texts = (product.features or [product.description])[:_MOST_BULLETS_TOLD] if is_single else []
    bullets = [cut(text, _LONGEST_BULLET) for text in texts if text]
    message = " ".join([opening, *(f"{text.rstrip('.')}." for text in bullets)])
    return Answer(message, facts + [Fact(product.id, field, text, field) for text in bullets])
