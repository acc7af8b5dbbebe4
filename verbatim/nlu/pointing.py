"""A message that may be about the page, in two parts: what it points at, and what it says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from verbatim.nlu.acts import STOCK, Act, Ask, Choose, Compare, Refuse, Sort, Want
from verbatim.nlu.clauses import chosen_spans, clauses_of
from verbatim.nlu.context import Context
from verbatim.nlu.lattice import Span
from verbatim.nlu.references import Reference
from verbatim.nlu.requests import requests
from verbatim.nlu.sentence import Sentence
from verbatim.nlu.tags import GLUE
from verbatim.nlu.wish import Wish
from verbatim.nlu.wishing import read_thoughts
from verbatim.text.attributes import PRICE, TYPE

Talk = TypeVar("Talk", bound=Ask)

_VERBS = ("COMPARE", "ADVISE", "DESCRIBE", "CHOOSE", "CART", "OFFERED", "STOCK", "PRAISE", "LIKE")
_DEGREES = ("COMPARATIVE", "SUPERLATIVE")
_NEGATIONS = ("WITHDRAW", "DENY", "REJECT")


class Pointing:
    def __init__(
        self, sentence: Sentence, context: Context, references: Sequence[Reference]
    ) -> None:
        self.sentence = sentence
        self.context = context
        self.references = references
        self.rows = tuple(dict.fromkeys(row for each in references for row in each.rows))
        self.is_sure = any(each.is_sure for each in references)
        self.is_doubtful = bool(references) and not self.is_sure
        self._lattice = sentence.lattice
        self._inside = {at for each in references for at in each.span.positions}

    def says(self, *keys: str) -> bool:
        """Whether the message has any of these words or tags outside its references."""
        return self.sentence.holds(*keys) and not self._inside.issuperset(
            self._lattice.starts_of(keys)
        )

    def degrees(self) -> list[Span]:
        """The comparatives and superlatives outside its references."""
        return [span for span in self._lattice.every(*_DEGREES) if span.start not in self._inside]

    def asks_for_a_description(self) -> bool:
        """Unlike "what about", which only carries the last question over."""
        cues = self._lattice.every("DESCRIBE")
        return any(not self.sentence.has("WH", span.start) for span in cues)

    def subject(self) -> tuple[int, ...]:
        """The rows referred to, or else those that "it" or "they" means."""
        focus, page = self.context.focus, self.context.page
        if self.rows:
            return self.rows
        if self.says("THEM") and not self.says("PRONOUN"):
            return focus or page
        last = self.context.last
        if isinstance(last, Compare) and last.descending is not None:
            return focus[:1]  # The reply has named a winner, and put it first.
        return next((rows for rows in (focus, page) if len(rows) == 1), ())

    def pointed_at(self, role: str) -> tuple[int, ...]:
        """The rows of the references that have this role, or of a pronoun that has it."""
        positions = {at for span in self._lattice.every(role) for at in span.positions}
        if not self.references:
            return self.subject() if positions else ()
        meant = (each for each in self.references if not positions.isdisjoint(each.span.positions))
        return tuple(row for each in meant if not each.is_unclear for row in each.rows)

    def asking(self, kind: type[Talk], rows: tuple[int, ...]) -> Talk:
        """An act about these rows, with the attributes and wishes in the rest of the message."""
        context, spans = self.context, self._spans(GLUE)
        named = [span for span in spans if span.tag == "WORD" and "names" in span.notes]
        gauges = self._lattice.every("GAUGE")
        used = {span.start for span in (*named, *gauges)}
        # "Doesn't it have a lid?" asks about a lid, but "I'll take it, not in red" refuses red.
        idle = _DEGREES if kind is Choose else (*_DEGREES, *_NEGATIONS)
        rest = [s._replace(tag=GLUE) if s.start in used or s.tag in idle else s for s in spans]
        # In "will it fit a laptop?", the fit is not what is asked.
        objects = () if self.says("WH") else ("ARTICLE", "OWNER")
        nouns = [s for s in named if not self.sentence.has_any(objects, s.end)]
        attributes, wishes = self._attributes(nouns, gauges), self._wishes(rest, rows)
        if not (attributes or wishes) and self.says("STOCK"):
            attributes = (STOCK,)
        unclear = next((r for r in self.references if r.is_unclear or not r.rows), None)
        about = () if unclear else rows
        among = () if about else (unclear and unclear.rows) or context.page
        is_polar = kind is not Ask or not self.asks_what()
        ids = context.ids
        return kind(ids(about), attributes, wishes, ids(among), is_yes_or_no=is_polar)

    def asks_what(self) -> bool:
        """Unlike in "what about the second?", which may carry a yes-or-no question over."""
        has = self.sentence.has
        starts = self._lattice.starts_of(["QUESTION"])
        return any(has("WH", at) and not has("DESCRIBE", at) for at in starts[-1:])

    def besides(self, rows: Sequence[int]) -> list[Act]:
        """What the message asks for, besides pointing at these rows."""
        spans = list(_without_comments(self._spans("PAUSE"), self.sentence))
        thoughts = read_thoughts(spans, self.sentence, self.context, rows)
        found = requests(thoughts, self.sentence, self.context)
        return [act for act in found if isinstance(act, (Want, Refuse, Sort))]

    def _attributes(self, named: Sequence[Span], gauges: Sequence[Span]) -> tuple[str, ...]:
        names = [span.notes["names"] for span in named]
        # Neither "how much does it weigh?" nor "how much protein?" asks the price.
        if (len(names) > 1 and not self.says("MONEY", "and")) or self.says("QUANTITY"):
            names = [name for name in names if name != PRICE.name]
        names += ["age"] * (self.says("AGE") and not names)
        return tuple(dict.fromkeys(names or [span.notes["measure"] for span in gauges]))

    def _wishes(self, spans: Sequence[Span], rows: Sequence[int]) -> tuple[Wish, ...]:
        """Chatter asks nothing, and nor does the name of the goods."""
        context, chatter = self.context, self.context.index.vocabulary.chatter
        goods = {wish.terms for wish in context.ledger.wanted(TYPE.name)}
        thoughts = read_thoughts(spans, self.sentence, context, rows)
        wishes = dict.fromkeys(wish for thought in thoughts for wish in thought.wishes)
        return tuple(w for w in wishes if w.terms not in goods and " ".join(w.terms) not in chatter)

    def _spans(self, tag: str) -> list[Span]:
        """The message with this tag for each reference, and no words for the talk around them."""
        verbs = sorted(self._lattice.every(*_VERBS), key=lambda span: -span.length)
        fixed = [Span(each.span.start, each.span.end, tag) for each in self.references]
        fixed += [
            Span(verb.start, verb.end, GLUE)
            for verb in verbs
            if not self.sentence.has_any(("VALUE", "ATTRIBUTE"), verb.start)
        ]
        return chosen_spans(self.sentence, fixed)


def _without_comments(spans: Sequence[Span], sentence: Sentence) -> Iterator[Span]:
    """What a product is said to be is no wish. What it is said not to be is one."""
    for clause in clauses_of(spans, sentence):
        is_described = False
        for span in clause:
            is_verb = sentence.has("COMMENT", span.start)
            is_described |= is_verb and not sentence.has_any(("ISNT", "DENY"), span.start)
            yield span._replace(tag=GLUE) if is_verb or is_described else span
