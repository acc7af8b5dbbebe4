"""A listing as sentences, whose words can be traced back to the text as it stands."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from verbatim.catalog.product import Variant
from verbatim.claims.claim import Span
from verbatim.claims.passages import DETAILS, Passage, passages
from verbatim.index.extract.details import IGNORED, TAGS, YES, DetailReader, flag_of, spaced
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, regex, remembered
from verbatim.text.normaliser import Sought
from verbatim.text.substances import Terms
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Vocabulary

VARIANT = "variant"

_SILENT = "\u0300-\u036f\u00ad\u200b-\u200d\ufeff"
_PIECES = regex(
    rf"\d+(?:[.,/]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:[{_SILENT}'’`]+[^\W\d_]*)*"
    r"|[,;:.!?()\[\]/%&+|—–]|(?<=\s)-(?=\s)"
)
_AND = "and"
_MARKS = {
    "&": _AND,
    "+": _AND,
    "[": "(",
    "]": ")",
    "—": "-",
    "–": "-",
    "!": ".",
    "?": ".",
    "|": ";",
}
_LONGEST_QUOTE, _MOST_CHUNKS = 200, 40_000


class Tokenizer:
    """From text to its words, each followed by its term. A mark is its own term."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.details = DetailReader(vocabulary)
        self.role = self.details.role

    def read(self, text: str) -> Iterator[str]:
        chunks = text.split()
        # A hyphen is a dash only between spaces.
        first, last = text[:1] == "-" and chunks[0] == "-", text[-1:] == "-" and chunks[-1] == "-"
        return chain.from_iterable(map(self._read, chunks[first : len(chunks) - last]))

    def count(self, text: str) -> int:
        return len(list(self.read(text))) // 2

    def places(self, text: str) -> list[tuple[int, int]]:
        """For each word, the start and end of the piece of text that it comes from."""
        return [m.span() for m in _PIECES.finditer(text) for _ in self._read(m[0])[::2]]

    @remembered(_MOST_CHUNKS)
    def _read(self, chunk: str) -> tuple[str, ...]:
        term, pieces = self.vocabulary.normaliser.term, _PIECES.findall(f" {chunk} ")
        said = [word for piece in pieces for word in words(piece) or [_MARKS.get(piece, piece)]]
        return tuple([each for word in said for each in (word, term(word))])


@remembered(1)
def tokenizer(vocabulary: Vocabulary) -> Tokenizer:
    return Tokenizer(vocabulary)


class Sentence:
    """A detail is one sentence: its `name`, a colon, and from word `start` on its value."""

    def __init__(self, field: str, text: str, tokens: Tokenizer, name: str = "") -> None:
        self.field, self.text, self.name = field, text, name
        self.role = tokens.role(name) if name else ""
        self._tokens = tokens
        self._whole = f"{spaced(name)}: {text}" if name else text

    @lazy
    def words(self) -> Terms:
        return self._read[::2]

    @lazy
    def terms(self) -> Terms:
        return self._read[1::2]

    @lazy
    def start(self) -> int:
        return self._tokens.count(spaced(self.name)) + 1 if self.name else 0

    @lazy
    def _read(self) -> tuple[str, ...]:
        read = self._tokens.read(self._whole)
        if self.role == TAGS:  # Each tag is a statement of its own.
            return tuple([";" if each == "," else each for each in read])
        return tuple(read)

    def has_any(self, sought: Sought) -> bool:
        may_be = sought.may_be_in(self._whole) or _AND in sought.terms
        return may_be and not sought.terms.isdisjoint(self.terms)

    @lazy
    def cues(self) -> list[tuple[int, int, frozenset[str]]]:
        """The start, end and roles of each phrase that denies or hedges."""
        return self._tokens.vocabulary.stances.scan(self.words)

    @property
    def first(self) -> int:
        """Where mentions start to count. A name such as "Sleeve type" is only an attribute's."""
        is_telling = self._tokens.details.is_own(self.name) or flag_of(self.text) == YES
        return 0 if is_telling else self.start

    def reply_to(self, at: int) -> str | None:
        """The first word of the answer, if a word stands in a question."""
        question, mark, answer = self._whole.rpartition("?")
        if not mark or at >= self._tokens.count(question):
            return None
        return next((word for word in words(answer) if word not in ("a", "answer")), "")

    def span(self, start: int, end: int) -> Span:
        """For some of its words. A long sentence is cut to those around them."""
        places = self._tokens.places(self._whole)
        value = len(self._whole) - len(self.text)
        if start < self.start < end:
            start = self.start
        first, last = places[start][0], places[end - 1][1]
        text = self.text
        if len(text) > _LONGEST_QUOTE:
            room = max(_LONGEST_QUOTE - (last - first), 0) // 2
            near = [p for p in places if max(first - room, value) <= p[0] and p[1] <= last + room]
            text = self._whole[near[0][0] : near[-1][1]].strip(",;:) ") if near else text
        said = self._whole[first:last]
        is_respaced = last < value and said not in self.name
        return Span(self.field, text, self.name if is_respaced else said, self.name)


@remembered(128)
def sentences_of(row: int, index: Snapshot) -> list[Sentence]:
    """The most telling first."""
    return _sentences(passages(index.product_at(row)), index.vocabulary)


def sentences_for(row: int, variant: Variant | None, index: Snapshot) -> list[Sentence]:
    """With a variant's own options in place of the details that list every variant's."""
    sentences = sentences_of(row, index)
    if variant is None:
        return sentences
    options = (Passage(VARIANT, value, name) for name, value in variant.options.items())
    own = _sentences(options, index.vocabulary)
    return [*own, *(each for each in sentences if each.name not in variant.options)]


def _sentences(found: Iterable[Passage], vocabulary: Vocabulary) -> list[Sentence]:
    tokens = tokenizer(vocabulary)
    named = ((f, text, key if f in (DETAILS, VARIANT) else "") for f, text, key in found)
    return [Sentence(f, text, tokens, n) for f, text, n in named if tokens.role(n) != IGNORED]
