"""Every setting, in one frozen value."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from verbatim.contest.dialogue import ContestDialogue
from verbatim.contest.policy import Contest
from verbatim.dialogue.turns import Dialogue
from verbatim.errors import VerbatimError
from verbatim.frozen import FrozenMap
from verbatim.policy.learner import QuestionLearner
from verbatim.policy.objective import CONTEST, STOREFRONT, Objective
from verbatim.policy.policy import Policy
from verbatim.ranking.ranker import Ranker
from verbatim.text.templates import LINK_FIELDS, check_template, check_wording

LAYERS = ("provenance", "words", "lines", "titles", "facets", "vocabulary", "spelling")
"""The kinds of evidence that `Config.without` can switch off."""


@dataclass(frozen=True, kw_only=True)
class Config:
    """How a session behaves. `Config()` is a storefront; `docs/api.md` describes each setting."""

    objective: Objective = STOREFRONT
    prior: str | Mapping[str, float] = "popularity"
    variety: float = 2.0
    never_ask: Collection[str] = frozenset()
    without: Collection[str] = frozenset()
    learner: QuestionLearner | None = None
    use_profile: bool = False
    encoder: Callable[[list[str]], Any] | None = None
    encoder_name: str | None = None
    reranker: Callable[[str, list[str]], Sequence[float] | Any] | None = None
    rewriter: Callable[[str], Any] | None = None
    max_message_length: int = 10_000
    max_sessions: int = 2048
    show_sold_out: bool = False
    link: str | None = None
    wording: Mapping[str, str] | None = None

    @classmethod
    def contest(cls, **changes: Any) -> Config:
        """The settings for the benchmark, with any changes."""
        return cls(**{"objective": CONTEST, "variety": 0.0, **changes})

    def __post_init__(self) -> None:
        for name in ("never_ask", "without"):
            names = getattr(self, name)
            names = [names] if isinstance(names, str) else names
            listed = isinstance(names, Collection) and all(isinstance(n, str) for n in names)
            self._require(name, listed, "a collection of names")
            object.__setattr__(self, name, frozenset(names))
        self._require("without", set(self.without) <= set(LAYERS), f"among {', '.join(LAYERS)}")
        self._require("objective", isinstance(self.objective, Objective), "an Objective")
        self._require("variety", _is_weight(self.variety), "a number of 0 or more")
        is_learner = isinstance(self.learner, QuestionLearner | None)
        self._require("learner", is_learner, "a QuestionLearner")
        self._require("encoder_name", isinstance(self.encoder_name, str | None), "text")
        for name in ("encoder", "reranker", "rewriter"):
            model = getattr(self, name)
            self._require(name, model is None or callable(model), "a callable")
        for name in ("max_message_length", "max_sessions"):
            limit = getattr(self, name)
            self._require(name, isinstance(limit, int) and limit > 0, "a whole number above 0")
        self._require("show_sold_out", isinstance(self.show_sold_out, bool), "True or False")
        self._check_prior()
        self._check_templates()

    @property
    def policy(self) -> Policy:
        """Not public: the policy that these settings describe."""
        ranker = Ranker(
            self.prior, frozenset(self.without), self.encoder, self.encoder_name, self.reranker
        )
        kind: type[Policy] = Contest
        if not self.objective.is_contest:
            from verbatim.policy.storefront import Storefront  # A contest starts without it.

            kind = Storefront
        never_ask = frozenset(self.never_ask)
        return kind(
            self.objective, ranker, never_ask, self.learner, self.variety, self.show_sold_out
        )

    @property
    def dialogue(self) -> type[Dialogue]:
        """Not public: what takes the turns for `policy`."""
        return ContestDialogue if self.objective.is_contest else Dialogue

    def _check_templates(self) -> None:
        if self.link is not None:
            check_template(self.link, LINK_FIELDS, "Config.link")
        if self.wording is not None:
            self._require("wording", isinstance(self.wording, Mapping), "a mapping of templates")
            check_wording(self.wording)
            object.__setattr__(self, "wording", FrozenMap(self.wording))

    def _check_prior(self) -> None:
        if not isinstance(self.prior, Mapping):
            named = self.prior in ("popularity", "uniform")
            self._require("prior", named, "'popularity', 'uniform' or a mapping of weights by id")
            return
        for id_, weight in self.prior.items():
            if not _is_weight(weight):
                raise VerbatimError(f"Config.prior[{id_!r}] must be 0 or more, not {weight!r}")
        if not any(self.prior.values()):
            raise VerbatimError("Config.prior must give some product a weight above 0")
        copied = {str(id_): float(weight) for id_, weight in self.prior.items()}
        object.__setattr__(self, "prior", FrozenMap(copied))

    def _require(self, name: str, holds: bool, expected: str) -> None:
        if not holds:
            raise VerbatimError(f"Config.{name} must be {expected}, not {getattr(self, name)!r}")


def _is_weight(value: Any) -> bool:
    try:
        return bool(0 <= value < math.inf)
    except TypeError:
        return False
