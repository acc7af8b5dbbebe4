"""Why a product is on the page: which wish matched which words in which field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.belief import typed
from verbatim.belief.evidence import shelf_rows
from verbatim.belief.lexical import alternatives, posting_of
from verbatim.catalog.product import Product
from verbatim.dialogue.reply import Evidence
from verbatim.index.index import Index
from verbatim.language.wish import QUOTE, SHELF, WORD, Wish
from verbatim.lazy import lazy
from verbatim.text.normaliser import ABSENT, ListingReader
from verbatim.text.tokens import words

_MOST_WISHES = 40
_KNOWN_FROM_FIELDS = ("color", "brand", "category")


class Explainer:
    """Explains any number of products against one ledger."""

    def __init__(self, wishes: Sequence[Wish], index: Index) -> None:
        self._index = index
        self._reader = ListingReader(index.vocabulary.normaliser)
        chatter = index.vocabulary.chatter
        telling = [w for w in wishes if w.attribute != WORD or " ".join(w.terms) not in chatter]
        self._alternatives = {c[0].attribute for c in typed.choices(telling) if len(c) > 1}
        self._wishes = [
            (wish, self._verdict(wish), self._phrases(wish)) for wish in telling[-_MOST_WISHES:]
        ]

    def evidence(self, row: int, product: Product) -> tuple[Evidence, ...]:
        fields = [_Field(name, text, self._reader) for name, text in _fields(product)]
        found = []
        for wish, verdict, phrases in self._wishes:
            meets, breaks = (rows >> row & 1 for rows in verdict)
            places = (field.find(phrases) for field in fields if self._may_tell(wish, field))
            mentioned = any(rows >> row & 1 for _, rows in phrases)
            place = next(filter(None, places), None) if mentioned else None
            if wish.attribute == "budget" and product.price is not None:
                place = "price", f"{product.price:.2f}"
            elif (meets or breaks) and (place is None or (breaks and wish.wanted)):
                stated = self._index.facets.values(row).get(wish.attribute)
                place = (wish.attribute, ", ".join(stated)) if stated else place
            status = "missed" if breaks else "met" if meets or place else "unknown"
            if place and not (meets or breaks) and wish.attribute in _KNOWN_FROM_FIELDS:
                status = "unknown"  # Prose such as "also comes in black" proves nothing.
            # A stray word that a listing doesn't use is not worth a line.
            stray = wish.attribute in (WORD, QUOTE) and not (wish.firm and wish.wanted)
            if not stray or status != "unknown":
                found.append(Evidence(wish.attribute, wish.label, status, *place or ()))
        # Of "red or blue", a red product doesn't miss blue.
        met = {each.attribute for each in found if each.status == "met"} & self._alternatives
        return tuple(each for each in found if each.status == "met" or each.attribute not in met)

    def _verdict(self, wish: Wish) -> typed.Verdict:
        if wish.attribute == SHELF:
            return typed.Verdict(shelf_rows(wish, self._index)[0], 0)
        if wish.attribute == QUOTE:
            return typed.Verdict(0, 0)
        meeting, breaking = typed.verdict(wish, self._index)
        if wish.attribute == "category" and wish.wanted:
            return typed.Verdict(typed.type_rows([wish], self._index), 0)
        return typed.Verdict(meeting, breaking)

    def _phrases(self, wish: Wish) -> list[tuple[Sequence[str], int]]:
        """The runs of terms that would meet a wish, each with the rows that may hold it."""
        if not wish.terms or wish.attribute == "wearer":
            return []
        if wish.attribute == QUOTE:
            return [(wish.terms, self._index.words.posting(wish.terms[0]).rows)]
        runs = [wish.terms if wish.wanted else (ABSENT + wish.terms[0],)]
        if wish.wanted or not self._index.vocabulary.problems.isdisjoint(wish.terms):
            # Water-resistant may interest someone who insists on waterproof, but isn't that.
            kinds = ("synonym",) if wish.firm and wish.wanted else ("synonym", "related")
            runs += [terms for kind, terms in alternatives(wish, self._index) if kind in kinds]
        found: list[tuple[Sequence[str], int]] = [
            (terms, self._index.words.phrase(terms).rows) for terms in runs
        ]
        return [(runs[0], posting_of(wish, self._index).rows), *found[1:]] if wish.wanted else found

    def _may_tell(self, wish: Wish, field: _Field) -> bool:
        return field.name != "brand" or wish.attribute in ("brand", WORD)


class _Field:
    def __init__(self, name: str, text: str, reader: ListingReader) -> None:
        self.name = name
        self._text = text
        self._reader = reader

    @lazy
    def _terms(self) -> str:
        return f" {' '.join(self._reader.terms(self._text))} "

    def find(self, phrases: Sequence[tuple[Sequence[str], int]]) -> tuple[str, str] | None:
        """The field's name and its words for the first phrase that it holds."""
        for terms, _ in phrases:
            if f" {' '.join(terms)} " in self._terms:
                return self.name, self._spelling([term.lstrip(ABSENT) for term in terms], terms)
        return None

    def _spelling(self, plain: list[str], terms: Sequence[str]) -> str:
        spelt = words(self._text)
        stems = list(map(self._reader.normaliser.term, spelt))
        margin = int(plain != list(terms))  # A denial needs its "no" or its "free".
        for at in range(len(stems)):
            if stems[at : at + len(plain)] == plain:
                start, end = at, at + len(plain)
                free = spelt[end : end + 1] == ["free"]
                return " ".join(
                    spelt[max(start - (margin and not free), 0) : end + (margin and free)]
                )
        return " ".join(plain)


def _fields(product: Product) -> Iterator[tuple[str, str]]:
    yield "title", product.title
    yield "brand", product.brand
    yield "categories", " | ".join(product.categories[-2:])
    yield "details", " | ".join(product.details.values())
    yield "features", " | ".join(product.features)
    yield "description", product.description
