"""Names: where the catalog decides what some words are.

A run of words that a title holds as it stands is a name, so "hello kitty" greets nobody. A brand
or a detail's value is one only if that is how the catalog mostly uses its words.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from verbatim.index import bitset
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.sentence import Sentence, is_numeral
from verbatim.nlu.tags import MANNERS
from verbatim.text.attributes import BRAND, COLOR, MATERIAL
from verbatim.text.tokens import is_word

# Words with these roles keep them even in a title, as "for" and "without" do.
_STRUCTURAL = frozenset((
    "NEGATOR", "LINK", "COMPANION", "CLOSER", "ARTICLE", "OWNER", "SIZING", "POSSESSIVE",
    "CURRENCY", "JOINER", "OCCASION", "ONE",
))  # fmt: skip
_LONGEST_NAME, _BRIEF, _BRIEF_ANSWER = 8, 10, 4
# How far into a name its first doubtful word may be, in a brief message and in a long one.
_REACH_IF_BRIEF, _REACH = 4, 2
_TITLES_READ = 20

# Of the rows whose head holds a word, the share that must have it as their brand or value.
_SHARE_OF_A_COINED_WORD, _SHARE_OF_AN_ENGLISH_WORD = 0.2, 0.5
# The larger the catalog, the more everyday phrases are some row's brand by chance.
_ROWS_TO_A_CHANCE_NAME, _ESTABLISHED, _TINY_CATALOG = 2000, 3, 20


def title_runs(sentence: Sentence, index: Snapshot) -> Iterator[range]:
    """Each run of words that some title holds as it stands, and that looks like grammar or chat."""
    is_brief, positions = len(sentence) <= _BRIEF, range(len(sentence))
    doubtful = [at for at in positions if _is_doubtful(sentence, at, is_brief)]
    naming = [at for at in positions if sentence.has_any(("WORD", "NOUN"), at)]
    reach, reached = _REACH_IF_BRIEF if is_brief else _REACH, 0
    for start in positions:
        first_doubtful, first_naming = _next(doubtful, start), _next(naming, start)
        if start >= reached and first_doubtful < start + reach:
            # Asking about the shortest run that would do spares the catalog its commonest pairs.
            shortest = max(start + 1, first_doubtful, first_naming) + 1
            if run := _run_in_titles(sentence, start, shortest, index):
                yield run
                reached = run.stop


def ungrammatical(sentence: Sentence, runs: Sequence[range], index: Snapshot) -> set[int]:
    """The positions of the cue words that are only part of a name."""
    if len(sentence) == 1:  # A shop may sell a "switch".
        is_thing = sentence.has("NOUN", 0) and set(MANNERS).isdisjoint(sentence.roles(0))
        return {0} if is_thing else set()
    phrases = index.vocabulary.grammar.meanings
    names = (
        run
        for run in runs
        # Some title has nearly any stock phrase, such as "nothing else".
        if sentence.said(run.start, run.stop) not in phrases
        and not _is_description(sentence, run, index)
    )
    found = {at for run in names for at in run if _STRUCTURAL.isdisjoint(sentence.roles(at))}
    noes = (at for at, word in enumerate(sentence.words) if word == "no")
    return found | {at for at in noes if _is_numero(sentence, at, index)}


def labels(sentence: Sentence, context: Context) -> Iterator[Span]:
    """The brands, and the values of the catalog's own attributes, that a message names."""
    places = [at for at, word in enumerate(sentence.words) if is_word(word)]
    unjoined = [at for at in places if sentence.words[at] != "and"]  # A label may have "&".
    found = dict.fromkeys(_labels_among(places, sentence, context.index))
    if unjoined != places:
        found |= dict.fromkeys(_labels_among(unjoined, sentence, context.index))
    return (span for each in found if _is_meant(span := Span.of_value(*each), sentence, context))


def _labels_among(
    places: Sequence[int], sentence: Sentence, index: Snapshot
) -> Iterator[tuple[int, int, str, str]]:
    terms = [sentence.terms[at] for at in places]
    for first, start in enumerate(places):
        for last, attribute in index.facets.labels_at(terms, first):
            value = " ".join(sentence.words[at] for at in places[first:last])
            yield start, places[last - 1] + 1, attribute, value


