"""Cards against the evaluator's own output, and the fast word search against the plain regex."""

import gzip
import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.evaluation.stubs import DATA, read_lines
from verbatim.script.card import (
    COLORS,
    MATERIALS,
    attribute_of,
    card_of,
    category_of,
    material_and_color,
)


def derived(row):
    card = card_of(row)
    return {
        "parent_asin": str(row["parent_asin"]),
        "category": category_of(row),
        "hard": list(card.hard),
        "soft": list(card.soft),
        "attributes": [attribute_of(line) for line in card.lines],
    }


def test_the_odd_rows_get_the_evaluators_cards():
    rows = read_lines(DATA / "odd-rows.jsonl")
    assert [derived(row) for row in rows] == read_lines(DATA / "odd-cards.jsonl")


def test_all_fifty_thousand_rows_get_the_evaluators_cards(shared):
    with (
        gzip.open(shared / "catalogs" / "apparel-50k.jsonl.gz") as rows,
        gzip.open(shared / "conformance" / "apparel-50k-cards.jsonl.gz") as cards,
    ):
        agreed = 0
        for row, card in zip(rows, cards, strict=True):
            assert derived(json.loads(row)) == json.loads(card)
            agreed += 1
    assert agreed == 50_000


@pytest.mark.parametrize(
    ("line", "attribute"),
    [
        ("Cotton, under 20", "budget"),
        ("Wear it under a coat", "feature"),
        ("Black leather", "material"),
        ("Vintage inspired", "color"),
        ("color: brown", "color"),
        ("Wide fit", "size"),
        ("Department: womens", "style"),
        ("Patchwork", "use_case"),
    ],
)
def test_a_line_takes_the_first_attribute_that_any_substring_suggests(line, attribute):
    assert attribute_of(line) == attribute


# Letters that `re` and `str.lower` fold differently, and marks that are nearly word characters.
TRICKY = ["İ", "ı", "ſ", "\u212a", "ß", "é", "\u0301", "²", "½", "_", "-", "1", "s", "\n"]
WORDS = [*MATERIALS, *COLORS, "SILK", "Red", "ſilk", "sil\u212a", "pİnk", "whıte"]
texts = st.lists(st.sampled_from([*WORDS, *TRICKY, *" " * 20]) | st.text(max_size=2), max_size=12)


@settings(max_examples=600)
@given(text=texts.map("".join))
@example(text="redblack black")
@example(text="woolcotton silk_ wool")
@example(text="İİİİ red wool")
@example(text="éred woolé pink silk")
def test_material_and_color_agree_with_the_case_blind_regex(text):
    patterns = (rf"\b({'|'.join(words)})\b" for words in (MATERIALS, COLORS))
    matches = [re.search(pattern, text, re.IGNORECASE) for pattern in patterns]
    assert material_and_color(text) == tuple(match and match[1].lower() for match in matches)
