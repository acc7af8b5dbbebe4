import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.planes import as_rows
from verbatim.index import postings
from verbatim.index.postings import LEVELS, NOWHERE, Posting

levels_by_row = st.dictionaries(st.integers(0, 40), st.integers(1, LEVELS), min_size=1, max_size=20)


def plain(levels):
    return Posting(
        tuple(as_rows(row for row in levels if levels[row] > below) for below in range(LEVELS))
    )


@pytest.mark.parametrize("size", [41, 48, 500, 50_000], ids=["dense", "bytes", "both", "sparse"])
@given(levels=levels_by_row)
def test_a_posting_reads_back_as_it_was_written(size, levels):
    data = postings.encode(levels, size)
    posting = postings.decode(data, size)
    assert posting == plain(levels)
    assert list(map(posting.size, range(5))) == [rows.bit_count() for rows in posting.levels]
    assert postings.count(data) == len(levels)


def test_neither_a_rare_key_nor_a_common_one_takes_much_room():
    assert len(postings.encode({49_999: 5}, 50_000)) < 50
    assert len(postings.encode(dict.fromkeys(range(50_000), 5), 50_000)) < 50_000 / 2


def test_a_missing_key_is_in_no_row():
    assert postings.decode(None, 10) == NOWHERE
    assert postings.count(None) == NOWHERE.rows == 0


@given(levels_by_row, levels_by_row)
def test_both_takes_each_rows_lower_level(first, second):
    pairs = {row: (first.get(row, 0), second.get(row, 0)) for row in first | second}
    assert plain(first).both(plain(second)) == plain({r: min(p) for r, p in pairs.items()})
