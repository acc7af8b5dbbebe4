"""The benchmark's policy: one customer, after one product, for a limited number of turns.

It knows that this customer may change their mind on turn 3 or 4, and on no other.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.contest import replay, scripted
from verbatim.contest.progress import Progress, progress_of
from verbatim.contest.questions import ContractQuestioner
from verbatim.contest.quoting import understand_quoting, understand_template
from verbatim.contest.width import best_width
from verbatim.dialogue.system_acts import Digest
from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.acts import Act, Want, Withdraw, wishes_of
from verbatim.nlu.context import Context
from verbatim.nlu.ledger import are_akin
from verbatim.nlu.model.parser import REFUSING, expecting
from verbatim.nlu.wish import IN_PASSING, LOOSE, Wish
from verbatim.policy.decision import Decision
from verbatim.policy.objective import Objective
from verbatim.policy.policy import Policy, changes_mind
from verbatim.policy.questions import OPEN
from verbatim.policy.state import Asked, State
from verbatim.ranking.hedges import HEDGES, NO_HEDGE, Hedge, to_choose_by
from verbatim.ranking.posterior import Posterior
from verbatim.ranking.prior import POPULARITY_POWER, PriorSetting, prior_of
from verbatim.ranking.signals import Signal, Tier
from verbatim.ranking.typed import is_listed_type
from verbatim.ranking.weights import OWN_WORDS, QUOTING
from verbatim.script import messages
from verbatim.script.messages import OVERRIDE_TURNS
from verbatim.text.attributes import QUOTE, TYPE, WEARER, WORD

_ROWS_WORTH_REMEMBERING = 12


class Waver(Act):
    """The scripted opening after which an override comes, and nothing counts until it has."""


class Contest(Policy):
    def hear_exactly(self, state: State, message: str, index: Snapshot) -> Digest | None:
        """What a scripted message tells, if some row fits it and all before it."""
        script, before, _, _ = progress_of(state)
        if before is None and (
            state.turn or "provenance" in self.ranker.without or _is_narrowed(state)
        ):
            return None
        asked = state.question.attribute if state.question else None
        is_large = before is None or len(before.untold) >= _ROWS_WORTH_REMEMBERING
        after = (_remembered_replay if is_large else _replayed)(before, asked, message, index)
        if after is None:
            return None
        counts = before is not None and not before.override_pending
        passed = state.passed.union(state.page) if counts else state.passed
        if len(after.untold) <= len(passed) and passed.issuperset(after.untold):
            return None
        return Digest(Progress((*script, (asked, message)), after), passed)

    def read(self, message: str, state: State, context: Context) -> list[Act]:
        index, lines = context.index, "provenance" not in self.ranker.without
        context = context._replace(page=(), focus=(), bias=_expected(context))
        utterance = next(iter(messages.recognise(message, index.provenance.categories)), None)
        if utterance is None:
            acts = understand_quoting(message, context, lines=lines)
        else:
            acts = understand_template(utterance, context, lines=lines)
            acts += [Waver()] * (utterance.act is messages.Act.PREFER)
        kept = (
            act
            for act in acts
            if act.kind in _HEEDED and not (isinstance(act, Withdraw) and _is_doubtful(act))
        )
        return [each for act in kept if (each := _of_the_same_product(act, context))]

    def after(self, before: State, state: State, acts: Sequence[Act], index: Snapshot) -> State:
        changed, wishes = changes_mind(before, state, acts, index), wishes_of(list(acts))
        progress = progress_of(before)
        passed, doubted = before.passed, progress.doubted.difference(before.page)
        if changed or _only_restates(wishes, before):
            passed = doubted = frozenset()
        elif not progress.override_pending:
            passed = passed.union(before.page)
            if (
                not any(w.wanted or w.firm for w in wishes)
                or state.ledger.wishes == before.ledger.wishes
            ):
                passed -= doubted
            elif state.turn in OVERRIDE_TURNS:
                doubted = passed
        pending = progress.override_pending and not changed and state.turn < max(OVERRIDE_TURNS)
        # A change of mind comes in place of an answer, so the question is still to be put.
        history = before.history if changed and state.history else state.history
        progress = Progress(override_pending=pending or Waver() in acts, doubted=doubted)
        return state._replace(passed=passed, history=history, policy_state=progress)

    def posterior(self, state: State, index: Snapshot) -> Posterior:
        if (fits := progress_of(state).replay) is not None:
            prior = prior_of(self._ranker(state).prior, POPULARITY_POWER, index)
            rows = scripted.ranked(fits, state.passed, prior)
            return Posterior.of(rows, [prior.weights[row] for row in rows], ())
        return _hedge(state).of(self._unhedged(state, index), state.ledger, index)

    def _unhedged(self, state: State, index: Snapshot) -> Posterior:
        ranker, progress = self._ranker(state), progress_of(state)
        ledger, signals = state.ledger, []
        weights = QUOTING if ledger.quoting else OWN_WORDS
        if doubted := progress.doubted - state.passed:
            signals.append(
                Signal([Tier(bitset.from_rows(doubted, index.size), "doubted")], scale=-1)
            )
        planes = ranker.scores(ledger, state.leanings, index, weights, signals)
        among, meaning = self.fitting(state, index), ranker.meaning(ledger, index)
        hedge, head = _hedge(state), self.objective.list_limit
        return ranker.posterior(planes, among, ledger, index, weights, meaning, head, hedge)

    def fitting(self, state: State, index: Snapshot) -> int:
        rows = self._allowed(state, index)
        if fits := progress_of(state).replay:
            rows = bitset.from_rows(fits.untold, index.size)
        return (
            state.passed and bitset.without(rows, bitset.from_rows(state.passed, index.size))
        ) or rows

    def decide(self, state: State, index: Snapshot, turn: int, limit: int) -> Decision:
        if fits := progress_of(state).replay:
            is_large = len(fits.untold) >= _ROWS_WORTH_REMEMBERING
            decided = _remembered_decision if is_large else _decided
            settings = self.ranker.prior, self.objective, self.never_ask
            return decided(fits, state.passed, *settings, turn, limit, index)
        found, ledger = self._unhedged(state, index), state.ledger
        posterior = found if ledger.quoting else to_choose_by(found, ledger, _MISLEADING)
        rows, probabilities, bands = posterior
        if not rows:
            return Decision((), ())
        # The first row is always shown, and needs no answer.
        questioner = ContractQuestioner(index, rows[1:], probabilities[1:], state, self._favour)
        question, gain = questioner.in_words()
        # While answers keep coming, any two rows may yet be told apart. After that, none can.
        answers, shrugs = state.history.get(OPEN, Asked())
        talking = question is not None and shrugs < (1 if answers else 2)
        width = best_width(
            probabilities, rows if talking else [None] * len(rows), self.objective, turn, limit
        )
        entropy, total = posterior.entropy, len(rows) + sum(band.size for band in bands)
        stated = _hedge(state).of(found, ledger, index).probabilities[:width]
        return Decision(rows[:width], stated, question, gain, entropy, round(2**entropy), total)

    def why(self, state: State, decision: Decision) -> str:
        progress = progress_of(state)
        if state.turn >= (self.objective.turn_limit or 0):
            return "This is the last turn, so there is nothing to wait for."
        if (progress.replay or progress).override_pending:
            return "An override is coming, and nothing counts until it has."
        if len(decision.rows) > 1:
            return "No answer can separate these, and showing them one a turn would cost more."
        if decision.candidates == 1 and progress.replay:
            return "One product is left."
        return "Second place now would cost more than waiting for it to come first."


def _replayed(
    before: replay.Replay | None, asked: str | None, message: str, index: Snapshot
) -> replay.Replay | None:
    return replay.advance(index.provenance, before, asked, message)


def _decided(
    fits: replay.Replay,
    passed: frozenset[int],
    setting: PriorSetting,
    objective: Objective,
    never_ask: frozenset[str],
    turn: int,
    limit: int,
    index: Snapshot,
) -> Decision:
    prior = prior_of(setting, POPULARITY_POWER, index)
    rows = scripted.ranked(fits, passed, prior)
    return scripted.decide(fits, rows, prior, objective, turn, limit, never_ask)


_remembered_replay, _remembered_decision = remembered(1024)(_replayed), remembered(1024)(_decided)

_SAID = ("search", "shrug", "more", "change")
_ODDS_OF_A_CHANGE, _MISLEADING = 1.5, 0.05
_HEEDED = ("want", "refuse", "withdraw", "reconsider", "shrug", "waver", "miss", "unclear")


def _hedge(state: State) -> Hedge:
    return NO_HEDGE if state.ledger.quoting else HEDGES["contest"]


def _is_doubtful(act: Withdraw) -> bool:
    """This customer never moves on to another product, and can't be asked to confirm."""
    return act.implied or (act.starts_afresh and not act.is_sure)


