"""Reading a shopper's own words into wishes, clause by clause."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from verbatim.language import stances
from verbatim.language.conclusions import conclude, tells
from verbatim.language.price_talk import read_price_talk
from verbatim.language.product_types import TypeTracker, belongings, heads
from verbatim.language.reading import Context, Reading
from verbatim.language.second_thoughts import turning_point
from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span, clauses
from verbatim.language.stances import Stanced
from verbatim.language.wearers import Wearers
from verbatim.language.wish import ALWAYS_FIRM, WORD, Wish

_DEFINITE = (*ALWAYS_FIRM, "category", "color", "material", "brand")
_CHANGES = frozenset({"change", "swap", "withdraw", "veto", "restart"})
_SHRUGS = frozenset({"shrug", "waive", "browse"})
_DESIRES = frozenset({"want", "insist", "hedge"})
_WANTING = (stances.WANT, stances.INSIST)
_LETTING_GO = (stances.WITHDRAW, stances.WAIVE)
_PEOPLE = frozenset({"i", "im", "ive", "id", "he", "hes", "she", "shes", "we", "my", "his", "her"})
_ATTRIBUTE_NAMES = ("color", "size", "brand", "material", "style", "feature")
_EXCHANGEABLE = ("color", "material", "brand")
_OTHER = ("other", "another", "different")
_MOST_REVISIONS = 4
_ASIDE = 0.35


def read_free_text(sentence: Sentence, context: Context, quoted: set[int]) -> Reading:
    return _Reader(sentence, context, quoted).read()


class _Reader:
    def __init__(self, sentence: Sentence, context: Context, quoted: set[int]) -> None:
        self._sentence = sentence
        self._context = context
        self._vocabulary = context.index.vocabulary
        self._clauses = clauses(sentence, context, quoted)
        self._cues = {span.value for clause in self._clauses for span in clause if span.kind == CUE}
        self._reading = Reading(
            changes_mind=not self._cues.isdisjoint(_CHANGES),
            turns_down_page="others" in self._cues,
            withdrawn_turns=range(context.turn if "restart" in self._cues else 0),
            shrugs=not self._cues.isdisjoint(_SHRUGS),
        )
        self._revision = 0
        self._types = TypeTracker(context, afresh="restart" in self._cues)
        self._wearers = Wearers(sentence, context)
        self._said_before = {wish.topic for wish in context.ledger.wishes if wish.wanted}

    def read(self) -> Reading:
        reading, previous = self._reading, 0
        turning = None
        if not reading.changes_mind:
            turning = turning_point(self._clauses, self._sentence, self._context)
            reading.changes_mind = turning is not None
        stanced = stances.take_stances(self._clauses, self._sentence, self._context)
        for number, clause in enumerate(stanced):
            cues = {span.value for span, _ in clause if span.kind == CUE}
            if number == turning or not cues.isdisjoint(_CHANGES):
                self._revision = min(self._revision + 1, _MOST_REVISIONS)
            if "withdraw" in cues and all(stance == stances.WANT for _, stance in clause):
                # "Forget that" points at the clause before, whose product type still stands.
                kept = [w for w in reading.wishes[previous:] if w.attribute == "category"]
                reading.wishes[previous:] = kept
            wishes = self._read_clause(clause, cues)
            if wishes and not self._is_small_talk(clause, cues, wishes):
                previous = len(reading.wishes)
                reading.wishes += wishes
        mistaken = {("category", name) for name in self._types.mistaken}
        reading.wishes = [wish for wish in reading.wishes if wish.topic not in mistaken]
        if reading.wishes:
            reading.wishes += [self._make(WORD, word) for word in self._sentence.second_guesses]
        read_price_talk(reading, self._cues, self._context)
        conclude(reading, self._cues, len(self._sentence), self._context)
        return reading

    def _read_clause(self, clause: list[Stanced], cues: set[str]) -> list[Wish]:
        spans = [span for span, _ in clause]
        weight, owned = self._weight(spans, cues), belongings(spans)
        wishes = []
        for at, (span, stance) in enumerate(clause):
            if span.kind == CUE or at in owned or self._names_attribute(span, stance):
                continue
            if wearer := self._wearers.implied_by(span, self._revision > 0):
                said = self._sentence.words[span.start]
                wishes.append(self._make("wearer", wearer, firm=True, said=said))
            if span.kind == GLUE or span.value in ("free", "non") or (wearer and span.kind == WORD):
                continue
            wish = self._wish(spans, at, stance, "hedge" in cues, weight)
            if wish and stance in _LETTING_GO:
                self._reading.withdrawn.append(replace(wish, firm=stance == stances.WITHDRAW))
            elif wish:
                wishes.append(wish)
        if not self._context.one_product and (refusals := self._alternative_sought(clause)):
            return refusals + [wish for wish in wishes if wish.attribute != WORD]
        return wishes + self._needs(clause, weight)

    def _alternative_sought(self, clause: list[Stanced]) -> list[Wish]:
        """In "another colour" or "I don't like the colour", refusals of the one asked for."""
        for span, stance in clause:
            attribute = self._vocabulary.fields.get(self._sentence.terms[span.start])
            before = self._sentence.word(span.start - 1)
            sought = (
                before in _OTHER if stance == stances.WANT else before in ("the", "that", "this")
            )
            sought = sought and self._sentence.word(span.start - 2) != "no"
            if attribute in _EXCHANGEABLE and sought and stance in (stances.WANT, stances.REJECT):
                wanted = self._context.ledger.wanted(attribute)
                return [self._make(attribute, w.value, wanted=False, firm=True) for w in wanted]
        return []

    def _wish(
        self, spans: list[Span], at: int, stance: str, hedged: bool, weight: float
    ) -> Wish | None:
        start, end, attribute, value, low, high = spans[at]
        said = " ".join(self._sentence.words[start:end])
        wanted = stance in _WANTING or attribute == "budget"
        if attribute == "category" and wanted:
            terms = self._sentence.terms[start:end]
            if certainty := self._types.weigh(spans, at, terms, self._revision):
                weight = certainty
            else:
                attribute, value = WORD, said
        elif attribute == "wearer" and not self._wearers.is_meant(spans, at):
            attribute, value = WORD, said
        if wanted:
            insisted = stance == stances.INSIST and attribute != WORD
            firm = (attribute in ALWAYS_FIRM or insisted) and (low is None or low != high)
        else:
            firm = stance in (stances.REJECT, stances.VETO)
        wish = self._make(
            attribute, value, wanted=wanted, firm=firm and not hedged,
            weight=weight, said=said, low=low, high=high,
        )  # fmt: skip
        if wanted or wish.topic in self._said_before:
            return wish
        # "My old shirts won't do" and "I can't think" refuse nothing that is for sale.
        idle = attribute == WORD and wish.terms[0] in self._vocabulary.chatter
        idle = idle and wish.terms[0] not in self._vocabulary.problems
        idle = idle and not self._is_of_expense(said)
        in_passing = stance in (stances.DENY, stances.VETO) and attribute in ("category", "wearer")
        return None if idle or in_passing else wish

    def _is_of_expense(self, word: str) -> bool:
        return self._vocabulary.amounts.meanings.get(word) == "high"

    def _make(self, attribute: str, value: str, **details: Any) -> Wish:
        turn, revision = self._context.turn, self._revision
        return Wish.of(self._vocabulary, attribute, value, turn=turn, revision=revision, **details)

    def _names_attribute(self, span: Span, stance: str) -> bool:
        """Whether a word is an attribute's name, which is withdrawn if it no longer matters."""
        term = self._sentence.terms[span.start]
        attribute = self._vocabulary.fields.get(term)
        if attribute is None or span.kind != WORD or self._is_of_expense(span.value):
            return False
        key = self._vocabulary.normaliser.term
        is_name = attribute == "budget" or (
            attribute in _ATTRIBUTE_NAMES and term == key(attribute)
        )
        before = [self._sentence.words[at] for at in self._sentence.around(span.start - 1, -1, 2)]
        waived = before[:1] in (["any"], ["all"]) or "whatever" in before or "whichever" in before
        waived = waived or stance == stances.WAIVE or (attribute, before[:1]) == ("budget", ["no"])
        if not (is_name or attribute == "material") or not (waived or stance == stances.WITHDRAW):
            return is_name
        # A shrug at the question just asked takes nothing back.
        if attribute != self._context.asked or stance == stances.WITHDRAW:
            self._reading.withdrawn_attributes.add(attribute)
        return True

    def _needs(self, clause: list[Stanced], weight: float) -> list[Wish]:
        """Turns of phrase that the vocabulary can put in a listing's words, such as "step into"."""
        words, function_words = self._sentence.words, self._vocabulary.function_words
        kept = [(span, stance) for span, stance in clause if stance not in _LETTING_GO]
        every = [(at, stance) for span, stance in kept for at in range(span.start, span.end)]
        content = [item for item in every if words[item[0]] not in function_words]
        whole = {(span.start, span.end - 1) for span, _ in kept if span.kind != CUE}
        needs = []
        related, concepts = self._vocabulary.related, self._vocabulary.concepts
        for run, phrases in ((every, related), (content, related), (content, concepts)):
            terms = [self._sentence.terms[at] for at, _ in run]
            for start, end, _ in phrases.scan(terms):
                first, last = run[start][0], run[end - 1][0]
                # A name with function words inside, as in "a V at the neck", was missed so far.
                missed = phrases is related or last - first >= end - start
                if end - start > 1 and missed and (first, last) not in whole:
                    said = " ".join(words[at] for at, _ in run[start:end])
                    wanted = run[start][1] in _WANTING
                    needs.append(self._make(WORD, said, wanted=wanted, weight=weight, said=said))
        return needs

    def _weight(self, spans: list[Span], cues: set[str]) -> float:
        """1 for a clause about the product, falling as more of it is about the shopper's life."""
        if not cues.isdisjoint(_DESIRES):
            return 1.0
        terms, chatter = self._sentence.terms, self._vocabulary.chatter
        content = [s for s in spans if s.kind not in (CUE, GLUE) or s.value in _PEOPLE]
        asides = sum(
            s.kind == GLUE or (s.kind == WORD and terms[s.start] in chatter) for s in content
        )
        return round(1 - _ASIDE * asides / max(len(content), 1), 2)

    def _is_small_talk(self, clause: list[Stanced], cues: set[str], wishes: list[Wish]) -> bool:
        """Whether a clause that comes with a shrug is just more of the shrug."""
        if not self._reading.shrugs or not cues.isdisjoint(_DESIRES):
            return False
        if any(wish.attribute in _DEFINITE for wish in wishes):
            return False
        asked = self._context.asked is not None and not self._reading.changes_mind
        if not cues.isdisjoint(_SHRUGS):
            return asked or all(wish.attribute == WORD for wish in wishes)
        # "No idea, something with dinosaurs" does add a wish.
        is_sentence = not heads([span for span, _ in clause], len(clause))
        return asked and (is_sentence or not any(tells(wish, self._context) for wish in wishes))
