"""Saying back what a turn has changed, and no more of it than a person would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from verbatim.dialogue.turns import Turn
from verbatim.dialogue.wording import Wording
from verbatim.language.acts import Withdraw, first
from verbatim.language.wish import GUESSED, Wish
from verbatim.text.attributes import TEXT, TYPE, WORD
from verbatim.text.vocabulary import Vocabulary

MOST_WISHES_ECHOED = 6

_MOST_WORDS_ECHOED = 5


def changes(
    turn: Turn,
    before: Sequence[Wish],
    unmet: Collection[Wish],
    vocabulary: Vocabulary,
    wording: Wording,
) -> Iterator[str]:
    """`before` are the wishes that stood before the turn, and `unmet` those that nothing meets.

    With none before, it is a summary of all that stands.
    """
    standing, total = turn.state.ledger.wishes, turn.decision.total
    old = {(wish.topic, wish.wanted, wish.firm) for wish in before}
    just_said = (wish for wish in standing if wish.turn == turn.state.turn or not before)
    new = _echoed([w for w in just_said if (w.topic, w.wanted, w.firm) not in old], vocabulary)
    limits = ",".join(f" {_limit(wish, wording)}" for wish in new if _is_limit(wish))
    likes = [wish for wish in new if wish.wanted and not _is_limit(wish)]
    if new and (not before or any(wish.about is TYPE for wish in likes)):
        variant = "plain" if not likes else "one" if total == 1 else ""
        subject = wording.quoted([" ".join(wish.said or wish.label for wish in likes)])
        yield wording.say("found", variant, total=total, subject=subject, limits=limits)
        return
    topics = {wish.topic for wish in standing}
    gone = _echoed([wish for wish in before if wish.topic not in topics], vocabulary)
    if gone and not new and first(Withdraw, turn.acts):
        yield wording.say("dropped", wishes=wording.quoted((wish.label for wish in gone), "and"))
    if limits:
        yield wording.say("narrowed", total=total, limits=limits)
    if met := [wish.said or wish.label for wish in likes if wish not in unmet]:
        yield wording.say("preferred", wishes=wording.quoted(met, "and"))


def _is_limit(wish: Wish) -> bool:
    return wish.about is not TYPE and (wish.firm or (wish.is_number and not wish.terms))


def _limit(wish: Wish, wording: Wording) -> str:
    if wish.wanted:
        return wording.say("limit", wish.attribute, label=wish.label)
    return wording.say("limit.refused", value=wish.label.partition(" ")[2])


def _echoed(wishes: Sequence[Wish], vocabulary: Vocabulary) -> list[Wish]:
    """The wishes worth saying back. A story's words aren't, and a phrase only repeats its parts."""
    typed = [wish for wish in wishes if wish.about.kind != TEXT][-MOST_WISHES_ECHOED:]
    times = Counter(term for wish in wishes for term in wish.terms)
    words = [
        wish
        for wish in wishes
        if wish.about is WORD and wish.weight != GUESSED and (wish.wanted or wish.firm)
        if len(wish.terms) == 1 or all(times[term] == 1 for term in wish.terms)
    ]
    if len(words) > _MOST_WORDS_ECHOED or any(wish.weight < 1 for wish in words):
        meant = (wish for wish in words if wish.weight == 1 or wish.firm)
        words = [wish for wish in meant if not vocabulary.chatter.issuperset(wish.terms[:1])]
    kept = {*typed, *words[:_MOST_WORDS_ECHOED]}
    return [wish for wish in wishes if wish in kept]
