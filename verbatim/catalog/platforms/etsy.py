"""Etsy's CSV of listings."""

from verbatim.catalog.mapping.sheet import Sheet


class Etsy(Sheet):
    name = "Etsy"
    signature = ("title", "currencycode", "variation1values|image1")
    optional_ids = True
