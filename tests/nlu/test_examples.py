"""The gist of what messages are read as, by topic. They are model-written, and not trained on."""

from pathlib import Path

import pytest

from tests.nlu.notation import examples, gist, last_acts, parts

TOPICS = {
    path.stem: examples(path.read_text(encoding="utf-8").splitlines())
    for path in sorted(Path(__file__).with_name("examples").glob("*.txt"))
}


def misreading(conversation, meant):
    found = gist(last_acts(conversation))
    return found != parts(meant) and f"{conversation} => {meant}, not {', '.join(sorted(found))}"


@pytest.mark.parametrize("topic", TOPICS)
def test_messages_are_read_as_they_are_meant(floor, topic):
    floor(f"examples: {topic}", [misreading(*example) for example in TOPICS[topic]])
