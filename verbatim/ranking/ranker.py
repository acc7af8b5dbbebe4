"""From wishes to a posterior: the prior, the tally, the titles, and the caller's models."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.index.vectors.encoder import Encoder
from verbatim.nlu.ledger import Ledger
from verbatim.ranking import evidence, leanings, models, titles
from verbatim.ranking.hedges import Hedge
from verbatim.ranking.meaning import Meaning
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.prior import PriorSetting, prior_of
from verbatim.ranking.signals import Signal
from verbatim.ranking.tally import add_signals, tally
from verbatim.ranking.weights import Weights

ROWS_WEIGHED = 40

_CONFIDENT = 0.6


class Ranker(NamedTuple):
    """The settings that a ranking depends on."""

    prior: PriorSetting = "popularity"
    without: frozenset[str] = frozenset()
    encoder: Encoder | None = None
    encoder_name: str | None = None
    reranker: Callable[[str, list[str]], Any] | None = None

    def meaning(self, ledger: Ledger, index: Snapshot) -> Meaning | None:
        return self.encoder and models.meaning_of(ledger, index, self.encoder, self.encoder_name)

    def scores(
        self,
        ledger: Ledger,
        tastes: Mapping[str, float],
        index: Snapshot,
        weights: Weights,
        signals: Sequence[Signal] = (),
    ) -> bitset.Planes:
        """Each row's log prior plus log-likelihood, with some further `signals`, in steps."""
        prior = prior_of(self.prior, weights["popularity"], index)
        without = self.without if "line" in weights else self.without | {"lines"}
        planes = tally(ledger.wishes, weights, prior, without, index).planes
        further = [*signals, *leanings.signals(tastes, ledger, index)]
        if "facets" not in without and ledger.wishes:
            further.append(evidence.accessories(ledger.wishes, index))
        return add_signals(planes, further, weights, index.size) if further else planes

    def posterior(
        self,
        planes: bitset.Planes,
        among: int,
        ledger: Ledger,
        index: Snapshot,
        weights: Weights,
        meaning: Meaning | None,
        head: int,
        hedge: Hedge,
    ) -> Posterior:
        """Not yet hedged. The `hedge` tells whether it is sure enough to spare the reranker."""
        posterior = Posterior.from_planes(planes, among, max(head, ROWS_WEIGHED))
        if not posterior.rows:
            return posterior
        if meaning:
            posterior = meaning.fused(posterior, planes, among, weights["closeness"])
        if ledger.wishes and self.without.isdisjoint(("titles", "words")):
            posterior = posterior.reweighted(
                titles.nats(posterior.rows, ledger.wishes, index, weights)
            )
        if self.reranker and hedge.of(posterior, ledger, index).probabilities[0] < _CONFIDENT:
            return models.reranked(posterior, ledger, index, self.reranker, fused=bool(meaning))
        return posterior
