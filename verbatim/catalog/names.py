"""What shops call their columns."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from verbatim.catalog.currencies import CURRENCY_CODES, currency_in
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.money import HUNDREDTHS
from verbatim.catalog.options import COLOR_NAMES, SIZE_NAMES, squeezed

SALE_PRICES = """saleprice specialprice discountedprice discountprice offerprice promoprice
    promotionalprice reducedprice"""
FORMER_PRICES = "regularprice listprice actualprice originalprice mrp"

# Each field's names as `key_of` gives them, best first.
_NAMES = {
    "id": """parentasin id productid itemid listingid handle urlhandle sku productsku itemsku
        skuid skucode sellersku asin productcode itemcode articlecode stockcode itemnumber itemno
        articlenumber articleno articleid productnumber productno partnumber styleid stylecode
        stylenumber uniqid uniqueid uuid uid pid objectid code skunumber idnumber reference ref
        artikelnummer artikelnr artnr referencia codigo gtin ean upc isbn""",
    "parent": """parent parentid parentsku parentproductid itemgroupid groupid productgroupid
        variantof""",
    "title": """title producttitle productname name itemname itemtitle listingtitle displayname
        productdisplayname prodname posttitle articlename product item article titel produktname
        artikelname artikel bezeichnung titre nom nombre titulo nome naam""",
    # What the shopper pays comes before what the product usually costs.
    "price": f"""{SALE_PRICES} finalprice sellingprice currentprice ourprice yourprice nowprice
        pricenow price variantprice productprice itemprice sellprice salesprice shopprice storeprice
        webprice onlineprice regularprice unitprice retailprice baseprice priceincltax priceinclvat
        pricetaxincluded minprice pricemin actualprice preis verkaufspreis vkbrutto vk
        prix precio prezzo preco prijs
        listprice originalprice mrp msrp rrp""",
    "brand": """brand brandname productbrand vendor store manufacturer maker designer brands
        manufacturername make company companyname marke
        hersteller marque marca merk""",
    "categories": """categories category categorypath categorytree productcategories
        productcategory productcategorytree categoryname typename breadcrumbs breadcrumb producttype
        producttypes googleproductcategory standardizedproducttype customproducttype type
        maincategory primarycategory catagory warengruppe
        mastercategory itemcategory itemtype taxonomy kategorie kategorien categorie
        categoria categorias""",
    "subcategory": """subcategory subcategories subcategoryname secondarycategory subsubcategory
        tertiarycategory articletype""",
    "description": """shortdescription summary description productdescription itemdescription
        longdescription fulldescription bodyhtml descriptionhtml body desc detaildesc postcontent
        aboutproduct about overview
        beschreibung descripcion descrizione descricao omschrijving""",
    "features": """features feature productfeatures keyfeatures bullets bullet bulletpoints
        bulletpoint featurebullets highlights producthighlight producthighlights aboutthisitem""",
    "rating": """averagerating avgrating rating productrating starrating stars ratingrate
        ratingaverage ratingvalue reviewscore aggregateratingratingvalue bewertung""",
    "rating_count": """ratingnumber ratingcount ratingscount numratings numberofratings
        noofratings totalratings reviewcount reviewscount numreviews numberofreviews totalreviews
        productratingcount aggregateratingreviewcount reviews""",
    "url": """url producturl link productlink permalink itemurl listingurl pageurl externalurl
        varianturl variantlink""",
    "image": """image imageurl imagelink imagesrc productimageurl productimage mainimage
        mainimageurl featuredimage baseimage images imageurls img imgurl imglink imurl photo photos
        photourl picture thumbnail variantimage variantimageurl bild""",
    "published": """published publishedononlinestore ispublished status poststatus productonline
        active isactive enabled visible isvisible visibility visibilityincatalog
        catalogvisibility iseligiblesearch enablesearch""",
    "color": COLOR_NAMES,
    "size": SIZE_NAMES,
    "department": "department gender targetgender productgender sex idealfor geschlecht",
    "material": "material materials",
    "tags": "tags tag producttags keywords collections collection",
    "details": """details productdetails attributes additionalattributes specifications specs
        properties options selectedoptions variantoptions""",
    "variants": "variants variations configurablevariations",
}
# A column may hold one of these besides a field above: a SKU is often the id too.
_OFFER_NAMES = {
    "sku": """variantsku sku productsku itemsku skucode sellersku skunumber skuid artikelnummer
        productcode itemcode articlecode stockcode itemnumber itemno articlenumber articleno
        productnumber productno artnr reference ref referencia codigo code""",
    "barcode": """variantbarcode variantbarcodes barcode barcodes gtin gtin13 gtin14 gtin12 gtin8
        ean ean13 eancode upc upccode upcean eanupc isbn isbn13 isbn10 gtinupceanorisbn""",
    "mpn": "mpn variantmpn manufacturerpartnumber mfrpartnumber mfgpartnumber partnumber",
    "variant_id": "variantid",
    "variant_image": "variantimage variantimageurl variantimagesrc variantphoto",
    "handle": "handle urlhandle urlkey slug",
    # A yes or a no comes before a count.
    "stock": """instock isinstock available isavailable availableforsale availability stockstatus
        availabilityavailable availabilitystatus availabilitystatusname inventorystatus soldout
        issoldout outofstock isoutofstock vorratig verfugbar auflager lieferbar enstock disponible
        disponibile opvoorraad variantinventoryqty inventoryquantity inventoryqty stock stockqty
        stockquantity stocklevel stockcount stockonhand currentstock inventory inventorycount
        inventorylevel totalinventory onhand qtyonhand quantityonhand qtyinstock quantityinstock
        unitsinstock qtyavailable quantityavailable availableqty availablequantity availablestock
        qty quantity bestand lagerbestand lager
        quantite cantidad existencias voorraad estoque""",
    "regular_price": """compareatprice variantcompareatprice compareprice compareat wasprice
        pricewas oldprice formerprice previousprice""",
    "sale_starts": """datesalepricestarts specialpricefromdate specialfromdate salepricestartdate
        dateonsalefrom salestartdate salestart salestarts salefrom""",
    "sale_ends": """datesalepriceends specialpricetodate specialtodate salepriceenddate
        dateonsaleto saleenddate saleend saleends saleto saleuntil""",
    "sale_dates": "salepriceeffectivedate",
    "currency": "currency currencycode pricecurrency pricecurrencycode",
    "weight_unit": "weightunit weightunits",
}
DETAIL_FIELDS = ("color", "size", "department", "material", "tags")
OFFER_FIELDS = tuple(_OFFER_NAMES)
FIELDS = (*_NAMES, *OFFER_FIELDS)
NO_COLUMN = "-"
"""What a caller chooses for a field that is not to be read."""

_RANKED, _RANKED_OFFERS = (
    {
        squeezed(name): (field, rank)
        for field, names in table.items()
        for rank, name in enumerate(names.split())
    }
    for table in (_NAMES, _OFFER_NAMES)
)
_NUMBERED_FIELDS = ("features", "image", "tags", "color", "material", "subcategory", "categories")
_BOOKKEEPING_WORDS = frozenset(
    re.findall(
        r"\w+",
        """id ids sku skus barcode gtin ean upc mpn asin slug handle index position unnamed row
        stock instock inventory qty quantity availability available backorders warehouse supplier
        sold sales orders grams shipping delivery fulfillment package packaging tax taxable
        vat price prices cost margin discount currency image images img photo photos thumbnail
        video videos url link links seo meta adwords ads custom date created updated modified
        timestamp published featured views review reviews ratings internal notes
        remarks reorder scraped crawled comments identifier destination""",
    )
)
# "Price (INR)", "Google Shopping / Gender", "g:price", "node.title"
_QUALIFIERS = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|^google shopping */|^g:"
    r"|^(?:node|product|fields|_source|offers|pricing|prices)\.",
    re.IGNORECASE,
)
# "price.amount", "brand.name", "price_usd", "priceInCents", "price.centAmount"
_VALUE_SUFFIX = re.compile(
    r"\.(?:name|title|value|amount|current|src|url|edges|nodes)$"
    rf"|(?<=price)(?:[\W_]*(?:in|amount|{CURRENCY_CODES}|{HUNDREDTHS})){{1,4}}$",
    re.IGNORECASE,
)
# Headers in one case have no word boundaries to go by: "numimages", "STOCKLEVEL".
_BOOKKEEPING_COMPOUND = re.compile(r"^stock(?!ing)|^seo|^shipping|.count$|images?$|url$")
_ROW_NUMBER = re.compile(r"(?:s|sl|sr|serial|line)?(?:no|nr|number)|sn|pos")
# A name may be put together from words: "Discounted Selling Price", "No. of User Ratings".
# Each usual name has the words of which it needs one, and all others must be plain ones.
_PLAIN_PRICE_WORDS = """price product item our shop online retail selling sell final current latest
    in incl inc including with vat tax gst gross amount value listed asking tag each launch
    launched"""
_PLAIN_RATING_WORDS = "user users customer product overall average avg mean star stars of"
_PHRASES = [
    (key, [set(words.split()) for words in needed], set(f"{plain} {' '.join(needed)}".split()))
    for key, plain, *needed in (
        ("price", _PLAIN_PRICE_WORDS, "price"),
        (
            "discountedprice",
            _PLAIN_PRICE_WORDS,
            "price",
            "sale discounted offer promo deal",
        ),
        ("discountedprice", _PLAIN_PRICE_WORDS, "price", "after", "discount"),
        ("originalprice", _PLAIN_PRICE_WORDS, "price", "original regular list listing market full"),
        ("originalprice", _PLAIN_PRICE_WORDS, "price", "before", "discount"),
        ("ratingcount", _PLAIN_RATING_WORDS, "rating ratings reviews", "count number no num total"),
        ("rating", f"{_PLAIN_RATING_WORDS} review out 5 score", "rating"),
    )
]
_OPTION = re.compile(r"(?:option|attribute|variation)(?:(\d+)(name|values?)?|(name|values?)(\d+))")
_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")


@lru_cache(maxsize=4096)
def key_of(column: str) -> str:
    """A column's name without its case, spacing, accents or qualifiers."""
    name = unicodedata.normalize("NFKD", column[:NAME_LENGTH]).casefold().strip()
    return squeezed(_QUALIFIERS.sub("", name.replace("(s)", "s").replace("#", "number")))


