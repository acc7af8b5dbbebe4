"""Saying back what a turn has changed, and no more of it than a person would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from verbatim.dialogue.turns import Turn
from verbatim.nlg.wording import Wording, cut
from verbatim.nlu.acts import Withdraw, first
from verbatim.nlu.wearers import is_an_adults_age
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Decision
from verbatim.text.attributes import TEXT, TYPE, WORD
from verbatim.text.vocabulary import Vocabulary

MOST_WISHES_SAID = 6

_MOST_WORDS_SAID, _MOST_COUNTED, _LONGEST_LABEL = 4, 200, 40


def changes(
    turn: Turn,
    before: Sequence[Wish],
    unmet: Collection[Wish],
    hard: Collection[Wish],
    vocabulary: Vocabulary,
    wording: Wording,
) -> Iterator[str]:
    """`before` are the wishes that stood before the turn, and `unmet` those that nothing meets.

    With none before, it is a summary of all that stands. `hard` exclusions are worded elsewhere.
    """
    standing, decision = turn.state.ledger.wishes, turn.decision
    old = {(wish.topic, wish.wanted, wish.firm) for wish in before}
    just_said = (wish for wish in standing if wish.turn == turn.state.turn or not before)
    just_said = (wish for wish in just_said if wish not in hard)
    new = _worth_saying(
        [w for w in just_said if (w.topic, w.wanted, w.firm) not in old], vocabulary
    )
    met = [wish for wish in new if wish not in unmet]
    if new and (not before or any(wish.about is TYPE and wish.wanted for wish in new)):
        limits = _limits([*filter(_is_limit, met)], wording)
        names = [w.said or w.label for w in new if w.wanted and not _is_limit(w)]
        subject, variant = wording.quoted([" ".join(names)]), _count(decision)
        variant = variant or ("" if names else "plain")
        yield wording.say("found", variant, total=decision.total, subject=subject, limits=limits)
        yield from _near_misses(decision, wording)
        return
    topics = {wish.topic for wish in standing}
    gone = _worth_saying([wish for wish in before if wish.topic not in topics], vocabulary)
    if gone and not new and first(Withdraw, turn.acts):
        yield wording.say("dropped", wishes=wording.quoted(map(wording.label, gone), "and"))
    soft = [wish for wish in met if wish.wanted and not wish.firm]
    if firm := [wish for wish in met if wish.firm]:
        limits = _limits(firm, wording)
        yield wording.say("narrowed", _count(decision), total=decision.total, limits=limits)
        yield from _near_misses(decision, wording)
    elif soft and (decision.is_exact or any(wish.about is not WORD for wish in soft)):
        wishes = wording.quoted((w.said or wording.label(w) for w in soft), "and")
        yield wording.say("preferred", wishes=wishes)


def _near_misses(decision: Decision, wording: Wording) -> Iterator[str]:
    """A count that is less than the page needs a word."""
    if 0 < decision.total < len(decision.rows) and _count(decision) in ("", "one"):
        yield wording.say("near_misses")


def _count(decision: Decision) -> str:
    """How to put it. A count misleads if it is large, or some may not meet the request."""
    if not decision.is_exact:
        return "near"
    if decision.total > _MOST_COUNTED or not decision.is_total_sure:
        return "many"
    return "one" if decision.total == 1 else ""


def _is_limit(wish: Wish) -> bool:
    return wish.about is not TYPE and (wish.firm or (wish.is_number and not wish.terms))


def _limits(wishes: Sequence[Wish], wording: Wording) -> str:
    limits = [_limit(wish, wording) for wish in wishes if wish.wanted]
    if refused := [_label(wish, wording).partition(" ")[2] for wish in wishes if not wish.wanted]:
        limits.append(wording.say("limit.refused", value=wording.listed([*dict.fromkeys(refused)])))
    return ",".join(f" {limit}" for limit in limits)


def _limit(wish: Wish, wording: Wording) -> str:
    """A label that opens with a figure needs a word between it and the count."""
    label = _label(wish, wording)
    said = wording.say("limit", wish.attribute, label=label)
    is_range = wish.low is not None and wish.high is not None and wish.low < wish.high
    if said != label or (label[:1].isalpha() and not is_range):
        return said
    return wording.say("limit.range" if " to " in label else "limit.figure", label=label)


def _label(wish: Wish, wording: Wording) -> str:
    return cut(wording.label(wish), _LONGEST_LABEL)


def _worth_saying(wishes: Sequence[Wish], vocabulary: Vocabulary) -> list[Wish]:
    """The wishes worth saying back: a few that are sure. A phrase only repeats its parts."""
    wishes = [w for w in wishes if not (w.tentative or w.need or is_an_adults_age(w))]
    typed = [wish for wish in wishes if wish.about.kind != TEXT][-MOST_WISHES_SAID:]
    times = Counter(term for wish in wishes for term in wish.terms)
    words = [
        wish
        for wish in wishes
        if wish.about is WORD and (wish.firm or (wish.wanted and wish.weight == 1))
        if len(wish.terms) == 1 or all(times[term] == 1 for term in wish.terms)
        if wish.firm or not vocabulary.chatter.issuperset(wish.terms[:1])
    ]
    kept = {*typed, *sorted(words, key=lambda wish: not wish.firm)[:_MOST_WORDS_SAID]}
    return [wish for wish in wishes if wish in kept]
