import math

import pytest

from verbatim.text.ranges import ages_in, years_in


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("Fits 1998-02", [(1998, 2002)]),
        ("2004 to 2008, 2019+", [(2004, 2008), (2019, math.inf)]),
        ("2021-06-15", [(2021, 2021)]),
        ("$2000, part X-2010, 2015.5", []),
    ],
)
def test_years(text, years):
    assert [each[:2] for each, _ in years_in(text)] == years


@pytest.mark.parametrize(
    ("text", "ages"),
    [
        ("Ages 3-5", [(3, 5.99)]),
        ("For kids 8 and up", [(8, math.inf)]),
        ("Baby bib, 6-12 months", [(0.5, 1)]),
        ("Not for children under 36 months", [(3, math.inf)]),
        ("2-4 players", []),
        ("For kids, with a 3-5 years warranty", []),
        ("Aged 12 years in oak", []),
    ],
)
def test_ages(text, ages):
    assert [each[:2] for each in ages_in(text)] == ages
