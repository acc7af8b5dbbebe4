"""What the tools return. A model pays for each token, so what is empty or usual is left out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from verbatim.catalog.availability import WAITS
from verbatim.catalog.currencies import decimals_of
from verbatim.catalog.product import Product, Variant
from verbatim.dialogue.facts import Listing
from verbatim.dialogue.reply import Evidence, Match, Reply
from verbatim.index.index import Index
from verbatim.index.store.snapshot import Snapshot
from verbatim.json_schema import Json
from verbatim.nlu.wish import Wish
from verbatim.text.tokens import words
from verbatim.tools.overview import Overview, Stated

_LONGEST_TITLE, _LONGEST_LINE, _LONGEST_DESCRIPTION, _LONGEST_DETAIL = 120, 300, 1500, 60
_MOST_LINES, _MOST_WISHED_DETAILS, _USUAL_DETAILS, _MOST_VARIANTS = 25, 6, 3, 100
_MOST_TYPES, _MOST_ATTRIBUTES, _MOST_NAMED, _MOST_EXAMPLES = 50, 30, 200, 8
_MOST_FACETS, _MOST_FACET_VALUES = 20, 30


def remark(reply: Reply) -> Json:
    """What a reply says, without its page."""
    asked = reply.question
    return {
        "kind": reply.kind,
        "message": reply.message,
        **present(
            question=asked and present(attribute=asked.attribute, options=list(asked.options)),
            about=list(reply.about),
            facts=[present(**vars(fact)) for fact in reply.facts],
        ),
    }


def page(reply: Reply, index: Snapshot, wishes: Iterable[Wish] | None = None) -> Json:
    """A search has no `wishes` of its own to list, and no belief in one product."""
    matches = [_match(match, index) for match in reply.matches]
    found = {"total": reply.total, "matches": matches}
    if wishes is not None:
        found["wishes"] = list(map(_wish, wishes))
        for shown, match in zip(matches, reply.matches, strict=True):
            shown["probability"] = float(f"{match.probability:.2g}")
    return found | present(relax=list(map(_wish, reply.relax)))


def basket(chosen: Sequence[Match], lines: Iterable[Json], index: Index) -> Json:
    """`lines` are the saved state's, which has those that wait for an option or are gone too."""
    picks = [_offer(each, index.product(each.id)) | {"quantity": each.quantity} for each in chosen]
    buyable = [pick for pick in picks if pick.get("available", True)]
    sums: dict[str, float] = {}
    for pick in buyable:
        if "price" in pick:
            currency = str(pick.get("currency", ""))
            sums[currency] = sums.get(currency, 0) + pick["price"] * pick["quantity"]
    held = {(each.id, (each.variant or each).id) for each in chosen}
    others = [line for line in lines if (line["id"], line["variant"]) not in held]
    waiting = [line for line in others if not line["variant"] and line["id"] in index]
    return {"chosen": picks} | present(
        basket_total=[
            present(amount=round(amount, decimals_of(currency)), currency=currency)
            for currency, amount in sums.items()
        ],
        unpriced=[pick["id"] for pick in buyable if "price" not in pick],
        waiting=list(map(_line, waiting)),
        gone=[_line(line) for line in others if line not in waiting],
    )


def listing(product: Product, url: str | None, evidence: Iterable[Evidence]) -> Json:
    details = islice(product.details.items(), _MOST_LINES)
    variants = product.variants
    return _summary(product, product) | present(
        title=cut(product.title),
        highest_price=None if product.highest_price == product.price else product.highest_price,
        url=url,
        image=product.image,
        categories=list(map(cut, product.categories[:_MOST_LINES])),
        features=list(map(cut, product.features[:_MOST_LINES])),
        details={cut(name): cut(value) for name, value in details},
        description=cut(product.description, _LONGEST_DESCRIPTION),
        variants=[_listed(each) for each in variants[:_MOST_VARIANTS]],
        more_variants=len(variants[_MOST_VARIANTS:]) or None,
        evidence=[
            present(wish=each.wish, status=each.status, field=each.field, words=cut(each.words))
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
        types={cut(name): count for name, count in overview.types[:_MOST_TYPES]},
        attributes=list(map(_attribute, overview.attributes[:_MOST_ATTRIBUTES])),
        more_attributes=[each.attribute.name for each in rarer],
    )


def headline(product: Product) -> Json:
    return {"id": product.id, "title": cut(product.title, _LONGEST_TITLE)}


def present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


def cut(text: str, length: int = _LONGEST_LINE) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _match(match: Match, index: Snapshot) -> Json:
    [row] = index.rows_of([match.id])
    looked_up = Listing(row, match.variant, index)
    return _offer(match, looked_up.product) | present(
        details=_key_details(looked_up, match),
        missed=[each.wish for each in match.evidence if each.status == "missed"],
        unknown=[each.wish for each in match.evidence if each.status == "unknown"],
    )


def _key_details(listing: Listing, match: Match) -> dict[str, str]:
    """Those wished for, and then a few more, but none that the title or the variant gives."""
    options = match.variant.options.values() if match.variant else ()
    titled, wished = words(match.title), {each.attribute for each in match.evidence}
    details = {
        fact.attribute: value
        for fact in listing.summary()
        if fact.field in ("details", "variants")
        and (value := str(fact.value)) not in options
        and not (value.isalpha() and value.lower() in titled)
    }
    names = [name for name in details if name in wished][:_MOST_WISHED_DETAILS]
    names += [name for name in details if name not in wished][: max(_USUAL_DETAILS - len(names), 0)]
    return {name: cut(details[name], _LONGEST_DETAIL) for name in names}


def _offer(match: Match, product: Product) -> Json:
    variant = match.variant and _variant(match.variant)
    own = present(url=match.url, image=match.image, variant=variant)
    return _summary(product, match.variant or product) | own


def _line(line: Json) -> Json:
    title = cut(line["title"], _LONGEST_TITLE)
    return present(id=line["id"], title=title, options=line["options"], quantity=line["quantity"])


def _listed(variant: Variant) -> Json:
    own = present(url=variant.url, image=variant.image)
    return _variant(variant) | _prices(variant) | own


def _summary(product: Product, priced: Product | Variant) -> Json:
    return present(
        **headline(product),
        brand=cut(product.brand),
        **_prices(priced),
        currency=product.currency,
        rating=product.rating,
        rating_count=product.rating_count or None,
    )


def _prices(offer: Product | Variant) -> Json:
    return present(
        price=offer.price,
        regular_price=offer.regular_price,
        available=offer.available,
        availability=offer.availability if offer.availability in WAITS else None,
    )


def _variant(variant: Variant) -> Json:
    options = {cut(name): cut(value) for name, value in variant.options.items()}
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
        values={cut(value): count for value, count in stated.values[:_MOST_EXAMPLES]},
    )


def _wish(wish: Wish) -> Json:
    """`attribute` and `value` are whole, so that they can be handed back to retract the wish."""
    stance = {"excluded": True} if not wish.wanted else {"firm": True} if wish.firm else {}
    return {"attribute": wish.attribute, "value": wish.value, **stance}
