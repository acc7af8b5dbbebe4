"""From finished sessions to the benchmark's results file, confidence intervals and latency."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from verbatim.errors import VerbatimError
from verbatim.evaluation.faults import TOKEN_COUNTS
from verbatim.evaluation.loop import TURN_LIMIT, Outcome
from verbatim.policy.objective import CONTEST

_PLACES = 6
_MEASURED = ("sample_count", "hit_rate_at_10", "mrr", "mttc")
_Z_95 = NormalDist().inv_cdf(0.975)


class Summary(NamedTuple):
    """The benchmark's figures for some sessions, under its names and with its rounding."""

    sample_count: int
    hit_rate_at_10: float
    mrr: float
    mttc: float
    efficiency: float
    recommended_technical_score: float

    @classmethod
    def of(cls, sample_count: int, hit_rate_at_10: float, mrr: float, mttc: float) -> Summary:
        """Score three means as the benchmark does, rounding them first."""
        hit_rate, mrr, mttc = (round(mean, _PLACES) for mean in (hit_rate_at_10, mrr, mttc))
        efficiency = (TURN_LIMIT + 1 - mttc) / TURN_LIMIT
        score = (
            CONTEST.hit_weight * hit_rate
            + CONTEST.rank_weight * mrr
            + CONTEST.speed_weight * efficiency
        )
        return cls(
            sample_count, hit_rate, mrr, mttc, round(efficiency, _PLACES), round(score, _PLACES)
        )


class Interval(NamedTuple):
    """A mean and its 95% confidence interval. One observation gives no `margin`."""

    mean: float
    margin: float | None

    def written(self, sign: str = "") -> tuple[str, str]:
        """The mean and the margin as text. A `sign` of `+` marks a positive mean too."""
        return f"{self.mean:{sign}.4f}", "" if self.margin is None else f"± {self.margin:.4f}"

    def __format__(self, sign: str) -> str:
        return " ".join(self.written(sign)).rstrip()

    def __str__(self) -> str:
        return format(self)


class Latency(NamedTuple):
    """Milliseconds spent in the agent's `respond`."""

    median: float
    p95: float
    p99: float
    maximum: float

    @classmethod
    def of(cls, milliseconds: Iterable[float]) -> Latency:
        """Nearest-rank percentiles."""
        times = sorted(milliseconds)
        return cls(*(times[math.ceil(len(times) * rank / 100) - 1] for rank in (50, 95, 99, 100)))


def summarise(outcomes: Sequence[Outcome]) -> Summary:
    """The benchmark's figures. A miss has no reciprocal rank, and takes one turn too many."""
    return Summary.of(
        len(outcomes),
        fmean(outcome.rank is not None for outcome in outcomes),
        fmean(map(_reciprocal_rank, outcomes)),
        fmean(outcome.hit_turn or TURN_LIMIT + 1 for outcome in outcomes),
    )


def by_scenario(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """The sessions of each scenario that was played, in alphabetical order."""
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.record.scenario, []).append(outcome)
    return dict(sorted(groups.items()))


def results(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """The benchmark's results file, key for key."""
    turns = [turn for outcome in outcomes for turn in outcome.turns]
    usage = {kind: sum(turn.tokens(kind) for turn in turns) for kind in TOKEN_COUNTS}
    return {
        **summarise(outcomes)._asdict(),
        "reported_token_usage": {**usage, "total_tokens": sum(usage.values())},
        "scenario_metrics": {
            scenario: _scenario_results(summarise(group))
            for scenario, group in by_scenario(outcomes).items()
        },
        "sessions": [_session_results(outcome) for outcome in outcomes],
    }


def summaries(results_file: Mapping[str, Any]) -> dict[str, Summary]:
    """Each scenario of a results file, scored, and then all of them as `overall`."""
    groups = {**results_file["scenario_metrics"], "overall": results_file}
    return {name: Summary.of(*(group[key] for key in _MEASURED)) for name, group in groups.items()}


def mean_interval(values: Sequence[float]) -> Interval:
    """The mean of `values`, with the normal approximation to its 95% interval."""
    margin = _Z_95 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
    return Interval(fmean(values), margin)


def score_interval(outcomes: Sequence[Outcome]) -> Interval:
    """The mean score of a session."""
    return mean_interval([outcome.score for outcome in outcomes])


def paired_interval(outcomes: Sequence[Outcome], others: Sequence[Outcome]) -> Interval:
    """How much more `outcomes` score than `others`, session by session.

    Pairing cancels the luck of the draw, so this is tighter than two intervals side by side.
    """
    if [outcome.record for outcome in outcomes] != [other.record for other in others]:
        raise VerbatimError("a paired interval needs the same sessions in the same order")
    pairs = zip(outcomes, others, strict=True)
    return mean_interval([outcome.score - other.score for outcome, other in pairs])


def milliseconds(outcomes: Sequence[Outcome]) -> list[float]:
    """How long each turn took."""
    return [1000 * turn.seconds for outcome in outcomes for turn in outcome.turns]


def latency(outcomes: Sequence[Outcome]) -> Latency:
    """Percentiles over every turn, first visits included."""
    return Latency.of(milliseconds(outcomes))


def _reciprocal_rank(outcome: Outcome) -> float:
    return 1 / outcome.rank if outcome.rank else 0.0


def _scenario_results(summary: Summary) -> dict[str, float]:
    return {key: getattr(summary, key) for key in _MEASURED}


def _session_results(outcome: Outcome) -> dict[str, Any]:
    return {
        "sample_id": outcome.record.sample_id,
        "scenario_type": outcome.record.scenario,
        "hit": outcome.rank is not None,
        "first_hit_turn": outcome.hit_turn,
        "best_rank": outcome.rank,
        "reciprocal_rank": _reciprocal_rank(outcome),
    }
