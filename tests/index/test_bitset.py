"""Arithmetic on all rows at once equals arithmetic row by row."""

from hypothesis import given
from hypothesis import strategies as st

from tests.planes import as_planes, as_rows, as_set, numbers_of
from verbatim.index import bitset
from verbatim.index.table import pack_set, unpack_set

numbers = st.integers(0, 7) | st.integers(0, 5000)
columns = st.lists(st.tuples(numbers, st.booleans()), max_size=70)
sets = st.sets(st.integers(0, 99))


def split(column):
    return [n for n, _ in column], {row for row, (_, kept) in enumerate(column) if kept}


@given(sets, sets)
def test_sets_of_rows_behave_as_sets(first, second):
    rows = bitset.from_rows(first, 100)
    assert as_set(rows) == first
    assert list(bitset.highest_first(rows)) == sorted(first, reverse=True)
    assert as_set(bitset.without(rows, as_rows(second))) == first - second
    assert bitset.members(rows) == sorted(first)
    assert bitset.holds(rows, range(100)) == [row in first for row in range(100)]
    assert int.from_bytes(bitset.to_bytes(rows, 100), "little") == rows


@given(st.binary(max_size=70), st.integers(0, 8))
def test_planes_hold_the_low_bits_of_each_rows_number(values, bits):
    assert numbers_of(bitset.planes_of(values, bits), len(values)) == [v % 2**bits for v in values]


@given(st.lists(st.tuples(numbers, numbers), max_size=70))
def test_adding_planes_adds_each_rows_numbers(pairs):
    total = bitset.total([as_planes([a for a, _ in pairs]), as_planes([b for _, b in pairs])])
    assert numbers_of(total, len(pairs)) == [a + b for a, b in pairs]


@given(columns)
def test_descending_sorts_and_groups_the_rows(column):
    values, among = split(column)
    distinct = sorted({values[row] for row in among}, reverse=True)
    expected = [(n, as_rows(row for row in among if values[row] == n)) for n in distinct]
    assert list(bitset.descending(as_planes(values), as_rows(among))) == expected


@given(st.lists(st.integers(0, 40)) | st.lists(st.integers(0, 40_000), max_size=9))
def test_a_set_reads_back_as_it_was_packed_whether_sparse_or_dense(rows):
    assert unpack_set(pack_set(rows), 40_001) == as_rows(set(rows))
