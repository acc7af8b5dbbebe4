"""Ages are read from listings only as far as they are asked about."""

from verbatim import Index
from verbatim.claims.claim import HAS, Claim
from verbatim.claims.judge import judge, judge_rows
from verbatim.text.attributes import AGE

FIVE = Claim("age 5", AGE.name, False, HAS, False, 5, 5, AGE.dimension)


def toys(count):
    bullets = ["For children aged 3-6 years", "For children aged 10-14 years"]
    rows = ({"parent_asin": n, "title": "Kite", "features": [bullets[n % 2]]} for n in range(count))
    return Index(rows).snapshot


def test_only_the_listings_in_question_are_opened(monkeypatch):
    index, opened = toys(20), []
    product_at = index.product_at
    monkeypatch.setattr(index, "product_at", lambda row: opened.append(row) or product_at(row))
    first = judge_rows(FIVE, 0b1100, index)
    assert (first.supported | first.contradicted, opened) == (0b1100, [2, 3])
    whole = judge_rows(FIVE, index.alive, index)
    assert (whole.supported.bit_count(), sorted(opened)) == (10, list(range(20)))


def test_an_age_in_a_bullet_is_judged_however_many_listings_give_one():
    index = toys(400)
    assert judge(index.row_of("398"), FIVE, index).holds
    assert judge_rows(FIVE, index.alive, index).contradicted.bit_count() == 200
