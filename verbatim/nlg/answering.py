"""Answers to questions about products, in words and as the facts that they rest on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.dialogue.facts import DESCRIPTION, FEATURES, Finding, Listing
from verbatim.dialogue.inquiry import findings
from verbatim.dialogue.reply import Fact
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlg import telling
from verbatim.nlg.wording import Wording, cut
from verbatim.nlu.acts import Ask

_MOST_BULLETS_TOLD, _LONGEST_BULLET = 3, 160


class Answer(NamedTuple):
    message: str
    facts: list[Fact]


def answer(ask: Ask, listings: Sequence[Listing], index: Snapshot, wording: Wording) -> Answer:
    """Only an answer about one product says yes or no, or quotes its bullets."""
    is_single = len(listings) == 1
    says_yes_or_no = is_single and ask.is_yes_or_no
    parts = [
        _description(listing, is_single, wording)
        if ask.is_open
        else _worded(findings(ask, listing, index), listing, says_yes_or_no, wording)
        for listing in listings
    ]
    facts = [fact for part in parts for fact in part.facts]
    told = [part.message for part in parts if any(fact.value is not None for fact in part.facts)]
    if len(parts) - len(told) < 2 or ask.is_open:
        return Answer(" ".join(part.message for part in parts), facts)
    unstated = wording.listed([*dict.fromkeys(f.attribute for f in facts if f.value is None)], "or")
    rest = wording.say("unstated", "others" if told else "all", attribute=unstated)
    return Answer(" ".join([*told, rest]), facts)


def _worded(found: list[Finding], listing: Listing, is_polar: bool, wording: Wording) -> Answer:
    """It says yes or no only if the findings agree."""
    verdicts = {each.holds for each in found if is_polar and each.holds is not None}
    sentences = [wording.say("yes" if holds else "no") for holds in verdicts if len(verdicts) == 1]
    sentences += [telling.sentence(each.fact, listing.product, wording) for each in found]
    return Answer(" ".join(sentences), [each.fact for each in found])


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
