"""From mentions to wants and refusals, as far as their words could say anything of a product."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from verbatim.nlu.acts import Refuse, Want, wishes_of
from verbatim.nlu.clues import ESTABLISHED
from verbatim.nlu.context import Context
from verbatim.nlu.message import DEGREES
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import REFUSING, SEARCH, WANTING
from verbatim.nlu.reading import Reading
from verbatim.nlu.typos import looks_like_a_word
from verbatim.nlu.wish import GUESSED, IN_PASSING, Wish
from verbatim.nlu.wishing import Mention
from verbatim.text.attributes import COLOR, FEATURE, MATERIAL, PRICE, TYPE, WEARER, WORD
from verbatim.text.vocabulary import Concept

_MOST_WISHES, _MOST_MISSED, _BRIEF = 100, 5, 10
_STORY = 0.7
"""The weight of a word that is only mentioned."""
_SURELY, _IDLE = 0.7, 0.1
_NEAR = 3


def stated(mentions: Sequence[Mention], reading: Reading) -> list[Want | Refuse]:
    """An act for each wish. A story's words count only beside something that tells."""
    context, confidence = reading.context, reading.confidence(SEARCH)
    wanted = {each.wish.terms for each in mentions if each.role in WANTING and each.wish.terms}
    goods = {each.wish.concept for each in mentions if each.role == "item"}
    vocabulary = context.index.vocabulary
    materials = (m.wish for m in mentions if m.role in WANTING and m.wish.about is MATERIAL)
    broader = {kind for each in materials for kind in vocabulary.lineage(each.concept)}
    if any(wish.value in ("boys", "girls") for wish in context.ledger.wanted(WEARER.name)):
        goods.add(Concept(WEARER.name, "kids"))  # "He is not a toddler" leaves him a child.
    acts: list[Want | Refuse] = []
    for mention in mentions:
        if mention.role in REFUSING:  # A "tool case without tools" is sure to say "tool".
            is_moot = mention.wish.terms in wanted or _is_a_complaint(mention, reading)
            is_moot |= mention.role != "allergen" and mention.wish.concept in broader
            # To whoever refuses one and wants the other, a purse is no handbag.
            terms = mention.wish.terms or vocabulary.spoken(mention.wish.said)
            if vocabulary.concepts.meanings.get(" ".join(terms)) in goods:
                mention = mention._replace(wish=context.word(mention.wish.said), role="avoid")
            wish = None if is_moot else _refusal(mention, reading)
        else:
            wish = None if mention.role == "drop" else _want(mention, reading)
        if wish:
            chance = min(confidence, mention.chance)
            acts.append(
                Want(wish, confidence=chance) if wish.wanted else Refuse(wish, confidence=chance)
            )
    budgets = [act for act in acts if act.wish and act.wish.about is PRICE]
    for old, new in pairwise(wishes_of(budgets)):  # "Over 500, no, under 200", or two caps.
        low, high = max(old.low or 0, new.low or 0), min(old.high or math.inf, new.high or math.inf)
        if low >= high or (not low and high == new.high):
            acts = [act for act in acts if act.wish is not old]
    wishes, is_an_aside = wishes_of(acts), not reading.does_one_thing
    if all(wish.tentative and (is_an_aside or not _tells(wish, context)) for wish in wishes):
        return []
    acts += [Want(wish, confidence=confidence / 2) for wish in _guesses(wishes, reading)]
    if len(acts) > _MOST_WISHES:
        acts.sort(key=lambda act: isinstance(act, Want) and 1 + act.wish.tentative)
    return acts[:_MOST_WISHES]


def missed(mentions: Sequence[Mention], reading: Reading) -> tuple[str, ...]:
    """What is surely asked for in words that no listing uses."""
    context, vocabulary = reading.context, reading.message.vocabulary
    words = dict.fromkeys(
        wish.said
        for at, wish, role, chance in mentions
        if role in ("item", "want", "must") and chance > _SURELY and wish.about in (WORD, TYPE)
        if not (reading.message.has(at, "CHATTER", *DEGREES) or wish.concept in vocabulary.names)
        if not (context.by_meaning or is_listed(wish, context) or vocabulary.related.to(wish.terms))
    )
    return tuple(word for word in words if looks_like_a_word(word, vocabulary))[:_MOST_MISSED]


def _want(mention: Mention, reading: Reading) -> Wish | None:
    (at, wish, role, chance), context = mention, reading.context
    if wish.about is TYPE and _is_no_type(wish, context):
        wish = context.word(wish.said or wish.value)
    if wish.about is WORD and not (is_listed(wish, context) or _tells(wish, context)):
        is_gauged = role == "want" and reading.message.has(at, "ADJECTIVE")  # A detail may tell.
        return replace(wish, tentative=True) if is_gauged else None
    if role == OUTSIDE:
        is_an_interjection = at == 0 and reading.message.word(1) in (",", ".", "!")
        return None if is_an_interjection and chance < _IDLE else _in_a_story(wish, chance, reading)
    if wish.about is TYPE and not _is_surely_the_type(mention, reading):
        wish = replace(wish, weight=IN_PASSING)
    is_vague = wish.about is WORD or (wish.about is PRICE and wish.low == wish.high)
    firm = (wish.firm or (role == "must" and not is_vague)) and role != "maybe"
    firm = firm and (role not in ("price", "size") or not _follows(at, "HEDGE", reading))
    need = role == "need"
    return wish if (firm, need) == (wish.firm, wish.need) else replace(wish, firm=firm, need=need)


