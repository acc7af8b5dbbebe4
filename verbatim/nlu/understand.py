"""From a message to acts: each intent that the classifier finds makes its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verbatim.lazy import regex
from verbatim.nlu import acts, basket_acts, page_acts
from verbatim.nlu.acts import Act
from verbatim.nlu.anaphora import pointed_at, resolved
from verbatim.nlu.answers import CONFIRMATION, answer, answer_in_passing
from verbatim.nlu.context import Context
from verbatim.nlu.deals import deals
from verbatim.nlu.entities.positions import extremes
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import NEGATIVE, OUTSIDE
from verbatim.nlu.model.parser import COURTESIES, REFUSING, SEARCH, WANTING
from verbatim.nlu.naming import named_outright
from verbatim.nlu.reading import Reading
from verbatim.nlu.revisions import relaxing
from verbatim.nlu.searching import search_acts
from verbatim.text.attributes import PRICE, SIZE

_MINUS_WORD = regex(r"(?<!\S)-([^\W\d_]\w+)")
_LONGEST_QUERY, _LONGEST_NAME = 100, 6
_FEW = 2
_FACTS = frozenset(("how", "who", "where", "why"))
_PLAUSIBLE, _LIKELY, _SETTLED = 0.05, 0.25, 0.8
_ROLES_OF_FIGURES = {PRICE.name: "price", SIZE.name: "size"}

Maker = Callable[[Reading], list[Act]]


def understand(text: str, context: Context) -> list[Act]:
    reading = _reading(text, context)
    return _of_named_products(reading) or acts_of(reading)


def _of_named_products(reading: Reading) -> list[Act]:
    """Products that are named outright are read as if they were in view."""
    context = reading.context
    is_an_order = reading.doing[0] == SEARCH and "add" in reading.message.words
    if (context.page or context.focus) and not is_an_order:
        return []
    if not (rows := named_outright(reading.message, context.index)):
        return []
    shown = Reading(reading.text, context._replace(page=rows, focus=()))
    found = acts_of(shown) if shown.chances[shown.doing[0]] > _SETTLED else []
    talk = [act for act in found if isinstance(act, acts.Ask) and act.about and act.is_sure]
    is_reported = acts.first(acts.Choose, talk) and not _gives_an_order(reading.message)
    names = (resolved(shown, slot.positions) for slot in shown.tagging.slots("this"))
    is_whole = len(talk) == len(found) and all(each.rows for each in names if each.name)
    return found if is_whole and not is_reported else []


def _gives_an_order(message: Message) -> bool:
    """Unlike "where can I buy it" or "she said to buy it"."""
    verbs = (
        at for at, word in enumerate(message.words) if word == "put" or message.has(at, "CHOOSE")
    )
    return any(map(message.is_imperative, verbs))


def as_a_search(text: str, context: Context) -> list[Act]:
    """The acts of a query, whatever else it may sound like."""
    reading = _reading(text, context).taken_as(SEARCH, 1.0)
    reading.doing = [SEARCH]
    return search_acts(reading)


def _reading(text: str, context: Context) -> Reading:
    """As in a search box, a minus sign rules a word out."""
    if len(text) > _LONGEST_QUERY or not (minus := _MINUS_WORD.findall(text)):
        reading = Reading(text, context)
        return _as_a_figure(reading) or _as_keywords(reading) or _as_a_name(reading)
    rest = _MINUS_WORD.sub("", text).strip()
    reading = Reading(f"{rest}, no {', no '.join(minus)}".lstrip(", "), context)
    reading = reading.taken_as(SEARCH, 1.0)
    ruled_out = context.index.vocabulary.spoken(" ".join(minus))
    for at, term in enumerate(reading.message.terms):
        if term in ruled_out:
            reading.tagging.fix(at, "not")
    return reading


def _as_a_name(reading: Reading) -> Reading:
    """A cue loses its role in a query that some title holds whole, as in "forget me knot"."""
    message, every = reading.message, range(len(reading.message))
    is_a_phrase = all(message.is_cue(at) or not message.is_telling(at) for at in every)
    may_be = 1 < len(message) <= _LONGEST_NAME and message.is_cue(0) and not is_a_phrase
    if not may_be or message.holds("NEGATOR", "EXCEPT", "LACKING", "WANT"):
        return reading
    if reading.context.index.words.titled(tuple(message.terms)):
        reading = reading.taken_as(SEARCH, 1.0)
        for at in (each for each in every if reading.tagging.roles[each] != "item"):
            reading.tagging.fix(at, "want")
    return reading


def _as_a_figure(reading: Reading) -> Reading | None:
    """A bare whole number is the size or the budget, if that was the question."""
    context, message = reading.context, reading.message
    role = _ROLES_OF_FIGURES.get(context.asked or "")
    if not role or context.setting != "question" or len(message) != 1:
        return None
    if not message.words[0].isdecimal():
        return None
    reading = reading.taken_as(SEARCH, 1.0)
    reading.tagging.fix(0, role)
    return reading


def _as_keywords(reading: Reading) -> Reading | None:
    """A word or two that the shop knows, with no grammar at all, is a search for them."""
    message, index, intent = reading.message, reading.context.index, reading.doing[0]
    if not 0 < len(message) <= _FEW or intent not in (SEARCH, "remark", "offtopic"):
        return None
    has_grammar = message.holds("PHRASE") or any(
        word in index.vocabulary.grammar.meanings or not message.is_telling(at)
        for at, word in enumerate(message.words)
    )
    is_listed = intent == SEARCH and all(map(index.words.mentions, message.terms))
    if has_grammar or not (is_listed or index.vocabulary.related.to(tuple(message.terms))):
        return None
    if reading.doing != [SEARCH] or reading.chances[SEARCH] < acts.SURE:
        reading = reading.taken_as(SEARCH, max(reading.chances[SEARCH], acts.SURE))
    for at, word in enumerate(message.words):
        role = reading.tagging.roles[at]
        is_goods = message.has(at, "goods", "CATEGORY") or index.schema.product_type(word).rows
        if role == OUTSIDE or (role == "item" and not is_goods):
            reading.tagging.fix(at, "want")
        elif role in WANTING:
            reading.tagging.unify(range(at, at + 1), WANTING)
    return reading


def acts_of(reading: Reading) -> list[Act]:
    if not reading.message.said(0, len(reading.message)):
        return [acts.Unclear()]
    if _is_about_deals(reading):
        return search_acts(reading.taken_as(SEARCH, reading.confidence(reading.doing[0])))
    if _only_asks_for_the_most(reading):
        reading = reading.taken_as(SEARCH, reading.confidence(reading.doing[0]))
        reading.tagging.unify(next(extremes(reading.message)), ("sort",))
    return (
        basket_acts.restoration(reading)
        or answer(reading)
        or _waived(reading)
        or [*answer_in_passing(reading), *_made(_with_slots(reading))]
        or _second_best(reading)
        or [_nothing(reading)]
    )


def _only_asks_for_the_most(reading: Reading) -> bool:
    """As "what's the cheapest one?" does, of all that fit and not just of the page."""
    message = reading.message
    if reading.doing[0] not in ("ask", "choose") or not (most := next(extremes(message), None)):
        return False
    if reading.doing[0] == "choose":  # "Give me the cheapest one that folds."
        return message.word(most.stop) in ("that", "which", "with")
    rest = (at for at in range(len(message)) if at not in most and not message.is_cue(at))
    is_all = not any(map(message.is_telling, rest)) and most.stop >= len(message) - 1
    return is_all and not message.holds("TELL", "DESCRIBE") and _FACTS.isdisjoint(message.words)


def _is_about_deals(reading: Reading) -> bool:
    """To ask which of a whole page are reduced is to ask to see those."""
    is_talk = reading.doing[0] in ("ask", "compare", "advise")
    is_talk |= reading.doing[0] == "handoff" and _is_of_goods(reading)
    if not (is_talk and any(deals(reading.message, reading.context))):
        return False
    talk = acts.first(acts.Ask, _made(reading))
    return talk is None or len(talk.about or talk.among) == len(reading.context.page) > 1


def _is_of_goods(reading: Reading) -> bool:
    """Unlike "a student discount" or "a discount code", which are the shop's business."""
    message, schema = reading.message, reading.context.index.schema
    dealt = {at for positions, _ in deals(message, reading.context) for at in positions}
    others = [at for at in range(len(message)) if message.is_telling(at) and at not in dealt]
    if not others:
        return not message.holds("HANDOFF")
    return len(others) <= _FEW and bool(schema.product_type(message.words[others[-1]]).rows)


