"""Saved tables are reused for as long as their version stands, so it must follow them."""

import json
from hashlib import sha256

from tests.conftest import DATA
from verbatim import Index
from verbatim.index.store.versions import DERIVED_VERSION
from verbatim.text.stem import stem
from verbatim.text.vocabulary import Vocabulary

CATALOGS = [
    "small-shop.jsonl", "general-store.jsonl", "odd-rows.jsonl", "exports/acp-products.jsonl",
    "exports/bigcommerce.csv",
]  # fmt: skip
DIGESTS = {
    2: "9130a7301af4fcf9",
    3: "f20df8d7442c9819",
    4: "67a3aa478200503b",
    8: "9610d0b4756f2d02",
    9: "ec0501eb9dfd4d25",
    13: "93ad820214a91a6d",
    14: "3f19452ac7db7acd",
}
"""Add a line for a new version. Never change a released one."""


def tables_of(name):
    index = Index.open(DATA / name)
    index.warm()
    [segment] = index.snapshot.segments
    # A larger catalog's file would also keep postings.
    terms = segment.words.fields[0].table
    levels = {term: repr(segment.words.posting((term,)).levels).encode() for term in terms}
    tables = segment.tables | index.snapshot.tables | {"postings": levels}
    return {name: {key: data.hex() for key, data in tables[name].items()} for name in tables}


def words_that_shape_tables():
    """Of which those catalogs use only some."""
    words = Vocabulary.load()
    lists = words.accessories, words.homonyms, words.trailers, words.function_words
    return [
        [each.meanings for each in (words.concepts, words.fields, words.units, words.sizes)],
        list(map(words.lineage, words.names)),
        list(map(sorted, lists)),
        {word: term for word in words.spelt if (term := words.normaliser.term(word)) != stem(word)},
    ]


def test_the_version_changes_when_the_tables_do():
    content = json.dumps([*map(tables_of, CATALOGS), words_that_shape_tables()], sort_keys=True)
    digest = sha256(content.encode()).hexdigest()[:16]
    assert DIGESTS.get(DERIVED_VERSION) == digest, "raise DERIVED_VERSION, and add its digest"