def _is_no_type(wish: Wish, context: Context) -> bool:
    """Whether an unlisted noun is gibberish, or can be matched by its meaning alone."""
    vocabulary = context.index.vocabulary
    if is_listed(wish, context) or context.index.schema.product_type(wish.value).rows:
        return False
    return context.by_meaning or not looks_like_a_word(wish.value, vocabulary)


def _follows(at: int, cue: str, reading: Reading) -> bool:
    return any(reading.message.has(each, cue) for each in reading.message.before(at, _NEAR))


def _in_a_story(wish: Wish, chance: float, reading: Reading) -> Wish | None:
    """In a change of mind, an old wish that is only mentioned is what is being given up."""
    context = reading.context
    if not (wish.terms and wish.said) or wish.about.firm:
        return None
    standing = (w for w in context.ledger.wishes if w.wanted and not w.tentative)
    if "change" in reading.doing and (old := [w for w in standing if w.terms == wish.terms]):
        return None if old[0].about is TYPE else replace(wish, wanted=False, firm=False)
    wish = context.word(wish.said) if wish.is_number else wish
    weight = round(_STORY + (1 - _STORY) * chance, 2)
    return replace(wish, firm=False, tentative=True, weight=weight)


def _is_surely_the_type(mention: Mention, reading: Reading) -> bool:
    wish, index = mention.wish, reading.context.index
    kind = index.schema.product_type(wish.value)
    is_known = wish.concept in index.vocabulary.names or kind.filed or kind.share >= ESTABLISHED
    is_brief = len(reading.message) <= _BRIEF
    is_owned = reading.message.has(mention.at - len(wish.terms), "OWNER")  # "Under my dress".
    is_plain = is_brief or (bool(is_known) and not is_owned)
    return is_plain and reading.tagging.chance(mention.at, "item") >= _SURELY - 0.3 * bool(is_known)


def _is_a_complaint(mention: Mention, reading: Reading) -> bool:
    """As in "that's nonsense", where no listing has the word that seems to be refused."""
    is_said_of_it = reading.message.word(mention.at - 1) in ("thats", "is", "are", "its")
    is_a_word = mention.wish.about is WORD and mention.role == "not"
    return is_said_of_it and is_a_word and not is_listed(mention.wish, reading.context)


def _refusal(mention: Mention, reading: Reading) -> Wish:
    (at, wish, role, _), message = mention, reading.message
    if wish.is_number and (wish.low != wish.high or not wish.dimension):
        return wish  # A limit can't be refused, and its "no" has already turned it round.
    start = at - max(len(wish.terms), 1)
    runs_on = message.is_content(start) and reading.tagging.roles[start] == role
    is_soft = runs_on or _follows(at, "HEDGE", reading)  # Of "no mesh liner", only mesh is sure.
    if role == "avoid" or (role == "not" and is_soft):
        plain = reading.context.word(wish.said) if wish.about is TYPE else wish
        return replace(plain, wanted=False, firm=False)
    is_allergy, is_lasting = role == "allergen", reading.is_lasting
    is_lasting = is_lasting or (not is_allergy and message.has(at - 1, "LASTING"))
    if (is_allergy or _is_no_shade(mention, reading)) and wish.said and wish.about is not MATERIAL:
        wish = reading.context.word(wish.said)  # "Almond" is no colour here.
    if wish.about is WORD and (is_allergy or is_lasting or message.has(at + 1, "LACKING")):
        wish = replace(wish, attribute=FEATURE.name)  # Bullets say what a product contains.
    return replace(wish, wanted=False, firm=True, allergy=is_allergy, lasting=is_lasting)


def _is_no_shade(mention: Mention, reading: Reading) -> bool:
    """Lavender is an ingredient, of goods that seldom have a colour."""
    if not (mention.wish.about is COLOR and reading.message.has(mention.at, "ingredient")):
        return False
    goods, facets = reading.context.goods, reading.context.index.facets
    return (goods & facets.stating(COLOR.name)).bit_count() * 2 < goods.bit_count()


def _guesses(wishes: Sequence[Wish], reading: Reading) -> list[Wish]:
    """A wish for each other spelling."""
    refused = {term for wish in wishes if not wish.wanted for term in wish.terms}
    joined = {wish.said.replace(" ", "") for wish in wishes if " " in wish.said}
    return [
        reading.context.word(guess, weight=GUESSED, tentative=True)
        for guess in reading.guesses
        if guess not in joined and not any(term in guess for term in refused)
    ]


def _tells(wish: Wish, context: Context) -> bool:
    """Whether a wish says anything about a product in this catalog."""
    key, vocabulary = " ".join(wish.terms), context.index.vocabulary
    is_known = key in vocabulary.concepts.meanings or vocabulary.related.to(wish.terms)
    if wish.about is not WORD or is_known:
        return True
    return key not in vocabulary.chatter and (context.by_meaning or is_listed(wish, context))


def is_listed(wish: Wish, context: Context) -> bool:
    return any(map(context.index.words.mentions, wish.terms))