def _waived(reading: Reading) -> list[Act]:
    """To shrug at an attribute other than the one just asked about is to withdraw its wishes."""
    is_bare = "shrug" in reading.doing and set(reading.tagging.roles) == {OUTSIDE}
    if not (is_bare or reading.doing[0] in ("shrug", "undo")):
        return []
    context = reading.context
    is_given_up = reading.message.holds("WITHDRAW", "WAIVE", "DISCARD")
    if is_given_up and (relaxed := relaxing(context, reading.confidence(reading.doing[0]))):
        return relaxed
    named = {each.attribute for each in reading.attributes.values()} - {context.asked}
    standing = sorted(named.intersection(wish.attribute for wish in context.ledger.wishes))
    return [acts.Withdraw(attribute=name) for name in standing]


def _with_slots(reading: Reading) -> Reading:
    """A search in which no word has a role gives way to any other likely intent.

    And a swap for what is in the basket already is only a removal, or a change of variant.
    """
    is_taking = {"choose", "amend"}.intersection(reading.doing)
    if "remove" in reading.doing and "take" in reading.tagging.roles and not is_taking:
        reading.doing.append("choose")  # The tagger was made to heed the clause that asks for it.
        reading.chances["choose"] = reading.chances["remove"]
    if {"remove", "choose"}.issubset(reading.doing) and "out" not in reading.tagging.roles:
        taken = pointed_at(reading, "take")
        if taken and set(taken).issubset(reading.context.chosen):
            intent = "amend" if "option" in reading.tagging.roles else "remove"
            message = reading.message
            cues = () if message.holds("CART") else ("REMOVING", "CHANGE", "KEEPING")
            rest = range(3 * (message.said(0, 3) == "no i meant"), len(message))
            if not message.holds(*NEGATIVE, *cues, within=rest):
                return reading.taken_as("choose", reading.confidence("choose"))
            return reading.taken_as(intent, reading.confidence("remove"))
    items = reading.tagging.slots("item") if reading.doing == ["choose"] else []
    if any(_is_added(slot.start, reading.message) for slot in items):  # "The kit and a rope".
        reading.doing += [SEARCH, "next"]
        reading.chances |= dict.fromkeys((SEARCH, "next"), reading.chances["choose"])
    is_roleless = reading.doing[0] == SEARCH and set(reading.tagging.roles) == {OUTSIDE}
    if is_roleless and (polite := [each for each in reading.doing if each in COURTESIES]):
        return reading.taken_as(polite[0], reading.chances[polite[0]])
    if is_roleless and len(reading.doing) == 1:
        intent, chance = _runner_up(reading)
        return reading.taken_as(intent, chance) if chance > _LIKELY else reading
    return reading


