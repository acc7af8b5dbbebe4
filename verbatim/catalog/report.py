"""What was understood of a file, and what went wrong where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from verbatim.errors import VerbatimError

_PROBLEMS_KEPT = 10
_QUOTED_LENGTH = 60
_NAMES_LISTED = 12


@dataclass
class Report:
    """What was understood of a file. It is complete once the rows have been read."""

    format: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    """The column that each field was read from; several are joined with commas."""
    withheld: list[str] = field(default_factory=list)
    """The columns that are no details because their figures look like money."""
    unread: list[str] = field(default_factory=list)
    """The columns of a plain sheet that are no details because they are bookkeeping."""
    delimiter: str | None = None
    """None unless the file is a table; empty for a worksheet."""
    products: int = 0
    folded_rows: int = 0
    folded_products: int = 0
    """The products that were made of several rows, which number `folded_rows` in all."""
    unpublished: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    """Why the first few skipped rows were skipped."""
    notes: list[str] = field(default_factory=list)
    """The encoding, the delimiter and anything that was assumed."""


class BadRow(Exception):
    """One row can't be used. Whoever catches this knows where the row is."""


class Log:
    """Where every stage of one reading sends its notes and its complaints."""

    def __init__(self, file_name: str, *, skip_bad_rows: bool) -> None:
        self.report = Report()
        self.unit = "line"
        """What places are counted in: lines, or the products of a JSON document."""
        self._file_name = file_name if file_name.isprintable() else repr(file_name)
        self._skip_bad_rows = skip_bad_rows
        self._tallies: dict[str, tuple[int, int]] = {}

    def note(self, text: str) -> None:
        if text not in self.report.notes:
            self.report.notes.append(text)

    def tally(self, text: str, line: int) -> None:
        """Count a row towards a note, which `finish` writes."""
        count, first = self._tallies.get(text, (0, line))
        self._tallies[text] = count + 1, min(first, line)

    def finish(self) -> None:
        for text, (count, first) in self._tallies.items():
            rows = "1 row," if count == 1 else f"{count:,} rows, the first"
            self.note(f"{text}: {rows} {'on' if self.unit == 'line' else 'in'} {self.unit} {first}")

    def error(self, cause: object, line: int | None = None) -> VerbatimError:
        """The error to raise when reading can't go on."""
        place = "" if line is None else f":{line}" if self.unit == "line" else f": product {line}"
        return VerbatimError(f"{self._file_name}{place}: {cause}")

    def reject(self, cause: object, line: int) -> None:
        """Raise for a bad row, or count it if the caller asked to skip them."""
        if not self._skip_bad_rows:
            raise self.error(cause, line) from None
        self.report.skipped += 1
        if len(self.report.problems) < _PROBLEMS_KEPT:
            self.report.problems.append(str(self.error(cause, line)))


def repeated_id(product_id: str, unit: str, first_place: int) -> str:
    return f"the id {quoted(product_id)} is repeated: {unit} {first_place} has it too"


def listed(names: Sequence[str]) -> str:
    """Columns or sheets, for a message."""
    more = ", ..." if len(names) > _NAMES_LISTED else ""
    return ", ".join(map(quoted, names[:_NAMES_LISTED])) + more


def quoted(value: object) -> str:
    """A value from the file, short and on one line, for a message."""
    text = str(value)
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")
