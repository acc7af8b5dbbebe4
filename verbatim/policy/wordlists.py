"""The lists of words in `data/words.json`.

remedies          a listing that has one beside a part of the body offers help with it
body              the parts of the body, whose names listings also use of their own parts
subjects          what has troubles of its own, as a dog or a car has
errands           words of business with a shop's staff
asking            words by which a question asks for a suggestion
persons           words by which a message tells of someone, as a bare query does not
vague             qualities that a product may have though its listing is silent
attributes        words that only say what the word beside them is about
fond              words before what someone loves
for_people        words for what only people have, though pet goods borrow them
unasked           a detail with one in its name is a code, a shop's own note or a list of contents
consumed          nouns for goods that are used up, whose colour and material don't matter
treatments        nouns for what is put on the skin
treated_apart     parts of the body that have treatments of their own
consumed_details  details that only such goods have

The rest are the `@name` lists of `data/needs.txt`.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from verbatim.lazy import remembered
from verbatim.text.vocabulary import Vocabulary


def words_of(name: str) -> list[str]:
    return _lists().get(name, "").split()


@remembered(16)
def terms_of(name: str, vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(map(vocabulary.normaliser.term, words_of(name)))


@cache
def _lists() -> dict[str, str]:
    return dict(json.loads((Path(__file__).with_name("data") / "words.json").read_text("utf-8")))
