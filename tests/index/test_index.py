import copy
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.dialogues import BOUTIQUE, after, converse, page, product, scripted, shop_rows
from tests.strategies import SENTENCES, games
from verbatim import Config, Index, Session, VerbatimError


def test_an_index_gives_back_what_it_was_given():
    index = Index(iter(BOUTIQUE))
    assert len(index) == len(BOUTIQUE)
    assert [index.row(row["parent_asin"]) for row in BOUTIQUE] == BOUTIQUE
    assert index.product("mystery-jacket").title == "Harbor Jacket"
    assert "mystery-jacket" in index
    assert "hat" not in index
    assert [] not in index


def test_changing_a_row_afterwards_does_not_change_the_index():
    rows = copy.deepcopy(BOUTIQUE)
    index = Index(rows)
    rows[0]["features"].append("Zorblat")
    index.row("black-wool-jacket")["features"].append("Zorblat")
    assert index.row("black-wool-jacket") == BOUTIQUE[0]
    assert page(index, "zorblat") == []


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([], "no products"),
        ([product("twin"), product("twin")], "twin"),
        ([{"title": "Nameless"}], "parent_asin"),
        (["a shirt"], "row"),
    ],
)
def test_rows_that_cannot_be_indexed_are_a_clear_error(rows, complaint):
    with pytest.raises(VerbatimError, match=complaint):
        Index(rows)


def test_an_unknown_id_is_named(shop):
    with pytest.raises(VerbatimError, match="'hat'"):
        shop.product("hat")


@pytest.mark.parametrize("config", [Config(), Config.contest()], ids=["storefront", "contest"])
def test_a_row_with_only_an_id_can_be_talked_about(config):
    index = Index([{"parent_asin": "bare"}])
    shown = page(index, "a red shirt under $20 in size M", config=config)
    assert shown == (["bare"] if config.objective.is_contest else [])


@settings(max_examples=20)
@given(games(), st.randoms(use_true_random=False))
def test_row_order_changes_no_scripted_reply(game, dice):
    rows, target, scenario = game

    def replies(index):
        session = Session(index, Config.contest(prior="uniform"))
        return list(converse(session, scripted(index, target, scenario), target))

    assert replies(Index(dice.sample(rows, len(rows)))) == replies(Index(rows))


@pytest.mark.parametrize("config", [Config(), Config.contest()], ids=["storefront", "contest"])
def test_neither_row_order_nor_warming_changes_a_reply_to_free_text(shop, config):
    backwards = Index(reversed(shop_rows()))
    backwards.warm()
    first, second = after(shop, config=config), after(backwards, config=config)
    for message in SENTENCES:
        assert first.say(message) == second.say(message)


TRANSCRIBE = """
import json, sys
from verbatim import Config, Index, Session
index, messages = Index.open(sys.argv[1]), json.load(sys.stdin)
for config in (Config(), Config.contest()):
    for start in range(0, len(messages), 3):
        session = Session(index, config)
        for message in messages[start : start + 5]:
            print(json.dumps([session.say(message).to_dict(), session.to_dict()]))
"""


def test_the_hash_seed_changes_no_reply_and_no_saved_state():
    def transcript(seed):
        return subprocess.run(
            [sys.executable, "-c", TRANSCRIBE, DATA / "small-shop.jsonl"],
            input=json.dumps(SENTENCES),
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=DATA.parents[1],
            capture_output=True,
            text=True,
            check=True,
        ).stdout.splitlines()

    first = transcript("1")
    assert len(first) > len(SENTENCES)
    assert transcript("2") == first
