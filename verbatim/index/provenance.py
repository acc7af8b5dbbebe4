"""Which rows could have said this? The card derivation, replayed over every row and inverted."""

from __future__ import annotations

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from verbatim.catalog.product import Row, rating_count
from verbatim.index.table import Table, pack, pack_texts, unpack, unpack_texts
from verbatim.lazy import lazy
from verbatim.script.card import ATTRIBUTES, SLOTS, attribute_of, card_of, category_of

# A line is known by a number whose low bits say which question draws it out. 0 is no line.
_ATTRIBUTE_BITS = 4
ATTRIBUTE_MASK = (1 << _ATTRIBUTE_BITS) - 1
ATTRIBUTE_CODES = {attribute: code for code, attribute in enumerate(ATTRIBUTES)}
_LINE, _CATEGORY = "line:", "category:"


class Provenance:
    """Each row's id, popularity and card, and the way back from a line or category to rows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.ids = unpack_texts(table["ids"])
        self.rating_counts: Sequence[int] = unpack(table["rating_counts"], "Q")
        self.categories = frozenset(unpack_texts(table["categories"]))
        self.cards: Sequence[int] = unpack(table["cards"])
        """`SLOTS` line numbers for each row, end to end."""

    @lazy
    def rows_by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    def card(self, row: int) -> tuple[int, ...]:
        """The row's lines by number, hard then soft."""
        return tuple(filter(None, self.cards[row * SLOTS : (row + 1) * SLOTS]))

    def line(self, text: str) -> int:
        """The number of a line, or 0 if no row emits it."""
        return int.from_bytes(self._table.get(_LINE + text, b"")[:4], "little")

    def places(self, text: str) -> Sequence[int]:
        """`row * SLOTS + slot` for each place where a line stands, in ascending order."""
        return unpack(self._table.get(_LINE + text, b"")[4:])

    def lines(self) -> Iterator[str]:
        return (key[len(_LINE) :] for key in self._table if key.startswith(_LINE))

    def category(self, name: str) -> Sequence[int]:
        """The rows of a category, in ascending order."""
        return unpack(self._table.get(_CATEGORY + name, b""))


def build_provenance(rows: Iterable[tuple[Row, bytes]]) -> tuple[list[bytes], Table]:
    """Number the rows and invert their cards. Returns the stored rows in order, and the table.

    Rows are numbered from the least rated up, then by a hash of the id, and every tie between
    rows goes to the higher number. So neither the file's order nor the look of an id matters.
    """
    numbers: dict[str, int] = {}
    entries = []
    for row, stored in rows:
        card = []
        for line in card_of(row).lines:
            if line not in numbers:
                code = ATTRIBUTE_CODES[attribute_of(line)]
                numbers[line] = (len(numbers) + 1) << _ATTRIBUTE_BITS | code
            card.append(numbers[line])
        id_ = str(row["parent_asin"]).strip()
        shuffle = zlib.crc32(id_.encode(errors="surrogatepass"))
        padded = array("I", (card + [0] * SLOTS)[:SLOTS])
        entries.append((rating_count(row), shuffle, id_, category_of(row), padded, stored))
    entries.sort()

    cards = array("I")
    categories: dict[str, array[int]] = defaultdict(partial(array, "I"))
    for number, (_, _, _, category, padded, _) in enumerate(entries):
        categories[category].append(number)
        cards += padded
    table = {
        "ids": pack_texts(entry[2] for entry in entries),
        "rating_counts": pack((entry[0] for entry in entries), "Q"),
        "categories": pack_texts(sorted(categories)),
        "cards": pack(cards),
    }
    table.update((_CATEGORY + name, pack(members)) for name, members in categories.items())
    stored_rows = [entry[-1] for entry in entries]
    del entries

    places = [array("I") for _ in range(len(numbers) + 1)]
    for place, number in enumerate(cards):
        places[number >> _ATTRIBUTE_BITS].append(place)
    while numbers:
        line, number = numbers.popitem()
        table[_LINE + line] = pack([number]) + pack(places.pop())
    return stored_rows, table
