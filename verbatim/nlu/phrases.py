"""Words that mean more together than apart, though they name no value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import WANTING
from verbatim.nlu.reading import Reading
from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.vocabulary import Concept

_LONGEST_REFUSED = 4

Places = tuple[int, ...]


def wanted(reading: Reading) -> list[Places]:
    """The turns of phrase that the vocabulary can put in a listing's words, and titles' names.

    Function words may interrupt one, as in "a V at the neck".
    """
    message, vocabulary = reading.message, reading.message.vocabulary
    roles = enumerate(reading.tagging.roles)
    every = [at for at, role in roles if role in (OUTSIDE, "avoid", *WANTING)]
    content = [at for at in every if not message.has(at, "FUNCTION")]

    def among(known: Phrases[Concept] | Related, places: Sequence[int]) -> Iterator[Places]:
        found = known.scan([message.terms[at] for at in places])
        return (tuple(places[start:end]) for start, end, _ in found if end - start > 1)

    names = (
        each for each in among(vocabulary.concepts, content) if each[-1] - each[0] >= len(each)
    )
    related = (*among(vocabulary.related, every), *among(vocabulary.related, content))
    return list(dict.fromkeys((*related, *names, *_titled(reading))))


def refused(reading: Reading) -> Iterator[Entity]:
    """Words that are refused as one, as "vitamin K" is."""
    message, words = reading.message, reading.context.index.words
    for slot in reading.tagging.slots("not", "allergen"):
        terms = tuple(message.terms[slot.start : slot.end])
        is_a_list = message.holds("COLOR", "MATERIAL", "MARK", "JOINER", within=slot.positions)
        may_be_one = 1 < len(terms) <= _LONGEST_REFUSED and not is_a_list
        if may_be_one and (len(terms[-1]) == 1 or words.phrase(terms).rows):
            yield Entity(slot.start, slot.end)


def _titled(reading: Reading) -> Iterator[Places]:
    """Wanted pairs with a word that is no use alone, such as "vitamin d" or "the who"."""
    message, roles = reading.message, reading.tagging.roles
    for at in range(len(message) - 1):
        pair = at, at + 1
        if all(roles[each] in ("want", "must", "maybe", "item") for each in pair):
            words = message.words[at : at + 2]
            has_a_letter = any(len(word) == 1 and word.isalpha() for word in words)
            is_idle = has_a_letter or message.holds("FUNCTION", within=pair)
            if is_idle and reading.context.index.words.titled(tuple(message.terms[at : at + 2])):
                yield pair
