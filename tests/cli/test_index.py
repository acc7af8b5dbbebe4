"""`verbatim index` and `verbatim inspect`, as someone at a terminal uses them."""

import sys
from pathlib import Path

import pytest

from tests.conftest import DATA
from tests.evaluation.stubs import write_lines
from tests.index.samples import EXTRA_WORDS, ROWS, WordCounter, row
from tests.tees import TEES
from verbatim import Index, ProfileStore
from verbatim.index.store import versions

CATALOG, OUTPUT = Path("shop.jsonl"), Path("shop.index")
INDEX = "index shop.jsonl -o shop.index"
EMBED = f"{INDEX} --encoder shop_models:words --encoder-name words"


def codes(index, name="words"):
    """Each product's stored vector, by id."""
    vectors = index.snapshot.embeddings.by_name[name].vectors
    return {id_: vectors.code(row) for row, id_ in enumerate(index.ids)}


def embedded(rows):
    index = Index(rows)
    index.embed(WordCounter(), "words")
    return index


def embedded_since_last_asked():
    encoder = sys.modules["shop_models"].words
    texts, encoder.texts = encoder.texts, []
    return texts


def test_a_file_is_written_only_when_something_has_changed(verbatim, monkeypatch):
    assert verbatim(INDEX) == "shop.index now holds shop.jsonl, 6 products\n"
    written = OUTPUT.read_bytes()
    write_lines(CATALOG, ROWS[::-1])
    assert "is up to date" in verbatim(INDEX)
    assert OUTPUT.read_bytes() == written

    write_lines(CATALOG, ROWS[1:])
    assert "now holds" in verbatim(INDEX)
    assert len(Index.open(OUTPUT)) == 5
    monkeypatch.setattr(versions, "DERIVED_VERSION", versions.DERIVED_VERSION + 1)
    assert "now holds" in verbatim(INDEX)
    Path("words.txt").write_text(EXTRA_WORDS)
    assert "now holds" in verbatim(f"{INDEX} --vocabulary words.txt")
    assert "is up to date" in verbatim(f"{INDEX} --vocabulary words.txt")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data.replace(b"Ribbed cuff", b"Robbed cuff")]
)
def test_a_damaged_file_is_found_out_and_written_again(verbatim, damage):
    verbatim(INDEX)
    OUTPUT.write_bytes(damage(OUTPUT.read_bytes()))
    assert "damaged" in verbatim("inspect shop.index", status=1)
    assert "now holds" in verbatim(INDEX)
    assert "every block intact" in verbatim("inspect shop.index")


def test_other_files_are_replaced_only_when_told(verbatim):
    catalog = CATALOG.read_bytes()
    assert "already uses" in verbatim("index shop.jsonl -o ./shop.jsonl --force", status=1)
    assert CATALOG.read_bytes() == catalog

    OUTPUT.write_text("my notes")
    assert "not a saved index" in verbatim(INDEX, status=1)
    assert OUTPUT.read_text() == "my notes"
    verbatim(f"{INDEX} --force")
    assert "name the catalog" in verbatim("index -o shop.index", status=1)

    newer = OUTPUT.read_bytes()[:63] + b"\2" + OUTPUT.read_bytes()[64:]
    OUTPUT.write_bytes(newer)
    assert "format 2" in verbatim(INDEX, status=1)
    assert OUTPUT.read_bytes() == newer


def test_the_file_is_closed_before_it_is_replaced(verbatim, like_windows):
    verbatim(EMBED)
    write_lines(CATALOG, ROWS[1:])
    assert "now holds" in verbatim(INDEX)
    assert "now holds" in verbatim("index shop.index -o shop.index --force")
    assert codes(Index.open(OUTPUT)) == codes(embedded(ROWS[1:]))


def test_a_profile_store_is_not_taken_for_a_damaged_index(verbatim):
    stored = ProfileStore(OUTPUT).path.read_bytes()
    assert "not a saved index" in verbatim(INDEX, status=1)
    assert OUTPUT.read_bytes() == stored


def test_the_command_in_the_warning_refreshes_a_stale_file(verbatim, monkeypatch, caplog):
    verbatim(EMBED)
    monkeypatch.setattr(versions, "DERIVED_VERSION", versions.DERIVED_VERSION + 1)
    assert "derived tables out of date" in verbatim("inspect shop.index")
    verbatim(caplog.messages[0].partition("To refresh the file: verbatim ")[2])
    shown = verbatim("inspect shop.index")
    assert "derived tables current" in shown
    assert "vectors words, 32 dimensions" in shown


