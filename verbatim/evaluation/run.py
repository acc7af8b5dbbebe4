"""A finished run, in the terms that both the terminal and the HTML report present."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.evaluation.customers import Products
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.metrics import Interval, paired_interval, score_interval


class Setting(NamedTuple):
    """What was run on what, in words."""

    agent: str
    catalog: str
    sessions: str


class Comparison(NamedTuple):
    """An agent's score beside the baseline's on the same sessions."""

    score: Interval
    baseline: Interval
    lead: Interval

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Comparison:
        return cls(
            score_interval(outcomes), score_interval(baseline), paired_interval(outcomes, baseline)
        )


@dataclass(frozen=True)
class Run:
    """The sessions played at each stress level, by the agent and perhaps by the baseline."""

    setting: Setting
    levels: Mapping[str, Sequence[Outcome]]
    baseline: Mapping[str, Sequence[Outcome]] = field(default_factory=dict)

    @property
    def first_level(self) -> str:
        """The mildest level played, which the headline figures describe."""
        return next(iter(self.levels))

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return self.levels[self.first_level]

    @property
    def errors(self) -> list[str]:
        """Everything that went wrong in the agent, at any level."""
        played = (outcome for outcomes in self.levels.values() for outcome in outcomes)
        return [error for outcome in played for error in outcome.errors]

    def comparisons(self) -> dict[str, Comparison]:
        """Each level at which the baseline played too."""
        return {
            level: Comparison.of(self.levels[level], outcomes)
            for level, outcomes in self.baseline.items()
        }


def title_of(id: str, index: Products) -> str:
    """What to call a product."""
    return Product.from_row(index.row(id)).title or "(no title)"


def verdict(outcome: Outcome) -> str:
    """How a session ended."""
    return f"found on turn {outcome.hit_turn} at rank {outcome.rank}" if outcome.rank else "missed"


def reasoning(turn: Turn) -> dict[str, str]:
    """What the agent made of a turn, as labelled lines. Whatever it didn't say is left out."""
    account = turn.explanation or {}
    understood, candidates, gain = map(account.get, ("understood", "candidates", "gain"))
    lines = {}
    if isinstance(understood, list):
        lines["understood"] = " | ".join(map(str, understood)) or "nothing"
    if isinstance(candidates, int):
        lines["candidates"] = f"{candidates:,}"
    if turn.ask_attribute:
        worth = f", expected to gain {gain:.2f} bits" if isinstance(gain, (int, float)) else ""
        lines["asks"] = turn.ask_attribute + worth
    if "width" in account:
        lines["width"] = f"{account['width']}: {account.get('why', 'no reason given')}"
    if turn.error:
        lines["error"] = turn.error
    return lines
