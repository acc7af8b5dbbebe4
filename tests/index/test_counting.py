"""Counting in a byte a row, against BM25 worked out for each row."""

from hypothesis import example, given
from hypothesis import strategies as st

from verbatim.index import counting, postings


def plain_level(length, in_body, in_head):
    if in_head:
        return 5 if in_body else 4
    count = min(in_body, 8)
    saturation = count / (count + 1.2 * (0.25 + 0.75 * length / 120))
    return (count > 0) + (saturation >= 0.42) + (saturation >= 0.62)


rows = st.tuples(st.integers(0, 2000), st.integers(0, 12), st.integers(0, 2))


# The padding decides whether the term is rare, in its occurrences and in its rows.
@given(st.lists(rows, min_size=1, max_size=8), st.sampled_from([0, 500, 2000, 20_000]))
@example([(10, 300, 0)], 500)
def test_each_row_gets_its_level(holders, padding):
    lengths = [length for length, _, _ in holders] + [0] * padding
    in_bodies = [row for row, (_, count, _) in enumerate(holders) for _ in range(count)]
    in_heads = [row for row, (_, _, count) in enumerate(holders) for _ in range(count)]
    data = counting.encode(bytes(map(counting.blank, lengths)), (in_bodies, in_heads))
    posting = postings.decode(data, len(lengths))
    expected = [plain_level(*holder) for holder in holders]
    assert [sum(rows >> row & 1 for rows in posting.levels) for row in range(8)] == (
        expected + [0] * (8 - len(holders))
    )
    assert postings.count(data) == posting.rows.bit_count() == sum(map(bool, expected))


def test_every_length_has_a_ladder_whose_rungs_fit_in_a_byte():
    assert max(map(counting.blank, [*range(3000), 10**7])) + 8 < 256
