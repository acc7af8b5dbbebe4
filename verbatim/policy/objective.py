"""What a conversation is trying to achieve."""

from __future__ import annotations

import math
from dataclasses import dataclass

from verbatim.errors import VerbatimError


@dataclass(frozen=True)
class Objective:
    """The limits of a conversation, and what finding the product is worth.

    With a turn limit it is a contest: lists are as wide as the score says, never empty, and a
    product that is passed over is ruled out. Without one it is a storefront: each reply is a
    page, and firm wishes filter it.
    """

    hit_weight: float = 0.5
    rank_weight: float = 0.3
    speed_weight: float = 0.2
    turn_limit: int | None = 10
    list_limit: int = 10

    def __post_init__(self) -> None:
        for weight in (self.hit_weight, self.rank_weight, self.speed_weight):
            if not isinstance(weight, (int, float)) or not 0 <= weight < math.inf:
                raise VerbatimError(f"a score weight must be a number of 0 or more, not {weight!r}")
        for limit in (self.list_limit, 1 if self.turn_limit is None else self.turn_limit):
            if not isinstance(limit, int) or limit < 1:
                raise VerbatimError(f"a limit must be a whole number of 1 or more, not {limit!r}")

    @property
    def is_contest(self) -> bool:
        return self.turn_limit is not None

    def worth(self, rank: int, turn: int) -> float:
        """The score of a session that shows the target at this rank on this turn."""
        speed = 1.0 if self.turn_limit is None else (self.turn_limit + 1 - turn) / self.turn_limit
        return self.hit_weight + self.rank_weight / rank + self.speed_weight * speed


CONTEST = Objective()
STOREFRONT = Objective(turn_limit=None)
