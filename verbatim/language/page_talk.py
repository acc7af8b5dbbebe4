"""Messages about the products on the page: questions, comparisons, choices and rejections."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from verbatim.language import degrees
from verbatim.language.acts import Act, Ask, Choose, Compare, Refuse, Sort, Want, stating, wishes_of
from verbatim.language.clauses import GLUE, chosen_spans
from verbatim.language.context import Context
from verbatim.language.lattice import Span
from verbatim.language.references import Reference
from verbatim.language.requests import requests
from verbatim.language.tagging import Sentence
from verbatim.language.wishing import Wishing
from verbatim.text.attributes import PRICE, TYPE, WORD

STOCK = "stock"
"""What a question about availability asks for."""

_VERBS = ("COMPARE", "ADVISE", "DESCRIBE", "CHOOSE", "CART", "OFFERED", "STOCK", "PRAISE", "LIKE")
_TALK = frozenset(("QUESTION", "?", "REFUSED", "MODEL", "CHOSEN", "COMPARE", "ADVISE", "DESCRIBE"))
_LIKENESS = 0.4
"""The weight of a wish that is only implied by "like that one"."""


class PageTalk:
    def __init__(self, sentence: Sentence, context: Context, references: list[Reference]) -> None:
        self._sentence = sentence
        self._lattice = sentence.lattice
        self._context = context
        self._references = references
        self._rows = tuple(dict.fromkeys(row for each in references for row in each.rows))
        self._inside = {at for each in references for at in range(each.span.start, each.span.end)}
        self._is_sure = any(each.is_sure for each in references)

    def acts(self) -> list[Act] | None:
        """What the message does, or None if it is a request like any other."""
        is_for_the_host = self._says("HANDOFF") and not self._pointed_at("CHOSEN")
        if is_for_the_host or (not self._references and self._lattice.present.isdisjoint(_TALK)):
            return None
        readers = self._likeness, self._rejection, self._comparison, self._choice, self._question
        return next(filter(None, (read() for read in readers)), None)

    def _likeness(self) -> list[Act] | None:
        """As in "like the third one but cheaper", or "anything lighter than #2?"."""
        rows = self._pointed_at("MODEL")
        if (
            not rows
            or len(self._references) > 1
            or (self._says("QUESTION") and not self._says("SHOP"))
        ):
            return None
        found = self._besides(rows)
        if not any(
            self._lattice.ended("LIKE", span.start) for span in self._lattice.every(["MODEL"])
        ):
            return found
        index, said = self._context.index, {wish.attribute for wish in wishes_of(found)}
        shared = [
            self._context.wish(name, values[0], weight=_LIKENESS)
            for name, values in index.facets.values(rows[0]).items()
            if len(values) == 1 and name not in said and not values[0][0].isdigit()
            if not (name == TYPE.name or index.schema.attribute(name).firm)
        ]
        return [*stating(shared), *found]

    def _rejection(self) -> list[Act] | None:
        rows = self._pointed_at("REFUSED")
        if not rows or self._says("WH") or (self._references and not self._is_sure):
            return None
        others = [each for each in self._references if set(each.rows).isdisjoint(rows)]
        chosen = PageTalk(self._sentence, self._context, others)._choice() if others else None
        return [Refuse(about=self._context.ids(rows)), *(chosen or self._besides(rows))]

    def _comparison(self) -> list[Act] | None:
        context, rows, says = self._context, self._rows, self._says
        is_weighed = "WEIGHED" in self._lattice.present and not (says("SHOP") and len(rows) < 2)
        every = self._lattice.every(("COMPARATIVE", "SUPERLATIVE"))
        degree = [span for span in every if span.start not in self._inside]
        if is_weighed and not degree and len(self._references) == 1:  # "Which is the cheapest one?"
            degree, rows = every, ()
        is_meant = bool(rows) or says("THEM") or says("PRONOUN") or not self._asking(Ask, ()).wishes
        is_either = len(self._references) > 1 and (says("or") or says("which") or bool(degree))
        if not (is_weighed or is_either or ((says("COMPARE") or says("ADVISE")) and is_meant)):
            return None
        if len(rows) == 1:
            rows = tuple(dict.fromkeys((*context.focus, *rows)))
        rows = rows or (context.focus if len(context.focus) > 1 else context.page)
        act = self._asking(Compare, rows if len(rows) > 1 else ())
        assert isinstance(act, Compare)
        if not degree:
            return [act if says("COMPARE") or act.wishes else replace(act, descending=True)]
        widest = max(degree, key=lambda span: span.end - span.start)
        name, upward = degrees.direction(widest, self._sentence)
        named = () if degrees.is_vague(widest) else (name,)
        wishes = () if degrees.is_vague(widest) else act.wishes
        return [replace(act, attributes=act.attributes or named, wishes=wishes, descending=upward)]

    def _choice(self) -> list[Act] | None:
        says, is_said = self._says, "CHOSEN" in self._lattice.present
        is_keen = self._is_sure and any(map(says, ("CHOOSE", "CART", "PRAISE")))
        is_asking = says("QUESTION") or self._is_for_a_description()
        if says("WH") or not (is_said or (is_keen and not is_asking)):
            return None
        if self._references and not self._is_sure and not says("CHOOSE"):
            return None
        act = self._asking(Choose, self._rows or self._focus())
        if act.wishes and not (
            self._rows or self._context.focus or "PRONOUN" in self._lattice.present
        ):
            return None
        wishes = [w for w in act.wishes if w.about is not WORD or self._is_an_option(w.value)]
        return [replace(act, attributes=(), wishes=tuple(w for w in wishes if w.about is not TYPE))]

    def _question(self) -> list[Act] | None:
        context, says = self._context, self._says
        is_asking = says("QUESTION") or says("?") or says("DESCRIBE")
        act = self._asking(Ask, self._rows or self._focus())
        is_empty = not (act.attributes or act.wishes)
        if self._references:
            is_extreme = "upward" in self._references[0].span.notes
            if not (says("QUESTION") or self._is_sure) or (
                not is_asking and (is_extreme or act.wishes)
            ):
                return None
            if is_empty and type(last := context.last) is Ask and not self._is_for_a_description():
                return [replace(act, attributes=last.attributes, wishes=last.wishes)]
            return [act]
        is_offer = says("SHOP") or (says("OFFERED") and not context.focus)
        is_request = any(map(says, ("OTHERS", "CHEAPER", "ORDER", "SUPERLATIVE", "COMPARATIVE")))
        if not is_asking or is_request or (is_offer and (act.wishes or is_empty)):
            return None
        if "ASKED" in self._lattice.present:
            return [act]
        is_plain = all(wish.about is WORD for wish in act.wishes) and (says("WH") or not act.wishes)
        if act.attributes and is_plain:
            return [self._asking(Ask, context.focus or context.page)]
        return [act] if is_empty and self._is_for_a_description() else None

    def _asking(self, kind: type[Ask], rows: tuple[int, ...]) -> Ask:
        """An act about these rows, with the attributes and wishes in the rest of the message."""
        context, spans = self._context, self._spans(GLUE)
        gauges = self._lattice.every(["GAUGE"])
        named = [span for span in spans if span.tag == "WORD" and "names" in span.notes]
        attributes = [span.notes["names"] for span in named]
        if len(attributes) > 1 and not any(map(self._says, ("MONEY", "and"))):
            attributes = [
                name for name in attributes if name != PRICE.name
            ]  # "How much it weighs".
        attributes = attributes or [span.notes["measure"] for span in gauges]
        used = {span.start for span in (*gauges, *named)}
        idle = (
            "COMPARATIVE",
            "SUPERLATIVE",
            *(("WITHDRAW", "DENY", "REJECT") if kind is not Choose else ()),
        )
        spans = [s._replace(tag=GLUE) if s.start in used or s.tag in idle else s for s in spans]
        wished = {wish.terms for wish in context.ledger.wanted(TYPE.name)}
        wishes = [
            wish
            for thought in Wishing(spans, self._sentence, context, rows).thoughts
            for wish in thought.wishes
            if not (
                wish.terms in wished or " ".join(wish.terms) in context.index.vocabulary.chatter
            )
        ]
        attributes += [STOCK] * (self._says("STOCK") and not (attributes or wishes))
        unclear = [each for each in self._references if each.is_unclear or not each.rows]
        about = () if unclear else context.ids(rows)
        among = () if about else context.ids((unclear and unclear[0].rows) or context.page)
        return kind(about, tuple(dict.fromkeys(attributes)), tuple(wishes), among)

    def _besides(self, rows: Sequence[int]) -> list[Act]:
        """What the message asks for, besides pointing at these rows."""
        reading = Wishing(self._spans("PAUSE"), self._sentence, self._context, rows)
        found = requests(reading, self._sentence, self._context, [])
        return [act for act in found if isinstance(act, (Want, Refuse, Sort))]

    def _spans(self, tag: str) -> list[Span]:
        """The message with this tag for each reference, and no words for the talk around them."""
        has = self._lattice.has
        verbs = [
            s
            for s in self._lattice.every(_VERBS)
            if not (has("VALUE", s.start) or has("ATTRIBUTE", s.start))
        ]
        verbs.sort(key=lambda span: span.start - span.end)
        fixed = [Span(each.span.start, each.span.end, tag) for each in self._references]
        return chosen_spans(self._sentence, fixed + [Span(s.start, s.end, GLUE) for s in verbs])

    def _pointed_at(self, role: str) -> tuple[int, ...]:
        """The rows of the references that have this role, or of the focus if a pronoun has it."""
        spans = self._lattice.every([role])
        meant = [
            r
            for r in self._references
            if any(s.start < r.span.end and r.span.start < s.end for s in spans)
        ]
        if meant or self._references:
            return tuple(row for each in meant if not each.is_unclear for row in each.rows)
        return self._focus() if spans else ()

    def _focus(self) -> tuple[int, ...]:
        """What "it" or "they" means."""
        focus, page = self._context.focus, self._context.page
        if self._says("THEM") and not self._says("PRONOUN"):
            return focus or page
        return next((rows for rows in (focus, page) if len(rows) == 1), ())

    def _says(self, key: str) -> bool:
        """Whether the message has a word or a tag outside its references."""
        starts = self._lattice.starts_of(frozenset([key])) if key in self._lattice.present else ()
        return not self._inside.issuperset(starts)

    def _is_for_a_description(self) -> bool:
        """ "What about" only carries the last question over."""
        return any(not self._lattice.has("WH", s.start) for s in self._lattice.every(["DESCRIBE"]))

    def _is_an_option(self, value: str) -> bool:
        facets = self._context.index.offers.facets
        return any(facets.having(name, value) for name in facets.attributes)
