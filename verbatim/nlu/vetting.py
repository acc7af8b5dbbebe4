"""Whether some words could say anything about a product here."""

from __future__ import annotations

from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import WORD
from verbatim.text.vocabulary import Vocabulary

_SHARE_OF_KNOWN_LETTER_RUNS, _RUN, _LONGEST_WORD = 0.7, 3, 40


def tells(wish: Wish, context: Context) -> bool:
    if wish.about is not WORD:
        return True
    key, vocabulary = " ".join(wish.terms), context.index.vocabulary
    if key in vocabulary.concepts.meanings or vocabulary.related.to(wish.terms):
        return True
    return key not in vocabulary.chatter and (context.by_meaning or is_listed(wish, context))


def is_listed(wish: Wish, context: Context) -> bool:
    index = context.index
    return any(map(index.words.mentions, wish.terms)) or bool(index.schema.compounds(wish.said))


def looks_like_words(text: str, vocabulary: Vocabulary) -> bool:
    """Whether unknown letters could be a word at all, unlike "qwrtp"."""
    if len(text) > _LONGEST_WORD:
        return False
    if not (text.isascii() and text.isalpha()) or vocabulary.knows(text):
        return True
    runs, known = _letter_runs(text), _known_letter_runs(vocabulary)
    return len(text) >= _RUN and len(runs & known) >= len(runs) * _SHARE_OF_KNOWN_LETTER_RUNS


@remembered(1)
def _known_letter_runs(vocabulary: Vocabulary) -> set[tuple[str, ...]]:
    return _letter_runs(" ".join(vocabulary.spelt))


def _letter_runs(text: str) -> set[tuple[str, ...]]:
    padded = f" {text} "
    return set(zip(*[padded[at:] for at in range(_RUN)], strict=False))
