"""The things that a shopper could truthfully say of a product."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from verbatim.catalog.product import Product
from verbatim.evaluation.shoppers.naming import Usage, stem, title_phrases, without_brand
from verbatim.evaluation.shoppers.phrases import Phrase, phrases
from verbatim.evaluation.shoppers.wordlists import meanings, words
from verbatim.evaluation.stress import plain

_YES, _NO = ("yes", "true"), ("no", "false", "none", "n a")
_SHORT = 4  # Words in a detail's name, or in its value.
_TERMS_NOTICED = 3  # Later ones are mostly there for search engines.
_HEADROOM = (1.05, 1.25, 1.5)


class Clue(NamedTuple):
    """One true thing: its topic, ways to say it, and the listing's own words for it.

    `last_resort` is a way to say it when every other would quote the listing.
    """

    topic: str
    sayings: tuple[str, ...]
    source: str = ""
    last_resort: str = ""


def clues_to(product: Product, usage: Usage) -> list[Clue]:
    """Every clue, once. The first is the product's kind."""
    kind = usage.kind_of(product)
    found = [
        _kind(kind),
        *_paraphrased(product),
        *_terms(product, kind, usage),
        *_parts(product, kind),
        *_specs(product),
        *_particulars(product),
    ]
    return list({(clue.topic, clue.sayings): clue for clue in found}.values())


def _kind(kind: tuple[str, ...]) -> Clue:
    name = " ".join(kind) or "thing"
    sayings = meanings()[name].sayings if name in meanings() else (name,)
    return Clue("kind", tuple(map(_with_article, sayings)), name, _with_article(name.split()[-1]))


def _with_article(name: str) -> str:
    if name.endswith("s") and not name.endswith("ss") and " of " not in name:
        return f"some {name}"
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


def _paraphrased(product: Product) -> Iterator[Clue]:
    """Clues with a known meaning, each from the fields that can be trusted on its topic."""
    title, shelves = title_phrases(product), _read(product.categories[-2:], product)
    bullets = _read(product.features, product)
    stated = (key if plain(value) in _YES else value for key, value in product.details.items())
    details = _read(stated, product)

    def first_with(topic: str, *fields: list[Phrase]) -> list[Clue]:
        return next(filter(None, (_on(topic, field) for field in fields)), [])

    def detail(*names: str) -> list[Phrase]:
        return _read([_detail(product, *names)], product)

    wearers = first_with("wearer", detail("department"), title, _read(product.categories, product))
    if len({clue.sayings for clue in wearers}) == 1:
        yield wearers[0]
    # A bullet's colours and styles are often those of something to wear with the product.
    yield from first_with("color", detail("color", "colour") or title)
    yield from first_with("material", detail("material") or title, bullets)[:1]
    yield from _on("style", title + shelves + details)
    for topic in ("quality", "use"):
        yield from _on(topic, title + shelves + details + bullets)


def _terms(product: Product, kind: tuple[str, ...], usage: Usage) -> list[Clue]:
    """The title's other words, two at a time. Rare ones count only when there are no others."""
    said = set(map(stem, [*kind, *plain(product.brand).split()]))
    terms = []
    for phrase in title_phrases(product):
        left = [
            word for word in phrase.words if stem(word) not in said and not usage.is_maker(word)
        ]
        if not (phrase.meaning or phrase.denied):
            said.update(map(stem, left))
            terms += [left[max(end - 2, 0) : end] for end in range(len(left), 0, -2)]
    shared = [common for term in terms if (common := list(filter(usage.is_shared, term)))]
    return [_as_listed("term", term) for term in shared or terms][:_TERMS_NOTICED]


def _parts(product: Product, kind: tuple[str, ...]) -> Iterator[Clue]:
    """What a bullet names and nothing more, or says that the product has."""
    for bullet in product.features:
        whole = tuple(plain(bullet).split())
        for phrase in _read([bullet], product):
            is_named = phrase.words == whole or _is_had(phrase)
            is_new = not (phrase.meaning or phrase.denied or set(phrase.words) & set(kind))
            if is_named and is_new and len(phrase.words) in (2, 3):
                yield _as_listed("part", phrase.words[-2:])


def _is_had(phrase: Phrase) -> bool:
    lead_in = phrase.lead_in - {"a", "an"}
    return bool(lead_in) and lead_in <= words("having")


def _specs(product: Product) -> Iterator[Clue]:
    """Short details that no other topic covers, such as a voltage."""
    for key, value in product.details.items():
        name, said = plain(key), plain(value)
        is_short = 0 < len(name.split()) <= _SHORT and 0 < len(said.split()) <= _SHORT
        is_covered = any(phrase.meaning for phrase in phrases(key if said in _YES else value))
        if is_short and not (is_covered or said in _NO or words("bookkeeping") & set(name.split())):
            yield Clue("spec", (_spec(name, value.strip().lower()),), said)


def _spec(name: str, value: str) -> str:
    if value in _YES:
        return f"the {name} option"
    return f"{value} for the {name}" if any(map(str.isdigit, value)) else value


def _particulars(product: Product) -> Iterator[Clue]:
    sizes = [size.strip().lower() for size in _detail(product, "size").split(",")]
    if sizes := [size for size in sizes if len(size.split()) == 1]:
        yield Clue("size", tuple(sizes))
    if product.brand.strip():
        yield Clue("brand", (product.brand.strip(),))
    if product.price:
        limits = (_rounded_up(product.price * headroom) for headroom in _HEADROOM)
        yield Clue("budget", tuple(map(str, limits)))


def _rounded_up(amount: float) -> int:
    """To a figure that a person would name: 8, 35, 150."""
    step = max(10 ** len(str(int(amount / 2))) // 20, 1)
    return math.ceil(amount / step) * step


def _as_listed(topic: str, run: Sequence[str]) -> Clue:
    """A clue of one or two words that have no paraphrase."""
    source = " ".join(run)
    return Clue(topic, (source,), source, f"{run[1]} ({run[0]})" if len(run) == 2 else "")


def _on(topic: str, found: list[Phrase]) -> list[Clue]:
    return [
        Clue(topic, phrase.meaning.sayings, " ".join(phrase.words))
        for phrase in found
        if phrase.meaning and phrase.topic == topic and not phrase.denied
    ]


def _read(texts: Iterable[str], product: Product) -> list[Phrase]:
    return [phrase for text in texts for phrase in phrases(without_brand(text, product))]


def _detail(product: Product, *names: str) -> str:
    return next((value for key, value in product.details.items() if plain(key) in names), "")
