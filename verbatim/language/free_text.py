"""Reading a shopper's own words into wishes."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from verbatim.language import roles
from verbatim.language.reading import Context, Reading
from verbatim.language.sentence import Sentence
from verbatim.language.spans import CUE, GLUE, Span, clauses
from verbatim.language.stances import (
    DENY,
    INSIST,
    REJECT,
    VETO,
    WAIVE,
    WANT,
    WITHDRAW,
    Stanced,
    take_stances,
)
from verbatim.language.wish import WORD, Wish, budget_label

_ALWAYS_FIRM = ("budget", "size", "wearer")
_DEFINITE = (*_ALWAYS_FIRM, "category", "color", "material", "brand")
_CHANGES = frozenset({"change", "swap", "withdraw", "veto", "restart"})
_SHRUGS = frozenset({"shrug", "waive", "browse"})
_DESIRES = frozenset({"want", "insist", "hedge"})
_PEOPLE = frozenset({"i", "im", "ive", "id", "he", "hes", "she", "shes", "we", "my", "his", "her"})
_ATTRIBUTE_NAMES = ("color", "size", "brand", "budget", "price", "material", "style", "feature")
_MOST_REVISIONS = 4
_ASIDE = 0.35
_IN_PASSING = 0.5


def read_free_text(sentence: Sentence, context: Context, quoted: set[int]) -> Reading:
    return _Reader(sentence, context, quoted).read()


class _Type(NamedTuple):
    """A product type, from this message's `revision` or, if that is -1, from an earlier message."""

    name: str
    revision: int
    certain: bool


