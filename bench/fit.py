"""Fit the evidence weights by maximum likelihood, and cross-validate them. Needs numpy and scipy.

Every turn of every tuning session is one choice of the target among all rows. A row's score is
the sum of its signals, and a signal is a product of weights, so the weights' logarithms are
fitted under a softmax. The likeliest rivals are scored one by one, and a sample stands for the
rest. Own-words shoppers are played on both catalogs, so that nothing is learned from how the
stand-in's composed rows differ from real ones.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy import optimize, sparse

from bench import reference
from verbatim import Config, Index
from verbatim.belief import evidence, titles, weights
from verbatim.belief.tally import tally, turns
from verbatim.dialogue.hearing import context_of, take_in
from verbatim.dialogue.state import State
from verbatim.evaluation.customers import customer_for
from verbatim.evaluation.records import Record, read_records
from verbatim.evaluation.stress import LEVELS
from verbatim.index import bitset
from verbatim.language.ledger import Ledger
from verbatim.language.understand import understand
from verbatim.policy.decision import Question

MEASURES = ("popularity", "title")
HEDGES = (0.0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)
RIVALS, SAMPLED, FOLDS = 100, 60, 4
# The pull of each log-weight towards 0.
SHRINKAGE = 0.5
WEIGHTS_FILE = reference.ROOT / "verbatim" / "belief" / "data" / "weights.json"


@dataclass
class Choices:
    """Turns to learn from, as sparse matrices over candidate rows, tiers and weights."""

    names: list[str]
    sessions: list[int] = field(default_factory=list)
    importance: list[float] = field(default_factory=list)
    offsets: list[np.ndarray] = field(default_factory=list)
    measures: list[np.ndarray] = field(default_factory=list)
    earned: list[tuple[np.ndarray, np.ndarray]] = field(default_factory=list)
    sizes: list[float] = field(default_factory=list)
    powers: list[tuple[int, int, float]] = field(default_factory=list)

    def add(self, session, importance, index, ledger, target, without, dice) -> None:
        voice = weights.voice_of(ledger, is_contest=True)
        rows, offsets = candidates(index, ledger, voice, target, without, dice)
        first = len(self.sessions) * len(rows)
        self.sessions.append(session)
        self.importance.append(importance)
        self.offsets.append(offsets)
        counts = np.array([index.provenance.rating_counts[row] for row in rows.tolist()])
        shares = (
            titles.coverage(rows.tolist(), ledger, index) if "titles" not in without else 0 * rows
        )
        self.measures.append(np.stack([np.log(np.maximum(counts, 0.5)), shares], axis=1))
        for wishes, earlier in turns(ledger):
            for signal in evidence.signals(wishes, earlier, index, without):
                worths = signal.worths(weights.WEIGHTS[voice])
                unpaid = np.ones(len(rows), bool)
                for at in np.argsort(worths)[::-1]:
                    tier = signal.tiers[at]
                    paid = np.flatnonzero(unpaid & members(tier.rows, index, rows))
                    if len(paid):
                        unpaid[paid] = False
                        self._add_tier(first + paid, signal, tier, weights.WEIGHTS[voice])

    def _add_tier(self, candidates, signal, tier, table) -> None:
        number = len(self.sizes)
        self.earned.append((candidates, np.full(len(candidates), number)))
        self.sizes.append(signal.scale * tier.size)
        for name, power in (*signal.factors, (tier.weight, 1)):
            if name in self.names:
                self.powers.append((number, self.names.index(name), power))
            else:
                self.sizes[number] *= table[name] ** power


class Model:
    def __init__(self, choices: Choices) -> None:
        self.names = choices.names
        self.sessions, self.importance = np.array(choices.sessions), np.array(choices.importance)
        self.offsets, self.measures = np.array(choices.offsets), np.array(choices.measures)
        self.sizes = np.array(choices.sizes)
        where = tuple(map(np.concatenate, zip(*choices.earned, strict=True)))
        shape = (self.offsets.size, len(self.sizes))
        self.earned = sparse.csr_matrix((np.ones(len(where[0])), where), shape)
        tiers, names, powers = zip(*choices.powers, strict=True)
        self.powers = sparse.csr_matrix((powers, (tiers, names)), (shape[1], len(self.names)))

    def loss(self, logs: np.ndarray, counted: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log-likelihood of the counted turns, and its gradient."""
        at = [self.names.index(name) for name in MEASURES]
        worths = self.sizes * np.exp(self.powers @ logs)
        measured = self.measures * np.exp(logs[at])
        scores = (self.earned @ worths).reshape(self.offsets.shape) + measured.sum(2) + self.offsets
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(scores)
        total = odds.sum(axis=1)
        errors = odds / total[:, None]
        errors[:, 0] -= 1
        errors *= counted[:, None]
        gradient = self.powers.T @ ((self.earned.T @ errors.ravel()) * worths)
        gradient[at] += np.einsum("tc,tcm->m", errors, measured)
        return float(counted @ (np.log(total) - scores[:, 0])), gradient

    def fit(self, start: np.ndarray, counted: np.ndarray) -> np.ndarray:
        def penalised(logs: np.ndarray) -> tuple[float, np.ndarray]:
            loss, gradient = self.loss(logs, counted)
            return loss + SHRINKAGE * logs @ logs / 2, gradient + SHRINKAGE * logs

        options = {"maxiter": 150, "ftol": 1e-6}
        bounds = [(-5.0, 3.0)] * len(start)
        return optimize.minimize(penalised, start, jac=True, bounds=bounds, options=options).x

    def cross_validated(self, start: np.ndarray) -> float:
        """Nats a turn, each scored by weights fitted without its session."""
        folds = [self.sessions % FOLDS == fold for fold in range(FOLDS)]
        fitted = [self.fit(start, self.importance * ~held) for held in folds]
        losses = (
            self.loss(w, self.importance * held)[0] for w, held in zip(fitted, folds, strict=True)
        )
        return sum(losses) / self.importance.sum()


