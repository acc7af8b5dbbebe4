"""A message's words as the catalog would spell them: joined, split, finished or corrected.

A word that the catalog uses is never replaced by a likelier one. That is offered as a guess.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbatim.index.postings import HEAD
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu import typos
from verbatim.nlu.model.parser import is_familiar
from verbatim.text.tokens import APART, Token
from verbatim.text.vocabulary import Vocabulary

_SHORTEST_PREFIX, _LONGEST_PREFIX_OF_A_CODE = 3, 4
_SHORTEST_COMPOUND, _LONGEST_COMPOUND, _SHORTEST_BASE = 4, 24, 4
_SHARE_WRITTEN_AS_ONE = 0.25
_BRIEF, _REACH = 8, 3
_RARE_SHARE = 0.002  # A listed word may be a typo if it is this rare.
_COMMONER_BY = 50
_MOST_UNKNOWN = 12
"""How many unknown words of one message are looked into."""
_MOST_KEPT = 200
"""After so many, those that no listing uses are passed over."""


class _Correction(NamedTuple):
    words: tuple[str, ...]
    guess: str = ""


def repaired(tokens: Sequence[Token], index: Snapshot) -> tuple[list[Token], list[str]]:
    """The tokens, and other words that the shopper may have meant as well."""
    mended: list[Token] = []
    guesses: list[str] = []
    unknown, term_of = 0, index.vocabulary.normaliser.term
    for at, (word, bond) in enumerate(tokens):
        is_unknown = word.isalpha() and _is_unfamiliar(word, index)
        unknown += is_unknown
        if is_unknown and unknown > _MOST_KEPT and not index.words.count(term_of(word)):
            continue
        is_past_the_limit = is_unknown and unknown > _MOST_UNKNOWN
        if not word.isalpha() or is_past_the_limit or _opens_a_code(tokens, at):
            mended.append(tokens[at])
            continue
        before = mended[-1].text if mended else ""
        if whole := _joined(before, word, index):
            if _is_commoner_joined(before, word, index):
                mended[-1] = Token(whole, mended[-1].bond)
                continue
            guesses.append(whole)
        words, guess = _corrected(tokens, at, index)
        if at == len(tokens) - 1 and not _was_whole(word, words):
            words = _commoner(_finished(word, before, index), words, index)
        mended += [Token(words[0], bond), *(Token(each, APART) for each in words[1:])]
        if guess:
            guesses.append(guess)
    return mended, guesses


def splits(word: str, index: Snapshot) -> Iterator[tuple[str, str]]:
    """Each way to cut a word in two that some title has side by side."""
    term, words = index.vocabulary.normaliser.uncached_term, index.words
    for cut in range(1, min(len(word), _LONGEST_COMPOUND) - 1):
        first, second = word[:cut], word[cut:]
        may_be = _can_be_one_word(first, second, index.vocabulary) and words.may_head(term(first))
        if may_be and words.may_head(term(second)) and words.titled((term(first), term(second))):
            yield first, second


def _can_be_one_word(first: str, second: str, vocabulary: Vocabulary) -> bool:
    """As "slip on" can, and the "s and" of "sand" can't."""
    idle, roles = vocabulary.function_words, vocabulary.grammar.meanings
    return first not in idle and (second not in idle or "PARTICLE" in roles.get(second, ()))


def _opens_a_code(tokens: Sequence[Token], at: int) -> bool:
    if at + 1 == len(tokens) or len(tokens[at].text) > _LONGEST_PREFIX_OF_A_CODE:
        return False
    return tokens[at + 1].bond != APART and tokens[at + 1].text.isdigit()


def _joined(first: str, second: str, index: Snapshot) -> str:
    """The two words as one, if some title or label has them so."""
    vocabulary, whole = index.vocabulary, first + second
    may_be = first.isalpha() and len(whole) >= _SHORTEST_COMPOUND
    if not (may_be and _can_be_one_word(first, second, vocabulary)):
        return ""
    term = vocabulary.normaliser.uncached_term(whole)
    is_new = term != vocabulary.normaliser.term(first) and index.words.may_head(term)
    return whole if is_new and index.words.posting(term).head else ""


