from contextlib import closing

import pytest

from tests.evaluation.stubs import SHOP, write_lines
from verbatim.evaluation.baseline import Starter


def found(catalog, *messages, **options):
    with closing(Starter(catalog, **options)) as starter:
        replies = [starter.respond("s", message, 1, 10) for message in messages]
    return [item["parent_asin"] for item in replies[-1]["recommendations"]]


def test_a_word_counts_most_in_the_title_and_least_in_the_description():
    fields = ["description", "store", "features", "categories", "title"]
    rows = [{"parent_asin": field, field: "velvet"} for field in fields]
    assert found([*rows, *SHOP.values()], "velvet") == fields[::-1]


@pytest.mark.parametrize("memoise", [False, True])
def test_only_the_last_message_is_searched(memoise):
    assert found(SHOP.values(), "boot", "sock", "boot", memoise=memoise) == ["BOOT"]


def test_ties_do_not_depend_on_the_order_of_the_file(tmp_path):
    backwards = write_lines(tmp_path / "catalog.jsonl", reversed(SHOP.values()))
    assert len(found(backwards, "sock")) == 10
    assert found(backwards, "sock") == found(SHOP.values(), "sock")


def test_query_syntax_and_broken_unicode_are_just_text():
    rows = [{"parent_asin": "A", "title": "near \ud83d"}]
    assert found(rows, '"NEAR( * -x:') == ["A"]
    assert found(rows, "?!") == []
