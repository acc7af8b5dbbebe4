"""What the tools return. A model pays for each token, so what is empty or usual is left out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice

from verbatim import Evidence, Match, Product, Reply, Session, Variant, Wish
from verbatim.dialogue.facts import Listing
from verbatim.mcp.jsonrpc import Json
from verbatim.mcp.overview import Overview, Stated

_LONGEST_TITLE, _LONGEST_LINE, _LONGEST_DESCRIPTION, _LONGEST_DETAIL = 120, 300, 1500, 80
_MOST_LINES, _MOST_KEY_DETAILS, _MOST_VARIANTS = 25, 6, 100
_MOST_TYPES, _MOST_ATTRIBUTES, _MOST_NAMED, _MOST_EXAMPLES = 50, 30, 200, 8
_MOST_FACETS, _MOST_FACET_VALUES = 20, 30


def remark(conversation_id: str, reply: Reply, session: Session) -> Json:
    """A reply that leaves the page as it was."""
    asked, product = reply.question, session.index.product
    return {
        "conversation": conversation_id,
        "kind": reply.kind,
        "message": reply.message,
        **present(
            question=asked and present(attribute=asked.attribute, options=list(asked.options)),
            about=list(reply.about),
            facts=[present(**vars(fact)) for fact in reply.facts],
            chosen=[_offer(pick, product(pick.id)) for pick in session.chosen],
        ),
    }


def page(conversation_id: str, reply: Reply, session: Session) -> Json:
    return {
        **remark(conversation_id, reply, session),
        "total": reply.total,
        "matches": [_match(match, session) for match in reply.matches],
        "wishes": list(map(_wish, session.wishes)),
        **present(relax=list(map(_wish, reply.relax))),
    }


def listing(product: Product, url: str | None, evidence: Iterable[Evidence]) -> Json:
    details = islice(product.details.items(), _MOST_LINES)
    variants = product.variants
    return _summary(product, product) | present(
        title=_cut(product.title),
        highest_price=None if product.highest_price == product.price else product.highest_price,
        url=url,
        categories=list(map(_cut, product.categories[:_MOST_LINES])),
        features=list(map(_cut, product.features[:_MOST_LINES])),
        details={_cut(name): _cut(value) for name, value in details},
        description=_cut(product.description, _LONGEST_DESCRIPTION),
        variants=[_variant(each) | _prices(each) for each in variants[:_MOST_VARIANTS]],
        more_variants=len(variants[_MOST_VARIANTS:]) or None,
        evidence=[
            present(wish=each.wish, status=each.status, field=each.field, words=_cut(each.words))
            for each in evidence
        ],
    )


def facets(total: int, counts: Mapping[str, Mapping[str, int]]) -> Json:
    shown = dict(islice(counts.items(), _MOST_FACETS))
    kept = {name: dict(islice(each.items(), _MOST_FACET_VALUES)) for name, each in shown.items()}
    more = {name: left for name in shown if (left := len(shown[name]) - len(kept[name]))}
    return {"total": total, "facets": kept, **present(more=more)}


def catalog(size: int, overview: Overview) -> Json:
    rarer = overview.attributes[_MOST_ATTRIBUTES:][:_MOST_NAMED]
    return present(
        products=size,
        types={_cut(name): count for name, count in overview.types[:_MOST_TYPES]},
        attributes=list(map(_attribute, overview.attributes[:_MOST_ATTRIBUTES])),
        more_attributes=[each.attribute.name for each in rarer],
    )


def headline(product: Product) -> Json:
    return {"id": product.id, "title": _cut(product.title, _LONGEST_TITLE)}


def present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def _match(match: Match, session: Session) -> Json:
    index = session.index.snapshot
    [row] = index.rows_of([match.id])
    looked_up = Listing(row, match.variant, index)
    details = [fact for fact in looked_up.summary() if fact.field in ("details", "variants")]
    wished = {each.attribute for each in match.evidence}
    details.sort(key=lambda fact: fact.attribute not in wished)
    return _offer(match, looked_up.product) | present(
        details={
            fact.attribute: _cut(str(fact.value), _LONGEST_DETAIL)
            for fact in details[:_MOST_KEY_DETAILS]
        },
        probability=float(f"{match.probability:.2g}"),
        missed=[each.wish for each in match.evidence if each.status == "missed"],
        unknown=[each.wish for each in match.evidence if each.status == "unknown"],
    )


def _offer(match: Match, product: Product) -> Json:
    variant = match.variant and _variant(match.variant)
    return _summary(product, match.variant or product) | present(url=match.url, variant=variant)


def _summary(product: Product, priced: Product | Variant) -> Json:
    return present(
        **headline(product),
        brand=_cut(product.brand),
        **_prices(priced),
        currency=product.currency,
        rating=product.rating,
        rating_count=product.rating_count or None,
        image=product.image,
    )


def _prices(offer: Product | Variant) -> Json:
    return present(price=offer.price, regular_price=offer.regular_price, available=offer.available)


def _variant(variant: Variant) -> Json:
    options = {_cut(name): _cut(value) for name, value in variant.options.items()}
    sku = None if variant.sku == variant.id else variant.sku
    return present(id=variant.id, sku=sku, options=options)


def _attribute(stated: Stated) -> Json:
    attribute = stated.attribute
    return present(
        name=attribute.name,
        kind=attribute.kind,
        products=stated.products,
        unit=attribute.unit,
        firm=attribute.firm or None,
        range=stated.span and list(stated.span),
        values={_cut(value): count for value, count in stated.values[:_MOST_EXAMPLES]},
    )


def _wish(wish: Wish) -> Json:
    """`attribute` and `value` are whole, so that they can be handed back to retract the wish."""
    stance = {"excluded": True} if not wish.wanted else {"firm": True} if wish.firm else {}
    return {"attribute": wish.attribute, "value": wish.value, **stance}


def _cut(text: str, length: int = _LONGEST_LINE) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
