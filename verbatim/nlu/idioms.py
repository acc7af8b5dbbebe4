"""Turns of phrase that the vocabulary can put in a listing's words, such as "step into"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.nlu.context import Context
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.stances import LETTING_GO, WANTING
from verbatim.nlu.tags import CUES
from verbatim.nlu.thoughts import Thought
from verbatim.nlu.wish import Wish
from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.vocabulary import Concept


def idioms(thought: Thought, sentence: Sentence, context: Context) -> Iterator[Wish]:
    """A wish for each that no single span has covered. Function words may interrupt one."""
    vocabulary = context.index.vocabulary
    stances = {
        at: stance
        for span, stance in zip(thought.clause, thought.stances, strict=True)
        if stance not in LETTING_GO and span.tag not in ("ORDER", "CHANGE")
        for at in span.positions
    }
    content = [at for at in stances if not sentence.has("FUNCTION", at)]
    # Tagging missed only the names that are interrupted, as in "a V at the neck".
    names = _found(vocabulary.concepts, content, sentence)
    found = (
        *_found(vocabulary.related, list(stances), sentence),
        *_found(vocabulary.related, content, sentence),
        *(places for places in names if places[-1] - places[0] >= len(places)),
    )
    covered = {(span.start, span.end - 1) for span in thought.clause if span.tag not in CUES}
    for places in dict.fromkeys(map(tuple, found)):
        if (places[0], places[-1]) not in covered:
            said = " ".join(sentence.words[at] for at in places)
            yield context.word(said, weight=thought.weight, wanted=stances[places[0]] in WANTING)


def _found(
    phrases: Phrases[Concept] | Related, places: Sequence[int], sentence: Sentence
) -> Iterator[Sequence[int]]:
    """The positions of each phrase of several words that the words at these places make."""
    terms = [sentence.terms[at] for at in places]
    return (places[start:end] for start, end, _ in phrases.scan(terms) if end - start > 1)
