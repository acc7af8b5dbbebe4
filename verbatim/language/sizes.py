"""Which words and numbers in a message are the shopper's size."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.index.facts import size_code
from verbatim.index.index import Index
from verbatim.language.sentence import CLAUSE_MARKS, Number, Sentence
from verbatim.text.vocabulary import Concept

LARGEST_SHOE_SIZE = 16

_SIZE = ("size", "sizes", "sized", "sz", "waist")
_SYSTEMS = ("mens", "womens", "uk", "eu")
_GARMENTS = ("top", "shirt", "pants", "shorts", "dress", "skirt", "outerwear", "underwear")
_SKIPPED = (
    "a",
    "an",
    "is",
    "of",
    "us",
    "uk",
    "eu",
    ":",
    "mens",
    "womens",
    "usually",
    "actually",
    "should",
    "be",
)
_WEARING = ("wear", "wears", "im", "am", "hes", "shes", "in", "take", "takes", "with")
_CORRECTING = (*CLAUSE_MARKS, "actually", "wait", "sorry", "meant", "maybe", "try", "so", "with")
_ADJECTIVES = ("small", "medium", "large")
_CLOSERS = CLAUSE_MARKS | {
    "or", "and", "but", "in", "for", "please", "instead", "then", "i", "wide", "us", "/",
    "under", "below", "not", "no",
}  # fmt: skip
_LARGEST_NUMBERED_SIZE = 70
_SHARE_THAT_COMES_IN_SIZES = 0.02


def find_sizes(
    sentence: Sentence, numbers: list[Number], index: Index, asked: str | None, sized: bool
) -> Iterator[tuple[int, int, str]]:
    """The start, end and label of each size. `sized` is whether one has been given before."""
    found = [(n.start, n.end, f"{n.value:g}") for n in numbers if _may_be_size(sentence, n, index)]
    found += index.vocabulary.sizes.scan(sentence.terms)
    codes = ((at, size_code(word)) for at, word in enumerate(sentence.words) if word[0].isdigit())
    found += [(at, at + 1, code) for at, code in codes if code]
    previous_end = -2
    for start, end, label in sorted(found, key=lambda size: (size[0], -size[1])):
        listed = start == previous_end + 1 and sentence.word(start - 1) in ("or", "/")
        announced = listed or _is_announced(sentence, start, end)
        if not (announced or _describes(sentence, end)):
            corrects = sized and label.isalpha() and sentence.word(start - 1) in _CORRECTING
            announced = corrects or _follows_its_product(sentence, start, label, index)
        if start >= previous_end and (announced or _is_size(sentence, start, end, index, asked)):
            previous_end = end
            yield start, end, label


def _may_be_size(sentence: Sentence, number: Number, index: Index) -> bool:
    following = sentence.word(number.end)
    role = index.vocabulary.amounts.meanings.get(following.removesuffix("s"))
    measured = role in ("unit", "currency") and following not in ("wide", "long", "tall", "m")
    return number.value <= _LARGEST_NUMBERED_SIZE and not measured and following not in '"%'


def _is_announced(sentence: Sentence, start: int, end: int) -> bool:
    """As in "size 9", "9 in size", "I wear a medium" or "in an eleven"."""
    at = start - 1
    while sentence.word(at) in _SKIPPED and start - at < 4:
        at -= 1
    if sentence.word(at) in _SIZE or sentence.word(end + (sentence.word(end) == "in")) in _SIZE:
        return True
    article = not {"a", "an"}.isdisjoint(sentence.words[at + 1 : start])
    return sentence.word(at) in _WEARING and article and not _describes(sentence, end)


def _follows_its_product(sentence: Sentence, start: int, label: str, index: Index) -> bool:
    """As in "jacket medium", "boots 9" or "shorts in 40"."""
    linked = sentence.word(start - 1) == "in"
    product = sentence.terms[start - 1 - linked] if start > linked else ""
    if (concept := index.vocabulary.concepts.meanings.get(product)) is None:
        return False
    if linked or label.isalpha():
        return _is_kind_of(concept, (*_GARMENTS, *["shoes"] * linked), index)
    fits_a_foot = label.removesuffix(".5") in map(str, range(3, LARGEST_SHOE_SIZE))
    return fits_a_foot and _is_kind_of(concept, ("shoes",), index)


def _is_kind_of(concept: Concept, kinds: tuple[str, ...], index: Index) -> bool:
    return any(kind.name in kinds for kind in index.vocabulary.lineage(concept))


def _is_size(sentence: Sentence, start: int, end: int, index: Index, asked: str | None) -> bool:
    word = sentence.words[start]
    if sentence.terms[start][0].isdigit() and "x" not in sentence.terms[start]:
        system = sentence.word(start - 1) in _SYSTEMS and not sentence.word(end).endswith("k")
        if sentence.word(start - 1) == "us":
            opens = sentence.word(start - 2) in CLAUSE_MARKS  # Unlike in "give us 2".
            system = opens or _follows_its_product(sentence, start - 1, word, index)
        coded = word[-1] in "abcdt" and not sentence.terms[start].isdigit()
        return system or coded or (asked == "size" and not _describes(sentence, end))
    alone = sentence.word(start - 1) in CLAUSE_MARKS and sentence.word(end) in CLAUSE_MARKS
    closing = not _describes(sentence, end)
    if alone or (closing and (asked == "size" or sentence.word(start - 1) == "in")):
        return True
    if end - start > 1 or "x" in word:
        return True
    if word not in _ADJECTIVES:
        return False
    # "A medium shirt" is a size and "a small clutch" is not, as the catalog can tell.
    for at in sentence.around(end, 1, 7):
        _, concept = index.vocabulary.concepts.at(sentence.terms, at) or (0, None)
        if concept and concept.attribute == "category":
            if _is_kind_of(concept, _GARMENTS, index):
                return at == end or index.vocabulary.concepts.at(sentence.terms, end) is not None
            rows = index.facets.having(*concept)
            sized = rows & index.facets.stating("size", "M")
            return sized.bit_count() > rows.bit_count() * _SHARE_THAT_COMES_IN_SIZES
    return closing and sentence.word(start - 1) in ("a", "it", "that", "them", "actually")


def _describes(sentence: Sentence, end: int) -> bool:
    """Whether a noun may follow, so that the word before it is just an adjective or a count."""
    return sentence.word(end) not in _CLOSERS
