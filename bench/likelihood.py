"""The evidence as a model that can be fitted: sparse matrices over candidate rows and weights.

Each example is one choice among all rows. A row's score is the sum of its signals, and a signal is
a product of weights, so the weights' logarithms are fitted under a softmax. The likeliest rivals
are scored one by one, and a sample stands for the rest.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.ledger import Ledger
from verbatim.ranking import evidence, titles
from verbatim.ranking.ranker import Ranker
from verbatim.ranking.tally import turns
from verbatim.ranking.weights import Weights

RIVALS, MISSED, SAMPLED = 80, 10, 40
WIDTH = RIVALS + MISSED + SAMPLED
SHRINKAGE = 1.0
"""The pull of each log-weight towards 0."""


class Example(NamedTuple):
    index: Snapshot
    ledger: Ledger
    gains: Mapping[int, float]
    """By row. A conversation has one target, and a graded query several."""
    weights: Weights
    source: str
    """Each graded set has a temperature of its own, since only its order matters."""
    importance: float = 1.0
    among: int = -1
    set_weights: Collection[str] = ()
    """The names that this example's policy doesn't take from the fitted table."""


@dataclass
class Examples:
    names: list[str]
    sources: list[str] = field(default_factory=list)
    importance: list[float] = field(default_factory=list)
    offsets: list[np.ndarray] = field(default_factory=list)
    targets: list[np.ndarray] = field(default_factory=list)
    measures: list[dict[str, np.ndarray]] = field(default_factory=list)
    earned: list[tuple[np.ndarray, np.ndarray]] = field(default_factory=list)
    sizes: list[float] = field(default_factory=list)
    powers: list[tuple[int, int, float]] = field(default_factory=list)

    def add(self, example: Example, dice: np.random.Generator) -> None:
        index, ledger, table = example.index, example.ledger, example.weights
        rows, offsets = _candidates(example, dice)
        gains = np.array([example.gains.get(row, 0.0) for row in rows.tolist()]) * (offsets == 0)
        if not gains.any():
            return
        first = len(self.sources) * WIDTH
        self.sources.append(example.source)
        self.importance.append(example.importance * min(gains.sum(), 1))
        self.offsets.append(_padded(offsets, -1e4))
        self.targets.append(_padded(gains / gains.sum()))
        counts = np.array([index.rating_counts[row] for row in rows.tolist()])
        measures = titles.measures(rows.tolist(), ledger.wishes, index, table)
        measures["popularity"] = np.log(np.maximum(counts, 0.5))
        fitted = measures.keys() & self.names
        self.measures.append({name: _padded(np.array(measures[name])) for name in fitted})
        weigher = evidence.Evidence(frozenset() if "line" in table else frozenset(["lines"]))
        signals = [
            signal for turn in turns(ledger.wishes) for signal in weigher.signals(turn, index)
        ]
        for signal in (*signals, evidence.accessories(ledger.wishes, index)):
            unpaid = np.ones(len(rows), bool)
            for at in np.argsort(signal.worths(table))[::-1]:
                paid = np.flatnonzero(unpaid & _members(signal.tiers[at].rows, index, rows))
                if len(paid):
                    unpaid[paid] = False
                    self._add_tier(first + paid, signal, signal.tiers[at], example)

    def _add_tier(self, candidates, signal, tier, example: Example) -> None:
        number = len(self.sizes)
        self.earned.append((candidates, np.full(len(candidates), number)))
        self.sizes.append(signal.scale * tier.size)
        for name, power in (*signal.factors, (tier.weight, 1)):
            if name in self.names and name not in example.set_weights:
                self.powers.append((number, self.names.index(name), power))
            else:
                self.sizes[number] *= example.weights[name] ** power


class Model:
    """Its parameters are the log-weights, then a log-temperature for each of `tempered`."""

    def __init__(self, examples: Examples, tempered: list[str]) -> None:
        self.names, self.sources = examples.names, np.array(examples.sources)
        self.importance, self.sizes = np.array(examples.importance), np.array(examples.sizes)
        self.offsets, self.targets = np.array(examples.offsets), np.array(examples.targets)
        measured = sorted(set().union(*examples.measures))
        self.measured = [self.names.index(name) for name in measured]
        self.measures = np.array(
            [[each.get(name, np.zeros(WIDTH)) for name in measured] for each in examples.measures]
        )
        self.tempered = np.array([self.sources == name for name in tempered], float)
        self.tempered.shape = (len(tempered), len(self.sources))
        where = tuple(map(np.concatenate, zip(*examples.earned, strict=True)))
        shape = (self.offsets.size, len(self.sizes))
        self.earned = sparse.csr_matrix((np.ones(len(where[0])), where), shape)
        tiers, names, powers = zip(*examples.powers, strict=True)
        self.powers = sparse.csr_matrix((powers, (tiers, names)), (shape[1], len(self.names)))

    def loss(self, parameters: np.ndarray, counted: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log-likelihood of the counted examples, and its gradient."""
        logs, temperatures = np.split(parameters, [len(self.names)])
        worths, scales = self.sizes * np.exp(self.powers @ logs), np.exp(logs[self.measured])
        heat = np.exp(temperatures @ self.tempered)[:, None]
        plain = (self.earned @ worths).reshape(self.offsets.shape) + scales @ self.measures
        scores = plain * heat + self.offsets
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(scores)
        total = odds.sum(axis=1)
        errors = (odds / total[:, None] - self.targets) * counted[:, None] * heat
        gradient = self.powers.T @ ((self.earned.T @ errors.ravel()) * worths)
        gradient[self.measured] += np.einsum("tc,tmc->m", errors, self.measures) * scales
        losses = np.log(total) - (scores * self.targets).sum(axis=1)
        return float(counted @ losses), np.append(gradient, self.tempered @ (errors * plain).sum(1))

    def fit(
        self, table: Mapping[str, float], without: str = "", fixed: Collection[str] = ()
    ) -> dict[str, float]:
        """The weights that fit best, starting from `table` and leaving one source out."""
        counted = self.importance * (self.sources != without)

        def penalised(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            loss, gradient = self.loss(parameters, counted)
            return loss + SHRINKAGE * parameters @ parameters / 2, gradient + SHRINKAGE * parameters

        start = np.append(np.log([table[name] for name in self.names]), [0] * len(self.tempered))
        options, bounds = {"maxiter": 150, "ftol": 1e-6}, [(-5.0, 4.0)] * len(start)
        for at in map(self.names.index, fixed):
            bounds[at] = start[at], start[at]
        best = optimize.minimize(penalised, start, jac=True, bounds=bounds, options=options).x
        return {name: float(f"{w:.3g}") for name, w in zip(self.names, np.exp(best), strict=False)}


def _members(rows: int, index: Snapshot, among: np.ndarray) -> np.ndarray:
    packed = np.frombuffer(bitset.to_bytes(rows, index.size), np.uint8)
    return (packed[among >> 3] >> (among & 7) & 1).astype(bool)


def _candidates(example: Example, dice: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The leaders, the targets and a sample of the rest, with the log of how many each is for."""
    index = example.index
    rows = np.flatnonzero(_members(example.among & index.alive, index, np.arange(index.size)))[::-1]
    planes = Ranker().scores(example.ledger, {}, index, example.weights)
    steps = sum(
        (_members(p, index, rows).astype(int) << bit for bit, p in enumerate(planes)), 0 * rows
    )
    order = np.argsort(-steps, kind="stable")
    leaders, rest, steps = rows[order[:RIVALS]], rows[order[RIVALS:]], steps[order[RIVALS:]]
    is_target = np.isin(rest, [row for row, gain in example.gains.items() if gain > 0.5])
    exact = np.concatenate([leaders, rest[is_target][:MISSED]])
    rest, steps = rest[~is_target], steps[~is_target]
    if not len(rest):
        return exact, np.zeros(len(exact))
    chances = np.exp((steps - steps[0]) / 12)
    chances /= chances.sum()
    drawn = dice.choice(len(rest), SAMPLED, p=chances)
    return np.append(exact, rest[drawn]), np.append(0 * exact, -np.log(chances[drawn] * SAMPLED))


def _padded(values: np.ndarray, filler: float = 0.0) -> np.ndarray:
    return np.append(values, [filler] * (WIDTH - len(values)))
