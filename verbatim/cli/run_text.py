"""What `verbatim run` prints: a scorecard or a transcript, as text or as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from verbatim.cli.terminal import shortened, table, warn
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.metrics import Latency, summaries
from verbatim.evaluation.run import Comparison, Setting, reasoning, title_of, verdict
from verbatim.evaluation.stress import LEVELS

_TITLE_WIDTH = 70
_ERROR_WIDTH = 200
_ERRORS_LISTED = 3


@dataclass(frozen=True)
class Scorecard:
    """The figures of a run."""

    setting: Setting
    results: Mapping[str, Any]
    latency: Latency
    errors: Sequence[str]
    comparisons: Mapping[str, Comparison] = field(default_factory=dict)

    def as_text(self) -> str:
        times = ", ".join(f"{name} {ms:.3f} ms" for name, ms in self.latency._asdict().items())
        parts = [_heading(self.setting), self._scenario_table(), f"per turn: {times}"]
        if self.comparisons:
            parts.append(self._level_table())
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        return {
            "setting": self.setting._asdict(),
            "latency_ms": self.latency._asdict(),
            "agent_errors": dict(Counter(self.errors).most_common()),
            "levels": {
                level: {name: interval._asdict() for name, interval in found._asdict().items()}
                for level, found in self.comparisons.items()
            },
            **self.results,
        }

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
            for scenario, summary in summaries(self.results).items()
        ]
        return table([["scenario", "sessions", "hit rate", "MRR", "MTTC", "score"], *rows])

    def _level_table(self) -> str:
        rows = [
            [level, LEVELS[level].summary, str(found.score), str(found.baseline)]
            for level, found in self.comparisons.items()
        ]
        return table([["level", "wording", "score (95%)", "starter (95%)"], *rows], labels=2)


@dataclass(frozen=True)
class Transcript:
    """One session, turn by turn."""

    setting: Setting
    outcome: Outcome
    index: Products

    @property
    def errors(self) -> list[str]:
        return self.outcome.errors

    def as_text(self) -> str:
        record = self.outcome.record
        about = [
            ("session", f"{record.sample_id}, {record.scenario}"),
            ("target", self._product(record.target)),
            ("result", f"{verdict(self.outcome)}, score {self.outcome.score:.3f}"),
        ]
        turns = (
            f"turn {turn.number}\n" + table(list(self._lines(turn)), labels=2)
            for turn in self.outcome.turns
        )
        return "\n\n".join([_heading(self.setting), table(about, labels=2), *turns])

    def as_json(self) -> dict[str, Any]:
        outcome = self.outcome
        return {
            "setting": self.setting._asdict(),
            "sample_id": outcome.record.sample_id,
            "scenario_type": outcome.record.scenario,
            "target": outcome.record.target,
            "first_hit_turn": outcome.hit_turn,
            "best_rank": outcome.rank,
            "score": outcome.score,
            "turns": [
                {
                    "customer": turn.message,
                    "agent": turn.reply,
                    "explanation": turn.explanation,
                    "error": turn.error,
                }
                for turn in outcome.turns
            ],
        }

    def _lines(self, turn: Turn) -> Iterator[tuple[str, str]]:
        yield "  customer", turn.message
        yield "  agent", turn.reply.get("message", "")
        for label, line in reasoning(turn).items():
            yield f"  {label}", line
        for rank, id in enumerate(turn.shown, 1):
            mark = "  <- target" if id == self.outcome.record.target else ""
            yield "  shows" if rank == 1 else "", f"{rank}. {self._product(id)}{mark}"

    def _product(self, id: str) -> str:
        return f"{id}  {shortened(title_of(id, self.index), _TITLE_WIDTH)}"


def warn_of_errors(errors: Sequence[str]) -> None:
    """Report what the benchmark passes over in silence."""
    if errors:
        warn(f"{len(errors):,} of the agent's calls failed; a failed reply counts as an empty one")
    for error, count in Counter(errors).most_common(_ERRORS_LISTED):
        warn(f"  {count:,} x {shortened(error, _ERROR_WIDTH)}")


def _heading(setting: Setting) -> str:
    return table(list(setting._asdict().items()), labels=2)
