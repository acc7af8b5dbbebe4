"""Both ways of finding nearby places agree with a plain search."""

from hypothesis import given
from hypothesis import strategies as st

from verbatim.index.positions import near

places = st.lists(st.integers(0, 90), max_size=12).map(sorted)


@given(places, places, st.sampled_from([1, 50]), st.integers(-9, 9), st.integers(0, 5))
def test_places_with_another_in_reach(own, others, times, low, reach):
    plain = [p for p in own if any(low <= other - p <= low + reach for other in others)]
    assert near(own, sorted(others * times), low, low + reach) == plain
