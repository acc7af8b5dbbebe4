"""A message as tokens, each with the classes that the vocabulary puts it in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verbatim.lazy import remembered
from verbatim.nlu.model.classes import lexical_classes
from verbatim.text.tokens import Token, is_word, tokens
from verbatim.text.vocabulary import Vocabulary

CLAUSE_MARKS = frozenset(".,;:!?()\n-—–|")
STOPS = frozenset(".!?")
DEGREES = ("ADJECTIVE", "COMPARATIVE", "SUPERLATIVE")

_CUES = frozenset((
    "LACKING", "SWAP", "VETO", "EXCEPT", "RESTART", "NEXT", "WAIVE", "WITHDRAW", "OTHERS", "CHANGE",
    "SHRUG", "ALSO", "REJECT", "DENY", "BROWSE", "INSIST", "HEDGE", "WANT", "PAUSE", "GREETING",
    "THANKS", "FAREWELL", "REMARK", "ALLERGY", "CHOOSE", "MONEY", "SIZING",
))  # fmt: skip
_SIGNS = {**dict.fromkeys("$€£₹¥", "CURRENCY"), "#": "NUMBERING"}
_ROLE_WITH_A_FIGURE = re.compile(r"(\w+) (-?[0-9]{1,12}(?:\.[0-9]+)?)")
_ABBREVIATED_NUMBER = re.compile(r"\b(no|nr|num)\.(?= ?[0-9])", re.IGNORECASE)
_LEAD_INS = frozenset(("ok", "okay", "actually", "also", "and", "just", "please", "so", "then"))
_MOST_TOKENS, _MOST_LEAD_INS = 3000, 4


def tokenised(text: str) -> list[Token]:
    """Prose of the default greatest length is read whole. Of anything denser, the start and end."""
    found, half = tokens(_ABBREVIATED_NUMBER.sub(r"\1 ", text)), _MOST_TOKENS // 2
    return found if len(found) <= _MOST_TOKENS else found[:half] + found[-half:]


class Message:
    """`tokens`, `words`, `terms` and `classes` run in step.

    A class is in capitals: a role of the vocabulary's cues, an attribute whose value the word is
    part of, or one of those that `_word_classes` gives. The most telling comes first.
    """

    def __init__(self, found: Sequence[Token], vocabulary: Vocabulary) -> None:
        self.tokens, self.vocabulary = found, vocabulary
        self.words = [token.text for token in found]
        self.sentences = _sentences(self.words)
        self.terms = list(map(vocabulary.normaliser.term, self.words))
        self.concepts = list(vocabulary.concepts.every(self.terms))
        self.classes = [_word_classes(word, vocabulary) for word in self.words]
        phrases: list[tuple[int, int, tuple[str, ...]]]
        phrases = [(start, end, (c.attribute.upper(),)) for start, end, c in self.concepts]
        phrases += [
            (start, end, ("FIELD",)) for start, end, _ in vocabulary.fields.every(self.terms)
        ]
        cues = vocabulary.grammar.every(self.words)
        phrases += [
            (start, end, (*roles, "PHRASE")) for start, end, roles in cues if end > start + 1
        ]
        for start, end, classes in sorted(phrases, key=lambda each: each[1] - each[0]):
            for at in range(start, end):
                self.classes[at] = classes + self.classes[at]
        self._present = set[str]().union(*self.classes)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word at a position, or a full stop beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else "."

    def said(self, start: int, end: int) -> str:
        return " ".join(filter(is_word, self.words[start:end]))

    def said_before(self, at: int) -> str:
        """The two words before a position."""
        return self.said(max(at - 2, 0), at)

    def has(self, at: int, *classes: str) -> bool:
        """Whether the word at a position is in any of these classes."""
        if self._present.isdisjoint(classes) or not 0 <= at < len(self.words):
            return False
        return any(map(self.classes[at].__contains__, classes))

    def holds(self, *classes: str, within: Sequence[int] | None = None) -> bool:
        if within is not None:
            return any(self.has(at, *classes) for at in within)
        return not self._present.isdisjoint(classes)

    def is_content(self, at: int) -> bool:
        return 0 <= at < len(self.words) and self.classes[at][-1] not in ("FUNCTION", "MARK")

    def is_telling(self, at: int) -> bool:
        """Whether a word could tell one product from another."""
        return self.is_content(at) and not self.has(at, "CHATTER", "NUMERAL")

    def is_cue(self, at: int) -> bool:
        """Whether a word is most likely there to shape the sentence."""
        return self.classes[at][0] in _CUES

    def is_interjection(self, at: int) -> bool:
        """Whether it is the "no" of "no it has to be steel", which denies nothing after it."""
        return self.word(at) == "no" and self.word(at + 1) in ("it", "i", "they", "we")

    def is_stand_in(self, at: int) -> bool:
        """Whether it is the "one" of "a matte one", which stands for the goods under discussion."""
        is_last = not self.is_content(at + 1) and self.word(at + 1) not in ("that", "which", "of")
        is_qualified = self.is_content(at - 1)
        return is_qualified and (self.word(at) == "ones" or (self.word(at) == "one" and is_last))

    def is_imperative(self, at: int) -> bool:
        """Whether nothing but "ok", "also" or the like comes before a verb in its clause."""
        return _LEAD_INS.issuperset(map(self.word, self.before(at, _MOST_LEAD_INS)))

    def figure(self, role: str, at: int) -> float | None:
        """The figure that a word's role comes with, as in `hundred -> times 100`."""
        for each in self.vocabulary.grammar.meanings.get(self.word(at), ()):
            if each.startswith(role) and (match := _ROLE_WITH_A_FIGURE.fullmatch(each)):
                return float(match[2])
        return None

    def sentence_of(self, at: int) -> range:
        return next((each for each in self.sentences if at in each), range(0))

    def before(self, at: int, most: int) -> Iterator[int]:
        """A few positions before one, nearest first, as far as its clause goes."""
        for earlier in range(at - 1, max(at - most, 0) - 1, -1):
            if self.words[earlier] in CLAUSE_MARKS:
                return
            yield earlier


