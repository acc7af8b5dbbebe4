"""A listing as sentences, whose words can be traced back to the text as it stands."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from verbatim.catalog.product import Variant
from verbatim.claims.claim import Span
from verbatim.claims.passages import DETAILS, Passage, passages
from verbatim.index.extract.details import IGNORED, TAGS, YES, DetailReader, flag_of, spaced
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import lazy, regex, remembered
from verbatim.text.substances import Terms
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Vocabulary

VARIANT = "variant"

_SILENT = "\u0300-\u036f\u00ad\u200b-\u200d\ufeff"
_PIECES = regex(
    rf"\d+(?:[.,/]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:[{_SILENT}'’`]+[^\W\d_]*)*"
    r"|[,;:.!?()\[\]/%&+|—–]|(?<=\s)-(?=\s)"
)
_MARKS = {
    "&": "and",
    "+": "and",
    "[": "(",
    "]": ")",
    "—": "-",
    "–": "-",
    "!": ".",
    "?": ".",
    "|": ";",
}
_LONGEST_QUOTE, _MOST_PIECES = 200, 40_000


class Tokenizer(dict[str, tuple[tuple[str, str], ...]]):
    """From a piece of text to its words, each with its term. A mark is its own term."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.details = DetailReader(vocabulary)
        self.role = self.details.role

    def __missing__(self, piece: str) -> tuple[tuple[str, str], ...]:
        if len(self) >= _MOST_PIECES:
            self.clear()
        found, term = words(piece) or [_MARKS.get(piece, piece)], self.vocabulary.normaliser.term
        return self.setdefault(piece, tuple([(word, term(word)) for word in found]))

    def read(self, text: str) -> list[tuple[str, str]]:
        return list(chain.from_iterable(map(self.__getitem__, _PIECES.findall(text))))

    @remembered(_MOST_PIECES)
    def terms_in(self, chunk: str) -> Terms:
        return tuple([term for _, term in self.read(chunk)])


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
        return self._columns[0]

    @lazy
    def terms(self) -> Terms:
        return self._columns[1]

    @lazy
    def start(self) -> int:
        return len(self._tokens.read(spaced(self.name))) + 1 if self.name else 0

    @lazy
    def _columns(self) -> tuple[Terms, ...]:
        pairs = self._tokens.read(self._whole)
        if self.role == TAGS:  # Each tag is a statement of its own.
            pairs = [(";", ";") if pair[0] == "," else pair for pair in pairs]
        return tuple(zip(*pairs, strict=True)) or ((), ())

    def has_any(self, terms: set[str]) -> bool:
        """Found far sooner than its words are."""
        chunks = map(self._tokens.terms_in, self._whole.split())
        return not terms.isdisjoint(chain.from_iterable(chunks))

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
        if not mark or at >= len(self._tokens.read(question)):
            return None
        return next((word for word in words(answer) if word not in ("a", "answer")), "")

    def span(self, start: int, end: int) -> Span:
        """For some of its words. A long sentence is cut to those around them."""
        places = [m.span() for m in _PIECES.finditer(self._whole) for _ in self._tokens[m[0]]]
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
