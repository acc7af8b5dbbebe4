"""One self-contained HTML page about a run. It has no script and loads nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files

from verbatim.evaluation import charts
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.markup import Html, tag
from verbatim.evaluation.metrics import Interval, by_scenario, latency, summarise
from verbatim.evaluation.run import Comparison, Run, reasoning, title_of, verdict

_HEAD = Html(
    '<meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy"'
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)
_SESSIONS_IN_VIEW = 20
_ERRORS_LISTED = 10


def render_report(run: Run, index: Products) -> str:
    """The page for a run in which the baseline played too."""
    style = (files("verbatim.evaluation") / "data" / "report.css").read_text(encoding="utf-8")
    title = f"Evaluation of {run.setting.agent}"
    page = tag(
        "main",
        tag("h1", title),
        _definitions([("catalog", run.setting.catalog), ("sessions", run.setting.sessions)]),
        _headline(run),
        _errors(run.errors),
        _scores(run),
        _distributions(run),
        _degradation(run),
        _sessions(run, index),
    )
    head = tag("head", _HEAD, tag("title", title), tag("style", Html(style)))
    return f"<!doctype html>\n{tag('html', head, tag('body', page), lang='en')}\n"


def _headline(run: Run) -> Html:
    comparison, times = run.comparisons()[run.first_level], latency(run.outcomes)
    tiles = [
        ("score", *comparison.score.written()),
        ("starter baseline", *comparison.baseline.written()),
        ("lead, paired", *comparison.lead.written()),
        ("median turn", f"{times.median:.2f} ms", f"p99 {times.p99:.2f} ms"),
    ]
    return tag(
        "div.tiles",
        *(
            tag("div.card", tag("div.quiet", name), tag("div.big", figure), tag("div.quiet", note))
            for name, figure, note in tiles
        ),
    )


def _errors(errors: Sequence[str]) -> Html:
    if not errors:
        return Html()
    commonest = Counter(errors).most_common(_ERRORS_LISTED)
    return tag(
        "section.card.failed",
        tag("h2", f"{len(errors):,} of the agent's calls failed"),
        _definitions((f"{count:,} ×", error) for error, count in commonest),
    )


def _scores(run: Run) -> Html:
    ours, theirs = (
        {**by_scenario(played), "overall": played}
        for played in (run.outcomes, run.baseline[run.first_level])
    )
    names = ("scenario", "score", "starter", "hit rate", "MRR", "MTTC", "sessions")
    rows = (_score_row(scenario, ours[scenario], theirs[scenario]) for scenario in ours)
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
            "± is a 95% confidence interval. MRR is the target's mean reciprocal rank, "
            "and MTTC the mean turn on which it was found.",
        ),
    )


def _score_row(scenario: str, outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Html:
    summary, comparison = summarise(outcomes), Comparison.of(outcomes, baseline)
    figures = (
        _interval(comparison.score),
        _interval(comparison.baseline),
        f"{summary.hit_rate_at_10:.3f}",
        f"{summary.mrr:.3f}",
        f"{summary.mttc:.2f}",
        f"{summary.sample_count:,}",
    )
    return tag("tr", tag("th", scenario, scope="row"), *(tag("td", figure) for figure in figures))


def _interval(interval: Interval) -> Html:
    mean, margin = interval.written()
    return tag("span", mean, " ", tag("span.quiet", margin))


def _distributions(run: Run) -> Html:
    times = ", ".join(f"{name} {ms:.2f}" for name, ms in latency(run.outcomes)._asdict().items())
    hit_turns = tag(
        "section.card",
        tag("h2", "Turn of the hit"),
        tag("p.quiet", "Percent of sessions."),
        charts.hit_turn_chart(run.outcomes, run.baseline[run.first_level]),
        charts.legend(run.setting.agent),
    )
    latencies = tag(
        "section.card",
        tag("h2", "Latency"),
        tag("p.quiet", "Percent of turns, by milliseconds taken."),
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
        charts.stress_chart(run.comparisons()),
        charts.legend(run.setting.agent),
    )


def _sessions(run: Run, index: Products) -> Html:
    lists = {level: _worst_first(outcomes, index) for level, outcomes in run.levels.items()}
    if len(lists) > 1:
        for level, outcomes in run.levels.items():
            missed = sum(outcome.rank is None for outcome in outcomes)
            note = tag("span.quiet", f" {missed:,} of {len(outcomes):,} missed")
            lists[level] = tag("details.fold", tag("summary", level, note), lists[level])
    return tag("section.card", tag("h2", "Sessions, worst first"), *lists.values())


def _worst_first(outcomes: Sequence[Outcome], index: Products) -> Html:
    ordered = sorted(outcomes, key=lambda outcome: outcome.score)
    sessions = [_session(outcome, index) for outcome in ordered]
    worst, rest = sessions[:_SESSIONS_IN_VIEW], sessions[_SESSIONS_IN_VIEW:]
    if rest:
        worst.append(tag("details.fold", tag("summary", f"{len(rest):,} more"), *rest))
    return tag("div", *worst)


def _session(outcome: Outcome, index: Products) -> Html:
    record = outcome.record
    summary = tag(
        "summary",
        tag("b.score" if outcome.rank else "b.score.missed", f"{outcome.score:.2f}"),
        tag("bdi.title", title_of(record.target, index)),
        tag("span.quiet", f"{record.sample_id}, {record.scenario}, {verdict(outcome)}"),
    )
    target = _definitions([("target", _product(record.target, index))])
    turns = (_turn(turn, record.target, index) for turn in outcome.turns)
    return tag("details.session", summary, target, *turns)


def _turn(turn: Turn, target: str, index: Products) -> Html:
    shown = (tag("li.target" if id == target else "li", _product(id, index)) for id in turn.shown)
    lines = [
        ("customer", tag("b", turn.message)),
        ("agent", turn.reply.get("message", "")),
        *reasoning(turn).items(),
        ("shows", tag("ol", *shown) if turn.shown else "nothing"),
    ]
    heading = tag("h3", f"Turn {turn.number} ", tag("span.quiet", f"{1000 * turn.seconds:.2f} ms"))
    return tag("div.turn", heading, _definitions(lines))


def _product(id: str, index: Products) -> Html:
    return tag("span", tag("bdi", title_of(id, index)), " ", tag("code", id))


def _definitions(pairs: Iterable[tuple[str, str]]) -> Html:
    return tag("dl", *(Html(tag("dt", term) + tag("dd", text)) for term, text in pairs))
