from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verbatim import Objective, VerbatimError
from verbatim.contest.width import best_width

CONTEST = Objective()

objectives = st.just(CONTEST) | st.builds(
    Objective,
    hit_weight=st.sampled_from([0, 0.5]),
    rank_weight=st.sampled_from([0, 0.05, 0.3]),
    speed_weight=st.sampled_from([0, 0.2, 1]),
    turn_limit=st.integers(1, 6),
)
candidates = st.lists(
    st.tuples(st.sampled_from([1, 1, 2, 5, 40]), st.sampled_from("aaabc")), min_size=1, max_size=12
).map(lambda rows: sorted(rows, key=lambda row: -row[0]))


def expected_scores(rows, objective, turn, limit):
    """The score of each width now, trying every width on every later turn."""

    def shown(weights, now):
        return sum(weight * objective.worth(rank, now) for rank, weight in enumerate(weights, 1))

    @cache
    def best(weights, now):
        if not weights or now > objective.turn_limit:
            return 0
        widths = range(1, min(limit, len(weights)) + 1)
        return max(shown(weights[:w], now) + best(weights[w:], now + 1) for w in widths)

    def score(width):
        rest = [tuple(weight for weight, g in rows[width:] if g == group) for group in "abc"]
        now = shown([weight for weight, _ in rows[:width]], turn)
        return now + sum(best(weights, turn + 1) for weights in rest)

    return {width: score(width) for width in range(1, min(limit, len(rows)) + 1)}


@settings(max_examples=300)
@given(candidates, objectives, st.sampled_from([1, 2, 3, 10]), st.data())
def test_the_width_scores_as_well_as_any_that_brute_force_finds(rows, objective, limit, data):
    turn = data.draw(st.integers(1, objective.turn_limit))
    weights, groups = zip(*rows, strict=True)
    scores = expected_scores(rows, objective, turn, limit)
    width = best_width(weights, groups, objective, turn, limit)
    assert scores[width] == pytest.approx(max(scores.values()))


def test_rows_that_an_answer_will_separate_are_shown_one_at_a_time():
    assert best_width([0.02] * 50, range(50), CONTEST, 9, 10) == 1


def test_twins_are_shown_together_once_the_turns_cannot_cover_them():
    twins = [1 / 3] * 3, "aaa", CONTEST
    assert best_width(*twins, 1, 10) == 1
    assert best_width(*twins, 9, 10) == 2


@pytest.mark.parametrize("turn", [10, 11])
def test_from_the_last_turn_on_the_list_is_full(turn):
    assert best_width([0.9, *[0.005] * 20], range(21), CONTEST, turn, 10) == 10


@pytest.mark.parametrize(("rank", "turn"), [(1, 1), (2, 1), (1, 10), (10, 7)])
def test_the_default_objective_is_the_benchmarks_score(rank, turn):
    assert CONTEST.worth(rank, turn) == pytest.approx(0.5 + 0.3 / rank + 0.02 * (11 - turn))


@pytest.mark.parametrize(
    "setting",
    [
        {"hit_weight": -1},
        {"rank_weight": float("nan")},
        {"speed_weight": "fast"},
        {"turn_limit": 0},
        {"list_limit": 2.5},
        {"list_limit": None},
    ],
    ids=str,
)
def test_a_senseless_objective_is_refused(setting):
    with pytest.raises(VerbatimError):
        Objective(**setting)
