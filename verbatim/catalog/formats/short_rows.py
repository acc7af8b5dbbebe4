"""Whether a row with too few cells left off empty ones at its end, or lost one further in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from verbatim.catalog.names import field_of

_SHAPES = re.compile(
    r"(?P<number>-?\d+(?:[.,]\d)?)"
    r"|(?P<amount>(?:[A-Z]{3} ?|[^\w\s] ?)?\d[\d.,' ]*(?: ?[A-Z]{3}|[^\w\s])?)"
    r"|(?P<date>\d{1,4}[-/]\d\d?[-/]\d.*)"
    r"|(?P<link>https?://.*)"
)
_FIGURES = ("number", "amount", "date")
_WORDY_FIELDS = ("title", "brand", "color", "material", "categories", "description")
_LOST_CELLS_TRIED = 3
_FEWEST_WITNESSES, _LEAST_SHARE = 3, 0.05


class Shapes:
    """What each column's cells look like in a sample of rows."""

    def __init__(self, columns: Sequence[str], sample: Sequence[list[str]]) -> None:
        self._columns = columns
        self._usual: list[set[str]] = [set() for _ in columns]
        # A whole row is sound. A short one may be shifted itself, so it takes several.
        enough = max(_FEWEST_WITNESSES, len(sample) * _LEAST_SHARE)
        seen = Counter[tuple[int, str]]()
        for cells in sample:
            for place, cell in enumerate(cells[: len(columns)]):
                if cell:
                    shape = _shape(cell)
                    seen[place, shape] += 1
                    if len(cells) >= len(columns) or seen[place, shape] >= enough:
                        self._usual[place].add(shape)
        for usual, field in zip(self._usual, map(field_of, columns), strict=True):
            if not usual and field in _WORDY_FIELDS:
                usual.add("words")
            elif not usual and field == "price":
                usual.update(("number", "amount"))

    def misplaced(self, cells: Sequence[str]) -> int | None:
        """The place of a cell that is out of its column, if the row fits better with a gap."""
        shapes = [cell and _shape(cell) for cell in cells]
        for shift in range(1, min(len(self._columns) - len(cells), _LOST_CELLS_TRIED) + 1):
            misfit, moves_a_figure = None, False
            for place in reversed(range(len(cells))):
                shape, here, there = shapes[place], self._usual[place], self._usual[place + shift]
                if shape and there and shape not in there:
                    break
                moves_a_figure |= shape in _FIGURES
                if here and shape in there and shape not in here:
                    misfit = place
                if misfit is not None and moves_a_figure:
                    return misfit
        return None


def _shape(cell: str) -> str:
    return (match.lastgroup or "") if (match := _SHAPES.fullmatch(cell)) else "words"
