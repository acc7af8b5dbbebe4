"""Packing, encodings and limits."""

import csv
import gzip
import json
import tracemalloc

import pytest

from verbatim.catalog import limits
from verbatim.catalog.reading import Catalog
from verbatim.errors import VerbatimError

TABLE = b"id,title\n1,Hat\n"


def nested(depth):
    return '{"parent_asin": "A", "details": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no products"),
        (b"id,title\n", "no products"),
        (b"id,title,status\n1,Hat,draft\n", "all 1 are unpublished"),
        (b"PK\x03\x04....", "Excel workbook"),
        (b"<?xml version='1.0'?><rss/>", "XML"),
        (b"SQLite format 3\0", "not text"),
        (gzip.compress(TABLE, mtime=0)[:-4], "cut short"),
        (gzip.compress(TABLE, mtime=0)[:-8] + b"12345678", "damaged"),
        (TABLE.decode().encode("utf-16")[:-1], "not valid utf-16"),
    ],
)
def test_what_is_no_catalog_is_refused(shop, content, cause):
    assert cause in shop.refusal(content, skip_bad_rows=True)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(VerbatimError, match=r"gone\.csv: can't read the file: No such file"):
        list(Catalog(tmp_path / "gone.csv"))


def test_gzip_members_are_read_in_a_row(shop):
    assert shop.ids(gzip.compress(TABLE) + gzip.compress(b"2,Cap\n") + bytes(9)) == ["1", "2"]


FORMS = [
    "id;title\n1;%s\n",
    '{"id": 1, "title": "%s"}\n{"id": 2, "title": "Cap"}\n',
    '[\n{"id": 1, "title": "%s"}]',
    "<rss>\n<item><guid>1</guid><title>%s</title></item></rss>",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1252", "Café"), ("cp1250", "Łyżka"), ("cp1251", "Шапка"), ("shift_jis", "帽子")],
)
def test_an_encoding_is_never_guessed(shop, form, encoding, title):
    content = (form % title).encode(encoding)
    message = shop.refusal(content, skip_bad_rows=True)
    assert "--encoding" in message
    assert "cp1252" in message
    assert shop.read(content, encoding=encoding)[0]["title"] == title


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_outweighs_the_caller(shop, form, encoding):
    content = ("\ufeff" + form % "Шапка").encode(encoding)
    assert shop.read(content)[0]["title"] == "Шапка"
    assert shop.read(content, encoding="cp1252")[0]["title"] == "Шапка"


def test_a_stray_byte_is_found_however_late(shop):
    filler = "".join(f"{number},{'é' * 50_000}\n" for number in range(20))
    content = f"id,title\n{filler}".encode() + b"z,Th\xe9\n"
    assert shop.refusal(content).startswith("22: the file is not UTF-8")


def test_utf_16_with_no_mark_has_to_be_named(shop):
    content = TABLE.decode().encode("utf-16-le")
    assert "--encoding" in shop.refusal(content)
    assert shop.ids(content, encoding="utf-16-le") == ["1"]


@pytest.mark.parametrize("name", ["klingon", "base64", "a\0"])
def test_an_unknown_encoding_is_refused(shop, name):
    assert "no text encoding is called" in shop.refusal(TABLE, encoding=name)


@pytest.mark.parametrize("limit", [10, 131_072])
def test_the_host_s_limit_on_csv_cells_is_neither_changed_nor_felt(shop, monkeypatch, limit):
    set_limit = csv.field_size_limit
    before = set_limit(limit)
    monkeypatch.delattr(csv, "field_size_limit")  # Not even for a moment: threads share it.
    try:
        assert len(shop.one(f'id,title\n1,"{"x" * 200_000}"\n')["title"]) == 200_000
    finally:
        assert set_limit(before) == limit


@pytest.mark.parametrize("filler", [b"x", b"\n", b"1,Hat\n"])
def test_a_gzip_bomb_is_refused_in_bounded_memory(shop, filler):
    bomb = gzip.compress(TABLE) + gzip.compress(filler * (1 << 20)) * 1000
    tracemalloc.start()
    try:
        assert "unpacks to more than" in shop.refusal(bomb, skip_bad_rows=True)
        assert tracemalloc.get_traced_memory()[1] < 2 * limits.PACKING_GRACE_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("form", "filler"),
    [
        ('{"parent_asin": "A"}\n{"title": "%s"}', "x"),
        ('[\n{"title": "%s"}]', "x"),
        ("id,title\n1,%s", "x"),
        ('id,title\n1,"%s"', "x" * 999 + "\n"),
    ],
    ids=["lines", "array", "table", "table cell of many lines"],
)
def test_a_huge_row_is_refused(shop, form, filler):
    count = limits.ROW_BYTES // (len(filler) if "\n" in filler else 1) + 1
    place = "product 1" if form.startswith("[") else "2"
    assert shop.refusal(form % (filler * count)).startswith(f"{place}: {limits.ROW_TOO_LARGE}")


def test_a_document_on_one_line_may_be_larger_than_a_row(shop):
    rows = [{"parent_asin": str(number), "title": "é" * 100_000} for number in range(100)]
    assert shop.read(json.dumps({"products": rows}, ensure_ascii=False)) == rows


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 100_000])
def test_deep_nesting_is_refused(shop, depth):
    assert shop.ids(nested(limits.NESTING)) == ["A"]
    assert shop.refusal(nested(depth)).endswith(limits.TOO_DEEP)
    assert shop.refusal(f"{nested(2)}\n{nested(depth)}") == f"2: {limits.TOO_DEEP}"


def test_rows_and_columns_are_counted(shop, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 1)
    assert shop.refusal(TABLE + b"2,Cap\n").startswith("3: more rows")
    assert shop.refusal('{"parent_asin": 1}\n{"parent_asin": 2}').startswith("2: more rows")
    assert shop.refusal("id,title" + ",x" * limits.COLUMNS).startswith("1: more columns")


def test_a_nul_costs_only_its_row(shop):
    assert shop.refusal(b"id,title\n1,Hat\0\n").startswith("2: the row has a NUL")
