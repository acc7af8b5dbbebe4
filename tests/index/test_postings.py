"""Counting in a byte a row, against BM25 worked out for each row."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.planes import as_rows
from verbatim.index import postings
from verbatim.index.positions import LABELS, STRIDE, Places
from verbatim.index.postings import LEVELS, Posting

levels_by_row = st.dictionaries(st.integers(0, 40), st.integers(1, LEVELS), min_size=1, max_size=20)


def plain(levels):
    return Posting(
        tuple(as_rows(row for row in levels if levels[row] > below) for below in range(LEVELS))
    )


def plain_level(length, in_body, in_name, in_label):
    if in_name or in_label:
        return 4 + in_name + (in_name and bool(in_body or in_label))
    count = min(in_body, 8)
    saturation = count / (count + 1.2 * (0.25 + 0.75 * (length - length % 5) / 120))
    return (count > 0) + (saturation >= 0.42) + (saturation >= 0.62)


holders = st.tuples(st.integers(0, 2000), st.integers(0, 12), st.booleans(), st.booleans())


# The padding decides whether the term counts as rare.
@given(st.lists(holders, min_size=1, max_size=8), st.sampled_from([0, 500, 2000, 20_000]))
@example([(10, 300, False, False)], 500)
def test_each_row_gets_its_level(rows, padding):
    blanks = bytes(postings.blank(row[0]) for row in rows) + bytes([postings.blank(0)] * padding)
    bodies = [n * STRIDE + at for n, row in enumerate(rows) for at in range(row[1])]
    heads = [
        n * STRIDE + at
        for n, row in enumerate(rows)
        for at, held in zip((0, LABELS), row[2:], strict=True)
        if held
    ]
    packed = postings.counted(Places(heads, bodies), blanks)
    expected = {number: plain_level(*row) for number, row in enumerate(rows)}
    assert packed.unpacked(len(blanks)) == plain(expected)


def test_every_length_has_a_ladder_whose_rungs_fit_in_a_byte():
    assert max(map(postings.blank, [*range(3000), 10**7])) + 8 < 256


@pytest.mark.parametrize("size", [41, 48, 500, 50_000], ids=["dense", "bytes", "both", "sparse"])
@given(levels=levels_by_row)
def test_a_posting_reads_back_as_it_was_packed(size, levels):
    reaching = [[row for row in levels if levels[row] > level] for level in range(LEVELS)]
    posting = postings.packed(reaching, size).unpacked(size)
    assert posting == plain(levels)
    assert list(map(posting.size, range(LEVELS))) == [rows.bit_count() for rows in posting.levels]


@given(levels_by_row, levels_by_row)
def test_both_takes_each_rows_lower_level_and_either_its_higher(first, second):
    pairs = {row: (first.get(row, 0), second.get(row, 0)) for row in first | second}
    assert plain(first).both(plain(second)) == plain({r: min(p) for r, p in pairs.items()})
    assert plain(first).either(plain(second)) == plain({r: max(p) for r, p in pairs.items()})