def test_only_new_texts_are_embedded_when_the_catalog_changes(verbatim):
    verbatim(EMBED)
    assert len(embedded_since_last_asked()) == len(ROWS)
    assert "is up to date" in verbatim(EMBED)
    assert "is up to date" in verbatim(INDEX)

    rows = [{**ROWS[0], "price": 9, "rating_number": 999}, *ROWS[2:]]
    write_lines(CATALOG, rows)
    assert "now holds" in verbatim(INDEX)
    rows.append(row("D1", "Ridge Fleece Hat", 1, 15, "blue"))
    write_lines(CATALOG, rows)
    assert "none for 1 new or reworded" in verbatim(INDEX, status=1)
    assert "different model" in verbatim(EMBED.replace(":words", ":others"), status=1)

    embedded_since_last_asked()
    verbatim(EMBED)
    _probe, new = embedded_since_last_asked()
    assert new.startswith("Ridge Fleece Hat")
    assert codes(Index.open(OUTPUT)) == codes(embedded(rows))
    verbatim(f"{INDEX} --force")
    assert "vectors" not in verbatim("inspect shop.index")


def test_an_encoder_is_named_after_itself_and_joins_a_current_file(verbatim):
    verbatim(INDEX)
    assert "now holds" in verbatim(f"{INDEX} --encoder shop_models:words")
    assert codes(Index.open(OUTPUT), "shop_models:words") == codes(embedded(ROWS))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--encoder shop_models", "expected module:callable"),
        ("--encoder shop_models:absent", "cannot load"),
        ("--encoder shop_models:words.dimensions", "not callable"),
        ("--encoder builtins:len", "the encoder failed"),
        ("--encoder-name words", "each --encoder needs"),
        ("-o absent/shop.index", "cannot write"),
    ],
)
def test_a_bad_option_is_one_line_and_writes_nothing(verbatim, options, cause):
    [line] = verbatim(f"{INDEX} {options}", status=1).splitlines()
    assert cause in line
    assert not OUTPUT.exists()


def test_inspect_shows_what_was_understood(verbatim):
    Path("stock.csv").write_text(
        "Nr;Ware;Price;Colour\n1;Sock;2,50;red\n2;Boot;2,50;red\n3;Hat;;blue\n4;Cap;0;\n1;Again;;\n"
    )
    options = "stock.csv --column id=Nr --column title=Ware --skip-bad-rows"
    lines = verbatim(f"inspect {options}").splitlines()
    for line in (
        "stock.csv, 4 products",
        "note delimiter: semicolon",
        "bad rows 1 left out",
        "title Ware",
        "price 3 75.0%",
        "Color 3 75.0%",
    ):
        assert line in lines
    assert any(line.startswith("2 products (50.0%) can't be told apart") for line in lines)
    assert "bad rows skipped: 1, the first being stock.csv:6" in verbatim(f"index {options} -o out")


def test_inspect_says_so_when_no_two_products_are_alike(verbatim):
    assert "Every product can be told apart" in verbatim("inspect --catalog shop.jsonl")


def test_inspect_counts_folded_rows(verbatim):
    Path("tees.csv").write_text("id,title,parent\n1,Tee S,T\n2,Tee M,T\n3,Hat\n")
    shown = verbatim("inspect tees.csv")
    assert "variants 2 rows folded into 1 product\n" in shown
    assert "folded" not in verbatim("inspect tees.csv --column parent=-")


def test_inspect_shows_the_schema(verbatim):
    lines = verbatim(f"inspect '{DATA / 'general-store.jsonl'}'").splitlines()
    for line in (
        "drills 12",
        "budget number firm limits 100.0% 14.95 to 1,890.95",
        "cordless yes or no soft 8.3% no (5), yes (5)",
        "voltage number v firm limits 8.3% 12 v (3), 18 v (3), 20 v (2), 24 v (2)",
    ):
        assert line in map(str.lower, lines)
    assert any(line.startswith("size choice firm 18.3% ") for line in lines)


def test_inspect_takes_types_from_titles_where_there_are_no_categories(verbatim):
    titles = ["Oak Trivet", "Round Trivet with Feet", "Steel Whisk for Trivet Fans"]
    write_lines(CATALOG, [{"parent_asin": title, "title": title} for title in titles])
    assert "product type products\ntrivet 2\nwhisk 1\n" in verbatim("inspect shop.jsonl")


def test_inspect_counts_variants_and_what_is_sold_out(verbatim):
    write_lines(CATALOG, TEES)
    shown = verbatim("inspect shop.jsonl")
    assert "in all in stock sold out unknown\nproducts 5 2 1 2\nvariants 7 6 1 0\n" in shown
    assert "variants 2 40.0%" in shown


def test_inspect_shows_a_listing_s_control_codes_as_spaces(verbatim):
    odd = "\x1b[2J\x9b\u202e"
    fields = {
        "categories": [f"Pots{odd}"],
        "details": {f"Glaze{odd}": f"ash{odd}"},
        "store": f"K{odd}",
    }
    write_lines(CATALOG, [{"parent_asin": f"{n}{odd}", "title": "Pot", **fields} for n in range(2)])
    shown = verbatim("inspect shop.jsonl")
    assert "glaze" in shown and shown.replace("\n", "").isprintable()
