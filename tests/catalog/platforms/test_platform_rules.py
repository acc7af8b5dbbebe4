"""Each platform's rules for stock, sales and variants. The exports are model-written."""

import json
from datetime import datetime, timezone

import pytest

from verbatim.catalog.product import Product, price_changes


def utc(*parts):
    return datetime(*parts, tzinfo=timezone.utc).timestamp()


NOW = utc(2030, 3, 15)


def products(shop, text, **options):
    return [Product.from_row(row, NOW) for row in shop.read(text, **options)]


def product(shop, text, **options):
    [only] = products(shop, text, **options)
    return only


def offers(product):
    return [(each.id, each.options, each.price, each.available) for each in product.variants]


SHOPIFY = (
    "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Variant Compare At Price,"
    "Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Barcode\n"
)


@pytest.mark.parametrize(
    ("cells", "available"),
    [
        ("shopify,0,deny", False),
        ("shopify,-2,", False),
        ("shipwire,3,deny", True),
        ("shopify,,deny", None),
        ("shopify,,Continue", True),
        (",0,deny", True),
    ],
)
def test_shopify_stock(shop, cells, available):
    pin = product(shop, f"{SHOPIFY}pin,Pin,Title,Default Title,'007,0,5,{cells},'012")
    assert (pin.available, pin.variants, pin.price, pin.regular_price) == (available, (), 0, 5)
    assert (pin.sku, pin.barcode, pin.handle) == ("007", "012", "pin")


def test_every_variant_has_an_id_of_its_own(shop):
    tee, cap = products(
        shop,
        f"{SHOPIFY}tee,Tee,Größe,S,X,1\ntee,,,M,,1\ntee,,,M,,2\ntee,,,L,cap,1\ntee,,,XL,Y,1\n"
        "cap,Cap,Size,S,X,1",
    )
    ids = [variant.id for variant in tee.variants + cap.variants]
    assert ids == ["tee/S", "tee/M", "tee/M#2", "tee/L", "Y", "cap/S"]
    assert (tee.variants[0].sku, tee.sku, tee.details) == ("X", None, {"Size": "S, M, L, XL"})


def test_a_shopify_metafield_describes_the_product_and_no_variant(shop):
    tee = product(
        shop,
        "Handle,Title,Option1 Name,Option1 Value,Variant Price,Title (product.metafields.a.b),"
        "Colour (product.metafields.shopify.color-pattern),Stock (product.metafields.a.c),"
        "Rating (product.metafields.reviews.rating)\n"
        "tee,Tee,Size,S,5,Dr,red,0,4.5\ntee,,,M,6,,,,",
    )
    assert offers(tee) == [("tee/S", {"Size": "S"}, 5, None), ("tee/M", {"Size": "M"}, 6, None)]
    assert (tee.title, tee.rating) == ("Tee", 4.5)
    assert tee.details == {"Size": "S, M", "Title": "Dr", "Color": "red"}


def test_shopify_admin_json(shop):
    stock = [("shopify", "deny"), ("shopify", "continue"), (None, "deny")]
    variants = [
        {"id": 10 + n, "option1": f"S{n}", "price": "1.50", "inventory_quantity": 0}
        | {"inventory_management": tracker, "inventory_policy": policy}
        for n, (tracker, policy) in enumerate(stock)
    ]
    tee = {"id": 1, "title": "Tee", "options": [{"name": "Taille"}], "variants": variants}
    text = json.dumps({"products": [tee, tee | {"id": 2, "status": "archived", "variants": []}]})
    assert offers(product(shop, text)) == [
        ("10", {"Size": "S0"}, 1.5, False),
        ("11", {"Size": "S1"}, 1.5, True),
        ("12", {"Size": "S2"}, 1.5, True),
    ]


WOO = (
    "ID,Type,SKU,Name,Published,Visibility in catalog,Date sale price starts,Date sale price ends,"
    "In stock?,Stock,Backorders allowed?,Sale price,Regular price,Parent,"
    "Attribute 1 name,Attribute 1 value(s)"
)


@pytest.mark.parametrize(
    ("cells", "available"),
    [
        ("1,,0", True),
        ("1,parent,0", True),
        ("1,'-2,0", False),
        ("1,0,notify", True),
        ("backorder,,0", True),
        ("0,,1", False),
        (",,", None),
    ],
)
def test_woocommerce_stock(shop, cells, available):
    assert product(shop, f"{WOO}\n1,simple,,Hat,1,visible,,,{cells},,5").available is available


