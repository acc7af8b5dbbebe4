"""The reference data beside the checkout, and how it is split between fitting and testing."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from statistics import fmean

from verbatim import Agent, Config, Index, Session
from verbatim.evaluation.customers import OwnWordsCustomer, customer_for
from verbatim.evaluation.loop import Outcome, play
from verbatim.evaluation.metrics import Interval
from verbatim.evaluation.records import Record, read_records
from verbatim.evaluation.stress import LEVELS

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
STAND_IN = SHARED / "catalogs" / "apparel-50k.jsonl.gz"
REAL = SHARED / "catalogs" / "apparel-real.jsonl.gz"
FRESH = ROOT / "bench" / "data" / "fresh-shoppers.jsonl"
MORE_TUNING = ROOT / "bench" / "data" / "tuning-shoppers.jsonl"
HEDGING = ROOT / "bench" / "data" / "hedging-shoppers.jsonl"

BANDS, PAGES = 5, 3
TUNING_SHOPPERS = slice(300)
HELD_OUT_SHOPPERS = slice(300, None)
TESTING_SESSIONS = slice(1000)
TUNING_SESSIONS = slice(1000, None)


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--catalog", type=Path, default=STAND_IN, help="a catalog, or its index")
    return made


def open_index(path: Path) -> Index:
    if not SHARED.is_dir():
        sys.exit(f"this benchmark needs the reference data in {SHARED}")
    return Index.open(path)


def sessions(name: str, index: Index) -> list[Record]:
    folder = "shoppers" if name == "own-words" else "sessions"
    return read_records(SHARED / folder / f"{name}.jsonl", index)


def play_all(
    index: Index, records: list[Record], level: str = "clean", **settings: object
) -> list[Outcome]:
    agent = Agent(index, Config.contest(**settings))
    outcomes = [play(agent, record, index, LEVELS[level]) for record in records]
    if errors := [error for outcome in outcomes for error in outcome.errors]:
        sys.exit(f"the agent failed {len(errors)} times, first with {errors[0]}")
    return outcomes


def written(interval: Interval, sign: str = "") -> str:
    return f"{interval.mean:{sign}.4f} ± {interval.margin or 0:.4f}"


def pages(index: Index, record: Record, config: Config) -> list[tuple]:
    """A storefront's first pages, as the shopper volunteers one fact after another."""
    customer, session = customer_for(record, index), Session(index, config)
    later = (customer.reply(turn, "other") for turn in range(2, PAGES + 1))
    return [session.say(message).matches for message in (customer.opening(), *later)]


def leaders(index: Index, records: list[Record], policy: str) -> list[tuple[float, str, str]]:
    """On each turn that counts: the top match's stated probability, its id, and the target's."""
    if policy == "contest":
        shown = ((o.record, o.turns) for o in play_all(index, records))
        tops = ((r, [t.reply["recommendations"][0] for t in turns]) for r, turns in shown)
        talks = [(r, [(top["score"], top["parent_asin"]) for top in each]) for r, each in tops]
    else:
        paged = ((record, pages(index, record, Config())) for record in records)
        talks = [(r, [p and (p[0].probability, p[0].id) for p in each]) for r, each in paged]
    return [
        (*top, record.target)
        for record, turns in talks
        for top in turns[OwnWordsCustomer.CHANGE_TURN - 1 if record.shopper.change else 0 :]
        if top
    ]


def calibration_bands(turns: list[tuple[float, str, str]]) -> list[tuple[int, float, float]]:
    """For each band of the top match's stated probability: turns, mean stated, share right."""
    bands: list[list[tuple[float, bool]]] = [[] for _ in range(BANDS)]
    for stated, top, target in turns:
        bands[min(int(stated * BANDS), BANDS - 1)].append((stated, top == target))
    return [(len(b), *map(fmean, zip(*b or [(0, 0)], strict=True))) for b in bands]


def tuning_shoppers(index: Index) -> list[Record]:
    return sessions("own-words", index)[TUNING_SHOPPERS] + read_records(MORE_TUNING, index)
