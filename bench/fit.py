"""Fit the weights of evidence by maximum likelihood. Needs numpy and scipy.

One table serves people's first queries and their conversations, so it is fitted on both: the graded
sets, the tuning shoppers on the stand-in and on the all-real catalog, and the search cases. It is
then fitted again without each graded set, and scored on that set alone.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from statistics import fmean
from unittest import mock

import numpy as np
from scipy import optimize

from bench import graded, reference
from bench.likelihood import Example, Examples, Model
from verbatim import Config, Index
from verbatim.evaluation.customers import customer_for
from verbatim.evaluation.records import Record, read_records
from verbatim.evaluation.stress import LEVELS
from verbatim.lazy import forget_results
from verbatim.policy.decision import Question
from verbatim.policy.state import State
from verbatim.ranking import hedges, weights
from verbatim.ranking.tally import tally

WEIGHTS_FILE = reference.ROOT / "verbatim" / "ranking" / "data" / "weights.json"
SEARCH_CASES = [
    reference.ROOT / "tests" / "data" / f"{n}.jsonl" for n in ("searches", "more-searches")
]
IMPORTANCE = {"esci": 6.0, "esci_titles": 1.5, "wands_binary": 1.5, "webshop": 2.0, "searches": 2.0}
HEAD_COUNTS = 0.3
"""How much a hedge is judged by the sum of the likeliest rows, beside its leader."""
TABLES = {"quoting": [weights.QUOTING], "own_words": [weights.OWN_WORDS, weights.ON_A_PAGE]}


def heard(index: Index, config: Config, state: State, message: str) -> State:
    return config.dialogue(index.snapshot, config, config.policy).heard(state, message)


def conversation(index: Index, record: Record, level: str, importance: float) -> Iterator[Example]:
    """Each turn that counts, when the open question is asked until it runs dry."""
    customer, state = customer_for(record, index, LEVELS[level]), State()
    gains = dict.fromkeys(index.snapshot.rows_of([record.target]), 1.0)
    for turn in range(1, 7):
        message, before = customer.reply(turn, "other") if turn > 1 else customer.opening(), state
        state = heard(index, Config.contest(), state, message)._replace(question=Question("other"))
        if turn >= customer.first_counted_turn and state.ledger != before.ledger:
            table = weights.QUOTING if state.ledger.quoting else weights.OWN_WORDS
            yield Example(index.snapshot, state.ledger, gains, table, "conversations", importance)
            importance *= 0.75  # Most sessions end early, so early turns matter most.


def page(index: Index, messages: list[str], gains: dict[str, float], source: str) -> Example:
    state, snapshot = State(), index.snapshot
    for message in messages:
        state = heard(index, Config(), state, message)
    rows = {snapshot.row_of(id_): gain for id_, gain in gains.items()}
    among = Config().policy.fitting(state, snapshot)
    settings = source, IMPORTANCE[source], among, weights.SET_FOR_PAGES
    return Example(snapshot, state.ledger, rows, weights.ON_A_PAGE, *settings)


def examples(stand_in: Index, real: Index) -> Iterator[Example]:
    shoppers = reference.tuning_shoppers(stand_in)
    popular = reference.sessions("popular", stand_in)[reference.TUNING_SESSIONS]
    uniform = reference.sessions("uniform", stand_in)[reference.TUNING_SESSIONS]
    for index, records, level, importance in (
        (stand_in, shoppers, "clean", 1.0),
        (real, [record for record in shoppers if record.target in real], "clean", 1.0),
        (stand_in, reference.sessions("reworded", stand_in), "clean", 1.0),
        (stand_in, popular[:100] + uniform[:20], "frames", 1.0),
        (stand_in, popular[100:400] + uniform[20:60], "damaged", 1.0),
        (stand_in, popular[400:550], "garbled", 0.5),
        (stand_in, popular[550:650], "synonyms", 0.5),
    ):
        for record in records:
            yield from conversation(index, record, level, importance)
    for name in graded.SETS:
        index, queries = graded.load(name)
        yield from (page(index, [text], gains, name) for text, gains in queries)
    for path in SEARCH_CASES:
        for case in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            yield page(
                Index(case["rows"]), case["say"], dict.fromkeys(case["first"], 1.0), "searches"
            )


def models(stand_in: Index, real: Index) -> dict[str, Model]:
    dice = np.random.default_rng(0)
    found = {voice: Examples(sorted(t)) for voice, t in weights.FITTED.items()}
    for example in examples(stand_in, real):
        found["quoting" if example.weights is weights.QUOTING else "own_words"].add(example, dice)
    tempered = {"quoting": [], "own_words": list(IMPORTANCE)}
    return {voice: Model(collected, tempered[voice]) for voice, collected in found.items()}


def adopt(voice: str, fitted: dict[str, float], *indexes: Index) -> None:
    weights.FITTED[voice].update(fitted)
    for table in TABLES[voice]:
        kept = weights.SET_FOR_PAGES if table is weights.ON_A_PAGE else ()
        table.update((name, fitted[name]) for name in table.keys() & fitted.keys() - set(kept))
    for index in (*indexes, *(graded.load(name)[0] for name in graded.SETS)):
        forget_results(tally, index.snapshot)


def ndcg(name: str) -> float:
    index, queries = graded.load(name)
    return fmean(query.ndcg(graded.first_page(index, query.text)) for query in queries)


def fit(model: Model, table: dict[str, float], without: str = "") -> dict[str, float]:
    """A page has no cards, so their weights are fitted last, and take nothing from the others."""
    if not model.tempered.size:
        return model.fit(table)
    found = model.fit(table | dict.fromkeys(weights.OF_CARDS, 1e-3), without, weights.OF_CARDS)
    shared = [name for name in found if not name.startswith(("line", "shelf", "quote"))]
    return model.fit(found | {name: table[name] for name in weights.OF_CARDS}, without, shared)


def hold_out(model: Model) -> None:
    """Each graded set's nDCG@10, under weights that were fitted without it."""
    whole, scores = dict(weights.FITTED["own_words"]), {}
    for name in graded.SETS:
        adopt("own_words", fit(model, whole, without=name))
        scores[name] = ndcg(name)
    adopt("own_words", whole)
    for label, each in (("held out", scores), ("fitted", {name: ndcg(name) for name in scores})):
        cells = ", ".join(f"{name} {score:.3f}" for name, score in each.items())
        print(f"{label}: {cells}, mean {fmean(each.values()):.3f}")


