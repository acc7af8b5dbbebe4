"""What a sentence says of a thing that it names: that it has it, lacks it, may have it, and so on.

The cues are in the vocabulary's `[stances]`. A mention with no cue near it is an affirmation. A
negation's scope is kept narrow, because a denial that is missed only hides a product, whereas one
that is imagined shows an allergen: in "no-bake almond bars" the almonds are not denied.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from verbatim.claims.sentences import Sentence
from verbatim.index.extract.details import NO, YES, flag_of
from verbatim.text.tokens import number
from verbatim.text.vocabulary import Vocabulary

AFFIRMS, DECLARES, DENIES, HEDGES = "affirms", "declares", "denies", "hedges"
HINTS, IMITATES, COATS, FLAVORS = "hints", "imitates", "coats", "flavors"
OMITS, ASIDE = "omits", "aside"
"""For nuts: "nuts add crunch", "contains nuts", "nut-free", "may contain nuts", a denial that may
not reach them, "nut-look", "nut veneer", "nut flavored", "nuts not included", "great with nuts"."""

FAR = 30
"""How many words away a cue can be that governs a list. Any other is next to the mention."""
FAR_BEFORE = frozenset(("no", "without", "misfit", "omits", "trace", "doubt", "aside", "sufferer"))
FAR_AFTER = frozenset(("free", "omitted", "possible"))
NEAR_BEFORE = frozenset(("non", "faux", "alias", "free"))
NEAR_AFTER = frozenset(("look", "plated", "flavored", "topic"))

_HAVING = frozenset(("contains", "with", "includes"))
_GOVERNING = _HAVING | {"no", "non", "without", "misfit", "omits", "aside", "sufferer"}
_JOINERS = frozenset(("and", "or", "nor", "/"))
_SEPARATORS = _JOINERS | {","}
_OF_A_CHANGE = ("more", "less", "off", "extra")
_STOPS = frozenset(";.")
_LONGEST_ITEM = 4
_WHOLE = 100.0


class Stance(NamedTuple):
    """`start` and `end` take in the cue as well as the mention."""

    kind: str
    start: int
    end: int


class Scope:
    """The words around one mention, which runs from `start` to `end`."""

    def __init__(self, sentence: Sentence, start: int, end: int, vocabulary: Vocabulary) -> None:
        self._sentence = sentence
        self._words: Sequence[str] = sentence.words
        self._start, self._end = start, end
        self._vocabulary = vocabulary
        self._before = [c for c in sentence.cues if c[1] <= start and self._reaches(c[1])]
        self._after = [c for c in sentence.cues if end <= c[0] <= end + FAR]

    def stance(self) -> Stance:
        stance = self._denial() or self._nearby() or self._affirmation()
        kind = HEDGES if self._is_hedged(stance) else stance.kind
        if self._end < self._sentence.start:
            return Stance(self._as_answered(kind), 0, self._sentence.start - 1)
        return stance._replace(kind=kind)

    def share(self) -> float | None:
        """The percentage that it makes up. That of a blend with no figure is taken for half."""
        words, at = self._words, self._start - 1
        # "70% organic cotton", but not "30% warmer cotton" or "20% off cotton".
        while at > max(self._start - _LONGEST_ITEM, 0) and self._may_describe(words[at]):
            at -= 1
        if at > 0 and words[at] == "%" and (figure := number(words[at - 1])) is not None:
            return figure
        figure_at = self._end + (self._word(self._end) in ("(", ":"))
        if self._word(figure_at + 1) == "%" and not self._word(figure_at + 2).isalpha():
            return number(words[figure_at])
        if "blend" in self._roles_at(self._end):
            return _WHOLE / 2
        return _WHOLE if "pure" in self._roles_ending(self._start) else None

    def follows(self, role: str) -> bool:
        return any(role in roles for _, _, roles in self._before)

    def precedes(self, role: str) -> bool:
        return any(role in roles for _, _, roles in self._after)

    def _is_hedged(self, stance: Stance) -> bool:
        """A "nut-free facility" is no hedge, but "cannot be guaranteed nut-free" is."""
        if self.follows("doubt"):
            return True
        if stance.kind == DENIES:
            return self._is_negated(stance.start)
        is_plain = stance.kind in (AFFIRMS, DECLARES)
        return is_plain and (self.follows("trace") or self.precedes("possible"))

    def _affirmation(self) -> Stance:
        cue = self._governing()
        is_aside = cue and cue[2] & {"aside", "sufferer"} and self._opens_item(self._start, cue[1])
        if cue and is_aside and self._is_list(cue[1]):
            return Stance(ASIDE, cue[0], self._end)
        is_declared = (cue and cue[2] & _HAVING) or self.share() is not None
        return Stance(DECLARES if is_declared else AFFIRMS, self._start, self._end)

    def _nearby(self) -> Stance | None:
        start, end = self._start, self._end
        after = next((c for c in self._after if c[0] == end), (end, end, frozenset()))
        for role, kind in (("plated", COATS), ("look", IMITATES), ("flavored", FLAVORS)):
            if role in after[2]:
                return Stance(kind, start, after[1])
        if "topic" in after[2] and not self.follows("contains"):
            return Stance(ASIDE, start, after[1])
        before = next((c for c in self._before if c[1] == start), (start, start, frozenset()))
        is_faux = "faux" in before[2] or ("alias" in before[2] and self._names_an_imitation())
        return Stance(IMITATES, before[0], end) if is_faux else None

    def _names_an_imitation(self) -> bool:
        """As "vegan leather" is faux leather, though "vegan cotton" is cotton."""
        key = " ".join(self._sentence.terms[self._start - 1 : self._end])
        concept = self._vocabulary.concepts.meanings.get(key)
        return concept is not None and "faux" in self._roles(concept.name.split()[0])

    def _denial(self) -> Stance | None:
        return self._before_free() or self._after_no() or self._not_included()

    def _before_free(self) -> Stance | None:
        """As in "nut-free" and "dairy, soy and nut free", but not "with nuts and gluten free"."""
        cue = next((c for c in self._after if "free" in c[2] or c[2] & _HAVING), None)
        if not cue or "free" not in cue[2]:
            return None
        between, found = self._words[self._end : cue[0]], Stance(DENIES, self._start, cue[1])
        if not between or between == (":",):
            return found
        items = self._items(self._end, cue[0])
        if items[0] or not all(map(self._is_one_thing, items[1:])):
            return None
        if _JOINERS.isdisjoint(between) and len(items) < 3:
            return None
        governing = self._governing()
        # In "with gold plating, nickel and lead free", the list of what it has is over.
        is_over = self._word(self._start - 1) == "," and "plated" in self._roles_at(self._start - 2)
        if governing and governing[2] & _HAVING and self._is_list(governing[1]) and not is_over:
            return None
        # "Peanuts and gluten-free pretzels" has peanuts, and "peanut and gluten free" has none.
        is_plural = [self._word(at - 1).endswith("s") for at in (self._end, cue[0])]
        is_joined = between[0] in _JOINERS or self._opens_item(self._start)
        return found if is_joined and is_plural != [True, False] else found._replace(kind=HINTS)

    def _after_no(self) -> Stance | None:
        """As in "no nuts" and "free of a, b and c". "No nut oils" leaves nuts open."""
        if not (cue := self._governing()) or cue[2] & _HAVING or cue[2] & {"aside", "sufferer"}:
            return None
        first, last, roles = cue
        kind = OMITS if "omits" in roles else DENIES
        if 0 < self._sentence.start - last <= 1 or last == self._sentence.start > 0:
            is_exact = self._opens_item(self._start) and self._closes_item()
            return Stance(kind if is_exact else ASIDE, self._start, self._end)
        *earlier, lead = self._items(last, self._start)
        if "non" in roles or (self._words[first] in ("not", "isnt", "arent") and "no" in roles):
            return None if earlier or self._bare(lead) else Stance(kind, first, self._end)
        leading = [self._roles(word) for word in self._bare(lead)]
        if not (self._is_list(last) and all("qualifier" in each for each in leading)):
            return None
        if earlier and "no" in roles and not self._is_closed_by_or(last):
            return None
        if earlier and not self._closes_item():
            is_part = "derivative" in self._roles_at(self._end)
            return Stance(ASIDE, first, self._end + 1) if is_part else None
        return Stance(kind if self._closes_item() and not leading else ASIDE, first, self._end)

    def _not_included(self) -> Stance | None:
        cue = next((c for c in self._after if "omitted" in c[2]), None)
        if not cue:
            return None
        between = self._words[self._end : cue[0]]
        *items, last = self._items(self._end, cue[0])
        # In "comes with a case, batteries not included", the case is included.
        is_apart = "," in between and _JOINERS.isdisjoint(between) and self._bare(last)
        is_long = any(len(item) > _LONGEST_ITEM for item in (*items, last))
        is_cut = not _STOPS.isdisjoint(between) or "but" in between
        is_bracketed = "(" in between and self._bare(between[between.index("(") :])
        if is_apart or is_long or is_cut or is_bracketed:
            return None
        return Stance(OMITS, self._start, cue[1])

    def _as_answered(self, kind: str) -> str:
        """For a mention in a detail's name, as in "Contains nuts: No"."""
        flag = flag_of(self._sentence.text, is_expected=True)
        if flag == YES:
            return DECLARES if kind == AFFIRMS else kind
        if flag == NO:
            return {AFFIRMS: DENIES, DECLARES: DENIES, DENIES: HEDGES}.get(kind, ASIDE)
        roles = {role for _, _, own in self._after for role in own}
        if kind == DENIES or roles & {"omitted"}:
            return OMITS if "omitted" in roles else ASIDE
        return HEDGES if "trace" in roles else AFFIRMS if kind == DECLARES else kind

    def _is_negated(self, start: int) -> bool:
        """As in "not nut-free"."""
        while start and (self._roles(self._words[start - 1]) & {"filler"}):
            start -= 1
        return start > 0 and self._words[start - 1] in ("not", "isnt", "arent")

    def _governing(self) -> tuple[int, int, frozenset[str]] | None:
        """The nearest cue before the mention. That of "free of allergens such as" reaches on."""
        cues = [cue for cue in self._before if cue[2] & _GOVERNING or "example" in cue[2]]
        verbs = [cue for cue in cues if "heading" not in cue[2]]
        if len(verbs) > 1 and "example" in cues[-1][2] and verbs[-2][2] & {"no", "without"}:
            (first, last, roles), (example, end, _) = verbs[-2:]
            if example - last <= _LONGEST_ITEM and "," not in self._words[last : example - 1]:
                return first, end, roles
        return next((cue for cue in reversed(cues) if cue[2] & _GOVERNING), None)

    def _reaches(self, end: int) -> bool:
        """A detail's name governs all of its value, and any other cue its own clause."""
        if end <= self._sentence.start:
            return True
        return self._start - end <= FAR and _STOPS.isdisjoint(self._words[end : self._start])

    def _is_list(self, start: int) -> bool:
        """Whether only the items of a list stand between a cue and the mention."""
        items = list(map(self._bare, self._items(start, self._start)))
        function_words = self._vocabulary.function_words
        return all(len(i) <= _LONGEST_ITEM and function_words.isdisjoint(i) for i in items) and (
            "-" not in self._words[start + 1 : self._start]
        )

    def _is_closed_by_or(self, start: int) -> bool:
        """Unlike "no sugar, almonds and honey", "no sugar, almonds or honey" denies them all."""
        rest = self._words[start : self._end + FAR]
        if "," not in self._words[start : self._start] or "or" in rest or "nor" in rest:
            return True
        items = self._items(start, min(len(self._words), self._end + FAR))
        return "and" not in rest and len(items) > 2 and all(map(self._is_one_thing, items))

    def _items(self, start: int, end: int) -> list[list[str]]:
        items: list[list[str]] = [[]]
        for at in range(start, end):
            if self._words[at] not in _SEPARATORS:
                items[-1].append(self._words[at])
            elif at == start or self._words[at - 1] not in _SEPARATORS:
                items.append([])
        return items

    def _bare(self, item: Sequence[str]) -> list[str]:
        return [word for word in item if word[0].isalnum() and "filler" not in self._roles(word)]

    def _is_one_thing(self, item: Sequence[str]) -> bool:
        vocabulary, bare = self._vocabulary, self._bare(item)
        return len(bare) == 1 or vocabulary.substances.knows(vocabulary.spoken(" ".join(bare)))

    def _opens_item(self, at: int, list_start: int = 0) -> bool:
        word = self._words[at - 1] if at > list_start else ","
        return not word.isalpha() or word in _SEPARATORS or "filler" in self._roles(word)

    def _closes_item(self) -> bool:
        word = self._word(self._end)
        is_grammar = word in self._vocabulary.function_words or word in _SEPARATORS
        return not word[:1].isalnum() or is_grammar or "closer" in self._roles(word)

    def _may_describe(self, word: str) -> bool:
        is_grammar = word in self._vocabulary.function_words or word in _OF_A_CHANGE
        return word.isalpha() and not (is_grammar or word.endswith("er"))

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _roles(self, word: str) -> frozenset[str]:
        return self._vocabulary.stances.meanings.get(word, frozenset())

    def _roles_at(self, at: int) -> frozenset[str]:
        return self._roles(self._word(at))

    def _roles_ending(self, at: int) -> frozenset[str]:
        return self._roles(self._words[at - 1]) if at else frozenset()
