"""A finished run, in the terms that both the terminal and the HTML report present."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.evaluation.customers import Products
from verbatim.evaluation.faults import tally
from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.metrics import Interval, by_scenario, paired_interval, score_interval

STARTER = "starter"
_WIDEST_EACH_WAY = 5

Levels = Mapping[str, Sequence[Outcome]]
"""One agent's sessions at each stress level, mildest first."""


class Setting(NamedTuple):
    """What was run on what, in words."""

    agent: str
    catalog: str
    sessions: str
    against: str | None = None
    customer: str | None = None

    @property
    def baseline(self) -> str:
        """The agent to compare with."""
        return self.against or STARTER

    def stated(self) -> dict[str, str]:
        """The parts that apply, in reading order."""
        order = ("agent", "against", "catalog", "sessions", "customer")
        return {name: text for name in order if (text := getattr(self, name))}


class Pair(NamedTuple):
    """One session as the agent played it, and as the baseline did."""

    outcome: Outcome
    baseline: Outcome

    @property
    def difference(self) -> float:
        # Rounded, or two ways to the same score would count as a win.
        return round(self.outcome.score - self.baseline.score, 9)


class Comparison(NamedTuple):
    """An agent's score beside the baseline's, and how many sessions it won, tied and lost."""

    score: Interval
    baseline: Interval
    difference: Interval
    won: int
    tied: int
    lost: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Comparison:
        differences = [pair.difference for pair in map(Pair, outcomes, baseline)]
        return cls(
            score_interval(outcomes),
            score_interval(baseline),
            paired_interval(outcomes, baseline),
            won=sum(difference > 0 for difference in differences),
            tied=differences.count(0),
            lost=sum(difference < 0 for difference in differences),
        )


@dataclass(frozen=True)
class Run:
    """The sessions played by the agent, and perhaps by the baseline."""

    setting: Setting
    levels: Levels
    baseline: Levels = field(default_factory=dict)

    @property
    def first_level(self) -> str:
        """The mildest level played, which the headline figures describe."""
        return next(iter(self.levels))

    @property
    def outcomes(self) -> Sequence[Outcome]:
        return self.levels[self.first_level]

    @property
    def baseline_outcomes(self) -> Sequence[Outcome]:
        return self.baseline[self.first_level]

    def contestants(self) -> list[tuple[str, Levels]]:
        """The agents that were asked for by name, each with what it played."""
        named = [(self.setting.agent, self.levels), (self.setting.against, self.baseline)]
        return [(name, levels) for name, levels in named if name]

    def by_level(self) -> dict[str, Comparison]:
        """Each level at which the baseline played too."""
        return {
            level: Comparison.of(self.levels[level], outcomes)
            for level, outcomes in self.baseline.items()
        }

    def by_scenario(self) -> dict[str, Comparison]:
        """Each scenario at the first level, and then all of them as `overall`."""
        ours, theirs = map(with_overall, (self.outcomes, self.baseline_outcomes))
        return {scenario: Comparison.of(ours[scenario], theirs[scenario]) for scenario in ours}

    def most_different(self) -> list[Pair]:
        """The widest few wins of each side, so that a lopsided run still shows its exceptions."""
        pairs = map(Pair, self.outcomes, self.baseline_outcomes)
        widest = sorted(pairs, key=lambda pair: -abs(pair.difference))
        won = [pair for pair in widest if pair.difference > 0]
        lost = [pair for pair in widest if pair.difference < 0]
        return won[:_WIDEST_EACH_WAY] + lost[:_WIDEST_EACH_WAY]


def with_overall(outcomes: Sequence[Outcome]) -> dict[str, Sequence[Outcome]]:
    """The sessions of each scenario, and then all of them."""
    return {**by_scenario(outcomes), "overall": outcomes}


def faults_of(levels: Levels) -> dict[str, int]:
    """How often each thing went wrong in an agent, at any level."""
    played = (outcome for outcomes in levels.values() for outcome in outcomes)
    return tally(fault for outcome in played for fault in outcome.faults)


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
    if turn.faults:
        lines["faults"] = "; ".join(map(str, turn.faults))
    return lines
