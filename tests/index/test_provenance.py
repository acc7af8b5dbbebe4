from hypothesis import given

from tests.dialogues import product
from tests.strategies import catalogs
from verbatim import Index
from verbatim.script.card import card_of, category_of


@given(catalogs())
def test_sources_equal_a_scan_of_every_card(rows):
    index = Index(rows)
    cards = {row["parent_asin"]: card_of(row).lines for row in rows}
    for line in {line for card in cards.values() for line in card}:
        scanned = [
            (id, slot) for id, card in cards.items() for slot, it in enumerate(card) if it == line
        ]
        assert sorted((source.id, source.slot) for source in index.sources(line)) == sorted(scanned)


@given(catalogs())
def test_a_category_holds_the_rows_that_would_name_it(rows):
    index = Index(rows)
    provenance = index.snapshot.provenance
    assert provenance.categories == set(map(category_of, rows))
    for name in provenance.categories:
        found = {index.ids[row] for row in provenance.category(name)}
        assert found == {row["parent_asin"] for row in rows if category_of(row) == name}


def test_sources_are_exact_and_come_most_rated_first():
    index = Index(
        [
            product("rare", "Boots", "Rubber sole", "Imported", "Pull on", ratings=1),
            product("loved", "Boots", "Imported", "Rubber sole", "Lace up", ratings=900),
        ]
    )
    assert [(s.id, s.slot) for s in index.sources("Rubber sole")] == [("loved", 1), ("rare", 0)]
    assert index.sources("rubber sole") == index.sources("Rubber") == []


def test_a_line_beyond_the_card_has_no_source():
    index = Index([product("boots", "Boots", "One", "Two", "Three", "Four", "Five")])
    assert [source.slot for source in index.sources("Four")] == [3]
    assert index.sources("Five") == []
