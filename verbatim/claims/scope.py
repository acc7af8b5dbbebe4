"""The words around one mention: the cues that reach it, and the list that it stands in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile

from verbatim.claims.sentences import Sentence
from verbatim.text.tokens import number
from verbatim.text.vocabulary import Vocabulary

FAR = 30
"""How many words away a cue can be that governs a list. Any other is next to the mention."""

HAVING = frozenset(("contains", "with", "includes"))
_GOVERNING = HAVING | {"no", "non", "without", "misfit", "omits", "aside", "sufferer"}
JOINERS = frozenset(("and", "or", "nor", "/"))
_SEPARATORS = JOINERS | {","}
_OF_A_CHANGE = ("more", "less", "off", "extra")
STOPS = frozenset(";.")
LONGEST_ITEM = 4
_RESTRICTING = frozenset(("by", "byproduct", "byproducts", "from", "except", "besides", "other"))
_WHOLE = 100.0
NOT = frozenset(("not", "isnt", "arent", "wont", "doesnt", "dont", "cant", "cannot"))


class Scope:
    """The mention runs from `start` to `end`. A cue is its start, its end and its roles."""

    def __init__(self, sentence: Sentence, start: int, end: int, vocabulary: Vocabulary) -> None:
        self.sentence = sentence
        self.words: Sequence[str] = sentence.words
        self.start, self.end = start, end
        self.vocabulary = vocabulary
        self.before = [c for c in sentence.cues if c[1] <= start and self._reaches(c[1])]
        self.after = [c for c in sentence.cues if end <= c[0] <= end + FAR]

    def share(self) -> float | None:
        """The percentage that it makes up. That of a blend with no figure is taken for half."""
        words, at = self.words, self.start - 1
        # "70% organic cotton", but not "30% warmer cotton" or "20% off cotton".
        while at > max(self.start - LONGEST_ITEM, 0) and self.may_describe(words[at]):
            at -= 1
        if at > 0 and words[at] == "%" and (figure := number(words[at - 1])) is not None:
            return figure
        figure_at = self.end + (self.word(self.end) in ("(", ":"))
        if self.word(figure_at + 1) == "%" and not self.word(figure_at + 2).isalpha():
            return number(words[figure_at])
        if "blend" in self.roles_at(self.end):
            return _WHOLE / 2
        return _WHOLE if "pure" in self._roles_ending(self.start) else None

    def follows(self, role: str) -> bool:
        return any(role in roles for _, _, roles in self.before)

    def precedes(self, role: str) -> bool:
        return any(role in roles for _, _, roles in self.after)

    def is_negated(self, start: int) -> bool:
        """As in "not nut-free" and "not made in a nut-free bakery"."""
        earlier = (w for w in reversed(self.words[:start][-2 * LONGEST_ITEM :]) if w != "%")
        clause = takewhile(lambda word: word.isalnum() and word not in ("and", "but"), earlier)
        return not NOT.isdisjoint(clause)

    def governing(self) -> tuple[int, int, frozenset[str]] | None:
        """The nearest cue before the mention. That of "free of allergens such as" reaches on."""
        cues = [cue for cue in self.before if cue[2] & _GOVERNING or "example" in cue[2]]
        verbs = [cue for cue in cues if "heading" not in cue[2]]
        if (
            len(verbs) > 1
            and "example" in cues[-1][2]
            and verbs[-2][2] & {"no", "without", "misfit"}
        ):
            (first, last, roles), (example, end, _) = verbs[-2:]
            if example - last <= LONGEST_ITEM and "," not in self.words[last : example - 1]:
                return first, end, roles
        return next((cue for cue in reversed(cues) if cue[2] & _GOVERNING), None)

    def _reaches(self, end: int) -> bool:
        """A detail's name governs all of its value, and any other cue its own clause."""
        if end <= self.sentence.start:
            return True
        between = self.words[end : self.start]
        is_bracketed_off = between.count(")") > between.count("(")
        return len(between) <= FAR and STOPS.isdisjoint(between) and not is_bracketed_off

    def is_list(self, start: int) -> bool:
        """Whether only the items of a list stand between a cue and the mention."""
        items = list(map(self.bare, self.items(start, self.start)))
        function_words = self.vocabulary.function_words
        return all(len(i) <= LONGEST_ITEM and function_words.isdisjoint(i) for i in items) and (
            "-" not in self.words[start + 1 : self.start]
        )

    def is_closed(self, start: int, closers: Iterable[str]) -> bool:
        """Whether a comma between a cue and the mention is that of a list, by how it ends."""
        rest = self.words[start : self.end + FAR]
        return "," not in self.words[start : self.start] or not set(closers).isdisjoint(rest)

    def is_all_substances(self, start: int) -> bool:
        """As in "no parabens, sulfates, phthalates"."""
        end = min(len(self.words), self.end + FAR)
        items, is_joined = self.items(start, end), "and" in self.words[start:end]
        return len(items) > 2 and not is_joined and all(map(self.is_substance, items))

    def items(self, start: int, end: int) -> list[list[str]]:
        items: list[list[str]] = [[]]
        for at in range(start, end):
            if self.words[at] not in _SEPARATORS:
                items[-1].append(self.words[at])
            elif at == start or self.words[at - 1] not in _SEPARATORS:
                items.append([])
        return items

    def bare(self, item: Sequence[str]) -> list[str]:
        cues = self.vocabulary.stances.scan(item) if len(item) > 1 else ()
        skipped = {at for start, end, own in cues if "filler" in own for at in range(start, end)}
        kept = (word for at, word in enumerate(item) if at not in skipped)
        return [word for word in kept if word[0].isalnum() and "filler" not in self.roles(word)]

    def is_one_thing(self, item: Sequence[str]) -> bool:
        return len(self.bare(item)) == 1 or self.is_substance(item)

    def is_substance(self, item: Sequence[str]) -> bool:
        vocabulary = self.vocabulary
        return vocabulary.substances.knows(vocabulary.spoken(" ".join(self.bare(item))))

    def opens_item(self, at: int, list_start: int = 0) -> bool:
        word = self.words[at - 1] if at > list_start else ","
        return not word.isalpha() or word in _SEPARATORS or "filler" in self.roles(word)

    def closes_item(self) -> bool:
        word = self.word(self.end)
        is_grammar = word in self.vocabulary.function_words or word in _SEPARATORS
        return not word[:1].isalnum() or is_grammar or "closer" in self.roles(word)

    def is_restricted(self) -> bool:
        """As both meats are in "no beef or pork by-products", which denies only some of each."""
        substance, lineage = self.vocabulary.substance, self.vocabulary.substances.lineage
        classes = lineage(substance(" ".join(self.words[self.start : self.end])))
        if self.word(self.end) in _RESTRICTING:
            return True
        for at in range(self.end, min(len(self.words), self.end + FAR)):
            word = self.words[at]
            if word not in _SEPARATORS and classes.isdisjoint(lineage(substance(word))):
                return word.startswith("by") and word in _RESTRICTING
        return False

    def may_describe(self, word: str) -> bool:
        is_grammar = word in self.vocabulary.function_words or word in _OF_A_CHANGE
        return word.isalpha() and not (is_grammar or word.endswith("er"))

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def roles(self, word: str) -> frozenset[str]:
        return self.vocabulary.stances.meanings.get(word, frozenset())

    def roles_at(self, at: int) -> frozenset[str]:
        return self.roles(self.word(at))

    def _roles_ending(self, at: int) -> frozenset[str]:
        return self.roles(self.words[at - 1]) if at else frozenset()
