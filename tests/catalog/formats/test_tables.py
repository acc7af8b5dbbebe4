"""Any table: its header, its columns and its cells."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verbatim.catalog.formats.quoting import written_rows
from verbatim.catalog.mapping.prose import prose_of
from verbatim.catalog.reading import Catalog
from verbatim.errors import VerbatimError


def cell(shop, column, text):
    escaped = text.replace('"', '""')
    return shop.one(f'id,title,{column}\n1,Hat,"{escaped}"\n')


def prices(shop, *written):
    lines = [f"{number};Hat;{price}" for number, price in enumerate(written)]
    return [row["price"] for row in shop.read("\n".join(["id;title;price", *lines]))]


def test_columns_are_matched_by_name_and_the_descriptive_rest_are_details(shop):
    row = shop.one(
        "Item #,PRODUCT_NAME,Price (EUR),Gender,sleeve_length,Stock Qty,numimages,SEO Title,Ad\n"
        "7.0,Tee,9.50,Men,Long,3,2,Buy it,https://example.com/a\n"
    )
    assert (row["parent_asin"], row["title"], row["price"]) == ("7", "Tee", 9.5)
    assert row["details"] == {"Department": "Men", "Sleeve Length": "Long"}
    assert shop.report.columns["price"] == "Price (EUR)"


def test_the_caller_chooses_columns(shop):
    text = "Stock list\nNr,Ware,name,price,Netto\n1,Hat,Ann,12,10\n"
    row = shop.one(text, columns={"id": "nr", "title": "Ware", "price": "NETTO", "brand": "name"})
    assert (row["parent_asin"], row["title"], row["price"], row["store"]) == ("1", "Hat", 10, "Ann")


def test_a_chosen_parent_folds_rows_that_have_no_ids(shop):
    row = shop.one("Style,Name,Size\nA,Tee,S\nA,Tee,M\n", columns={"parent": "Style"})
    assert (row["parent_asin"], row["details"]) == ("A", {"Size": "S, M"})


def test_a_wrong_choice_says_what_there_is(shop):
    message = shop.refusal("id,title\n1,Hat", columns={"price": "Cost"})
    assert message == "no column 'Cost' to read price from; the columns are 'id', 'title'"
    with pytest.raises(VerbatimError, match="no field 'cost'; the fields are id, "):
        Catalog("any.csv", columns={"cost": "Cost"})


def test_titles_stand_in_for_ids_and_descriptions_for_titles(shop):
    assert shop.ids("name\nHat\nCap\n") == ["Hat", "Cap"]
    assert shop.one("sku,description\n1,Hat\n")["title"] == "Hat"
    assert "--column title=NAME" in shop.refusal("foo,bar\n1,Hat\n")


def test_what_spreadsheets_add_is_left_out(shop):
    text = "sep=;\nProducts;;\n\nid;title;price\n1;Hat;2;\n;;\nid;title;price\n2;Cap\nTotal;;2\n"
    assert shop.ids(text) == ["1", "2"]
    assert "the header is on line 4" in shop.report.notes


@pytest.mark.parametrize(
    ("table", "misplaced"),
    [
        ("brand,price,stock\na,Hat,Acme,20,4\nb,Cap,15,3", "'15'"),
        ("brand,price\nb,Cap,15", "'15'"),
        ("price,stock\na,Hat,20.00,4\nb,Cap,3", "'3'"),
        ("price,note,stock,link\na,Hat,5,new,4,http://a\nb,Cap,5,7,http://b", "'7'"),
        ("size,fit,price,stock\na,Hat,M,slim,20,4\nb,Cap,15,3", "'3'"),
    ],
)
def test_a_row_that_lost_a_cell_is_refused(shop, table, misplaced):
    assert f"{misplaced} doesn't look like the column" in shop.refusal(f"id,title,{table}")


def test_a_row_may_leave_off_empty_cells_at_its_end(shop):
    rows = shop.read("id,title,brand,price,stock\na,Hat,Acme,20,4\nb,Cap,,15\nc,Bag,Nor\nd,Pan\n")
    assert [row["price"] for row in rows] == [20, 15, None, None]


@given(st.lists(st.lists(st.text('a ,"\n'), min_size=2, max_size=3), max_size=3))
def test_cells_are_split_as_the_csv_module_wrote_them(rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    read = written_rows(enumerate(io.StringIO(out.getvalue())), ",")
    assert [row.cells() for row in read] == [[cell.strip() for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("written", "title"),
    [('"a, ""b""\nc"', 'a, "b" c'), ('12" rule', '12" rule'), ('"Classic" tee', '"Classic" tee')],
)
def test_quotes(shop, written, title):
    assert shop.one(f"id,title,price\n1, {written},2\n")["title"] == title


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (",Cap,2,", "no id"),
        ("1,Cap,2,", "repeated: line 2"),
        ("2,Cap,2,50,", "the header has 4 cells and this row has 5"),
        ("printed on Monday", "this row has 1"),
        ("2,Cap,-2,", "negative"),
        ("2,Cap,2 for 5,", "not one amount"),
        ("2,Cap,1.2.3,", "can't read"),
        ('2,"Cap, 7\\" brim",2,', "must be doubled"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line_or_is_counted(shop, bad, cause):
    text = f'id,title,price,color\n1,"Two\nlines",1,red\n{bad}\n3,Bag,3,\n'
    assert shop.refusal(text).startswith("4: ")
    assert shop.ids(text, skip_bad_rows=True) == ["1", "3"]
    assert shop.report.skipped == 1
    assert cause in shop.report.problems[0]


@pytest.mark.parametrize("below", ["2,Cap", '2,"Cap"'])
def test_an_open_quote_never_swallows_the_rows_below(shop, below):
    text = f'id,title\n1,"Hat\n{below}\n'
    assert shop.refusal(text, skip_bad_rows=True).startswith("2: a quote opens")


def test_two_columns_for_one_price_are_refused(shop):
    assert "two columns are called 'price'" in shop.refusal("id,title,price,price\n1,Hat,2,3")


@pytest.mark.parametrize(
    ("written", "price"),
    [
        ("$1,299.50", 1299.5),
        ("1.299,50 €", 1299.5),
        ("1\u202f299,5", 1299.5),
        ("CHF 1'299.50", 1299.5),
        ("Rs. 1,23,456", 123456),
        ("1,299", 1299),
        ("15.00 USD", 15),
        ("52.000000", 52),
        ("12,-", 12),
        ("$.99", 0.99),
        ("４２．５", 42.5),
        ("$10 - $20", 10),
        ("on request", None),
        ("#DIV/0!", None),
    ],
)
def test_prices(shop, written, price):
    assert cell(shop, "price", written)["price"] == price


def test_the_other_prices_say_what_a_lone_mark_means(shop):
    assert prices(shop, "1.299", "4,50") == [1299, 4.5]
    assert prices(shop, "1.299", "4.50") == [1.299, 4.5]
    assert shop.refusal("id;title;price\n1;Hat;1.299").startswith("2: the price '1.299' is ambig")
    assert "ambiguous" in shop.refusal("id;title;price\n1;Hat;1,299")


def test_ratings(shop):
    assert cell(shop, "rating", "4,5 out of 5")["average_rating"] == 4.5
    counts = [cell(shop, "reviews", text)["rating_number"] for text in ("1.234", "1.2k", "Top 10")]
    assert counts == [1234, 1200, 0]


@pytest.mark.parametrize(
    ("written", "sizes"),
    [
        ("S,M, L", "S, M, L"),
        ("S|M", "S, M"),
        ("8,5", "8.5"),
        ("8, 8,5, 9", "8, 8.5, 9"),
        ("38,40", "38, 40"),
        ("['S', 'M, tall']", "S, M/tall"),
    ],
)
def test_a_list_of_sizes(shop, written, sizes):
    assert cell(shop, "Sizes", written)["details"] == {"Size": sizes}


@pytest.mark.parametrize(
    ("written", "path", "tags"),
    [
        ("Clothing, Shoes & Jewelry > Men", ["Clothing, Shoes & Jewelry", "Men"], None),
        ("Men/Tops/3/4 Sleeves", ["Men", "Tops", "3/4 Sleeves"], None),
        ("Men|Tops", ["Men", "Tops"], None),
        ('["Men", "Tops"]', ["Men", "Tops"], None),
        ("Sale > Men > Warm, Men > Hats", ["Men", "Hats"], "Sale, Warm"),
        ("1604", [], None),
    ],
)
def test_categories(shop, written, path, tags):
    row = cell(shop, "category", written)
    assert (row["categories"], row["details"].get("Tags")) == (path, tags)


def test_category_levels_in_columns_of_their_own(shop):
    row = shop.one("id,title,Category 1,Category 2,Category 3\n1,Hat,Men,Hats,Caps")
    assert row["categories"] == ["Men", "Hats", "Caps"]


@pytest.mark.parametrize(
    ("text", "paragraphs", "bullets"),
    [
        ("<h2>Warm</h2><p>W<b>oo</b>l\nblend<br>Dry", ["Warm", "Wool blend", "Dry"], []),
        ("<ul><li><p>Soft</p><li>Light</ul>Enjoy", ["Enjoy"], ["Soft", "Light"]),
        ("<p>&bull; Soft<br />&bull; Light</p>", [], ["Soft", "Light"]),
        ('<style>p{}</style><!-- x --><p title="a>b">R&amp;D</p>', ["R&D"], []),
        ("<table><tr><td>Fit</td><td>slim</td></tr></table>", ["Fit slim"], []),
        ("&lt;p&gt;One&lt;/p&gt;&lt;p&gt;Two&lt;/p&gt;", ["One", "Two"], []),
        ("pins&notions <M>\\n- Soft", ["pins&notions <M>"], ["Soft"]),
    ],
)
def test_markup_becomes_paragraphs_and_bullets(text, paragraphs, bullets):
    assert prose_of(text) == (paragraphs, bullets)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Has a brass buckleLining: CottonCare: Wipe",
            "Has a brass buckle. Lining: Cotton. Care: Wipe",
        ),
        ("Oats and almondsVegan: NoKeep it dry", "Oats and almonds. Vegan: No. Keep it dry"),
        ("For a OnePlus or an iPhone, with microSD", "For a OnePlus or an iPhone, with microSD"),
    ],
)
def test_lines_that_were_run_together_are_parted(text, read):
    assert prose_of(text).paragraphs == [read]
