import math

from hypothesis import given
from hypothesis import strategies as st

from tests.planes import as_rows, numbers_of
from verbatim.ranking.signals import STEP, Signal, Tier
from verbatim.ranking.tally import add_signals

SIZE = 12
EVERYTHING = as_rows(range(SIZE))
WEIGHTS = {"nothing": 0.0, "slight": 0.04, "fair": 0.7, "strong": 5.0}

tiers = st.builds(Tier, st.integers(0, EVERYTHING), st.sampled_from(list(WEIGHTS)), st.floats(0, 4))
signals = st.builds(
    Signal,
    st.lists(tiers, max_size=5),
    st.lists(st.tuples(st.sampled_from(["fair", "strong"]), st.floats(-1, 1)), max_size=2),
    st.sampled_from([1.0, 0.35, -1.0, -0.5]),
)


def steps_earned(signal, row):
    shared = math.prod((WEIGHTS[name] ** n for name, n in signal.factors), start=abs(signal.scale))
    worths = [shared * WEIGHTS[t.weight] * t.size for t in signal.tiers if t.rows >> row & 1]
    return math.copysign(round(max(worths, default=0) / STEP), signal.scale)


def relative(numbers):
    """Only differences between rows matter to a softmax."""
    return [number - numbers[0] for number in numbers]


@given(signals)
def test_each_row_earns_the_best_of_its_tiers(signal):
    found = numbers_of(signal.planes(WEIGHTS, EVERYTHING), SIZE)
    assert relative(found) == relative([steps_earned(signal, row) for row in range(SIZE)])


@given(st.lists(signals, max_size=5))
def test_signals_add_up_row_by_row(several):
    found = numbers_of(add_signals([], several, WEIGHTS, SIZE), SIZE)
    expected = [sum(steps_earned(signal, row) for signal in several) for row in range(SIZE)]
    assert relative(found) == relative(expected)
