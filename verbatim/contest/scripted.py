"""The policy against the scripted customer, whose every answer can be predicted."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence

from verbatim.contest.replay import Lines, Replay
from verbatim.contest.width import best_width
from verbatim.index.provenance import ATTRIBUTE_CODES, ATTRIBUTE_MASK
from verbatim.policy.decision import Decision, Question
from verbatim.policy.information import entropy, partition
from verbatim.policy.objective import Objective
from verbatim.ranking.prior import Prior
from verbatim.script.card import ATTRIBUTES
from verbatim.script.messages import LINES_PER_ANSWER

_QUESTIONS = {attribute: Question(attribute) for attribute in ATTRIBUTES}
_TIE = 1e-9


def ranked(replay: Replay, passed: Container[int], prior: Prior) -> list[int]:
    """The rows that fit and have not been passed over, likeliest first."""
    rows = [row for row in replay.untold if row not in passed] if passed else list(replay.untold)
    if not prior.follows_row_order:
        rows.sort(key=prior.weights.__getitem__, reverse=True)
    return rows


def decide(
    replay: Replay,
    rows: Sequence[int],
    prior: Prior,
    objective: Objective,
    turn: int,
    limit: int,
    never_ask: Container[str],
) -> Decision:
    weights = list(map(prior.weights.__getitem__, rows))
    untold = list(map(replay.untold.__getitem__, rows))
    # Until an override has come nothing counts, so no row can be spent or ruled out.
    waiting = replay.override_pending
    width = 1 if waiting else best_width(weights, untold, objective, turn, limit)
    # The answer only matters if the target is not among the rows shown.
    left = 0 if waiting else width
    attribute, gain = best_question(partition(weights[left:], untold[left:]), never_ask)
    total = math.fsum(weights)
    shown = [weight / total for weight in weights[:width]]
    return Decision(rows[:width], shown, _QUESTIONS.get(attribute), gain, 0.0, len(rows), len(rows))


def best_question(cards: dict[Lines, float], never_ask: Container[str]) -> tuple[str, float]:
    """The attribute whose answer has the most entropy, given the weight behind each card.

    Ties go to the open question, which draws out the most lines, then in the contract's order.
    """
    best, best_gain = "", -1.0
    if "other" not in never_ask:
        answers = partition(cards.values(), [lines[:LINES_PER_ANSWER] for lines in cards])
        best, best_gain = "other", entropy(answers.values())
        if len(answers) == len(cards):
            return best, best_gain

    by_attribute: list[dict[Lines, float]] = [{} for _ in ATTRIBUTES]
    for lines, weight in cards.items():
        said: dict[int, Lines] = {}
        for line in lines:
            code = line & ATTRIBUTE_MASK
            said[code] = (*said[code], line)[:LINES_PER_ANSWER] if code in said else (line,)
        for code, answer in said.items():
            answers = by_attribute[code]
            answers[answer] = answers.get(answer, 0.0) + weight
    total = math.fsum(cards.values())
    for attribute, code in ATTRIBUTE_CODES.items():
        if attribute != "other" and attribute not in never_ask:
            weights = list(by_attribute[code].values())
            gain = entropy([*weights, max(total - math.fsum(weights), 0.0)])
            if gain > best_gain + _TIE:
                best, best_gain = attribute, gain
    return best, max(best_gain, 0.0)
