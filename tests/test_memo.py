"""Remembering a result never changes it."""

import pytest

from tests.dialogues import converse, scripted, shop_rows
from verbatim import Config, Index, Objective, Session

ROWS = [row for row in shop_rows() if row["title"].endswith("Boots")]
IDS = [row["parent_asin"] for row in ROWS]
CONFIGS = {
    "storefront": Config(),
    "storefront, uniform": Config(prior="uniform"),
    "storefront, no facets": Config(without={"facets"}),
    "contest": Config.contest(),
    "contest, uniform": Config.contest(prior="uniform"),
    "contest, one prior": Config.contest(prior={IDS[0]: 9, IDS[1]: 1}),
    "contest, another prior": Config.contest(prior={IDS[0]: 1, IDS[1]: 9}),
    "contest, no open question": Config.contest(never_ask={"other"}),
    "contest, no provenance": Config.contest(without={"provenance"}),
    "contest, short": Config.contest(objective=Objective(turn_limit=2)),
}
DIALOGUES = [
    ["black boots", "waterproof", "under $90"],
    ["red boots", "waterproof", "under $90"],
    ["black boots", "waterproof", "never mind the colour"],
]


def replies(index, config):
    found = []
    for messages in DIALOGUES:
        found += map(Session(index, config).say, messages)
    for target, scenario in zip(IDS, ["browsing", "boundary", "intent_override"], strict=False):
        found += converse(Session(index, config), scripted(index, target, scenario), target)
    return found


@pytest.fixture(scope="module")
def well_used():
    return Index(ROWS)


def test_an_index_that_served_other_sessions_answers_as_a_fresh_one(well_used):
    for name, config in CONFIGS.items():
        assert replies(well_used, config) == replies(Index(ROWS), config), name


def test_a_dialogue_is_answered_alike_whichever_came_before_it(well_used):
    for messages in DIALOGUES:
        used, fresh = Session(well_used), Session(Index(ROWS))
        assert list(map(used.say, messages)) == list(map(fresh.say, messages))
