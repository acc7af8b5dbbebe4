"""Which rows could have said this? The card derivation, replayed over every row and inverted."""

from __future__ import annotations

import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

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

    def lines(self) -> Iterator[tuple[str, bytes]]:
        """Every line, with its places packed."""
        entries = self._table.items()
        return ((key[len(_LINE) :], data[4:]) for key, data in entries if key.startswith(_LINE))

    def category(self, name: str) -> Sequence[int]:
        """The rows of a category, in ascending order."""
        return unpack(self._table.get(_CATEGORY + name, b""))


def build_provenance(rows: Iterable[tuple[Row, bytes]]) -> tuple[list[bytes], Table]:
    """Number the rows and invert their cards. Returns the stored rows in order, and the table.

    Rows are numbered from the least rated up, then by a hash of the id, and every tie between
    rows goes to the higher number. So neither the file's order nor the look of an id matters.
    """
    numbers: dict[str, int] = {}
    keys, stored, categories, unsorted = [], [], [], array("I")
    for row, data in rows:
        lines = card_of(row).lines
        for line in lines:
            if line not in numbers:
                code = ATTRIBUTE_CODES[attribute_of(line)]
                numbers[line] = (len(numbers) + 1) << _ATTRIBUTE_BITS | code
            unsorted.append(numbers[line])
        unsorted.extend([0] * (SLOTS - len(lines)))
        id_ = str(row["parent_asin"]).strip()
        keys.append((rating_count(row), zlib.crc32(id_.encode(errors="surrogatepass")), id_))
        stored.append(data)
        categories.append(category_of(row))

    order = sorted(range(len(keys)), key=keys.__getitem__)
    cards = array("I")
    members: dict[str, list[int]] = defaultdict(list)
    for number, at in enumerate(order):
        members[categories[at]].append(number)
        cards += unsorted[at * SLOTS : (at + 1) * SLOTS]
    table = {
        "ids": pack_texts([keys[at][2] for at in order]),
        "rating_counts": pack([keys[at][0] for at in order], "Q"),
        "categories": pack_texts(sorted(members)),
        "cards": pack(cards),
    }
    table.update((_CATEGORY + name, pack(rows)) for name, rows in members.items())
    del keys, members
    table.update(_inverted(numbers, cards))
    return [stored[at] for at in order], table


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
