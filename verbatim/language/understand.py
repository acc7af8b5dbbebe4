"""From a message to a reading: by template if one fits, then quoted runs, then free text."""

from __future__ import annotations

import re
from dataclasses import replace

from verbatim.errors import VerbatimError
from verbatim.language.free_text import read_free_text
from verbatim.language.quoting import Quotation
from verbatim.language.reading import Context, Reading
from verbatim.language.sentence import Sentence
from verbatim.language.structured import wish_for
from verbatim.language.wish import SURE
from verbatim.script.messages import Act, recognise
from verbatim.text.tokens import tokens, words

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_PLACES = {name: place for place, name in enumerate(_ORDINALS)}
_PLACES |= {"1st": 0, "2nd": 1, "3rd": 2, "4th": 3, "5th": 4, "last": -1, "former": 0, "latter": -1}
_PLACE = "|".join(_PLACES)
_REFUSING = "not|no|dont like|dont want|anything but|remove|drop"
_ACCEPTING = "(?:ok|okay|yes|um|hmm|maybe|probably|i think|(?:ill|id|i|lets) \\w+|go|with|for)"
_PICK = re.compile(
    rf"(?:\b(?P<no>{_REFUSING}) |^(?:{_ACCEPTING} (?:, )?){{0,4}})"
    rf"(?:(?:the )?(?P<place>{_PLACE})(?: one\b| option\b| choice\b|(?= please| but| and| [.,!]|$))"
    r"|(?:option|number) (?P<digit>[1-5])\b)"
)


def understand(message: str, context: Context) -> Reading:
    utterance = next(iter(recognise(message, context.index.provenance.categories)), None)
    if utterance is None:
        return _read_choice(message, context) or _read_words(message, context)
    if utterance.act in (Act.EXHAUSTED, Act.SHRUG, Act.NUDGE):
        return Reading(shrugs=True)
    reading = _read_words(f"{utterance.category}. {utterance.text}", context, utterance.category)
    if context.one_product:
        # Every line of a card is true of the target, whatever words like "instead" it holds.
        reading = Reading([replace(wish, revision=0) for wish in reading.wishes])
    elif utterance.act is Act.OVERRIDE and not context.ledger.quoting:
        reading.wishes = [replace(wish, revision=1) for wish in reading.wishes]
    reading.changes_mind |= utterance.act is Act.OVERRIDE
    reading.may_change_mind = utterance.act is Act.PREFER
    return reading


def _read_words(text: str, context: Context, shelf: str = "") -> Reading:
    sentence = Sentence(text, context.index, repair_typos="spelling" not in context.without)
    quotation = Quotation(sentence, context, shelf)
    reading = read_free_text(sentence, context, quotation.positions)
    refused = {t for w in (*reading.wishes, *reading.withdrawn) if not w.wanted for t in w.terms}
    quotes = [wish for wish in quotation.wishes if refused.isdisjoint(wish.terms)]
    if reading.wishes or any(quote.weight == SURE for quote in quotes):
        reading.wishes[:0], reading.not_understood = quotes, False
    return reading


def _read_choice(message: str, context: Context) -> Reading | None:
    """An option of the open question, picked by its name or by its place; or a product refused."""
    if context.one_product and not context.options:
        return None
    said = " ".join(tokens(message))
    option = next((o for o in context.options if words(o) == words(message) != []), None)
    rest = ""
    if option is None and context.asked != "size" and said in ("1", "2", "3", "4", "5"):
        said = f"option {said}"
    if option is None and not context.one_product and (pick := _PICK.search(said)):
        place = int(pick["digit"]) - 1 if pick["digit"] else _PLACES[pick["place"]]
        rest = f"{said[: pick.start()]}. {said[pick.end() :]}"
        if pick["no"]:
            return replace(_read_words(rest, context), turns_down_place=place, not_understood=False)
        option = (
            context.options[place] if place < len(context.options) and context.options else None
        )
    if option is None or context.asked is None:
        return None
    reading = _read_words(rest, context)
    try:
        reading.wishes.insert(0, wish_for(context.asked, option, context))
    except VerbatimError:
        return None  # A resumed question may offer what this catalog or release has no use for.
    reading.not_understood = False
    return reading