def _is_added(at: int, message: Message) -> bool:
    start = at - message.is_telling(at - 1)
    return message.said_before(start) in ("and a", "and an", "and some")


def _runner_up(reading: Reading) -> tuple[str, float]:
    others = (each for each in (*_DEEDS, *_WORDS) if each not in reading.doing)
    intent = max(others, key=reading.chances.__getitem__)
    return intent, reading.chances[intent]


def _made(reading: Reading) -> list[Act]:
    """Courtesy and the like count only in a message that does nothing else."""
    done = [
        act for intent, make in _DEEDS.items() if intent in reading.doing for act in make(reading)
    ]
    done = basket_acts.reconciled(done, reading)
    if SEARCH in reading.doing and "remove" not in reading.doing:
        done += basket_acts.dismissals(reading)
    if SEARCH not in reading.doing and "lasting" in reading.doing:  # "I can't have soy. Is it ok?"
        found = search_acts(reading.taken_as(SEARCH, reading.chances["lasting"]))
        roles, terms = reading.tagging.roles, reading.message.terms
        asked = {term for term, role in zip(terms, roles, strict=True) if role == "asked"}
        told = {term for term, role in zip(terms, roles, strict=True) if role in REFUSING}
        refusals = (act for act in found if isinstance(act, acts.Refuse))
        done += [a for a in refusals if a.wish and (asked - told).isdisjoint(a.wish.terms)]
    if reading.doing[0] == SEARCH and acts.wishes_of(done):  # No need to ask which is meant.
        done = [act for act in done if type(act) is not acts.Ask or act.about]
    chosen = {each for act in done if type(act) is acts.Choose for each in act.about}
    done = [a for a in done if not (isinstance(a, acts.Refuse) and chosen.intersection(a.about))]
    if "bye" in reading.doing and all(_is_no_news(act, reading.context) for act in done):
        return [_WORDS["bye"](reading.confidence("bye"))]
    words = [each for each in reading.doing if each in _WORDS]
    if done or not words or reading.doing[0] not in _WORDS:
        return done
    is_polite = words[0] in ("yes", "no") and reading.message.holds("THANKS")
    intent = "thanks" if is_polite and not _awaits_a_yes(reading.context) else words[0]
    return [_WORDS[intent](reading.confidence(intent))]