def _is_commoner_joined(first: str, second: str, index: Snapshot) -> bool:
    vocabulary, words, said = index.vocabulary, index.words, f"{first} {second}"
    apart = vocabulary.spoken(said)
    if " ".join(apart) in vocabulary.concepts.meanings or said in vocabulary.grammar.meanings:
        return False
    together = words.phrase(vocabulary.spoken(first + second)).size(HEAD)
    if together <= words.phrase(apart).size(HEAD):
        return False
    both = words.posting(apart[0]).head & words.posting(apart[1]).head
    return together > both.bit_count() * _SHARE_WRITTEN_AS_ONE


def _was_whole(word: str, corrected: tuple[str, ...]) -> bool:
    """Whether a word was split, or was corrected in a way that leaves its end alone."""
    return len(corrected) > 1 or (corrected[0] != word and corrected[0][-2:] == word[-2:])


def _commoner(
    finished: tuple[str, ...], corrected: tuple[str, ...], index: Snapshot
) -> tuple[str, ...]:
    """A word is taken as unfinished, unless it is a slip of a far commoner one."""
    if not finished:
        return corrected
    slipped, cut_short = (typos.frequency(each[0], index) for each in (corrected, finished))
    is_slip = slipped > cut_short * _COMMONER_BY
    return corrected if is_slip and not index.vocabulary.knows(finished[0]) else finished


def _finished(word: str, before: str, index: Snapshot) -> tuple[str, ...]:
    """The likeliest word that an unknown last word is the start of, if there is one."""
    words, term = index.words, index.vocabulary.normaliser.term
    if len(word) < _SHORTEST_PREFIX or words.count(term(word)):
        return ()

    def likelihood(whole: str) -> tuple[int, int, int, str]:
        posting = words.posting(term(whole))
        company = words.posting(term(before)).rows if before else 0
        return (posting.head & company).bit_count(), posting.size(HEAD), posting.size(), whole

    listed = [whole for whole in words.completions(word) if words.count(term(whole))]
    if not _is_unfamiliar(word, index):  # Only a title that goes on this way outweighs it.
        idle = word in index.vocabulary.function_words or term(word) in index.vocabulary.chatter
        listed = [
            w for w in listed if before and not idle and words.titled((term(before), term(w)))
        ]
    return (max(listed, key=likelihood),) if listed else ()


def _corrected(tokens: Sequence[Token], at: int, index: Snapshot) -> _Correction:
    """A word is doubted if it is unfamiliar, or if a brief message's others never go with it."""
    word, words = tokens[at].text, index.words
    if reading := _settled(word, index):
        return _Correction(reading)
    is_unfamiliar, term = _is_unfamiliar(word, index), index.vocabulary.normaliser.term(word)
    if not is_unfamiliar and (len(tokens) > _BRIEF or not words.count(term)):
        return _Correction((word,))
    company = _company(tokens, at, index)
    meetings = (words.posting(term).rows & words.posting(other).rows for other in company)
    is_doubted = is_unfamiliar or (company and not any(meetings))
    meant = typos.meant(word, company, index) if is_doubted else word
    is_kept = meant != word and words.count(term)
    return _Correction((word,), meant) if is_kept else _Correction((meant,))


@remembered(8192)
def _settled(word: str, index: Snapshot) -> tuple[str, ...]:
    """What a word stands for, if that is so whatever words are beside it."""
    vocabulary, words = index.vocabulary, index.words
    term = vocabulary.normaliser.term
    if word in vocabulary.function_words:
        return (word,)
    base, listed = word.removesuffix("ish"), words.count(term(word))
    if base != word and len(base) >= _SHORTEST_BASE and word not in vocabulary.spelt:
        return (base,) if words.count(term(base)) > listed else (word,)
    if term(word) in vocabulary.chatter or term(word) in vocabulary.concepts.meanings:
        return (word,) if vocabulary.knows(word) else ()
    return () if listed or is_familiar(word) else next(splits(word, index), ())


@remembered(8192)
def _is_unfamiliar(word: str, index: Snapshot) -> bool:
    is_rare = index.words.count(index.vocabulary.normaliser.term(word)) <= index.count * _RARE_SHARE
    return is_rare and not (index.vocabulary.knows(word) or is_familiar(word))


def _company(tokens: Sequence[Token], at: int, index: Snapshot) -> list[str]:
    """The terms of the telling words on either side of one."""
    vocabulary = index.vocabulary
    near = (*tokens[max(at - _REACH, 0) : at], *tokens[at + 1 : at + 1 + _REACH])
    said = (word for word, _ in near if word.isalpha() and word not in vocabulary.function_words)
    terms = map(vocabulary.normaliser.term, said)
    return [term for term in terms if term not in vocabulary.chatter and index.words.count(term)]
