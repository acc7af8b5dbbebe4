"""Searching sorted lines in place finds what going through them all does."""

from hypothesis import given
from hypothesis import strategies as st

from verbatim.text.lines import SortedLines, sorted_lines


@given(st.lists(st.text("ab é", min_size=1)), st.text("ab é\ud800", max_size=3), st.integers(1, 20))
def test_the_lines_with_a_start_are_those_that_a_plain_search_finds(lines, start, page):
    searched = SortedLines(sorted_lines(lines), page)
    assert list(searched.starting(start)) == sorted(x for x in lines if x.startswith(start))
    assert (searched.find(f"{start}\n") >= 0) == (start in lines)
