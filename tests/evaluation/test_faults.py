"""Breaches of the contract are named, and change nothing about the score."""

import pytest

from tests.evaluation.stubs import SHOP, Replay, reply
from verbatim.evaluation.faults import faults_in, tally
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Record

BUYING = Record("a", "buying", "BOOT")


class Mute:
    def __str__(self):
        raise ValueError


@pytest.mark.parametrize(
    ("changes", "complaint", "rank"),
    [
        ({"recommendations": [{"id": "BOOT"}]}, "no 'parent_asin' key", None),
        ({"recommendations": ("BOOT",)}, "not a list", None),
        ({"recommendations": ["boot", "BOOT"]}, "unknown to the catalog", 1),
        ({"recommendations": ["P1", "P1", "BOOT"]}, "repeated", 2),
        ({"recommendations": [{"parent_asin": "BOOT", "title": ""}]}, "['title']", 1),
        ({"recommendations": [{"parent_asin": "BOOT", "score": "1"}]}, "not a number", 1),
        ({"recommendations": [Mute(), "BOOT"]}, "unprintable Mute", 1),
        ({"ask_attribute": "Color"}, "counts as 'other'", 1),
        ({"ask_attribute": ["color"]}, "nothing is asked", 1),
        ({"results": []}, "['results']", 1),
        ({"usage": {"prompt_tokens": -1}}, "token count", 1),
        ({"usage": {"total_tokens": 1}}, "['total_tokens']", 1),
        ({"usage": 12}, "usage is not a dict", 1),
    ],
)
def test_a_fault_is_named_and_scored_leniently(changes, complaint, rank):
    outcome = play(Replay({**reply("BOOT"), **changes}), BUYING, SHOP)
    [(fault, count)] = tally(outcome.faults).items()
    assert complaint in fault
    assert (count, outcome.rank) == (len(outcome.turns), rank)


def test_a_reply_within_the_contract_has_no_fault():
    shown = reply(" P1 ", {"parent_asin": "BOOT", "score": 0.5}, ask="use_case")
    assert faults_in({**shown, "usage": {"prompt_tokens": 0}}, SHOP) == ()


def test_an_overlong_list_is_a_fault_but_is_read_to_its_end():
    outcome = play(Replay(reply(*["P1"] * 100, "BOOT")), BUYING, SHOP)
    assert outcome.rank == 2
    assert "more than 100" in outcome.faults[0].kind


def test_faults_of_a_kind_count_once_a_reply_under_their_first_example():
    agent = Replay(reply("x", "y"), SystemExit(3), reply("z", "BOOT"))
    assert tally(play(agent, BUYING, SHOP).faults) == {
        "an id is unknown to the catalog, so it is dropped (such as 'x')": 2,
        "SystemExit: 3": 1,
    }
