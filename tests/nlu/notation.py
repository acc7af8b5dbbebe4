"""Conversations and their acts, each written on one line.

    a drill / ?color: blue, green / the second one => green

Messages are parted by slashes, and `=>` is followed by the acts of the last. After each page of
results the shopper is shown what fits in catalog order and is asked nothing, so that no example
depends on ranking. A step that starts with `?` puts a question.

    [boots]  red  "warm"    a product type, another value, a plain word
    red!  red~  *red        firm; of less than full weight; said in a change of mind
    no wool!!               refused for good
    ask(bosch; weight)      any other act, with its parts

The gist of some acts leaves out what only ranks: weights, plain words and tentative wishes. If
that is all there is, it is `words`. Of talk about products, it keeps which they are.
"""

import re
from dataclasses import fields

from tests.nlu.store import ROWS, store
from verbatim import Question, Session, Wish
from verbatim.nlu.acts import Ask, wishes_of
from verbatim.text.attributes import BUILT_IN

_IDS = [row["parent_asin"] for row in ROWS]
_FORMS = {"category": "[{}]", "word": '"{}"', "brand": "by {}", "code": "#{}"}


def at_the_store(*steps, config=None):
    """A session that has been through these steps."""
    session, page = Session(store(), config), []
    for step in steps:
        if step.startswith("?"):
            attribute, _, options = step[1:].partition(": ")
            session.shown(page, Question(attribute, tuple(options.split(", ")) if options else ()))
        elif (reply := session.say(step)).kind == "results":
            page = sorted((match.id for match in reply.matches), key=_IDS.index)
            session.shown(page)
    return session


def last_acts(conversation):
    *steps, message = conversation.split(" / ")
    return at_the_store(*steps).read(message)


def gist(items):
    """Of acts or wishes, as a set."""
    found = set(filter(None, map(_gist, items)))
    return found - {"words", "miss"} or found - {"miss"} or found


def parts(text):
    """A gist as it is written."""
    return set(re.split(r", (?![^(]*\))", text))


def written(items):
    """Acts or wishes."""
    return ", ".join(map(_written, items))


def examples(lines):
    """The conversation and the acts of each line that is an example."""
    return [
        tuple(line.strip().split(" => ")) for line in lines if " => " in line and line[0] != "#"
    ]


def _gist(item):
    wish = item if isinstance(item, Wish) else next(iter(wishes_of([item])), None)
    if wish:
        if wish.tentative or (wish.wanted and wish.attribute == "word"):
            return "words"
        return _written(wish).strip("*~").replace('"', "")
    if isinstance(item, Ask):
        return f"{item.kind}({written(item.about)})".removesuffix("()")
    if item.kind in ("chat", "handoff", "miss"):
        return item.kind
    if item.kind == "withdraw" and item.wish:
        return f"withdraw({item.wish.value})"
    return "" if item.kind in ("reconsider", "gift") else _written(item)


def _written(item):
    if isinstance(item, Wish):
        form = _FORMS.get(item.attribute, "{}")
        if item.attribute not in BUILT_IN and item.attribute not in item.label:
            form = f"{item.attribute} {{}}"
        marks = "!" * (item.firm + item.lasting) + "~" * (item.weight < 1)
        return "*" * bool(item.revision) + form.format(item.label) + marks
    if isinstance(item, str):
        return item
    if item.kind in ("want", "refuse") and item.wish:
        return _written(item.wish)
    parts = [_part(each.name, getattr(item, each.name)) for each in fields(item)]
    return f"{item.kind}({'; '.join(filter(None, parts))})".removesuffix("()")


def _part(name, value):
    if name == "descending":
        return {True: "down", False: "up", None: ""}[value]
    if name in ("is_yes_or_no", "confidence", "text"):
        return ""
    if name == "among":
        return value and f"which of {len(value)}"
    if isinstance(value, int):
        return name * value if isinstance(value, bool) else f"{name} {value}"
    return value and written(value if isinstance(value, tuple) else [value])
