"""OpenAI's flat product feed, which has a row for each variant."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.catalog.mapping.sheet import Entry, Sheet
from verbatim.catalog.names import key_of

_ABOUT_SELLING = (
    "iseligiblecheckout", "iseligibleads", "enablecheckout", "listinghas", "seller", "return",
    "accepts", "storecountry", "targetcountries",
)  # fmt: skip


class OpenAI(Sheet):
    name = "OpenAI"
    signature = ("itemid|id", "iseligiblesearch|iseligiblecheckout|enablesearch|groupid")
    ids_are_skus = True

    def wrote_the_file(self) -> bool:
        has_flags = any(key.startswith(("iseligible", "enablesearch")) for key in self.columns)
        return super().wrote_the_file() and (has_flags or "itemid" in self.columns)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for line, values, _ in entries:
            kept = {
                "variant_options" if column == "variant_dict" else column: value
                for column, value in values.items()
                if not key_of(column).startswith(_ABOUT_SELLING) or self.is_chosen(column)
            }
            yield Entry(line, kept)
