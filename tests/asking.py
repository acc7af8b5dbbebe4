"""Putting a question straight to the answerer, so that no test here depends on the reader."""

import re

from verbatim import Index, Reply
from verbatim.dialogue.answering import answers
from verbatim.dialogue.comparing import compare
from verbatim.dialogue.facts import Listing
from verbatim.nlg import answering, comparing
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Ask, Compare


def listing(title, *features, price=20, own=None, **details):
    details = {name.replace("_", " ").title(): value for name, value in details.items()}
    row = {"parent_asin": title, "title": title, "features": list(features), "details": details}
    return {**row, "price": price, **(own or {})}


def ask(text, *rows, **hints):
    ids, listings = _listings(rows)
    found = answers(Ask(ids, text=text, **hints), listings)
    facts = tuple(fact for each in found for fact in each.facts)
    return Reply(answering.worded(found, Wording()), None, (), facts=facts)


def compared(text, *rows, by=(), most=None):
    """The reply, whose `about` is the winner."""
    ids, listings = _listings(rows)
    found = compare(Compare(ids, by, descending=most, text=text), listings, [()] * len(rows))
    winners = tuple(each.product.id for each in listings if each.row == found.winner)
    return Reply(
        comparing.worded(found, Wording()), None, (), about=winners, facts=tuple(found.facts)
    )


def opening(reply):
    found = re.match(r"(Yes|No)\.", reply.message)
    return found[1].lower() if found else "neither"


def _listings(rows):
    ids, index = tuple(row["parent_asin"] for row in rows), Index(rows).snapshot
    return ids, [Listing(row, None, index) for row in index.rows_of(ids)]
