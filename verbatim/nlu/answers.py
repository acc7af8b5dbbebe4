"""Answers to the question just asked: an option, which product was meant, or which variant."""

from __future__ import annotations

from dataclasses import replace

from verbatim.errors import VerbatimError
from verbatim.nlu.acts import SURE, Act, Amend, Ask, Choose, Confirm, stating
from verbatim.nlu.anaphora import pointed_at, resolved, told_apart
from verbatim.nlu.context import Context
from verbatim.nlu.entities.positions import places_in
from verbatim.nlu.message import Message
from verbatim.nlu.model.parser import SEARCH
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference
from verbatim.nlu.structured import wishes_for
from verbatim.text.attributes import NUMBER, PRICE, SIZE
from verbatim.text.tokens import is_word

CONFIRMATION = "confirm"
"""The attribute of the question that awaits a yes or a no."""

MOST_OFFERED = 4
"""How many products a question may name, when it asks which is meant."""

_BRIEF = 4
_YESES = ("yes", "yeah", "yep", "yup")
_ANSWERING = ("search", "choose", "amend", "remark", "yes", "ask", "restart")
_NO_ANSWER = ("WH", "AUX", "REJECT", "CURRENCY", "CAP", "FLOOR", "CHOOSE", "DESCRIBE")


def answer(reading: Reading) -> list[Act]:
    """The acts of a message that picks one of the options just offered. Empty if it picks none."""
    context, last = reading.context, reading.context.last
    if corrected := _corrected(reading):
        return corrected
    if context.asked == CONFIRMATION:
        is_a_yes = reading.chances["yes"] > SURE and reading.doing[0] in ("choose", "amend")
        is_bare = is_a_yes and not reading.names and not reading.tagging.slots("qty", "option")
        return [Confirm(True, confidence=reading.chances["yes"])] if is_bare else []
    if not (context.asked and context.options):
        return []
    option = _by_name(reading.message, context)
    if last and last.among and not last.about:
        about = _product(last, reading) if option is None else last.among[option : option + 1]
        return [replace(last.meaning(about), confidence=1.0)] if about else []
    if option is None and (option := _by_place(reading)) is None:
        return []
    if isinstance(last, Choose):
        return [Amend(last.about, text=context.options[option])]
    try:
        return stating(wishes_for(context.asked, context.options[option], context))
    except VerbatimError:
        return []  # A resumed question may offer what this catalog or release has no use for.


def answer_in_passing(reading: Reading) -> list[Act]:
    """In "42, then. I also need a belt", the first part answers, as in "yes, and a belt"."""
    context, message = reading.context, reading.message
    if context.asked == CONFIRMATION and reading.doing[0] not in ("yes", "thanks"):
        is_a_yes = message.words[0] in _YESES and message.word(1) in (",", ".", "!", "and")
        return [Confirm(True)] if is_a_yes and "but" not in message.words else []
    if not (isinstance(context.last, Choose) and reading.doing[0] == SEARCH):
        return []
    spoken = context.index.vocabulary.spoken
    for sentence in message.sentences if message.sentences[1:] else ():
        said = [at for at in sentence if message.is_content(at) and not message.has(at, "CHATTER")]
        terms = {message.terms[at] for at in said}
        fitting = [each for each in context.options if terms and terms.issubset(spoken(each))]
        if len(fitting) == 1 and message.words[sentence[-1]] != "?":
            for at in said:
                reading.tagging.fix(at, "qty")
            return [Amend(context.last.about, text=fitting[0])]
    return []


def _corrected(reading: Reading) -> list[Act]:
    """After a question about the wrong products, "I meant 3 and 4" puts it again."""
    last, message = reading.context.last, reading.message
    is_a_correction = {"meant", "mean"}.intersection(message.words) and "choose" in reading.doing
    if not is_a_correction or last is None or isinstance(last, Choose) or message.holds("CHOOSE"):
        return []
    meant = reading.context.ids(pointed_at(reading, "take"))
    return [last.meaning(meant)] if meant else []


