"""Whether a word for a person says who the product is for."""

from __future__ import annotations

from verbatim.language.clauses import Clause
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.nouns import is_asked_for
from verbatim.language.tagging import Sentence
from verbatim.text.attributes import TYPE, WEARER

_OLDEST_CHILD = 12
_SHARE_THAT_IS_WORN = 0.2


class Wearers:
    """Reads the people in one message. Where the `goods` aren't made for anyone, there are none."""

    def __init__(self, sentence: Sentence, context: Context, goods: int) -> None:
        self._sentence = sentence
        self._relatives = context.index.vocabulary.relatives
        worn = goods & context.index.facets.stating(WEARER.name)
        self._matter = worn.bit_count() >= goods.bit_count() * _SHARE_THAT_IS_WORN
        self._has_recipient = "RECIPIENT" in sentence.lattice.present
        self._is_known = bool(context.ledger.wanted(WEARER.name))

    def wearer(self, clause: Clause, at: int) -> str | None:
        """Who a span says that the product is for, if it does."""
        span = clause[at]
        if not self._matter:
            return None
        found = self._named(clause, at) if span.attribute == WEARER.name else self._implied(span)
        self._is_known |= found is not None
        return found

    def _named(self, clause: Clause, at: int) -> str | None:
        """As in "for boys" or "boys' boots", unlike in "all the boys have one"."""
        sentence, (start, _, _, notes) = self._sentence, clause[at]
        if sentence.has("RECIPIENT", start) or sentence.has("POSSESSIVE", start):
            is_meant = True
        elif sentence.has("SPEAKER", start):
            is_meant = not self._has_recipient
        elif sentence.has("OWNER", start - 1) or sentence.word(start - 1) in ("the", "as", "to"):
            is_meant = False
        else:
            near = clause[max(at - 4, 0) : at + 5]
            is_meant = any(span.attribute == TYPE.name for span in near[min(at, 4) :]) or (
                len(clause) <= 8 and is_asked_for(clause, at, sentence)
            )
        return notes["value"] if is_meant else None

    def _implied(self, span: Span) -> str | None:
        """The wearer that a word such as "dad" or "her" stands for, if it is the recipient."""
        sentence, at = self._sentence, span.start
        if not sentence.has("RELATIVE", at):
            return None
        is_unsaid = not (self._has_recipient or self._is_known)
        if sentence.has("FUNCTION", at):
            # In "for her birthday" the pronoun may only point back at someone.
            is_meant = sentence.has("RECIPIENT", at) and not self._is_known
        elif sentence.has("RELATIVE", at + 1) and sentence.has("PLURAL", at):
            is_meant = False
        else:
            is_honoured = "OCCASION" in sentence.lattice.present or sentence.has("SPEAKER", at)
            is_meant = sentence.has("RECIPIENT", at) or (is_honoured and is_unsaid)
        return self._by_age(self._relatives[sentence.terms[at]], at) if is_meant else None

    def _by_age(self, wearer: str, at: int) -> str:
        """Settle "men or boys" if the message gives an age."""
        adult, _, child = wearer.partition(" or ")
        if not child:
            return wearer
        for age in self._sentence.lattice.every(["AGE"]):
            is_infant = self._sentence.word(age.end - 2).startswith("month")
            return child if is_infant or age.notes["numbers"][0] <= _OLDEST_CHILD else adult
        return child if self._sentence.word(at - 1) in ("baby", "toddler", "small") else wearer
