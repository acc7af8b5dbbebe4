"""Etsy's CSV of listings. Variations have no prices or stock in it, so they are only details."""

from verbatim.catalog.mapping.sheet import Sheet


class Etsy(Sheet):
    name = "Etsy"
    signature = ("title", "currencycode", "variation1values|image1")
    optional_ids = True
