"""Messages that do two things: "I'll take it. Now a case", "No wool. Is the first one lined?"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from verbatim.nlu.acts import (
    Act,
    Ask,
    Choose,
    HandOff,
    Recap,
    Refuse,
    Want,
    Withdraw,
    first,
    stating,
    wishes_of,
)
from verbatim.nlu.sentence import Sentence
from verbatim.text.attributes import TYPE, WORD
from verbatim.text.tokens import Token

_STOPS = (".", "!", "?", "\n")
_ABOUT_THE_PAGE = ("PRODUCT", "ASKED", "WEIGHED", "COMPARE", "ADVISE")


def talk_and_rest(sentence: Sentence) -> tuple[list[Token], list[Token]] | None:
    """The sentences that choose or ask about products on the page, and the others, if both are."""
    if not sentence.holds("CHOSEN", *_ABOUT_THE_PAGE):
        return None
    pieces = _sentences(sentence)

    def holding(*tags: str) -> list[range]:
        return [piece for piece in pieces if any(sentence.has_any(tags, at) for at in piece)]

    if chosen := holding("CHOSEN"):
        talk = range(chosen[-1].stop)
    else:
        # A further question goes on about the same product, unless it is for the shop.
        about = holding(*_ABOUT_THE_PAGE)
        remarks = set(holding("COMMENT", "REFUSED")).difference(holding("QUESTION", "?"))
        start = next((piece for piece in about if piece not in remarks), about[0]).start
        errands = (piece for piece in holding("HANDOFF") if piece.start > start)
        talk = range(start, next((piece.start for piece in errands), len(sentence)))
    tokens = list(sentence.tokens)
    rest = tokens[: talk.start] + tokens[talk.stop :]
    return (tokens[talk.start : talk.stop], rest) if rest else None


def combined(talk: Sequence[Act], rest: Sequence[Act]) -> list[Act]:
    """The acts of both parts. Empty if the message must be read as a whole after all."""
    act, wishes = first(Ask, talk), wishes_of(rest)
    other = first(Ask, rest)
    if act is None or (other and not (type(other) is Ask and other.is_open)):
        return [*talk] if isinstance(act, Choose) else []
    asides = [each for each in rest if isinstance(each, (HandOff, Recap))]
    if not isinstance(act, Choose):
        if act.is_open and wishes:
            return []
        # What leads up to a question is its setting, and leaves the page alone unless it is firm.
        return [*talk, *asides, *stating(wish for wish in wishes if wish.firm)]
    if any(wish.about is TYPE and wish.wanted for wish in wishes):
        search = [each for each in rest if isinstance(each, (Want, Refuse))]
        return [*talk, *asides, Withdraw(implied=True), *search]
    is_a_variant = any(wish.about is not WORD for wish in wishes)
    return [] if is_a_variant and not asides else [*talk, *asides]


def _sentences(sentence: Sentence) -> list[range]:
    """The stop in "no. 3" ends none."""
    inside = {at for span in sentence.lattice.every("REFERENCE") for at in span.positions}
    ends = (at + 1 for at, word in enumerate(sentence.words) if word in _STOPS and at not in inside)
    return [range(*each) for each in pairwise(sorted({0, *ends, len(sentence)}))]
