"""The words that shape a sentence, including those whose role depends on their neighbours."""

from __future__ import annotations

from verbatim.language.brands import brand_at
from verbatim.language.reading import Context
from verbatim.language.sentence import CLAUSE_MARKS, Sentence
from verbatim.text.vocabulary import Concept

# The roles of words that close a clause ("blue then", "pink too"), or make one up ("no, blue").
_CLOSING = {"now": "change", "then": "change", "too": "also", "also": "also"}
_CORRECTING = ("no", "sorry", "nope")
_LINKING = ("but", "than", "to", "over", "from")
_PREFERRING = ("prefer", "prefers", "better", "nicer")
_RIVALLED = ("color", "material")
_RECENT_WISHES = 50


def cue_at(sentence: Sentence, at: int, context: Context) -> tuple[int, str] | None:
    """The end and the role of the cue that begins at a position, if one does."""
    word, vocabulary = sentence.words[at], context.index.vocabulary
    before, after = sentence.word(at - 1), sentence.word(at + 1)
    if word in _CLOSING and after in CLAUSE_MARKS and before not in ("for", "right", "and"):
        return at + 1, _CLOSING[word]
    if word == "or" and at == 0:
        return 1, "likewise" if context.last_refusal else "also"
    if word in _LINKING and (role := _role_of_link(sentence, at, context)):
        return at + 1, role
    correcting = word in _CORRECTING and after == "," and before in CLAUSE_MARKS
    if correcting and (at > 0 or word == "no"):
        return at + 1, "change"
    cue = vocabulary.cues.at(sentence.words, at)
    if cue is None:
        return (at + 1, "want") if word == "show" and before in CLAUSE_MARKS else None
    end, role = cue
    if role == "discard":
        concept = _concept_at(sentence, end, context)
        refuses = concept and concept.attribute in _RIVALLED and not _is_wished(concept, context)
        return end, "reject" if refuses else "withdraw"
    if role == "trade":
        # "Change the gold to silver" is about a wish. "A pocket for change" is not.
        following, recent = sentence.terms[end : end + 2], context.ledger.wishes[-_RECENT_WISHES:]
        if any(wish.terms and wish.terms[0] in following for wish in recent):
            return end, "swap"
        return None if vocabulary.fields.keys().isdisjoint(following) else (end, "change")
    return cue


def _role_of_link(sentence: Sentence, at: int, context: Context) -> str | None:
    """The cue in "any colour but black", "prefer green to blue" or "from red to blue"."""
    if at < 2 or at + 1 == len(sentence):
        return None
    word, concept = sentence.words[at], _concept_at(sentence, at + 1, context)
    if word == "but":
        if sentence.word(at - 2) not in ("any", "every", "all"):
            return None
        named = context.index.vocabulary.fields.get(sentence.terms[at - 1])
        excepts = concept and concept.attribute in ((named,) if named else _RIVALLED)
        is_brand = named == "brand" and brand_at(sentence, at + 1, context)
        return "except" if excepts or is_brand else None
    if concept is None or concept.attribute not in _RIVALLED:
        return None
    if word == "from":
        return "swap" if sentence.word(at + 2) == "to" and _is_wished(concept, context) else None
    before = {sentence.words[i] for i in sentence.around(at - 1, -1, 5)}
    return None if before.isdisjoint(_PREFERRING) else "swap"


def _concept_at(sentence: Sentence, at: int, context: Context) -> Concept | None:
    found = context.index.vocabulary.concepts.at(sentence.terms, at) if at < len(sentence) else None
    return found[1] if found else None


def _is_wished(concept: Concept, context: Context) -> bool:
    return any(wish.concept == concept for wish in context.ledger.wishes[-_RECENT_WISHES:])
