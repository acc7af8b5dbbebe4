"""Whether a word for a person says who the product is for."""

from __future__ import annotations

from verbatim.language.product_types import OWNERS, heads
from verbatim.language.reading import Context
from verbatim.language.sentence import Sentence
from verbatim.language.spans import GLUE, Span
from verbatim.lazy import lazy

_POSSESSIVES = ("mens", "womens", "ladies", "childrens", "unisex")
_GIVING = ("for", "get", "buy", "getting", "buying")
_OTHER_LINKS = ("and", "but", "that", "like", "of", "with", "in", "on", "to", "at", "from", "than")
_NEEDING = ("needs", "wants", "wanted", "asked")
_OCCASIONS = frozenset({"gift", "present", "birthday", "bday"})
_CEREMONIES = ("wedding", "funeral", "graduation", "engagement", "reception", "retirement", "party")
_GREETINGS = ("hey", "hi", "hello", "yo", "oh", "thanks", "cheers")
_OLDEST_CHILD = 12
_PRONOUNS_REACH = 14


class Wearers:
    def __init__(self, sentence: Sentence, context: Context) -> None:
        self._sentence = sentence
        self._context = context
        self._relatives = context.index.vocabulary.relatives
        self._named = bool(context.ledger.wanted("wearer"))
        self._named_here = False

    def is_meant(self, clause: list[Span], at: int) -> bool:
        """Whether "boys" or "baby" is the wearer, unlike in "all the boys have one"."""
        sentence, start = self._sentence, clause[at].start
        if self._is_recipient(start) or sentence.words[start] in _POSSESSIVES:
            meant = True
        elif sentence.word(start - 1) in ("the", *OWNERS, "as", "to") or self._is_hailed(start):
            meant = False
        else:
            before = (sentence.words[i] for i in sentence.around(start - 1, -1, 4))
            qualifies = any(span.kind == "category" for span in clause[at + 1 : at + 5])
            brief = len(clause) <= 5 and heads(clause, at)
            speaker = any(word in ("im", "am") for word in before)
            meant = qualifies or brief or (speaker and not self._has_a_recipient)
        self._named_here |= meant
        return meant

    def implied_by(self, span: Span, revising: bool) -> str | None:
        """The wearer that a word such as "dad" or "her" stands for, if it is the recipient."""
        sentence = self._sentence
        wearer = self._relatives.get(sentence.terms[span.start])
        if wearer is None or (self._named and self._context.one_product and not revising):
            return None
        if span.kind != GLUE and self._only_owns(span.start):
            return None
        known = self._named or self._named_here
        if span.kind == GLUE:
            # In "for her birthday" the pronoun may only point back at someone.
            following = sentence.terms[span.end : span.end + 1]
            meant = not known and self._is_recipient(span.start)
            meant = meant and self._relatives.keys().isdisjoint(following)
        else:
            needs = sentence.word(span.end) in _NEEDING and sentence.word(span.end + 1) != "to"
            needs = needs or self._is_needy(wearer, span.end)
            honoured = needs or self._is_a_gift or sentence.word(span.start + 1) == "day"
            meant = self._is_recipient(span.start) or (honoured and not known)
        self._named_here |= meant
        return self._by_age(wearer, span.start) if meant else None

    @lazy
    def _is_a_gift(self) -> bool:
        """Whether there is a gift, and nobody who is said outright to be getting it."""
        return self._names_an_occasion and not self._has_a_recipient

    @lazy
    def _names_an_occasion(self) -> bool:
        return not _OCCASIONS.isdisjoint(self._sentence.words)

    @lazy
    def _has_a_recipient(self) -> bool:
        relatives = (at for at, term in enumerate(self._sentence.terms) if term in self._relatives)
        return any(self._is_recipient(at) and not self._only_owns(at) for at in relatives)

    def _is_needy(self, wearer: str, start: int) -> bool:
        """Whether "he needs" or "she needs" follows, for someone just named."""
        pronoun, words = "he" if wearer.startswith("men") else "she", self._sentence.words
        runs = (words[at : at + 3] for at in range(start, start + _PRONOUNS_REACH))
        return any(run[:2] == [pronoun, "needs"] and run[2:] != ["to"] for run in runs)

    def _only_owns(self, at: int) -> bool:
        """As in "for my brother's wedding" or "for my wife's dad"."""
        sentence = self._sentence
        if not self._relatives.keys().isdisjoint(sentence.terms[at + 1 : at + 2]):
            return sentence.words[at].endswith("s")
        return sentence.word(at + 1) in _CEREMONIES and not self._names_an_occasion

    def _is_hailed(self, at: int) -> bool:
        """As in "hey man" or "man i need"."""
        before, word, after = (self._sentence.word(at + step) for step in (-1, 0, 1))
        return word in ("man", "guys") and (before in _GREETINGS or after in ("i", "im", "do"))

    @lazy
    def _age(self) -> float | None:
        sentence = self._sentence
        for start, end, value in sentence.numbers():
            in_years = sentence.word(end) in ("year", "years", "yr", "yrs", "yo")
            stated = sentence.word(start - 1) in ("hes", "shes", "age", "aged", "turning")
            if (in_years and sentence.word(end + 1) == "old") or stated:
                return 0.0 if sentence.word(end).startswith("month") else value
        return None

    def _by_age(self, wearer: str, at: int) -> str:
        """Settle "men or boys" if the message gives an age."""
        adult, _, child = wearer.partition(" or ")
        if not child:
            return wearer
        if self._age is not None:
            return child if self._age <= _OLDEST_CHILD else adult
        return child if self._sentence.word(at - 1) in ("baby", "toddler", "small") else wearer

    def _is_recipient(self, at: int) -> bool:
        """As in "for my little brother" or "get her a"."""
        for before in self._sentence.around(at - 1, -1, 6):
            word = self._sentence.words[before]
            if word in _GIVING or word in _OTHER_LINKS:
                return word in _GIVING
        return False
