"""The phrases by which a listing may speak of what a claim is about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.text.attributes import attribute_named
from verbatim.text.normaliser import Sought
from verbatim.text.phrases import Phrases
from verbatim.text.spelling import one_slip_from
from verbatim.text.substances import ANY_START, Terms
from verbatim.text.vocabulary import Vocabulary

SAME, KIND, SOURCE, BROADER = "same", "kind", "source", "broader"
LACKING, OTHER = "lacking", "other"
"""For milk: "dairy", "whey", "custard", "animal products" and "milkless". For peanuts, "tree nuts"
is another thing, which is listed so that it isn't taken for "nuts"."""

APPLIANCE = "appliance"
"""For "dishwasher safe", the dishwasher: a listing may say to keep the product out of it."""

PLATING = "plating"
"""For gold, "plated brass": it doesn't name the metal, and yet says that it is not solid."""

_PRECIOUS = frozenset(("gold", "solid gold", "rose gold", "silver", "sterling silver", "platinum"))
_BASE_METALS = "metal", "base metal", "brass", "bronze", "copper", "steel", "alloy", "zinc"
_APPLIANCES = {
    "dishwasher": ("dishwasher safe",),
    "washing machine": ("machine washable", "machine wash", "machine washed"),
    "microwave": ("microwave safe", "microwavable"),
    "oven": ("oven safe",),
}
_SHORTEST_ENDING, _SHORTEST_MISSPELT, _LONGEST_WORD = 6, 8, 40


class Lookalikes(NamedTuple):
    """What makes a name something else: terms before it or after it, or a form of the word."""

    before: list[Terms]
    after: list[Terms]
    forms: set[str]


class Name(NamedTuple):
    terms: Terms
    link: str
    substance: Terms
    lookalikes: Lookalikes


class Names:
    """Taken `loosely`, a long name also counts at the end of a word, or with a slip in it."""

    def __init__(self, value: str, loosely: bool, index: Snapshot) -> None:
        self._index = index
        self._vocabulary = vocabulary = index.vocabulary
        self._substances = substances = vocabulary.substances
        own = vocabulary.substance(value)
        self.parts = set(substances.kinds.get(own, ()))
        """Its kinds. A listing that denies each of them denies it."""
        self.is_known = substances.knows(own)
        concept = vocabulary.concepts.meanings.get(" ".join(own))
        self.is_trait = concept is not None and not attribute_named(concept.attribute).exclusive
        """Whether it is a style or a feature, which a "floral print" has and doesn't imitate."""
        self._found: dict[str, Name] = {}
        kinds = _closure([own], self._kinds)
        broader = _closure([own], lambda each: substances.broader.get(each, ()))[1:]
        sources = [each for kind in kinds for each in substances.sources.get(kind, ())]
        self._add([own], SAME)
        if value.startswith("non") and len(rest := value[3:].strip("- ")) > 2:
            self._add(map(vocabulary.spoken, (f"non{rest}", f"non {rest}")), SAME)
        self._add(kinds, KIND)
        if loosely and value.isalpha() and len(value) >= _SHORTEST_ENDING:
            self._add([(ANY_START, vocabulary.normaliser.noun(value.lower()))], KIND)
        if loosely:
            self._add(self._misspelt(value.lower()), KIND)
        self._add(broader, BROADER)
        self._add(_closure(sources, self._kinds), SOURCE)
        self._add(self._lacking(value, [own, *broader]), LACKING)
        self.is_precious = value in _PRECIOUS
        if self.is_precious:
            self._add((vocabulary.spoken(f"plated {each}") for each in _BASE_METALS), PLATING)
        self.has_appliance = False
        for appliance, traits in _APPLIANCES.items():
            if own in (forms := [vocabulary.substance(each) for each in (appliance, *traits)]):
                self.has_appliance = True
                self._add(forms, APPLIANCE)
                self._add((t for each in forms for t in substances.lacking.get(each, ())), LACKING)
        others = (each for wide in broader for each in _closure([wide], self._kinds))
        self._add((each for each in others if each[0] != ANY_START), OTHER)
        self.phrases = Phrases(self._found)
        openings = (name.terms[0] for name in self._found.values() if name.link != OTHER)
        self.openings = Sought(openings, vocabulary.normaliser)

    def _kinds(self, terms: Terms) -> Iterator[Terms]:
        vocabulary = self._vocabulary
        yield from self._substances.kinds.get(terms, ())
        if concept := vocabulary.concepts.meanings.get(" ".join(terms)):
            yield from (vocabulary.spoken(k.name) for k in vocabulary.narrower.get(concept, ()))

    def _add(self, substances: Iterable[Terms], link: str) -> None:
        for substance in filter(None, substances):
            for terms in self._spellings(substance):
                if (key := " ".join(terms)) and key not in self._found:
                    named = substance if substance[0] == ANY_START else terms
                    lookalikes = _lookalikes(named, self._vocabulary)
                    self._found[key] = Name(terms, link, substance, lookalikes)

    def _spellings(self, substance: Terms) -> Iterator[Terms]:
        vocabulary = self._vocabulary
        if substance[0] == ANY_START:
            yield from map(vocabulary.spoken, self._index.words.ending(substance[1]))
            return
        yield from self._substances.names.get(substance, [substance])
        if concept := vocabulary.concepts.meanings.get(" ".join(substance)):
            # Gold is also called "gold tone", which is for the stance to tell.
            names = vocabulary.names[concept]
            yield from (vocabulary.spoken(n) for n in names if not self._ends_in_a_cue(n))
        if not self._substances.knows(substance):
            yield from map(vocabulary.spoken, vocabulary.related.synonyms(substance))

    def _misspelt(self, word: str) -> Iterator[Terms]:
        """Long names are often miscopied from a label. A sulfate is no miscopied sulfite."""
        vocabulary = self._vocabulary
        if word.isalpha() and _SHORTEST_MISSPELT <= len(word) <= _LONGEST_WORD:
            near = sorted(self._index.words.spelt(one_slip_from(word)))
            is_known = vocabulary.knows(word)
            yield from (
                vocabulary.spoken(w) for w in near if not (is_known and vocabulary.knows(w))
            )

    def _ends_in_a_cue(self, name: str) -> bool:
        roles = self._vocabulary.stances.meanings.get(name.rpartition(" ")[2], ())
        return "look" in roles or "blend" in roles

    def _lacking(self, value: str, substances: list[Terms]) -> Iterator[Terms]:
        for substance in substances:
            yield from self._substances.lacking.get(substance, ())
        names = {value, *(n[0] for n in self._substances.names.get(substances[0], ()) if not n[1:])}
        for name in sorted(filter(str.isalpha, names)):
            bare = name.removesuffix("s")
            forms = f"{bare}less", f"{bare}free", f"non{name}", f"un{name}"
            yield from map(self._vocabulary.spoken, forms)


@remembered(256)
def names_of(value: str, loosely: bool, index: Snapshot) -> Names:
    return Names(value, loosely, index)


def _lookalikes(name: Terms, vocabulary: Vocabulary) -> Lookalikes:
    found, spoken = Lookalikes([], [], set()), vocabulary.spoken
    for before, form, after in vocabulary.substances.lookalikes(name):
        if form:
            found.forms.add(form)
        else:
            (found.before if before else found.after).append(spoken(before or after))
    return found


def _closure(start: Iterable[Terms], following: Callable[[Terms], Iterable[Terms]]) -> list[Terms]:
    found = list(dict.fromkeys(start))
    seen = set(found)
    for known in found:
        new = [each for each in dict.fromkeys(following(known)) if each not in seen]
        seen.update(new)
        found += new
    return found
