"""The acts of a search: what is wanted, refused, withdrawn, put in order or left for later."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verbatim.nlu import degrees, revisions
from verbatim.nlu.acts import Act, Defer, Gift, Miss, Proceed, Reconsider, Refuse, Want, Withdraw
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import REFUSING, SEARCH, WANTING
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import pointed_at
from verbatim.nlu.vetting import is_listed, looks_like_words, tells
from verbatim.nlu.wish import GUESSED, Wish
from verbatim.nlu.wishing import Mention, Mentions
from verbatim.text.attributes import FEATURE, PRICE, TYPE, WORD, attribute_named

_MOST_WISHES, _MOST_MISSED = 100, 5
_STORY, _LIKENESS = 0.7, 0.4
"""The weights of a word that is only mentioned, and of a wish implied by "like that one"."""
_LASTING, _SURELY = 0.6, 0.75


def search_acts(reading: Reading) -> list[Act]:
    context = reading.context
    models = pointed_at(reading, "like") or pointed_at(reading, "out")
    shown = models or (context.focus if len(context.focus) == 1 else context.page)
    found = Mentions(reading, shown)
    mentions, later = _in_turn(_continued(list(found), reading), reading)
    orders = [
        degrees.sort(reading, slot.positions, found.goods) for slot in reading.tagging.slots("sort")
    ]
    orders += found.orders
    if any(orders):
        mentions = [each for each in mentions if each.role != "sort"]
    stated = [*_stating(mentions, reading), *_other_values(reading, models)]
    if reading.message.holds("LIKE") and (model := pointed_at(reading, "like")):
        stated = [*_traits(model[0], stated, reading), *stated]
    done = [*_withdrawals(mentions, reading), *revisions.revised(stated, reading)]
    done += [
        Defer(tuple(act.wish for act in _stating(each, reading) if act.wish)) for each in later
    ]
    done += [replace(order, confidence=reading.confidence(SEARCH)) for order in orders if order][
        -1:
    ]
    if missed := _missed(mentions, reading):
        done.append(Miss(missed))
    if "next" in reading.doing and context.deferred and not found.items:
        done.insert(0, Proceed(confidence=reading.chances["next"]))
    people = [at for slot in reading.tagging.slots("who") for at in slot.positions]
    is_for_another = any(reading.message.has(at, "RELATIVE") for at in people)
    if ("gift" in reading.doing or is_for_another) and done:
        done.append(Gift(confidence=1.0 if is_for_another else reading.chances["gift"]))
    if "change" in reading.doing and done:
        done.insert(0, Reconsider(confidence=reading.chances["change"]))
    return done


def _continued(mentions: list[Mention], reading: Reading) -> list[Mention]:
    """After "no navy", a bare "or grey" or "grey too" is refused as well."""
    context, message = reading.context, reading.message
    last = [w for w in context.ledger.heard if w.turn == context.turn - 1 and not w.tentative]
    goes_on = message.has(0, "JOINER") or message.holds("ALSO", "LIKEWISE")
    if not (last and goes_on) or message.holds("WANT", "PRAISE") or any(w.wanted for w in last):
        return mentions
    refused, role = {w.attribute for w in last}, "allergen" if last[-1].allergy else "not"
    return [
        m._replace(role=role) if m.role == "want" and m.wish.attribute in refused else m
        for m in mentions
    ]


def _in_turn(
    mentions: list[Mention], reading: Reading
) -> tuple[list[Mention], list[list[Mention]]]:
    """Those of the first thing asked for, and of each further one. An allergy is for them all."""
    heads = [m.at for m in mentions if m.wish.about is TYPE and m.role == "item"]
    if "several" not in reading.doing or len(heads) < 2:
        return mentions, []
    words, cuts = reading.message.words, []
    for head, following in itertools.pairwise(heads):
        joints = [
            at
            for at in range(head, following)
            if words[at] in (",", ".", ";", "and", "plus", "also", "+")
        ]
        if joints or "or" not in words[head:following]:
            cuts.append(joints[-1] if joints else head + 1)
    parts: list[list[Mention]] = [[] for _ in range(len(cuts) + 1)]
    for each in mentions:
        parts[0 if each.role == "allergen" else sum(each.at >= cut for cut in cuts)].append(each)
    return parts[0], parts[1:]


def _stating(mentions: Sequence[Mention], reading: Reading) -> list[Want | Refuse]:
    """An act for each wish. A story's words count only beside something that tells."""
    context, confidence = reading.context, reading.confidence(SEARCH)
    wanted = {m.wish.terms for m in mentions if m.role in WANTING and m.wish.terms}
    acts: list[Want | Refuse] = []
    for mention in mentions:
        if mention.role in REFUSING and mention.wish.terms not in wanted:
            wish = _refusal(mention, reading)
            act = Want if wish.wanted else Refuse
            acts.append(act(wish, confidence=min(confidence, mention.chance)))
        elif mention.role not in (*REFUSING, "drop") and (wish_ := _wish(mention, reading)):
            acts.append(Want(wish_, confidence=min(confidence, mention.chance)))
    wishes = [act.wish for act in acts if act.wish]
    is_an_aside = reading.doing[0] != SEARCH
    if all(wish.tentative and (is_an_aside or not tells(wish, context)) for wish in wishes):
        return []
    refused = {term for wish in wishes if not wish.wanted for term in wish.terms}
    joined = {wish.said.replace(" ", "") for wish in wishes if " " in wish.said}
    acts += [
        Want(context.word(guess, weight=GUESSED, tentative=True), confidence=confidence / 2)
        for guess in reading.guesses
        if guess not in joined and not any(term in guess for term in refused)
    ]
    if len(acts) > _MOST_WISHES:
        acts.sort(
            key=lambda act: (
                (isinstance(act, Want) and (act.wish.tentative, act.wish.about is WORD))
                or (False, False)
            )
        )
    return acts[:_MOST_WISHES]


