"""Acts are values."""

from verbatim.nlu.acts import Chat, More, Shrug, Sort


def test_acts_are_equal_if_they_do_the_same_however_sure_they_are():
    assert len({Sort("price"), Sort("price", confidence=0.4), Sort("price", True)}) == 2
    assert More() == More() != Shrug()


def test_an_act_shows_its_fields():
    assert repr(Chat("thanks")) == "Chat(confidence=1.0, manner='thanks')"
