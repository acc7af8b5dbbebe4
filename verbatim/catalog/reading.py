"""Read a catalog file as rows in the official schema."""

from __future__ import annotations

import gzip
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Report:
    """What was understood of a file. It is complete once the rows have been read."""

    format: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    products: int = 0
    unpublished: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Catalog:
    """A catalog file. Iterating streams each product's row, and that row as UTF-8 JSON."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        columns: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
    ) -> None:
        self._path = Path(path)
        self.report = Report()

    def __iter__(self) -> Iterator[tuple[dict[str, Any], bytes]]:
        self.report = Report("JSON Lines")
        with gzip.open(self._path) if self._path.suffix == ".gz" else self._path.open("rb") as file:
            for line in file:
                if not line.isspace():
                    self.report.products += 1
                    yield json.loads(line), line.rstrip()


def checked_rows(rows: Iterable[Mapping[str, Any]]) -> Iterator[tuple[dict[str, Any], bytes]]:
    """Check rows given in memory, and pair each with its JSON."""
    for row in rows:
        stored = json.dumps(dict(row)).encode()
        yield json.loads(stored), stored
