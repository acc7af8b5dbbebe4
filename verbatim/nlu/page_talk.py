"""Messages about the products on the page: questions, comparisons, choices and rejections.

Each reader below returns the message's acts, or none if the message is not of its kind.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.nlu import degrees
from verbatim.nlu.acts import Act, Ask, Choose, Compare, HandOff, Refuse, stating, wishes_of
from verbatim.nlu.context import Context
from verbatim.nlu.pointing import Pointing
from verbatim.nlu.references import Reference
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.small_talk import tells
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import BRAND, TYPE, WORD

_TALK = ("QUESTION", "?", "REFUSED", "MODEL", "CHOSEN", "COMPARE", "ADVISE", "DESCRIBE")
_REQUESTS = ("OTHERS", "CHEAPER", "ORDER", "SUPERLATIVE", "COMPARATIVE", "VARIED")
_LIKENESS = 0.4
"""The weight of a wish that is only implied by "like that one"."""


def page_talk(sentence: Sentence, context: Context, references: Sequence[Reference]) -> list[Act]:
    """What the message does. Empty if it is a request like any other."""
    if not (references or sentence.holds(*_TALK)):
        return []
    talk = Pointing(sentence, context, references)
    if talk.says("HANDOFF") and not talk.pointed_at("CHOSEN"):
        return []
    acts = _likeness(talk) or _rejection(talk) or _comparison(talk) or _choice(talk)
    acts = acts or _comment(talk)
    errands = sentence.lattice.every("HANDOFF") if talk.says("HANDOFF") and acts else []
    acts += [HandOff(sentence.said(span.start, span.end)) for span in errands[:1]]
    return acts or ([] if sentence.holds("RECAP") else _question(talk))


def _likeness(talk: Pointing) -> list[Act]:
    """As in "like the third one but cheaper", or "anything lighter than #2?"."""
    rows, lattice = talk.pointed_at("MODEL"), talk.sentence.lattice
    is_about_it = talk.says("QUESTION") and not talk.says("SHOP")
    if not rows or len(talk.references) > 1 or is_about_it:
        return []
    found = talk.besides(rows)
    if not any(lattice.ends(("LIKE",), span.start) for span in lattice.every("MODEL")):
        return found
    said = {wish.attribute for wish in wishes_of(found)}
    return stating(w for w in _traits(rows[0], talk.context) if w.attribute not in said) + found


def _traits(row: int, context: Context) -> list[Wish]:
    """Faint wishes for what makes a product what it is, short of filtering by any of it."""
    return [
        context.wish(name, values[0], weight=_LIKENESS)
        for name, values in context.index.facets.values(row).items()
        if len(values) == 1 and not values[0][0].isdigit()
        if name != TYPE.name and not context.index.schema.attribute(name).firm
    ]


def _rejection(talk: Pointing) -> list[Act]:
    """As in "not the first one", perhaps with another that is chosen or with a new wish."""
    rows = talk.pointed_at("REFUSED")
    if not rows or talk.says("WH") or talk.is_doubtful:
        return []
    refused = set(rows)
    others = [each for each in talk.references if refused.isdisjoint(each.rows)]
    chosen = _choice(Pointing(talk.sentence, talk.context, others)) if others else []
    return [Refuse(about=talk.context.ids(dict.fromkeys(rows))), *(chosen or talk.besides(rows))]


def _comment(talk: Pointing) -> list[Act]:
    """As in "the first one is huge, I need a small one". By itself it asks to hear more."""
    if not (talk.is_sure and talk.says("COMMENT")) or talk.says("QUESTION", "?", "DESCRIBE"):
        return []
    return talk.besides(talk.rows) or [replace(talk.asking(Ask, talk.rows), wishes=())]


def _comparison(talk: Pointing) -> list[Act]:
    context, rows, grades = talk.context, talk.rows, talk.degrees()
    is_weighed = talk.sentence.holds("WEIGHED") and not (talk.says("SHOP") and len(rows) < 2)
    if is_weighed and not grades and len(talk.references) == 1:  # "Which is the cheapest one?"
        if talk.says("ATTRIBUTE"):  # "Which brand is the cheapest one?"
            return []
        grades, rows = talk.sentence.lattice.every("COMPARATIVE", "SUPERLATIVE"), ()
    is_either = len(talk.references) > 1 and (talk.says("or", "which") or bool(grades))
    is_either = is_either or (len(rows) > 1 and talk.says("between"))
    is_either = is_either or (len(rows) > 1 and bool(grades) and talk.sentence.holds("or"))
    if not (is_weighed or is_either or _asks_to_compare(talk)):
        return []
    if len(rows) == 1:
        rows = tuple(dict.fromkeys((*context.focus, *rows)))
    is_of_the_focus = len(context.focus) > 1 and not talk.sentence.holds("all")
    rows = rows or (context.focus if is_of_the_focus else context.page)
    act = talk.asking(Compare, rows if len(rows) > 1 else ())
    if not grades:
        wants_a_pick = not (talk.sentence.holds("COMPARE") or act.wishes)
        return [replace(act, descending=True) if wants_a_pick else act]
    grade = max(grades, key=lambda span: span.length)
    measure, upward = degrees.direction(grade)
    if degrees.is_vague(grade):
        return [replace(act, wishes=(), descending=upward)]
    return [replace(act, attributes=act.attributes or (measure,), descending=upward)]


def _asks_to_compare(talk: Pointing) -> bool:
    """Unlike "what would you recommend for hiking?", which is a request."""
    if not (talk.says("COMPARE", "ADVISE") or talk.sentence.holds("vs")):
        return False
    if talk.says("nothing") and not talk.rows:  # "Nothing compares to leather".
        return False
    return bool(talk.rows) or talk.says("THEM", "PRONOUN") or not talk.asking(Ask, ()).wishes


def _choice(talk: Pointing) -> list[Act]:
    is_asking = talk.says("QUESTION") or talk.asks_for_a_description()
    is_keen = talk.is_sure and talk.says("CHOOSE", "CART", "PRAISE") and not is_asking
    if talk.asks_what() or not (is_keen or talk.sentence.holds("CHOSEN")):
        return []
    if talk.is_doubtful and not talk.says("CHOOSE"):  # "I like the blue" is a wish.
        return []
    # "I'll take those" is never the whole page.
    act = talk.asking(
        Choose,
        talk.subject() if talk.rows or talk.context.focus or len(talk.context.page) == 1 else (),
    )
    if act.wishes and not (talk.rows or talk.context.focus or talk.sentence.holds("PRONOUN")):
        return []
    wishes = tuple(wish for wish in act.wishes if _tells_variants_apart(wish, talk.context))
    return [replace(act, attributes=(), wishes=wishes)]


def _tells_variants_apart(wish: Wish, context: Context) -> bool:
    if wish.about is not WORD:
        return wish.about not in (TYPE, BRAND)
    options = context.index.offers.facets
    return any(options.having(name, wish.value) for name in options.attributes)


def _question(talk: Pointing) -> list[Act]:
    is_asking = talk.says("QUESTION", "?", "DESCRIBE")
    if talk.references:
        return _question_about_references(talk, is_asking)
    if not is_asking or talk.says(*_REQUESTS):
        return []
    context, act = talk.context, talk.asking(Ask, talk.subject())
    # "Do you have it in blue?" is a wish, but "do you have its weight?" is not.
    is_offer = talk.says("SHOP") or (talk.says("OFFERED") and not context.focus)
    if is_offer and (act.wishes or not act.attributes):
        return []
    if talk.sentence.holds("ASKED") or (act.is_open and talk.asks_for_a_description()):
        return [act]
    has_a_wish = any(wish.about is not WORD or not talk.says("WH") for wish in act.wishes)
    if act.attributes and not has_a_wish:  # "What colours are there?"
        return [talk.asking(Ask, context.focus or context.page)]
    return []


def _question_about_references(talk: Pointing, is_asking: bool) -> list[Act]:
    """A reference with nothing else asks for a description, or carries the last question over."""
    if talk.is_doubtful and not (talk.says("QUESTION") or talk.asks_for_a_description()):
        return []
    act, last = talk.asking(Ask, talk.subject()), talk.context.last
    # "The cheapest", "not the green one" and "the Bosch in blue" are requests.
    is_order = "upward" in talk.references[0].span.notes
    if is_order and talk.says("SORT"):
        return []
    is_request = (is_order and not act.attributes) or talk.sentence.holds("REFUSED")
    wishes = tuple(wish for wish in act.wishes if is_asking or tells(wish, talk.context))
    may_wish = "rows" in talk.references[0].span.notes or talk.says("WANT", "SHOP", "in", "with")
    if not is_asking and (is_request or (wishes and may_wish)):
        return []
    act = replace(act, wishes=wishes)
    if act.is_open and type(last) is Ask and not talk.asks_for_a_description():
        return [replace(act, attributes=last.attributes, wishes=last.wishes)]
    return [act]