def _is_no_news(act: Act, context: Context) -> bool:
    """As the complaint of someone who is leaving is."""
    if isinstance(act, acts.Want):
        return act.wish.tentative or act.wish.topic in context.wanted
    return isinstance(act, (acts.Reconsider, acts.More))


def _awaits_a_yes(context: Context) -> bool:
    return context.asked == CONFIRMATION or bool(relaxing(context, 1.0))


def _second_best(reading: Reading) -> list[Act]:
    """Talk of a product that isn't here is a search for it. Any other reading is only a guess."""
    if reading.doing[0] == "remove" and reading.message.holds("KEEPING"):
        return [
            *basket_acts.called_off(reading),
            acts.Recap(confidence=reading.confidence("remove")),
        ]
    if reading.doing[0] in ("ask", "compare", "advise", "choose", "reject"):
        return search_acts(reading.taken_as(SEARCH, reading.confidence(reading.doing[0])))
    if all(reading.message.has(at, "NAME") for at in range(len(reading.message))):
        return []
    intent, chance = _runner_up(reading)
    is_open = chance > _PLAUSIBLE and reading.chances[reading.doing[0]] < _SETTLED
    return _made(reading.taken_as(intent, chance)) if is_open else []


def _nothing(reading: Reading) -> Act:
    message, context = reading.message, reading.context
    if reading.doing[0] == "ask":
        return acts.Ask((), among=context.ids(context.page), text=reading.text)
    is_gibberish = all(message.has(at, "NAME", "MARK") for at in range(len(message)))
    if reading.doing[0] != SEARCH or is_gibberish:
        return acts.Unclear()
    return acts.Shrug() if context.ledger.wishes else acts.Miss()


def _plain(kind: type[Act], intent: str) -> Maker:
    return lambda reading: [kind(confidence=reading.confidence(intent))]


def _more(reading: Reading) -> list[Act]:
    """Once a thing is chosen, "what about the rest?" is about the others that were asked for."""
    context = reading.context
    if context.chosen and not context.deferred and "rest" in reading.message.words:
        return [acts.Shrug()]  # The next thing is on the page already.
    is_settled = context.deferred and context.setting == "basket"
    return [(acts.Proceed if is_settled else acts.More)(confidence=reading.confidence("more"))]


def _undo(reading: Reading) -> list[Act]:
    context, confidence = reading.context, reading.confidence("undo")
    if context.setting == "basket":
        return [acts.Unchoose((), confidence=confidence)]
    if confidence < acts.SURE:
        return []
    if context.paged:  # Putting them in the same order again leads back to the first page.
        return [replace(context.paged, confidence=confidence)]
    taken_back = [
        acts.Withdraw(turn=wish.turn, confidence=confidence) for wish in context.ledger.heard[-1:]
    ]
    return [acts.Reconsider(), *taken_back]


def _handoff(reading: Reading) -> list[Act]:
    message = reading.message
    topic = [word for at, word in enumerate(message.words) if message.has(at, "HANDOFF")]
    return [acts.HandOff(" ".join(topic[:4]), confidence=reading.confidence("handoff"))]


def _chat(manner: str) -> Callable[[float], Act]:
    return lambda confidence: acts.Chat(manner, confidence=confidence)


# In the order in which their acts are applied.
_DEEDS: dict[str, Maker] = {
    "restart": _plain(acts.Withdraw, "restart"),
    "undo": _undo,
    "empty": _plain(acts.Empty, "empty"),
    "reject": basket_acts.removals,
    "remove": basket_acts.removals,
    "choose": basket_acts.choices,
    "amend": basket_acts.choices,
    "ask": page_acts.question,
    "compare": page_acts.comparison,
    "advise": page_acts.comparison,
    "basket": _plain(acts.Recap, "basket"),
    SEARCH: search_acts,
    "more": _more,
    "handoff": _handoff,
}
_WORDS: dict[str, Callable[[float], Act]] = {
    "shrug": lambda confidence: acts.Shrug(confidence=confidence),
    "yes": lambda confidence: acts.Confirm(True, confidence=confidence),
    "no": lambda confidence: acts.Confirm(False, confidence=confidence),
    "greet": _chat("greeting"),
    "thanks": _chat("thanks"),
    "bye": _chat("farewell"),
    "remark": _chat("remark"),
    "offtopic": _chat("offtopic"),
}
