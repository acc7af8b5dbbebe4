"""General knowledge about words, read from data files that a user can add to.

`docs/vocabulary.md` gives the format. Tables are parsed on first use.
"""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from verbatim.errors import VerbatimError
from verbatim.lazy import lazy
from verbatim.text.normaliser import ListingReader, Normaliser
from verbatim.text.phrases import Phrases
from verbatim.text.tokens import words

LARGEST_QUANTITY = 100
COUNT_UNITS = ("pack", "pair", "piece")
UNITS = (*COUNT_UNITS, "inch", "mm", "cm", "oz", "gauge", "month", "button", "pocket", "layer")
"""A small number and one of these make a phrase, as "6 pack" and "18 inch" do."""

CONCEPT_SECTIONS = ("use_case", "feature", "style", "material", "color", "category", "wearer")
_WORD_SECTIONS = ("whole", "function", "chatter", "known", "problems")
_ARROW_SECTIONS = ("related", "cues", "amounts", "fields", "relatives", "sizes", "conflicts")
_SECTIONS = (*CONCEPT_SECTIONS, *_WORD_SECTIONS, *_ARROW_SECTIONS, "spellings")


class Concept(NamedTuple):
    """One value of an attribute, such as the colour navy."""

    attribute: str
    name: str


class Vocabulary:
    """The built-in vocabulary, extended by the text of a user's own files."""

    def __init__(self, extras: Sequence[str] = ()) -> None:
        self.extras = tuple(extras)
        built_in = sorted(Path(__file__).with_name("data").glob("*.txt"))
        self._texts = [*(path.read_text(encoding="utf-8") for path in built_in), *extras]
        self.spoken = lru_cache(maxsize=4096)(self._spoken)
        self.listed = lru_cache(maxsize=4096)(self._listed)

    @classmethod
    def load(cls, paths: Iterable[str | os.PathLike[str]] = ()) -> Vocabulary:
        """Read and check a user's files. With none, all callers share one vocabulary."""
        if isinstance(paths, (str, os.PathLike)):
            paths = [paths]
        extras = [_read(Path(path)) for path in paths]
        return cls(extras) if extras else _built_in()

    @lazy
    def fingerprint(self) -> str:
        return hashlib.sha256("\0".join(self._texts).encode()).hexdigest()

    @lazy
    def normaliser(self) -> Normaliser:
        groups = [words(line) for line in self._sections["spellings"]]
        spellings = {variant: group[0] for group in groups for variant in group[1:]}
        return Normaliser(spellings, self._words("whole"))

    @lazy
    def function_words(self) -> frozenset[str]:
        return self._words("function")

    @lazy
    def chatter(self) -> frozenset[str]:
        """Terms of everyday talk that seldom tell one product from another."""
        return frozenset(map(self.normaliser.term, self._words("chatter")))

    @lazy
    def problems(self) -> frozenset[str]:
        """Terms for what nobody wants. Their related phrases are remedies, not synonyms."""
        return frozenset(map(self.normaliser.term, self._words("problems")))

    @lazy
    def spelt(self) -> frozenset[str]:
        """Every word that the vocabulary holds anywhere, so is known to be no typo."""
        return frozenset(words(" ".join(map(" ".join, self._sections.values()))))

    @lazy
    def units(self) -> frozenset[str]:
        return frozenset(map(self.normaliser.term, UNITS))

    @lazy
    def cues(self) -> Phrases[str]:
        """Unstemmed phrases that shape a sentence, such as "no" or "instead", and their role."""
        return self._roles("cues")

    @lazy
    def amounts(self) -> Phrases[str]:
        """Unstemmed phrases around a number, such as "up to" or "inches", and their role."""
        return self._roles("amounts")

    @lazy
    def fields(self) -> dict[str, str]:
        """The attribute that a detail's name, or a shopper's word for it, stands for."""
        return self._lookup("fields")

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
        """Concepts by the terms that a shopper would use."""
        key = self.normaliser.key
        return Phrases({key(n): concept for concept, names in self.names.items() for n in names})

    @lazy
    def names(self) -> dict[Concept, list[str]]:
        """Every name of each concept."""
        names: dict[Concept, list[str]] = defaultdict(list)
        for concept, synonyms, _ in self._concept_lines():
            names[concept] += synonyms
        return dict(names)

    @lazy
    def related(self) -> Phrases[list[str]]:
        """What a listing might say, by the terms of what a shopper says."""
        related: dict[str, list[str]] = defaultdict(list)
        for phrase, targets in self._arrows("related"):
            content = [word for word in words(phrase) if word not in self.function_words]
            related[self.normaliser.key(phrase)] += targets
            if 1 < len(content) <= phrase.count(" "):
                related[" ".join(map(self.normaliser.term, content))] += targets
        return Phrases(dict(related))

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
        if word in self.spelt:
            return True
        for ending in ("s", "es", "ed", "ing", "ly", "er", "est", "y", "ies", "ied", "ier"):
            if word.endswith(ending):
                base = word.removesuffix(ending)
                doubled = base[-2:-1] == base[-1:] and not ending.endswith("s")
                bases = (
                    [base]
                    if ending == "s"
                    else [base, base + "e", base + "y", base[: len(base) - doubled]]
                )
                if not self.spelt.isdisjoint(bases):
                    return True
        return False

    def _spoken(self, phrase: str) -> tuple[str, ...]:
        """The terms of a shopper's phrase."""
        return tuple(self.normaliser.terms(phrase))

    def _listed(self, phrase: str) -> tuple[str, ...]:
        """The terms under which a listing that holds `phrase` is indexed."""
        return tuple(ListingReader(self.normaliser).terms(phrase))

    def lineage(self, concept: Concept) -> list[Concept]:
        """The concept, then everything that it is a kind of."""
        found = [concept]
        for known in found:
            found += [broader for broader in self._broader.get(known, ()) if broader not in found]
        return found

    @lazy
    def _broader(self) -> dict[Concept, list[Concept]]:
        broader: dict[Concept, list[Concept]] = defaultdict(list)
        for concept, _, names in self._concept_lines():
            broader[concept] += [Concept(concept.attribute, name) for name in names]
        return dict(broader)

    @lazy
    def _sections(self) -> dict[str, list[str]]:
        sections: dict[str, list[str]] = {name: [] for name in _SECTIONS}
        for text in self._texts:
            for section, line in _entries(text, "vocabulary"):
                sections[section].append(line)
        return sections

    def _words(self, section: str) -> frozenset[str]:
        return frozenset(words(" ".join(self._sections[section])))

    def _concept_lines(self) -> Iterator[tuple[Concept, list[str], list[str]]]:
        for attribute in CONCEPT_SECTIONS:
            for line in self._sections[attribute]:
                synonyms, _, broader = line.partition(">")
                names = _items(synonyms)
                yield Concept(attribute, names[0]), names, _items(broader)

    def _arrows(self, section: str) -> Iterator[tuple[str, list[str]]]:
        for line in self._sections[section]:
            phrases, _, meaning = line.partition("->")
            targets = _items(meaning)
            for phrase in _items(phrases):
                yield phrase, targets

    def _roles(self, section: str) -> Phrases[str]:
        return Phrases({" ".join(words(phrase)): to[0] for phrase, to in self._arrows(section)})

    def _lookup(self, section: str) -> dict[str, str]:
        return {self.normaliser.key(phrase): to[0] for phrase, to in self._arrows(section)}


@cache
def _built_in() -> Vocabulary:
    return Vocabulary()


def _read(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise VerbatimError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise VerbatimError(f"{path}: a vocabulary file must be UTF-8") from error
    list(_entries(text, str(path)))
    return text


def _entries(text: str, source: str) -> Iterator[tuple[str, str]]:
    section = None
    for number, raw in enumerate(text.lower().split("\n"), 1):
        line = raw.partition("#")[0].strip()
        if not line:
            continue
        fault = None
        if line.startswith("["):
            section = line.strip("[] ")
            if section not in _SECTIONS:
                fault = f"unknown section {line}; the sections are {', '.join(_SECTIONS)}"
        elif section is None:
            fault = "an entry must follow a section header such as [related]"
        elif section in _ARROW_SECTIONS and not all(s.strip(" ,") for s in line.partition("->")):
            fault = f"an entry of [{section}] has the form 'phrase, phrase -> meaning'"
        elif not line[0].isalnum():
            fault = "an entry must start with a word"
        else:
            yield section, line
        if fault:
            raise VerbatimError(f"{source}:{number}: {fault}")


def _items(text: str) -> list[str]:
    return [item for part in text.split(",") if (item := part.strip())]
