"""Answers to questions about products, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verbatim.claims.passages import DESCRIPTION, DETAILS, FEATURES
from verbatim.dialogue.answering import Answer
from verbatim.dialogue.facts import NOT_MADE, SOLD_OUT, UNNAMED, VARIANTS
from verbatim.index.extract.details import flag_of
from verbatim.nlg import telling
from verbatim.nlg.wording import Wording, cut, short, told_apart

MOST_PRODUCTS_TOLD, _MOST_QUOTED, _MOST_NAMED = 5, 3, 6

_LONGEST_BULLET, _LONGEST_NAME = 200, 50


def worded(answers: Sequence[Answer], wording: Wording, page: Sequence[str] = ()) -> str:
    """The listings that say nothing share one sentence. `page` has the ids on show."""
    silent = [each for each in answers if each.is_silent]
    told = [each for each in answers if len(silent) < 2 or not each.is_silent]
    sentences = list(_verdict(answers, wording, page))
    is_for_allergy = any(finding.is_for_allergy for each in answers for finding in each.findings)
    if len(answers) > _MOST_QUOTED and not is_for_allergy and {e.holds for e in answers} == {False}:
        return " ".join(sentences)
    exact = [each for each in told if not (each.is_silent or each.is_inexact or _fails(each))]
    if len(told) > 2 and answers[0].is_polar and exact and not is_for_allergy:
        silent = silent if len(exact) + len(silent) == len(answers) else []
        told = sorted(exact, key=lambda each: not each.holds)
    if len(answers) > 2 and not all(each.is_silent or _is_unavailable(each) for each in told):
        told = [each for each in told if each.is_description or not _is_unavailable(each)]
    if any(each.holds for each in told) and not is_for_allergy:
        quoting = [each for each in told if each.facts[0].field in telling.QUOTED]
        if len(quoting) > 2 or len(told) > _MOST_QUOTED:
            if unsure := [each for each in quoting if each.holds is None]:
                sentences.append(_naming("answered.mentioned", unsure, wording, page))
            return " ".join([*sentences, wording.say("answered.ask")]).replace("….", "…")
    if len(answers) > 1 and sentences:  # The verdict has read their titles out.
        told = [e for e in told if not (e.holds and e.facts[0].value == e.listing.product.title)]
    sentences += _of_each(told, wording)
    if len(silent) > 1:
        names = list(dict.fromkeys(fact.attribute for each in silent for fact in each.facts))
        key = "unanswered" if UNNAMED in names else "unstated"
        attribute = wording.listed(names, "or")
        sentences.append(
            wording.say(
                key, "all" if len(silent) == len(answers) else "others", attribute=attribute
            )
        )
    if is_for_allergy:
        sentences.append(wording.say("answered.allergy"))
    return " ".join(sentences)


def _of_each(answers: Sequence[Answer], wording: Wording) -> Iterator[str]:
    """What several listings say alike is said once, and only a few are quoted."""
    alike: dict[object, list[Answer]] = {}
    for answer in answers:
        told = [each._replace(fact=replace(each.fact, id="")) for each in answer.findings]
        alike.setdefault(told[0] if _is_plain(answer) else id(answer), []).append(answer)
    is_quoted = any(fact.field in telling.QUOTED for each in answers for fact in each.facts)
    most = _MOST_QUOTED if is_quoted and len(answers) > _MOST_QUOTED + 1 else MOST_PRODUCTS_TOLD
    for group in list(alike.values())[:most]:
        if len(group) == 1 or group[0].is_silent:
            yield from (said for each in group for said in _sentences(each, wording))
            continue
        [finding], names = group[0].findings, _names(group, wording)
        key = "passage" if finding.fact.field in telling.QUOTED else "fact"
        key = "unlisted" if finding.absent_from else key
        attribute, value = finding.fact.attribute, finding.fact.value
        yield wording.say(
            f"{key}.several",
            titles=names,
            attribute=attribute,
            value=value,
            list=finding.absent_from,
        )
    if len(alike) > most:
        yield wording.say("answered.more")


def _is_plain(answer: Answer) -> bool:
    """Whether it is one value or quote, and no flag, item or option."""
    if len(answer.findings) != 1 or answer.is_description or answer.findings[0].purpose:
        return False
    [finding] = answer.findings
    is_special = finding.options or finding.is_an_item or flag_of(str(finding.fact.value))
    return finding.fact.field in ("", DETAILS, *telling.QUOTED) and not is_special


def _fails(answer: Answer) -> bool:
    return any(finding.holds is False for finding in answer.findings)


def _verdict(answers: Sequence[Answer], wording: Wording, page: Sequence[str]) -> Iterator[str]:
    """Yes or no for one product, and for several, which of them it is true of."""
    verdicts, told = {each.holds for each in answers}, [e for e in answers if not e.is_silent]
    if verdicts in ({True}, {False}):
        one, every = ("yes", "answered.all") if True in verdicts else ("no", "answered.none")
        yield wording.say(one if len(answers) == 1 else every, "two" * (len(answers) == 2))
    elif len(answers) == 1 and [each.is_partly for each in answers[0].findings] == [True]:
        yield wording.say("partly")
    elif holding := [each for each in answers if each.holds]:
        others = {each.listing.product.title for each in answers if not each.holds}
        has_twins = any(each.listing.product.title in others for each in holding)
        yield _naming("answered.some", holding, wording, page, has_twins)
    elif answers[1:] and told and all(e.is_polar and (e.is_inexact or _fails(e)) for e in told):
        yield wording.say("answered.unconfirmed")


def _is_unavailable(answer: Answer) -> bool:
    return all(f.field == VARIANTS and f.value in (SOLD_OUT, NOT_MADE) for f in answer.facts)


def _naming(
    key: str,
    answers: Sequence[Answer],
    wording: Wording,
    page: Sequence[str],
    has_twins: bool = False,
) -> str:
    """By their numbers on the page, if their names are too long or are shared with others."""
    places = [page.index(id_) + 1 for a in answers if (id_ := a.listing.product.id) in page]
    names = _names(answers, wording)
    if len(places) == len(answers) > (0 if has_twins else 1 if "…" in names else _MOST_QUOTED):
        return wording.say(
            f"{key}.places",
            "one" * (len(places) == 1),
            places=wording.listed([*map(str, sorted(places))]),
        )
    return wording.say(key, titles=names)


def _names(answers: Sequence[Answer], wording: Wording) -> str:
    titles = [each.listing.product.title for each in answers]
    brief = [cut(short(title), _LONGEST_NAME) for title in titles]
    names = [*dict.fromkeys(brief if len(set(brief)) == len(set(titles)) else told_apart(titles))]
    rest = [wording.say("recap.more", count=len(names) - _MOST_NAMED + 1)]
    return wording.listed(names if len(names) <= _MOST_NAMED else names[: _MOST_NAMED - 1] + rest)


def _sentences(answer: Answer, wording: Wording) -> Iterator[str]:
    if answer.is_description:
        yield from _description(answer, wording)
        return
    product = answer.listing.product
    stated = [f for f in answer.findings if f.fact.attribute != UNNAMED]
    unstated = [each for each in stated if each.fact.value is None]
    for lacking in dict.fromkeys(each.absent_from for each in unstated):  # They share a sentence.
        alike = [each for each in unstated if each.absent_from == lacking]
        things = wording.listed([*dict.fromkeys(each.fact.attribute for each in alike)], "or")
        joint = alike[0]._replace(fact=replace(alike[0].fact, attribute=things))
        stated = [*(each for each in stated if each not in alike), joint] if alike[1:] else stated
    # One passage may answer both halves of a question.
    told = {each.fact: each for each in stated}
    for at, finding in enumerate(told.values()):
        if at and finding.fact.field in telling.QUOTED and not finding.is_an_item:
            yield wording.say("passage.more", value=finding.fact.value)
        elif finding.is_loose:
            yield wording.say("passage.near", title=product.title, value=finding.fact.value)
        else:
            yield telling.sentence(finding, product, wording)
    if (unanswered := [f for f in answer.findings if f.fact.attribute == UNNAMED]) and not stated:
        yield wording.say("unanswered", title=product.title)
    elif unanswered:
        statement = wording.listed([each.statement for each in unanswered], "or")
        is_named = all(each.statement for each in unanswered)
        yield wording.say("unanswered", "whether" if is_named else "rest", statement=statement)


def _description(answer: Answer, wording: Wording) -> Iterator[str]:
    product = answer.listing.product
    bullets = [fact for fact in answer.facts if fact.attribute in (FEATURES, DESCRIPTION)]
    facts = [fact for fact in answer.facts if fact not in bullets and fact.value is not None]
    if answer.facts and answer.facts[0].value is None:
        yield wording.say("description.instead")
    yield from telling.described(facts, product, "description", wording)
    for each in bullets:
        yield f"{cut(str(each.value), _LONGEST_BULLET).rstrip('.!;')}.".replace("….", "…")
