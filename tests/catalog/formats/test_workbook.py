"""Workbooks, in the forms that Excel, LibreOffice, Google Sheets and libraries write."""

import io
import zipfile

import pytest

from verbatim import Index, VerbatimError
from verbatim.catalog import limits
from verbatim.cli import main

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cell(value):
    if isinstance(value, str) and value.startswith("<c"):
        return value
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
    return f"<c><v>{value}</v></c>"


def table(*rows, after=""):
    written = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    return f"<worksheet {MAIN}><sheetData>{written}</sheetData>{after}</worksheet>"


def relationships(targets):
    listed = (
        f'<Relationship Id="r{at}" Type="{KINDS}/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(targets)
    )
    return f"<Relationships>{''.join(listed)}</Relationships>"


def workbook(*, hidden=(), strings="", style=0, settings="", **sheets):
    """Cell style 1 has the number format `style`: a built-in one's number, or a code."""
    states = {name: "hidden" if name in hidden else "visible" for name in sheets}
    listed = "".join(
        f'<sheet name="{name}" state="{state}" r:id="r{at}"/>'
        for at, (name, state) in enumerate(states.items())
    )
    targets = [("worksheet", f"/xl/worksheets/{name}.xml") for name in sheets]
    targets += [("sharedStrings", "sharedStrings.xml"), ("styles", "styles.xml")]
    parts = {
        "_rels/.rels": relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": relationships(targets),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{KINDS}">{settings}{listed}</workbook>',
        "xl/sharedStrings.xml": f"<sst {MAIN}>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet {MAIN}><numFmts>"
        f"<numFmt numFmtId='164' formatCode='{style}'/>"
        "</numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf numFmtId='0'/>"
        f"<xf numFmtId='{style if isinstance(style, int) else 164}'/></cellXfs></styleSheet>",
        **{f"xl/worksheets/{name}.xml": text for name, text in sheets.items()},
    }
    return zipped(parts)


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def hat(column, value, **options):
    return workbook(Stock=table(["Name", column], ["Hat", value]), **options)


HATS = table(["SKU", "Name", "Price"], ["A", "Hat", 20])
CAPS = table(["SKU", "Name", "Price"], ["B", "Cap", 9])
SUPPLIERS = table(["Name", "Phone"], ["Orla", "555 0100"])


def test_a_title_above_the_header_gaps_and_totals(shop):
    sheet = table(
        ['<c r="B1" t="inlineStr"><is><t>Spring list</t></is></c>'],
        [],
        ['<c r="A3" s="1"/>', "SKU", "Name", "Colour", "Price"],
        ['<c r="B4"><v>7</v></c>', "Hat", '<c r="E4"><v>20</v></c>', '<c r="XFD4" s="1"/>'],
        ["<c/>", "Total", '<c r="E5"><f>SUM(E4)</f><v/></c>'],
    )
    row = shop.one(workbook(Stock=sheet))
    assert (row["parent_asin"], row["title"], row["price"], row["details"]) == ("7", "Hat", 20, {})


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('<c t="s"><v>1</v></c>', "Soft wool"),
        ('<c t="str"><f>A2</f><v>one_x000D_two</v></c>', "one two"),
        ('<c t="b"><v>1</v></c>', "TRUE"),
        ('<c t="e"><v>#N/A</v></c>', None),
        ('<c t="d"><v>2030-03-01T00:00:00</v></c>', "2030-03-01"),
        ("<c><f>A2</f><v/></c>", None),
        ("<c><v>15.600000000000001</v></c>", "15.6"),
        ("<c><v>8.0</v></c>", "8"),
        ("<c><v>4.006381333931E+12</v></c>", "4006381333931"),
        ("<c><v>12345678901234567</v></c>", "12345678901234567"),
    ],
)
def test_kinds_of_cell(shop, written, text):
    runs = '<r><rPr><b/></rPr><t>Soft</t></r><r><t xml:space="preserve"> wool</t></r>'
    strings = f"<si><t/></si><si>{runs}<rPh><t>ウール</t></rPh></si>"
    assert shop.one(hat("Edition", written, strings=strings))["details"].get("Edition") == text


@pytest.mark.parametrize(
    ("style", "stored", "text"),
    [
        (14, 47543, "2030-03-01"),
        (r"[$-407]d\.\ mmmm\ yyyy;@", 47543, "2030-03-01"),
        ("[h]:mm", 1.5, "36:00:00"),
        (9, 0.07, "7%"),
        ("00000", 42, "00042"),
        ('0.0" days"', 2.5, "2.5 days"),
        ('0,"K"', 12000, "12000"),
        ("[Red]General", 3, "3"),
    ],
)
def test_number_formats(shop, style, stored, text):
    row = shop.one(hat("Edition", f'<c s="1"><v>{stored}</v></c>', style=style))
    assert row["details"] == {"Edition": text}