def _wish(mention: Mention, reading: Reading) -> Wish | None:
    _, wish, role, chance = mention
    context = reading.context
    if wish.about is WORD and not (is_listed(wish, context) or tells(wish, context)):
        return None
    if role == OUTSIDE:
        is_old = "change" in reading.doing and not revisions.wished_terms(context).isdisjoint(
            wish.terms
        )
        if is_old or not wish.terms or wish.about.firm or not wish.said:
            return None
        wish = context.word(wish.said) if wish.is_number else wish
        return replace(
            wish, firm=False, tentative=True, weight=round(_STORY + (1 - _STORY) * chance, 2)
        )
    is_vague = wish.about is WORD or (wish.about is PRICE and wish.low == wish.high)
    firm = (wish.firm or (role == "must" and not is_vague)) and role != "maybe"
    return replace(wish, firm=firm, need=role == "need")


def _refusal(mention: Mention, reading: Reading) -> Wish:
    at, wish, role, _ = mention
    if wish.is_number and (wish.low != wish.high or not wish.dimension):
        return wish  # A limit can't be refused, and its "no" has already turned it round.
    if role == "avoid":
        plain = reading.context.word(wish.said) if wish.about is TYPE else wish
        return replace(plain, wanted=False, firm=False)
    is_allergy, is_lasting = role == "allergen", reading.chances["lasting"] >= _LASTING
    if is_allergy and wish.said and wish.attribute not in ("material", WORD.name):
        wish = reading.context.word(wish.said)  # "Almond" is no colour here.
    if wish.about is WORD and (is_allergy or is_lasting or reading.message.word(at + 1) == "free"):
        wish = replace(wish, attribute=FEATURE.name)  # Bullets say what a product contains.
    return replace(wish, wanted=False, firm=True, allergy=is_allergy, lasting=is_lasting)


def _other_values(reading: Reading, rows: Sequence[int]) -> Iterator[Refuse]:
    """For "another colour" or "not that brand": the values asked for, or else those on show."""
    context, roles = reading.context, reading.tagging.roles
    shown = rows or context.focus or context.page
    for name in dict.fromkeys(
        e.attribute for at, e in reading.attributes.items() if roles[at] == "not"
    ):
        if attribute_named(name).exclusive and name != PRICE.name:
            values = [wish.value for wish in context.ledger.wanted(name)]
            values = values or (
                context.index.facets.values(shown[0]).get(name, []) if shown else []
            )
            yield from (
                Refuse(context.wish(name, each, wanted=False, firm=True)) for each in values
            )


def _traits(row: int, stated: Sequence[Want | Refuse], reading: Reading) -> list[Want]:
    """Faint wishes for what makes a product what it is, short of filtering by any of it."""
    context, said = reading.context, {act.wish.attribute for act in stated if act.wish}
    return [
        Want(context.wish(name, values[0], weight=_LIKENESS))
        for name, values in context.index.facets.values(row).items()
        if len(values) == 1 and not values[0][0].isdigit() and name not in (TYPE.name, *said)
        if not context.index.schema.attribute(name).firm
    ]


def _withdrawals(mentions: Sequence[Mention], reading: Reading) -> Iterator[Act]:
    context, tagging = reading.context, reading.tagging
    heard, lasting = (
        {w.attribute for w in context.ledger.heard},
        reading.chances["lasting"] >= _LASTING,
    )
    named = {e.attribute: at for at, e in reading.attributes.items() if tagging.roles[at] == "drop"}
    if reading.message.holds("LOOSEN") and not any(
        m.wish.about is PRICE and m.wish.high for m in mentions
    ):
        yield Withdraw(attribute=PRICE.name)
    for name, at in named.items():
        if name in heard:
            yield Withdraw(attribute=name, confidence=tagging.chance(at, "drop", "not"))
    for at, wish, role, _ in mentions:
        if role == "drop":
            wish = replace(wish, wanted=False)
            yield Withdraw(
                wish, lasting=lasting, confidence=min(tagging.chance(at, "drop", "not"), 1)
            )


def _missed(mentions: Sequence[Mention], reading: Reading) -> tuple[str, ...]:
    """What is surely asked for in words that no listing uses."""
    context, message = reading.context, reading.message
    words = (
        wish.said
        for at, wish, role, chance in mentions
        if role in ("item", "want", "must")
        and chance > _SURELY
        and wish.about in (WORD, TYPE)
        and not message.has(at, "CHATTER")
        if not (
            is_listed(wish, context)
            or context.by_meaning
            or context.index.vocabulary.related.to(wish.terms)
            or wish.concept in message.vocabulary.names
        )
    )
    return tuple(w for w in dict.fromkeys(words) if looks_like_words(w, message.vocabulary))[
        :_MOST_MISSED
    ]
