"""Answers to the question just asked: an option, which product was meant, or the size of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.errors import VerbatimError
from verbatim.nlu.acts import (
    Act,
    Ask,
    Choose,
    Refuse,
    Sort,
    Want,
    Withdraw,
    stating,
    wishes_of,
)
from verbatim.nlu.clauses import chosen_spans
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.references import Reference, places_of
from verbatim.nlu.requests import requests
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.structured import wishes_for
from verbatim.nlu.tags import GLUE
from verbatim.nlu.wishing import read_thoughts
from verbatim.text.attributes import NUMBER, PRICE, SIZE, TYPE, WORD
from verbatim.text.tokens import is_word

_TALK = ("QUESTION", "CHOOSE", "COMPARE")


class _Pick(NamedTuple):
    """An option by its number from 0, and the tokens that picked it."""

    option: int
    start: int
    end: int


def answer(sentence: Sentence, context: Context, references: Sequence[Reference]) -> list[Act]:
    """The acts of a message that picks one of the options just offered. Empty if it picks none."""
    if not (context.asked and context.options):
        return []
    last = context.last
    pick = (
        _by_name(sentence, context) or _by_number(sentence, context) or _by_place(sentence, context)
    )
    if last and not last.about:
        return _meant(last, pick, sentence, context, references)
    if pick is None:
        return []
    try:
        wishes = wishes_for(context.asked, context.options[pick.option], context)
    except VerbatimError:
        return []  # A resumed question may offer what this catalog or release has no use for.
    if isinstance(last, Choose):
        return [last.adding(wishes)]
    spans = chosen_spans(sentence, [Span(pick.start, pick.end, GLUE)])
    rest = requests(read_thoughts(spans, sentence, context), sentence, context)
    return stating(wishes) + [
        act for act in rest if isinstance(act, (Want, Refuse, Withdraw, Sort))
    ]


def completed_choice(acts: Sequence[Act], context: Context) -> list[Act]:
    """The choice that was waiting for a size, if these acts give one and start no new search."""
    if not (isinstance(context.last, Choose) and context.last.about):
        return []
    wishes = [wish for wish in wishes_of(acts) if wish.about is not WORD]
    gives_a_size = any(wish.about is SIZE or wish.dimension for wish in wishes)
    is_new_search = any(wish.about is TYPE for wish in wishes)
    return [context.last.adding(wishes)] if gives_a_size and not is_new_search else []


def _meant(
    last: Ask,
    pick: _Pick | None,
    sentence: Sentence,
    context: Context,
    references: Sequence[Reference],
) -> list[Act]:
    """The act that was waiting to hear which product it is about."""
    if pick:
        about = last.among[pick.option : pick.option + 1]
    elif sentence.holds(*_TALK, "REJECT"):
        return []
    elif type(last) is not Choose and sentence.holds("all", "both", "each"):
        about = last.among
    else:
        rows = [row for each in references if not each.is_unclear for row in each.rows]
        about = context.ids(rows) or _told_apart(last.among, sentence, context)
    return [last.meaning(about)] if about else []


def _told_apart(among: tuple[str, ...], sentence: Sentence, context: Context) -> tuple[str, ...]:
    """The products that an answer gives the numbers of, or else the one that has all its words."""
    index, positions = context.index, range(len(sentence))
    counted = (at for at in positions if sentence.has("PLACE", at) and sentence.words[at] != "one")
    places = [int(sentence.terms[at]) for at in counted if not sentence.has("UNIT", at + 1)]
    if places and not sentence.holds("SUM", "CAP", "FLOOR") and max(places) <= len(among):
        return tuple(dict.fromkeys(among[place - 1] for place in places))
    said = (at for at in positions if sentence.has("MODIFIER", at))
    terms = {sentence.terms[at] for at in said if not sentence.has("CHATTER", at)}
    rows = [row for row in index.rows_of(among) if terms.issubset(index.words.title(row).terms)]
    return context.ids(rows) if len(rows) == 1 and sentence.holds("POINTER") else ()


def _by_name(sentence: Sentence, context: Context) -> _Pick | None:
    terms, spoken = tuple(filter(is_word, sentence.terms)), context.index.vocabulary.spoken
    named = (at for at, option in enumerate(context.options) if terms and spoken(option) == terms)
    return next((_Pick(at, 0, len(sentence)) for at in named), None)


def _by_number(sentence: Sentence, context: Context) -> _Pick | None:
    """A bare "2", unless it could as well be a value of the attribute asked about."""
    said, options = sentence.said(0, len(sentence)), context.options
    if said not in map(str, range(1, len(options) + 1)) or sentence.holds("#", "CURRENCY"):
        return None
    asked = context.index.schema.attribute(context.asked or "")
    is_measure = asked.kind == NUMBER and asked is not PRICE
    if asked is SIZE or (is_measure and any(each.split()[:1] == [said] for each in options)):
        return None
    return _Pick(int(said) - 1, 0, len(sentence))


def _by_place(sentence: Sentence, context: Context) -> _Pick | None:
    """A message that opens with "the second one", and says nothing else of the page."""
    is_follow_up = context.last is not None and (sentence.holds("?") or sentence.has("and", 0))
    if is_follow_up or sentence.holds(*_TALK, "PRAISE"):
        return None
    last_start = max(sentence.lattice.starts_of(["REFERENCE"]), default=0)
    for span in sentence.lattice.every("PICKED"):
        places, count = places_of(span), len(context.options)
        if len(places) == 1 and "on_page" not in span.notes and last_start < span.end:
            option = places[0] - 1 if places[0] > 0 else count + places[0]
            return _Pick(option, span.start, span.end) if 0 <= option < count else None
    return None
