"""The tables that free text needs, built together so that each word is stemmed once."""

from __future__ import annotations

from collections.abc import Iterable

from verbatim.catalog.product import Product
from verbatim.index.facets import FacetsBuilder
from verbatim.index.facts import FactFinder
from verbatim.index.listing import Lister
from verbatim.index.numbering import Numbering
from verbatim.index.provenance import Provenance
from verbatim.index.quotes import build_quotes
from verbatim.index.table import Table
from verbatim.index.words import WordsBuilder
from verbatim.text.vocabulary import Vocabulary


def build_text_tables(
    products: Iterable[Product], provenance: Provenance, vocabulary: Vocabulary
) -> dict[str, Table]:
    """`products` are in row order."""
    size, numbering = len(provenance.ids), Numbering(vocabulary.normaliser)
    quotes = build_quotes(provenance, vocabulary, numbering)
    lister, finder = Lister(vocabulary, numbering), FactFinder(vocabulary, numbering)
    words, facets = WordsBuilder(size, vocabulary, numbering), FacetsBuilder(size, vocabulary)
    for row, product in enumerate(products):
        listing = lister.read(product)
        words.add(row, listing)
        facets.add(row, finder.find(listing), product.price, product.highest_price)
    return {"words": words.finish(), "facets": facets.finish(), "quotes": quotes}
