"""Whether a word for a person says who the product is for."""

from __future__ import annotations

from verbatim.nlu.clauses import Clause
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.nouns import is_asked_for
from verbatim.nlu.sentence import Sentence
from verbatim.text.attributes import WEARER

_OLDEST_CHILD = 12
_SOME_ARE_WORN, _MOST_ARE_WORN = 0.2, 0.45
_REACH, _BRIEF = 5, 8


class Wearers:
    """Reads the people in one message. Where the `goods` aren't made for anyone, there are none."""

    def __init__(self, sentence: Sentence, context: Context, goods: int) -> None:
        self._sentence = sentence
        self._index = context.index
        self._goods = goods
        self._ages = sentence.lattice.every("AGE")
        self._is_known = bool(context.ledger.wanted(WEARER.name))

    def wearer(self, clause: Clause, at: int) -> str | None:
        """Who a span says that the product is for, if it does."""
        span = clause[at]
        if span.attribute == WEARER.name:
            found = span.notes["value"] if self._is_named_as_wearer(clause, at) else None
        elif self._sentence.has("RELATIVE", span.start) and self._is_recipient(span):
            found = self._implied(span)
        else:
            return None
        if found is None or not self._are_worn(span):
            return None
        self._is_known = True
        return str(found)

    def _are_worn(self, person: Span) -> bool:
        """A wearer that is named needs less bearing out than "for my dad" or "for him"."""
        share = _SOME_ARE_WORN if person.attribute == WEARER.name else _MOST_ARE_WORN
        worn = self._goods & self._index.facets.stating(WEARER.name)
        return worn.bit_count() >= self._goods.bit_count() * share

    def _is_named_as_wearer(self, clause: Clause, at: int) -> bool:
        """As in "for boys" or "boys' boots", unlike in "all the boys have one"."""
        sentence, start = self._sentence, clause[at].start
        if sentence.has_any(("RECIPIENT", "POSSESSIVE"), start):
            return True
        if sentence.has("SPEAKER", start):
            return not sentence.holds("RECIPIENT")
        if sentence.has("BYSTANDER", start):
            return False
        qualifies_a_type = any(span.is_type for span in clause[at : at + _REACH])
        return qualifies_a_type or (len(clause) <= _BRIEF and is_asked_for(clause, at, sentence))

    def _is_recipient(self, relative: Span) -> bool:
        """Whether a word such as "dad" or "her" stands for the one that the product is for."""
        sentence, at = self._sentence, relative.start
        if sentence.has("FUNCTION", at):
            # In "for her birthday" the pronoun may only point back at someone.
            return sentence.has("RECIPIENT", at) and not self._is_known
        if sentence.has("PLURAL", at) and sentence.has("RELATIVE", at + 1):
            return False  # "My brother's wife".
        is_unsaid = not (sentence.holds("RECIPIENT") or self._is_known)
        is_honoured = sentence.holds("OCCASION") or sentence.has("SPEAKER", at)
        return sentence.has("RECIPIENT", at) or (is_honoured and is_unsaid)

    def _implied(self, relative: Span) -> str:
        """A relative's wearer. An age settles "men or boys"."""
        wearer = self._index.vocabulary.relatives[self._sentence.terms[relative.start]]
        adult, _, child = wearer.partition(" or ")
        if child and self._ages:
            notes = self._ages[0].notes
            return child if "infant" in notes or notes["numbers"][0] <= _OLDEST_CHILD else adult
        return child if child and self._sentence.has("CHILD", relative.start) else wearer
