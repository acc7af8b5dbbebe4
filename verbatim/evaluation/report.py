"""One self-contained HTML page about a run. It has no script and loads nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib.resources import files

from verbatim.evaluation import charts
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome
from verbatim.evaluation.markup import Html, definitions, tag
from verbatim.evaluation.metrics import Interval, latency, summarise
from verbatim.evaluation.report_sessions import every_session, most_different
from verbatim.evaluation.run import Comparison, Run, faults_of, with_overall

_HEAD = Html(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)
_FAULTS_LISTED = 20


def render_report(run: Run, index: Products) -> str:
    """The page for a run in which the baseline played too."""
    style = (files("verbatim.evaluation") / "data" / "report.css").read_text(encoding="utf-8")
    setting = run.setting
    rivals = f"{setting.agent} against {setting.against}"
    title = rivals if setting.against else f"Evaluation of {setting.agent}"
    page = tag(
        "main",
        tag("h1", title),
        definitions(setting.stated().items()),
        _headline(run),
        *(_faults(name, faults_of(levels)) for name, levels in run.contestants()),
        _scores(run),
        _distributions(run),
        _degradation(run),
        most_different(run, index) if setting.against else Html(),
        every_session(run, index),
    )
    head = tag("head", _HEAD, tag("title", title), tag("style", Html(style)))
    return f"<!doctype html>\n{tag('html', head, tag('body', page), lang='en')}\n"


def _headline(run: Run) -> Html:
    comparison, times = run.by_level()[run.first_level], latency(run.outcomes)
    tiles = [
        (run.setting.agent, *comparison.score.written()),
        (run.setting.baseline, *comparison.baseline.written()),
        ("difference, paired", *comparison.difference.written("+")),
        ("median turn", f"{times.median:.2f} ms", f"p99 {times.p99:.2f} ms"),
    ]
    return tag(
        "div.tiles",
        *(
            tag("div.card", tag("div.quiet", name), tag("div.big", figure), tag("div.quiet", note))
            for name, figure, note in tiles
        ),
    )


def _faults(agent: str, counts: Mapping[str, int]) -> Html:
    if not counts:
        return Html()
    commonest = list(counts.items())[:_FAULTS_LISTED]
    return tag(
        "section.card.failed",
        tag("h2", f"Faults of {agent}: {sum(counts.values()):,}"),
        definitions((f"{count:,} ×", fault) for fault, count in commonest),
    )


def _scores(run: Run) -> Html:
    names = (
        "scenario", run.setting.agent, run.setting.baseline, "difference", "won, tied, lost",
        "hit rate", "MRR", "MTTC", "sessions",
    )  # fmt: skip
    played = with_overall(run.outcomes)
    rows = (_score_row(name, played[name], found) for name, found in run.by_scenario().items())
    table = tag(
        "table",
        tag("thead", tag("tr", *(tag("th", name, scope="col") for name in names))),
        tag("tbody", *rows),
    )
    return tag(
        "section.card",
        tag("h2", "Scores"),
        tag("div.scroll", table, tabindex="0"),
        tag(
            "p.quiet",
            "± is a 95% confidence interval, paired by session for the difference. "
            "MRR is the target's mean reciprocal rank, and MTTC the mean turn on which it was "
            f"found. They and the hit rate are those of {run.setting.agent}.",
        ),
    )


def _score_row(scenario: str, outcomes: Sequence[Outcome], comparison: Comparison) -> Html:
    summary = summarise(outcomes)
    figures = (
        _interval(comparison.score),
        _interval(comparison.baseline),
        _interval(comparison.difference, "+"),
        f"{comparison.won}, {comparison.tied}, {comparison.lost}",
        f"{summary.hit_rate_at_10:.3f}",
        f"{summary.mrr:.3f}",
        f"{summary.mttc:.2f}",
        f"{summary.sample_count:,}",
    )
    return tag("tr", tag("th", scenario, scope="row"), *(tag("td", figure) for figure in figures))


def _interval(interval: Interval, sign: str = "") -> Html:
    mean, margin = interval.written(sign)
    return tag("span", mean, " ", tag("span.quiet", margin))


def _distributions(run: Run) -> Html:
    times = ", ".join(f"{name} {ms:.2f}" for name, ms in latency(run.outcomes)._asdict().items())
    hit_turns = tag(
        "section.card",
        tag("h2", "Turn of the hit"),
        tag("p.quiet", "Percent of sessions."),
        charts.hit_turn_chart(run.outcomes, run.baseline_outcomes),
        charts.legend(run.setting),
    )
    latencies = tag(
        "section.card",
        tag("h2", "Latency"),
        tag("p.quiet", f"Percent of the turns of {run.setting.agent}, by milliseconds taken."),
        charts.latency_chart(run.outcomes),
        tag("p.legend", f"{times} ms"),
    )
    return tag("div.pair", hit_turns, latencies)


def _degradation(run: Run) -> Html:
    if len(run.levels) == 1:
        return Html()
    return tag(
        "section.card",
        tag("h2", "Score under stress"),
        tag("p.quiet", "The same sessions, reworded. Whiskers are 95% confidence intervals."),
        charts.stress_chart(run.by_level()),
        charts.legend(run.setting),
    )
