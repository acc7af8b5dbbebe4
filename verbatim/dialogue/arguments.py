"""Checking what a host passes to a session."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from numbers import Real

from verbatim.errors import VerbatimError

EXCLUDED = -1
"""The strength of a leaning that is a standing exclusion."""
MOST_SHOWN = 1000


def checked_ids(product_ids: Iterable[str]) -> list[str]:
    ids = [product_ids] if isinstance(product_ids, str) else product_ids
    listed = list(ids) if isinstance(ids, Iterable) else [ids]
    for id_ in listed:
        if not isinstance(id_, str):
            raise VerbatimError(f"product ids must be text, not {id_!r}")
    return listed


def checked_count(name: str, count: object, least: int, most: float = MOST_SHOWN) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or not least <= count <= most:
        bounds = f"from {least} to {most:,}" if most < math.inf else f"of {least} or more"
        raise VerbatimError(f"{name} must be a whole number {bounds}, not {count!r}")
    return count


def checked_flags(**flags: object) -> None:
    for name, flag in flags.items():
        if not isinstance(flag, bool):
            raise VerbatimError(f"{name} must be True or False, not {flag!r}")


def checked_scores(candidates: Iterable[str] | Mapping[str, float]) -> dict[str, float]:
    """A score for each candidate, which is 0 for all if none is given."""
    if not isinstance(candidates, Mapping):
        return dict.fromkeys(checked_ids(candidates), 0.0)
    for id_ in checked_ids(candidates):
        score = candidates[id_]
        if isinstance(score, bool) or not isinstance(score, Real) or not 0 <= float(score) < 1e18:
            raise VerbatimError(
                f"the score of {id_!r} must be a number of 0 or more, not {score!r}"
            )
    return {id_: float(score) for id_, score in candidates.items()}


def checked_leanings(leanings: object) -> dict[str, float]:
    if not isinstance(leanings, Mapping):
        raise VerbatimError(f"leanings must be a mapping, not {type(leanings).__name__}")
    for leaning, strength in leanings.items():
        is_sound = type(strength) in (int, float) and (0 <= strength <= 1 or strength == EXCLUDED)
        if not (isinstance(leaning, str) and is_sound):
            raise VerbatimError(
                f"a leaning is text with a strength from 0 to 1, or {EXCLUDED} to exclude it, "
                f"not {leaning!r}: {strength!r}"
            )
    return dict(leanings)
