"""Which column holds what, in one file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from verbatim.catalog import limits, names
from verbatim.catalog.mapping import price_columns
from verbatim.catalog.mapping.inference import inferred_columns
from verbatim.catalog.mapping.measures import without_unit
from verbatim.catalog.mapping.sheet import Sheet
from verbatim.catalog.mapping.values import is_blank
from verbatim.catalog.options import squeezed
from verbatim.catalog.report import BadRow, listed, quoted

# Some platforms use "Type" for how a product is sold, and others for what it is.
_WAYS_OF_SELLING = (
    "simple", "variable", "variation", "variant", "configurable", "grouped", "external",
    "virtual", "downloadable", "bundle", "physical", "digital",
)  # fmt: skip
_SIGNS_OF_A_ROW_PER_VARIANT = ("handle", "urlhandle", "variantid", "variantsku")
_COLUMNS_LISTED = 12
_PRICE_COLUMNS_WEIGHED = 100


class Layout:
    """The columns of each field, best first, worked out from the first records."""

    def __init__(self, sample: Sequence[Mapping[str, Any]], platform: Sheet) -> None:
        chosen, log = platform.chosen, platform.log
        columns = list(dict.fromkeys(column for record in sample for column in record))
        if len(columns) > limits.COLUMNS:
            raise log.error(limits.TOO_MANY_COLUMNS)
        self.platform = platform
        self.fields: defaultdict[str, list[str]] = defaultdict(list)
        self.details: dict[str, None] = {}
        """The columns that become details."""
        self.options: dict[str, dict[str, str]] = {}
        """For each option number, the columns of its `name` and its `value` or `values`."""

        self._log = log
        self._prices: list[str] = []
        self._settled = set(chosen)
        self._published = {squeezed(name): name for name in platform.details}
        self._unmet = set(self._published)
        self._unread: list[str] = []
        self._chosen = {
            field: self._find(field, name, columns)
            for field, name in chosen.items()
            if name != names.NO_COLUMN
        }
        if not platform.name:
            self._infer(columns, sample)
        self._seen = {column for column in columns if _tells_how_sold(column, sample)}
        for field, column in self._chosen.items():
            self.fields[field].append(column)
        self.learn(columns)

        has_variant_rows = any(names.key_of(c) in _SIGNS_OF_A_ROW_PER_VARIANT for c in columns)
        self.ids_repeat = has_variant_rows and log.report.delimiter is not None
        """Whether a product's variants are further rows with its id."""
        self.trusts_parents = "parent" in chosen or self.platform.fixed_columns
        """Whether rows with one parent are variants, however unlike they look."""
        self._settle_title(columns)
        self._settle_id()
        ids = [c for c in self.fields["id"] if any(not is_blank(r.get(c)) for r in sample)]
        has_ids = any(names.ranked_offer_field_of(column)[0] != "barcode" for column in ids)
        self.makes_ids = "id" not in self._chosen and (
            platform.optional_ids or not (has_ids or self.fields["parent"])
        )
        """Whether a product with no id is given one, as against being a bad row."""

    def learn(self, columns: Iterable[str]) -> None:
        """Place the columns not met before: any JSON record may bring new keys."""
        for column in columns:
            if column not in self._seen:
                if len(self._seen) >= limits.COLUMNS:
                    raise BadRow(limits.TOO_MANY_COLUMNS)
                self._seen.add(column)
                self._place(column)

    def is_published(self, name: str) -> bool:
        """Whether the caller asked for the detail with this column, key or label."""
        if not self._published:
            return False
        keys = {squeezed(name), squeezed(without_unit(name)[0])}.intersection(self._published)
        self._unmet -= keys
        return bool(keys)

    def withhold(self, labels: Collection[str]) -> None:
        """Report these details as withheld, under their columns' names."""
        columns = {names.label_of(without_unit(column)[0]): column for column in self.details}
        self._log.report.withheld = sorted(columns.get(label, label) for label in labels)
        for column in self._log.report.withheld:
            self.details.pop(column, None)

    def finish(self) -> None:
        """Report on the columns, once every record has been read."""
        if self._unmet:
            cause = f"no column {quoted(self._published[min(self._unmet)])} to publish as a detail"
            raise self._log.error(f"{cause}; the columns are {listed(sorted(self._seen))}")
        self._log.report.columns = self._summary()
        self._log.report.unread = [c for c in self._unread if not c.startswith("Unnamed")]
        self._note_unread_prices()

    def _summary(self) -> dict[str, str]:
        """The columns that each field is read from."""
        sources = {field: self.fields[field] for field in names.FIELDS}
        sources["details"] = [*sources["details"], *self.details]
        sources["options"] = [column for pair in self.options.values() for column in pair.values()]
        written = {name: column for column, name in self.platform.renamed.items()}
        return {
            field: ", ".join(written.get(column, column) for column in columns)
            for field, columns in sources.items()
            if columns
        }

    def _note_unread_prices(self) -> None:
        read = self.fields["price"]
        if others := [column for column in self._prices if column not in read]:
            self._log.note(
                f"prices in another currency or on other terms are not read: {listed(others)}; "
                "choose with --column price=NAME"
            )
        if not read and "price" not in self._settled:
            unread = sorted(self._seen.difference(self._prices, *self.fields.values()))
            for doubt in islice(price_columns.doubts(unread), _COLUMNS_LISTED):
                self._log.note(doubt)

    def _infer(self, columns: list[str], sample: Sequence[Mapping[str, Any]]) -> None:
        known = {*self._settled, *map(names.field_of, columns)}
        if "parent" in known:
            known.add("id")
        free = [c for c in columns if c not in self._chosen.values() and not self.is_published(c)]
        for field, column in inferred_columns(free, sample, known):
            self._chosen[field] = column
            self._log.note(f"{quoted(column)} is taken for the {field}; --column changes that")

    def _place(self, column: str) -> None:
        if self.is_published(column):
            self.details[column] = None
        field = names.field_of(column)
        chosen_as = {each for each, chosen in self._chosen.items() if chosen == column}
        # A column chosen as the id or the SKU may well be the title too; any other choice moves it.
        if chosen_as - {"id", *names.OFFER_FIELDS}:
            return
        offer_field, _ = names.ranked_offer_field_of(column)
        if offer_field and offer_field not in self._settled:
            self.fields[offer_field].append(column)
            self.fields[offer_field].sort(key=lambda name: names.ranked_offer_field_of(name)[1])
        if field == "price" and field not in self._settled:
            self._prices.append(column)
            self.fields[field] = price_columns.comparable(self._prices[:_PRICE_COLUMNS_WEIGHED])
        elif field and field not in self._settled:
            self.fields[field].append(column)
            self.fields[field].sort(key=lambda name: names.ranked_field_of(name)[1])
        elif option := names.option_of(column):
            number, part = option
            self.options.setdefault(number, {})[part] = column
        elif not (field or offer_field or chosen_as or column in self.details):
            if self._is_descriptive(column):
                self.details[column] = None
            elif not self.platform.name and not price_columns.is_a_scale(column):
                self._unread.append(column)

    def _is_descriptive(self, column: str) -> bool:
        if self.platform.fixed_columns:
            return names.key_of(column) in self.platform.descriptive_columns
        is_about_an_option = names.key_of(column).startswith(("variation", "option"))
        return not is_about_an_option and not names.is_bookkeeping(without_unit(column)[0])

    def _find(self, field: str, name: str, columns: list[str]) -> str:
        if name in columns:
            return name
        alike = [column for column in columns if names.key_of(column) == names.key_of(name)]
        if len(alike) != 1:
            cause = f"no column {quoted(name)} to read {field} from"
            raise self._log.error(f"{cause}; the columns are {listed(alike or columns)}")
        return alike[0]

    def _settle_title(self, columns: list[str]) -> None:
        if self.fields["title"]:
            return
        prose = self.fields["description"] or self.fields["details"]
        if not (prose and (self.fields["id"] or self.fields["price"])):
            raise self._log.error(
                f"no title column among {listed(columns)}; name it with --column title=NAME"
            )
        self.fields["title"].append(prose.pop(0))
        self._log.note("there is no title column, so descriptions serve as titles")

    def _settle_id(self) -> None:
        if self.ids_repeat:
            # Variants share the handle, whereas an id or a SKU beside it may be their own.
            ids = self.fields["id"]
            ids[:] = [column for column in ids if names.key_of(column).endswith("handle")] or ids
            del ids[1:]


def _tells_how_sold(column: str, sample: Sequence[Mapping[str, Any]]) -> bool:
    if names.field_of(column) != "categories":
        return False
    kinds = [str(record[column]).lower() for record in sample if record.get(column)]
    return sum(kind.split(",")[0] in _WAYS_OF_SELLING for kind in kinds) * 2 > len(kinds)
