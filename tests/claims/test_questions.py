"""A message is cut into its questions, and each is known by its topics."""

from configparser import ConfigParser

import pytest

from verbatim.claims import topics
from verbatim.claims.questions import questions_in
from verbatim.text.vocabulary import Vocabulary
from verbatim.text.vocabulary_files import items

VOCABULARY = Vocabulary.load()


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("how heavy is it?", [["weight"]]),
        ("is there a weight limit?", [["weight limit"]]),
        ("which cable comes with it?", [["cord"]]),
        ("what do I get in the set?", [["what is included"]]),
        ("how long does it take to charge?", [["charging"]]),
        ("what's the price and the warranty?", [["price"], ["warranty"]]),
        ("is it loud, and where was it made?", [["noise"], ["origin"]]),
        ("My flat is cold. Is it loud?", [["noise"]]),
        ("tell me more about it", []),
    ],
)
def test_the_topics_of_each_question(message, expected):
    assert [each.topic_names for each in questions_in(message, VOCABULARY)] == expected


def test_the_topics_name_only_topics_and_dimensions_that_exist():
    pack = ConfigParser(interpolation=None)
    pack.read(topics._FILE, encoding="utf-8")
    dimensions = {unit.dimension for each in VOCABULARY.units.meanings.values() for unit in each}
    for name in pack.sections():
        assert set(pack[name]) <= {"names", "asked", "said", "units", "near", "form"}
        assert set(items(pack[name].get("near", ""))) <= set(pack.sections())
        assert set(items(pack[name].get("units", ""))) <= dimensions
