"""The figures that `verbatim run` prints, as text or as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from verbatim.cli.terminal import shortened, table, warn
from verbatim.evaluation import metrics
from verbatim.evaluation.run import Comparison, Run, Setting, faults_of
from verbatim.evaluation.stress import LEVELS

_FAULT_WIDTH = 200
_FAULTS_LISTED = 15


@dataclass(frozen=True)
class Scorecard:
    """The figures of a run. `compared` is the run itself, if a baseline played in it."""

    setting: Setting
    results: Mapping[str, Any]
    latency: metrics.Latency
    faults: Mapping[str, int]
    compared: Run | None = None

    @classmethod
    def of(cls, run: Run) -> Scorecard:
        results, latency = metrics.results(run.outcomes), metrics.latency(run.outcomes)
        compared = run if run.baseline else None
        return cls(run.setting, results, latency, faults_of(run.levels), compared)

    def as_text(self) -> str:
        parts = [heading(self.setting), self._scenario_table(), f"per turn: {_times(self.latency)}"]
        run = self.compared
        if run and self.setting.against:
            times = _times(metrics.latency(run.baseline_outcomes))
            parts += [_difference_table(run), f"{self.setting.against} per turn: {times}"]
        if run and (len(run.levels) > 1 or not self.setting.against):
            parts.append(_level_table(run))
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        run = self.compared
        levels = run.by_level() if run else {}
        return {
            "setting": self.setting.stated(),
            "latency_ms": self.latency._asdict(),
            "agent_errors": self.faults,
            "levels": {level: _intervals(found, "lead") for level, found in levels.items()},
            **({"against": _against(run)} if run and self.setting.against else {}),
            **self.results,
        }

    def warn_of_faults(self) -> None:
        """Report what the benchmark passes over in silence."""
        _warn_of(self.setting.agent, self.faults)
        if self.compared and self.setting.against:
            _warn_of(self.setting.against, faults_of(self.compared.baseline))

    def _scenario_table(self) -> str:
        rows = [
            [
                scenario,
                f"{summary.sample_count:,}",
                f"{summary.hit_rate_at_10:.4f}",
                f"{summary.mrr:.4f}",
                f"{summary.mttc:.3f}",
                f"{summary.recommended_technical_score:.5f}",
            ]
            for scenario, summary in metrics.summaries(self.results).items()
        ]
        return table([["scenario", "sessions", "hit rate", "MRR", "MTTC", "score"], *rows])


def heading(setting: Setting) -> str:
    """What was run on what."""
    return table(list(setting.stated().items()), labels=2)


def _times(latency: metrics.Latency) -> str:
    return ", ".join(f"{name} {ms:.3f} ms" for name, ms in latency._asdict().items())


def _difference_table(run: Run) -> str:
    names = [run.setting.agent, run.setting.baseline, "difference (95%)", "won", "tied", "lost"]
    rows = [
        [
            scenario,
            f"{found.score.mean:.4f}",
            f"{found.baseline.mean:.4f}",
            f"{found.difference:+}",
            *(f"{count:,}" for count in (found.won, found.tied, found.lost)),
        ]
        for scenario, found in run.by_scenario().items()
    ]
    return table([["scenario", *names], *rows])


def _level_table(run: Run) -> str:
    rows = [
        ["level", "wording", "score (95%)", f"{run.setting.baseline} (95%)", "difference (95%)"]
    ]
    rows += (
        [
            level,
            LEVELS[level].summary,
            f"{found.score}",
            f"{found.baseline}",
            f"{found.difference:+}",
        ]
        for level, found in run.by_level().items()
    )
    return table(rows if run.setting.against else [row[:-1] for row in rows], labels=2)


def _intervals(found: Comparison, difference: str) -> dict[str, Any]:
    named = {"score": found.score, "baseline": found.baseline, difference: found.difference}
    return {name: interval._asdict() for name, interval in named.items()}


def _against(run: Run) -> dict[str, Any]:
    scenarios = {
        name: {**found._asdict(), **_intervals(found, "difference")}
        for name, found in run.by_scenario().items()
    }
    return {
        "agent": run.setting.against,
        "overall": scenarios.pop("overall"),
        "scenarios": scenarios,
        "most_different": [
            {
                "sample_id": pair.outcome.record.sample_id,
                "scenario_type": pair.outcome.record.scenario,
                "score": pair.outcome.score,
                "baseline": pair.baseline.score,
                "difference": pair.difference,
            }
            for pair in run.most_different()
        ],
        "latency_ms": metrics.latency(run.baseline_outcomes)._asdict(),
        "agent_errors": faults_of(run.baseline),
        "results": metrics.results(run.baseline_outcomes),
    }


def _warn_of(agent: str, faults: Mapping[str, int]) -> None:
    if faults:
        warn(f"faults of {agent}, scored as the official loop scores them:")
    for fault, count in list(faults.items())[:_FAULTS_LISTED]:
        warn(f"  {count:,} x {shortened(fault, _FAULT_WIDTH)}")
    if len(faults) > _FAULTS_LISTED:
        warn(f"  and {len(faults) - _FAULTS_LISTED:,} more, which --json lists")
