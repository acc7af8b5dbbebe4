"""Names and codes: where the catalog decides what some words are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from verbatim.index.snapshot import Snapshot
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.text.attributes import BRAND, COLOR, IDENTIFIER, MATERIAL
from verbatim.text.tokens import GLUED, HYPHENATED, is_word, squashed

if TYPE_CHECKING:
    from verbatim.language.tagging import Sentence

# Of the rows whose head holds a word, the share that must have it as their brand or value.
_SHARE_OF_A_COINED_WORD, _SHARE_OF_AN_ENGLISH_WORD = 0.2, 0.5
_ESTABLISHED = 3
_ROWS_TO_A_CHANCE_NAME = 2000  # The larger the catalog, the more everyday phrases are brands too.
_LONGEST_NAME, _LONGEST_CODE, _SHORTEST_IDENTIFIER = 8, 10, 4
_BRIEF = 10


def title_runs(sentence: Sentence, index: Snapshot) -> Iterator[range]:
    """Each run of words that some title holds as it stands, though it looks like grammar or chat.

    In a long message nearly any small words are some slogan's, so there only cues are suspected.
    """
    words, terms, has = sentence.words, sentence.terms, sentence.has
    is_brief, start = len(words) <= _BRIEF, 0

    def is_suspect(at: int) -> bool:
        if not has("WORD", at):
            return is_brief or (has("MODIFIER", at) and terms[at][0] > "9") or words[at] == "no"
        return len(words[at]) == 1 or (is_brief and has("CHATTER", at))

    while start < len(words) - 1:
        end = start + 1
        if any(map(is_suspect, range(start, min(start + 2 + 2 * is_brief, len(words))))):
            while end < min(start + _LONGEST_NAME, len(words)) and is_word(words[end]):
                if not index.words.titled(tuple(terms[start : end + 1])):
                    break
                end += 1
        run = range(start, end)
        if (
            len(run) > 1
            and any(map(is_suspect, run))
            and any(has("WORD", at) or has("NOUN", at) for at in run)
        ):
            yield run
            start = end
        else:
            start += 1


def ungrammatical(sentence: Sentence, runs: list[range], index: Snapshot) -> set[int]:
    """The positions of the cue words that are only part of a name, as in "hello kitty"."""
    vocabulary, found = index.vocabulary, set[int]()
    for run in runs:
        concepts = [c for _, _, c in vocabulary.concepts.scan(sentence.terms[run.start : run.stop])]
        if all(concept.attribute not in (COLOR.name, MATERIAL.name) for concept in concepts[-1:]):
            found.update(at for at in run if not _is_structural(sentence.words[at], index))
    if len(sentence) == 1 and sentence.has("NOUN", 0):  # A shop may sell a "switch".
        tags = vocabulary.grammar.meanings.get(sentence.words[0], ())
        found.update([0] * {"GREETING", "THANKS", "FAREWELL", "REMARK"}.isdisjoint(tags))
    return found


def _is_structural(word: str, index: Snapshot) -> bool:
    """Whether a word keeps its part even in a title, as "for", "without" and "under" do."""
    tags = set(index.vocabulary.grammar.meanings.get(word, ()))
    kept = {"NEGATOR", "LINK", "COMPANION", "CLOSER", "ARTICLE", "OWNER", "SIZING", "POSSESSIVE"}
    return not tags.isdisjoint({*kept, "CURRENCY", "JOINER", "OCCASION"})


def labels(sentence: Sentence, context: Context) -> Iterator[Span]:
    """The brands, and the values of the catalog's own attributes, that a message names."""
    places = [at for at, word in enumerate(sentence.words) if is_word(word)]
    terms = [sentence.terms[at] for at in places]
    for first, start in enumerate(places):
        for last, attribute in context.index.facets.labels_at(terms, first):
            end = places[last - 1] + 1
            value = sentence.said(start, end)
            if _is_meant(sentence, range(start, end), attribute, value, context):
                yield Span(start, end, "VALUE", {"attribute": attribute, "value": value})


def _is_meant(sentence: Sentence, run: range, attribute: str, value: str, context: Context) -> bool:
    index, vocabulary = context.index, context.index.vocabulary
    having = index.facets.having(attribute, value)
    if not having or all(sentence.has("FUNCTION", at) for at in run):
        return False
    rows, before = having.bit_count(), sentence.word(run.start - 1)
    if attribute in (context.asked, before, sentence.word(run.stop)):
        return True
    telling = [at for at in run if sentence.has("WORD", at) and not sentence.has("CHATTER", at)]
    established = rows >= min(_ESTABLISHED, index.count / _ROWS_TO_A_CHANCE_NAME)
    if attribute == BRAND.name:
        if len(run) > 1 and (established or sum(len(sentence.words[at]) > 1 for at in telling) > 1):
            return True
        if telling and before in ("by", "from") and (rows > 1 or established):
            return True
    coined = not all(map(vocabulary.knows, value.split()))
    if not (established or coined) or (not telling and index.count > _ROWS_TO_A_CHANCE_NAME):
        return False
    holding = index.words.phrase(vocabulary.spoken(value)).head.bit_count()
    is_name = attribute == BRAND.name and (coined or index.count < _ROWS_TO_A_CHANCE_NAME / 100)
    return rows >= holding * (_SHARE_OF_A_COINED_WORD if is_name else _SHARE_OF_AN_ENGLISH_WORD)


def codes(sentence: Sentence, index: Snapshot) -> Iterator[Span]:
    """Model numbers such as "TN-760", and the SKUs, barcodes and ids that the catalog has."""
    tokens = sentence.tokens
    for run in _bonded(sentence):
        words = [token.text for token in tokens[run.start : run.stop] if is_word(token.text)]
        if any(map(str.isalpha, words)) and any(word[0].isdigit() for word in words):
            yield Span(run.start, run.stop, "CODE")
    digits = [at for at, word in enumerate(sentence.words) if word.isdigit()]
    for start in sorted(
        {at - back for at in digits[:_LONGEST_CODE] for back in range(min(at, 3) + 1)}
    ):
        if tokens[start].bond == GLUED and is_word(sentence.word(start - 1)):
            continue
        for end in range(start + 1, min(start + _LONGEST_CODE, len(tokens)) + 1):
            word = sentence.words[end - 1]
            if (
                word.isalpha()
                and not tokens[end - 1].bond
                and (end - 1 > start or sentence.has("FUNCTION", start))
                and len(word) > 1
            ):
                break
            code = squashed("".join(sentence.words[start:end]))
            is_cut = end < len(tokens) and tokens[end].bond == GLUED and is_word(tokens[end].text)
            if (
                len(code) >= _SHORTEST_IDENTIFIER
                and is_word(word)
                and not (is_cut or code.isalpha())
            ):
                if index.facets.coded(code) or index.offers.facets.coded(code):
                    notes = {"attribute": IDENTIFIER.name, "value": code}
                    yield Span(start, end, "VALUE", notes)


def _bonded(sentence: Sentence) -> Iterator[range]:
    """Runs of tokens written as one, with hyphens only between short parts."""
    start = 0
    for at, (text, bond) in enumerate([*sentence.tokens, (".", 0)]):
        before = sentence.word(at - 1)
        is_short = all(len(word) <= 4 or not word.isalpha() for word in (before, text))
        is_part = all(is_word(word) or word in "/-" for word in (before, text))
        if not (is_part and (bond == GLUED or (bond == HYPHENATED and is_short))):
            if 1 < at - start <= _LONGEST_CODE:
                yield range(start, at)
            start = at
