"""The sets of questions that people asked about a listing, with the passages that people graded."""

from __future__ import annotations

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bench.reference import ROOT, SHARED
from verbatim import Product
from verbatim.claims.passages import passages
from verbatim.text.tokens import words

SETS = {"ePQA": "epqa", "semiPQA": "semipqa", "hetPQA": "hetpqa_answers"}
OWN = ROOT / "tests" / "data" / "listing-questions.jsonl"
"""Model-written questions about short listings, as a small shop has them."""
FOLDS = 5


class Case(NamedTuple):
    question: str
    row: dict
    answerable: bool
    passages: list[dict]
    answer: str | None

    @property
    def has_no_answer(self) -> bool:
        return all(passage["label"] == 0 for passage in self.passages)

    @property
    def fold(self) -> int:
        """All questions about one product are in the same one."""
        return zlib.crc32(self.row["parent_asin"].encode()) % FOLDS

    def label(self, key: str, text: str) -> int | None:
        """The best grade of the passages that hold a text. A detail's name must match too."""
        labels = [
            passage["label"]
            for passage in self.passages
            if holds(passage["text"], text)
            and (not passage["key"] or words(passage["key"]) == words(key))
        ]
        return max(filter(None, labels), default=0 if 0 in labels else None)


@cache
def load(name: str) -> list[Case]:
    if name not in SETS:
        return list(_own())
    with gzip.open(SHARED / "questions" / f"{SETS[name]}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [Case(*map(json.loads(line).get, Case._fields)) for line in file]


def _own() -> Iterator[Case]:
    """A passage answers if it holds what the reply should tell first."""
    for record in map(json.loads, OWN.read_text(encoding="utf-8").splitlines()):
        for asked in record["questions"]:
            told = [part for parts in asked["tells"][:1] for part in parts]
            graded = [
                {**each._asdict(), "label": 2 * any(part in each.text for part in told)}
                for each in passages(Product.from_row(record["row"]))
            ]
            yield Case(asked["say"], record["row"], bool(told), graded, None)


def holds(text: str, part: str) -> bool:
    """Whether a text has the words of another, in that order and with none between."""
    return f" {' '.join(words(part))} " in f" {' '.join(words(text))} "
