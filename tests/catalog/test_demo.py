import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median

import pytest

from verbatim.catalog.demo import demo_rows
from verbatim.catalog.demo.wordlists import kinds
from verbatim.errors import VerbatimError
from verbatim.script.card import card_of, category_of

OFFICIAL_KEYS = [
    "parent_asin", "title", "features", "description", "price",
    "categories", "details", "average_rating", "rating_number", "store",
]  # fmt: skip
# Changes whenever the word lists or the order of draws do; measured figures then need rerunning.
DIGEST = "69bced5287cbbaca"


@pytest.fixture(scope="module")
def rows():
    return list(demo_rows())


def share(flags):
    flags = list(flags)
    return sum(flags) / len(flags)


def test_rows_have_the_official_keys_and_unique_ids(rows):
    assert all(list(row) == OFFICIAL_KEYS for row in rows)
    assert len({row["parent_asin"] for row in rows}) == 50_000


@pytest.mark.parametrize("count", [0, 1, 300])
def test_a_short_catalog_is_the_start_of_a_long_one(rows, count):
    assert list(demo_rows(count)) == rows[:count]


@pytest.mark.parametrize("seed", [1, -1])
def test_another_seed_gives_another_catalog(rows, seed):
    assert list(demo_rows(5, seed)) != rows[:5]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_output_is_the_same_in_every_interpreter(hash_seed):
    program = (
        "import json; from verbatim.catalog.demo import *; rows = list(demo_rows(500));"
        "print(json.dumps(rows), end='')"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
    )
    assert hashlib.sha256(output).hexdigest()[:16] == DIGEST


def test_categories_are_many_and_skewed(rows):
    sizes = Counter(map(category_of, rows)).values()
    assert 950 <= len(sizes) <= 1200
    assert 7 <= median(sizes) <= 9
    assert 1250 <= max(sizes) <= 1450


def test_rating_counts_are_heavy_tailed(rows):
    counts = [row["rating_number"] for row in rows]
    assert 11 <= median(counts) <= 13
    assert max(counts) > 50_000


def test_cards_are_as_telling_as_the_official_ones(rows):
    cards = [card_of(row) for row in rows]
    rows_by_line = Counter(line for card in cards for line in set(card.lines))
    assert 56_000 <= len(rows_by_line) <= 65_000
    assert 0.87 <= share(count == 1 for count in rows_by_line.values()) <= 0.95
    assert 0.03 <= share("; " in line for line in rows_by_line) <= 0.09
    assert rows_by_line["Imported"] > 5000
    rows_by_card = Counter(cards)
    assert 0.20 <= share(rows_by_card[card] > 1 for card in cards) <= 0.24


def test_some_values_are_missing_or_odd(rows):
    prices = [row["price"] for row in rows]
    assert 0.78 <= share(price is None for price in prices) <= 0.80
    assert {price.split()[0] for price in prices if isinstance(price, str)} == {"—", "from"}
    assert 0.09 <= share(not row["features"] for row in rows) <= 0.12


def test_a_rows_fields_agree(rows):
    kind_by_plural = {kind.plural: kind for kind in kinds()}
    for row in rows[:5000]:
        _, wearer, _, group, style = row["categories"]
        kind, details = kind_by_plural[group.partition(" ")[2]], row["details"]
        name, _, color = row["title"].partition(", ")
        assert name.startswith(row["store"])
        assert name.endswith(f"{style} {kind.noun}")
        assert color.lower() == ("" if "," in details["Color"] else details["Color"])
        assert details["Department"] == wearer.lower()
        assert details.get("Size", "") in ", ".join(kind.sizes_by_wearer[wearer.lower()])
        if row["features"]:
            trait = next(t for t in kind.traits if t.name == details["Special Feature"])
            assert trait.purpose in " ".join(row["features"])
            assert details["Material"] in " ".join(row["features"])


def test_a_negative_size_is_refused():
    with pytest.raises(VerbatimError, match="-1 rows"):
        demo_rows(-1)
