"""Whatever stands in a cell of an export, it is read or refused, and nothing else is raised."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest

from verbatim import Product, VerbatimError

EXPORTS = Path(__file__).parents[2] / "data" / "exports-2"
CELLS = ["", "-", "x", "-5", "9" * 400, "5%", "[ADD]", "=;:,"]
VALUES = [None, "x", -1, 1.5, True, [], [None], {"a": {}}]


def read_or_refuse(shop, text):
    with suppress(VerbatimError):
        for row in shop.read(text):
            assert (Product.from_row(row).price or 0) >= 0


@pytest.mark.parametrize(
    "name", ["wix", "square", "squarespace-variants", "prestashop", "bigcommerce-legacy"]
)
def test_any_cell(shop, name):
    delimiter = ";" if name == "prestashop" else ","
    lines = (EXPORTS / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    header, *rows = csv.reader(lines, delimiter=delimiter)
    for column in range(len(header)):
        for number, cell in enumerate(CELLS):
            damaged = [list(row) for row in rows]
            damaged[number % 2][column] = cell
            csv.writer(text := io.StringIO()).writerows([header, *damaged])
            read_or_refuse(shop, text.getvalue())


@pytest.mark.parametrize("name", ["woo-store-api", "shopify-ajax"])
def test_any_json_value(shop, name):
    first, *_ = json.loads((EXPORTS / f"{name}.json").read_bytes())
    for key in [*first, "images", "attributes", "variation", "categories", "type"]:
        for value in VALUES:
            read_or_refuse(shop, json.dumps([first, first | {"id": 9, key: value}]))
