"""Scores on every kind of session, what each layer of evidence adds, and calibration."""

from __future__ import annotations

from statistics import fmean
from unittest import mock

from bench import reference
from bench.reference import play_all, sessions, written
from verbatim import Index
from verbatim.config import LAYERS
from verbatim.evaluation.loop import Outcome
from verbatim.evaluation.metrics import score_interval
from verbatim.evaluation.records import read_records


def scores(index: Index, real: Index) -> None:
    popular, shoppers = sessions("popular", index), sessions("own-words", index)
    testing, fresh = popular[reference.TESTING_SESSIONS], read_records(reference.FRESH, index)
    runs = {
        "scripted, popular targets": (index, popular),
        "scripted, uniform targets": (index, sessions("uniform", index)),
        "own words, all": (index, shoppers),
        "own words, tuning": (index, shoppers[reference.TUNING_SHOPPERS]),
        "own words, held out": (index, shoppers[reference.HELD_OUT_SHOPPERS]),
        "own words, harder tuning": (index, read_records(reference.MORE_TUNING, index)),
        "own words, fresh": (index, fresh),
        "own words, all, real catalog": (real, shoppers),
        "own words, fresh, real catalog": (real, fresh),
        "reworded cards": (index, sessions("reworded", index)),
    }
    print("| sessions | count | score | hit rate | mean turns |\n| --- | --- | --- | --- | --- |")
    for name, run in runs.items():
        print_row(name, play_all(*run))
    for level in ("frames", "plain", "synonyms", "damaged", "garbled"):
        print_row(f"popular, {level}", play_all(index, testing, level))
    print_row("popular, provenance off", play_all(index, testing, without={"provenance"}))


def print_row(name: str, outcomes: list[Outcome]) -> None:
    hits, turns = fmean(bool(o.rank) for o in outcomes), fmean(len(o.turns) for o in outcomes)
    score = written(score_interval(outcomes))
    print(f"| {name} | {len(outcomes):,} | {score} | {hits:.3f} | {turns:.2f} |", flush=True)


def ablations(index: Index) -> None:
    popular = sessions("popular", index)[reference.TESTING_SESSIONS]
    runs = [
        (sessions("own-words", index), "clean"),
        (sessions("reworded", index), "clean"),
        (popular, "frames"),
        (popular, "damaged"),
    ]
    print("| without | own words | reworded | frames | damaged |\n" + "| --- " * 5 + "|")

    def print_scores(name: str) -> None:
        played = (play_all(index, *run, without={name} & set(LAYERS)) for run in runs)
        cells = [f"{score_interval(outcomes).mean:.4f}" for outcomes in played]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    for layer in ("nothing", *LAYERS):
        print_scores(layer)
    with mock.patch("verbatim.contest.policy.OVERRIDE_TURNS", (0,)):
        print_scores("knowing when a mind changes")


def calibration(index: Index) -> None:
    """How often the top match is right, by its stated probability, on turns that count."""
    held_out = sessions("own-words", index)[reference.HELD_OUT_SHOPPERS]
    suites = reference.tuning_shoppers(index), held_out, read_records(reference.FRESH, index)
    print("| | stated probability | tuning | held out | fresh |\n" + "| --- " * 5 + "|")
    for name, policy in (("Agent", "contest"), ("Session", "page")):
        played = (reference.leaders(index, records, policy) for records in suites)
        for number, bands in enumerate(zip(*map(reference.calibration_bands, played), strict=True)):
            edges = f"{number / reference.BANDS:.1f} to {(number + 1) / reference.BANDS:.1f}"
            cells = (f"{stated:.2f} / {right:.2f} ({turns})" for turns, stated, right in bands)
            print(f"| `{name}` | {edges} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = reference.parser(__doc__)
    parser.add_argument("table", choices=("scores", "ablations", "calibration"))
    arguments = parser.parse_args()
    index = reference.open_index(arguments.catalog)
    if arguments.table == "scores":
        scores(index, Index.open(reference.REAL))
    elif arguments.table == "ablations":
        ablations(index)
    else:
        calibration(index)


if __name__ == "__main__":
    main()
