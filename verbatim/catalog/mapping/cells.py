"""One record's cells, looked up by field."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from verbatim.catalog import names
from verbatim.catalog.availability import StockState
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.mapping.values import code, is_blank, structured, texts
from verbatim.lazy import lazy

_FIELDS_THAT_ARE_OBJECTS = ("details", "features", "variants")


class Cells:
    """`fields` has each field's columns. `parent` is the record that this is inside, or under."""

    def __init__(
        self,
        line: int,
        flat: Mapping[str, Any],
        fields: Mapping[str, Sequence[str]],
        parent: Cells | None,
    ) -> None:
        self.line = line
        self.parent = parent
        self.available: StockState = None
        """What its platform makes of its stock, once the reader has asked."""
        self._fields = fields
        self._all = flat
        self._filled = {column: value for column, value in self._all.items() if not is_blank(value)}

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self._filled.items())

    def at(self, column: str | None) -> Any:
        return self._filled.get(column) if column else None

    def columns(self, field: str) -> list[str]:
        """The field's filled columns, best first."""
        return [column for column in self._fields[field] if column in self._filled]

    def values(self, field: str) -> list[Any]:
        found = [self._filled[c] for c in self._fields[field] if c in self._filled]
        return found if not found or field in ("id", "title") else list(map(structured, found))

    def texts(self, field: str) -> list[str]:
        return texts(self.values(field)) if self._fields[field] else []

    def text(self, field: str) -> str:
        return next(iter(self.texts(field)), "")

    def number(self, field: str) -> str:
        """Like `text`, but a list is no number: `reviews` may be a count or the reviews."""
        return next(iter(texts([v for v in self.values(field) if not isinstance(v, list)])), "")

    def setting(self, *keys: str) -> str | None:
        """In lower case, the cell whose column has one of these keys; None with no such column."""
        for key in keys:
            if key in self._settings:
                value = self._settings[key]
                return "" if is_blank(value) else code(value.strip().lower())
        return None

    @lazy
    def option_names(self) -> list[str]:
        """What a product's `options` call the `option1`, `option2` and so on of its variants."""
        options = self.at("options")
        return [" ".join(texts(o))[:NAME_LENGTH] for o in options] if type(options) is list else []

    @lazy
    def _settings(self) -> dict[str, str]:
        return {
            names.key_of(column): "" if value is None else str(value)[:NAME_LENGTH]
            for column, value in self._all.items()
        }


def flattened(
    record: Mapping[str, Any], chosen: Collection[str], prefix: str = ""
) -> Iterator[tuple[str, Any]]:
    """A nested value as a column of its own: `price.amount`."""
    for key, value in record.items():
        column = prefix + key
        if not isinstance(value, dict):
            yield column, value
        elif names.field_of(column) in _FIELDS_THAT_ARE_OBJECTS or column in chosen:
            yield column, value
            yield from (
                pair for pair in flattened(value, chosen, f"{column}.") if pair[0] in chosen
            )
        else:
            yield from flattened(value, chosen, f"{column}.")
