"""The intents that a message's opening makes likelier, given what has just happened."""

from __future__ import annotations

from verbatim.nlu.acts import Ask, Compare
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.nlu.model.parser import SEARCH
from verbatim.nlu.naming import naming_terms

_ODDS, _BRIEF = 3.0, 4
_DROPPING = ("drop the", "remove the")
_TAKING_OUT = ("take it out", "take that out", "take them out", "take those out")
_THEM = ("of these", "of them", "of those")


def priors(message: Message, context: Context) -> dict[str, float]:
    """What to add to their log odds."""
    if message.has(0, "GREETING") and all(message.has(at, "MARK") for at in range(1, len(message))):
        return {"greet": 2 * _ODDS, SEARCH: -2 * _ODDS}
    if context.page and (_asks_which_of_them(message) or _asks_on(message, context)):
        return {"ask": _ODDS, SEARCH: -_ODDS}
    if context.page and _weighs_them(message):
        return {"compare": _ODDS, SEARCH: -_ODDS}
    if _names_a_pair(message, context):
        return {"compare": 3 * _ODDS, "choose": -3 * _ODDS}
    if context.setting == "basket" and _makes_it_otherwise(message):
        return {"amend": _ODDS, SEARCH: -_ODDS}
    if context.chosen and any(cue in message.said(0, len(message)) for cue in _DROPPING):
        return {"remove": _ODDS, SEARCH: -_ODDS} if message.words[-1] == "one" else {}
    if context.setting == "basket" and _orders_a_removal(message):
        return {"remove": _ODDS}
    if _only_keeps_the_choice(message, context):
        return {"basket": 2 * _ODDS, SEARCH: -2 * _ODDS}
    is_a_request = message.said(0, 2) == "something for"
    return {SEARCH: _ODDS, "offtopic": -_ODDS} if is_a_request else {}


def _asks_which_of_them(message: Message) -> bool:
    """As in "which ones fold?" and "do any of these fold?", where no degree is named."""
    start = message.sentences[-1].start
    opening = message.said(start, start + 4)
    is_of_them = message.has(start, "WH", "AUX") and any(each in opening for each in _THEM)
    is_graded = message.holds("COMPARATIVE", "SUPERLATIVE", "EXTREME", "ADVISE")
    return (is_of_them or opening.startswith("which one")) and not is_graded


def _weighs_them(message: Message) -> bool:
    """As in "what's the cheapest of those?" and "why is 1 dearer than 3?"."""
    graded = (at for at in range(len(message)) if message.has(at, "SUPERLATIVE"))
    is_of_two = message.word(0) == "why" and "than" in message.words
    is_of_them = any(message.said(at + 1, at + 3) in _THEM for at in graded)
    return is_of_two or (message.holds("WH") and is_of_them)


def _names_a_pair(message: Message, context: Context) -> bool:
    """A comparison of many ends by asking for two, so "1 and 3" then chooses nothing."""
    is_asked = type(context.last) is Compare and len(context.last.about) > 2
    is_bare = len(message) <= 2 * _BRIEF and not message.holds("CHOOSE", "WANT", "CART", "WH")
    return is_asked and is_bare and "and" in message.words and "please" not in message.words


def _asks_on(message: Message, context: Context) -> bool:
    """After a question, "and nickel?" is another, unless the shop sells such things."""
    is_brief = len(message) <= _BRIEF and message.word(0) == "and" and message.words[-1] == "?"
    is_sold = is_brief and context.index.schema.product_type(message.word(len(message) - 2)).filed
    return is_brief and not is_sold and type(context.last) is Ask


def _only_keeps_the_choice(message: Message, context: Context) -> bool:
    """As in "just the lamp, thanks", when that is all that the basket holds."""
    own = naming_terms(context.chosen[0], context.index) if len(context.chosen) == 1 else ()
    return any(
        message.said(at - 2, at) == "just the"
        and message.terms[at] in own
        and not message.is_content(at + 1)
        for at in range(2, len(message) * bool(own))
    )


def _orders_a_removal(message: Message) -> bool:
    """As "remove the lamp", "take it out" and "swap it for the stool" do."""
    said = message.said(0, len(message))
    is_a_swap = "for the" in said or "with the" in said
    verbs = ("remove", "swap", "replace") if is_a_swap else ("remove",)
    return any(
        (word in verbs or message.said(at, at + 3) in _TAKING_OUT) and message.is_imperative(at)
        for at, word in enumerate(message.words)
    )


def _makes_it_otherwise(message: Message) -> bool:
    """As in "make that a large"."""
    verbs = (at for at, word in enumerate(message.words) if word == "make")
    return any(
        message.word(at + 1) in ("it", "that", "them")
        and message.holds("LETTERED", "COLOR", within=range(at + 2, at + 4))
        for at in verbs
    )
