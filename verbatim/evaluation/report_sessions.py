"""The part of the report that shows sessions turn by turn."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.markup import Html, definitions, tag
from verbatim.evaluation.run import Pair, Run, Setting, reasoning, title_of, verdict

_SESSIONS_IN_VIEW = 20


def most_different(run: Run, index: Products) -> Html:
    """The sessions that set the two agents furthest apart, each played side by side."""
    pairs = [_side_by_side(pair, run.setting, index) for pair in run.most_different()]
    note = f"The widest wins of {run.setting.agent} (+) and of {run.setting.baseline} (-)."
    return tag(
        "section.card",
        tag("h2", "Sessions where they differ most"),
        tag("p.quiet.note", note if pairs else "They score the same in every session."),
        *pairs,
    )


def every_session(run: Run, index: Products) -> Html:
    """The agent's sessions at each level, worst first."""
    lists = {level: _worst_first(outcomes, index) for level, outcomes in run.levels.items()}
    if len(lists) > 1:
        for level, outcomes in run.levels.items():
            missed = sum(outcome.rank is None for outcome in outcomes)
            note = tag("span.quiet", f" {missed:,} of {len(outcomes):,} missed")
            lists[level] = tag("details.fold", tag("summary", level, note), lists[level])
    heading = tag("h2", f"Sessions of {run.setting.agent}, worst first")
    return tag("section.card", heading, *lists.values())


def _worst_first(outcomes: Sequence[Outcome], index: Products) -> Html:
    ordered = sorted(outcomes, key=lambda outcome: outcome.score)
    sessions = [_session(outcome, index) for outcome in ordered]
    worst, rest = sessions[:_SESSIONS_IN_VIEW], sessions[_SESSIONS_IN_VIEW:]
    if rest:
        worst.append(tag("details.fold", tag("summary", f"{len(rest):,} more"), *rest))
    return tag("div", *worst)


def _session(outcome: Outcome, index: Products) -> Html:
    score = tag("b.score" if outcome.rank else "b.score.missed", f"{outcome.score:.2f}")
    return _fold(outcome, score, verdict(outcome), _turns(outcome, index), index)


def _side_by_side(pair: Pair, setting: Setting, index: Products) -> Html:
    sides = (
        tag("div", tag("h3.side", f"{name}: {verdict(outcome)}"), _turns(outcome, index))
        for name, outcome in zip((setting.agent, setting.baseline), pair, strict=True)
    )
    difference = tag(
        "b.score" if pair.difference > 0 else "b.score.missed", f"{pair.difference:+.2f}"
    )
    scores = f"{pair.outcome.score:.2f} against {pair.baseline.score:.2f}"
    return _fold(pair.outcome, difference, scores, tag("div.sides", *sides), index)


def _fold(outcome: Outcome, figure: Html, result: str, body: Html, index: Products) -> Html:
    record = outcome.record
    summary = tag(
        "summary",
        figure,
        tag("bdi.title", title_of(record.target, index)),
        tag("span.quiet", f"{record.sample_id}, {record.scenario}, {result}"),
    )
    target = definitions([("target", _product(record.target, index))])
    return tag("details.session", summary, target, body)


def _turns(outcome: Outcome, index: Products) -> Html:
    return tag("div", *(_turn(turn, outcome.record.target, index) for turn in outcome.turns))


def _turn(turn: Turn, target: str, index: Products) -> Html:
    shown = (tag("li.target" if id == target else "li", _product(id, index)) for id in turn.shown)
    lines = [
        ("customer", tag("b", turn.message)),
        ("agent", turn.reply.get("message", "")),
        *reasoning(turn).items(),
        ("shows", tag("ol", *shown) if turn.shown else "nothing"),
    ]
    heading = tag("h3", f"Turn {turn.number} ", tag("span.quiet", f"{1000 * turn.seconds:.2f} ms"))
    return tag("div.turn", heading, definitions(lines))


def _product(id: str, index: Products) -> Html:
    return tag("span", tag("bdi", title_of(id, index)), " ", tag("code", id))
