"""What shops call their columns."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from verbatim.catalog.money import CURRENCY_CODES, HUNDREDTHS

# Each field's names as `key_of` gives them, best first.
_NAMES = {
    "id": """parentasin id productid itemid listingid handle urlhandle sku productsku itemsku
        skuid skucode sellersku asin productcode itemcode articlecode stockcode itemnumber itemno
        articlenumber articleno articleid productnumber productno partnumber styleid stylecode
        stylenumber uniqid uniqueid uuid uid pid objectid code skunumber idnumber reference ref
        artikelnummer artnr referencia codigo gtin ean upc isbn""",
    "parent": """parent parentid parentsku parentproductid itemgroupid groupid productgroupid
        variantof""",
    "title": """title producttitle productname name itemname itemtitle listingtitle displayname
        productdisplayname prodname posttitle articlename product item article titel produktname
        artikelname bezeichnung titre nom nombre titulo nome naam""",
    # What the shopper pays comes before what the product usually costs.
    "price": """saleprice specialprice discountedprice discountprice offerprice finalprice
        sellingprice currentprice price variantprice productprice itemprice regularprice unitprice
        retailprice baseprice priceincltax priceinclvat pricetaxincluded minprice pricemin
        listprice actualprice originalprice mrp msrp rrp preis prix precio prezzo preco prijs""",
    "brand": """brand brandname productbrand vendor store manufacturer maker designer marke
        hersteller marque marca merk""",
    "categories": """categories category categorypath categorytree productcategories
        productcategory productcategorytree categoryname breadcrumbs breadcrumb producttype
        producttypes googleproductcategory standardizedproducttype customproducttype type
        maincategory mastercategory itemcategory taxonomy kategorie kategorien categorie
        categoria categorias""",
    "subcategory": "subcategory subcategories subcategoryname subsubcategory articletype",
    "description": """shortdescription summary description productdescription itemdescription
        longdescription fulldescription bodyhtml descriptionhtml body desc detaildesc postcontent
        beschreibung descripcion descrizione descricao omschrijving""",
    "features": """features feature productfeatures keyfeatures bullets bullet bulletpoints
        bulletpoint featurebullets highlights producthighlight producthighlights aboutthisitem""",
    "rating": """averagerating avgrating rating productrating starrating stars ratingrate
        ratingaverage ratingvalue reviewscore aggregateratingratingvalue bewertung""",
    "rating_count": """ratingnumber ratingcount ratingscount numratings numberofratings
        noofratings totalratings reviewcount reviewscount numreviews numberofreviews totalreviews
        productratingcount aggregateratingreviewcount reviews""",
    "url": "url producturl link productlink permalink itemurl listingurl pageurl externalurl",
    "image": """image imageurl imagelink imagesrc productimageurl productimage mainimage
        mainimageurl featuredimage baseimage images imageurls img imgurl imurl photo photos
        photourl picture thumbnail variantimage variantimageurl bild""",
    "published": """published publishedononlinestore ispublished status poststatus productonline
        active isactive enabled visible isvisible visibility visibilityincatalog
        catalogvisibility""",
    "color": """color colour colors colours primarycolor primarycolour basecolor basecolour
        colorname colourname productcolor productcolour variantcolor availablecolors
        availablecolours farbe couleur colore kleur""",
    "size": """size sizes sizename productsize variantsize availablesizes sizesavailable grosse
        groesse taille talla taglia maat""",
    "department": "department gender targetgender productgender sex idealfor geschlecht",
    "material": "material materials",
    "tags": "tags tag producttags keywords collections collection",
    "details": """details productdetails attributes additionalattributes specifications specs
        properties options selectedoptions""",
    "variants": "variants variations configurablevariations",
}
FIELDS = tuple(_NAMES)
NO_COLUMN = "-"
"""What a caller chooses for a field that is not to be read."""

_RANKED = {
    name: (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split())
}
_NUMBERED_FIELDS = ("features", "image", "tags", "color", "material", "subcategory", "categories")
_BOOKKEEPING_WORDS = frozenset(
    re.findall(
        r"\w+",
        """id ids sku skus barcode gtin ean upc mpn asin slug handle index position unnamed row
        stock instock inventory qty quantity availability available backorders warehouse supplier
        sold sales weight weights grams shipping delivery fulfillment package packaging tax taxable
        vat price prices cost margin discount currency image images img photo photos thumbnail
        video videos url link links seo meta adwords ads custom date created updated modified
        timestamp published featured views num review reviews rating ratings internal notes
        remarks comments identifier destination""",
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
_OPTION = re.compile(r"(?:option|attribute|variation)(?:(\d+)(name|values?)?|(name|values?)(\d+))")
_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_LONGEST_NAME = 200


@lru_cache(maxsize=4096)
def key_of(column: str) -> str:
    """A column's name without its case, spacing, accents or qualifiers."""
    name = unicodedata.normalize("NFKD", column[:_LONGEST_NAME]).casefold().strip()
    spelled_out = name.replace("(s)", "s").replace("#", "number")
    return "".join(filter(str.isalnum, _QUALIFIERS.sub("", spelled_out)))


def field_of(column: str) -> str | None:
    return ranked_field_of(column)[0]


def ranked_field_of(column: str) -> tuple[str | None, int]:
    """The field that a column holds, and its rank among that field's names: lower is better."""
    for key in (key_of(column), key_of(_VALUE_SUFFIX.sub("", column[:_LONGEST_NAME]))):
        if key in _RANKED:
            return _RANKED[key]
        stem = key.rstrip("0123456789")
        field, rank = _RANKED.get(stem.removesuffix("level"), (None, 0))
        if field in _NUMBERED_FIELDS:
            is_lower_level = field == "categories" and key[len(stem) :] != "1"
            return ("subcategory" if is_lower_level else field), rank
    return None, 0


def option_of(column: str) -> tuple[str, str] | None:
    """For "Option1 Name" and its like: the number, and `name`, `value` or `values`."""
    match = _OPTION.fullmatch(key_of(column))
    return (match[1] or match[4], match[2] or match[3] or "value") if match else None


@lru_cache(maxsize=4096)
def is_bookkeeping(column: str) -> bool:
    """Is this column about running the shop, and not about the product?"""
    words = [word.lower() for word in _WORD.findall(_QUALIFIERS.sub("", column[:_LONGEST_NAME]))]
    if not words or column.startswith(("_", "@")):
        return True
    return bool(_BOOKKEEPING_WORDS.intersection(words) or _BOOKKEEPING_COMPOUND.search(words[0]))


def label_of(column: str) -> str:
    """A column's name as a detail's: `sleeve_length` is `Sleeve Length`."""
    name = re.sub(r"^Google Shopping */|^g:|\([\w.]*metafields[^()]*\)| \(\d+\)$", "", column)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name).split()
    return " ".join(
        word.capitalize() if name.isupper() or word.islower() else word for word in words
    )