def _product(last: Ask, reading: Reading) -> tuple[str, ...]:
    """Which of those offered an act that was waiting is about, if the message does no more."""
    context, message = reading.context, reading.message
    is_a_limit = "price" in reading.tagging.roles or any(each.bound for each in reading.amounts)
    has_a_question = reading.tagging.slots("asked") and message.holds("WH", "AUX")
    if type(last) is not Choose and not {"all", "both", "each"}.isdisjoint(message.words[:2]):
        return last.among
    if len(last.among) == 2 and message.word(0) == "both" and len(message) <= _BRIEF:
        return last.among
    is_its_own_act = (
        reading.doing[0] == "choose" and message.holds("CHOOSE") and type(last) is not Choose
    )
    if "remove" in reading.doing or (
        reading.doing[0] == SEARCH and "sort" in reading.tagging.roles[2:]
    ):
        return ()
    if is_a_limit or has_a_question or is_its_own_act or reading.doing[0] not in _ANSWERING:
        return ()
    among, slots = context.index.rows_of(last.among), reading.tagging.slots("this", "take")
    found = resolved(reading, slots[0].positions if slots else range(len(message)), among)
    # A number is the page's, and so is any place if the question didn't list the products.
    is_listed = len(among) <= MOST_OFFERED and message.holds("ORDINAL")
    is_on_the_page = found.rows and (len(among) > MOST_OFFERED or set(found.rows) <= set(among))
    if found.places and is_on_the_page and not (is_listed and max(found.places) <= len(among)):
        return context.ids(found.rows)
    if found.places:
        return tuple(last.among[place - 1] for place in found.places if 0 < place <= len(among))
    if not (found.said and not found.is_unclear and set(found.rows) <= set(among)):
        found = told_apart(reading, Reference(tuple(among), True), range(len(message)))
    is_told = not found.is_unclear and (found.said or "one" in message.words)
    return context.ids(found.rows) if is_told else ()


def _by_name(message: Message, context: Context) -> int | None:
    terms, spoken = tuple(filter(is_word, message.terms)), context.index.vocabulary.spoken
    options, units = list(map(spoken, context.options)), context.index.vocabulary.units.meanings
    if terms in options:
        return options.index(terms)
    if len(terms) != 1:
        return None
    figures = [each[:1] if " ".join(each[1:]) in units else None for each in options]
    return figures.index(terms) if figures.count(terms) == 1 else None  # "65" for "65 cm".


def _by_place(reading: Reading) -> int | None:
    """With products on show, "the second one" is one of them, and "the second option" isn't."""
    context, message, every = reading.context, reading.message, range(len(reading.message))
    is_waiting = isinstance(context.last, Choose)
    says_more = any(
        message.is_telling(at) and not message.has(at, "ONE", "NUMBERING", "ORDINAL")
        for at in every
        if message.words[at] not in ("middle", "range")
    )
    is_talk = (
        message.holds(*_NO_ANSWER) or "#" in message.words or (context.focus and not is_waiting)
    )
    places = places_in(message, every, len(context.options))
    is_talk = is_talk or "sort" in reading.tagging.roles  # "Best first".
    if says_more or is_talk or len(places) != 1 or not 0 < places[0] <= len(context.options):
        return None
    if not message.holds("ORDINAL", "ONE") and _may_be_a_value(places[0], context):
        return None
    is_a_product = len(context.page) >= places[0] and (
        "one" in message.words[1:] or (message.holds("NUMBERING") and "option" not in message.words)
    )
    return None if is_a_product and not is_waiting else places[0] - 1


def _may_be_a_value(number: int, context: Context) -> bool:
    asked = context.index.schema.attribute(context.asked or "")
    is_offered = any(each.split()[:1] == [str(number)] for each in context.options)
    return asked is SIZE or (asked.kind == NUMBER and asked is not PRICE and is_offered)
