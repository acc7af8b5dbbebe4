"""A message's words as the catalog would spell them: joined, split, finished or corrected."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verbatim.index.postings import HEAD
from verbatim.index.snapshot import Snapshot
from verbatim.text.spelling import repair
from verbatim.text.tokens import APART, Token

_EVERYDAY_SHARE = 0.01
_RARER_BY = 500
_SHORTEST_PREFIX, _LONGEST_COMPOUND = 3, 24


def repaired(tokens: list[Token], index: Snapshot) -> tuple[list[Token], list[str]]:
    """The tokens, and other words that the shopper may have meant as well."""
    mended: list[Token] = []
    guesses: list[str] = []
    for at, (text, bond) in enumerate(tokens):
        is_coded = any(each.bond and each.text.isalnum() for each in tokens[at + 1 : at + 2])
        if not text.isalpha() or (len(text) < 5 and is_coded and tokens[at + 1].text.isdigit()):
            mended.append(tokens[at])
            continue
        if mended and (
            whole := index.readings.get(
                (mended[-1].text, text), partial(_joined, mended[-1].text, text, index)
            )
        ):
            if _is_commoner_joined(mended[-1].text, text, index):
                mended[-1] = Token(whole, mended[-1].bond)
                continue
            guesses.append(whole)
        finished = _finished(text, mended, index) if at == len(tokens) - 1 else None
        parts, guess = index.readings.get(text, partial(_corrected, text, index))
        if finished and len(parts) == 1 and not _ends_alike(text, parts[0]):
            parts = (finished,)
        mended += [Token(part, APART if n else bond) for n, part in enumerate(parts)]
        guesses += filter(None, [guess])
    return mended, guesses


def splits(word: str, index: Snapshot) -> Iterator[tuple[str, str]]:
    """Each way to cut a word in two that some title has side by side."""
    term, words = index.vocabulary.normaliser.term, index.words
    for cut in range(1, min(len(word), _LONGEST_COMPOUND) - 1):
        if words.may_hold(first := term(word[:cut])) and words.may_hold(second := term(word[cut:])):
            if word[:cut] not in index.vocabulary.function_words and words.titled((first, second)):
                yield word[:cut], word[cut:]


def _joined(first: str, second: str, index: Snapshot) -> str:
    """The two words as one, if some title or label has them so."""
    vocabulary, whole = index.vocabulary, first + second
    is_particle = "PARTICLE" in vocabulary.grammar.meanings.get(second, ())
    if not first.isalpha() or first in vocabulary.function_words or second == "s":
        return ""
    if (second in vocabulary.function_words and not is_particle) or len(whole) < 4:
        return ""
    term = vocabulary.normaliser.term(whole)
    is_new = term != vocabulary.normaliser.term(first) and index.words.may_hold(term)
    return whole if is_new and index.words.posting(term).head else ""


def _is_commoner_joined(first: str, second: str, index: Snapshot) -> bool:
    vocabulary = index.vocabulary
    apart, whole = vocabulary.spoken(f"{first} {second}"), vocabulary.spoken(first + second)
    if (
        " ".join(apart) in vocabulary.concepts.meanings
        or f"{first} {second}" in vocabulary.grammar.meanings
    ):
        return False
    together = index.words.phrase(whole).size(HEAD)
    both = index.words.posting(apart[0]).head & index.words.posting(apart[1]).head
    return together > index.words.phrase(apart).size(HEAD) and together * 4 > both.bit_count()


def _finished(word: str, before: list[Token], index: Snapshot) -> str | None:
    """The likeliest word that an unknown last word is the start of."""
    words, term = index.words, index.vocabulary.normaliser.term
    if len(word) < _SHORTEST_PREFIX or index.vocabulary.knows(word) or words.count(term(word)):
        return None
    company = words.posting(term(before[-1].text)).rows if before else 0

    def likelihood(whole: str) -> tuple[int, int, int, str]:
        posting = words.posting(term(whole))
        return (posting.head & company).bit_count(), posting.size(HEAD), posting.size(), whole

    best = max(map(likelihood, words.completions(word)), default=None)
    return best[-1] if best and best[2] else None


def _ends_alike(word: str, guess: str) -> bool:
    """Whether a correction leaves the word's end alone, so that the word was a whole one."""
    return guess != word and guess[-2:] == word[-2:]


def _corrected(word: str, index: Snapshot) -> tuple[tuple[str, ...], str]:
    """What to read in a word's place, and a common word one slip away if it is left alone."""
    vocabulary, words = index.vocabulary, index.words
    term = vocabulary.normaliser.term
    if word in vocabulary.function_words:
        return (word,), ""
    base, listed = word.removesuffix("ish"), words.count(term(word))
    if base != word and len(base) > 3 and word not in vocabulary.spelt:
        return (base if words.count(term(base)) > listed else word,), ""
    is_chatter = term(word) in vocabulary.chatter
    if not listed and not is_chatter and term(word) not in vocabulary.concepts.meanings:
        if halves := next(splits(word, index), None):
            return halves, ""
    if vocabulary.knows(word) or listed * _RARER_BY > index.count:
        return (word,), ""

    def frequency(guess: str) -> float:
        everyday = guess in vocabulary.function_words or term(guess) in vocabulary.chatter
        count = words.count(term(guess)) + everyday * index.count * _EVERYDAY_SHARE
        return count + (guess in vocabulary.spelt) / 2

    guess = repair(word, words.spelt, frequency)
    if guess == word and word.endswith("s"):
        guess = repair(word[:-1], words.spelt, frequency) + "s"
    if not listed:
        return (guess if frequency(guess) else word,), ""
    is_likely = guess != word and words.count(term(guess)) > listed * _RARER_BY / 10
    return (word,), guess if is_likely else ""
