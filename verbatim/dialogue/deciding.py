"""From the state of a conversation to a belief, and from that to what to show and ask."""

from __future__ import annotations

from typing import NamedTuple

from verbatim.belief import filters, leanings, titles
from verbatim.belief.posterior import Posterior
from verbatim.belief.prior import Prior
from verbatim.belief.signals import Signal, Tier
from verbatim.belief.tally import add_signals, tally
from verbatim.belief.weights import WEIGHTS, voice_of
from verbatim.config import Config
from verbatim.dialogue import models
from verbatim.dialogue.state import State
from verbatim.index import bitset
from verbatim.index.index import Index
from verbatim.language.wish import Wish
from verbatim.policy import scripted
from verbatim.policy.decision import Decision
from verbatim.policy.questions import Asked, Questioner
from verbatim.policy.variety import varied
from verbatim.policy.width import best_width

_ROWS_WEIGHED = 40
_WORTH_REMEMBERING = 12
_SURE = 0.8
_BROWSING_VARIETY = 2.0


class Belief(NamedTuple):
    posterior: Posterior
    relevant: bool = True
    """False if the posterior is only the prior, because nothing has been understood."""
    obstacle: tuple[Wish, ...] = ()


def decide(state: State, index: Index, config: Config, turn: int, limit: int) -> Decision:
    """`turn` counts from 1, and `limit` is the most rows that may be shown."""
    if state.replay is not None:
        return _decide_exactly(state, index, config, turn, limit)
    belief = believe(state, index, config)
    if config.objective.is_contest:
        return _decide_in_contest(belief.posterior, state, index, config, turn, limit)
    return _decide_in_storefront(belief, state, index, config, limit)


def believe(state: State, index: Index, config: Config) -> Belief:
    if state.replay is not None:
        prior = Prior.of(index, config.prior)
        rows = scripted.ranked(state.replay, state.passed, prior)
        return Belief(Posterior.of(rows, [prior.weights[row] for row in rows], ()))

    ledger, size, without = state.ledger, len(index), frozenset(config.without)
    voice = voice_of(ledger, config.objective.is_contest)
    planes = tally(index, ledger, voice, config.prior, without)
    signals = leanings.signals(state.leanings, ledger, index)
    among = available = _available(state, index)
    if state.passed:
        among = bitset.without(available, bitset.from_rows(state.passed, size))
    relevant = True
    obstacle: tuple[Wish, ...] = ()
    meaning = models.meaning_of(ledger, index, config)
    if config.objective.is_contest:
        among = among or available
        if doubted := state.doubted - state.passed:
            signals.append(Signal([Tier(bitset.from_rows(doubted, size), "doubted")], scale=-1))
    else:
        found = filters.filters(ledger.wishes, index, meaning.similar(among) if meaning else 0)
        signals += filters.certainties(found, size)
        relevant = bool(found)
        if not filters.passing(found, bitset.everything(size)):
            obstacle = tuple(filters.obstacle(found, bitset.everything(size)))
        among = filters.passing(found, among)
    if signals:
        planes = add_signals(planes, signals, WEIGHTS[voice], size)
    head = max(_ROWS_WEIGHED, 2 * config.objective.list_limit)
    posterior = Posterior.from_planes(planes, among, head)
    if meaning and among:
        posterior = meaning.fused(posterior, planes, among, ledger.browsing)
    if posterior.rows and without.isdisjoint(("titles", "words")):
        shares = titles.coverage(posterior.rows, ledger, index)
        posterior = posterior.reweighted([WEIGHTS[voice]["title"] * share for share in shares])
    if config.reranker and relevant:
        posterior = models.reranked(posterior, ledger, index, config.reranker, fused=bool(meaning))
    if posterior.rows and voice != "quoting":
        posterior = posterior.hedged(WEIGHTS[voice]["misled"])
    return Belief(posterior, relevant, obstacle)


def _available(state: State, index: Index) -> int:
    everything = bitset.everything(len(index))
    if not (state.rejected or state.unavailable):
        return everything
    rows = index.provenance.rows_by_id
    gone = [rows[id_] for id_ in state.rejected | state.unavailable if id_ in rows]
    return everything ^ bitset.from_rows(gone, len(index))


def _decide_exactly(state: State, index: Index, config: Config, turn: int, limit: int) -> Decision:
    replay, prior, objective = state.replay, Prior.of(index, config.prior), config.objective
    assert replay is not None

    def compute() -> Decision:
        rows = scripted.ranked(replay, state.passed, prior)
        return scripted.decide(replay, rows, prior, objective, turn, limit, config.never_ask)

    if len(replay.untold) < _WORTH_REMEMBERING:
        return compute()
    key = (state.script, state.passed, prior, objective, turn, limit, frozenset(config.never_ask))
    return index.decisions.get(key, compute)


def _decide_in_contest(
    posterior: Posterior, state: State, index: Index, config: Config, turn: int, limit: int
) -> Decision:
    rows, probabilities, _ = posterior
    if not rows:
        return Decision((), ())
    question, gain = _questioner(posterior, 1, state, index, config).for_contest()
    # While answers keep coming, any two rows may yet be told apart. After that, none can.
    open_question = state.history.get("other", Asked())
    talking = question is not None and open_question.shrugs < (1 if open_question.answers else 2)
    groups = rows if talking else [None] * len(rows)
    width = best_width(probabilities, groups, config.objective, turn, limit)
    entropy = posterior.entropy
    return Decision(rows[:width], probabilities[:width], question, gain, entropy, round(2**entropy))


def _decide_in_storefront(
    belief: Belief, state: State, index: Index, config: Config, limit: int
) -> Decision:
    rows, probabilities, _ = posterior = belief.posterior
    if not rows:
        return Decision((), (), obstacle=belief.obstacle)
    question, gain = None, 0.0
    if probabilities[0] < _SURE:
        question, gain = _questioner(posterior, 0, state, index, config).for_storefront(limit)
    page = list(range(min(limit, len(rows)))) if belief.relevant else []
    if page and config.variety and len(rows) > limit:
        strength = config.variety * (_BROWSING_VARIETY if state.ledger.browsing else 1)
        page = varied([index.product_at(row) for row in rows], probabilities, limit, strength)
    entropy = posterior.entropy
    shown = [rows[at] for at in page], [probabilities[at] for at in page]
    return Decision(*shown, question, gain, entropy, round(2**entropy))


def _questioner(
    posterior: Posterior, shown: int, state: State, index: Index, config: Config
) -> Questioner:
    """Questions are weighed over the rows after the first `shown`, which need no answer."""

    def favour(attribute: str) -> float:
        if attribute in config.never_ask:
            return 0.0
        return config.learner.weight(attribute) if config.learner else 1.0

    rows, weights = posterior.rows[shown:], posterior.probabilities[shown:]
    return Questioner(index, rows, weights, state.ledger, state.history, favour)
