import dataclasses
import math

import pytest

from tests.dialogues import page
from verbatim import Config, Objective, VerbatimError


def test_the_default_is_a_storefront_and_a_contest_has_ten_turns_and_no_variety():
    assert Config().objective.turn_limit is None
    assert Config().variety > 0
    assert (Config.contest().objective.turn_limit, Config.contest().variety) == (10, 0)


def test_a_contest_takes_changes():
    assert Config.contest(variety=1.5) == dataclasses.replace(Config.contest(), variety=1.5)


def test_a_config_cannot_be_changed_even_through_what_it_was_given():
    prior, never_ask = {"A1": 2}, ["brand"]
    config = Config(prior=prior, never_ask=never_ask)
    prior["A1"] = 9
    never_ask.append("size")
    assert (dict(config.prior), config.never_ask) == ({"A1": 2}, {"brand"})
    with pytest.raises(dataclasses.FrozenInstanceError):
        config.variety = 0
    with pytest.raises(TypeError):
        config.prior["A1"] = 9


def test_one_name_is_not_taken_for_its_letters():
    assert Config(never_ask="brand", without="words") == Config(
        never_ask={"brand"}, without=["words"]
    )


@pytest.mark.parametrize("size", [1, 3, 60])
def test_the_list_limit_is_the_size_of_a_page(shop, size):
    config = Config(objective=Objective(turn_limit=None, list_limit=size))
    assert len(page(shop, "a jacket", config=config)) == size


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("objective", "contest"),
        ("prior", "newest"),
        ("prior", [1, 2]),
        ("prior", {}),
        ("prior", {"A1": 0}),
        ("prior", {"A1": -1}),
        ("prior", {"A1": math.nan}),
        ("prior", {"A1": math.inf}),
        ("prior", {"A1": "high"}),
        ("variety", -1),
        ("variety", None),
        ("never_ask", 3),
        ("never_ask", [None]),
        ("without", {"magic"}),
        ("learner", {}),
        ("encoder", "a model's name"),
        ("reranker", 1),
        ("rewriter", 1),
        ("max_message_length", 0),
        ("max_sessions", 2.5),
    ],
    ids=str,
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(VerbatimError, match=rf"Config\.{name}"):
        Config(**{name: value})
