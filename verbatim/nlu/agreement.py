"""Making the tagger's roles agree with what the rules and the catalog are sure of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.model.features import OUTSIDE, Features
from verbatim.nlu.model.parser import POINTING, SEARCH, WANTING, Tagging

POINTED_BY = {
    **dict.fromkeys(("ask", "compare", "advise"), "this"),
    **dict.fromkeys(("choose", "amend"), "take"),
    **dict.fromkeys(("reject", "remove"), "out"),
}
"""The role of the product that each intent is about."""

# What a rule finds is seldom there for nothing, so having no role counts for less.
_DOUBT_OF_NO_ROLE = 0.15


def agree(
    tagging: Tagging, features: Features, doing: Sequence[str], codes: Sequence[Entity]
) -> None:
    pointing = [POINTED_BY[each] for each in doing if each in POINTED_BY]
    for find, positions in _runs(features.finds):
        is_product = find in ("place", "title") or (find == "extreme" and SEARCH not in doing)
        if is_product and pointing:
            tagging.unify(
                positions, (*pointing, "like") if len(pointing) > 1 or SEARCH in doing else pointing
            )
        elif find != "title" and not (find == "figure" and len(positions) == 1):
            tagging.unify(positions, doubt=_DOUBT_OF_NO_ROLE if find != "figure" else 1.0)
    if SEARCH in doing:
        for at in (at for code in codes for at in code.positions):
            if tagging.roles[at] not in ("not", *POINTING):
                tagging.fix(at, "want")
        _deny_compounds(tagging, features)


def find_item(tagging: Tagging, features: Features) -> None:
    """With no product type yet, the last noun that the catalog is sure of is the one asked for."""
    message, roles = features.message, tagging.roles
    for at in reversed(range(len(roles))) if "item" not in roles else ():
        is_qualified = roles[at] == "not" and roles[at - 1 : at] == ["not"]  # "No wool socks".
        is_open = roles[at] in ("want", "must", "maybe", OUTSIDE) and not message.has(
            at - 1, "OWNER"
        )
        if "t" in features.clues.marks[at] and (is_open or is_qualified):
            if roles[at] != OUTSIDE or tagging.chance(at, *WANTING) > _DOUBT_OF_NO_ROLE:
                tagging.fix(at, "item")
                return


def _deny_compounds(tagging: Tagging, features: Features) -> None:
    """ "Wool-free" and "non-leather" refuse a word, unless the vocabulary has them as a whole."""
    message = features.message
    known = {
        at for start, end, _ in message.concepts if end > start + 1 for at in range(start, end)
    }
    for at, word in enumerate(message.words):
        if word not in ("free", "non", "no"):
            continue
        denied = at - 1 if word == "free" else at + 1
        is_plain = message.is_telling(denied) and (
            denied not in known or message.has(denied, "MATERIAL")
        )
        if (
            is_plain
            and tagging.roles[denied] in ("want", "must")
            and (word != "no" or tagging.roles[at] == "want")
        ):
            tagging.fix(denied, "avoid" if word == "no" else "not")
            tagging.fix(at, OUTSIDE)


def _runs(finds: Sequence[str]) -> Iterator[tuple[str, range]]:
    start = 0
    for find, run in groupby(finds):
        end = start + len(list(run))
        if find:
            yield find, range(start, end)
        start = end
