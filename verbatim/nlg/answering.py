"""Answers to questions about products, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.claims.passages import DESCRIPTION, FEATURES
from verbatim.dialogue.answering import Answer
from verbatim.dialogue.facts import NOT_MADE, SOLD_OUT, UNNAMED, VARIANTS
from verbatim.nlg import telling
from verbatim.nlg.wording import Wording, cut, short, told_apart

MOST_PRODUCTS_TOLD = 5

_LONGEST_BULLET, _LONGEST_NAME = 160, 50


def worded(answers: Sequence[Answer], wording: Wording) -> str:
    """The listings that say nothing share one sentence."""
    silent = [each for each in answers if each.is_silent]
    told = [each for each in answers if len(silent) < 2 or not each.is_silent]
    sentences = list(_verdict(answers, wording))
    if len(told) > 2 and any(each.holds for each in told):
        told = sorted((e for e in told if e.holds is not False), key=lambda e: not e.holds)
    if len(answers) > 2 and not all(each.is_silent or _is_unavailable(each) for each in told):
        told = [each for each in told if each.is_description or not _is_unavailable(each)]
    is_for_allergy = any(finding.is_for_allergy for each in answers for finding in each.findings)
    quoting = [each for each in told if any(fact.field in telling.QUOTED for fact in each.facts)]
    if len(quoting) > 2 and any(each.holds for each in told) and not is_for_allergy:
        if unsure := [each for each in quoting if each.holds is None]:
            sentences.append(wording.say("answered.mentioned", titles=_names(unsure, wording)))
        return " ".join([*sentences, wording.say("answered.ask")]).replace("….", "…")
    sentences += [s for each in told[:MOST_PRODUCTS_TOLD] for s in _sentences(each, wording)]
    if len(told) > MOST_PRODUCTS_TOLD:
        sentences.append(wording.say("answered.more"))
    if len(silent) > 1:
        names = list(dict.fromkeys(fact.attribute for each in silent for fact in each.facts))
        key = "unanswered" if UNNAMED in names else "unstated"
        attribute = wording.listed(names, "or")
        sentences.append(wording.say(key, "others" if told else "all", attribute=attribute))
    if is_for_allergy:
        sentences.append(wording.say("answered.allergy"))
    return " ".join(sentences)


def _verdict(answers: Sequence[Answer], wording: Wording) -> Iterator[str]:
    """Yes or no for one product, and for several, which of them it is true of."""
    verdicts = {each.holds for each in answers}
    if verdicts in ({True}, {False}):
        one, every = ("yes", "answered.all") if True in verdicts else ("no", "answered.none")
        yield wording.say(one if len(answers) == 1 else every)
    elif holding := [each for each in answers if each.holds]:
        yield wording.say("answered.some", titles=_names(holding, wording))


def _is_unavailable(answer: Answer) -> bool:
    return all(f.field == VARIANTS and f.value in (SOLD_OUT, NOT_MADE) for f in answer.facts)


def _names(answers: Sequence[Answer], wording: Wording) -> str:
    titles = [each.listing.product.title for each in answers]
    brief = [cut(short(title), _LONGEST_NAME) for title in titles]
    return wording.listed(brief if len(set(brief)) == len(set(titles)) else told_apart(titles))


def _sentences(answer: Answer, wording: Wording) -> Iterator[str]:
    if answer.is_description:
        yield from _description(answer, wording)
        return
    product = answer.listing.product
    stated = [f for f in answer.findings if f.fact != answer.listing.unknown(UNNAMED)]
    if len(stated) > 1 and all(f.absent_from == stated[0].absent_from != "" for f in stated):
        things = wording.listed([each.fact.attribute for each in stated], "or")
        yield wording.say(
            "unlisted", title=product.title, things=things, list=stated[0].absent_from
        )
    else:  # One passage may answer both halves of a question.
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
