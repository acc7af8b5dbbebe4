"""WooCommerce's headers in German, French, Spanish, Italian, Dutch and Portuguese."""

from __future__ import annotations

import re

from verbatim.catalog.mapping.measures import WEIGHT, without_unit
from verbatim.catalog.names import key_of

# The translations have changed between releases, so a language may have several.
_TRANSLATIONS = {
    "Type": "Typ | Tipo",
    "SKU": "Artikelnummer | UGS | COD | REF",
    "GTIN, UPC, EAN, or ISBN": """GTIN UPC EAN oder ISBN | GTIN UPC EAN ou ISBN
        | GTIN UPC EAN o ISBN | GTIN UPC EAN of ISBN""",
    "Name": "Nom | Nombre | Nome | Naam",
    "Published": "Veröffentlicht | Publié | Publicado | Pubblicato | Gepubliceerd",
    "Visibility in catalog": """Visibility in catalogue | Sichtbarkeit im Katalog
        | Katalogsichtbarkeit | Visibilité dans le catalogue | Visibilidad en el catálogo
        | Visibilità nel catalogo | Zichtbaarheid in catalogus | Visibilidade no catálogo""",
    "Short description": """Kurzbeschreibung | Description courte | Descripción corta
        | Breve descrizione | Korte beschrijving | Korte omschrijving | Descrição curta""",
    "Description": "Beschreibung | Descripción | Descrizione | Beschrijving | Descrição",
    "Date sale price starts": """Datum, an dem Angebotspreis beginnt | Date de début de promo
        | Día en que empieza el precio rebajado | Data di partenza del prezzo in saldo
        | Data inizio offerta | Startdatum actieprijs | Data de preço promocional começa em""",
    "Date sale price ends": """Datum, an dem Angebotspreis endet | Date de fin de promo
        | Día en que termina el precio rebajado | Termine data del prezzo di vendita
        | Data fine offerta | Einddatum actieprijs | Data de preço promocional termina em""",
    "In stock?": """Vorrätig? | En stock ? | ¿En inventario? | ¿Existencias? | Op voorraad?
        | Em estoque? | Em stock?""",
    "Stock": "Lager | Bestand | Lagerbestand | Inventario | Magazzino | Voorraad | Estoque",
    "Backorders allowed?": """Lieferrückstande erlaubt?
        | Autoriser les commandes de produits en rupture ?
        | ¿Permitir reservas de productos agotados? | Abilita gli ordini arretrati?
        | Nabestellingen toestaan? | São permitidas encomendas?""",
    "Sale price": """Angebotspreis | Tarif promo | Precio rebajado | Prezzo in offerta | Actieprijs
        | Preço promocional""",
    "Regular price": """Regulärer Preis | Normaler Preis | Tarif régulier | Precio normal
        | Prezzo di listino | Reguliere prijs | Preço | Preço normal""",
    "Categories": "Kategorien | Categorías | Categorie | Categorieën",
    "Tags": "Schlagwörter | Schlagworte | Étiquettes | Etiquetas | Etichette",
    "Images": "Bilder | Imágenes | Immagine | Immagini | Afbeeldingen | Imagens",
    "Parent": "Übergeordnetes Produkt | Superior | Genitore | Hoofd | Ascendente",
    "External URL": "Externe URL | URL externe | URL externa | URL esterna",
    "Brand": "Brands | Marken | Marques | Marcas | Marchi | Merken",
}
_ENGLISH = {
    key_of(name): english for english, names in _TRANSLATIONS.items() for name in names.split("|")
}
# "Attribut 1 Wert(e)", "Nom de l'attribut 1", "Waarde eigenschap 1"
_ATTRIBUTE = re.compile(r"([a-z]*)(?:att?ribut[eo]?|eigenschap)(\d+)([a-z]*)")
_NAME = ("name", "nom", "naam")
_VALUES = ("wert", "val", "waarde")


def in_english(column: str) -> str:
    """The exporter's English name for a column; any other column's own."""
    key = key_of(column)
    if attribute := _ATTRIBUTE.fullmatch(key):
        words = attribute[1] + attribute[3]
        if words.startswith(_NAME + _VALUES):
            return f"Attribute {attribute[2]} {'name' if words.startswith(_NAME) else 'value(s)'}"
    name, unit = without_unit(column)
    return f"{WEIGHT} ({unit})" if name == WEIGHT and unit else _ENGLISH.get(key, column)
