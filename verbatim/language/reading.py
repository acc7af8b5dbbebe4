"""What one message amounts to, and what the reader needs to know to tell."""

from __future__ import annotations

from dataclasses import dataclass, field

from verbatim.index.index import Index
from verbatim.language.ledger import Ledger
from verbatim.language.wish import QUOTE, SHELF, WORD, Wish


@dataclass
class Context:
    index: Index
    ledger: Ledger
    turn: int
    asked: str | None = None
    options: tuple[str, ...] = ()
    one_product: bool = False
    """Whether the shopper is after one product throughout, as a contest's customer is."""
    by_meaning: bool = False
    """Whether an encoder can make something of words that no listing uses."""
    prices_shown: tuple[float, ...] = ()
    without: frozenset[str] = frozenset()

    @property
    def last_refusal(self) -> str | None:
        """The attribute of a refusal that the previous message ended on, which may go on."""
        last = self.ledger.wishes[-1] if self.ledger.wishes else None
        ended_on = last and last.firm and not last.wanted and last.turn == self.turn - 1
        return last.attribute if last and ended_on else None


@dataclass
class Reading:
    wishes: list[Wish] = field(default_factory=list)
    withdrawn_attributes: set[str] = field(default_factory=set)
    withdrawn: list[Wish] = field(default_factory=list)
    withdrawn_turns: range = range(0)
    changes_mind: bool = False
    may_change_mind: bool = False
    """The scripted opening after which an override comes, and nothing counts until it has."""
    turns_down_page: bool = False
    turns_down_place: int | None = None
    shrugs: bool = False
    not_understood: bool = False
    unlisted: tuple[str, ...] = ()
    """Of a message that wasn't understood, the English words that no listing uses."""

    def apply(self, context: Context) -> Ledger:
        """The ledger after this message."""
        vocabulary, ledger = context.index.vocabulary, context.ledger
        if self.withdrawn or self.withdrawn_attributes or self.withdrawn_turns:
            gone = self._struck_out(ledger)
            ledger = ledger.withdraw(gone.__contains__, vocabulary)
        return ledger.hear(self.wishes, vocabulary)

    def _struck_out(self, ledger: Ledger) -> set[Wish]:
        topics = {wish.topic for wish in self.withdrawn}
        # "Forget the sleeves" takes "long sleeves" with it.
        words = {term for wish in self.withdrawn if wish.attribute == WORD for term in wish.terms}
        gone = {
            wish
            for wish in ledger.heard
            if wish.topic in topics
            or wish.turn in self.withdrawn_turns
            or wish.attribute in self.withdrawn_attributes
            or (wish.attribute not in ("category", SHELF) and not words.isdisjoint(wish.terms))
        }
        # So do the longer phrases that were read from the same words.
        parts = {(wish.turn, term) for wish in gone for term in wish.terms}
        phrases = (wish for wish in ledger.heard if wish.attribute in (WORD, QUOTE))
        return gone.union(w for w in phrases if any((w.turn, t) in parts for t in w.terms))
