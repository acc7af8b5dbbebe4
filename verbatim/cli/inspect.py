"""`verbatim inspect`: what was understood of a catalog, and how well its products can be found."""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from verbatim import Index, Product
from verbatim.catalog.report import Report
from verbatim.cli.inspect_schema import schema_sections
from verbatim.cli.options import add_catalog_options, describe_catalog, open_index
from verbatim.cli.terminal import progress, safe, shortened, table
from verbatim.index.store.blocks import FORMAT
from verbatim.index.store.saved import SavedIndex

_FIELDS = (
    "title", "brand", "categories", "price", "features", "details",
    "description", "rating", "rating_count", "url", "image", "variants",
)  # fmt: skip
_DETAILS_SHOWN, _LOOKALIKES_SHOWN, _IDS_SHOWN = 8, 3, 3
_TEXT_WIDTH = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalog_argument(parser)


def add_catalog_argument(parser: argparse.ArgumentParser) -> None:
    """The catalog's options, for a command whose whole subject is the catalog."""
    parser.add_argument(
        "catalog",
        nargs="?",
        default=argparse.SUPPRESS,
        metavar="CATALOG",
        help="the same as --catalog",
    )
    add_catalog_options(parser)


def execute(arguments: argparse.Namespace) -> None:
    index = open_index(arguments)
    sections = [safe(describe_catalog(arguments, index))]
    with progress("inspecting"):
        if isinstance(index.origin, Report):
            sections += _reading(index.origin)
        elif isinstance(index.origin, SavedIndex):
            index.origin.verify()
            sections.append(table(list(_saved(index.origin, index)), labels=2))
        sections += _coverage(map(Product.from_row, index.rows()), len(index))
        sections += schema_sections(index)
        sections.append("\n".join(map(safe, _lookalikes(index))))
    print("\n\n".join(sections))


def _reading(report: Report) -> Iterator[str]:
    facts = [("format", report.format), *(("note", note) for note in report.notes)]
    if products := report.folded_products:
        made = f"{products:,} product{'s' if products > 1 else ''}"
        facts.append(("variants", f"{report.folded_rows:,} rows folded into {made}"))
    for label, columns in (("withheld", report.withheld), ("not read", report.unread)):
        facts += [(label if not at else "", column) for at, column in enumerate(columns)]
    if report.withheld or report.unread:
        facts.append(("", "(as money or bookkeeping; --detail NAME shows one to shoppers)"))
    if report.unpublished:
        facts.append(("unpublished", f"{report.unpublished:,} left out"))
    if report.skipped:
        facts.append(("bad rows", f"{report.skipped:,} left out"))
        facts += [("", problem) for problem in report.problems]
    yield table(facts, labels=2)
    if report.columns:
        yield table([("field", "read from"), *report.columns.items()], labels=2)


def _saved(saved: SavedIndex, index: Index) -> Iterator[tuple[str, str]]:
    yield "format", f"saved index, format {FORMAT}, every block intact"
    yield "fingerprint", saved.fingerprint
    yield (
        "derived tables",
        "current" if saved.is_current(index.snapshot.vocabulary) else "out of date",
    )
    if saved.extras:
        yield "vocabulary files", str(len(saved.extras))
    held = (row.get("withheld") for row in index.rows())
    if labels := sorted({label for each in held if isinstance(each, dict) for label in each}):
        yield "withheld", f"{', '.join(labels)} (as money; --detail NAME shows one to shoppers)"
    for name, embedding in saved.embeddings.by_name.items():
        yield "vectors", f"{name}, {embedding.probe.dimensions} dimensions"
        if embedding.missing:
            yield "", f"products still to be embedded: {len(embedding.missing):,}"


def _coverage(products: Iterable[Product], size: int) -> Iterator[str]:
    fields = dict.fromkeys(_FIELDS, 0)
    details: Counter[str] = Counter()
    stock: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for product in products:
        stock["products"][product.available] += 1
        for variant in product.variants:
            stock["variants"][variant.available] += 1
        details.update(product.details.keys())
        for field in _FIELDS:
            value = getattr(product, field)
            fields[field] += bool(value) or isinstance(value, float)  # A price of 0 is a price.
    yield _shares("field", fields.items(), size)
    if details:
        yield _shares("commonest details", details.most_common(_DETAILS_SHOWN), size)
    rows = [
        (label, *(f"{n:,}" for n in (counts.total(), counts[True], counts[False], counts[None])))
        for label, counts in stock.items()
    ]
    yield table([("stock", "in all", "in stock", "sold out", "unknown"), *rows])


def _shares(heading: str, counts: Iterable[tuple[str, int]], size: int) -> str:
    rows = [(shortened(name, _TEXT_WIDTH), f"{n:,}", f"{n / size:.1%}") for name, n in counts]
    return table([(heading, "products", "share"), *rows])


def _lookalikes(index: Index) -> Iterator[str]:
    """Products with the same category and the same card, which no answer can separate."""
    provenance = index.snapshot.provenance
    alike: dict[tuple[str, tuple[int, ...]], list[str]] = defaultdict(list)
    for category in sorted(provenance.categories):
        for row in reversed(provenance.category(category)):
            alike[category, provenance.card(row)].append(index.ids[row])
    groups = [(category, ids) for (category, _), ids in alike.items() if len(ids) > 1]
    if not groups:
        yield "Every product can be told apart by what the scripted customer could say."
        return
    count = sum(len(ids) for _, ids in groups)
    yield (
        f"{count:,} products ({count / len(index):.1%}) can't be told apart by what the scripted "
        "customer could say:"
    )
    yield "they share their category and every line of their card with another product."
    groups.sort(key=lambda group: -len(group[1]))
    for category, ids in groups[:_LOOKALIKES_SHOWN]:
        examples = ", ".join(ids[:_IDS_SHOWN]) + (", ..." if len(ids) > _IDS_SHOWN else "")
        yield f"  {len(ids):,} in {shortened(category, _TEXT_WIDTH)}: {examples}"
