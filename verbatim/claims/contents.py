"""A listing's full account of what is in a product, and what that account leaves out.

That a thing is not listed is no verdict: only the listing's own denial is one.
"""

from __future__ import annotations

import re
from itertools import islice

from verbatim.claims.claim import Claim
from verbatim.claims.judge import judge
from verbatim.claims.sentences import sentences_of
from verbatim.index import bitset
from verbatim.index.extract.details import INGREDIENTS
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import regex
from verbatim.text.attributes import MATERIAL

MATERIALS = "materials"

_HEADING = regex(
    r"\W*(?:(?:full|all|complete|list of) )?(?:ingredients?|inci)(?: list)?\s*:", re.IGNORECASE
)
_POINTER = regex(
    r"\W*(?:please )?(?:visit|see|refer|check|click|shop|contact|n/?a|tbd|not available)\b[^,]*",
    re.IGNORECASE,
)
_UNFINISHED = regex(r"(?:…|\.\.\.|,|\b(?:etc|and more|others))\W*$", re.IGNORECASE)
_SHARE = regex(r"(\d+(?:\.\d+)?) ?% ?([^\d%,;.]+)")
_FEWEST_ITEMS, _MOST_ROWS_READ, _WHOLE = 3, 30, 100


def is_pointer(text: str) -> bool:
    """Whether a cell only sends the reader elsewhere, as "See packaging" does."""
    return bool(_POINTER.fullmatch(text))


def ingredients(row: int, index: Snapshot) -> str:
    """The full list, if there is one. "Key ingredients" are not all of them."""
    texts = (f"{s.name}: {s.text}" if s.name else s.text for s in sentences_of(row, index))
    lists = (text[heading.end() :] for text in texts if (heading := _HEADING.match(text)))
    return next(filter(_is_whole_list, lists), "")


def list_lacking(row: int, thing: str, index: Snapshot) -> str:
    """`INGREDIENTS` or `MATERIALS` if those are given in full, with no sign of the thing."""
    verdict = judge(row, Claim(thing, absent=True, strict=True), index)
    if verdict.span or verdict.holds is not None:
        return ""
    if ingredients(row, index):
        return INGREDIENTS if _is_an_ingredient(thing, index) else ""
    return MATERIALS if _is_a_material(thing, index) and _has_composition(row, index) else ""


def _is_whole_list(text: str) -> bool:
    return len(re.split(r"[,;]", text)) >= _FEWEST_ITEMS and not _UNFINISHED.search(text)


def _is_an_ingredient(thing: str, index: Snapshot) -> bool:
    """Of anything in the shop, as a pump is not."""
    terms = index.vocabulary.spoken(thing)
    if not terms or index.vocabulary.substances.knows(terms):
        return bool(terms)
    rows = islice(bitset.members(index.words.phrase(terms).rows), _MOST_ROWS_READ)
    return any(set(terms) <= set(index.vocabulary.spoken(ingredients(r, index))) for r in rows)


def _is_a_material(text: str, index: Snapshot) -> bool:
    return any(each.attribute == MATERIAL.name for each in index.vocabulary.concepts_in(text))


def _has_composition(row: int, index: Snapshot) -> bool:
    """Whether the shares of named materials add up, for each part that has them."""
    for sentence in sentences_of(row, index):
        shares = _SHARE.findall(sentence.text)
        total = sum(float(share) for share, name in shares if _is_a_material(name, index))
        if total and round(total) % _WHOLE == 0:
            return True
    return False
