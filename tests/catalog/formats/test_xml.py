"""RSS and Atom feeds."""

import gzip

import pytest

from verbatim.catalog import limits

GOOGLE = 'xmlns:m="http://base.google.com/ns/1.0"'
HAT = "<item><m:id>1</m:id><title>Café hat</title>{}</item>"


def rss(items):
    return f"<rss {GOOGLE}><channel><title>Shop</title>\n{items}</channel></rss>"


def test_google_s_forms_win_and_postage_is_no_price(shop):
    row = shop.one(
        f'<feed xmlns="http://www.w3.org/2005/Atom" {GOOGLE}><entry><id>tag:1</id><m:id>1</m:id>'
        '<title>Old</title><m:title>Hat</m:title><link rel="edit" href="/e"/><link href="/hat"/>'
        "<summary><![CDATA[<p>Warm</p><ul><li>Wool</li></ul>]]></summary>"
        "<author><name>Ann</name></author><m:shipping><m:price>4 USD</m:price></m:shipping>"
        "<m:product_highlight>Soft</m:product_highlight><m:product_highlight>Dry"
        "</m:product_highlight><m:product_detail><m:attribute_name>Brim</m:attribute_name>"
        "<m:attribute_value>wide</m:attribute_value></m:product_detail></entry></feed>"
    )
    assert (row["parent_asin"], row["title"], row["url"], row["price"]) == (
        "1",
        "Hat",
        "/hat",
        None,
    )
    assert (row["description"], row["features"]) == (["Warm"], ["Soft", "Dry", "Wool"])
    assert row["details"] == {"Brim": "wide"}
    assert shop.report.format == "Atom, Google Merchant export"


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1", "macintosh"])
def test_a_feed_is_in_the_encoding_that_it_declares(shop, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>{rss(HAT.format(""))}'
    assert shop.one(gzip.compress(text.encode(encoding)))["title"] == "Café hat"


def test_a_bad_item_is_named_by_its_line(shop):
    text = rss(HAT.format("") + "\n" + HAT.format("<m:color>Red</m:color>"))
    assert shop.refusal(text) == "3: the id '1' is repeated: line 2 has it too"
    assert shop.ids(text, skip_bad_rows=True) == ["1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE rss [<!ENTITY a "b">]>' + rss(HAT.format("&a;")), "declares entities"),
        ('<!DOCTYPE rss [<!ENTITY % a SYSTEM "a.dtd">%a;]>' + rss(""), "declares entities"),
        ('<!DOCTYPE rss SYSTEM "a.dtd">' + rss(HAT.format("&a;")), "declares entities"),
        ("<!DOCTYPE html><html></html>", "root is 'html'"),
        ('<?xml version="1.0" encoding="none"?><rss/>', "encoding"),
        (rss(HAT.format("a & b")), "2: not valid XML"),
        (rss(HAT.format(""))[:-6], "not valid XML"),
        (rss(HAT.format("<a>" * limits.NESTING)), limits.TOO_DEEP),
        (rss("<a>" * limits.NESTING), limits.TOO_DEEP),
    ],
    ids=range(9),
)
def test_what_is_no_sound_feed_is_refused(shop, text, cause):
    assert cause in shop.refusal(text, skip_bad_rows=True)


@pytest.mark.parametrize("form", [HAT.format("<a>%s</a>"), "<!--%s"], ids=["item", "comment"])
def test_a_huge_item_is_refused(shop, form):
    assert limits.ROW_TOO_LARGE in shop.refusal(rss(form % ("x" * limits.ROW_BYTES)))


def test_a_feed_may_be_larger_than_a_row(shop):
    item = f"<item><m:id>%d</m:id><title>Hat</title><!--{'x' * (limits.ROW_BYTES // 2)}--></item>"
    assert shop.ids(rss("".join(item % number for number in range(3)))) == ["0", "1", "2"]
