"""Each rule of the pattern table, by the example under it."""

import pytest

from tests.nlu.notation import at_the_store, examples, reading, written
from verbatim.nlu import matcher, understand

LINES = matcher.TABLE.read_text(encoding="utf-8").splitlines()
SOURCES = [(at, line) for at, line in enumerate(LINES) if line[:1] not in ("", " ", "#")]


@pytest.mark.parametrize(("number", "rule"), SOURCES, ids=[rule for _, rule in SOURCES])
def test_a_rules_example_is_read_so_and_is_not_without_the_rule(number, rule, monkeypatch):
    [(conversation, acts)] = examples(LINES[number + 1 : number + 2])
    assert reading(conversation) == acts

    def the_others(has_page):
        kept = (line for at, line in SOURCES if at != number)
        return [matcher.compiled(line) for line in kept if has_page or "{page}" not in line]

    *steps, message = conversation.split(" / ")
    session = at_the_store(*steps)
    monkeypatch.setattr(understand, "built_in_rules", the_others)
    assert written(session.read(message)) != acts
