"""The dates of sales, as platforms and spreadsheets write them, in ISO 8601."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from verbatim.catalog.lenient import moment
from verbatim.catalog.report import BadRow, quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY_AND_TIME = re.compile(
    r"(\w{1,9})([-./ ]) ?(\w{1,9})[-./, ]{1,2}(\d{1,4})\.?"
    r"(?:[, ]{1,2}(\d\d?)(:\d\d(?::\d\d)?)\s?([ap]m)?)?",
    re.ASCII,
)
_SPREADSHEET_DAY = re.compile(r"([3-9]\d{4})(?:[.,](\d{1,20}))?", re.ASCII)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class DateReader:
    """Reads one file's dates. Whether `3/4/25` is in March is told by the others."""

    def __init__(self, sample: Iterable[str]) -> None:
        found = filter(None, (_DAY_AND_TIME.fullmatch(_tidy(text)) for text in sample))
        self._evident_orders = {_day_is_first(match[1], match[3]) for match in found} - {None}

    def iso(self, text: str) -> str:
        """The date, with its time if it has one."""
        if iso := self._iso(text):
            return iso
        raise BadRow(f"can't read the date {quoted(text)}; write it as 2030-03-24")

    def _iso(self, text: str) -> str | None:
        if moment(text) is not None:
            return text
        if serial := _SPREADSHEET_DAY.fullmatch(text):
            seconds = round(float(f"0.{serial[2] or 0}") * timedelta(days=1).total_seconds())
            time = _SPREADSHEET_EPOCH + timedelta(int(serial[1]), seconds)
            return time.isoformat() if serial[2] else time.date().isoformat()
        if not (match := _DAY_AND_TIME.fullmatch(_tidy(text))):
            return None
        first, mark, second, third, hour, minutes, half = match.groups()
        if len(first) == 4 and first.isdigit():
            year, month, day = first, second, third
        else:
            year = f"20{third}" if len(third) == 2 else third
            day, month = (
                (first, second) if self._is_day(first, second, mark, text) else (second, first)
            )
        number = _MONTHS.index(month[:3]) + 1 if month[:3] in _MONTHS else month
        iso = f"{year}-{number:0>2}-{day:0>2}"
        if hour:
            iso += f"T{int(hour) % 12 + 12 * (half == 'pm') if half else hour:0>2}{minutes}"
        return None if moment(iso) is None else iso

    def _is_day(self, first: str, second: str, mark: str, text: str) -> bool:
        if not (first + second).isdigit():
            return first.isdigit()
        if (evident := _day_is_first(first, second)) is not None:
            return evident
        if len(self._evident_orders) == 1:
            return True in self._evident_orders
        if mark == "." or int(first) == int(second):  # Nobody puts the month first with dots.
            return True
        raise BadRow(
            f"the date {quoted(text)} could have the day or the month first, and the file's other "
            "dates don't say which; write it as year-month-day"
        )


def _day_is_first(first: str, second: str) -> bool | None:
    if not (first + second).isdigit() or len(first) > 2:
        return None
    return True if int(first) > len(_MONTHS) else False if int(second) > len(_MONTHS) else None


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
