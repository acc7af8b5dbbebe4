"""A cell or a JSON value as text, as a list of choices, or as named parts."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from verbatim.catalog.formats.records import is_too_deep
from verbatim.catalog.mapping.prose import one_line

_BLANKS = frozenset((
    "", "-", "--", "–", "—", "n/a", "nan", "null", "\\n", "[]", "{}",
    "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!",
))  # fmt: skip
_NAME_KEYS = ("name", "key", "label", "attribute", "attribute_name", "attribute_code")
_VALUE_KEYS = ("values", "options", "value", "option", "attribute_value")
_MAIN_KEYS = ("hi_res", "large", "src", "url", "name", "title", "label", "amount", "value")
_FIGURE = re.compile(r"'?(?:([-−(])|\+)?(\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?)([-−)])?")
_PYTHON_TOKEN = re.compile(r"""'((?:[^'\\]|\\.)*)'?|"((?:[^"\\]|\\.)*)"?|\b(None|True|False)\b""")
_JSON_SPELLING = {
    "None": "null", "True": "true", "False": "false", "\\'": "'", '"': '\\"', "\\x": "\\u00",
}  # fmt: skip


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _BLANKS
    return value is None or value == [] or value == {}


def structured(value: Any) -> Any:
    """The list or object that a cell spells out in JSON or Python; else the value itself."""
    if not (isinstance(value, str) and value[:1] + value[-1:] in ("[]", "{}")):
        return value
    try:
        parsed = json.loads(_PYTHON_TOKEN.sub(_as_json_token, value))
    except (ValueError, RecursionError):
        return value
    return value if is_too_deep(parsed) else parsed


def texts(value: object) -> list[str]:
    """The texts in a value, as they are. An object stands for its name, address or amount."""
    if isinstance(value, dict):
        return next((found for key in _MAIN_KEYS if (found := texts(value.get(key)))), [])
    if isinstance(value, list):
        return [text for item in value for text in texts(item)]
    return [] if is_blank(value) or not (text := str(value).strip()) else [text]


def code(text: str) -> str:
    """An id or a flag as it was before a data frame made `7.0` of `7`."""
    return text[:-2] if text.endswith(".0") and text[:-2].lstrip("-").isdigit() else text


def figure(text: str) -> float | None:
    """A count or a numeric code, in any spreadsheet's format: `-1`, `(1)`, `1-`, `-1,0E+00`."""
    if not (match := _FIGURE.fullmatch(text)):
        return None
    size = float(match[2].replace(",", "."))
    return -size if match[1] or match[3] else size


def choices(value: object) -> list[str]:
    """The items of a list, or of a text such as `S, M, L`. None of them holds a comma."""
    items = texts(value) if isinstance(value, list) else _split(one_line(" ".join(texts(value))))
    return [choice for item in items if (choice := one_choice(item))]


def one_choice(text: str) -> str:
    """A variant's value without its commas, which in a detail separate variants."""
    if "," not in (text := one_line(text)):
        return text
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.replace("\\,", ","))
    parts = re.sub(r"(?<=\d),(?=\d)", ".", text).split(",")
    return "/".join(filter(None, map(str.strip, parts)))


def named_parts(value: object) -> Iterator[tuple[str, Any]]:
    """The pairs in an object, in a list of `{"name": ..., "value": ...}`, or in `a=1,b=2`."""
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict) and (name := _first(item, _NAME_KEYS)):
                yield str(name), _first(item, _VALUE_KEYS)
            else:
                yield from named_parts(item)
    elif isinstance(value, str):
        _, *parts = re.split(r"(?:^|,)(\w+)=", value)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            items = text.strip('"').split("|")
            yield name, items if len(items) > 1 else items[0]


def is_list_of_pairs(value: object) -> bool:
    """Whether this is a list of `{"name": ..., "value": ...}`."""
    return isinstance(value, list) and all(
        isinstance(item, dict) and _first(item, _NAME_KEYS) and item.keys() & _VALUE_KEYS
        for item in value
    )


def _first(item: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    return next((item[key] for key in keys if key in item), None)


def _split(text: str) -> list[str]:
    if "|" in text or ";" in text:
        return re.split(r"[|;]|(?<!\\), ", text)
    if re.fullmatch(r"(?:[5-9]|\d\d),5", text):  # A half size: lists of sizes go upwards.
        return [text]
    # Where the list's own commas have a space after them, one between digits is a decimal mark.
    return re.split(r"(?<!\\),(?!(?<=\d,)\d)" if ", " in text else r"(?<!\\),", text)


def _as_json_token(token: re.Match[str]) -> str:
    if token[3]:
        return _JSON_SPELLING[token[3]]
    body = token[1] or token[2] or ""
    return '"' + re.sub(r'\\.|"', lambda mark: _JSON_SPELLING.get(mark[0], mark[0]), body) + '"'
