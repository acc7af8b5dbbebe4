"""Reduced prices, as in "on sale", "at least 30% off" and "the biggest discount"."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.nlu.acts import Sort
from verbatim.nlu.context import Context
from verbatim.nlu.figures import discount_wish
from verbatim.nlu.message import Message
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import DISCOUNT
from verbatim.text.tokens import number

_HALF, _WHOLE = 50.0, 100.0


def deals(message: Message, context: Context) -> Iterator[tuple[range, Wish | Sort]]:
    """Each with its positions. Where nothing is reduced, they are words that listings may use."""
    for start, end, role in message.vocabulary.deals.scan(message.words):
        is_titled = role != "share" and context.index.words.titled(
            tuple(message.terms[start : end + 1])
        )
        if (is_titled and end < len(message)) or not _has_reductions(context):
            continue  # "Reduced fat".
        share = _HALF if role == "half" else None
        at = start - 1 - (message.word(start - 1) in ("%", "percent"))
        if (
            (figure := number(message.word(at)))
            and figure < _WHOLE
            and (role == "share" or at < start - 1)
        ):
            share, start = figure, at
        elif role == "share":
            continue
        degree = next(
            (at for at in message.before(start, 2) if message.has(at, "SUPERLATIVE", "EXTREME")),
            None,
        )
        if degree is not None and share is None:
            adjective = message.vocabulary.adjectives.get(message.words[degree])
            is_up = adjective.upward if adjective else message.words[degree] == "most"
            yield range(degree, end), Sort(DISCOUNT.name, is_up)
        elif message.word(start - 1) == "by" and share is None:
            yield range(start, end), Sort(DISCOUNT.name, not message.holds("RISING"))
        elif role != "best":
            is_denied = message.has(start - 1, "NEGATOR", "DENY")
            yield (
                range(start, end),
                discount_wish(share, context, is_reduced=role != "full" and not is_denied),
            )


def _has_reductions(context: Context) -> bool:
    index = context.index
    column = index.schema.column(DISCOUNT.name, DISCOUNT.dimension)
    return bool(column.between(discount_wish(None, context).low or 0.0, _WHOLE))
