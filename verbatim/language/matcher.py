"""A small engine that builds tagged spans from patterns. It knows no words.

A rule is `pattern -> TAG notes`. A pattern is a list of elements:

    word  TAG  a|B     a word, a span with that tag, or either; `\\?` is the mark itself
    x?  x*             one if possible, or as few as will do and at most four
    !x  <x  !<x        x doesn't come next; x has just ended; it hasn't
    ^  $  ^^  $$       the edges of a clause, and of the message
    {fact}             the conversation is in this state
    [ ... ]            the part that the new span covers, if not the whole match

The new span has the notes of all the spans that were matched, and the rule's own.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from verbatim.language.lattice import Lattice, Span, merged

_MOST_REPEATS = 4
_ELEMENT = re.compile(r"(\[?)(!?)(<(?=\w))?(.+?)((?<!\\)[?*])?(\]?)")
_COUNTS = {None: (1, 1), "?": (0, 1), "*": (0, _MOST_REPEATS)}


class _Element(NamedTuple):
    keys: frozenset[str]
    least: int = 1
    most: int = 1
    negated: bool = False
    behind: bool = False

    @property
    def is_test(self) -> bool:
        """Whether it only looks, and takes up no words."""
        return self.negated or self.behind or self.keys <= {"^", "$", "^^", "$$"}


class Rule(NamedTuple):
    source: str
    elements: Sequence[_Element]
    core: range
    needs: Sequence[frozenset[str]]
    """A message must have one of each of these for the rule to be worth trying."""
    openers: frozenset[str]
    tag: str
    notes: Mapping[str, Any]


@cache
def built_in_rules() -> list[Rule]:
    text = Path(__file__).with_name("data").joinpath("patterns.txt").read_text("utf-8")
    return [compiled(line) for line in text.splitlines() if line and not line.startswith("#")]


def compiled(source: str) -> Rule:
    pattern, _, result = source.rpartition(" -> ")
    elements: list[_Element] = []
    facts, first, last = [], 0, None
    for part in pattern.split():
        if part[0] == "{":
            facts.append(frozenset([part]))
            continue
        match = _ELEMENT.fullmatch(part)
        assert match, source
        first = len(elements) if match[1] else first
        keys = frozenset(key.removeprefix("\\") for key in match[4].split("|"))
        elements.append(_Element(keys, *_COUNTS[match[5]], bool(match[2]), bool(match[3])))
        last = len(elements) if match[6] else last
    taking = [element for element in elements if not element.is_test]
    required = next(at for at, element in enumerate(taking) if element.least)
    needs = [*facts, *(element.keys for element in taking if element.least)]
    openers = frozenset[str]().union(*(element.keys for element in taking[: required + 1]))
    tag, *notes = result.split()
    values = {key: value or True for key, _, value in (note.partition("=") for note in notes)}
    return Rule(source, elements, range(first, last or len(elements)), needs, openers, tag, values)


def apply_rules(rules: Iterable[Rule], lattice: Lattice, facts: Collection[str] = ()) -> None:
    present = lattice.present
    present.update(f"{{{fact}}}" for fact in facts)
    for rule in rules:
        for keys in rule.needs:
            if present.isdisjoint(keys):
                break
        else:
            found = [_span(rule, lattice, start) for start in lattice.starts_of(rule.openers)]
            for span in filter(None, found):
                lattice.add(span)


def _span(rule: Rule, lattice: Lattice, start: int) -> Span | None:
    taken = _match(rule.elements, 0, 0, start, lattice)
    if taken is None:
        return None
    core = [span for element, span in taken if element in rule.core]
    notes = merged([*(span.notes for _, span in taken), rule.notes])
    return Span(core[0].start, core[-1].end, rule.tag, notes) if core else None


def _match(
    elements: Sequence[_Element], step: int, count: int, at: int, lattice: Lattice
) -> list[tuple[int, Span]] | None:
    """The spans that the rest of a pattern takes, each after its element."""
    if step == len(elements):
        return []
    element = elements[step]
    if element.is_test:
        holds = (lattice.ends if element.behind else lattice.begins)(element.keys, at)
        return _match(elements, step + 1, 0, at, lattice) if holds != element.negated else None
    is_reluctant = element.most > 1
    if is_reluctant and (rest := _match(elements, step + 1, 0, at, lattice)) is not None:
        return rest
    for span in lattice.spans(element.keys, at) if count < element.most else ():
        following = (step, count + 1) if is_reluctant else (step + 1, 0)
        if (rest := _match(elements, *following, span.end, lattice)) is not None:
            return [(step, span), *rest]
    return None if element.least or is_reluctant else _match(elements, step + 1, 0, at, lattice)
