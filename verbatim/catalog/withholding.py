"""Which details are withheld from shoppers, because their figures look like money.

A shop's sheet holds its costs and margins under any name at all. So a column of figures is shown
only if it reads as a measure or a count, by its name, its notation and how it goes with the price.
"""

from __future__ import annotations

import re
import statistics
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from verbatim.catalog.currencies import currency_in
from verbatim.catalog.lenient import amount
from verbatim.catalog.limits import NAME_LENGTH
from verbatim.catalog.names import DETAIL_FIELDS, field_of, words_of
from verbatim.catalog.options import squeezed
from verbatim.catalog.report import listed
from verbatim.errors import VerbatimError

Stated = tuple[str, str, float | None]
"""A detail's label, one of its values, and the price of what has that value."""

_MONEY_WORDS = re.compile(
    r"cogs?|costs?|profits?|\w*margins?|markups?|wholesale|trade|landed|landing|dealer|reseller"
    r"|distributor|purchase|purchased|buy|buying|bought|paid|fees?|commissions?|rebates?|revenue"
    r"|turnover|earnings|income|payout|royalty|duty|freight|deposit|surcharge|spend|gp|cp|ek|vk"
    r"|fob|cif|exw|map|msrp|rrp|uvp|roi|einkauf\w*|\w*preis|\w*kosten|marge[n]?|gewinn|aufschlag"
    r"|takings|proceeds|expenses?|overheads?|charges|savings|wages|contribution|erlos|frais|gastos"
    r"|achat|cout|prix|coste?o?|compra|custo|lucro|margem|acquisto|inkoop\w*|winst|zakup\w*"
)
_QUANTITY_WORDS = re.compile(
    r"(?:year|page|inch|inche|size|screen|display|length|width|height|depth|diameter|thickness"
    r"|weight|volume|capacity|power|watt|wattage|volt|voltage|speed|frequency|ram|rom|memory"
    r"|storage|ssd|hdd|core|thread|battery|camera|megapixel|pixel|resolution|zoom|age|vintage|abv"
    r"|alcohol|proof|carat|karat|calorie|protein|fat|sugar|sodium|fib(?:er|re)|carb|carbohydrate"
    r"|serving|piece|pack|count|seat|door|player|bedroom|bathroom|room|cylinder|gear|horsepower"
    r"|hp|bhp|torque|engine|displacement|mileage|mile|mpg|range|area|duration|runtime|hour|minute"
    r"|day|month|warranty|rating|score|point|star|rank|edition|version|generation|model|spf|ph"
    r"|gauge|denier|ply|waist|chest|inseam|lumen|aperture|density|temperature|percent|ratio|gram"
    r"|gm|kg|lb|oz|ml|lit(?:er|re)|mm|cm|km|cc|gb|tb|mb|mp|mah|[gmk]?hz|rpm|dpi|sqft"
    r"|jahr|jahrgang|seiten|lange|breite|hohe|tiefe|annee|ano|anno|paginas|largeur|hauteur)s?"
)
_FIGURE = re.compile(
    r"[-+−(]?(?P<before>[^\d]{0,5}?) ?[-−]?(?P<whole>\d{1,3}(?:[., '’\xa0\u202f]\d\d\d?)*?"
    r"(?:[., '’\xa0\u202f]\d{3})|\d{1,15})(?:[.,](?P<decimals>\d+))?(?:[.,]-)?"
    r"\)?(?P<after>\D{0,16})"
)
_NEVER_MONEY = ("Weight", "MPN", "Barcode")
_VALUES_WEIGHED = 2_000
_ENOUGH_TO_CORRELATE = 8


class _Figure(NamedTuple):
    value: float
    decimals: str
    marks: str
    """Whatever is written beside the number."""
    price: float | None


