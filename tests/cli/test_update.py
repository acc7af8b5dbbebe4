"""`verbatim update`, as a shop's nightly job uses it."""

import json
from pathlib import Path

import pytest

from tests.cli.test_index import CATALOG, EMBED, INDEX, OUTPUT, codes, embedded
from tests.evaluation.stubs import write_lines
from tests.index.samples import EXTRA_WORDS, ROWS, row
from tests.tees import TEES, product, variant
from verbatim import Index, Session

HAT = row("D1", "Ridge Fleece Hat", 1, 15, "blue")


@pytest.fixture
def update(verbatim):
    """Apply a table, or an object as JSON, to a saved index of the tees."""
    Index(TEES).save(OUTPUT)

    def run(changes, options="", status=0):
        is_table = isinstance(changes, str)
        path = Path("changes.csv" if is_table else "changes.json")
        path.write_text(changes if is_table else json.dumps(changes), encoding="utf-8")
        return verbatim(f"update shop.index {path} {options}", status)

    return run


def offers():
    """The price and the stock of each plain product and each variant."""
    with Index.open(OUTPUT) as index:
        products = map(index.product, index.ids)
        return {o.id: (o.price, o.available) for p in products for o in p.variants or [p]}


def test_a_spreadsheet_changes_what_it_names_and_nothing_else(update, like_windows):
    before = offers()
    printed = update(
        "\ufeffSKU;Name;Quantity;Price;Remove\n"
        "F-RS;Fell;0;;\nfell-rm;Fell;3;1.299,50;no\ntarn;Tarn;sold out;;\n"
        "LAMP-1;Crag;;9,5 €;\nscree;Scree;unknown;;\nmist;Mist;;;yes\n"
    )
    del before["mist"]
    assert offers() == before | {
        "fell-rs": (19.99, False),
        "fell-rm": (1299.5, True),
        "tarn-gm": (40, False),
        "tarn-gl": (40, False),
        "crag": (9.5, None),
        "scree": (30, None),
    }
    assert "4 products (applied: remove 1, stock 4, prices 2)" in printed
    assert "columns ignored: 'Name'" in printed


def test_columns_can_be_named(update):
    update("Nr,id,Lager\ncrag,scree,0\n", "--column id=Nr --column stock=Lager")
    assert offers()["crag"] == (12.5, False)


def test_json_adds_rows_too(update):
    update({"rows": [HAT], "remove": ["fell-bl"], "stock": {"D1": True}, "prices": {"mist": 8}})
    now = offers()
    assert (now["D1"], now["mist"], "fell-bl" in now) == ((15, True), (8, None), False)
    assert Session(Index.open(OUTPUT)).say("a fleece hat").matches[0].id == "D1"


def test_unknown_ids_are_skipped_on_request(update):
    changes = {"rows": [HAT], "remove": ["gone"], "prices": {"draft": 1, "F-RS": 2, "D1": 3}}
    assert "skipped for unknown ids: 2" in update(changes, "--skip-unknown-ids")
    assert (offers()["fell-rs"][0], offers()["D1"][0]) == (2, 3)
    written = OUTPUT.read_bytes()
    assert "unchanged" in update("id,stock\ndraft,1\n", "--skip-unknown-ids")
    assert OUTPUT.read_bytes() == written


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("id,price\ncrag,1\nnothing,2\n", "no product or variant has the id 'nothing'"),
        ("id,price\ncrag,1\nmist,-2\n", "changes.csv:3: the price '-2' is negative"),
        ("id,price\ncrag,on request\n", "changes.csv:2: the price"),
        ("id,stock\ncrag,perhaps\n", "changes.csv:2: 'perhaps'"),
        ("id,stock\ncrag,1\ncrag,0\n", "line 2 has it too"),
        ("id,stock\n,1\n", "no id"),
        ("id,sku,stock\ncrag,LAMP-1,1\n", "--column id="),
        ("id,prize\ncrag,1\n", "needs a column"),
        ("id,price\n", "no rows"),
        ("", "no rows"),
        ('{"stock": {}}', "ends in .json"),
        ([], "one JSON object"),
        ({"price": {"crag": 1}}, "not 'price'"),
        ({"remove": "crag"}, "must be a list"),
        ({"stock": {"crag": "yes"}}, "True, False or None"),
        ({"prices": {"crag": float("nan")}}, "finite"),
        ({"rows": [HAT, {"title": "No id"}]}, "row 2"),
        ({"remove": [each["parent_asin"] for each in TEES]}, "no products"),
    ],
)
def test_a_bad_change_is_one_line_and_applies_nothing(update, changes, cause):
    written = OUTPUT.read_bytes()
    [line] = update(changes, status=1).splitlines()
    assert cause in line
    assert OUTPUT.read_bytes() == written