@lru_cache(maxsize=4096)
def keys_of(column: str) -> tuple[str, str]:
    """A column's key, and that of the thing whose value it holds: `price` for `price.amount`."""
    subject = _VALUE_SUFFIX.sub("", column[:NAME_LENGTH])
    is_known = key_of(subject) in _RANKED or key_of(subject) in _RANKED_OFFERS
    return key_of(column), key_of(subject) if is_known else _usual_name(subject)


def words_of(column: str) -> list[str]:
    """The words of a column's name, without their case or accents: `sellingPrice` has two."""
    return list(map(squeezed, _WORD.findall(column[:NAME_LENGTH])))


def field_of(column: str) -> str | None:
    return ranked_field_of(column)[0]


@lru_cache(maxsize=4096)
def ranked_field_of(column: str) -> tuple[str | None, int]:
    """The field that a column holds, and its rank among that field's names: lower is better."""
    for key in keys_of(column):
        if key in _RANKED:
            return _RANKED[key]
        stem = key.rstrip("0123456789")
        field, rank = _RANKED.get(stem.removesuffix("level"), (None, 0))
        if field in _NUMBERED_FIELDS:
            is_lower_level = field == "categories" and key[len(stem) :] != "1"
            return ("subcategory" if is_lower_level else field), rank
    return None, 0


