"""A shop's own figures never reach a shopper, and a product's measures always do."""

import json
import pickle
from pathlib import Path

import pytest

from tests.mcp_client import Client
from verbatim import Index, Session, VerbatimError
from verbatim.cli import main

PRICES = [120, 80, 45, 200, 60, 150, 95, 30, 310, 72]
SHEET = (
    "id,title,category,price,COGS,Landed,Pages\n"
    "1,Atlas of Rivers,Books,120,41.37,47.19,320\n2,Atlas of Hills,Books,80,29.83,33.61,210\n"
)
SECRETS = ("41.37", "47.19", "29.83", "33.61")
SAVED_BY_0_1 = Path(__file__).parents[1] / "data" / "costs-0.1.index"
"""`SHEET`, and a third book in two sizes, each with its own costs."""


def details(shop, column, cells, **options):
    rows = [f'{at},Thing {at},{PRICES[at]},"{cell}"' for at, cell in enumerate(cells)]
    return shop.read("\n".join([f"id,title,price,{column}", *rows]), **options)[0]["details"]


def everything_shown(index):
    session = Session(index)
    replies = [session.say(message) for message in ("an atlas", "compare the first two")]
    compared = Client(index)("compare", ids=["1", "2"])
    return repr([replies, compared, [index.product(row["parent_asin"]) for row in index.rows()]])


@pytest.mark.parametrize("rows", [2, 3, 10])
@pytest.mark.parametrize(
    "cells",
    [
        [f"{price * 0.4:.2f}" for price in PRICES],
        [f"{price * 0.43 + 0.01:.2f}".replace(".", ",") for price in PRICES],
        [50, 41, 15, 120, 22, 66, 52, 9, 140, 40],
        [70.5, 39, -3, 80, 38.5, 84, 43, 21, 170, 32],
        ["£3"] * 10,
        ["1,200 USD", "n/a", "900 USD", *["5 USD"] * 7],
    ],
)
def test_money_is_withheld_under_any_name(shop, cells, rows):
    assert details(shop, "Xq", cells[:rows]) == {}
    assert shop.report.withheld == ["Xq"]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Profit", [2, 3]),
        ("Einkauf", ["4 netto", 2]),
        ("Markup (%)", [40, 35]),
        ("Xq (EUR)", [2, 3]),
    ],
)
def test_small_figures_are_money_if_their_name_says_so(shop, column, cells):
    assert details(shop, column, cells) == {}


def test_a_fixed_share_of_the_price_is_money_however_small(shop):
    assert details(shop, "Xq", [f"{price * 0.03:.1f}" for price in PRICES]) == {}


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("RAM (GB)", [32, 16, 8]),
        ("Year", [2019, 2021, 1998]),
        ("Pages", [96, 64, 32]),
        ("Capsules", [90, 60, 30]),
        ("Screen size", ["15.60", "13.30"]),
        ("Trade show", ["Milan", "Paris"]),
        ("Xq", [2019, 2021, 1998]),
        ("Xq", [1, 0, 1]),
        ("Xq", [2, 6, 4]),
        ("Xq", ["40%", "55%"]),
        ("Xq", ["2.25 kg", "1.50 kg"]),
        ("Xq", [24, 36, 48, 12, 24, 48, 12, 36, 24, 18]),
    ],
)
def test_measures_and_counts_are_kept(shop, column, cells):
    assert len(details(shop, column, cells)) == 1


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"id": 1, "title": "Hat", "price": 90, "internal_x": 1, "own": {"xq": 41.37}}),
        json.dumps({"id": 1, "title": "Hat", "price": 90, "attributes": {"xq": "41.37"}}),
        json.dumps(
            {"id": 1, "title": "Hat", "variants": [{"price": 90, "xq": 41.37}, {"xq": 9.5}]}
        ),
        "parent,title,size,price,xq\nA,Hat,S,90,41.37\nA,Hat,M,90,44.10",
        "Handle,Title,Variant Price,Xq (product.metafields.custom.xq)\nhat,Hat,90,41.37",
        "ID,Type,Name,Published,Regular price,Attribute 1 name,Attribute 1 value(s)\n"
        "1,simple,Hat,1,90,Xq,41.37",
        "sku,name,price,product_online,additional_attributes\nA,Hat,90,1,xq=41.37",
        '<rss xmlns:c="http://base.google.com/cns/1.0"><item><guid>1</guid><title>Hat</title>'
        "<c:price>90 USD</c:price><c:xq>41.37 USD</c:xq></item></rss>",
    ],
)
def test_in_every_format_and_never_as_an_option_or_an_id(shop, text):
    assert "41.37" not in json.dumps(shop.read(text))
    assert "41.37" in json.dumps(shop.read(text, details=shop.report.withheld))


def test_an_option_that_the_shop_declares_stays(shop):
    row = shop.one("Handle,Title,Option1 Name,Option1 Value,Variant Price\ng,Card,Value,$25,25")
    assert row["details"] == {"Value": "$25"}


def test_the_caller_publishes_money_and_bookkeeping(shop):
    assert details(shop, "Deposit", ["25.00"], details=["deposit"]) == {"Deposit": "25.00"}
    assert details(shop, "Delivery", ["2 days"], details=["Delivery"]) == {"Delivery": "2 days"}
    assert "no column 'Depot' to publish" in shop.refusal(SHEET, details=["Depot"])
    with pytest.raises(VerbatimError, match="details must be a list"):
        Index.open(shop.path, details="COGS")


def test_a_platform_s_unread_column_is_published_too(shop):
    text = "handleId,fieldType,name,price,Deposit\nhat,Product,Hat,90,25.00"
    assert shop.one(text)["details"] == {}
    assert shop.one(text, details=["Deposit"])["details"] == {"Deposit": "25.00"}


def test_inspect_names_what_no_shopper_is_shown(shop, capsys):
    shop.read(SHEET)
    shown = everything_shown(Index.open(shop.path))
    assert "320" in shown
    assert not any(secret in shown for secret in SECRETS)
    main(["inspect", str(shop.path), "--detail", "Landed"])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["withheld", "COGS"] in lines
    assert ["details", "Landed,", "Pages"] in lines


def test_an_index_from_0_1_keeps_money_without_showing_it(tmp_path):
    older = Index.open(SAVED_BY_0_1)
    older.updated(stock={"1": True}).save(tmp_path / "again.index")
    for index in (older, Index.open(tmp_path / "again.index")):
        assert index.row("1")["withheld"] == {"Cogs": "41.37", "Landed": "47.19"}
        assert index.product("1").details == {"Pages": "320"}
        assert [variant.options for variant in index.product("3").variants] == [
            {"Size": "S"},
            {"Size": "L"},
        ]
        assert not any(secret in everything_shown(index) for secret in SECRETS)


def test_a_saved_index_publishes_on_request_and_remembers(tmp_path):
    index = Index.open(SAVED_BY_0_1, details=["Landed"])
    index.save(tmp_path / "again.index")
    for each in (pickle.loads(pickle.dumps(index)), Index.open(tmp_path / "again.index")):
        assert each.product("1").details == {"Pages": "320", "Landed": "47.19"}
    with pytest.raises(VerbatimError, match="has no detail 'Depot'"):
        Index.open(SAVED_BY_0_1, details=["Depot"])