def money_labels(stated: Iterable[Stated]) -> set[str]:
    """The labels whose values look like money."""
    columns: defaultdict[str, list[tuple[str, float | None]]] = defaultdict(list)
    for label, text, price in stated:
        columns[label].append((text, price))
    return {
        label
        for label, cells in columns.items()
        if label not in _NEVER_MONEY
        and field_of(label) not in DETAIL_FIELDS
        and _is_money(label, cells[:: len(cells) // _VALUES_WEIGHED + 1])
    }


def withhold_money(rows: Sequence[dict[str, Any]]) -> set[int]:
    """Move such details to `withheld`, in stored rows. Returns the places of those that changed."""
    labels = money_labels(stated for row in rows for stated in _stated_in(row))
    changed = set()
    for at, row in enumerate(rows if labels else ()):
        holders = list(_holders(row))
        # Amounts that are the very prices, such as a gift card's, are what shoppers choose by.
        variants = [holder for holder, key in holders if key == "options"]
        hidden = labels - {
            label
            for label in labels
            if variants
            and all(amount(v["options"].get(label)) == v.get("price", 0) for v in variants)
        }
        for holder, key in holders:
            for label in [label for label in holder[key] if label in hidden]:
                holder.setdefault("withheld", {})[label] = holder[key].pop(label)
                changed.add(at)
    return changed


def publish(rows: Sequence[dict[str, Any]], names: Collection[str], file_name: str) -> set[int]:
    """Move the details with these names back. Returns the places of the rows that changed."""
    wanted = {squeezed(name): name for name in names}
    missing, changed = dict(wanted), set()
    for at, row in enumerate(rows if names else ()):
        for holder, key in _holders(row):
            held = holder["withheld"] if isinstance(holder.get("withheld"), dict) else {}
            for label in [label for label in held if squeezed(label) in wanted]:
                holder[key][label] = held.pop(label)
                changed.add(at)
                if not held:
                    del holder["withheld"]
            for label in holder[key] if missing else ():
                missing.pop(squeezed(label), None)
    if missing:
        cause = f"the saved index has no detail {listed(list(missing.values()))}"
        raise VerbatimError(f"{file_name}: {cause}; index the catalog again with --detail")
    return changed


def _is_money(label: str, cells: Sequence[tuple[str, float | None]]) -> bool:
    figures = [figure for text, price in cells if (figure := _figure(text, price))]
    words = words_of(label)
    is_a_quantity = any(map(_QUANTITY_WORDS.fullmatch, words))
    if any(map(_MONEY_WORDS.fullmatch, words)):
        amounts = [f for f in figures if not (is_a_quantity and f.marks) or _has_currency(f.marks)]
        return any(each.value > 1 or each.decimals for each in amounts)
    if sum(_has_currency(each.marks) for each in figures) * 2 >= len(cells):
        return True
    bare = [each for each in figures if not each.marks]
    if len(bare) * 2 < len(cells) or all(f.value in (0, 1) and not f.decimals for f in bare):
        return False
    if _has_currency(" ".join(words) + re.sub(r"\w", "", label)):
        return True
    if is_a_quantity:
        return False
    is_plural = bool(words and re.search(r"[^sui]s$", words[-1]))  # "Drawers", "Capsules".
    is_a_count = is_plural and not any(each.decimals.strip("0") for each in bare)
    return _has_cents(bare) or _follows_the_price([f for f in bare if f.value], is_a_count)


def _has_currency(text: str) -> bool:
    return bool(text and currency_in(text.lower().replace("pounds", "")))  # Mostly a weight.


def _has_cents(figures: Sequence[_Figure]) -> bool:
    """Measures drop a last zero, so `2.50` is money. So is `2.53`, unless the price dwarfs it."""
    with_cents = [each for each in figures if len(each.decimals) >= 2]
    if len(with_cents) * 10 < len(figures):
        return False
    shares = [each.value / each.price for each in with_cents if each.price]
    is_padded = any(each.decimals.endswith("0") for each in with_cents)
    return is_padded or not shares or statistics.median(shares) >= 0.01


def _follows_the_price(figures: Sequence[_Figure], is_a_count: bool) -> bool:
    """A cost or a profit is a fair part of the price, and rises with it."""
    pairs = [(each.value, each.price) for each in figures if each.price]
    if not pairs:
        return False
    values, prices = zip(*pairs, strict=True)
    shares = sorted(value / price for value, price in pairs)
    low, usual, high = (shares[int(len(shares) * at)] for at in (0.1, 0.5, 0.9))
    correlation = _rank_correlation(values, prices)
    if len(set(prices)) >= 5 and high < low * 1.25 and correlation > 0.9:
        return True  # A commission, a tax, or the price in another currency.
    if is_a_count or (all(1900 <= value <= 2100 for value in values) and usual > 0.9):
        return False
    if len(pairs) >= _ENOUGH_TO_CORRELATE:
        return usual >= 0.05 and correlation > (0.3 if usual <= 1 else 0.8)
    # A few rows prove little, so all but small counts are taken for money if they could be.
    if usual > 1:
        return len(pairs) > 2 and high < min(3, low * 1.5) and correlation > 0.9
    return usual >= 0.1 and (correlation > 0.9 or max(values) > 12 or usual >= 0.25)


def _rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[int]:
        places = {value: place for place, value in enumerate(sorted(values))}
        return [places[value] for value in values]

    try:
        return statistics.correlation(ranks(first), ranks(second))
    except statistics.StatisticsError:  # One of them never varies.
        return 0.0


def _figure(text: str, price: float | None) -> _Figure | None:
    if len(text) > NAME_LENGTH or not (match := _FIGURE.fullmatch(text)):
        return None
    whole, decimals = re.sub(r"\D", "", match["whole"]), match["decimals"] or ""
    if match["whole"][:2] in ("0.", "0,"):
        whole, decimals = "0", whole[1:]
    marks = f"{match['before']} {match['after']}".strip()
    return _Figure(float(f"{whole}.{decimals}"), decimals, marks, price)


def _holders(row: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """The row and each variant, with the key under which it has details."""
    variants = row["variants"] if isinstance(row.get("variants"), list) else []
    for holder, key in ((row, "details"), *((variant, "options") for variant in variants)):
        if isinstance(holder, dict) and isinstance(holder.get(key), dict):
            yield holder, key


def _stated_in(row: dict[str, Any]) -> Iterator[Stated]:
    for holder, key in _holders(row):
        price = amount(holder.get("price", row.get("price")))
        for label, value in holder[key].items():
            yield from ((label, text, price) for text in str(value).split(", "))
