r"""A small engine that builds tagged spans from patterns. It knows no words.

A rule is `pattern -> TAG notes`. A pattern is a list of elements:

    word  TAG  a|B     a word, a span with that tag, or either; `\?` is the mark itself
    x?  x*             one if possible, or as few as will do and at most four
    !x  <x  !<x        x doesn't come next; x has just ended; it hasn't
    ^  $  ^^  $$       the edges of a clause, and of the message
    {page}             at the start: only while there are products or options to refer to
    [ ... ]            the part that the new span covers, if not the whole match

The new span has the notes of all the spans that were matched, and the rule's own, each `name` or
`name=text`. No element repeats without limit, so a rule takes time in proportion to the message.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from verbatim.nlu.lattice import EDGES, Lattice, Span

TABLE = Path(__file__).with_name("data") / "patterns.txt"

_ON_A_PAGE = "{page}"
_MOST_REPEATS = 4
_COUNTS = {None: (1, 1), "?": (0, 1), "*": (0, _MOST_REPEATS)}
_ELEMENT = re.compile(r"(!)?(<(?=\w))?(.+?)((?<!\\)[?*])?")


class _Element(NamedTuple):
    keys: frozenset[str]
    least: int
    most: int
    negated: bool
    behind: bool
    edge: str
    only_looks: bool
    """Whether it takes up no words."""

    def holds(self, lattice: Lattice, at: int) -> bool:
        if self.edge:
            return lattice.is_edge(self.edge, at) != self.negated
        return (lattice.ends if self.behind else lattice.begins)(self.keys, at) != self.negated


class Rule(NamedTuple):
    elements: Sequence[_Element]
    core: range
    """The elements that the new span covers."""
    needs: Sequence[frozenset[str]]
    """A message must have one of each of these for the rule to be worth trying."""
    openers: frozenset[str]
    """A match starts at one of these."""
    tag: str
    notes: Mapping[str, Any]


@cache
def built_in_rules(has_page: bool) -> list[Rule]:
    """In the table, comments start with `#` and examples are indented."""
    lines = TABLE.read_text("utf-8").splitlines()
    sources = (line for line in lines if line[:1] not in ("", " ", "#"))
    return [compiled(each) for each in sources if has_page or not each.startswith(_ON_A_PAGE)]


@cache
def compiled(source: str) -> Rule:
    pattern, _, result = source.removeprefix(_ON_A_PAGE).rpartition(" -> ")
    parts = pattern.split()
    first = next((at for at, part in enumerate(parts) if part[0] == "["), 0)
    last = next((at for at, part in enumerate(parts) if part[-1] == "]"), len(parts))
    elements = [_element(part.strip("[]")) for part in parts]
    taking = [element for element in elements if not element.only_looks]
    required = [element for element in taking if element.least]
    openers = [element.keys for element in taking[: taking.index(required[0]) + 1]]
    tag, *notes = result.split()
    return Rule(
        elements,
        core=range(first, last + 1),
        needs=[element.keys for element in required],
        openers=frozenset[str]().union(*openers),
        tag=tag,
        notes={name: text or True for name, _, text in (note.partition("=") for note in notes)},
    )


def apply_rules(rules: Iterable[Rule], lattice: Lattice) -> None:
    """Each rule runs once, and sees the spans of those before it but not its own."""
    lacks = lattice.present.isdisjoint
    for rule in rules:
        for keys in rule.needs:  # Quicker than `any`, and nearly every rule stops here.
            if lacks(keys):
                break
        else:
            found = [_span(rule, lattice, start) for start in lattice.starts_of(rule.openers)]
            for span in filter(None, found):
                lattice.add(span)


@cache
def _element(source: str) -> _Element:
    match = _ELEMENT.fullmatch(source)
    assert match, source
    negated, behind, names, count = match.groups()
    keys = frozenset(name.removeprefix("\\") for name in names.split("|"))
    edge = names if names in EDGES else ""
    only_looks = bool(negated or behind or edge)
    return _Element(keys, *_COUNTS[count], bool(negated), bool(behind), edge, only_looks)


def _span(rule: Rule, lattice: Lattice, start: int) -> Span | None:
    taken = _match(rule.elements, 0, 0, start, lattice)
    if taken is None:
        return None
    core = [span for step, span in taken if step in rule.core]
    notes = _merged([*(span.notes for _, span in taken), rule.notes])
    return Span(core[0].start, core[-1].end, rule.tag, notes)


def _match(
    elements: Sequence[_Element], step: int, count: int, at: int, lattice: Lattice
) -> list[tuple[int, Span]] | None:
    """The spans that the rest of a pattern takes, each after the number of its element.

    `count` is how many the element at `step` has taken already.
    """
    while step < len(elements) and elements[step].only_looks:
        if not elements[step].holds(lattice, at):
            return None
        step += 1
    if step == len(elements):
        return []
    element = elements[step]
    is_reluctant = element.most > 1
    if is_reluctant and (rest := _match(elements, step + 1, 0, at, lattice)) is not None:
        return rest
    following = (step, count + 1) if is_reluctant else (step + 1, 0)
    for span in lattice.spans(element.keys, at) if count < element.most else ():
        if (rest := _match(elements, *following, span.end, lattice)) is not None:
            return [(step, span), *rest]
    return None if element.least or is_reluctant else _match(elements, step + 1, 0, at, lattice)


def _merged(notes: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Later notes win, but tuples are joined, so that a range has both of its numbers."""
    whole: dict[str, Any] = {}
    for each in notes:
        for name, note in each.items():
            whole[name] = whole.get(name, ()) + note if type(note) is tuple else note
    return whole
