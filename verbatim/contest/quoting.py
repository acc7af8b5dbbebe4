"""Reading a customer who quotes the catalog: a category's name, and whole card lines."""

from __future__ import annotations

import math
from dataclasses import replace

from verbatim.nlu import acts
from verbatim.nlu.acts import Act
from verbatim.nlu.context import Context
from verbatim.nlu.message import Message
from verbatim.nlu.model.parser import SEARCH, WANTING
from verbatim.nlu.reading import Reading
from verbatim.nlu.understand import acts_of
from verbatim.nlu.wish import LOOSE, PLAIN, SURE, Wish
from verbatim.script.messages import Act as Template
from verbatim.script.messages import Utterance
from verbatim.text.attributes import QUOTE, SHELF, TYPE, WEARER
from verbatim.text.tokens import is_word

# From this length a run is no accident, and a "no" inside it is the listing's, not the shopper's.
_LONG = 4
# From this length it is the whole of what was meant, even with other words beside it.
_WHOLE = 8
_SHARE_THAT_MAKES_A_STOCK_LINE, _FEWEST_WITH_A_STOCK_LINE = 0.005, 100


def understand_template(utterance: Utterance, context: Context, *, lines: bool) -> list[Act]:
    """The acts of one of the script's sentences."""
    if utterance.act in (Template.EXHAUSTED, Template.SHRUG, Template.NUDGE):
        return [acts.Shrug()]
    context = context._replace(bias={**context.bias, "shrug": -math.inf, "change": -math.inf})
    text = f"{utterance.category}. {utterance.text}"
    found = understand_quoting(text, context, lines=lines, shelf=utterance.category)
    # Every line of a card is true of the target, whatever words like "instead" it holds.
    wishes = [replace(wish, revision=0) for wish in acts.wishes_of(found)]
    change = [acts.Reconsider()] if utterance.act is Template.OVERRIDE else []
    return [*acts.stating(wishes), *change]


def understand_quoting(
    message: str, context: Context, *, lines: bool, shelf: str = ""
) -> list[Act]:
    """The acts of any message, with what it quotes. `lines` is whether to look card lines up."""
    reading = Reading(message, context)
    quotation = _Quotation(reading.message, context)
    quotation.find_shelf(shelf)
    if lines:
        quotation.find_lines()
    if quotation.positions or any(quote.weight == SURE for quote in quotation.wishes):
        reading = reading.taken_as(SEARCH, 1.0)
    for at in filter(reading.message.is_content, quotation.positions):
        if reading.tagging.roles[at] not in WANTING:
            reading.tagging.fix(at, "want")
    found, quotes = acts_of(reading), quotation.wishes
    wishes = acts.wishes_of(found)
    withdrawn = [act.wish for act in found if isinstance(act, acts.Withdraw) and act.wish]
    refused = {term for wish in (*wishes, *withdrawn) if not wish.wanted for term in wish.terms}
    kept = [quote for quote in quotes if refused.isdisjoint(quote.terms)]
    is_heard = wishes or any(quote.weight == SURE for quote in kept)
    return [*acts.stating(kept), *found] if is_heard else found


class _Quotation:
    """The `wishes` for what a message quotes, and the `positions` that surely are quoted."""

    def __init__(self, message: Message, context: Context) -> None:
        self._message = message
        self._context = context
        self._vocabulary = context.index.vocabulary
        self._places = [at for at, word in enumerate(message.words) if is_word(word)]
        self._terms = [message.terms[at] for at in self._places]
        self.wishes: list[Wish] = []
        self.positions: set[int] = set()

    def find_shelf(self, known: str) -> None:
        """A template's message starts with the `known` shelf. An opening may name one anywhere."""
        if known:
            self._take_shelf(known, 0, len(self._vocabulary.spoken(known)), SURE)
            return
        context = self._context
        runs = [] if context.ledger.wishes else list(context.index.shelves.runs(self._terms))
        if runs:
            start, end = max(runs, key=lambda run: run[1] - run[0])
            weight = PLAIN if self._is_plain(self._terms[start:end]) else SURE
            self._take_shelf(self._said(start, end), start, end, weight)

    def find_lines(self) -> None:
        """Every maximal run of words that some row could have emitted."""
        places, found = self._places, self._context.index.quotes.runs(self._terms)
        runs = [(start, end) for start, end in found if any(map(self._tells, places[start:end]))]
        quoted = self.positions.union(at for start, end in runs for at in places[start:end])
        for start, end in runs:
            beside = {places[start] - 1, places[end - 1] + 1} - quoted
            if end - start < _WHOLE and any(map(self._tells, beside)):
                weight = LOOSE
            else:
                weight = SURE if self._is_listing_talk(self._terms[start:end]) else PLAIN
            said = self._said(start, end)
            self.wishes.append(self._context.wish(QUOTE.name, said, weight=weight, said=said))
            if end - start >= _LONG:
                self.positions.update(places[start:end])

    def _take_shelf(self, name: str, start: int, end: int, weight: float) -> None:
        self.wishes.append(self._context.wish(SHELF.name, name, weight=weight))
        if weight == SURE:
            self.positions.update(self._places[start:end])
            self._terms[start:end] = ["."] * len(self._terms[start:end])

    def _is_plain(self, terms: list[str]) -> bool:
        """Whether a category's name is what anyone would call the thing, as "running shoes" is.

        The catalog's own order is parent then child, as in "Shoes Athletic" or "Socks Crew Socks".
        """
        concepts = list(self._vocabulary.concepts.scan(terms))
        types = [end for _, end, concept in concepts if concept.attribute == TYPE.name]
        if len(concepts) == 1 and concepts[0][:2] == (0, len(terms)):
            return True
        if not types:
            people = sum(end - start for start, end, c in concepts if c.attribute == WEARER.name)
            return people == len(terms) or not self._vocabulary.function_words.isdisjoint(terms)
        whole, _ = self._context.index.shelves.rows(" ".join(terms))
        return types == [len(terms)] and (not whole or concepts[0][2].attribute == WEARER.name)

    def _is_listing_talk(self, terms: list[str]) -> bool:
        """Whether a line is long, or is a seller's stock phrase and no name of anything."""
        key, index = " ".join(terms), self._context.index
        if len(terms) > _LONG or key in self._vocabulary.concepts.meanings:
            return len(terms) > _LONG
        common = max(index.count * _SHARE_THAT_MAKES_A_STOCK_LINE, _FEWEST_WITH_A_STOCK_LINE)
        return index.quotes.count(key) > common

    def _tells(self, at: int) -> bool:
        return self._message.is_content(at) and not self._message.has(at, "CHATTER")

    def _said(self, start: int, end: int) -> str:
        return " ".join(self._message.words[at] for at in self._places[start:end])
