"""Whatever a schema can name can be counted."""

from contextlib import suppress

import pytest

from tests.tees import product
from verbatim import Index, Session, VerbatimError


def test_a_measure_that_only_titles_give_has_bands():
    rows = [product(f"rope-{n}", f"Rope {n} m", "Ropes") for n in (1, 2, 5, 9)]
    bands = Session(Index(rows)).facets("length")["length"]
    assert sum(bands.values()) == 4
    for label, count in bands.items():
        assert Session(Index(rows)).want("length", label).total >= count


@pytest.mark.parametrize("name", ["shopify-fashion.csv", "shopify-jewelry.csv", "woocommerce.csv"])
def test_every_attribute_of_a_real_export_has_facets_or_a_clear_error(shared, name):
    index = Index.open(shared / "exports" / name)
    session, found = Session(index), {}
    for attribute in set(index.snapshot.schema.names.meanings.values()):
        with suppress(VerbatimError):
            found |= session.facets(attribute)
    assert sum(found["budget"].values()) > 0
