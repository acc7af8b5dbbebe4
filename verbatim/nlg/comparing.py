"""Comparisons, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.dialogue.comparing import (
    MOST_COMPARED_IN_WORDS,
    PURPOSE,
    Comparison,
    Differences,
    Ranking,
    Recommendation,
)
from verbatim.dialogue.facts import PRICE, RATING, Listing
from verbatim.nlg import answering, telling
from verbatim.nlg.wording import Wording, short, told_apart


def worded(comparison: Comparison, wording: Wording) -> str:
    outcome = comparison.outcome
    if isinstance(outcome, Recommendation):
        return _recommendation(outcome, wording)
    if isinstance(outcome, Ranking):
        return " ".join(_ranking(outcome, wording))
    return " ".join(_differences(outcome, wording))


def _differences(found: Differences, wording: Wording) -> Iterator[str]:
    if found.is_instead:
        yield wording.say("compared.unstated")
    is_told = len(found.listings) <= MOST_COMPARED_IN_WORDS
    yield from (_verdict(each, wording) for each in found.extremes if found.asks_why or not is_told)
    if found.extremes and not is_told:
        yield wording.say("compared.fewer")
        return
    listings = found.listings
    names = (found.differing or found.partial)[: telling.MOST_FACTS_TOLD]
    titles = told_apart(list(dict.fromkeys(each.product.title for each in listings)))
    if not names and is_told and titles[1:]:
        yield wording.say("compared.names", names=wording.quoted(titles, "and"))
    elif not names:
        yield wording.say("compared.alike")
    elif (
        is_told
        and len(found.differing) == len(found.table) == len(titles) == 1
        and not found.distinctions
    ):
        yield wording.say("compared.only", attributes=telling.name(names[0]))
    elif not (is_told and found.differing):
        key = "compared" if found.differing else "compared.partial"
        yield wording.say(key, attributes=wording.listed(list(map(telling.name, names))))
    for at, product in enumerate(each.product for each in listings if is_told):
        own = [facts[at] for facts in found.table.values()]
        yield from telling.described(own, product, "compared.product", wording) if names else ()
        points = (str(f.value).rstrip(".!;") for f in found.distinctions if f.id == product.id)
        if quotes := wording.listed([wording.say("quoted", text=text) for text in points]):
            variant = "" if names else "first"
            yield wording.say("compared.points", variant, title=product.title, quotes=quotes)


def _ranking(ranking: Ranking, wording: Wording) -> Iterator[str]:
    answers, leaders = ranking.answers, ranking.leaders
    listings = [each.listing for each in answers]
    if all(each.facts[0].field == PRICE for each in answers) and _mix_currencies(listings):
        yield wording.say("compared.currencies")
    if leaders:
        yield _verdict(ranking, wording)
    elif ranking.seeks_a_winner and len(ranking.stating) > 1 and _are_quoted(ranking):
        yield wording.say("compared.unranked")
    if len(leaders) == 1 and len(leaders[0].facts) == 1:
        answers = [each for each in answers if each is not leaders[0]]
    if not leaders or len(listings) <= MOST_COMPARED_IN_WORDS:
        yield answering.worded(answers, wording)


def _are_quoted(ranking: Ranking) -> bool:
    return all(each.facts[0].field in telling.QUOTED for each in ranking.stating)


def _verdict(ranking: Ranking, wording: Wording) -> str:
    verdict, count = _lead(ranking, wording), len(ranking.stating)
    if count == len(ranking.answers):
        return verdict
    return wording.say("winner.among", verdict=verdict, count=count)


def _lead(ranking: Ranking, wording: Wording) -> str:
    leaders = ranking.leaders
    fact, product = leaders[0].facts[0], leaders[0].listing.product
    attribute = telling.name(fact.attribute.removeprefix("item ").removeprefix("product "))
    value = telling.value(fact, product, wording)
    value = wording.say("quoted", text=value.rstrip(".")) if fact.field in telling.QUOTED else value
    if len(leaders) == len(ranking.stating):
        return wording.say("winner.tie", attribute=attribute, value=value)
    way = "up" if ranking.most_wins else "down"
    if len(leaders) > 1:
        titles = [*dict.fromkeys(short(each.listing.product.title) for each in leaders)]
        rest = len(titles) - MOST_COMPARED_IN_WORDS
        more = [wording.say("recap.more", count=rest)] if rest > 0 else []
        names = wording.listed([*titles[:MOST_COMPARED_IN_WORDS], *more])
        return wording.say("winner.shared", way, titles=names, attribute=attribute, value=value)
    title = product.title
    return wording.say(f"winner.{way}", attribute, title=title, attribute=attribute, value=value)


def _recommendation(pick: Recommendation, wording: Wording) -> str:
    listing, product = pick.listing, pick.listing.product
    facts = {RATING: listing.rating(), PRICE: listing.price()}
    values = {name: telling.value(fact, product, wording) for name, fact in facts.items()}
    values[PURPOSE] = telling.name(pick.purpose)
    reasons = [wording.say(f"pick.{name}", value=values.get(name)) for name in pick.reasons]
    why = wording.listed(reasons) or wording.say("pick.first")
    lead = wording.say("unanswered.all") if pick.is_instead else ""
    return f"{lead} {wording.say('pick', title=product.title, reasons=why)}".strip()


def _mix_currencies(listings: Sequence[Listing]) -> bool:
    return len({each.product.currency for each in listings if each.price().value is not None}) > 1