def test_woocommerce_shows_all_but_hidden_private_draft_and_pending_products(shop):
    cells = ["1,search", "1,catalog", "1,hidden", "0,visible", "'-1,visible", "2,visible"]
    cells += ["−1", "(1)", "1-", "-1.0E+00"]  # As spreadsheets save it again.
    rows = (f"{number},simple,,Hat,{each}" for number, each in enumerate(cells, 1))
    assert shop.ids("\n".join([WOO, *rows])) == ["1", "2"]


def test_woocommerce_variations(shop):
    tee, cap = products(
        shop,
        f'{WOO}\n1,variable,T,Tee,1,,,,1,,0,,1,,Size,"S, M"\n'
        "2,variation,,Tee,1,,,,1,,0,,5,id:1,Size,\n"
        "3,variation,,Tee,0,,,,1,,0,,2,T,Size,M\n"
        "4,variation,,Tee,1,,,,0,,0,,,T,Size,S\n"
        "5,variable,C,Cap,1,,,,1,,0,,,,Size,S\n6,variation,,Cap,0,,,,1,,0,,2,C,Size,S\n",
    )
    assert offers(tee) == [("2", {}, 5, True), ("4", {"Size": "S"}, None, False)]
    assert (tee.sku, tee.price, tee.details) == ("T", 5, {"Size": "S, M"})
    assert (cap.price, cap.available) == (None, False)


@pytest.mark.parametrize(
    "header",
    [
        "ID;Type;UGS;Nom;Publié;Visibilité dans le catalogue;Date de début de promo;"
        "Date de fin de promo;En stock ?;Tarif promo;Tarif régulier;Parent;Poids (kg);"
        "Nom de l’attribut 1;Valeur(s) de l’attribut 1 ",
        "ID;Tipo;SKU;Nombre;Publicado;Visibilidad en el catálogo;"
        "Día en que empieza el precio rebajado;Día en que termina el precio rebajado;¿Existencias?;"
        "Precio rebajado;Precio normal;Superior;Peso (kg);Nombre del atributo 1;"
        "Valor(es) del atributo 1",
        "ID;Tipo;COD;Nome;Pubblicato;Visibilità nel catalogo;Data di partenza del prezzo in saldo;"
        "Termine data del prezzo di vendita;In stock?;Prezzo in offerta;Prezzo di listino;Genitore;"
        "Peso (kg);Attributo 1 nome;Attributo 1 valuta(e)",
        "ID;Type;Artikelnummer;Naam;Gepubliceerd;Zichtbaarheid in catalogus;Startdatum actieprijs;"
        "Einddatum actieprijs;Op voorraad?;Actieprijs;Reguliere prijs;Hoofd;Gewicht (kg);"
        "Naam eigenschap 1;Waarde eigenschap 1",
        "ID;Tipo;SKU;Nome;Publicado;Visibilidade no catálogo;Data de preço promocional começa em;"
        "Data de preço promocional termina em;Em estoque?;Preço promocional;Preço;Ascendente;"
        "Peso (kg);Nome do atributo 1;Valores do atributo 1",
    ],
    ids=["fr", "es", "it", "nl", "pt"],
)
def test_woocommerce_in_other_languages(shop, header):
    tee = product(
        shop,
        f"{header}\n1;variable;T;Tee;1;visible;;;1;;;;0,2;Talla;S\n"
        "2;variation;T-S;Tee S;1;visible;2030-03-01 0:00:00;2030-04-01 0:00:00;0;4,5;9;T;;Talla;S\n"
        "3;simple;H;Hat;1;hidden\n4;simple;C;Cap;-1;visible",
    )
    assert offers(tee) == [("2", {"Size": "S"}, 4.5, False)]
    assert (tee.regular_price, tee.details) == (9, {"Size": "S", "Weight": "0.2 kg"})
    assert header.split(";")[11] == shop.report.columns["parent"]


def test_a_translated_column_can_be_chosen_and_a_lookalike_is_a_plain_sheet(shop):
    text = "ID,Typ,Name,Veröffentlicht,Regulärer Preis,Kurzbeschreibung\n1,{},Hat,1,5,Cap"
    cap = product(shop, text.format("simple"), columns={"title": "Kurzbeschreibung"})
    assert (cap.title, cap.price) == ("Cap", 5)
    shop.read(text.format("Hüte"))
    assert shop.report.format == "CSV"


