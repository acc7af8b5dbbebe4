"""A `parent` column folds variants, and never different products."""

import pytest

SHELVES = (
    "id,title,price,category,parent\n"
    "1,Hat,20,Hats,Clothing\n2,Boot,15,Boots,Clothing\n3,Pan,9,Pans,Kitchen\n"
)


@pytest.mark.parametrize(
    "text",
    [
        SHELVES,
        "id,title,parent\n1,Hat,A\n2,Boot,A\n3,Pan,B",
        "id,title,category,parent_id\n1,Red hat,Men>Hats,7\n2,Red boot,Men>Boots,7\n3,Pan,Pans,8",
        "id,title,brand,parent\n1,Sun hat,Acme,Hats\n2,Wool hat,Bolt,Hats\n3,Pan,Hob,Pans",
        "id,title,parent_id\n1,Hat,3\n2,Boot,3\n3,Pan,1",
    ],
)
def test_a_parent_that_joins_different_products_is_ignored(shop, text):
    assert shop.ids(text) == ["1", "2", "3"]
    assert "joins different products" in shop.report.notes[-1]
    assert (shop.report.folded_rows, "parent" in shop.report.columns) == (0, False)


def test_the_rows_are_then_read_as_whole_products(shop):
    hat, _ = shop.read('title,size,parent\nHat,"S, M",Clothing\nBoot,9,Clothing')
    assert (hat["parent_asin"], hat["details"]) == ("Hat", {"Size": "S, M"})


def test_a_parent_that_joins_nothing_leaves_the_ids_alone(shop):
    assert shop.ids("id,title,parent\n1,Hat,Clothing\n2,Pan,Kitchen") == ["1", "2"]


@pytest.mark.parametrize(
    "rows",
    [
        "1,Tee - Red,,,T\n2,Tee - Blue,,,T",
        "T,Tee,Men > Tees,,\n1,Red,,Red,T\n2,,,Blue,T",
        "1,Red tee,Men > Tees,,T\n2,Blue tee,Tees,,T",
        "1,Tee,Tees,Red,T\n2,Tee,Sale,Blue,T",
        "1,帽子赤,,,T\n2,帽子青,,,T",
    ],
)
def test_variants_are_folded_and_counted(shop, rows):
    assert shop.ids(f"id,title,category,color,parent\n{rows}") == ["T"]
    assert (shop.report.folded_rows, shop.report.folded_products) == (rows.count("\n") + 1, 1)


def test_one_group_of_different_products_is_split_among_true_ones(shop):
    text = "id,title,item_group_id\n1,Tee S,T\n2,Tee M,T\n3,Hat,X\n,Pan,X"
    assert shop.ids(text) == ["T", "3", "Pan"]
    assert shop.report.notes[-1].startswith("not folded")
    assert shop.report.notes[-1].endswith("2 rows, the first on line 4")


def test_the_caller_has_the_last_word(shop):
    assert shop.ids(SHELVES, columns={"parent": "parent"}) == ["Clothing", "Kitchen"]
    assert shop.ids("id,title,parent\n1,Tee,T\n2,Tee,T", columns={"parent": "-"}) == ["1", "2"]
