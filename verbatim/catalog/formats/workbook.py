"""The cells of an `.xlsx` workbook, which is a zip archive of XML parts (ECMA-376)."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from verbatim.catalog import limits
from verbatim.catalog.formats.header import NumberedRow
from verbatim.catalog.formats.number_formats import NumberFormat
from verbatim.catalog.formats.xml_files import BadXml, elements, local_name
from verbatim.catalog.report import Log, quoted

UNCALCULATED = "\0=0"
"""Stands for a formula whose result was not saved. No XML can hold this text."""

_PLAIN_PACKING = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_ESCAPE = re.compile(r"_x(00[01][1-9A-F]|005F)_", re.IGNORECASE)
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_TRUE = ("1", "true")


class Worksheet(NamedTuple):
    name: str
    part: str
    is_visible: bool


class Merge(NamedTuple):
    """Rows that share one cell, which only the first of them holds."""

    place: int
    first: int
    last: int


class Workbook:
    def __init__(self, content: bytes, log: Log) -> None:
        self._log = log
        self._budget = max(limits.PACKING_GRACE_BYTES, len(content) * limits.PACKING_RATIO)
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise log.error("the Excel workbook or zip archive is damaged or cut short") from None
        self._parts = {info.filename.lower(): info for info in self._archive.infolist()}
        roots = self._related("") if "_rels/.rels" in self._parts else {}
        main = next((part for kind, part in roots.values() if kind == "officeDocument"), "")
        if not main.endswith("workbook.xml"):
            cause = "the file is a zip archive but no .xlsx workbook"
            raise log.error(f"{cause}; unpack it, or save it as .xlsx or CSV")
        related = self._related(main)
        found = list(self._elements(main, "sheet", "workbookPr", "calcPr"))
        self.sheets = [
            Worksheet(each.get("name", ""), part, each.get("state", "visible") == "visible")
            for each in found
            for key, value in each.items()
            if key.endswith(" id")
            for kind, part in [related.get(value, ("", ""))]
            if kind == "worksheet"
        ]
        # Libraries that can't calculate write 0 for every result, and ask for this.
        self._has_stand_ins = any(each.get("fullCalcOnLoad") in _TRUE for each in found)
        shared = dict(related.values())
        self._strings = list(map(_rich_text, self._elements(shared.get("sharedStrings"), "si")))
        is_1904 = any(each.get("date1904") in _TRUE for each in found)
        self._formats = self._number_formats(shared.get("styles"), is_1904)

    def rows(self, sheet: Worksheet, merges: list[Merge]) -> Iterator[NumberedRow]:
        """The rows that hold anything. Once they are all read, `merges` has been filled."""
        line = 0
        for element in self._elements(sheet.part, "row", "mergeCell"):
            if merge := _RANGE.fullmatch(element.get("ref", "")):
                merges.append(Merge(_place(merge[1]), int(merge[2]), int(merge[3])))
                continue
            try:
                line = int(element.get("r", line + 1))
                cells = self._cells(element, line)
            except (ValueError, LookupError, OverflowError):
                cause = "a cell holds no value of its stated kind; save the workbook again"
                raise self._log.error(cause, line) from None
            if cells:
                yield line, cells

    def spend(self, size: int) -> None:
        """Count towards the limit on unpacking: parts, and texts that cells share."""
        self._budget -= size
        if self._budget < 0:
            raise self._log.error(limits.UNPACKS_TOO_FAR)

    def _cells(self, row: Element, line: int) -> list[str]:
        cells: list[str] = []
        place = -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            place = _place(letters) if letters else place + 1
            if len(cell) and (text := self._text(cell)):
                if place >= limits.COLUMNS:
                    raise self._log.error(limits.TOO_MANY_COLUMNS, line)
                cells += [""] * (place + 1 - len(cells))
                cells[place] = text
        if (size := sum(map(len, cells))) > limits.ROW_BYTES:
            raise self._log.error(limits.ROW_TOO_LARGE, line)
        self.spend(size + len(cells))
        return cells

    def _text(self, cell: Element) -> str:
        parts = {local_name(part.tag): part for part in cell}
        if "is" in parts:
            return _rich_text(parts["is"])
        kind, stored = cell.get("t", "n"), (parts["v"].text or "" if "v" in parts else "").strip()
        if "f" in parts and kind == "n" and stored in ("", "0" * self._has_stand_ins):
            return UNCALCULATED
        if not stored or kind in ("str", "e"):
            return _unescaped(stored)
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored in _TRUE else "FALSE"
        if kind == "d":
            return re.sub(r"T00:00:00(?:\.0+)?Z?$", "", stored)
        return self._formats.get(cell.get("s", "0"), _GENERAL).shown(stored)

    def _number_formats(self, part: str | None, is_1904: bool) -> dict[str, NumberFormat]:
        """By the number of the cell style."""
        lists = {local_name(e.tag): e for e in self._elements(part, "numFmts", "cellXfs")}
        codes = {each.get("numFmtId"): each.get("formatCode") for each in lists.get("numFmts", ())}
        numbered = cache(lambda number: NumberFormat(number, codes.get(number), is_1904=is_1904))
        styles = enumerate(lists.get("cellXfs", ()))
        return {str(at): numbered(style.get("numFmtId", "")) for at, style in styles}

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        listed = self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            each.get("Id", ""): (
                posixpath.basename(each.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/"),
            )
            for each in listed
        }

    def _elements(self, part: str | None, *names: str) -> Iterator[Element]:
        if part is None:
            return
        damaged = f"the workbook is damaged at {quoted(part)}"
        info = self._parts.get(part.lower())
        if not info or info.compress_type not in _PLAIN_PACKING:
            raise self._log.error(damaged)
        self.spend(info.file_size)  # `zipfile` reads no more than this, whatever is there.
        try:
            with self._archive.open(info) as stream:
                yield from (element for _, element in elements(stream, names))
        except BadXml as cause:
            raise self._log.error(f"in {quoted(part)}: {cause}") from None
        except _DAMAGE:
            raise self._log.error(damaged) from None


_GENERAL = NumberFormat()


def _rich_text(element: Element) -> str:
    """The text of all runs, without the phonetic guide that Japanese cells carry."""
    runs = (run for run in element if local_name(run.tag) != "rPh")
    parts = (each.text or "" for run in runs for each in run.iter() if local_name(each.tag) == "t")
    return _unescaped("".join(parts)).strip()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


@lru_cache(maxsize=4096)
def _place(letters: str) -> int:
    """0 for column A, 26 for AA."""
    place = 0
    for letter in letters[:4]:
        place = place * 26 + int(letter, 36) - 9
    return place - 1
