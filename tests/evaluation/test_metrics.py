import pytest

from tests.evaluation.stubs import SHOP, Replay, reply
from verbatim.errors import VerbatimError
from verbatim.evaluation import metrics
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Record


def found_on(*turns):
    agents = (Replay(*[reply()] * (turn - 1), reply("BOOT")) for turn in turns)
    return [play(agent, Record(str(n), "buying", "BOOT"), SHOP) for n, agent in enumerate(agents)]


def test_the_rounded_score_is_the_mean_of_the_sessions_scores():
    outcomes = found_on(1, 2, 7, 11)
    overall = metrics.summaries(metrics.results(outcomes))["overall"]
    assert overall == (4, 0.75, 0.75, 5.25, 0.575, 0.715)
    assert metrics.score_interval(outcomes).mean == pytest.approx(0.715)


def test_an_interval_is_two_standard_errors_or_so_and_needs_two_values():
    assert str(metrics.mean_interval([0, 0, 1, 1])) == "0.5000 ± 0.5658"
    assert str(metrics.mean_interval([1])) == "1.0000"


def test_pairing_finds_a_steady_lead_that_separate_intervals_hide():
    quick, slow = found_on(1, 5, 9), found_on(2, 6, 10)
    assert metrics.score_interval(quick).margin > 0.02
    assert metrics.paired_interval(quick, slow) == pytest.approx((0.02, 0))


def test_different_sessions_cannot_be_paired():
    with pytest.raises(VerbatimError, match="same sessions"):
        metrics.paired_interval(found_on(1, 2), found_on(1, 2)[::-1])


def test_percentiles_are_times_that_were_observed():
    assert metrics.Latency.of(range(200, 0, -1)) == (100, 190, 198, 200)
    assert metrics.Latency.of([3]) == (3, 3, 3, 3)
