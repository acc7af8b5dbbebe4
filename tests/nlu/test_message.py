"""A message answers questions about its words' classes."""

from verbatim.nlu.message import Message, tokenised
from verbatim.text.vocabulary import Vocabulary


def test_a_class_is_sought_only_within_the_positions_given():
    message = Message(tokenised("socks but not wool"), Vocabulary.load())
    assert message.holds("MATERIAL")
    assert message.holds("MATERIAL", within=[3])
    assert not message.holds("MATERIAL", within=[0, 1])
    assert not message.holds("MATERIAL", within=[])
