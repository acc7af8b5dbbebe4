"""What the tools return. A model pays for each token, so what is empty or usual is left out."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from verbatim import Evidence, Match, Product, Reply, Wish
from verbatim.mcp.jsonrpc import Json

_LONGEST_TITLE, _LONGEST_LINE, _LONGEST_DESCRIPTION = 120, 300, 1500
_MOST_LINES = 25


def page(conversation_id: str, reply: Reply, wishes: Iterable[Wish]) -> Json:
    asked = reply.question
    question = asked and _present(attribute=asked.attribute, options=list(asked.options))
    return {
        "conversation": conversation_id,
        "message": reply.message,
        "matches": list(map(_match, reply.matches)),
        "wishes": list(map(_wish, wishes)),
        **_present(question=question, relax=list(map(_wish, reply.relax))),
    }


def listing(product: Product, evidence: Iterable[Evidence]) -> Json:
    details = islice(product.details.items(), _MOST_LINES)
    return _present(
        id=product.id,
        title=_cut(product.title),
        brand=_cut(product.brand),
        price=product.price,
        highest_price=None if product.highest_price == product.price else product.highest_price,
        rating=product.rating,
        rating_count=product.rating_count or None,
        categories=list(map(_cut, product.categories[:_MOST_LINES])),
        features=list(map(_cut, product.features[:_MOST_LINES])),
        details={_cut(name): _cut(value) for name, value in details},
        description=_cut(product.description, _LONGEST_DESCRIPTION),
        url=product.url,
        image=product.image,
        evidence=[
            _present(wish=each.wish, status=each.status, field=each.field, words=_cut(each.words))
            for each in evidence
        ],
    )


def headline(product: Product) -> Json:
    return {"id": product.id, "title": _cut(product.title, _LONGEST_TITLE)}


def _match(match: Match) -> Json:
    return _present(
        id=match.id,
        title=_cut(match.title, _LONGEST_TITLE),
        price=match.price,
        probability=float(f"{match.probability:.2g}"),
        missed=[each.wish for each in match.evidence if each.status == "missed"],
        unknown=[each.wish for each in match.evidence if each.status == "unknown"],
    )


def _wish(wish: Wish) -> Json:
    """`attribute` and `value` are whole, so that they can be handed back to retract the wish."""
    stance = {"excluded": True} if not wish.wanted else {"firm": True} if wish.firm else {}
    return {"attribute": wish.attribute, "value": wish.value, **stance}


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _cut(text: str, length: int = _LONGEST_LINE) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
