"""Where a listing speaks of what a claim is about, and with what stance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from verbatim.claims import claim as claims
from verbatim.claims import passages
from verbatim.claims import stance as stances
from verbatim.claims.claim import Claim
from verbatim.claims.names import (
    APPLIANCE,
    KIND,
    LACKING,
    OTHER,
    PLATING,
    SAME,
    SOURCE,
    Name,
    Names,
)
from verbatim.claims.passages import CATEGORIES, DESCRIPTION, FEATURES, TITLE
from verbatim.claims.scope import Scope
from verbatim.claims.sentences import Sentence
from verbatim.claims.stance import AFFIRMS, ASIDE, DECLARES, DENIES, HINTS, Stance, stance_in
from verbatim.index.extract.details import INGREDIENTS, TAGS
from verbatim.lazy import regex
from verbatim.text.attributes import BRAND, COLOR, MATERIAL
from verbatim.text.vocabulary import Vocabulary

_VEGAN = "vegan"
_BARS = regex(
    r"\b(?:not|cannot|cant|dont|never|avoid|unsuitable)(?: (?:be|go|put|putting|placed?|used?|using"
    r"|wash(?:ed|ing)?|clean(?:ed)?|safe|suitable|intended|recommended|it|them|this|in|into|for|an?"
    r"|the))*$"
)
_WITHIN_A_NAME = frozenset((")", "seed", "kernel", "fruit", "leaf", "root", "flower", "peel"))


class Mention(NamedTuple):
    sentence: Sentence
    name: Name
    scope: Scope
    stance: Stance

    @property
    def is_listed(self) -> bool:
        """Whether it is among the ingredients or the allergens."""
        return self.sentence.role == INGREDIENTS or self.scope.follows("contains")


@dataclass
class Mentions:
    """Those in one listing's `sentences`."""

    sentences: Sequence[Sentence]
    claim: Claim
    names: Names
    vocabulary: Vocabulary

    def __iter__(self) -> Iterator[Mention]:
        for sentence in self.sentences:
            if sentence.has_any(self.names.openings):
                yield from self._mentions_in(sentence)

    @property
    def _is_exacting(self) -> bool:
        return self.claim.relation in (claims.GENUINE, claims.PURE)

    def _mentions_in(self, sentence: Sentence) -> Iterator[Mention]:
        for start, end, name in self._names_in(sentence):
            if name.link == OTHER or _is_lookalike(sentence, start, end, name):
                continue
            scope = Scope(sentence, start, end, self.vocabulary)
            stance = stance_in(scope)
            kind = self._in_context(stance.kind, sentence, start, name)
            if self.names.has_appliance and name.link in (SAME, APPLIANCE):
                bar = _BARS.search(" ".join(sentence.words[:start]))
                is_asked = sentence.reply_to(start) is not None
                if bar and not is_asked and scope.word(end) not in ("with", "without", "above"):
                    opening = start - len(bar[0].split())
                    denial = Stance(DENIES, opening, stance.end)
                    yield Mention(sentence, name._replace(link=SAME), scope, denial)
                    continue
            if name.link == PLATING:
                if self._is_exacting and kind in (AFFIRMS, DECLARES):
                    coating = stance._replace(kind=stances.COATS)
                    yield Mention(sentence, name._replace(link=SAME), scope, coating)
            elif name.link != APPLIANCE:
                yield Mention(sentence, name, scope, stance._replace(kind=kind))

    def _names_in(self, sentence: Sentence) -> Iterator[tuple[int, int, Name]]:
        """A label writes jojoba oil as "Simmondsia (Jojoba) Seed Oil"."""
        scan = self.names.phrases.scan
        yield from scan(sentence.terms, sentence.first)
        if sentence.role == INGREDIENTS:
            kept = [at for at, word in enumerate(sentence.words) if word not in _WITHIN_A_NAME]
            for start, end, name in scan([sentence.terms[at] for at in kept]):
                if kept[end - 1] - kept[start] >= end - start:
                    yield kept[start], kept[end - 1] + 1, name

    def _in_context(self, kind: str, sentence: Sentence, start: int, name: Name) -> str:
        """A stance, given where in the listing it is taken."""
        is_plain, is_brand = kind in (AFFIRMS, DECLARES), self._is_brand(sentence, start)
        if name.link == LACKING:
            return DENIES if is_plain and not is_brand else ASIDE
        if kind != DENIES and self._is_only_a_shade(sentence, start, name):
            return ASIDE
        if kind == DENIES and self._is_doubtful_denial(sentence, start, name):
            return HINTS
        if not is_plain:
            is_look = kind in (stances.IMITATES, stances.COATS)
            return AFFIRMS if is_look and self.names.is_trait else kind
        if name.link in (SAME, KIND) and self._is_substitute(sentence, start, name):
            return HINTS
        if self._is_exacting and self._only_looks_precious(sentence, start, name):
            return ASIDE
        if name.link == SOURCE and sentence.role == COLOR.name:
            return ASIDE
        if sentence.field == CATEGORIES:  # "Nuts & Seeds" holds seeds too.
            is_mixed = not {"and", ",", "/"}.isdisjoint(sentence.words)
            return (HINTS if self.claim.absent else ASIDE) if is_mixed else AFFIRMS
        if is_brand:
            return HINTS if self.claim.absent or self.claim.about is MATERIAL else kind
        if self._is_color(sentence, name) and not self._is_graded(sentence, start):
            return stances.IMITATES
        is_prose = sentence.field in (FEATURES, DESCRIPTION) or start < sentence.start
        return kind if is_prose else DECLARES

    def _only_looks_precious(self, sentence: Sentence, start: int, name: Name) -> bool:
        """Shops tag whatever looks golden as "gold", and name its colour "Gold Brass"."""
        if not self.names.is_precious or len(name.terms) > 1 or self._is_graded(sentence, start):
            return False
        is_tagged = sentence.role == TAGS and sentence.words[start - 1 : start] in ((":",), (";",))
        return is_tagged or self._is_in_a_color(name)

    def _is_graded(self, sentence: Sentence, start: int) -> bool:
        """Whether the word before makes it the name of a material, as in "sterling silver"."""
        whole = " ".join(sentence.terms[start - 1 : start + 1]) if start else ""
        concept = self.vocabulary.concepts.meanings.get(whole)
        return concept is not None and concept.attribute == MATERIAL.name

    def _is_only_a_shade(self, sentence: Sentence, start: int, name: Name) -> bool:
        """A walnut-coloured lamp has no nuts. Shops file a food's flavour as its colour, though."""
        stances_, end = self.vocabulary.stances.meanings, start + len(name.terms)
        if not (self.claim.absent and self.names.is_known) or self.claim.about is MATERIAL:
            return False
        concept = self.vocabulary.concepts.meanings.get(
            self.vocabulary.normaliser.key(self.claim.value)
        )
        if name.link != KIND or (concept and concept.attribute == MATERIAL.name):
            return False  # A nickel finish is of nickel.
        is_its_color = sentence.field == TITLE and self._is_in_a_color(name)
        is_cued = "shade" in stances_.get("".join(sentence.words[end : end + 1]), ())
        return (is_cued or is_its_color or sentence.role == COLOR.name) and not any(
            each.role == INGREDIENTS or any("edible" in stances_.get(w, ()) for w in each.words)
            for each in self.sentences
        )

    def _is_doubtful_denial(self, sentence: Sentence, start: int, name: Name) -> bool:
        """A title's "Almond & Gluten-Free Oat Granola" is likelier to have almonds than not."""
        following = sentence.words[start + len(name.terms) :][:1]
        is_minor = name.link == KIND and name.substance not in self.names.parts
        return is_minor and sentence.field == TITLE and following in (("and",), (",",), ("/",))

    def _is_substitute(self, sentence: Sentence, start: int, name: Name) -> bool:
        """As "gluten-free couscous" is, and in a title a "Vegan Mac and Cheese"."""
        is_far_reaching = sentence.field == TITLE and (_VEGAN,) in name.lookalikes.before
        first = 0 if is_far_reaching else max(start - 2, 0)
        words, terms = sentence.words[first:start], sentence.terms[first:start]
        pairs = zip(pairwise(words), pairwise(terms), strict=True)
        denied = (
            b if one == "non" else a
            for (one, two), (a, b) in pairs
            if one == "non" or two == "free"
        )
        names = filter(None, map(self.names.phrases.meanings.get, denied))
        return any(each.link == SAME for each in names) or (is_far_reaching and _VEGAN in words)

    def _is_brand(self, sentence: Sentence, start: int) -> bool:
        if sentence.field == TITLE:
            brand = next((s.terms for s in self.sentences if s.field == passages.BRAND), ())
            return start < len(brand) and sentence.terms[: len(brand)] == brand
        return sentence.field == passages.BRAND or sentence.role == BRAND.name

    def _is_color(self, sentence: Sentence, name: Name) -> bool:
        """A copper kettle whose colour is copper may be of steel."""
        is_of_substance = self.claim.about is MATERIAL or self._is_exacting
        if not is_of_substance or not (sentence.field == TITLE or sentence.role == COLOR.name):
            return False
        return name.terms in self._colors()

    def _is_in_a_color(self, name: Name) -> bool:
        return any(name.terms[0] in terms for terms in self._colors())

    def _colors(self) -> Iterator[tuple[str, ...]]:
        return (each.terms[each.start :] for each in self.sentences if each.role == COLOR.name)


def _is_lookalike(sentence: Sentence, start: int, end: int, name: Name) -> bool:
    before, after, forms = name.lookalikes
    terms = sentence.terms
    # "Butyrospermum (shea) butter"
    ending = terms[: start - (terms[start - 1] == ")")] if start else ()
    return (
        sentence.words[start] in forms
        or any(ending[-len(run) :] == run for run in before)
        or any(terms[end : end + len(run)] == run for run in after)
    )
