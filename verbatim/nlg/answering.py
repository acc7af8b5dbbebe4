"""Answers to questions about products, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.claims.passages import DESCRIPTION, FEATURES
from verbatim.dialogue.answering import Answer
from verbatim.dialogue.facts import UNNAMED
from verbatim.nlg import telling
from verbatim.nlg.wording import Wording, cut, short

MOST_PRODUCTS_TOLD = 5

_LONGEST_BULLET = 160


def worded(answers: Sequence[Answer], wording: Wording) -> str:
    """The listings that say nothing share one sentence."""
    silent = [each for each in answers if _is_silent(each)]
    told = [each for each in answers if len(silent) < 2 or not _is_silent(each)]
    sentences = list(_verdict(answers, wording))
    if len(told) > 2 and any(each.holds for each in told):
        told = sorted((e for e in told if e.holds is not False), key=lambda e: not e.holds)
    sentences += [s for each in told[:MOST_PRODUCTS_TOLD] for s in _sentences(each, wording)]
    if len(told) > MOST_PRODUCTS_TOLD:
        sentences.append(wording.say("answered.more"))
    if len(silent) > 1:
        names = list(dict.fromkeys(fact.attribute for each in silent for fact in each.facts))
        key = "unanswered" if UNNAMED in names else "unstated"
        attribute = wording.listed(names, "or")
        sentences.append(wording.say(key, "others" if told else "all", attribute=attribute))
    if any(finding.is_for_allergy for each in answers for finding in each.findings):
        sentences.append(wording.say("answered.allergy"))
    return " ".join(sentences)


def _verdict(answers: Sequence[Answer], wording: Wording) -> Iterator[str]:
    """Yes or no for one product, and for several, which of them it is true of."""
    verdicts = {each.holds for each in answers}
    if verdicts in ({True}, {False}):
        one, every = ("yes", "answered.all") if True in verdicts else ("no", "answered.none")
        yield wording.say(one if len(answers) == 1 else every)
    elif titles := [short(each.listing.product.title) for each in answers if each.holds]:
        yield wording.say("answered.some", titles=wording.listed(titles))


def _is_silent(answer: Answer) -> bool:
    return not answer.is_description and all(fact.value is None for fact in answer.facts)


def _sentences(answer: Answer, wording: Wording) -> Iterator[str]:
    if answer.is_description:
        yield from _description(answer, wording)
        return
    product = answer.listing.product
    stated = [f for f in answer.findings if f.fact != answer.listing.unknown(UNNAMED)]
    # One passage may answer both halves of a question.
    yield from dict.fromkeys(telling.sentence(f, product, wording) for f in stated)
    if len(stated) < len(answer.findings):
        yield wording.say("unanswered", "rest" if stated else "", title=product.title)


def _description(answer: Answer, wording: Wording) -> Iterator[str]:
    product = answer.listing.product
    bullets = [fact for fact in answer.facts if fact.field in (FEATURES, DESCRIPTION)]
    if told := telling.listed([f for f in answer.facts if f not in bullets], product, wording):
        yield wording.say("description", title=product.title, facts=told)
    else:
        yield wording.say("description.bare", name=cut(product.title, _LONGEST_BULLET))
    yield from (f"{cut(str(each.value), _LONGEST_BULLET).rstrip('.')}." for each in bullets)
