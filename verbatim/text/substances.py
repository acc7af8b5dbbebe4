"""What things are made of: allergens and other ingredients, their kinds, and their lookalikes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from verbatim.text.vocabulary_files import items

Terms = tuple[str, ...]
Sections = Mapping[str, Iterable[str]]

ANY_START = "*"
"""Opens a kind that is the end of a word, as in `*paraben`."""
_THE_WORD = "~"


class Substances:
    """Each substance goes by the terms of its first name."""

    def __init__(self, sections: Sections, spoken: Callable[[str], Terms]) -> None:
        self._spoken = spoken
        self._first: dict[Terms, Terms] = {}
        self.names: dict[Terms, list[Terms]] = defaultdict(list)
        for names, _ in _lines(sections["allergens"]):
            runs = list(map(spoken, names))
            first = next((self._first[run] for run in runs if run in self._first), runs[0])
            self._first |= dict.fromkeys(runs, first)
            self.names[first] += runs
        self.kinds = self._links(sections["allergens"])
        self.sources = self._links(sections["sources"])
        """What usually holds a substance, but can be made without it."""
        self.lacking = self._links(sections["lacking"])
        """Words that deny a substance without naming it, as "unscented" does."""
        conditions = _lines(sections["conditions"])
        self._conditions = {spoken(n): meant[0] for names, meant in conditions for n in names}
        self.broader: dict[Terms, list[Terms]] = defaultdict(list)
        for substance, kinds in self.kinds.items():
            for kind in kinds:
                self.broader[kind].append(substance)
        self._lookalikes: dict[Terms, list[str]] = defaultdict(list)
        for names, phrases in _lines(sections["lookalikes"]):
            for name in names:
                self._lookalikes[self._terms(name)] += phrases

    def lineage(self, substance: Terms) -> set[Terms]:
        """A substance, and every class that it belongs to."""
        return {substance}.union(*map(self.lineage, self.broader.get(substance, ())))

    def named(self, terms: Terms) -> Terms:
        """The substance that a name or a condition stands for. Anything else stands for itself."""
        terms = self._spoken(self._conditions[terms]) if terms in self._conditions else terms
        return self._first.get(terms, terms)

    def label(self, name: str) -> str:
        """What to call it in a reply: for a condition, the substance to avoid."""
        return self._conditions.get(self._spoken(name), name)

    def knows(self, terms: Terms) -> bool:
        substance = self.named(terms)
        return substance in self.names or substance in self.broader

    def lookalikes(self, name: Terms) -> Iterator[tuple[str, str, str]]:
        """Phrases in which a name is not the substance: the words before it, a form, those after.

        With a form, such as "coconut" for a nut, it is that whole word which is something else.
        """
        for phrase in self._lookalikes.get(name, ()):
            before, mark, after = phrase.partition(_THE_WORD)
            yield (before, "", after) if mark else ("", phrase, "")

    def _links(self, lines: Iterable[str]) -> dict[Terms, list[Terms]]:
        links: dict[Terms, list[Terms]] = defaultdict(list)
        for names, others in _lines(lines):
            linked = [self._first.get(terms, terms) for terms in map(self._terms, others)]
            for substance in dict.fromkeys(self._first.get(t, t) for t in map(self._spoken, names)):
                links[substance] += linked
        return dict(links)

    def _terms(self, name: str) -> Terms:
        return (ANY_START, name[1:]) if name[0] == ANY_START else self._spoken(name)


def _lines(lines: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
    return ((items(left), items(right)) for left, _, right in (e.partition("->") for e in lines))
