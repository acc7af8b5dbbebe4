"""The schemas of what the tools return. `results` fills them."""

from __future__ import annotations

from verbatim.mcp.schema import FLAG, NUMBER, TEXT, array, mapping, record

_TEXTS, _COUNTS = array(TEXT), mapping(NUMBER)
_PRICES = {"price": NUMBER, "regular_price": NUMBER, "available": FLAG}
_VARIANT = record({"id": TEXT}, {"sku": TEXT, "options": mapping(TEXT), **_PRICES})
_OFFER = {
    **dict.fromkeys(("title", "brand", "currency", "url", "image"), TEXT),
    **_PRICES,
    "rating": NUMBER,
    "rating_count": NUMBER,
}
_WISH = record({"attribute": TEXT, "value": TEXT}, {"firm": FLAG, "excluded": FLAG})
_MATCH = record(
    {"id": TEXT, "probability": NUMBER},
    {**_OFFER, "variant": _VARIANT, "details": mapping(TEXT), "missed": _TEXTS, "unknown": _TEXTS},
)
_FACT = record(
    {"id": TEXT, "attribute": TEXT}, {"value": {"type": ["string", "number"]}, "field": TEXT}
)
_SAID = {"conversation": TEXT, "kind": TEXT, "message": TEXT}
_ASIDES = {
    "question": record({"attribute": TEXT}, {"options": _TEXTS}),
    "about": _TEXTS,
    "facts": array(_FACT),
    "chosen": array(record({"id": TEXT}, {**_OFFER, "variant": _VARIANT})),
}

REMARK = record(_SAID, _ASIDES)
PAGE = record(
    {**_SAID, "total": NUMBER, "matches": array(_MATCH), "wishes": array(_WISH)},
    {**_ASIDES, "relax": array(_WISH)},
)
FACETS = record({"total": NUMBER, "facets": mapping(_COUNTS)}, {"more": _COUNTS})
PRODUCT = record(
    {"id": TEXT},
    {
        **_OFFER,
        "highest_price": NUMBER,
        "description": TEXT,
        "categories": _TEXTS,
        "features": _TEXTS,
        "details": mapping(TEXT),
        "variants": array(_VARIANT),
        "more_variants": NUMBER,
        "evidence": array(record({"wish": TEXT, "status": TEXT}, {"field": TEXT, "words": TEXT})),
    },
)
_ATTRIBUTE = record(
    {"name": TEXT, "kind": TEXT, "products": NUMBER},
    {"unit": TEXT, "firm": FLAG, "range": array(NUMBER), "values": _COUNTS},
)
CATALOG = record(
    {"products": NUMBER},
    {"types": _COUNTS, "attributes": array(_ATTRIBUTE), "more_attributes": _TEXTS},
)
TRACE = record(
    {
        "source_count": NUMBER,
        "sources": array(record({"id": TEXT, "title": TEXT, "slot": NUMBER})),
        "mention_count": NUMBER,
        "mentions": array(record({"id": TEXT, "title": TEXT})),
    }
)
