"""A boutique small enough to read, and short ways to talk to it. The rows are model-written."""

import json

from tests.conftest import DATA
from verbatim import Session
from verbatim.evaluation.customers import customer_for
from verbatim.evaluation.records import Record


def product(id, title=None, *features, price=None, ratings=10, store=None, kind=None, **details):
    title = title or id.replace("-", " ").title()
    return {
        "parent_asin": id,
        "title": title,
        "features": list(features),
        "price": price,
        "categories": [kind or title.split()[-1]],
        "details": {name.title(): value for name, value in details.items()},
        "rating_number": ratings,
        "store": store,
    }


BOUTIQUE = [
    product("black-wool-jacket", None, "Warm for winter", price=120, ratings=90,
            color="black", material="wool", size="S, M", department="men"),
    product("white-wool-jacket", None, "Also available in black", price=70, ratings=40,
            color="white", material="wool", size="L", department="women"),
    product("black-nylon-jacket", None, "Waterproof shell", price=60, ratings=30,
            color="black", material="nylon", size="M, L", department="women"),
    product("white-cotton-jacket", None, "Wool-free lining", price=45, ratings=60,
            color="white", material="cotton", size="S", department="men"),
    product("two-color-jacket", "Field Jacket", price=75, ratings=20,
            color="black, green", material="cotton", size="M", department="men"),
    product("mystery-jacket", "Harbor Jacket", ratings=500),
    product("black-leather-boots", None, "Rubber sole", price=150, ratings=25,
            color="black", material="leather", size="8, 9", department="men"),
    product("brown-canvas-boots", None, "Rubber sole", price=50, ratings=35,
            color="brown", material="canvas", size="9, 10", department="women"),
]  # fmt: skip
JACKETS = {row["parent_asin"] for row in BOUTIQUE if row["title"].endswith("Jacket")}
BOOTS = {row["parent_asin"] for row in BOUTIQUE} - JACKETS


def shop_rows():
    lines = (DATA / "small-shop.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def after(index, *messages, config=None):
    """A session that has heard these messages."""
    session = Session(index, config)
    for message in messages:
        session.say(message)
    return session


def last(index, *messages):
    """The reply to the last of these messages."""
    return after(index, *messages[:-1]).say(messages[-1])


def showing(index, ids):
    session = Session(index)
    session.shown(ids)
    return session


def ids(reply):
    return [match.id for match in reply.matches]


def page(index, *messages, config=None):
    """The ids shown in reply to the last message."""
    return ids(after(index, *messages[:-1], config=config).say(messages[-1]))


def ledger(session):
    """The wishes that stand, by label."""
    return {wish.label: wish for wish in session.wishes}


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def scripted(index, target, scenario="browsing", name="sample"):
    """The benchmark's customer, after `target`."""
    return customer_for(Record(name, scenario, target), index)


def converse(session, customer, target):
    """Each reply of a contest session, until the target counts or the turns run out."""
    message = customer.opening()
    for turn in range(1, 11):
        reply = session.say(message)
        yield reply
        if turn >= customer.first_counted_turn and target in ids(reply):
            return
        message = customer.reply(turn + 1, reply.question and reply.question.attribute)
