"""Tagging a message with all that the vocabulary and the catalog's schema know of its words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verbatim.index.details import YES
from verbatim.index.facts import NOUN
from verbatim.index.snapshot import Snapshot
from verbatim.language.context import Context
from verbatim.language.lattice import CLAUSE_MARKS, CUES, Lattice, Span
from verbatim.language.names import codes, labels
from verbatim.language.numbers import numbers
from verbatim.language.repairs import repaired
from verbatim.text.attributes import FLAG, TYPE, WEARER, attribute_named
from verbatim.text.sizes import size_code
from verbatim.text.tokens import GLUED, Token, is_word, tokens
from verbatim.text.vocabulary import Concept

_SIGNS = frozenset("$€£₹¥")
_DEGREES = ("ADJECTIVE", "COMPARATIVE", "SUPERLATIVE")
_PLACES = {"last": -1, "former": 1, "latter": -1}
_GRAMMAR = frozenset((*CUES, "CAP", "FLOOR", "ROUGH", "CURRENCY", "MONEY", "SIZING", "ONE"))
_RECENT_WISHES = 50
_MOST_TOKENS = 600


class Sentence:
    """A message's tokens, and the lattice of their readings. `words` and `terms` run in step."""

    def __init__(self, text: str, context: Context) -> None:
        index = context.index
        found = tokens(text)
        # The start and end of a very long message say what it is about.
        found[_MOST_TOKENS // 2 : max(len(found) - _MOST_TOKENS // 2, _MOST_TOKENS // 2)] = []
        self.guesses: list[str] = []
        if context.repairs:
            found, self.guesses = repaired(found, index)
        self.tokens = found
        self.words = [token.text for token in found]
        self.terms = list(map(index.vocabulary.normaliser.term, self.words))
        wished = {t for w in context.ledger.wishes[-_RECENT_WISHES:] for t in w.terms}
        marks = [index.readings.get(token, partial(_marks, token, index)) for token in found]
        marks = [
            m | {"WISHED"} if t in wished else m for m, t in zip(marks, self.terms, strict=True)
        ]
        self.lattice = Lattice(self.words, marks)
        self._context = context

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word at a position, or a full stop beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else "."

    def said(self, start: int, end: int) -> str:
        return " ".join(filter(is_word, self.words[start:end]))

    def has(self, key: str, at: int) -> bool:
        return self.lattice.has(key, at)

    def tag(self, ungrammatical: set[int]) -> None:
        """No grammar is read at the positions given, which hold a name or a quotation."""
        index, add = self._context.index, self.lattice.add
        for start, end, tags in index.vocabulary.grammar.every(self.words):
            if ungrammatical.isdisjoint(range(start, end)):
                for tag in tags:
                    add(Span(start, end, tag))
        for span in (*numbers(self.words, self.terms), *self._measures(), *self._sizes()):
            add(span)
        for span in (*labels(self, self._context), *self._values(), *codes(self, index)):
            add(span)
            if span.tag == "VALUE":
                add(span._replace(tag=span.attribute.upper()))

    def _measures(self) -> Iterator[Span]:
        index, lattice = self._context.index, self.lattice
        vocabulary = index.vocabulary
        for at, (word, term) in enumerate(zip(self.words, self.terms, strict=True)):
            if term[0] <= "9" and term[0] >= "0":
                if term[-1] > "9" and term[:-2].isdigit() and len(term) < 5:
                    yield Span(at, at + 1, "ORDINAL", {"places": (int(term[:-2]),)})
                elif term.isdigit() and len(term) < 4 and 0 < int(term) <= len(self._context.page):
                    yield Span(at, at + 1, "PLACE", {"places": (int(term),)})
            elif word in _PLACES:
                yield Span(at, at + 1, "ORDINAL", {"places": (_PLACES[word],)})
            elif adjective := vocabulary.adjectives.get(word):
                notes = {"measure": adjective.measure, "upward": adjective.upward}
                yield Span(at, at + 1, _DEGREES[min(adjective.degree, 2)], notes)
            if (at and self.terms[at - 1][0] <= "9") or lattice.has("MODIFIER", at - 1):
                if word != "in" and (unit := vocabulary.units.at(self.words, at)):
                    yield Span(at, unit[0], "UNIT", {"unit": self.said(at, unit[0])})
        for start, end, name in index.schema.names.every(self.terms):
            yield Span(start, end, "ATTRIBUTE", {"names": name, "named_at": range(start, end)})

    def _sizes(self) -> Iterator[Span]:
        for start, end, size in self._context.index.vocabulary.sizes.scan(self.terms):
            yield Span(start, end, "LETTERED", {"size": size})
        for at, word in enumerate(self.words[:-1]):
            if word.isdigit() and self.tokens[at + 1].bond == GLUED:
                if code := size_code(word + self.words[at + 1]):
                    yield Span(at, at + 2, "SIZE_CODE", {"size": code})

    def _values(self) -> Iterator[Span]:
        index = self._context.index
        for start, end, name in index.schema.names.every(self.terms):
            if index.schema.attribute(name).kind == FLAG:
                yield Span(start, end, "VALUE", {"attribute": name, "value": YES})
        for start, end, concept in index.vocabulary.concepts.scan(self.terms):
            said = tuple(self.terms[start:end])
            if index.readings.get((concept, said), partial(_is_borne_out, concept, said, index)):
                yield Span(start, end, "VALUE", {"attribute": concept[0], "value": concept[1]})


def _is_borne_out(concept: Concept, said: tuple[str, ...], index: Snapshot) -> bool:
    """Whether words mean here what the vocabulary says. "Wireless" isn't always "wire-free"."""
    attribute = attribute_named(concept.attribute)
    if attribute is WEARER or (attribute.exclusive and attribute is not TYPE):
        return True
    names = set(map(index.vocabulary.spoken, index.vocabulary.names[concept]))
    if said == index.vocabulary.spoken(concept.name) or not (rows := index.words.phrase(said).head):
        return True
    if attribute is TYPE:
        return bool(rows & index.facets.stating(WEARER.name)) or len(said) > 1
    return any(index.words.phrase(name).rows & rows for name in names - {said})


def _marks(token: Token, index: Snapshot) -> frozenset[str]:
    """The keys that one token has, whatever stands around it."""
    word, vocabulary = token.text, index.vocabulary
    term, is_idle = vocabulary.normaliser.term(word), word in vocabulary.function_words
    is_content = is_word(word) and not is_idle
    tags = vocabulary.grammar.meanings.get(word, ())
    marks = {
        word: True,
        "GLUED": token.bond == GLUED,
        "ANY": word not in CLAUSE_MARKS,
        "FUNCTION": is_idle,
        "CURRENCY": word in _SIGNS,
        "MODIFIER": is_content,
        "WORD": is_content and term[0] > "9" and _GRAMMAR.isdisjoint(tags),
        "CHATTER": term in vocabulary.chatter,
        "PROBLEM": term in vocabulary.problems,
        "PLURAL": word.endswith("s"),
        "RELATIVE": term in vocabulary.relatives,
        "NOUN": is_content and bool(index.facets.having(NOUN, vocabulary.normaliser.noun(word))),
    }
    return frozenset(key for key, holds in marks.items() if holds)
