"""Words that mean more together than apart, though they name no value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import WANTING
from verbatim.nlu.reading import Reading
from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.vocabulary import Concept

_LONGEST_REFUSED, _BRIEF = 4, 8
_JOINING = ("LINK", "CLOSER", "COMPANION", "ARTICLE", "CONNECTIVE", "WANT", "AUX")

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
        is_a_list = message.holds("COLOR", "MATERIAL", "MARK", "JOINER", within=slot.positions[:-1])
        may_be_one = 1 < len(terms) <= _LONGEST_REFUSED and not is_a_list
        is_known = may_be_one and message.vocabulary.substances.knows(terms)
        if is_known or (may_be_one and (len(terms[-1]) == 1 or words.phrase(terms).rows)):
            yield Entity(slot.start, slot.end)


def _titled(reading: Reading) -> Iterator[Places]:
    """A query's runs that some title holds, with a word that is no use alone: "vitamin d"."""
    message, titled = reading.message, reading.context.index.words.titled
    is_brief, reached = len(message) <= _BRIEF, 0
    for at, word in enumerate(message.words):
        is_a_letter = len(word) == 1 and word not in "ainu" and word.isalpha()
        is_small = is_brief and message.has(at, "FUNCTION") and not _joins(at, message)
        if at >= reached and (is_a_letter or is_small):
            for start in (at - 1, at) if at and not _joins(at - 1, message) else (at,):
                end = start + 1
                while end < len(message) and titled(tuple(message.terms[start : end + 1])):
                    end += 1
                while end > start and _joins(end - 1, message):  # The "for" of "t-shirts for".
                    end -= 1
                run = range(start, end)
                is_a_refusal = len(run) == 2 and message.holds("NEGATOR", within=run)
                if (
                    at in run
                    and len(run) > 1
                    and any(map(message.is_telling, run))
                    and not is_a_refusal
                ):
                    reached = end
                    yield tuple(run)
                    break


def _joins(at: int, message: Message) -> bool:
    return message.has(at, *_JOINING) or message.terms[at] == "and"