def unhedged(index: Index, records: list[Record], policy: str) -> list[tuple]:
    """Each turn's posterior before its hedge, its leader's fit, and the target's row."""
    seen = {}

    class Noting(hedges.Hedge):
        def given(self, posterior, fit):
            hedged = super().given(posterior, fit)
            bands = [band._replace(rows=0) for band in posterior.bands]
            seen[hedged.probabilities[0]] = posterior._replace(bands=bands), fit
            return hedged

    with mock.patch.dict(hedges.HEDGES, {policy: Noting(*hedges.HEDGES[policy])}):
        leaders = reference.leaders(index, records, policy)
    row_of = index.snapshot.row_of
    return [(*seen[stated], row_of(target)) for stated, _, target in leaders if stated in seen]


def calibrate(*indexes: Index) -> None:
    """The weights are too sure of the shoppers that set them, so the hedges hear others too."""
    shoppers = reference.tuning_shoppers(indexes[0]) + read_records(reference.HEDGING, indexes[0])
    for policy, old in hedges.HEDGES.items():
        runs = ((index, [r for r in shoppers if r.target in index]) for index in indexes)
        turns = [turn for run in runs for turn in unhedged(*run, policy)]
        bounds = [(0.1, 1.0), (0.01, 1.0), (0.1, 1.0), (0.0, 0.9)]
        bounds += [(-20.0, 20.0)] * len(old.presence)
        start = [*old[:-1], *old.presence]
        best = optimize.minimize(log_loss, start, (turns,), bounds=bounds, options={"ftol": 1e-6})
        hedges.HEDGES[policy] = hedge_of([float(f"{each:.3g}") for each in best.x])
        print(f"{policy}: {hedges.HEDGES[policy]}, with a log loss of {best.fun:.3f}")


def hedge_of(parameters: list[float]) -> hedges.Hedge:
    power, tail, tail_power, doubt, *presence = parameters
    return hedges.Hedge(power, tail, tail_power, doubt, tuple(presence))


def log_loss(parameters: np.ndarray, turns: list[tuple]) -> float:
    """Of two forecasts: that the leader is the target, and that one of the likeliest rows is."""
    hedge, loss = hedge_of(parameters.tolist()), 0.0
    for posterior, fit, target in turns:
        rows, stated, _ = hedge.given(posterior, fit)
        forecasts = (stated[0], rows[0] == target, 1), (sum(stated), target in rows, HEAD_COUNTS)
        loss -= sum(n * math.log(max(p if came else 1 - p, 1e-3)) for p, came, n in forecasts)
    return loss / len(turns)


def main() -> None:
    parser = reference.parser(__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="times to redraw the rivals")
    parser.add_argument("--write", action="store_true", help="store the weights in the package")
    parser.add_argument(
        "--hedges", action="store_true", help="keep the weights, and set only these"
    )
    arguments = parser.parse_args()
    stand_in, real = reference.open_index(arguments.catalog), Index.open(reference.REAL)
    for _ in range(0 if arguments.hedges else arguments.rounds):
        fitted = models(stand_in, real)
        for voice, model in fitted.items():
            adopt(voice, fit(model, weights.FITTED[voice]), stand_in, real)
    if not arguments.hedges:
        hold_out(fitted["own_words"])
    calibrate(stand_in, real)
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(weights.FITTED, indent=1) + "\n", encoding="utf-8")
        chosen = {policy: hedge._asdict() for policy, hedge in hedges.HEDGES.items()}
        hedges.FILE.write_text(json.dumps(chosen, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