def members(rows: int, index: Index, among: np.ndarray) -> np.ndarray:
    packed = np.frombuffer(bitset.to_bytes(rows, len(index)), np.uint8)
    return (packed[among >> 3] >> (among & 7) & 1).astype(bool)


def candidates(index, ledger, voice, target, without, dice) -> tuple[np.ndarray, np.ndarray]:
    """The target, its rivals and a sample of the rest; and the log of how many each stands for."""
    everyone = np.arange(len(index))
    planes = tally(index, ledger, voice, "popularity", without)
    steps = sum(members(p, index, everyone).astype(int) << bit for bit, p in enumerate(planes))
    others = np.argsort(-steps, kind="stable")
    others = others[others != target]
    rest = others[RIVALS:]
    chances = np.exp((steps[rest] - steps[rest[0]]) / 12)
    chances /= chances.sum()
    drawn = dice.choice(len(rest), SAMPLED, p=chances)
    offsets = np.concatenate([np.zeros(RIVALS + 1), -np.log(chances[drawn] * SAMPLED)])
    return np.concatenate([[target], others[:RIVALS], rest[drawn]]), offsets


def ledgers(index: Index, record: Record, level: str, config: Config) -> Iterator[Ledger]:
    """The ledger at each turn that counts, when the open question is asked until it runs dry."""
    customer, state = customer_for(record, index, LEVELS[level]), State()
    for turn in range(1, 7):
        message = customer.reply(turn, "other") if turn > 1 else customer.opening()
        context, before = context_of(state, index, config), state.ledger
        state = take_in(state, understand(message, context), context)
        state = state._replace(question=Question("other"))
        if turn >= customer.first_counted_turn and state.ledger != before:
            yield state.ledger


def tuning_shoppers(index: Index) -> list[Record]:
    shared = reference.sessions("own-words", index)[reference.TUNING_SHOPPERS]
    return shared + read_records(reference.MORE_TUNING, index)


