"""Whether some words are a brand's name here, rather than what they usually mean."""

from __future__ import annotations

from verbatim.index.words import HEAD
from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence

# Of the titles that hold a word, the share that must be the brand's: less if it is no English.
_SHARE_OF_A_COINED_WORD, _SHARE_OF_AN_ENGLISH_WORD = 0.2, 0.6
_ESTABLISHED = 3
_ROWS_TO_A_CHANCE_NAME = 2000  # The larger the catalog, the more everyday phrases are brands too.


def brand_at(sentence: Sentence, start: int, context: Context) -> tuple[int, str] | None:
    """The end and the name of a brand that begins at `start`."""
    facets, words = context.index.facets, sentence.words
    if (found := facets.brand_at(sentence.terms, start)) and _is_meant(
        sentence, start, *found, context
    ):
        return found[0], " ".join(words[start : found[0]])
    # People put a space in a name that has none.
    vocabulary, pair = context.index.vocabulary, words[start : start + 2]
    announced = context.asked == "brand" or sentence.word(start - 1) in ("by", "from", "brand")
    if len(pair) < 2 or (context.one_product and not announced):
        return None
    joined = "".join(pair)
    _, rows = facets.brand_at([vocabulary.normaliser.term(joined)], 0) or (0, 0)
    coined = vocabulary.function_words.isdisjoint(pair) and joined not in vocabulary.spelt
    meant = rows > 0 if announced else coined and rows >= _ESTABLISHED
    return (start + 2, joined) if meant else None


def _is_meant(sentence: Sentence, start: int, end: int, rows: int, context: Context) -> bool:
    vocabulary, words = context.index.vocabulary, sentence.words[start:end]
    if vocabulary.function_words.issuperset(words):
        return False
    if sentence.word(start - 1) == "brand" or sentence.word(end) == "brand":
        return True
    telling = [
        term
        for word, term in zip(words, sentence.terms[start:end], strict=True)
        if word not in vocabulary.function_words and word not in vocabulary.cues.meanings
        if term not in vocabulary.chatter and len(term) > 1 and not term.isdigit()
    ]
    established = rows >= min(_ESTABLISHED, len(context.index) / _ROWS_TO_A_CHANCE_NAME)
    if len(words) > 1 and established and all(w.isalpha() and len(w) > 1 for w in words):
        return True
    if len(telling) != 1:
        return bool(telling)
    if context.asked == "brand" or (sentence.word(start - 1) in ("by", "from") and rows > 1):
        return True
    coined = not all(map(vocabulary.knows, words))
    if not coined and rows < _ESTABLISHED:
        return False
    in_titles = context.index.words.posting(telling[0]).size(HEAD)
    return rows >= in_titles * (_SHARE_OF_A_COINED_WORD if coined else _SHARE_OF_AN_ENGLISH_WORD)
