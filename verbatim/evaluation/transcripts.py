"""Played sessions as plain JSON values."""

from __future__ import annotations

import json
import math
import reprlib
from collections.abc import Iterator
from numbers import Real
from typing import Any

from verbatim.evaluation.loop import Outcome, Turn
from verbatim.evaluation.run import Run

_DEEPEST = 6


def transcripts(run: Run) -> Iterator[dict[str, Any]]:
    """Every session of each agent that was asked for, at each level."""
    for agent, levels in run.contestants():
        for level, outcomes in levels.items():
            for outcome in outcomes:
                yield {"agent": agent, "level": level, **_session(outcome)}


def json_lines(run: Run) -> str:
    """The transcripts, one a line."""
    return "".join(json.dumps(transcript) + "\n" for transcript in transcripts(run))


def _session(outcome: Outcome) -> dict[str, Any]:
    record = outcome.record
    return {
        "sample_id": record.sample_id,
        "scenario_type": record.scenario,
        "target": record.target,
        "user_profile": _plain(record.user_profile),
        "first_hit_turn": outcome.hit_turn,
        "best_rank": outcome.rank,
        "score": outcome.score,
        "reset_error": outcome.reset_error,
        "turns": list(map(_turn, outcome.turns)),
    }


def _turn(turn: Turn) -> dict[str, Any]:
    return {
        "turn": turn.number,
        "customer": turn.message,
        "agent": _plain(turn.reply),
        "shown": list(turn.shown),
        "latency_ms": 1000 * turn.seconds,
        "explanation": _plain(turn.explanation),
        "error": turn.error,
        "faults": list(map(str, turn.faults)),
    }


def _plain(value: object, depth: int = _DEEPEST) -> object:
    """`value` as strict JSON can hold it. A reply may hold anything, even itself."""
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    if depth and isinstance(value, dict):
        return {str(key): _plain(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    return reprlib.repr(value)