def calibrate(index: Index) -> None:
    """Choose how much to hedge, so that the top match is right about as often as it says.

    A session goes on only where the top match was wrong, so the turns that it really reaches
    are harder than the ones that were fitted. So are shoppers that nothing was tuned on, so this
    one figure, which changes no ranking, is chosen on the held-out and fresh shoppers as well.
    """
    shoppers = reference.sessions("own-words", index)
    unseen = shoppers[reference.HELD_OUT_SHOPPERS] + read_records(reference.FRESH, index)

    def gap(share: float) -> float:
        weights.WEIGHTS["own_words"]["misled"] = weights.FITTED["own_words"]["misled"] = share
        played = (reference.play_all(index, records) for records in (shoppers, unseen))
        bands = [band for outcomes in played for band in reference.calibration_bands(outcomes)]
        turns, stated, right = np.array(bands).T
        return float(np.sqrt(np.average((stated - right) ** 2, weights=turns)))

    best = min(HEDGES, key=gap)
    print(f"own_words: hedged by {best}, which leaves a root-mean-square gap of {gap(best):.3f}")


def collect(stand_in: Index, real: Index, without: frozenset[str]) -> dict[str, Model]:
    shoppers = tuning_shoppers(stand_in)
    popular = reference.sessions("popular", stand_in)[reference.TUNING_SESSIONS]
    uniform = reference.sessions("uniform", stand_in)[reference.TUNING_SESSIONS]
    plays = [
        (stand_in, shoppers, "clean", 1.0),
        (real, [record for record in shoppers if record.target in real], "clean", 1.0),
        (stand_in, reference.sessions("reworded", stand_in), "clean", 1.0),
        (stand_in, popular[:100] + uniform[:20], "frames", 1.0),
        (stand_in, popular[100:400] + uniform[20:60], "damaged", 1.0),
        (stand_in, popular[400:500], "garbled", 0.5),
    ]
    config, dice = Config.contest(without=without), np.random.default_rng(0)
    choices = {
        voice: Choices(sorted(table.keys() - {"misled"})) for voice, table in weights.FITTED.items()
    }
    for index, records, level, importance in plays:
        for session, record in enumerate(records):
            target = index.provenance.rows_by_id[record.target]
            for turn, ledger in enumerate(ledgers(index, record, level, config)):
                # Most sessions end early, so early turns matter most.
                worth = importance * 0.75**turn
                voice = choices[weights.voice_of(ledger, is_contest=True)]
                voice.add(session, worth, index, ledger, target, without, dice)
    return {voice: Model(collected) for voice, collected in choices.items()}


def main() -> None:
    parser = reference.parser(__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="times to redraw the rivals")
    parser.add_argument("--without", action="append", default=[], help="a layer to switch off")
    parser.add_argument("--write", action="store_true", help="store the weights in the package")
    arguments = parser.parse_args()
    stand_in, real = reference.open_index(arguments.catalog), Index.open(reference.REAL)
    fit(stand_in, real, arguments.rounds, frozenset(arguments.without), arguments.write)


def fit(stand_in: Index, real: Index, rounds: int, without: frozenset[str], write: bool) -> None:
    tables = weights.WEIGHTS
    for number in range(1, rounds + 1):
        for voice, model in collect(stand_in, real, without).items():
            start = np.log([tables[voice][name] for name in model.names])
            logs = model.fit(start, model.importance)
            fitted = {n: float(f"{w:.3g}") for n, w in zip(model.names, np.exp(logs), strict=True)}
            tables[voice].update(fitted)
            weights.FITTED[voice].update(fitted)
            loss = model.loss(logs, model.importance)[0] / model.importance.sum()
            checked = f", {model.cross_validated(logs):.3f} cross-validated" * (number == rounds)
            print(f"{voice}: {len(model.sessions)} turns, {loss:.3f} nats a turn{checked}")
        for index in (stand_in, real):
            index.tallies.clear()
    calibrate(stand_in)
    if write:
        WEIGHTS_FILE.write_text(json.dumps(weights.FITTED, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
