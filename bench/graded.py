"""The sets of queries that people typed, with the products that people graded."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bench.reference import SHARED, open_index
from verbatim import Config, Index, Session

SETS = ("esci", "esci_titles", "wands_binary", "webshop")
DEPTH = 10


class Query(NamedTuple):
    text: str
    gains: dict[str, float]

    def ndcg(self, ids: Sequence[str]) -> float:
        ideal = sorted(self.gains.values(), reverse=True)
        return _dcg([self.gains.get(id_, 0) for id_ in ids]) / _dcg(ideal)


@cache
def load(name: str) -> tuple[Index, list[Query]]:
    folder = SHARED / "judged" / name
    index = open_index(folder / "catalog.jsonl.gz")
    records = map(json.loads, (folder / "queries.jsonl").read_text(encoding="utf-8").splitlines())
    return index, [Query(record["query"], record["gains"]) for record in records]


def first_page(index: Index, text: str, **settings: object) -> list[str]:
    return [match.id for match in Session(index, Config(**settings)).say(text).matches]


def _dcg(gains: Sequence[float]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains[:DEPTH], 1))
