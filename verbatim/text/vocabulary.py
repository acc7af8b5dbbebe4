"""General knowledge about words, from data files that a user can add to. Parsed on first use."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from verbatim.lazy import lazy, remembered
from verbatim.text.attributes import USE
from verbatim.text.measures import Unit
from verbatim.text.normaliser import Normaliser
from verbatim.text.phrases import Phrases
from verbatim.text.related import Related
from verbatim.text.substances import Substances, Terms
from verbatim.text.tokens import token_texts, words
from verbatim.text.vocabulary_files import CONCEPT_SECTIONS, SECTIONS, entries, items, read_checked

_INFLECTIONS = ("es", "ed", "ing", "ly", "er", "est", "y", "ies", "ied", "ier")


class Concept(NamedTuple):
    """One value of an attribute, such as the colour navy."""

    attribute: str
    name: str


class Adjective(NamedTuple):
    """A word such as "lighter": `degree` 0, 1 or 2, and whether it means more of the measure."""

    measure: str
    upward: bool
    degree: int


class Vocabulary:
    """The built-in vocabulary, extended by the text of a user's own files."""

    def __init__(self, extras: Sequence[str] = ()) -> None:
        self.extras = tuple(extras)

    @classmethod
    def load(cls, paths: Iterable[str | os.PathLike[str]] = ()) -> Vocabulary:
        """Read and check a user's files."""
        if isinstance(paths, (str, os.PathLike)):
            paths = [paths]
        return cls.extended([read_checked(Path(path)) for path in paths])

    @classmethod
    def extended(cls, extras: Sequence[str]) -> Vocabulary:
        """With no additions, all callers share one vocabulary."""
        return cls(extras) if extras else _built_in()

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary.extended, (self.extras,)

    @lazy
    def normaliser(self) -> Normaliser:
        groups = [words(line) for line in self._sections["spellings"]]
        spellings = {variant: group[0] for group in groups for variant in group[1:]}
        return Normaliser(spellings, self._words("whole"))

    @lazy
    def function_words(self) -> frozenset[str]:
        return self._words("function")

    @lazy
    def idle_terms(self) -> frozenset[str]:
        """The function words that are their own terms."""
        return frozenset(w for w in self.function_words if self.normaliser.term(w) == w)

    @lazy
    def chatter(self) -> frozenset[str]:
        """Terms of everyday talk that seldom tell one product from another."""
        return frozenset(map(self.normaliser.term, self._words("chatter")))

    @lazy
    def problems(self) -> frozenset[str]:
        """Terms for what nobody wants. Their related phrases are remedies, not synonyms."""
        return frozenset(map(self.normaliser.term, self._words("problems")))

    @lazy
    def accessories(self) -> frozenset[str]:
        """Nouns for things that are bought for the sake of another thing."""
        return frozenset(map(self.normaliser.noun, self._words("accessories")))

    @lazy
    def generic(self) -> frozenset[str]:
        """Terms for goods of any type, such as "supplies"."""
        return frozenset(map(self.normaliser.term, self._words("generic")))

    @lazy
    def opaque(self) -> frozenset[str]:
        """Compound nouns that are no kind of what they end in, as an earring is no ring."""
        return frozenset(map(self.normaliser.noun, self._words("opaque")))

    @remembered(256)
    def compounds(self, noun: str) -> list[Terms]:
        """The names that end in a term and are goods of their own, as "ironing board" is."""
        return [(*self.spoken(each), noun) for each in items(self._compounds.get(noun, ""))]

    @lazy
    def _compounds(self) -> dict[str, str]:
        """By the term for a noun, the words that may come before it."""
        found: dict[str, str] = defaultdict(str)
        for openings, _, noun in (line.partition("->") for line in self._sections["compounds"]):
            found[self.normaliser.key(noun)] += f"{openings},"
        return dict(found)

    @lazy
    def signs(self) -> dict[str, list[str]]:
        """By the term for a type, the details that only such goods have."""
        return {self.normaliser.key(name): details for name, details in self._arrows("signs")}

    @lazy
    def deals(self) -> Phrases[str]:
        """Unstemmed phrases about reduced prices, each with its role."""
        return self._roles("deals")

    @lazy
    def dates(self) -> Phrases[str]:
        """Unstemmed phrases that make a year a limit, each with its role."""
        return self._roles("dates")

    @lazy
    def countries(self) -> Phrases[list[str]]:
        """A country's names, by its unstemmed adjective."""
        return Phrases(dict(self._arrows("countries")))

    @lazy
    def homonyms(self) -> frozenset[str]:
        """Nouns that name a colour, a material or a use, and also a thing that shops sell."""
        return frozenset(map(self.normaliser.noun, self._words("homonyms")))

    @lazy
    def trailers(self) -> frozenset[str]:
        """Words that may follow a product's noun without being it, such as "set" or "pro"."""
        return self._words("trailers")

    @lazy
    def never_nouns(self) -> frozenset[str]:
        return self.trailers | self.function_words

    @lazy
    def spelt(self) -> frozenset[str]:
        """Every word that the vocabulary holds anywhere, so is known to be no typo."""
        text = " ".join(map(" ".join, self._sections.values()))
        return frozenset(text.replace(",", " ").replace("-", " ").replace(">", " ").split())

    @lazy
    def grammar(self) -> Phrases[tuple[str, ...]]:
        """Unstemmed phrases that shape a sentence, such as "no" or "up to", and their tags."""
        tags: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for section in ("cues", "amounts"):
            for phrase, roles in self._arrows(section):
                tags[_plainly(phrase)] += tuple(map(str.upper, roles))
        return Phrases(dict(tags))

    @lazy
    def cues(self) -> Phrases[str]:
        """The role that each phrase was last given, unless it stands for a currency or a figure."""
        entries = (*self._arrows("cues"), *self._arrows("amounts"))
        plain = ((said, to[0]) for said, to in entries if to[0].isalpha() and to[0] != "currency")
        return Phrases({_plainly(said): role.upper() for said, role in plain})

    @lazy
    def units(self) -> Phrases[tuple[Unit, ...]]:
        """By unstemmed name. An ounce has two meanings."""
        return Phrases({
            _plainly(name): tuple(
                Unit(name, dimension, float(factor))
                for dimension, _, factor in (meaning.rpartition(" ") for meaning in meanings)
            )
            for name, meanings in self._arrows("units")
        })  # fmt: skip

    @lazy
    def measures(self) -> dict[str, list[str]]:
        """The dimensions that a word such as "capacity" may stand for, likeliest first."""
        return dict(self._arrows("measures"))

    @lazy
    def adjectives(self) -> dict[str, Adjective]:
        found: dict[str, Adjective] = {}
        for line in self._sections["adjectives"]:
            forms, (measure, way) = map(items, line.split("->", 1))
            found |= {form: Adjective(measure, way == "up", n) for n, form in enumerate(forms)}
        return found

    @lazy
    def fields(self) -> Phrases[str]:
        """The attribute that a detail's name, or a shopper's words for it, stand for."""
        return Phrases(self._lookup("fields"))

    @lazy
    def relatives(self) -> dict[str, str]:
        """Who a product is for, by the word for a person."""
        return self._lookup("relatives")

    @lazy
    def sizes(self) -> Phrases[str]:
        """Lettered sizes, by each way of writing them."""
        return Phrases({key: size.upper() for key, size in self._lookup("sizes").items()})

    @lazy
    def concepts(self) -> Phrases[Concept]:
        """Concepts by the terms of each of their names."""
        return Phrases(
            {self.normaliser.key(n): each for each, names in self.names.items() for n in names}
        )

    @lazy
    def names(self) -> dict[Concept, list[str]]:
        """Every name of each concept."""
        names: dict[Concept, list[str]] = defaultdict(list)
        for concept, synonyms, _ in self._concept_lines:
            names[concept] += synonyms
        return dict(names)

    @lazy
    def related(self) -> Related:
        lines, groups = self._sections["related"], self._sections["synonyms"]
        return Related(lines, groups, self.normaliser.term, self.function_words)

    @lazy
    def substances(self) -> Substances:
        return Substances(self._sections, self.spoken)

    @lazy
    def stances(self) -> Phrases[frozenset[str]]:
        """Unstemmed phrases by which a listing denies or hedges, and the roles of each."""
        roles: dict[str, frozenset[str]] = defaultdict(frozenset)
        for phrase, own in self._arrows("stances"):
            roles[" ".join(token_texts(phrase))] |= frozenset(own)
        return Phrases(dict(roles))

    def substance(self, name: str) -> Terms:
        """The same for "nuts" and "Nut", and for "dairy" and "milk"."""
        return self.substances.named(self.spoken(name))

    def roles_in(self, name: str) -> frozenset[str]:
        """Those of the `stances` in a detail's name."""
        found = self.stances.scan([*token_texts(name), ":"])
        return frozenset().union(*(roles for _, _, roles in found))

    @lazy
    def weaves(self) -> dict[str, list[str]]:
        """Materials that say how a cloth is made, each with the fibres that it may be of."""
        return dict(self._arrows("weaves"))

    @lazy
    def conflicts(self) -> dict[Concept, list[Concept]]:
        """For a concept, those that a shopper who asks for it seldom means."""
        key, meanings = self.normaliser.key, self.concepts.meanings
        return {
            meanings[key(name)]: [meanings[key(r)] for r in rivals if key(r) in meanings]
            for name, rivals in self._arrows("conflicts")
            if key(name) in meanings
        }

    def knows(self, word: str) -> bool:
        """Whether a word is one of the vocabulary's, or an inflection of one."""
        if word in self.spelt or word.removesuffix("s") in self.spelt:
            return True
        bases = (word.removesuffix(ending) for ending in _INFLECTIONS if word.endswith(ending))
        return any(
            not self.spelt.isdisjoint(
                (base, base + "e", base + "y", base.removesuffix(base[-2:-1]))
            )
            for base in bases
        )

    def may_be_a_thing(self, word: str) -> bool:
        """Whether a word for a colour or a use may be for sale, as cream and kayaks are."""
        if self.normaliser.noun(word) in self.homonyms:
            return True
        concept = self.concepts.meanings.get(self.normaliser.term(word))
        is_pastime = concept and concept.attribute == USE.name and concept.name.endswith("ing")
        return bool(is_pastime) and not word.endswith("ing")

    def concepts_in(self, text: str) -> list[Concept]:
        return [concept for _, _, concept in self.concepts.scan(self.normaliser.terms(text))]

    @remembered(4096)
    def spoken(self, phrase: str) -> tuple[str, ...]:
        return tuple(self.normaliser.terms(phrase))

    @remembered(4096)
    def lineage(self, concept: Concept) -> list[Concept]:
        """The concept, then everything that it is a kind of."""
        found = [concept]
        for known in found:
            found += [broader for broader in self._broader.get(known, ()) if broader not in found]
        return found

    @lazy
    def narrower(self) -> dict[Concept, list[Concept]]:
        """The concepts that are directly a kind of each."""
        narrower: dict[Concept, list[Concept]] = defaultdict(list)
        for concept, kinds in self._broader.items():
            for kind in kinds:
                narrower[kind].append(concept)
        return dict(narrower)

    @lazy
    def _broader(self) -> dict[Concept, list[Concept]]:
        broader: dict[Concept, list[Concept]] = defaultdict(list)
        for concept, _, names in self._concept_lines:
            broader[concept] += [Concept(concept.attribute, name) for name in names]
        return dict(broader)

    @lazy
    def _sections(self) -> dict[str, list[str]]:
        built_in = sorted(Path(__file__).with_name("data").glob("*.txt"))
        sections: dict[str, list[str]] = {name: [] for name in SECTIONS}
        for text in (*(path.read_text(encoding="utf-8") for path in built_in), *self.extras):
            for _, section, line in entries(text):
                if line[0] != "[":
                    sections[section].append(line)
        return sections

    @lazy
    def _concept_lines(self) -> list[tuple[Concept, list[str], list[str]]]:
        return [
            (Concept(attribute, names[0]), names, items(line.partition(">")[2]))
            for attribute in CONCEPT_SECTIONS
            for line in self._sections[attribute]
            if (names := items(line.partition(">")[0]))
        ]

    def _words(self, section: str) -> frozenset[str]:
        return frozenset(words(" ".join(self._sections[section])))

    def _arrows(self, section: str) -> Iterator[tuple[str, list[str]]]:
        for line in self._sections[section]:
            phrases, _, meaning = line.partition("->")
            targets = items(meaning)
            for phrase in items(phrases):
                yield phrase, targets

    def _roles(self, section: str) -> Phrases[str]:
        return Phrases({" ".join(token_texts(said)): to[0] for said, to in self._arrows(section)})

    def _lookup(self, section: str) -> dict[str, str]:
        return {self.normaliser.key(phrase): to[0] for phrase, to in self._arrows(section)}


@cache
def _built_in() -> Vocabulary:
    return Vocabulary()


def _plainly(phrase: str) -> str:
    return " ".join(words(phrase))
