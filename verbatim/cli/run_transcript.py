"""One session of `verbatim run`, turn by turn, as text or as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from verbatim.cli.run_scorecard import Scorecard, heading
from verbatim.cli.terminal import shortened, table
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.run import Run, reasoning, title_of, verdict
from verbatim.evaluation.transcripts import transcripts

_TITLE_WIDTH = 70


@dataclass(frozen=True)
class Transcript:
    """A run of one session, as each agent played it."""

    run: Run
    index: Products

    def as_text(self) -> str:
        parts = [heading(self.run.setting)]
        for agent, levels in self.run.contestants():
            [outcome] = levels[self.run.first_level]
            parts += self._session(agent, outcome)
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        ours, *rivals = transcripts(self.run)
        against = {"against": rivals[0]} if rivals else {}
        return {"setting": self.run.setting.stated(), **ours, **against}

    def warn_of_faults(self) -> None:
        Scorecard.of(self.run).warn_of_faults()

    def _session(self, agent: str, outcome: Outcome) -> Iterator[str]:
        record = outcome.record
        about = [
            ("session", f"{record.sample_id}, {record.scenario}, played by {agent}"),
            ("target", self._product(record.target)),
            ("result", f"{verdict(outcome)}, score {outcome.score:.3f}"),
        ]
        yield table(about, labels=2)
        for turn in outcome.turns:
            yield f"turn {turn.number}\n" + table(list(self._lines(turn, record.target)), labels=2)

    def _lines(self, turn: Turn, target: str) -> Iterator[tuple[str, str]]:
        yield "  customer", turn.message
        yield "  agent", turn.reply.get("message", "")
        for label, line in reasoning(turn).items():
            yield f"  {label}", line
        for rank, id in enumerate(turn.shown, 1):
            mark = "  <- target" if id == target else ""
            yield "  shows" if rank == 1 else "", f"{rank}. {self._product(id)}{mark}"

    def _product(self, id: str) -> str:
        return f"{id}  {shortened(title_of(id, self.index), _TITLE_WIDTH)}"