MAGENTO = (
    "sku,product_type,name,product_online,visibility,price,special_price,special_price_from_date,"
    "special_price_to_date,qty,is_in_stock,manage_stock,use_config_manage_stock,categories,"
    "configurable_variations,configurable_variation_labels\n"
)


@pytest.mark.parametrize(
    ("kind", "special", "price"),
    [("simple", 60, 50), ("simple", 0, 0), ("bundle", 60, 30), ("bundle", 0, 50)],
)
def test_magento_special_price(shop, kind, special, price):
    assert product(shop, f"{MAGENTO}A,{kind},Hat,1,Catalog,50,{special}").price == price


@pytest.mark.parametrize(
    "dates",
    [
        "2030-03-01 00:00:00,2030-03-31 00:00:00",
        "3/1/30,3/31/30",
        "01/03/2030,31/03/2030",
        "01.03.30,31.03.30",
        "2030/03/01,2030/03/31",
        '"Mar 1, 2030",31-Mar-30',
        '"3/1/30, 12:00 AM","3/31/30, 12:00 AM"',
        "47543,47573.99999",
    ],
)
def test_a_magento_sale_runs_through_its_last_day_however_it_is_written(shop, dates):
    row = shop.one(f"{MAGENTO}A,simple,Hat,1,Search,50,40,{dates}")
    assert (row["price"], price_changes(row)) == (50, [utc(2030, 3, 1), utc(2030, 4, 1)])


@pytest.mark.parametrize(
    ("cells", "available"),
    [("simple,0,0,0,1", False), ("simple,0,0,0,0", True), ("grouped,0,1,1,1", True)],
)
def test_magento_stock(shop, cells, available):
    kind, stock = cells.split(",", 1)
    assert product(shop, f"{MAGENTO}A,{kind},Hat,1,Search,5,,,,{stock}").available is available


@pytest.mark.parametrize(
    "written",
    ['"Shop/Men/Caps\\/Visors,Shop/Trending/Now/Hot"', "Shop/Men|Shop/Men/Caps\\/Visors"],
)
def test_magento_categories_start_at_a_root_of_any_name(shop, written):
    cap = product(shop, f"{MAGENTO}A,simple,Cap,1,Search,5,,,,,,,,{written}")
    assert cap.categories == ("Men", "Caps/Visors")


def test_magento_children(shop):
    text = (
        f'{MAGENTO}T,configurable,Tee,1,Search,1,,,,0,1,1,1,,"sku=S,eu=38|sku=M,eu=40",eu=Size\n'
        'U,configurable,Top,1,Search,,,,,0,0,1,1,,"sku=S,eu=38",eu=Size\n'
        "S,simple,Tee-S,1,Not Visible Individually,9,7,,,1,1\n"
        "M,simple,Tee-M,1,Not Visible Individually,-1,,,,1,1\n"
    )
    assert shop.refusal(text).startswith("5: the price '-1'")
    tee, top = products(shop, text, skip_bad_rows=True)
    assert offers(tee) == [("T/38", {"Size": "38"}, 7, True)]
    assert offers(top) == [("U/38", {"Size": "38"}, 7, False)]
    assert "repeated: line 4" in shop.refusal(f"{text}S,simple,Again")


BIGCOMMERCE = (
    "Item,ID,Name,SKU,Options,Inventory Tracking,Current Stock,Price,Retail Price,Sale Price,"
    "Is Visible,Internal Image URL (Export)\n"
)


@pytest.mark.parametrize(
    ("tracking", "stock"),
    [("none", [True] * 3), ("product", [False] * 3), ("variant", [True, False, None])],
)
def test_bigcommerce(shop, tracking, stock):
    tee = product(
        shop,
        f"{BIGCOMMERCE}Product,1,Tee,T,,{tracking},0,20,99,15,TRUE\n"
        'Variant,1,,A,"Type=Swatch|Name=Colour|Value=Red[#f00|#a00]\nType=Radio|Name=Cut|Value=V"'
        ",,2,,,0.00\n"
        "Variant,2,,B,Type=Swatch|Name=Colour|Value=Tan[#aa0],,0,30,,0.00\n"
        "Variant,3,,C,Type=Swatch|Name=Colour|Value=Sky,,,30,,25\n"
        "Video,1\nImage,1,,,,,,,,,,a.jpg\n",
    )
    assert offers(tee) == [
        ("A", {"Color": "Red", "Cut": "V"}, 15, stock[0]),
        ("2", {"Color": "Tan"}, 30, stock[1]),
        ("3", {"Color": "Sky"}, 25, stock[2]),
    ]
    assert (tee.title, tee.regular_price, tee.image) == ("Tee", 20, "a.jpg")


