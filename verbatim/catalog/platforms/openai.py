"""OpenAI's flat product feed, which has a row for each variant and follows Google's rules.

Rows with one `group_id` are a product. One whose `is_eligible_search` is false is left out.
"""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.catalog.mapping.sheet import Entry
from verbatim.catalog.names import key_of
from verbatim.catalog.platforms.google import Google

_ABOUT_SELLING = (
    "iseligiblecheckout", "iseligibleads", "enablecheckout", "listinghas", "seller", "return",
    "accepts", "storecountry", "targetcountries",
)  # fmt: skip


class OpenAI(Google):
    name = "OpenAI"
    signature = ("itemid|id", "iseligiblesearch|iseligiblecheckout|enablesearch|groupid")

    def wrote_the_file(self) -> bool:
        has_flags = any(key.startswith(("iseligible", "enablesearch")) for key in self.columns)
        return self.fits_signature(self.columns) and (has_flags or "itemid" in self.columns)

    def prepared(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for line, values, _ in super().prepared(entries):
            kept = {
                "variant_options" if column == "variant_dict" else column: value
                for column, value in values.items()
                if not key_of(column).startswith(_ABOUT_SELLING) or self.is_chosen(column)
            }
            yield Entry(line, kept)
