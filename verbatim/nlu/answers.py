"""Answers to the question just asked: an option, which product was meant, or which variant."""

from __future__ import annotations

from verbatim.errors import VerbatimError
from verbatim.nlu.acts import Act, Amend, Ask, Choose, stating
from verbatim.nlu.context import Context
from verbatim.nlu.entities.positions import places_in
from verbatim.nlu.message import Message
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import resolved
from verbatim.nlu.structured import wishes_for
from verbatim.text.attributes import NUMBER, PRICE, SIZE
from verbatim.text.tokens import is_word

_ANSWERING = {"search", "choose", "amend", "remark", "yes"}


def answer(reading: Reading) -> list[Act]:
    """The acts of a message that picks one of the options just offered. Empty if it picks none."""
    context, message = reading.context, reading.message
    if not (context.asked and context.options and message.words):
        return []
    last, option = context.last, _by_name(message, context)
    if last and last.among and not last.about:
        return _meant(last, option, reading)
    is_waiting = isinstance(last, Choose)
    if option is None:
        option = _by_place(reading, is_waiting)
    if is_waiting and option is not None:
        return [Amend(last.about if last else (), text=context.options[option])]
    if option is None:
        return []
    try:
        return stating(wishes_for(context.asked, context.options[option], context))
    except VerbatimError:
        return []  # A resumed question may offer what this catalog or release has no use for.


def _meant(last: Ask, option: int | None, reading: Reading) -> list[Act]:
    """The act that was waiting to hear which product it is about."""
    context, message = reading.context, reading.message
    whole = range(len(message))
    if option is not None:
        about = last.among[option : option + 1]
    elif reading.tagging.slots("asked") or reading.doing[0] not in (*_ANSWERING, "ask", "compare"):
        return []
    elif type(last) is not Choose and not {"all", "both", "each"}.isdisjoint(message.words):
        about = last.among
    elif not reading.amounts or all(
        each.is_exact and not each.currency for each in reading.amounts
    ):
        among = context.index.rows_of(last.among)
        slots = reading.tagging.slots("this", "take")
        found = resolved(reading, slots[0].positions if slots else whole, among)
        places = [place for place in found.places if 0 < place <= len(among)]
        is_named = found.name and not found.is_unclear and set(found.rows) <= set(among)
        about = tuple(last.among[place - 1] for place in places) or context.ids(
            found.rows if is_named else ()
        )
    else:
        return []
    return [last.meaning(about)] if about else []


def _by_name(message: Message, context: Context) -> int | None:
    terms, spoken = tuple(filter(is_word, message.terms)), context.index.vocabulary.spoken
    return next(
        (at for at, each in enumerate(context.options) if terms and spoken(each) == terms), None
    )


def _by_place(reading: Reading, is_waiting: bool) -> int | None:
    """With products on show, "the second one" is one of them, and "the second option" isn't."""
    context, message = reading.context, reading.message
    is_bare = not any(
        message.is_telling(at) and not message.has(at, "ONE", "NUMBERING", "ORDINAL")
        for at in range(len(message))
    )
    is_follow_up = bool(context.focus) and not is_waiting
    if (
        not is_bare
        or is_follow_up
        or reading.doing[0] not in _ANSWERING
        or message.holds("WH", "AUX", "REJECT", "CURRENCY", "CAP", "FLOOR", "CHOOSE")
        or "#" in message.words
    ):
        return None
    places = places_in(message, range(len(message)), len(context.options))
    if len(places) != 1 or not 0 < places[0] <= len(context.options):
        return None
    asked = context.index.schema.attribute(context.asked or "")
    is_figure = not message.holds("ORDINAL", "ONE")
    if is_figure and (
        asked is SIZE
        or (
            asked.kind == NUMBER
            and asked is not PRICE
            and any(each.split()[:1] == [str(places[0])] for each in context.options)
        )
    ):
        return None
    is_product = len(context.page) >= places[0] and not is_waiting and "one" in message.words[1:]
    return None if is_product else places[0] - 1
