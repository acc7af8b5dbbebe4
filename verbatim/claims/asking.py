"""The claims that a yes-or-no question puts to the judge.

A question that fits none of these frames makes no claim. It still gets a passage, but no "Yes" or
"No", which is the right outcome whenever it asks something a little different from the frame.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from verbatim.claims import claim as claims
from verbatim.claims.claim import Claim, Span, Verdict
from verbatim.claims.phrasing import claim_in
from verbatim.claims.questions import LEAD, ProductQuestion
from verbatim.claims.sentences import tokenizer
from verbatim.index.extract.details import DetailReader
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.text.attributes import COLOR, MATERIAL, PRICE, SIZE, TYPE
from verbatim.text.phrases import Phrases
from verbatim.text.tokens import fold, number, words
from verbatim.text.vocabulary import Concept, Vocabulary

_FILLERS = re.compile(
    r"\b(?:actually|really|even|also|still|definitely|truly|please|though|both|at all|or not)\b"
    r"|\b(?:anyway|by any chance|exactly|completely|totally|fully|at least(?! \W?\d))\b"
    r"|\b(?:in|on|to) (?:it|them|this|these)\W*$|\b(?:too|then|as well|right)\W*$|[?!,;]|\.(?!\d)"
)
_IT = r"(?:it|they|(?:this|that|these|those)(?: ones?)?)"
_FRAMES = [
    re.compile(LEAD + frame)
    for frame in (
        rf"(?:is|are) {_IT} (?:filled|stuffed|made|formulated) with (?P<part>.+)",
        rf"(?:is|are|isnt|arent) {_IT} (?:not )?(?P<thing>.+)",
        r"(?:is|are|isnt|arent) there (?P<part>.+)",
        r"(?:is|are|isnt|arent) (?P<thing>.+ included)",
        rf"(?:does|do|will|would|doesnt|dont|wont) {_IT} (?:not )?"
        r"(?:(?:need|require|run on) (?P<need>.+)|(?:have|contain|run|ships? with) (?P<part>.+)"
        r"|(?P<thing>(?:come with|include|fit|work with) .+)|work (?:in|on|for) (?P<host>.+))",
        rf"(?:has|have) {_IT} got (?P<part>.+)",
        r"(?:what about )?(?!the )(?P<thing>[^ ]+(?: [^ ]+)?)",
    )
]
_DOUBT = re.compile(
    rf"(?:are you (?:sure|certain|positive)|(?:can|could) you (?:confirm|verify|make sure|"
    r"(?:double[ -]?)?check))(?: that| if)? "
    rf"(?:(?P<has>{_IT} (?:has|have|contains?|(?:doesnt|dont|does not) (?:have|contain))"
    rf"|there (?:is|are)|theres)|{_IT} (?:is|are)|its|theyre)\b"
)
_NAMED = re.compile(r"\b(?:the|this|that|these|those) (\w+)(?= .)")
_ALLERGY = re.compile(
    r"(?:allergic|intolerant|allergy|allergies) to (?P<after>(?:tree )?\w+)"
    r"|(?P<before>(?:tree )?\w+)(?=[ -](?:allerg[yi]e?s?\b|intoleran))|(?P<disease>co?eliac)"
)
_OWN_ALLERGIES = re.compile(
    r"\b(?:my|our|his|her|their|those|these|the) (?:\w+ )?(?:allerg(?:y|ies)|intolerances?)\b"
    r"|\b(?:safe|ok|okay|fine|alright) for (?:me|us|him|her|them)\b|\b(?:im|i am) allergic\b"
    r"|^(?:is|are) (?:it|they|this|that|these|those)(?: ones?)? safe$"
)
_LIMIT = re.compile(
    r"\b(?:(?P<most>under|below|(?:less|lighter|cheaper|shorter) than|at most)"
    r"|over|above|(?:more|heavier|longer|taller|wider) than|at least)"
    r" (?P<figure>[0-9]+(?:\.[0-9]+)?)(?: (?P<unit>.+?))?(?: (?:tall|high|long|wide|deep))?$"
)
_INCLUDED = re.compile(r"includ|(?:comes?|complete|supplied) with|in the box")
_NEXT_WORD = re.compile(r"[ -](\w+)")
_GOES_WITH = re.compile(
    r"\b(?:works? with|compatible|fits|holds|for|your)\b[^,.;]*$", re.IGNORECASE
)
_CLASSES = ("plastic", "metal", "wood", "synthetic", "gemstone")
_METALS = frozenset(("gold", "silver", "copper", "bronze", "pewter", "rose gold"))
_OF_AN_OFFER = "stock available come size color left carry sell order sold now today currently"


class Asked(NamedTuple):
    claim: Claim
    frame: str = "thing"
    """`part` for what it has, `need` for what it needs, `host` for where it works, or `thing`."""

    def holds(self, verdict: Verdict, vocabulary: Vocabulary) -> bool | None:
        """Yes or no. A filter can act on a verdict that is too loose to be said as either."""
        claim, span = self.claim, verdict.span
        if span is None or verdict.reason == claims.TRACE:
            return None
        if span.words in span.text.rpartition("?")[0]:  # The listing's own answer will tell.
            return None
        if self.frame == "need" and verdict.reason != claims.DENIED:
            return None
        is_stated = verdict.reason == claims.STATED and claim.relation == claims.INCLUDES
        if is_stated and not _INCLUDED.search(span.quote.lower()):
            return None
        is_a_part = self.frame == "part" and verdict.reason == claims.STATED and not span.name
        if is_a_part and not _stands_alone(span, vocabulary):
            return None
        if verdict.reason == claims.OTHER_VALUE and claim.about is MATERIAL:
            # Steel may have plastic in it, metal may be steel, and a gemstone has a setting.
            kinds = vocabulary.lineage(Concept(MATERIAL.name, claim.value))
            is_near = not set(kinds).isdisjoint(vocabulary.concepts_in(span.text))
            is_known = kinds[0] in vocabulary.names and claim.value not in _CLASSES
            is_near |= Concept(MATERIAL.name, "gemstone") in vocabulary.concepts_in(span.words)
            if self.frame == "part" or is_near or not is_known:
                return None
        return verdict.holds


class Options(NamedTuple):
    """The colours, sizes and other options that a question names."""

    claims: list[Claim]
    is_all: bool
    """Whether it names nothing else."""


def _stands_alone(span: Span, vocabulary: Vocabulary) -> bool:
    """Neither "camera cutout" nor "works with any camera" says that it has a camera."""
    before, _, after = span.text.partition(span.words)
    following = _NEXT_WORD.match(after)
    is_known = vocabulary.concepts.meanings.get(vocabulary.normaliser.key(span.words))
    is_a_feature = is_known is not None and is_known.attribute != TYPE.name
    modifies = following and following[1].lower() not in {*vocabulary.function_words, "included"}
    return not _GOES_WITH.search(before) and (is_a_feature or not modifies)


def allergies_in(question: ProductQuestion, standing: Sequence[str]) -> list[Claim]:
    """The one that it names, or else the `standing` allergens if it speaks of "my allergies"."""
    vocabulary = question.vocabulary
    for found in _ALLERGY.finditer(fold(f"{question.text} {question.context}")):
        allergen = found["after"] or found["before"] or "gluten"
        if allergen not in vocabulary.function_words:
            return [Claim(allergen, absent=True, strict=True)]
    meant = standing if _OWN_ALLERGIES.search(" ".join(question.words)) else ()
    return [Claim(allergen, absent=True, strict=True) for allergen in meant]


def claim_of(question: ProductQuestion, row: int, index: Snapshot) -> Asked | None:
    """What is asked of the product as a whole. "Is the lid glass?" asks it of a part."""
    if question.is_open_ended or question.is_either_or:
        return None
    vocabulary = index.vocabulary

    def as_it(named: re.Match[str]) -> str:
        is_its_noun = index.facets.having(NOUN, vocabulary.normaliser.noun(named[1])) >> row & 1
        return "it" if is_its_noun or named[1] in ("item", "product") else named[0]

    text = _NAMED.sub(as_it, " ".join(_FILLERS.sub(" ", fold(question.text)).split()))
    text = _DOUBT.sub(lambda doubt: "does it have" if doubt["has"] else "is it", text)
    if not (found := next(filter(None, (frame.fullmatch(text) for frame in _FRAMES)), None)):
        return None
    frame = str(found.lastgroup)
    phrase = f"fits {found[frame]}" if frame == "host" else found[frame]
    if phrase in _METALS:  # Its colour, or what it is made of?
        return None
    claim = claim_in(phrase, vocabulary)
    is_telling = set(words(claim.value)) - vocabulary.function_words or vocabulary.concepts_in(
        claim.value
    )
    return Asked(claim, frame) if is_telling else None


def limit_in(question: ProductQuestion) -> Claim | None:
    """As in "is it under 5 lb?". The claim has no attribute yet, unless it is about the price."""
    found = _LIMIT.search(" ".join(question.words))
    if question.is_open_ended or not found:
        return None
    units = question.vocabulary.units.meanings.get(found["unit"] or "", ())
    is_money = found["unit"] in (None, "dollars", "bucks", "euros")
    said = {*question.vocabulary.spoken(found[0]), "cost"}
    if not (units or is_money) or not said.issuperset(question.rest):
        return None
    bound = float(found["figure"]) * (units[0].factor if units else 1)
    # Something of just 5 lb is not under 5 lb.
    margin = 0 if found[0].startswith("at ") else bound * 1e-5
    low, high = (None, bound - margin) if found["most"] else (bound + margin, None)
    if is_money:
        return Claim("", PRICE.name, low=low, high=high, dimension=PRICE.dimension)
    return Claim("", "", low=low, high=high, dimension=units[0].dimension)


def options_in(question: ProductQuestion, row: int, index: Snapshot) -> Options:
    """Those of its context, as in "I take a 38. Do you have it?", if it names none itself."""
    found = _options(question.words, row, index)
    if found.claims or not question.context:
        return found
    return _options(words(f"{question.context} {question.text}"), row, index)


def _options(said: Sequence[str], row: int, index: Snapshot) -> Options:
    vocabulary, product = index.vocabulary, index.product_at(row)
    terms = list(map(vocabulary.normaliser.term, said))
    has_sizes = any(tokenizer(vocabulary).role(name) == SIZE.name for name in product.details)
    found = _own_options(row, index).scan(terms)
    found += [
        (start, end, Claim(concept.name, COLOR.name))
        for start, end, concept in vocabulary.concepts.scan(terms)
        if concept.attribute == COLOR.name and (concept.name not in _METALS or "in" in said)
    ]
    if has_sizes:
        sizes = vocabulary.sizes.scan(terms)
        named = (each for each in enumerate(said) if each[1] not in vocabulary.function_words)
        sizes += [(at, at + 1, w) for at, w in named if index.facets.having(SIZE.name, w)]
        sizes += [(at, at + 1, word) for at, word in enumerate(said) if number(word)]
        found += [(start, end, Claim(size, SIZE.name)) for start, end, size in sizes]
    wanted, taken = [], set[int]()
    for start, end, claim in sorted(found, key=lambda each: each[0] - each[1]):
        if taken.isdisjoint(range(start, end)):
            wanted.append(claim)
            taken.update(range(start, end))
    usual = vocabulary.spoken(_OF_AN_OFFER)
    rest = (at for at, term in enumerate(terms) if at not in taken and term not in usual)
    return Options(wanted, all(said[at] in vocabulary.function_words for at in rest))


def _own_options(row: int, index: Snapshot) -> Phrases[Claim]:
    read, key = DetailReader(index.vocabulary).read, index.vocabulary.normaliser.key
    options = {
        each for variant in index.product_at(row).variants for each in variant.options.items()
    }
    return Phrases({
        key(value): Claim(concept.name, concept.attribute)
        for name, value in sorted(options)
        for concept in read(name, value).stated[:1]
        if key(value) and key(value) not in index.vocabulary.function_words
    })  # fmt: skip
