"""The n-gram fallback: finding a category and whole card lines in any sentence."""

from __future__ import annotations

from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.wish import LOOSE, PLAIN, QUOTE, SHELF, SURE, Wish
from verbatim.text.tokens import is_word

# From this length a run is no accident, and a "no" inside it is the listing's, not the shopper's.
_LONG = 4
_SHORTEST_IN_A_STOREFRONT = 3
_SHARE_THAT_MAKES_A_STOCK_LINE = 0.005


class Quotation:
    """`wishes` are what a sentence quotes. `positions` are the tokens that surely are quoted."""

    def __init__(self, sentence: Sentence, context: Context, shelf: str = "") -> None:
        self._sentence = sentence
        self._context = context
        self._vocabulary = context.index.vocabulary
        self._places = [at for at, word in enumerate(sentence.words) if is_word(word)]
        self._terms = [sentence.terms[at] for at in self._places]
        self.wishes: list[Wish] = []
        self.positions: set[int] = set()
        if shelf:
            self._take_shelf(shelf, 0, len(self._vocabulary.normaliser.terms(shelf)), SURE)
        elif context.one_product and not context.ledger.wishes:
            self._find_shelf()
        if "provenance" not in context.without:
            self._find_lines(bool(shelf) or context.one_product or context.ledger.quoting)

    def _find_shelf(self) -> None:
        if runs := list(self._context.index.quotes.shelves(self._terms)):
            start, end = max(runs, key=lambda run: run[1] - run[0])
            weight = PLAIN if self._is_plain(self._terms[start:end]) else SURE
            self._take_shelf(self._said(start, end), start, end, weight)

    def _take_shelf(self, name: str, start: int, end: int, weight: float) -> None:
        self.wishes.append(Wish(SHELF, name, turn=self._context.turn, weight=weight))
        if weight == SURE:
            self.positions.update(self._places[start:end])
            self._terms[start:end] = ["."] * (end - start)

    def _is_plain(self, terms: list[str]) -> bool:
        """Whether a category's name is what anyone would call the thing, as "running shoes" is.

        The catalog's own order is parent then child, as in "Shoes Athletic" or "Socks Crew Socks".
        """
        concepts = list(self._vocabulary.concepts.scan(terms))
        types = [end for _, end, concept in concepts if concept.attribute == "category"]
        if len(concepts) == 1 and concepts[0][:2] == (0, len(terms)):
            return True
        if not types:
            people = sum(end - start for start, end, c in concepts if c.attribute == "wearer")
            return people == len(terms) or not self._vocabulary.function_words.isdisjoint(terms)
        whole, _ = self._context.index.quotes.shelf(" ".join(terms))
        return types == [len(terms)] and (not whole or concepts[0][2].attribute == "wearer")

    def _find_lines(self, of_any_length: bool) -> None:
        """Every maximal run of words that some row could have emitted."""
        places = self._places
        runs = [
            (start, end)
            for start, end in self._context.index.quotes.runs(self._terms)
            if (of_any_length or end - start >= _SHORTEST_IN_A_STOREFRONT)
            and any(map(self._tells, places[start:end]))
        ]
        quoted = self.positions.union(at for start, end in runs for at in places[start:end])
        for start, end in runs:
            said, terms = self._said(start, end), tuple(self._terms[start:end])
            beside = (places[start] - 1, places[end - 1] + 1)
            if len(terms) < 2 * _LONG and any(
                self._tells(at) and at not in quoted for at in beside
            ):
                weight = LOOSE
            else:
                weight = SURE if self._is_listing_talk(terms) else PLAIN
            turn = self._context.turn
            self.wishes.append(Wish(QUOTE, said, turn=turn, weight=weight, said=said, terms=terms))
            if len(terms) >= _LONG:
                self.positions.update(places[start:end])

    def _is_listing_talk(self, terms: tuple[str, ...]) -> bool:
        """Whether a line is long, or is a seller's stock phrase and no name of anything."""
        key, index = " ".join(terms), self._context.index
        if len(terms) > _LONG or key in self._vocabulary.concepts.meanings:
            return len(terms) > _LONG
        return index.quotes.count(key) > max(len(index) * _SHARE_THAT_MAKES_A_STOCK_LINE, 100)

    def _tells(self, at: int) -> bool:
        word = self._sentence.word(at)
        if not is_word(word) or word in self._vocabulary.function_words:
            return False
        return self._sentence.terms[at] not in self._vocabulary.chatter

    def _said(self, start: int, end: int) -> str:
        return " ".join(self._sentence.words[at] for at in self._places[start:end])
