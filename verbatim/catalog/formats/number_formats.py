"""A worksheet's numbers as text, by what their format says they are: dates, money, codes."""

from __future__ import annotations

import re
from datetime import datetime, timedelta

_BUILT_IN = {
    str(number): code
    for numbers, code in (
        ((2, 4, 5, 6, 7, 8, 39, 40, 42, 43, 44), "0.00"),  # Some are in the viewer's own currency.
        ((9, 10), "0%"),
        ((14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, *range(50, 59)), "yyyy-mm-dd"),
        ((18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47), "h:mm:ss"),
    )
    for number in numbers
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|\[(?P<elapsed>h+|m+|s+)\]|\[[^\]]*\]|[_*].|(?P<code>general|e[+-]|[-0#?.,%@/:;ymdhs])"
    r"|(?P<sign>.)",
    re.IGNORECASE,
)
# Excel counts a 29 February 1900 that never was, so its days start on the 30th.
_EPOCH, _EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_DAY = 86_400
_LONGEST_CODE = 255


class Fraction(str):
    """A number whose point is sure to be a decimal one, which that of the text `1.299` is not."""


class NumberFormat:
    """`code` is the workbook's own format with this number; without one, it is built in."""

    def __init__(self, number: str = "", code: str | None = None, *, is_1904: bool = False) -> None:
        self._epoch = _EPOCH_1904 if is_1904 else _EPOCH
        self._code = before = after = ""
        for token in _TOKEN.finditer((code or _BUILT_IN.get(number, ""))[:_LONGEST_CODE]):
            kind = token.lastgroup
            if token["code"] == ";":  # The rest is for negative numbers, zero and text.
                break
            if kind in ("code", "elapsed"):
                self._code += token[kind].lower().replace("general", "#")
            elif kind and self._code.strip("-"):
                after += token[kind]
            elif kind:
                before += token[kind]
        is_scaled = self._code.endswith(",")  # The "K" of 12K: the cell holds 12000.
        self._before, self._after = (
            "" if is_scaled or not text.strip(" ()-+") else text for text in (before, after)
        )
        self._is_date = re.search(r"[yd]|^m+$", self._code)
        self._is_time = re.search(r"[hs]", self._code)
        self._decimals = re.search(r"\.(00+)", self._code)

    def shown(self, stored: str) -> str:
        """Raises `ValueError` or `OverflowError` if what is stored is no number of this kind."""
        number = float(stored)
        if self._is_date or self._is_time:
            return self._moment(timedelta(seconds=round(number * _DAY)))
        if "%" in self._code:
            return f"{number * 100:.12g}%"
        if self._decimals:
            text = f"{number:.{len(self._decimals[1])}f}"
        elif stored.isdigit() or number.is_integer():
            text = stored if stored.isdigit() else str(int(float(f"{number:.15g}")))
            text = text.zfill(len(self._code)) if not self._code.strip("0") else text
        else:
            text = f"{number:.15g}"  # A spreadsheet keeps 15 digits; the rest is binary noise.
        has_three_decimals = text[-4:-3] == "."
        if self._before or self._after:
            return f"{self._before}{text}{'0' * has_three_decimals}{self._after}".strip()
        return Fraction(text) if has_three_decimals else text

    def _moment(self, elapsed: timedelta) -> str:
        if self._is_date:
            return (self._epoch + elapsed).isoformat().removesuffix("T00:00:00")
        minutes, seconds = divmod(int(elapsed.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