class _Reader:
    def __init__(self, sentence: Sentence, context: Context, quoted: set[int]) -> None:
        self._sentence = sentence
        self._context = context
        self._vocabulary = context.index.vocabulary
        spans = clauses(sentence, context.index, context.asked, quoted)
        self._clauses = list(take_stances(spans, sentence, self._vocabulary))
        self._cues = {span.value for clause in spans for span in clause if span.kind == CUE}
        self._reading = Reading(turns_down_page="others" in self._cues)
        self._revision = 0
        self._types = [
            _Type(w.value, -1, w.weight > _IN_PASSING) for w in context.ledger.wanted("category")
        ]
        self._forgotten: list[Wish] = []
        self._said_before = {w.topic for w in context.ledger.wishes if w.wanted}

    def read(self) -> Reading:
        reading, turn = self._reading, self._context.turn
        reading.changes_mind = not self._cues.isdisjoint(_CHANGES)
        shrugging = not reading.changes_mind and not self._cues.isdisjoint(_SHRUGS)
        if "restart" in self._cues:
            reading.withdrawn_turns, self._types = range(turn), []
        previous = 0
        for clause in self._clauses:
            cues = {span.value for span, _ in clause if span.kind == CUE}
            if not cues.isdisjoint(_CHANGES):
                self._revision = min(self._revision + 1, _MOST_REVISIONS)
            if "withdraw" in cues and all(stance == WANT for _, stance in clause):
                # "Forget that" points at the clause before, whose product type still stands.
                kept = [w for w in reading.wishes[previous:] if w.attribute == "category"]
                reading.wishes[previous:] = kept
            wishes = self._read_clause(clause, cues)
            if wishes and self._is_complaint(clause, wishes[0]):
                wishes[0] = replace(wishes[0], wanted=False)
            if wishes and not (shrugging and self._is_small_talk(clause, cues, wishes)):
                previous = len(reading.wishes)
                reading.wishes += wishes
        self._settle()
        if reading.wishes:
            guesses = (
                self._make(WORD, guess, firm=False) for guess in self._sentence.second_guesses
            )
            reading.wishes += [guess.with_terms(self._vocabulary) for guess in guesses]
        return reading

    def _read_clause(self, clause: list[Stanced], cues: set[str]) -> list[Wish]:
        spans = [span for span, _ in clause]
        weight = self._clause_weight(spans, cues)
        wishes = []
        for at, (span, stance) in enumerate(clause):
            if span.kind == CUE or self._names_attribute(span, stance):
                continue
            wish = self._person(span) if span.kind in (WORD, GLUE) else None
            if wish is None and span.kind != GLUE and span.value not in ("free", "non"):
                wish = self._wish(spans, at, stance, "hedge" in cues, weight)
            if wish and stance in (WITHDRAW, WAIVE):
                self._reading.withdrawn.append(wish)
                self._forgotten += [wish] * (stance == WITHDRAW)
            elif wish:
                wishes.append(wish)
        if "cheaper" in cues and self._context.price_shown:
            cap = round(self._context.price_shown - 0.01, 2)
            wishes.append(self._make("budget", budget_label(None, cap), firm=True, high=cap))
        return wishes + self._needs(clause, weight)

    def _wish(
        self, spans: list[Span], at: int, stance: str, hedged: bool, weight: float
    ) -> Wish | None:
        span, wanted = spans[at], stance in (WANT, INSIST)
        said = " ".join(self._sentence.words[span.start : span.end])
        attribute, value = span.kind, span.value
        if attribute == "category" and wanted:
            certainty = self._type_certainty(spans, at)
            attribute, value, weight = (
                (attribute, value, certainty) if certainty else (WORD, said, weight)
            )
        elif attribute == "wearer" and not roles.is_wearer(spans, at, self._sentence):
            attribute, value = WORD, said
        rough = attribute == "budget" and span.low == span.high
        wanted = wanted or attribute == "budget"
        if wanted:
            firm = attribute in _ALWAYS_FIRM or (stance == INSIST and attribute != WORD)
        else:
            firm = stance in (REJECT, VETO)
        wish = Wish(
            attribute, value, wanted, firm and not rough and not hedged, self._context.turn,
            weight, said, self._revision, span.low, span.high,
        ).with_terms(self._vocabulary)  # fmt: skip
        if wanted or wish.topic in self._said_before:
            return wish
        # "My old shirts won't do" and "I can't think" refuse nothing that is for sale.
        idle = attribute == WORD and wish.terms[0] in self._vocabulary.chatter
        idle = idle and wish.terms[0] not in self._vocabulary.problems
        in_passing = stance in (DENY, VETO) and attribute in ("category", "wearer")
        return None if idle or in_passing else wish

    def _make(self, attribute: str, value: str, *, firm: bool, high: float | None = None) -> Wish:
        turn = self._context.turn
        return Wish(attribute, value, firm=firm, turn=turn, revision=self._revision, high=high)

    def _type_certainty(self, spans: list[Span], at: int) -> float:
        """How surely a product type is the thing being shopped for; 0 if it is just a word."""
        span, context = spans[at], self._context
        if roles.is_mention(spans, at):
            return 0.0
        certain = roles.heads(spans, at) or context.asked == "category"
        if self._types and not roles.is_akin(span.value, self._types[-1].name, context):
            known = self._types[-1]
            listed = known.revision >= 0 and any(s.value in ("or", "/") for s in spans[:at][-4:])
            revised = self._revision > max(known.revision, 0) or context.asked == "category"
            if certain and not known.certain:
                wishes = self._reading.wishes
                wishes[:] = [
                    w for w in wishes if (w.attribute, w.value) != ("category", known.name)
                ]
            elif not listed and not (revised and certain):
                terms = self._sentence.terms[span.start : span.end]
                settled = known.revision >= 0 or context.one_product or not certain
                if settled or roles.is_part(terms, known.name, context):
                    return 0.0
        self._types.append(_Type(span.value, self._revision, certain))
        return 1.0 if certain else _IN_PASSING

    def _person(self, span: Span) -> Wish | None:
        """Who the product is for, if this word says."""
        wearer = self._vocabulary.relatives.get(self._sentence.terms[span.start])
        if wearer is None or not roles.is_recipient(self._sentence, span.start):
            return None
        context = self._context
        if context.one_product and context.ledger.wanted("wearer") and not self._revision:
            return None
        if span.kind == GLUE:
            # In "for her birthday" the pronoun only points back at someone.
            named = (w.attribute == "wearer" for w in self._context.ledger.wishes)
            if any(named) or self._sentence.word(span.end) in self._vocabulary.relatives:
                return None
        return replace(self._make("wearer", wearer, firm=True), said=span.value)

    def _names_attribute(self, span: Span, stance: str) -> bool:
        """Whether a word is an attribute's name, which is withdrawn if it no longer matters."""
        term = self._sentence.terms[span.start]
        attribute = self._vocabulary.fields.get(term) if span.end - span.start == 1 else None
        if attribute is None or span.kind != WORD:
            return False
        is_name = self._sentence.words[span.start].removesuffix("s") in _ATTRIBUTE_NAMES
        is_name = is_name or term == "color" or attribute == "budget"
        waived = self._sentence.word(span.start - 1) in ("any", "whatever", "whichever")
        if (is_name or attribute == "material") and (waived or stance in (WITHDRAW, WAIVE)):
            if attribute != self._context.asked or stance == WITHDRAW:
                self._reading.withdrawn_attributes.add(attribute)
            return True
        return is_name

    def _needs(self, clause: list[Stanced], weight: float) -> list[Wish]:
        """Turns of phrase that the vocabulary can put in a listing's words, such as "step into"."""
        kept = [(span, stance) for span, stance in clause if stance not in (WITHDRAW, WAIVE)]
        every = [(at, stance) for span, stance in kept for at in range(span.start, span.end)]
        function_words = self._vocabulary.function_words
        content = [item for item in every if self._sentence.words[item[0]] not in function_words]
        whole = {(span.start, span.end - 1) for span, _ in kept if span.kind != CUE}
        needs = []
        for run in (every, content):
            terms = [self._sentence.terms[at] for at, _ in run]
            for start, end, _ in self._vocabulary.related.scan(terms):
                if end - start > 1 and (run[start][0], run[end - 1][0]) not in whole:
                    said = " ".join(self._sentence.words[at] for at, _ in run[start:end])
                    need = replace(
                        self._make(WORD, said, firm=False),
                        wanted=run[start][1] in (WANT, INSIST),
                        weight=weight,
                        said=said,
                        terms=tuple(terms[start:end]),
                    )
                    needs.append(need)
        return needs

    def _clause_weight(self, spans: list[Span], cues: set[str]) -> float:
        """1 for a clause about the product, falling as more of it is about the shopper's life."""
        if not cues.isdisjoint(_DESIRES):
            return 1.0
        terms, chatter = self._sentence.terms, self._vocabulary.chatter
        asides = sum(
            span.value in _PEOPLE or (span.kind == WORD and terms[span.start] in chatter)
            for span in spans
        )
        content = sum(span.kind not in (CUE, GLUE) or span.value in _PEOPLE for span in spans)
        return round(1 - _ASIDE * asides / max(content, 1), 2)

    def _is_complaint(self, clause: list[Stanced], subject: Wish) -> bool:
        """Whether a sentence names a rival to blame it: "Cotton. Wool makes me itch"."""
        kinds = [span.kind for span, _ in clause]
        if subject.attribute != "material" or kinds[:3] != [GLUE, "material", WORD]:
            return False
        chosen = any(w.wanted and w.attribute == "material" for w in self._reading.wishes)
        verb = clause[2].span.value.endswith("s") and len(clause) > 3
        return chosen and verb and clause[0].span.value == "." and not self._revision

    def _is_small_talk(self, clause: list[Stanced], cues: set[str], wishes: list[Wish]) -> bool:
        """Whether a clause that comes with a shrug is just more of the shrug."""
        if any(w.attribute in _DEFINITE for w in wishes) or not cues.isdisjoint(_DESIRES):
            return False
        if not cues.isdisjoint(_SHRUGS):
            return self._context.asked is not None or all(w.attribute == WORD for w in wishes)
        # "No idea, something with dinosaurs" does add a wish.
        whole_sentence = not roles.heads([span for span, _ in clause], len(clause))
        return self._context.asked is not None and (
            whole_sentence or not any(map(self._tells, wishes))
        )

    def _settle(self) -> None:
        """Draw the conclusions that need the whole message."""
        reading, context = self._reading, self._context
        wishes = reading.wishes
        if not any(map(self._tells, wishes)):
            wishes.clear()
            withdraws = bool(reading.withdrawn or reading.withdrawn_attributes)
            if "withdraw" in self._cues and not withdraws and context.ledger.heard:
                last = context.ledger.heard[-1].turn
                reading.withdrawn_turns = range(last, last + 1)
            reading.shrugs = not withdraws and not reading.changes_mind
            return
        # "Forget the red, I want blue" turns red down, where "forget the red" only lets it go.
        replaced = {wish.attribute for wish in wishes if wish.wanted} - {WORD}
        refusals = [wish for wish in self._forgotten if wish.attribute in replaced]
        wishes[:0] = [replace(w, firm=w.attribute != "category") for w in refusals if w.terms]
        # A bare value, or one beside a refusal of what was wanted, replaces without saying so.
        bare = len(wishes) == 1 and wishes[0].attribute == "color" and len(self._sentence) <= 3
        refuses = any(not w.wanted and w.firm and w.topic in self._said_before for w in wishes)
        if (bare and "pause" not in self._cues and not context.one_product) or refuses:
            wishes[:] = [replace(wish, revision=wish.revision or 1) for wish in wishes]
        if reading.changes_mind:
            self._drop_complaints()

    def _drop_complaints(self) -> None:
        """In a change of mind, an old wish named before the new one is what is being given up."""
        wishes = self._reading.wishes
        fresh = [at for at, w in enumerate(wishes) if w.wanted and w.topic not in self._said_before]
        last = wishes[fresh[-1]].revision if fresh else 0
        for at, wish in enumerate(wishes):
            rivalled = wish.attribute not in ("category", *_ALWAYS_FIRM)
            if (
                wish.wanted
                and wish.topic in self._said_before
                and rivalled
                and wish.revision < last
            ):
                wishes[at] = replace(wish, wanted=False, firm=False)

    def _tells(self, wish: Wish) -> bool:
        """Whether a wish says anything about a product in this catalog."""
        if wish.attribute != WORD:
            return True
        key = " ".join(wish.terms)
        if key in self._vocabulary.related.meanings or key in self._vocabulary.concepts.meanings:
            return True
        opening = not self._context.ledger.wishes and self._cues.isdisjoint(_SHRUGS)
        chatter = key in self._vocabulary.chatter and not (opening and len(self._sentence) <= 3)
        return not chatter and self._context.index.words.mentions(key)
