"""The loop against what the benchmark's evaluator did with the same replies."""

import json

import pytest

from tests.evaluation.stubs import DATA, Replay, Shelf, read_lines
from verbatim.evaluation.loop import play
from verbatim.evaluation.metrics import results
from verbatim.evaluation.records import read_records

SESSIONS = read_lines(DATA / "odd-sessions.jsonl")


@pytest.fixture(scope="module")
def outcomes():
    shelf = Shelf(read_lines(DATA / "odd-rows.jsonl"))
    records = read_records(DATA / "odd-sessions.jsonl", shelf)
    return [
        play(Replay(*(turn["agent"] for turn in session["turns"])), record, shelf)
        for session, record in zip(SESSIONS, records, strict=True)
    ]


def test_every_customer_message_is_reproduced(outcomes):
    said = [[turn.message for turn in outcome.turns] for outcome in outcomes]
    assert said == [[turn["customer"] for turn in session["turns"]] for session in SESSIONS]


def test_the_results_file_is_reproduced_with_its_keys_in_order(outcomes):
    expected = json.loads((DATA / "odd-results.json").read_text(encoding="utf-8"))
    assert json.dumps(results(outcomes), indent=1) == json.dumps(expected, indent=1)
