"""A claim from the words that make it: "100% cotton", "gluten-free", "comes with batteries"."""

from __future__ import annotations

from itertools import dropwhile

from verbatim.claims.claim import FITS, GENUINE, HAS, INCLUDES, PURE, Claim
from verbatim.lazy import regex
from verbatim.text.attributes import MATERIAL, WORD
from verbatim.text.tokens import fold, words
from verbatim.text.vocabulary import Vocabulary

_OPENINGS = {
    PURE: r"100 ?(?:%|percent)|pure|solid|all|entirely",
    GENUINE: r"real|genuine|actual(?:ly)?|really|authentic|made (?:out )?(?:of|from)",
    INCLUDES: r"comes? with|includes?",
    FITS: r"fits?|compatible with|works? with",
    HAS: r"an?|the|any|my",
}
_OPENING = regex("|".join(f"(?P<{name}>{form})[ -]+" for name, form in _OPENINGS.items()))
_ABSENCE = regex(r"(?:no|without|free (?:of|from)) (.+)|(.+?)[ -]free")
_ALLERGY = regex(r"(.+) (?:allerg|intoleran|sensitiv)\w*")
_CARRIED = regex(r"(.+) (?:coatings?|finish(?:es)?|surfaces?|fabrics?|materials?)")


def claim_in(phrase: str, vocabulary: Vocabulary, attribute: str = WORD.name) -> Claim:
    """A phrase that the vocabulary knows whole, such as "wrinkle-free", stays whole."""
    text, relation = fold(phrase).strip(), HAS
    concepts, key = vocabulary.concepts.meanings, vocabulary.normaliser.key
    if found := _ALLERGY.fullmatch(text):
        return Claim(allergen_in(found[1], vocabulary), absent=True, strict=True)
    if found := _ABSENCE.fullmatch(text):
        thing = found[1] or found[2]
        if key(text) not in concepts or vocabulary.substances.knows(vocabulary.spoken(thing)):
            return Claim(thing, absent=True)
    # An "all season" tyre is not made of season.
    while (found := _OPENING.match(text)) and (found[GENUINE] or key(text) not in concepts):
        text = text[found.end() :]
        relation = relation if relation == PURE or found.lastgroup == HAS else str(found.lastgroup)
    if text.endswith(" included"):
        text, relation = text.removesuffix(" included"), INCLUDES
    concept = concepts.get(key(text))
    if concept and concept.attribute == MATERIAL.name:
        return Claim(concept.name, MATERIAL.name, relation=relation)
    return Claim(
        text, MATERIAL.name if relation in (PURE, GENUINE) else attribute, relation=relation
    )


def trait_in(phrase: str, vocabulary: Vocabulary) -> str:
    """What refusing a phrase rules out. A pan with a "nonstick coating" may only say "nonstick"."""
    found = _CARRIED.fullmatch(phrase)
    is_a_name = vocabulary.normaliser.key(phrase) in vocabulary.concepts.meanings
    return found[1] if found and not is_a_name else phrase


def allergen_in(phrase: str, vocabulary: Vocabulary) -> str:
    """What an allergy is to. One to "all sesame seeds" or "sesame oil" is to sesame."""
    said = list(dropwhile(vocabulary.function_words.__contains__, words(phrase)))
    openings = (" ".join(said[:end]) for end in range(len(said), 0, -1))
    return next((n for n in openings if vocabulary.substances.knows(vocabulary.spoken(n))), phrase)
