"""Which rows could have said this? The card derivation, replayed over every row and inverted."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse

from verbatim.catalog.product import Row
from verbatim.index.bulk import FEW, Holders, batches
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.script.card import ATTRIBUTES, SLOTS, attribute_of, card_lines, category_of

# A line is known by a number whose low bits say which question draws it out. 0 is no line.
_ATTRIBUTE_BITS = 4
ATTRIBUTE_MASK = (1 << _ATTRIBUTE_BITS) - 1
ATTRIBUTE_CODES = {attribute: code for code, attribute in enumerate(ATTRIBUTES)}
_LINE, _CATEGORY = "line:", "category:"


class Provenance:
    """Each row's card, and the way back from a line or a category to rows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.categories = frozenset(unpack_texts(table["categories"]))
        self.cards: Sequence[int] = unpack(table["cards"])
        """`SLOTS` line numbers for each row, end to end."""
        self.size = len(self.cards) // SLOTS

    def card(self, row: int) -> tuple[int, ...]:
        """The row's lines by number, hard then soft."""
        return tuple(filter(None, self.cards[row * SLOTS : (row + 1) * SLOTS]))

    def line(self, text: str) -> int:
        """The number of a line, or 0 if no row emits it."""
        return int.from_bytes(self._table.get(_LINE + text, b"")[:4], "little")

    def places(self, text: str) -> Sequence[int]:
        """`row * SLOTS + slot` for each place where a line stands, in ascending order."""
        return unpack(self._table.get(_LINE + text, b"")[4:])

    def lines(self) -> Iterator[tuple[str, int, bytes]]:
        """Every line, with its number and its places packed."""
        for key, data in self._table.items():
            if key.startswith(_LINE):
                yield key[len(_LINE) :], int.from_bytes(data[:4], "little"), data[4:]

    def category(self, name: str) -> Sequence[int]:
        """The rows of a category, in ascending order."""
        return unpack(self._table.get(_CATEGORY + name, b""))


class Cards:
    """Builds the table, from rows in any order."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._categories: list[str] = []
        self._cards = array("I")

    @classmethod
    def of(cls, rows: Iterable[Row | None]) -> Table:
        """From rows in their own order, with None for a removed one."""
        cards, places = cls(), count()
        order: list[int | None] = []
        for batch in batches(rows, FEW):
            cards.add(list(filter(None, batch)))
            order += [next(places) if row else None for row in batch]
        return cards.finish(order)

    def finish(self, order: Sequence[int | None]) -> Table:
        """`order` gives the place at which each row was added, or None for a removed one."""
        cards, members = array("I"), Holders[str]()
        for number, at in enumerate(order):
            if at is None:
                cards.extend([0] * SLOTS)
            else:
                members[self._categories[at]].append(number)
                cards += self._cards[at * SLOTS : (at + 1) * SLOTS]
        table = {"categories": pack_texts(sorted(members)), "cards": pack(cards)}
        table.update((_CATEGORY + name, pack(rows)) for name, rows in members.items())
        table.update(_inverted(self._numbers, cards))
        return table

    def add(self, rows: Sequence[Row]) -> None:
        numbers, cards = self._numbers, card_lines(rows)
        for line in filterfalse(numbers.__contains__, chain.from_iterable(cards)):
            code = ATTRIBUTE_CODES[attribute_of(line)]
            numbers[line] = (len(numbers) + 1) << _ATTRIBUTE_BITS | code
        for lines in cards:
            self._cards.extend(map(numbers.__getitem__, lines))
            if len(lines) < SLOTS:
                self._cards.extend([0] * (SLOTS - len(lines)))
        self._categories += map(category_of, rows)


def _inverted(numbers: dict[str, int], cards: array[int]) -> Iterator[tuple[str, bytes]]:
    """Each line's number and then its places. It empties `numbers`, to free the memory."""
    order = sorted(range(len(cards)), key=cards.__getitem__)
    places = pack(order)
    counts, end = Counter(cards), len(places)
    while numbers:
        line, number = numbers.popitem()
        start = end - 4 * counts[number]
        yield _LINE + line, number.to_bytes(4, "little") + places[start:end]
        end = start