def test_a_bigcommerce_variant_needs_a_product_above_it(shop):
    text = f"{BIGCOMMERCE}Variant,1\nProduct,1,Tee"
    assert shop.refusal(text) == "2: the variant has no product above it"


GOOGLE = "id\titem group id\ttitle\tlink\timage link\tprice\t"


def test_a_google_text_feed_may_have_spaces_for_underscores(shop):
    text = (
        f"{GOOGLE}sale price\tsale price effective date\tavailability\tmaterial\tgtin\tmpn\n"
        "1\tT\tTee\t/\ta\t9 EUR\t5 EUR\t2030-03-01T00:00-0800/2030-03-31T23:59Z\tout of stock\tSilk"
        "\t0123\tX1\n2\tT\tTee\t/\ta\t8 EUR\t\t\tin stock\tWool\t0456\tX2"
    )
    assert price_changes(shop.one(text)) == [utc(2030, 3, 1, 8), utc(2030, 3, 31, 23, 59)]
    tee = product(shop, text)
    assert offers(tee) == [
        ("1", {"Material": "Silk"}, 5, False),
        ("2", {"Material": "Wool"}, 8, True),
    ]
    assert [(each.sku, each.barcode) for each in tee.variants] == [("1", "0123"), ("2", "0456")]
    assert (tee.currency, tee.details["MPN"]) == ("EUR", "X1, X2")


@pytest.mark.parametrize(
    ("cells", "department"),
    [
        ("male\tadult", "male"),
        ("female\tkids", "Girls"),
        ("unisex\tkids", "Kids"),
        ("male\ttoddler", "Toddler Boys"),
        ("\tnewborn", "Baby"),
    ],
)
def test_gender_and_age_group_say_who_wears_it(shop, cells, department):
    row = shop.one(f"{GOOGLE}gender\tage group\n1\t\tTee\t/\ta\t9 USD\t{cells}")
    assert row["details"]["Department"] == department


def test_openai_s_flags_and_sellers_are_no_details(shop):
    item = {"group_id": "T", "title": "Tee", "is_eligible_checkout": False, "seller_name": "Ann"}
    items = [
        item | {"item_id": "1", "is_eligible_search": True, "variant_dict": {"cut": "V"}},
        item | {"item_id": "2", "is_eligible_search": False, "variant_dict": {"cut": "U"}},
    ]
    tee = product(shop, "\n".join(map(json.dumps, items)))
    assert (offers(tee), tee.details) == ([("1", {"Cut": "V"}, None, None)], {"Cut": "V"})


def acp(amount, currency, **others):
    variant = {"id": "V", "title": "Tee", "price": {"amount": amount, "currency": currency}}
    return json.dumps({"id": "P", "variants": [variant | others]})


@pytest.mark.parametrize(("currency", "unit"), [("USD", 100), ("JPY", 1), ("KWD", 1000)])
def test_acp_amounts_are_minor_units(shop, currency, unit):
    others = {
        "list_price": {"amount": 2000, "currency": currency},
        "availability": {"status": "out_of_stock"},
        "barcodes": [{"type": "GTIN", "value": "0123"}],
        "media": [{"type": "video", "url": "v"}, {"type": "image", "url": "i"}],
    }
    tee = product(shop, acp(1250, currency, **others))
    assert (tee.price, tee.regular_price, tee.currency) == (1250 / unit, 2000 / unit, currency)
    assert (tee.title, tee.available, tee.sku, tee.barcode) == ("Tee", False, "V", "0123")
    assert (tee.image, tee.details) == ("i", {})


@pytest.mark.parametrize(("amount", "price"), [("1250", 12.5), (None, None)])
def test_an_acp_amount_may_be_text_or_missing(shop, amount, price):
    assert product(shop, acp(amount, "USD", variant_options=[])).price == price


def test_other_json_with_an_amount_is_in_whole_units(shop):
    assert product(shop, acp(12, "USD", sku="A").replace('"P"', '"P", "name": "Tee"')).price == 12
    assert "whole number of minor units" in shop.refusal(acp(12.5, "USD", variant_options=[]))
