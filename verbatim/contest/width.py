"""How many products to show, from the score's own arithmetic.

Showing a row one place lower now costs rank, and holding it back costs turns. Rows that the
customer can still tell apart don't compete for later places: whichever is the target will lead
its own list. Only rows that no answer can separate must share the turns that are left, and a
small dynamic programme finds the best widths for them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from verbatim.policy.objective import Objective

_TIE = 1e-12


def best_width(
    probabilities: Sequence[float],
    groups: Sequence[object],
    objective: Objective,
    turn: int,
    limit: int,
) -> int:
    """The width with the highest expected score, and the narrowest of equals.

    `probabilities` are in descending order. Rows with equal `groups` can't be told apart.
    """
    assert objective.turn_limit is not None
    widest = min(limit, len(probabilities))
    if turn >= objective.turn_limit:
        return widest
    members: dict[object, list[float]] = {group: [] for group in groups[:widest]}
    for probability, group in zip(probabilities, groups, strict=True):
        if group in members:
            members[group].append(probability)
    if max(map(len, members.values())) <= _patience(objective, turn):
        return 1

    later = {g: _worth_from(rows, objective, turn + 1, limit) for g, rows in members.items()}
    shown = dict.fromkeys(members, 0)
    best, best_gain, gain = 1, -1.0, 0.0
    for rank, (probability, group) in enumerate(
        zip(probabilities[:widest], groups, strict=False), 1
    ):
        waiting, place = later[group], shown[group]
        gain += probability * objective.worth(rank, turn) + waiting[place + 1] - waiting[place]
        shown[group] += 1
        if rank == 1 or gain > best_gain + _TIE * probabilities[0]:
            best, best_gain = rank, gain
    return best


@lru_cache(maxsize=256)
def _patience(objective: Objective, turn: int) -> int:
    """The most rows for which one at a time is sure to be best.

    They must fit in the turns after this one, and hastening them all by a turn must gain no more
    than second place loses.
    """
    assert objective.turn_limit is not None
    rank_cost = objective.worth(1, turn) - objective.worth(2, turn)
    turn_cost = objective.worth(1, turn) - objective.worth(1, turn + 1)
    turns_left = objective.turn_limit - turn
    return min(turns_left, int(rank_cost / turn_cost)) if turn_cost > 0 else turns_left


def _worth_from(rows: list[float], objective: Objective, turn: int, limit: int) -> list[float]:
    """For each number of rows already shown, the most that the rest can earn from `turn` on."""
    assert objective.turn_limit is not None
    by_rank = [objective.rank_weight / rank for rank in range(1, limit + 1)]
    best = [0.0] * (len(rows) + 1)
    for now in range(objective.turn_limit, turn - 1, -1):
        worths = [objective.worth(1, now) - by_rank[0] + bonus for bonus in by_rank]
        # Earlier turns can have shown only so many.
        for start in range(min(len(rows), limit * (now - turn + 1) + 1)):
            earned, most = 0.0, 0.0
            for end, worth in enumerate(worths[: len(rows) - start], start + 1):
                earned += rows[end - 1] * worth
                if earned + best[end] > most:
                    most = earned + best[end]
            best[start] = most
    return best
