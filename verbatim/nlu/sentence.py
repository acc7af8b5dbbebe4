"""A message as tokens, with what each of them is whatever stands around it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import CLAUSE_MARKS, Lattice
from verbatim.nlu.repairs import repaired
from verbatim.nlu.tags import CUES
from verbatim.text.tokens import GLUED, Token, is_word, tokens

_SIGNS = frozenset("$€£₹¥")
_GRAMMAR = frozenset((*CUES, "CAP", "FLOOR", "ROUGH", "CURRENCY", "MONEY", "SIZING", "ONE"))
_ROLE_WITH_A_FIGURE = re.compile(r"(\w+) (-?[0-9]{1,12}(?:\.[0-9]+)?)")
_MOST_TOKENS = 3000


class Sentence:
    """`tokens`, `words` and `terms` run in step, and the `lattice` holds their readings.

    `guesses` are other words that the shopper may have meant.
    """

    @classmethod
    def of(cls, text: str, context: Context) -> Sentence:
        found = _abridged(tokens(text))
        return (
            cls(context, *repaired(found, context.index))
            if context.repairs
            else cls(context, found)
        )

    def __init__(
        self, context: Context, found: Sequence[Token], guesses: Sequence[str] = ()
    ) -> None:
        index = context.index
        self.tokens, self.guesses = found, guesses
        self.words = [token.text for token in self.tokens]
        self.terms = list(map(index.vocabulary.normaliser.term, self.words))
        self._roles = index.vocabulary.grammar.meanings
        wished = {term for wish in context.ledger.wishes for term in wish.terms}
        marks = [_marks(token, index) for token in self.tokens]
        for at, term in enumerate(self.terms):
            if term in wished:
                marks[at] |= {"WISHED"}
        self.lattice = Lattice(self.words, marks)
        self.has = self.lattice.has
        """Whether a word or a tag starts at a position."""
        self.has_any = self.lattice.begins

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word at a position, or a full stop beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else "."

    def said(self, start: int, end: int) -> str:
        return " ".join(filter(is_word, self.words[start:end]))

    def holds(self, *keys: str) -> bool:
        """Whether any of these words or tags is anywhere in the message."""
        return not self.lattice.present.isdisjoint(keys)

    def is_telling(self, at: int) -> bool:
        """Whether a word could tell one product from another."""
        return self.has("WORD", at) and not self.has("CHATTER", at)

    def roles(self, at: int) -> tuple[str, ...]:
        """The parts that the vocabulary gives one word, even where it is in a name."""
        return self._roles.get(self.word(at), ())

    def figure(self, role: str, at: int) -> float | None:
        """The figure that a word's role comes with, as in `hundred -> times 100`."""
        for each in self.roles(at):
            if each.startswith(role) and (match := _ROLE_WITH_A_FIGURE.fullmatch(each)):
                return float(match[2])
        return None


def _abridged(found: list[Token]) -> list[Token]:
    """Prose of the default greatest length is read whole. Of anything denser, the start and end."""
    half = _MOST_TOKENS // 2
    return found if len(found) <= _MOST_TOKENS else found[:half] + found[-half:]


@remembered(8192)
def _marks(token: Token, index: Snapshot) -> frozenset[str]:
    word, vocabulary = token.text, index.vocabulary
    term, is_function = vocabulary.normaliser.term(word), word in vocabulary.function_words
    is_content = is_word(word) and not is_function
    is_grammar = not _GRAMMAR.isdisjoint(vocabulary.grammar.meanings.get(word, ()))
    marks = {
        word: True,
        "GLUED": token.bond == GLUED,
        "ANY": word not in CLAUSE_MARKS,
        "FUNCTION": is_function,
        "CURRENCY": word in _SIGNS,
        "MODIFIER": is_content,
        "WORD": is_content and not (is_numeral(term) or is_grammar),
        "CHATTER": term in vocabulary.chatter,
        "PROBLEM": term in vocabulary.problems,
        "PLURAL": word.endswith("s") and not word.endswith("ss"),
        "RELATIVE": term in vocabulary.relatives,
        "NOUN": is_content and bool(index.facets.having(NOUN, vocabulary.normaliser.noun(word))),
    }
    return frozenset(key for key, holds in marks.items() if holds)


def is_numeral(term: str) -> bool:
    """The terms of "two" and "second" are numerals too."""
    return "0" <= term[0] <= "9"
