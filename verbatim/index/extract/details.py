"""What one detail says: "Color: Navy, Red", "Weight: 2 lb", "Cordless: Yes"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from verbatim.lazy import regex, remembered
from verbatim.text.attributes import BRAND, COLOR, FEATURE, PRICE, SIZE, WEARER, attribute_named
from verbatim.text.measures import Measure, measures_in
from verbatim.text.sizes import sizes_in
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Concept, Vocabulary

YES, NO = "yes", "no"
TAGS, CODE, TEXT, IGNORED = "tags", "code", "text", "ignored"
"""The roles in the vocabulary's `[fields]` that are no attributes."""

INGREDIENTS = "ingredients"
NAMED = "-named"
"""A facet of the index's own: the words of a detail's name that change what its value says, as
"May contain" does, or that no other facet holds."""

_ANSWERS = {"yes": YES, "true": YES, "y": YES, "no": NO, "false": NO, "n": NO}
_TERSE_ANSWERS = {"1": YES, "0": NO, "0%": NO, "none": NO, "free": NO, "absent": NO, "present": YES}
_BLANKS = frozenset(("n/a", "na", "none", "unknown", "null", "other", "default title"))
_LONGEST_LIST, _LONGEST_LABEL, _LONGEST_NAME = 600, 30, 40
_LONGEST_SYMBOL = 4
_CUES = frozenset(
    ("no", "non", "without", "misfit", "omits", "trace", "doubt", "aside", "sufferer")
)
_LIST_MARK = regex(r",(?!\d)|(?<!\d),")
_CAMEL_JOINT = regex(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_UNIT_IN_NAME = regex(r"\s*[(\[]([^()\[\]]{1,12})[)\]]\s*$")

Group = frozenset[Concept]
"""Values that many rows have together, which are filed in one step. It keeps its hash."""


class Detail(NamedTuple):
    stated: Sequence[Concept] = ()
    """The values as a question could offer them."""
    optional: Sequence[Concept] = ()
    """Values that some variants have and others don't."""
    measures: Sequence[tuple[str, Measure]] = ()
    """Each after its attribute."""
    label: str = ""
    """The text that counts as one of the product's labels. Without it, the value is a bullet."""
    implied: Group = frozenset()


class DetailReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    @remembered(2048)
    def role(self, name: str) -> str:
        """The attribute that a detail's name stands for, or its other role."""
        fields, key = self._vocabulary.fields.meanings, self._vocabulary.normaliser.key
        bare = _bare(name)
        role = fields.get(key(bare)) or " ".join(words(bare))
        return role if role and role != PRICE.name and len(role) <= _LONGEST_NAME else TEXT

    @remembered(2048)
    def is_own(self, name: str) -> bool:
        """Whether a name is the shop's own, as against one that the vocabulary has for a field."""
        key = self._vocabulary.normaliser.key(_bare(name))
        return key not in self._vocabulary.fields.meanings

    @remembered(16384)
    def read(self, name: str, value: str) -> Detail:
        detail = Detail() if self.role(name) == TEXT else self._of_value(name, value)
        if not self.is_own(name):
            return detail
        roles = self._roles(name)
        if "without" in roles and not flag_of(value):  # "Free from: nuts, soy" names no nuts.
            denials = (f"no {part.strip()}" for part in _LIST_MARK.split(value))
            detail = detail._replace(label=" | ".join(denials))
        if roles & _CUES or spaced(name) != name or not (detail.stated or detail.measures):
            said = words(spaced(name))
            return detail._replace(implied=frozenset(Concept(NAMED, word) for word in said))
        return detail

    @remembered(2048)
    def _roles(self, name: str) -> frozenset[str]:
        return self._vocabulary.roles_in(spaced(name))

    def _of_value(self, name: str, value: str) -> Detail:
        attribute = self.role(name)
        if attribute == TAGS:
            found = self._vocabulary.concepts_in(value)
            traits = [c for c in found if not attribute_named(c.attribute).exclusive]
            return Detail([*traits, *(c for c in found if c.attribute == WEARER.name)], label=value)
        if len(value) > _LONGEST_LIST or value.lower() in _BLANKS:
            return Detail()
        if answer := flag_of(value):
            return Detail([Concept(attribute, answer)], label=name if answer == YES else "")
        parts = [part.strip() for part in _LIST_MARK.split(value)]
        if attribute == SIZE.name:
            parts = [part.strip() for part in value.split(",")]
        variants = [list(self._values(attribute, part)) for part in parts]
        stated = list(chain(*variants))
        # Sellers put "60 W" in whatever field they have, and it is no colour.
        measures = [
            (each.unit.dimension if attribute == COLOR.name else attribute, each)
            for part in parts
            for each in self._measures(name, part)
        ]
        label = value if stated or attribute_named(attribute).personal else ""
        if not attribute_named(attribute).varies or len(variants) == 1:
            return Detail(stated, (), measures, label)
        kinds = [set(chain(*map(self._vocabulary.lineage, variant))) for variant in variants]
        return Detail(stated, sorted(set.union(*kinds) - set.intersection(*kinds)), measures, label)

    def colors_among(self, tags: str) -> Detail:
        """The tags that are a colour's name and nothing more, unlike "Black Friday"."""
        key, meanings = self._vocabulary.normaliser.key, self._vocabulary.concepts.meanings
        concepts = (meanings.get(key(tag)) for tag in tags.split(","))
        names = (each.name for each in concepts if each and each.attribute == COLOR.name)
        return self.read(COLOR.name, ", ".join(names))

    def _values(self, name: str, text: str) -> Iterator[Concept]:
        attribute = attribute_named(name)
        if attribute is SIZE:
            found = [Concept(name, size) for size in sizes_in(text, self._vocabulary)]
        else:
            # A "style" may turn out to be a feature or a use.
            found = [
                concept
                for concept in self._vocabulary.concepts_in(text)
                if concept.attribute == name
                or attribute.exclusive is attribute_named(concept.attribute).exclusive is False
            ]
        yield from found
        if not found and attribute is not WEARER and _is_label(text):
            is_coded = any(map(str.isdigit, text))
            if not is_coded or attribute not in (COLOR, FEATURE):
                yield Concept(name, text if attribute is BRAND or is_coded else text.lower())

    def _measures(self, name: str, text: str) -> list[Measure]:
        if not any(map(str.isdigit, text)):
            return []
        said, units = words(text), self._vocabulary.units
        if unit := _UNIT_IN_NAME.search(name[-_LONGEST_NAME * 2 :]):
            said += words(unit[1])
        elif len(said) == 1 and len(name) > _LONGEST_SYMBOL and name.lower() in units.meanings:
            said.append(name.lower())  # "Inches: 13.3"
        found = list(measures_in(said, units, self._vocabulary.normaliser.term))
        # "Pack of 2 Blue" counts no blues.
        is_count = said[:1] == said[-2:][:1] and self.role(name) not in (SIZE.name, COLOR.name)
        return [each for each in found if is_count or each.unit.name in units.meanings]


def flag_of(value: str, *, is_expected: bool = False) -> str | None:
    """Yes or no, if a value is one. Where one `is_expected`, "0" and "none" are a no."""
    text = value.strip().lower()
    return _ANSWERS.get(text) or (_TERSE_ANSWERS.get(text) if is_expected else None)


def spaced(name: str) -> str:
    """A name with its words apart, so that "containsNuts" reads as it is said."""
    return _CAMEL_JOINT.sub(" ", name)


def _bare(name: str) -> str:
    return _UNIT_IN_NAME.sub("", name[-_LONGEST_NAME * 2 :]) or name


def _is_label(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and any(map(str.isalnum, text))