def ranked_offer_field_of(column: str) -> tuple[str | None, int]:
    """The same for `OFFER_FIELDS`."""
    return next(filter(None, map(_RANKED_OFFERS.get, keys_of(column))), (None, 0))


def option_of(column: str) -> tuple[str, str] | None:
    """For "Option1 Name" and its like: the number, and `name`, `value` or `values`."""
    match = _OPTION.fullmatch(key_of(column))
    return (match[1] or match[4], match[2] or match[3] or "value") if match else None


@lru_cache(maxsize=4096)
def is_bookkeeping(column: str) -> bool:
    """Is this column about running the shop, and not about the product?"""
    words = words_of(_QUALIFIERS.sub("", column[:NAME_LENGTH]))
    if not words or column.startswith(("_", "@")) or _ROW_NUMBER.fullmatch(key_of(column)):
        return True
    return bool(_BOOKKEEPING_WORDS.intersection(words) or _BOOKKEEPING_COMPOUND.search(words[0]))


def label_of(column: str) -> str:
    """A column's name as a detail's: `sleeve_length` is `Sleeve Length`."""
    name = re.sub(r"^Google Shopping */|^g:| \(\d+\)$", "", column)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name).split()
    return " ".join(
        word.capitalize() if name.isupper() or word.islower() else word for word in words
    )


def _usual_name(column: str) -> str:
    name = _QUALIFIERS.sub("", column)
    words = {word for word in words_of(name) if not currency_in(word)}
    for key, needed, allowed in _PHRASES:
        if words <= allowed and all(map(words.intersection, needed)):
            return key
    return key_of(column)
