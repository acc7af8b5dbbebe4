"""The two options that every shop has, under the names that shops give them."""

from __future__ import annotations

import unicodedata

COLOR_NAMES = """color colour colors colours primarycolor primarycolour basecolor basecolour
    colorname colourname productcolor productcolour variantcolor availablecolors availablecolours
    farbe couleur colore kleur variantcolour colorway colourway farben couleurs coloris colori
    colores kleuren cor cores kolor farg farge farve vari barva szin culoare renk цвет 色 颜色
    顏色 カラー 색상"""
SIZE_NAMES = """size sizes sizename productsize variantsize availablesizes sizesavailable grosse
    groesse taille talla taglia maat grossen tailles pointure tallas talle tamano taglie maten
    tamanho rozmiar storlek størrelse koko velikost meret marime beden размер サイズ 尺码 尺寸
    사이즈"""


def squeezed(name: str) -> str:
    """A name without its case, spacing or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


_USUAL_NAMES = {
    squeezed(name): usual
    for usual, names in (("Color", COLOR_NAMES), ("Size", SIZE_NAMES))
    for name in names.split()
}


def option_name(name: str) -> str:
    """`Color` or `Size` for any of their names; any other name as it is."""
    return name if name in ("Color", "Size") else _USUAL_NAMES.get(squeezed(name), name)
