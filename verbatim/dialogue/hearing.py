"""How a message changes the state of a conversation."""

from __future__ import annotations

from verbatim.belief import replay
from verbatim.config import Config
from verbatim.dialogue.state import State
from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.reading import Context, Reading
from verbatim.language.understand import understand
from verbatim.language.wish import LOOSE, QUOTE, WORD
from verbatim.policy.decision import Question
from verbatim.policy.questions import Asked
from verbatim.script.messages import OVERRIDE_TURNS

_WORTH_REMEMBERING = 32


def hear_exactly(state: State, message: str, index: Index, config: Config) -> State | None:
    """The state after a scripted message, if some row fits it and all before it."""
    before = state.replay
    if before is None and (
        state.turn or not config.objective.is_contest or "provenance" in config.without
    ):
        return None
    asked = state.question.attribute if state.question else None
    script = (*state.script, (asked, message))
    if before is None or len(before.untold) >= _WORTH_REMEMBERING:
        key = ("replay", script)
        after = index.decisions.get(
            key, lambda: replay.advance(index.provenance, before, asked, message)
        )
    else:
        after = replay.advance(index.provenance, before, asked, message)
    if after is None:
        return None
    passed = (
        state.passed
        if before is None or before.override_pending
        else state.passed.union(state.page)
    )
    if len(after.untold) <= len(passed) and passed.issuperset(after.untold):
        return None
    return state._replace(turn=state.turn + 1, script=script, replay=after, passed=passed)


def in_words(state: State, index: Index, config: Config) -> State:
    """The same state, with any scripted messages read into the ledger."""
    if not state.script:
        return state
    read = State()
    for asked, message in state.script:
        read = read._replace(question=Question(asked) if asked else None)
        context = context_of(read, index, config)
        read = take_in(read, understand(message, context), context)
    return state._replace(
        script=(),
        replay=None,
        ledger=read.ledger,
        history=read.history,
        override_pending=read.override_pending,
    )


def context_of(state: State, index: Index, config: Config) -> Context:
    """What the reader of the next message needs to know."""
    question = state.question or Question("")
    return Context(
        index,
        state.ledger,
        turn=state.turn + 1,
        asked=question.attribute or None,
        options=question.options,
        one_product=config.objective.is_contest,
        by_meaning=config.encoder is not None,
        prices_shown=tuple(filter(None, map(index.facets.price, state.page))),
        without=frozenset(config.without),
    )


def take_in(state: State, reading: Reading, context: Context) -> State:
    """The state after a reading, whether of a message or of a host's structured wish."""
    ledger = reading.apply(context)
    changed = reading.changes_mind or _gave_something_up(state.ledger, ledger, context)
    says_nothing = not any(wish.wanted or wish.firm for wish in reading.wishes)
    silent = says_nothing or ledger.wishes == state.ledger.wishes
    passed, doubted, rejected = state.passed, state.doubted.difference(state.page), state.rejected
    if changed or _only_restates(reading, context):
        passed = doubted = frozenset()
    elif context.one_product and not state.override_pending:
        passed = passed.union(state.page)
        if silent:
            passed -= doubted
        elif context.turn in OVERRIDE_TURNS:
            doubted = passed
    if reading.turns_down_page and not context.one_product:
        passed = passed.union(state.page)
    if (place := reading.turns_down_place) is not None:
        rejected = rejected.union(
            context.index.provenance.ids[row] for row in state.page[place:][:1]
        )

    history = state.history
    if context.asked and not changed and not reading.turns_down_page:
        answers, shrugs = history.get(context.asked, Asked())
        history = {**history, context.asked: Asked(answers + (not silent), (shrugs + 1) * silent)}
    if changed and ledger.wanted("category") != state.ledger.wanted("category"):
        history = {}
    pending = state.override_pending and not changed and context.turn < max(OVERRIDE_TURNS)
    return state._replace(
        turn=context.turn,
        ledger=ledger,
        history=history,
        override_pending=pending or reading.may_change_mind,
        passed=passed,
        doubted=doubted,
        rejected=rejected,
    )


def _gave_something_up(before: Ledger, after: Ledger, context: Context) -> bool:
    """Whether a wish has gone, other than by being narrowed or said more firmly."""
    if after.wishes[: len(before.wishes)] == before.wishes:
        return False
    lineage = context.index.vocabulary.lineage
    standing: set[object] = {(wish.topic, wish.wanted) for wish in after.wishes}
    standing.update((k, True) for w in after.wanted("category") for k in lineage(w.concept))
    return any(
        (wish.topic, wish.wanted) not in standing
        for wish in before.wishes
        if wish.attribute != QUOTE
    )


def _only_restates(reading: Reading, context: Context) -> bool:
    """Whether a contest's customer says one old thing again, which is how an override sounds."""
    if not context.one_product or context.turn not in OVERRIDE_TURNS:
        return False
    before = {wish.topic for wish in context.ledger.wishes}
    quotes = [w for w in reading.wishes if w.attribute == QUOTE and w.weight > LOOSE]
    typed = [w for w in reading.wishes if w.attribute not in (QUOTE, WORD)]
    named = quotes or typed
    return len(named) == 1 and named[0].attribute != "category" and named[0].topic in before
