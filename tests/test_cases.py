"""Conversations that a storefront must get right. All of them are model-written."""

import json

import pytest

from tests.conftest import DATA
from verbatim import Session

CASES = [
    json.loads(line)
    for path in sorted(DATA.glob("*cases.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
DETAILS = {"color": "Color", "material": "Material", "size": "Size", "wearer": "Department"}


def has(product, name, value):
    if name == "kind":
        return product.title.split()[-1].lower() == value
    if name == "brand":
        return product.brand == value
    if name == "text":
        return any(value in bullet for bullet in product.features)
    return value in product.details.get(DETAILS[name], "").split(", ")


@pytest.mark.parametrize("case", CASES, ids=lambda case: " / ".join(case["say"]))
def test_the_last_reply_is_right(shop, case):
    session = Session(shop)
    reply = [session.say(message) for message in case["say"]][-1]
    products = [shop.product(match.id) for match in reply.matches]
    if case["first"] is None:
        assert products == []
        return
    assert len(products) >= 3
    assert [item for item in case["first"].items() if not has(products[0], *item)] == []
    for name, value in case.get("never", ()):
        assert [product.title for product in products if has(product, name, value)] == []
    if "price" in case:
        low, high = case["price"]
        assert products[0].price is not None
        assert all(p.price is None or low <= p.price <= high for p in products)
