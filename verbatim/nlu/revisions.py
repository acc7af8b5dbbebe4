"""What a new request takes back, replaces or carries over without saying so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verbatim.nlu import wearers
from verbatim.nlu.acts import Act, Refuse, Want, Withdraw, wishes_of
from verbatim.nlu.anaphora import pointed_at
from verbatim.nlu.context import Context
from verbatim.nlu.ledger import is_new_product
from verbatim.nlu.model.classes import lexical_classes
from verbatim.nlu.model.parser import SEARCH, WANTING
from verbatim.nlu.reading import Reading
from verbatim.nlu.wish import Wish
from verbatim.nlu.wishing import Mention
from verbatim.text.attributes import AGE, COLOR, MATERIAL, PRICE, SIZE, TYPE, WEARER

_BRIEF = 8


def revised(stated: Sequence[Want | Refuse], reading: Reading) -> list[Act]:
    """These acts, marked if they correct old wishes, and after whatever they leave behind."""
    context = reading.context
    wishes = [wish for wish in wishes_of(stated) if not wish.tentative]
    types = [wish for wish in wishes if wish.about is TYPE and wish.wanted]
    has_chosen = "choose" in reading.doing or context.setting == "basket"
    is_new = is_new_product(context.ledger.wanted(TYPE.name), types, context.index)
    is_another = reading.message.holds("NEXT", "ALSO") or reading.tagging.slots("who")
    is_for_the_rest = reading.message.holds("REMAINDER") and any(w.about is PRICE for w in wishes)
    is_a_request = types or any(wish.need for wish in wishes) or is_for_the_rest
    if (is_a_request and "next" in reading.doing and (is_another or context.chosen)) or (
        has_chosen and (is_new or (types and reading.message.holds("ALSO")))
    ):
        return [
            Withdraw(implied=True),
            *_same_person(wishes, reading),
            *_still_avoided(types, context),
            *stated,
        ]
    if is_new and reading.tagging.slots("who"):
        stated = [*_same_person(wishes, reading), *stated]
    if "change" in reading.doing or _is_correction(wishes, reading):
        stated = [replace(act, wish=replace(act.wish, revision=1)) for act in stated if act.wish]
    return [*_left_behind(wishes, types, reading), *stated]


def withdrawals(mentions: Sequence[Mention], reading: Reading) -> Iterator[Act]:
    """Red is only let go by "forget the red", but counts against a product after "I want blue"."""
    context, tagging = reading.context, reading.tagging
    if reading.message.holds("LOOSEN") and not any(each.wish.high for each in mentions):
        yield Withdraw(attribute=PRICE.name)
    if context.obstacle and _gives_way(mentions, reading):
        yield from relaxing(context, reading.confidence(SEARCH))
    named = {e.attribute: at for at, e in reading.attributes.items() if tagging.roles[at] == "drop"}
    for name, at in named.items():
        yield Withdraw(attribute=name, confidence=min(tagging.chance(at, "drop", "not"), 1.0))
    is_replaced = "change" in reading.doing and any(each.role in WANTING for each in mentions)
    is_welcome = reading.message.holds("ALLOWING", "PRAISE", "PREFERRING") and not is_replaced
    is_unwelcome = reading.message.holds("REJECT", "DENY") and not (
        is_welcome or reading.message.holds("WAIVE", "ALLERGY", "ALLOWING")
    )
    for at, wish, role, _ in mentions:
        if role == "drop" and not (is_welcome and wish.topic in context.wanted):
            chance, refused = (
                min(tagging.chance(at, "drop", "not"), 1.0),
                replace(wish, wanted=False),
            )
            yield Withdraw(refused, lasting=reading.is_lasting, confidence=chance)
            if is_unwelcome and reading.message.holds("REJECT", within=range(at - 2, at)):
                yield Refuse(replace(refused, firm=True), confidence=chance)
            elif (
                is_replaced
                and wish.topic in context.wanted
                and not (wish.firm or wish.about is TYPE)
            ):
                yield Refuse(replace(refused, revision=1), confidence=chance)
            elif is_unwelcome and all(old.topic != wish.topic for old in context.ledger.heard):
                yield Refuse(replace(refused, firm=False), confidence=chance / 2)
            elif is_welcome and wish.terms and at not in reading.attributes:
                yield Want(replace(wish, tentative=True, firm=False), confidence=chance / 2)


def relaxing(context: Context, confidence: float) -> list[Act]:
    """Withdraws the limit that the last reply offered to relax. An allergy is never offered."""
    limits = [wish for wish in context.obstacle if wish.firm and not wish.allergy]
    return [Withdraw(wish, confidence=confidence) for wish in limits]


def _gives_way(mentions: Sequence[Mention], reading: Reading) -> bool:
    """Whether something is given up by a name that fits no other wish: "drop that limit"."""
    ledger, roles = reading.context.ledger, reading.tagging.roles
    heard = {term for wish in ledger.wishes for term in (wish.attribute, *wish.terms)}
    dropped = {term for each in mentions if each.role == "drop" for term in each.wish.terms}
    dropped.update(e.attribute for at, e in reading.attributes.items() if roles[at] == "drop")
    is_given_up = "drop" in roles or reading.message.holds("WITHDRAW", "WAIVE", "DISCARD")
    return is_given_up and heard.isdisjoint(dropped)


def continued(mentions: list[Mention], reading: Reading) -> list[Mention]:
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


def _still_avoided(types: Sequence[Wish], context: Context) -> list[Refuse]:
    """Whoever wanted no fragrance in one thing wants none in the next, if that may have some."""
    goods = context.rows_of_types(wish.value for wish in types) or context.index.alive
    refused = (
        w for w in context.ledger.wishes if w.firm and not (w.wanted or w.allergy or w.lasting)
    )
    return [
        Refuse(replace(wish, turn=context.turn, revision=0))
        for wish in refused
        if wish.about not in (MATERIAL, COLOR) and "ingredient" in lexical_classes(wish.said)
        if goods & context.index.words.phrase(wish.terms).rows
    ]


def _same_person(wishes: Sequence[Wish], reading: Reading) -> list[Want]:
    """Boots "for him too" are for the same wearer and size. So they are if nobody is named."""
    message, context = reading.message, reading.context
    people = [at for slot in reading.tagging.slots("who") for at in slot.positions]
    said = {wish.attribute for wish in wishes}
    if WEARER.name in said or any(
        message.is_content(at) or message.has(at, "SELF") for at in people
    ):
        return []
    kept = [
        each.name
        for each in ((WEARER, SIZE, AGE) if people else (WEARER,))
        if each.name not in said
    ]
    goods = context.rows_of_types(wish.value for wish in wishes if wish.about is TYPE)
    known = [replace(wish, firm=True) for name in kept for wish in context.ledger.wanted(name)]
    if (chosen := pointed_at(reading, "take") or context.chosen) and not (people or known):
        known = wearers.of_a_choice(chosen[-1], context.turn, context.index)
    return [
        Want(replace(wish, turn=context.turn, revision=0))
        for wish in known
        if people or goods & context.index.facets.having(*wish.concept)
    ]


def _is_correction(wishes: Sequence[Wish], reading: Reading) -> bool:
    """Whether a message replaces old wishes unannounced: it refuses one, or says just "red"."""
    if any(w.firm and not w.wanted and w.topic in reading.context.wanted for w in wishes):
        return True
    is_bare = len(reading.message) <= _BRIEF and not reading.message.holds("ALSO", "JOINER")
    new = [w for w in wishes if w.about is not TYPE or w.topic not in reading.context.wanted]
    return is_bare and bool(new) and all(wish.about in (COLOR, MATERIAL) for wish in new)


def _left_behind(wishes: Sequence[Wish], types: Sequence[Wish], reading: Reading) -> list[Act]:
    """The old words that can't be meant of the new request. The ledger settles a change of type."""
    context, message = reading.context, reading.message
    subjects = list(filter(_is_subject, context.ledger.wishes))
    if context.found_nothing and any(map(_is_subject, wishes)):
        if not types and any(map(message.is_stand_in, range(len(message)))):
            return []
        # Withdrawing only those that stand would bring back the ones that they replaced.
        heard = {wish.topic: wish for wish in context.ledger.heard if _is_subject(wish)}
        return [Withdraw(wish, implied=True) for wish in heard.values()]
    goods = 0 if context.ledger.wanted(TYPE.name) else context.rows_of_types(w.value for w in types)
    postings = ((wish, context.index.words.phrase(wish.terms)) for wish in subjects if goods)
    return [
        Withdraw(w, implied=True) for w, held in postings if held.head and not held.rows & goods
    ]


def _is_subject(wish: Wish) -> bool:
    """Whether a wish says what is being looked for, unlike a colour or a budget."""
    return wish.wanted and (wish.about is TYPE or not wish.about.exclusive)
