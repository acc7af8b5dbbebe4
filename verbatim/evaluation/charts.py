"""The report's charts. They are plain HTML boxes, so they reflow and their labels stay legible."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence

from verbatim.evaluation.loop import TURN_LIMIT, Outcome
from verbatim.evaluation.markup import Html, tag
from verbatim.evaluation.metrics import Interval, milliseconds
from verbatim.evaluation.run import Comparison, Setting
from verbatim.evaluation.stress import LEVELS

_SERIES = ("agent", "baseline")
_LATENCY_EDGES = [step * 10.0**power for power in range(-3, 6) for step in (1, 3)]
_TICKS = ("0", "0.25", "0.5", "0.75", "1")


def hit_turn_chart(outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Html:
    """The share of sessions that ended on each turn, or never."""
    counts = [Counter(outcome.hit_turn for outcome in played) for played in (outcomes, baseline)]
    shares = {
        str(turn or "miss"): [count[turn] / len(outcomes) for count in counts]
        for turn in (*range(1, TURN_LIMIT + 1), None)
    }
    return _columns(shares)


def latency_chart(outcomes: Sequence[Outcome]) -> Html:
    """The share of turns in each band of latency, on a logarithmic scale."""
    times = milliseconds(outcomes)
    last_band = len(_LATENCY_EDGES) - 1
    counts = Counter(min(bisect_left(_LATENCY_EDGES, time), last_band) for time in times)
    bands = range(min(counts), max(counts) + 1)
    return _columns({f"≤{_LATENCY_EDGES[band]:g}": [counts[band] / len(times)] for band in bands})


def stress_chart(comparisons: Mapping[str, Comparison]) -> Html:
    """The score at each level on a scale from 0 to 1, with whiskers for its interval."""
    rows = (
        tag(
            "div.row",
            tag("div", tag("b", level), " ", tag("span.quiet", LEVELS[level].summary)),
            *map(_bar, _SERIES, (comparison.score, comparison.baseline)),
        )
        for level, comparison in comparisons.items()
    )
    return tag("div.bars", *rows, tag("div.axis", *(tag("span", tick) for tick in _TICKS)))


def legend(setting: Setting) -> Html:
    """Which colour is whose."""
    names = zip(_SERIES, (setting.agent, setting.baseline), strict=True)
    return tag("p.legend", *(tag("span", tag(f"i.{series}"), name) for series, name in names))


def _columns(shares: Mapping[str, Sequence[float]]) -> Html:
    tallest = max(max(group) for group in shares.values())

    def column(series: str, share: float) -> Html:
        label = "" if not share else "<1" if share < 0.01 else f"{100 * share:.0f}"
        height = f"height:{share / tallest:.1%}"
        return tag(f"div.{series}", tag("span", label), style=height, title=f"{share:.1%}")

    groups = (
        tag("div.group", tag("div.stack", *map(column, _SERIES, group)), tag("div.label", label))
        for label, group in shares.items()
    )
    return tag("div.columns", *groups)


def _bar(series: str, score: Interval) -> Html:
    margin = score.margin or 0.0
    low, high = max(score.mean - margin, 0.0), min(score.mean + margin, 1.0)
    track = tag(
        "div.track",
        tag(f"div.{series}", style=f"width:{score.mean:.1%}"),
        tag("div.whisker", style=f"left:{low:.1%};width:{high - low:.1%}"),
    )
    return tag("div.bar", track, tag("span", f"{score.mean:.3f}"), title=str(score))