def is_numeral(term: str) -> bool:
    """The terms of "two" and "second" are numerals too."""
    return "0" <= term[0] <= "9"


def _sentences(words: Sequence[str]) -> list[range]:
    pairs = enumerate(pairwise(words), 1)
    starts = [at for at, (last, word) in pairs if last in STOPS and word not in STOPS]
    return [range(*each) for each in pairwise([0, *starts, len(words)])]


@remembered(8192)
def _word_classes(word: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    if not is_word(word):
        return (_SIGNS[word], "MARK") if word in _SIGNS else ("MARK",)
    term, adjective = vocabulary.normaliser.term(word), vocabulary.adjectives.get(word)
    is_function = word in vocabulary.function_words
    classes = {
        "ORDINAL": is_numeral(term) and term[-1].isalpha(),
        "NUMERAL": is_numeral(term),
        "RELATIVE": term in vocabulary.relatives,
        "LETTERED": term in vocabulary.sizes.meanings,
        DEGREES[min(adjective.degree, 2) if adjective else 0]: adjective,
        **{role.split()[0]: True for role in vocabulary.grammar.meanings.get(word, ())},
        "UNITS": not is_function and word in vocabulary.units.meanings,
        "PROBLEM": term in vocabulary.problems,
        "TRAILER": word in vocabulary.trailers,
        "CHATTER": not is_function and term in vocabulary.chatter,
        **dict.fromkeys(() if is_function else lexical_classes(word), True),
        "FUNCTION" if is_function else "WORD" if vocabulary.knows(word) else "NAME": True,
    }
    return tuple(name for name, holds in classes.items() if holds)
