"""What messages are read as, a file for each part of the language. They are model-written."""

from pathlib import Path

import pytest

from tests.nlu.notation import examples, reading

EXAMPLES = [
    pytest.param(conversation, acts, id=f"{path.stem}: {conversation}")
    for path in sorted(Path(__file__).with_name("corpus").glob("*.txt"))
    for conversation, acts in examples(path.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize(("conversation", "acts"), EXAMPLES)
def test_a_message_is_read_as_its_acts(conversation, acts):
    assert reading(conversation) == acts
