"""Whatever a schema can name can be counted."""

from contextlib import suppress

import pytest

from tests.nlu.store import row
from tests.tees import product
from verbatim import Index, Session, VerbatimError, search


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


def test_a_shelf_outweighs_the_details_that_show_a_kind_of_goods():
    shelves = {"thin": "Notebook", "loud": "Gaming", "flat": "Convertible"}
    rows = [row(id, f"Zeta {id}", each, cpu="Octa 7", ram="8 GB") for id, each in shelves.items()]
    index = Index(rows)
    assert [match.id for match in search(index, filters={"category": "notebook"}).matches] == [
        "thin"
    ]
    assert search(index, filters={"category": "laptop"}).total == 3


def test_goods_that_only_come_with_a_kind_of_product_are_not_of_that_kind():
    rows = [row("oar", "Ash Oar"), row("raft", "Paddle Raft with Pump and Phone Case")]
    assert search(Index(rows), filters={"category": "phone case"}).total == 0
