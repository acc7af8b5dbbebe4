"""The messages in ../shared are for measuring, so none is trained on or given as an example."""

import gzip
import json
import re

import pytest

from bench.reference import ROOT
from tests.strategies import corpus_messages
from verbatim.text.tokens import words

SHORTEST = 5
MESSAGE_KEYS = {"say", "text", "query", "question", "opening", "change"}


def messages_in(value, is_message=False):
    if isinstance(value, str) and is_message:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from messages_in(item, is_message)
    elif isinstance(value, dict):
        for key in value.keys() - {"row", "rows", "spans", "gains"}:
            yield from messages_in(value[key], key in MESSAGE_KEYS)


def messages_of(path):
    data = path.read_bytes()
    lines = (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()
    if path.suffix == ".txt":
        return [line.decode() for line in lines]
    return list(messages_in(list(map(json.loads, lines))))


@pytest.fixture(scope="module")
def copied(shared):
    """Picks out the texts that are a message there, word for word."""
    patterns = ("shoppers/**/*.jsonl*", "shoppers/*.txt", "judged/*/queries*", "questions/*.gz")
    paths = [path for pattern in patterns for path in shared.glob(pattern)]
    said = {tuple(words(message)) for path in paths for message in messages_of(path)}
    long = {each for each in said if len(each) >= SHORTEST}
    assert len(long) > 1000
    return lambda texts: sorted({text for text in texts if tuple(words(text)) in long})


def test_no_corpus_line_is_a_measured_message(copied):
    assert copied(corpus_messages()) == []


def test_no_phrase_of_the_grammar_is_one(copied):
    grammar = (ROOT / "verbatim" / "text" / "data" / "grammar.txt").read_text(encoding="utf-8")
    assert copied(re.split(r",|->|\n", grammar)) == []


def test_no_example_in_the_docs_or_the_code_is_one(copied):
    patterns = ("*.md", "docs/**/*.md", "bench/**/*.md", "verbatim/**/*.py")
    texts = [path.read_text(encoding="utf-8") for each in patterns for path in ROOT.glob(each)]
    marks = (r'["“”`|\n]', r'["“”`|\n;>:]')
    assert copied(part for text in texts for mark in marks for part in re.split(mark, text)) == []