def test_a_failed_write_leaves_the_old_file_and_no_draft(update, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    written = OUTPUT.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space left" in update("id,price\ncrag,1\n", status=1)
    assert OUTPUT.read_bytes() == written
    assert not list(Path().glob(".*"))


def test_vectors_and_vocabulary_are_kept_and_new_products_embedded_later(verbatim, update):
    Path("words.txt").write_text(EXTRA_WORDS)
    verbatim(f"{EMBED} --vocabulary words.txt --force")
    printed = update({"rows": [HAT], "prices": {"A1": 1}})
    assert "no vector named 'words' yet: 1" in printed
    assert "still to be embedded: 1" in verbatim("inspect shop.index")
    index = Index.open(OUTPUT)
    assert codes(index).items() > codes(embedded(ROWS)).items()
    assert Session(index).say("zorblat").matches[0].id == "C1"

    verbatim(
        "index shop.index -o shop.index --force --encoder shop_models:words --encoder-name words"
    )
    assert codes(Index.open(OUTPUT)) == codes(embedded([*ROWS, HAT]))


def test_a_file_that_lacks_vectors_is_not_up_to_date_with_its_catalog(verbatim, update):
    verbatim(f"{EMBED} --force")
    update({"rows": [HAT]})
    write_lines(CATALOG, Index.open(OUTPUT).rows())
    assert "now holds" in verbatim(EMBED)
    assert codes(Index.open(OUTPUT)) == codes(embedded([*ROWS, HAT]))


CROSSED = [
    product("100", "Oak Mug", "Mugs", sku="200", barcode="5000001", price=10, currency="GBP"),
    product("200", "Ash Mug", "Mugs", sku="100", price=20, currency="GBP"),
    product("300", "Elm Mug", "Mugs", price=30, currency="GBP"),
    product("400", "Tee", "Tees", currency="GBP", variants=[variant("300", "Red", "S", 40)]),
]


@pytest.fixture
def crossed(update):
    """The same, on a shop in pounds whose ids, SKUs and variant ids overlap."""
    Index(CROSSED).save(OUTPUT)
    return update


def priced_at(amount):
    with Index.open(OUTPUT) as index:
        return [id_ for id_ in index.ids if index.product(id_).price == amount]


@pytest.mark.parametrize(
    ("column", "name", "options", "meant"),
    [
        ("sku", "100", "", "200"),
        ("Variant SKU", "100", "", "200"),
        ("ID", "100", "", "100"),
        ("EAN", "5000001", "", "100"),
        ("Product ID", "300", "", "300"),
        ("Variant ID", "300", "", "400"),
        ("Nr", "100", "--column sku=Nr", "200"),
        ("sku", "100", "--column id=sku", "200"),
    ],
)
def test_the_column_says_what_its_values_are(crossed, column, name, options, meant):
    crossed(f"{column},price\n{name},1\n", options)
    assert priced_at(1) == [meant]


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ("sku,price\n300,1\n", "", "changes.csv:2: no product or variant has the sku '300'"),
        ("id,price\n300,1\n", "", "changes.csv:2: '300' could mean the product '300' or '400'"),
        ("Nr,price\n100,1\n", "--column id=Nr", "could mean"),
        ({"prices": {"100": 1}}, "", "could mean"),
        ("id,price\n100,£1\n200,€120\n", "", "changes.csv:3: the price of '200' is in EUR"),
        ("id,price\n100,$120\n", "", "changes.csv:2: the price of '100' is in USD"),
        ("id,price\n100,120 zł\n", "", "is in PLN"),
        ("id,Price (JPY)\n100,120\n", "", "changes.csv:2: the price of '100' is in JPY"),
        ("id,price_eur\n100,120\n", "", "is in EUR"),
        ("id,price,currency\n100,120,XOF\n", "", "is in XOF"),
        ("id,Price (JPY)\n100,£120\n", "", "changes.csv:2: the price '£120' is given in JPY and"),
        ("id,price\n100,₡120\n", "", "changes.csv:2:"),
        ("id,price\n100,5 off\n", "", "changes.csv:2:"),
        ("id,price,stock\n100,9,1\n200,5\n", "", "changes.csv:3: the header has 3 cells"),
    ],
)
def test_a_change_that_could_be_misread_is_refused(crossed, changes, options, cause):
    written = OUTPUT.read_bytes()
    assert cause in crossed(changes, options, status=1)
    assert OUTPUT.read_bytes() == written


@pytest.mark.parametrize(
    "changes",
    [
        "id,Price (GBP)\n100,£1.50\n",
        "id,price,currency\n100,1.50,gbp\n",
        "id,price\n100,1.500E+00\n",
        "id,price\n100,１．５０\n",
        'Stock list for Monday\n\n"ID";"Price";"Stock"\r\n\r\n 100 ;1,50 £;\r\n;;\r\n',
    ],
)
def test_the_catalog_s_own_currency_is_taken_however_it_is_written(crossed, changes):
    crossed(changes)
    assert priced_at(1.5) == ["100"]


def test_a_table_in_another_encoding_needs_its_name(verbatim):
    Index([product("café-1", "Cup", "Cups", price=5)]).save(OUTPUT)
    Path("old.csv").write_bytes("id,price\ncafé-1,1\n".encode("cp1252"))
    assert "--encoding" in verbatim("update shop.index old.csv", status=1)
    verbatim("update shop.index old.csv --encoding cp1252")
    assert priced_at(1) == ["café-1"]


def test_a_file_that_repeats_every_value_leaves_the_index_alone(update):
    written = OUTPUT.read_bytes()
    assert "unchanged" in update("id,price,stock\ncrag,12.50,\nfell-bm,25,7\nscree,30,0\n")
    assert OUTPUT.read_bytes() == written


def test_overlapping_updates_both_land(update, monkeypatch):
    save = Index.save

    def overtaken(index, path, progress):
        monkeypatch.setattr(Index, "save", save)
        update("id,price\nscree,2\n")
        save(index, path, progress)

    monkeypatch.setattr(Index, "save", overtaken)
    update("id,price\ncrag,1\n")
    assert (offers()["crag"][0], offers()["scree"][0]) == (1, 2)


def test_an_export_older_than_the_last_update_needs_force(verbatim, update):
    verbatim(INDEX)
    update({"prices": {"A1": 1}})
    assert "--force" in verbatim(INDEX, status=1)
    verbatim("index shop.index -o shop.index --force")
    assert "would undo the update" in verbatim(INDEX, status=1)
    assert priced_at(1) == ["A1"]
    verbatim(f"{INDEX} --force")
    assert priced_at(1) == []
