"""The acts of a search: what is wanted, refused, withdrawn, put in order or left for later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from verbatim.errors import VerbatimError
from verbatim.index.extract.details import YES
from verbatim.nlu import degrees, revisions
from verbatim.nlu.acts import (
    Act,
    Ask,
    Defer,
    Gift,
    Miss,
    Proceed,
    Reconsider,
    Refuse,
    Want,
    wishes_of,
)
from verbatim.nlu.anaphora import pointed_at
from verbatim.nlu.entities.positions import extremes
from verbatim.nlu.message import CLAUSE_MARKS
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import SEARCH
from verbatim.nlu.reading import Reading
from verbatim.nlu.stating import missed, stated
from verbatim.nlu.structured import wishes_for
from verbatim.nlu.wishing import Mention, Mentions
from verbatim.text.attributes import (
    BRAND,
    COLOR,
    FEATURE,
    PRICE,
    SIZE,
    TYPE,
    WEARER,
    attribute_named,
)

_JOINTS = (",", ".", ";", "and", "plus", "also", "+")
_ROLES_OF_OTHER_ACTS = {"choose": "option", "amend": "option", "ask": "asked", "compare": "asked"}
_STAND_IN_VERBS = ("are", "is", "do", "does", "have", "has", "can", "will")
_IN_ALL = ("for everything", "for the lot", "altogether", "in total")
_OTHER_THAN = ("OTHER", "POINTER", "THEM", "CHANGE", "OTHERS")
_LIKENESS = 0.4
"""The weight of a wish that is only implied by "like that one"."""


def search_acts(reading: Reading) -> list[Act]:
    context, chances = reading.context, reading.chances
    model = pointed_at(reading, "like")
    shown = model or pointed_at(reading, "out") or context.focus or context.page
    found = Mentions(reading, shown)
    sorts = (degrees.sort(reading, s.positions, found.goods) for s in reading.tagging.slots("sort"))
    orders = [order for order in (*sorts, *found.orders) if order]
    said = [each for each in found if not (orders and _is_of_the_order(each, reading))]
    spent = {role for intent, role in _ROLES_OF_OTHER_ACTS.items() if intent in reading.doing}
    if not reading.does_one_thing:
        spent.add(OUTSIDE)  # Those may be the other act's words.
    said = [each for each in said if each.role not in spent or _is_of_an_item(each, reading)]
    mentions, *later = _in_turn(revisions.continued(said, reading), reading)

    wishes = stated(mentions, reading)
    insisted = {wish.topic for wish in wishes_of(wishes) if wish.wanted and not wish.tentative}
    others = (a for a in _other_values(reading, shown) if a.wish and a.wish.topic not in insisted)
    wishes += [*others, *_same_values(reading), *_as_just_asked(reading)]
    if reading.message.holds("REMAINDER") and (left := degrees.remainder(context)):
        wishes = [*(a for a in wishes if not (a.wish and a.wish.about is PRICE)), Want(left)]
    elif context.spent and any(cue in reading.text.lower() for cue in _IN_ALL):
        wishes = [degrees.less_spent(act, context) for act in wishes]
    if model and reading.message.holds("LIKE"):
        wishes = [*_traits(model[0], wishes, reading), *wishes]
    wanted = {each.wish.terms for each in mentions if each.role in ("item", "want", "must")} - {()}
    dropped = [each for each in mentions if each.role != "drop" or each.wish.terms not in wanted]
    acts = [*revisions.withdrawals(dropped, reading), *revisions.revised(wishes, reading)]
    acts += [Defer(tuple(wishes_of(stated(each, reading)))) for each in later]
    acts += [replace(order, confidence=reading.confidence(SEARCH)) for order in orders[-1:]]
    if words := missed(mentions, reading):
        acts.append(Miss(words))
    if "next" in reading.doing and not found.items and (context.deferred or not acts):
        return [Proceed(confidence=chances["next"]), *(acts if not context.deferred else ())]
    if acts and (gift := _gift_chance(reading)) > 0.5:
        acts.append(Gift(confidence=gift))
    if acts and "change" in reading.doing:
        acts.insert(0, Reconsider(confidence=chances["change"]))
    return acts


def _is_of_the_order(mention: Mention, reading: Reading) -> bool:
    """Unlike the "top" of "cheapest tank top", or a name that follows the superlative."""
    message, at = reading.message, mention.at
    if mention.role == "sort":
        is_a_name = mention.wish.about in (BRAND, TYPE, COLOR) or message.has(at, "NAME", "goods")
        return not is_a_name or any(at in run for run in extremes(message))
    return mention.role != "item" and message.has(at, "FOREMOST")


def _in_turn(mentions: list[Mention], reading: Reading) -> list[list[Mention]]:
    """Those of each thing that is asked for. An allergy goes with the first, and holds for all."""
    words, cuts = reading.message.words, []
    heads = [each.at for each in mentions if each.wish.about is TYPE and each.role == "item"]
    for head, following in pairwise(heads) if "several" in reading.doing else ():
        joints = [at for at in range(head, following) if words[at] in _JOINTS]
        if joints or "or" not in words[head:following]:
            cuts.append(joints[-1] if joints else head + 1)
    parts: list[list[Mention]] = [[] for _ in range(len(cuts) + 1)]
    people = [each for each in mentions if each.wish.about in (WEARER, SIZE) or each.role == "who"]
    is_one_person = len({each.wish.attribute for each in people}) == len(people)
    for each in mentions:
        own = parts[0 if each.role == "allergen" else sum(each.at >= cut for cut in cuts)]
        is_apart = heads and not heads[0] < each.at < heads[-1] + 3  # "…, she wears small".
        is_avoided = each.role == "not" and reading.message.has(each.at, "ingredient")
        is_a_trait = each.wish.about is FEATURE or each.wish.value == YES
        is_afterthought = is_a_trait and "," in words[max(heads, default=0) : each.at]
        is_for_all = (
            is_avoided or is_afterthought or (each in people and is_one_person and is_apart)
        )
        for part in parts if is_for_all else [own]:
            part.append(each)
    return parts


def _is_of_an_item(mention: Mention, reading: Reading) -> bool:
    """As the colour of "just one, and have you rugs in pink?" is."""
    is_linked = mention.role == "option" and reading.message.word(mention.at - 1) == "in"
    return is_linked and reading.tagging.roles[mention.at - 2] == "item"


def _gift_chance(reading: Reading) -> float:
    people = (at for slot in reading.tagging.slots("who") for at in slot.positions)
    is_for_another = any(reading.message.has(at, "RELATIVE") for at in people)
    return 1.0 if is_for_another else reading.chances["gift"]


def _other_values(reading: Reading, shown: Sequence[int]) -> Iterator[Refuse]:
    """For "another colour" or "not that brand": the values asked for, or else those on show."""
    context, message, roles = reading.context, reading.message, reading.tagging.roles
    named = {
        entity.attribute
        for at, entity in reading.attributes.items()
        if (roles[at] == "not" and message.holds(*_OTHER_THAN, within=message.sentence_of(at)))
        or (message.has(at - 1, "OTHER") and not message.has(at - 2, "NEGATOR", "WH"))
    }
    for name in sorted(named - {PRICE.name}):
        values = [wish.value for wish in context.ledger.wanted(name)]
        if shown and not values:
            values = context.index.facets.values(shown[0]).get(name, [])
        for value in values if attribute_named(name).exclusive else ():
            yield Refuse(context.wish(name, value, wanted=False, firm=True))


def _same_values(reading: Reading) -> Iterator[Want]:
    """For "same size" or "the same brand": that of the last choice, or else as was wished."""
    context, message = reading.context, reading.message
    named = (each for at, each in reading.attributes.items() if message.word(at - 1) == "same")
    for name in dict.fromkeys(each.attribute for each in named):
        rows = context.focus[:1] or context.chosen[-1:]
        stated = [value for row in rows for value in context.index.facets.values(row).get(name, ())]
        value = context.chosen_options.get(name) or (stated[0] if len(stated) == 1 else "")
        wishes = context.ledger.wanted(name)
        if value and name != PRICE.name:
            with suppress(VerbatimError):  # A listing's size may be none that can be asked for.
                wishes = wishes_for(name, value, context)
        yield from (Want(replace(wish, turn=context.turn, revision=0)) for wish in wishes)


def _as_just_asked(reading: Reading) -> list[Want]:
    """After "is it lined?", "any that are?" is a wish for that."""
    context, said = reading.context, [w for w in reading.message.words if w not in CLAUSE_MARKS]
    is_elliptical = said[-2:-1] in (["that"], ["which"]) and said[-1] in _STAND_IN_VERBS
    asked = context.last.wishes if is_elliptical and type(context.last) is Ask else ()
    return [Want(replace(wish, turn=context.turn)) for wish in asked]


def _traits(row: int, acts: Sequence[Act], reading: Reading) -> list[Want]:
    """Faint wishes for what makes a product what it is, short of filtering by any of it."""
    context, said = reading.context, {wish.attribute for wish in wishes_of(acts)}
    return [
        Want(context.wish(name, values[0], weight=_LIKENESS))
        for name, values in context.index.facets.values(row).items()
        if len(values) == 1 and not values[0][0].isdigit() and name not in (TYPE.name, *said)
        if not context.index.schema.attribute(name).firm
    ]