def _is_narrowed(state: State) -> bool:
    return (
        bool(state.ledger.heard or state.rejected or state.unavailable)
        or state.candidates is not None
    )


def _expected(context: Context) -> dict[str, float]:
    """This customer only describes one product, and changes their mind only on certain turns."""
    odds = _ODDS_OF_A_CHANGE if context.turn in OVERRIDE_TURNS else -_ODDS_OF_A_CHANGE
    quoting = dict.fromkeys(REFUSING, -_ODDS_OF_A_CHANGE) if context.ledger.quoting else {}
    return expecting(*_SAID) | {"change": odds, "drop": min(odds, 0.0), "shrug": -1.0, **quoting}


def _of_the_same_product(act: Act, context: Context) -> Act | None:
    """Unless the customer says so, another type is a part of the product, and not a new one."""
    if not isinstance(act, Want):
        return act
    wish, index = act.wish, context.index
    earlier = context.ledger.wanted(wish.attribute)
    is_announced = wish.revision or context.asked == wish.attribute
    if wish.about is WEARER and earlier and not is_announced:
        # Another person, as against another department, is only mentioned.
        return (
            act
            if " ".join(index.vocabulary.spoken(wish.said)) in index.vocabulary.concepts.meanings
            else None
        )
    if wish.about is not TYPE:
        return act
    sure = [old for old in earlier if old.weight > IN_PASSING or wish.weight <= IN_PASSING]
    is_other = sure and not any(are_akin(wish.value, old.value, index) for old in sure)
    is_guess = not is_listed_type(wish, index) and (earlier or context.turn > 1)
    if is_guess or (is_other and not is_announced):
        return Want(replace(wish, attribute=WORD.name, value=wish.said, weight=1.0))
    return act


def _only_restates(wishes: list[Wish], before: State) -> bool:
    """Whether the customer says one old thing again, which is how an override sounds."""
    if before.turn + 1 not in OVERRIDE_TURNS:
        return False
    quotes = [wish for wish in wishes if wish.about is QUOTE and wish.weight > LOOSE]
    named = quotes or [wish for wish in wishes if wish.about not in (QUOTE, WORD)]
    topics = {wish.topic for wish in before.ledger.wishes}
    return len(named) == 1 and named[0].about is not TYPE and named[0].topic in topics
