"""Fit the weights of evidence by maximum likelihood. Needs numpy and scipy.

One table serves people's first queries and their conversations, so it is fitted on both: the graded
sets, the tuning shoppers on the stand-in and on the all-real catalog, and the search cases. It is
then fitted again without each graded set, and scored on that set alone.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial
from statistics import fmean
from unittest import mock

import numpy as np

from bench import graded, reference
from bench.likelihood import Example, Examples, Model
from verbatim import Config, Index
from verbatim.evaluation.customers import customer_for
from verbatim.evaluation.records import Record
from verbatim.evaluation.stress import LEVELS
from verbatim.policy.decision import Question
from verbatim.policy.state import State
from verbatim.ranking import hedges, weights

WEIGHTS_FILE = reference.ROOT / "verbatim" / "ranking" / "data" / "weights.json"
SEARCH_CASES = [
    reference.ROOT / "tests" / "data" / f"{n}.jsonl" for n in ("searches", "more-searches")
]
IMPORTANCE = {"esci": 6.0, "esci_titles": 1.5, "wands_binary": 1.5, "webshop": 2.0, "searches": 2.0}
SHARES, POWERS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5), (0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9)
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
        index.snapshot.tallies.clear()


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
    """Each turn's posterior before its hedge, its ledger, and whether its leader is right."""
    seen = {}

    class Noting(hedges.Hedge):
        def of(self, posterior, ledger):
            hedged = super().of(posterior, ledger)
            seen[next(iter(hedged.probabilities), None)] = posterior._replace(bands=()), ledger
            return hedged

    with mock.patch.dict(hedges.HEDGES, {policy: Noting(*hedges.HEDGES[policy])}):
        leaders = reference.leaders(index, records, policy)
    return [(*seen[stated], is_right) for stated, is_right in leaders if stated in seen]


def calibrate(index: Index) -> None:
    """Choose each hedge on the tuning shoppers, so that the others can check it."""
    for policy, old in hedges.HEDGES.items():
        turns = unhedged(index, reference.tuning_shoppers(index), policy)
        tried = [old._replace(share=share, power=power) for share in SHARES for power in POWERS]
        best = hedges.HEDGES[policy] = min(tried, key=partial(miscalibration, turns))
        print(f"{policy}: {best}, which is off by {miscalibration(turns, best):.3f}")


def miscalibration(turns: list[tuple], hedge: hedges.Hedge) -> float:
    """The root mean square, over turns, of their band's gap between stated and right."""
    leaders = [(hedge.of(p, ledger).probabilities[0], right) for p, ledger, right in turns]
    bands = reference.calibration_bands(leaders)
    return (
        sum(count * (stated - right) ** 2 for count, stated, right in bands) / len(turns)
    ) ** 0.5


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
    calibrate(stand_in)
    if arguments.write:
        WEIGHTS_FILE.write_text(json.dumps(weights.FITTED, indent=1) + "\n", encoding="utf-8")
        chosen = {policy: hedge._asdict() for policy, hedge in hedges.HEDGES.items()}
        hedges.FILE.write_text(json.dumps(chosen, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
