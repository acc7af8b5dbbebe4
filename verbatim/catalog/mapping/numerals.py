"""Prices, ratings and counts, as people in any country write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from verbatim.catalog import money
from verbatim.catalog.mapping.values import texts
from verbatim.catalog.report import BadRow, Log, quoted

_LARGEST = 1e15
_NUMERAL = re.compile(
    r"(?:\d+(?:(?:[.,]|[\s'’](?=\d{3}(?!\d)))\d+)*|(?<![\w.])[.,]\d+)(?:[eE][+-]?\d+)?"
)
_SPACING = re.compile(r"[\s'’]")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WELL_FORMED = {
    # Groups of two are India's: 1,23,456.
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d+)?(?:[eE][+-]?\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:[eE][+-]?\d+)?"),
}
_NEGATIVE = re.compile(r"^[^\d\s]*[-−] ?[^\w\s]?\d|^[A-Z]{3} [-−]\d|^\(.*\)$|\d[-−]$")
_RANGE = re.compile(r"\d\D{0,6}(?:[-–—~]|\bto\b)\D{0,6}\d")
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez|ene|abr|ago|dic|"
    "fév|avr|jui|aoû|déc|mrt|mei)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l|z|i)?"
)
# What a spreadsheet makes of 12.5 or 12-5: "12-May", "May-12", "12/05/2024".
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]{{1,2}}{_MONTH}\.?(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]{{1,2}}\d[\d, ]{{0,8}}"
    r"|\d{1,4}([-/])\d\d?\1\d{1,4}|\d\d?\.\d\d?\.\d{2,4})(?:[T ][\d:]{4,8})?",
    re.IGNORECASE,
)


class PriceReader:
    """Reads one file's prices. Whether `1.299` is large or small is told by the others."""

    def __init__(self, sample: Iterable[object], log: Log) -> None:
        self._log = log
        self._decimal_marks = {
            mark
            for value in sample
            if isinstance(value, str)
            for numeral in _numerals(value)
            if (mark := _evident_decimal_mark(numeral))
        }

    def amounts(
        self, value: object, column: str, line: int, divisor: float | None = None
    ) -> list[float]:
        """The price, or both ends of a range; nothing for words such as "on request".

        `divisor` is the scale that the record states, which outweighs the column's name.
        """
        amounts = self._as_written(value, line)
        if divisor:
            has_decimals = isinstance(value, str) and re.search(r"[.,]\d\d$", value)
            if divisor != 1 and (has_decimals or not all(map(float.is_integer, amounts))):
                cause = f"the price {quoted(value)} has decimals, yet is to be divided"
                raise BadRow(f"{cause} by {divisor:g}; correct the price or its scale")
            return [amount / divisor for amount in amounts]
        if amounts and money.is_in_other_units(column):
            raise BadRow(f"the prices in {quoted(column)} are scaled; write them out in full")
        if not money.is_in_hundredths(column):
            return amounts
        if not all(amount.is_integer() for amount in amounts):
            raise BadRow(f"the price {quoted(value)} in {quoted(column)} is not in whole cents")
        self._log.note(f"the prices in {quoted(column)} are divided by 100")
        return [amount / 100 for amount in amounts]

    def _as_written(self, value: object, line: int) -> list[float]:
        if isinstance(value, list):
            return [amount for item in value for amount in self._as_written(item, line)]
        if isinstance(value, float):
            value = f"{value:f}"  # With six decimals, its point can't pass for a thousands mark.
        text = " ".join(texts(value))
        if _DATE.fullmatch(text):
            raise BadRow(f"the price {quoted(text)} is a date, perhaps a spreadsheet's doing")
        numerals = _numerals(text)
        is_range = len(numerals) == 2 and _RANGE.search(text)
        if numerals and money.is_scaled(text):
            raise BadRow(f"the price {quoted(text)} is scaled; write it out, as 0.99 or 1200000")
        if len(numerals) > 1 and not is_range:
            raise BadRow(f"the price {quoted(text)} is not one amount or a range")
        if numerals and _NEGATIVE.search(text):
            raise BadRow(f"the price {quoted(text)} is negative")
        if numerals and money.has_terms(text):
            cause = f"the price {quoted(text)} is a rate or a reduction, and not what one costs"
            raise BadRow(f"{cause}; write the amount alone, and its terms in another column")
        if text and not numerals:
            self._log.note("prices with no number in them are read as unknown")
        elif money.has_remark(text):
            self._log.tally("words beside the price are ignored", line)
        return [_number(numeral, self._decimal_mark(numeral), "price") for numeral in numerals]

    def _decimal_mark(self, numeral: str) -> str:
        if not _EITHER_WAY.fullmatch(numeral):
            if (mark := _evident_decimal_mark(numeral)) == ",":
                self._log.note("prices have decimal commas")
            return mark or "."
        if len(self._decimal_marks) == 1:
            return next(iter(self._decimal_marks))
        # Spreadsheets switch to semicolons exactly where the comma is the decimal mark.
        if "," in numeral and not (self._decimal_marks or self._log.report.delimiter == ";"):
            self._log.note("a comma before three digits of a price is read as a thousands mark")
            return "."
        whole = re.sub(r"\D", "", numeral)
        raise BadRow(
            f"the price {quoted(numeral)} is ambiguous: its mark could be for thousands or for "
            f"decimals; write {whole}, or give it two decimals"
        )


def rating_in(text: str) -> float | None:
    """The first number in a text such as `4,5` or `4.5 out of 5 stars`."""
    numerals = _numerals(text)
    return _number(numerals[0].replace(",", "."), ".", "rating") if numerals else None


def count_in(text: str) -> int | None:
    """The number that opens a text such as `1,234 ratings` or `1.2k`."""
    if not re.match(r"\(?\d", text):
        return None
    numeral = _numerals(text)[0]
    # Counts are whole, so a mark before three digits can only be for thousands.
    digits = re.sub(r"\D", "", numeral) if _EITHER_WAY.fullmatch(numeral) else numeral
    count = _number(digits, _evident_decimal_mark(digits) or ".", "rating count")
    return round(count * 1000 if re.search(r"\d ?[kK]\b", text) else count)


def _numerals(text: str) -> list[str]:
    narrow = unicodedata.normalize("NFKC", text)  # Full-width digits and marks.
    return [_SPACING.sub("", numeral) for numeral in _NUMERAL.findall(narrow)]


def _evident_decimal_mark(numeral: str) -> str | None:
    marks = [mark for mark, form in _WELL_FORMED.items() if form.fullmatch(numeral)]
    return marks[0] if len(marks) == 1 else None


def _number(numeral: str, decimal_mark: str, name: str) -> float:
    if _WELL_FORMED[decimal_mark].fullmatch(numeral):
        number = float(numeral.replace("," if decimal_mark == "." else ".", "").replace(",", "."))
        if number < _LARGEST:
            return number
    raise BadRow(f"can't read {quoted(numeral)} as a {name}")