def test_dates_may_count_from_1904(shop):
    content = hat(
        "Edition", '<c s="1"><v>46081</v></c>', style=14, settings='<workbookPr date1904="1"/>'
    )
    assert shop.one(content)["details"] == {"Edition": "2030-03-01"}


@pytest.mark.parametrize(
    ("style", "stored", "price", "currency"),
    [
        (0, 1.299, 1.299, None),
        (4, 19.9916, 19.99, None),
        (r"#,##0.00\ [$€-407];[Red]\-#,##0.00\ [$€-407]", 1299.5, 1299.5, "EUR"),
        (r'_-"£"* #,##0.00_-;\-"£"* #,##0.00_-', 8, 8, "GBP"),
        (r"[$KWD]\ #,##0.000", 1.25, 1.25, "KWD"),
    ],
)
def test_a_price_has_the_currency_of_its_format(shop, style, stored, price, currency):
    row = shop.one(hat("Price", f'<c s="1"><f>1+1</f><v>{stored}</v></c>', style=style))
    assert (row["price"], row.get("currency")) == (price, currency)


@pytest.mark.parametrize(
    ("written", "options", "cause"),
    [
        ('<c s="1"><v>47543</v></c>', {"style": 16}, "is a date"),
        ("<c><f>2*4</f><v/></c>", {}, "no saved result"),
        ("<c><f>2*4</f><v>0</v></c>", {"settings": '<calcPr fullCalcOnLoad="1"/>'}, "no saved"),
        ('<c t="s"><v>9</v></c>', {}, "save the workbook again"),
    ],
)
def test_a_price_that_is_not_there_is_refused(shop, written, options, cause):
    message = shop.refusal(hat("Price", written, **options))
    assert message.startswith("2: ")
    assert cause in message


def test_a_cell_merged_downwards_is_every_row_s(shop):
    merged = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    sheet = table(["Name", "Price"], ["Hat", 20], ["Cap"], ["Bag"], after=merged)
    assert [row["price"] for row in shop.read(workbook(Stock=sheet))] == [20, 20, None]


def test_the_only_visible_product_table_is_taken(shop):
    content = workbook(Empty=table(), Suppliers=SUPPLIERS, Old=CAPS, Hats=HATS, hidden=["Old"])
    assert shop.ids(content) == ["A"]
    assert shop.ids(content, sheet="old") == ["B"]


def test_several_product_tables_need_a_choice(shop, capsys):
    content = workbook(Hats=HATS, Caps=CAPS)
    assert "no sheet is called 'Bags'" in shop.refusal(content, sheet="Bags")
    assert shop.refusal(content).endswith("choose with --sheet among 'Hats', 'Caps'")
    assert "B" in Index.open(shop.path, sheet="Caps")
    main(["inspect", str(shop.path), "--sheet", "Caps"])
    assert "sheet: 'Caps'" in capsys.readouterr().out
    assert "is for an .xlsx workbook" in shop.refusal("id,title\n1,Hat", sheet="Caps")


def test_the_limits_hold_after_unpacking(shop):
    padded = HATS + " " * (limits.PACKING_GRACE_BYTES + 1)
    assert shop.refusal(workbook(Hats=padded)) == limits.UNPACKS_TOO_FAR
    strings = f"<si><t>{'x' * (limits.ROW_BYTES // 2)}</t></si>"
    shared = '<c t="s"><v>0</v></c>'
    wide, long = table(["Name"], [shared] * 3), table(["Name"], *[[shared]] * 20)
    assert shop.refusal(workbook(Hats=wide, strings=strings)) == f"2: {limits.ROW_TOO_LARGE}"
    assert shop.refusal(workbook(Hats=long, strings=strings)) == limits.UNPACKS_TOO_FAR


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"content.xml": "<a/>"}), "no .xlsx workbook"),
        (workbook(Hats=HATS[:-9]), "not valid XML"),
        (workbook(Hats='<!DOCTYPE a [<!ENTITY b "c">]>' + HATS), "refused as unsafe"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls format"),
    ],
    ids=["other archive", "cut short", "entities", "xls"],
)
def test_what_is_no_sound_workbook_is_refused(shop, content, cause):
    assert cause in shop.refusal(content)


def test_damage_anywhere_is_harmless_or_refused(shop):
    content = workbook(Hats=HATS)
    for at in range(4, len(content), 3):
        try:
            rows = shop.read(content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :])
        except VerbatimError:
            continue
        assert [(row["title"], row["price"]) for row in rows] == [("Hat", 20)]
