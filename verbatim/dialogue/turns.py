"""One whole turn: hear the message, then decide."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from verbatim.config import Config
from verbatim.dialogue.deciding import decide
from verbatim.dialogue.hearing import context_of, hear_exactly, in_words, take_in
from verbatim.dialogue.models import rewrite
from verbatim.dialogue.state import State
from verbatim.errors import VerbatimError
from verbatim.index.index import Index
from verbatim.language.conclusions import tells
from verbatim.language.reading import Context, Reading
from verbatim.language.understand import understand
from verbatim.language.wish import WORD
from verbatim.policy.decision import Decision


class Turn(NamedTuple):
    state: State
    decision: Decision
    usage: tuple[int, int] = (0, 0)
    """The prompt and completion tokens that the caller's rewriter reported."""
    understood: bool = True
    unlisted: tuple[str, ...] = ()


def take_turn(
    state: State,
    message: str,
    index: Index,
    config: Config,
    number: int | None = None,
    limit: int | None = None,
) -> Turn:
    """`number` and `limit` are the turn and list limit, where the caller keeps count."""
    if not isinstance(message, str):
        raise VerbatimError(f"a message must be text, not {type(message).__name__}")
    if len(message) > config.max_message_length:
        raise VerbatimError(
            f"the message has {len(message):,} characters; "
            f"the limit is {config.max_message_length:,}"
        )
    if exact := hear_exactly(state, message, index, config):
        return answer(exact, index, config, number, limit)
    state = in_words(state, index, config)
    context = context_of(state, index, config)
    reading = understand(message, context)
    usage = (0, 0)
    if config.rewriter and _is_lost(reading, message, context):
        rewritten, usage = rewrite(config.rewriter, message, config.max_message_length)
        second = understand(rewritten, context) if rewritten else reading
        reading = reading if second.not_understood else second
    answered = None if reading.changes_mind else context.asked
    turn = answer(take_in(state, reading, context), index, config, number, limit, answered)
    understood = not reading.not_understood
    return turn._replace(usage=usage, understood=understood, unlisted=reading.unlisted)


def _is_lost(reading: Reading, message: str, context: Context) -> bool:
    """Whether a message holds no typed wish, and more words that mean nothing here than do."""
    if any(wish.attribute != WORD for wish in reading.wishes) or not message.strip():
        return False
    by_words = replace(context, by_meaning=False)
    telling = sum(tells(wish, by_words) for wish in reading.wishes)
    return reading.not_understood or telling * 2 < len(reading.wishes)


def answer(
    state: State,
    index: Index,
    config: Config,
    number: int | None = None,
    limit: int | None = None,
    answered: str | None = None,
) -> Turn:
    """Decide what to show and ask. `answered` is the question that led to this state, if any."""
    most = config.objective.list_limit
    decision = decide(state, index, config, number or state.turn or 1, min(limit or most, most))
    if config.learner and answered and state.entropy and decision.rows:
        config.learner.observe(answered, state.entropy - decision.entropy)
    page, question = tuple(decision.rows), decision.question
    return Turn(state._replace(page=page, question=question, entropy=decision.entropy), decision)


def checked_leanings(leanings: object) -> dict[str, float]:
    if not isinstance(leanings, Mapping):
        raise VerbatimError(f"leanings must be a mapping, not {type(leanings).__name__}")
    for leaning, strength in leanings.items():
        if (
            not isinstance(leaning, str)
            or type(strength) not in (int, float)
            or not 0 <= strength <= 1
        ):
            raise VerbatimError(
                f"a leaning is text with a strength from 0 to 1, not {leaning!r}: {strength!r}"
            )
    return dict(leanings)
