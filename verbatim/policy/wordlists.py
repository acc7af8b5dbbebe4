"""The lists of words in `data/words.json`.

remedies          a listing that has one beside a part of the body offers help with it
body              the parts of the body, whose names listings also use of their own parts
unasked           a detail with one in its name is a code, a shop's own note or a list of contents
consumed          nouns for goods that are used up, whose colour and material don't matter
consumed_details  details that only such goods have
"""

from __future__ import annotations

import json
from pathlib import Path

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered


@remembered(8)
def words_of(name: str, index: Snapshot) -> list[str]:
    path = Path(__file__).with_name("data") / "words.json"
    return str(json.loads(path.read_text("utf-8"))[name]).split()


@remembered(8)
def terms_of(name: str, index: Snapshot) -> frozenset[str]:
    return frozenset(map(index.vocabulary.normaliser.term, words_of(name, index)))