def _is_doubtful(sentence: Sentence, at: int, is_brief: bool) -> bool:
    """In a long message nearly any small words are some slogan's, so there only cues count."""
    word = sentence.words[at]
    if sentence.has("WORD", at):
        return len(word) == 1 or (is_brief and sentence.has("CHATTER", at))
    is_cue = sentence.has("MODIFIER", at) and not is_numeral(sentence.terms[at])
    return is_brief or is_cue or word == "no"


def _next(positions: Sequence[int], start: int) -> int:
    """The first from `start` on, or else one that is out of any name's reach."""
    at = bisect_left(positions, start)
    return positions[at] if at < len(positions) else start + _LONGEST_NAME


def _run_in_titles(sentence: Sentence, start: int, first_end: int, index: Snapshot) -> range:
    run = range(0)
    for end in range(first_end, min(start + _LONGEST_NAME, len(sentence)) + 1):
        if not index.words.titled(tuple(sentence.terms[start:end])):
            break
        run = range(start, end)
    return run


def _is_numero(sentence: Sentence, at: int, index: Snapshot) -> bool:
    """Whether "no" is short for "number", as it is in the title of some "No. 2" pencils."""
    if not (number := sentence.word(at + 1)).isdigit():
        return False
    words = index.words
    beside = (sentence.terms[each] for each in (at - 1, at + 2) if sentence.is_telling(each))
    rows = bitset.union(words.all_of(("no", number, term)).head for term in beside)
    titles = map(words.title, islice(bitset.highest_first(rows), _TITLES_READ))
    return any(f" no {number} " in text for text, _ in titles)


def _is_description(sentence: Sentence, run: range, index: Snapshot) -> bool:
    """Whether a run ends in a colour or a material. "Only black" insists, whatever titles say."""
    found = list(index.vocabulary.concepts.scan(sentence.terms[run.start : run.stop]))
    return bool(found) and found[-1][2].attribute in (COLOR.name, MATERIAL.name)


def _is_meant(label: Span, sentence: Sentence, context: Context) -> bool:
    index, attribute, value = context.index, label.attribute, label.notes["value"]
    if all(sentence.has("FUNCTION", at) for at in label.positions):
        return False
    if attribute == COLOR.name and sentence.has("UNIT", label.start + 1):
        return False  # Sellers put "2 pack" in whatever field they have.
    rows = _count(attribute, value, index)
    if not rows:
        return False
    telling = [sentence.words[at] for at in label.positions if sentence.is_telling(at)]
    is_answer = attribute == context.asked and (telling or len(sentence) <= _BRIEF_ANSWER)
    if is_answer or attribute in (sentence.word(label.start - 1), sentence.word(label.end)):
        return bool(is_answer or telling) or index.count <= _ROWS_TO_A_CHANCE_NAME
    is_established = rows >= min(_ESTABLISHED, index.count / _ROWS_TO_A_CHANCE_NAME)
    if attribute == BRAND.name:
        is_distinctive = sum(len(word) > 1 for word in telling) > 1
        is_credited = bool(telling) and "MAKER" in sentence.roles(label.start - 1)
        if label.length > 1 and (is_established or is_distinctive):
            return True
        if is_credited and (rows > 1 or is_established):
            return True
    if not telling and index.count > _ROWS_TO_A_CHANCE_NAME:
        return False
    is_coined = not all(map(index.vocabulary.knows, value.split()))
    if not (is_established or is_coined):
        return False
    is_name = attribute == BRAND.name and (is_coined or index.count < _TINY_CATALOG)
    holding = index.words.phrase(index.vocabulary.spoken(value)).head.bit_count()
    return rows >= holding * (_SHARE_OF_A_COINED_WORD if is_name else _SHARE_OF_AN_ENGLISH_WORD)


@remembered(4096)
def _count(attribute: str, value: str, index: Snapshot) -> int:
    return index.facets.having(attribute, value).bit_count()
