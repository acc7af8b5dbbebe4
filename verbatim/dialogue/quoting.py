"""The passage of a listing that answers a question: the scorer's choice, if it is to the point."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from verbatim.claims import scorer
from verbatim.claims.features import Sought, Text
from verbatim.claims.passages import CATEGORIES, Passage
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.facts import Listing
from verbatim.index.extract.details import INGREDIENTS, flag_of
from verbatim.lazy import lazy
from verbatim.text.attributes import MATERIAL, SIZE
from verbatim.text.tokens import number

_LENGTHS_IN_TITLES = frozenset(("dimensions", "size", "length", "screen"))
_EXTENTS = frozenset(("length", "width", "height", "depth"))
_SIZES = _EXTENTS | _LENGTHS_IN_TITLES
_BROAD = frozenset(("compatibility", "uses", "what is included"))
"""Nearly every listing shows some sign of these topics."""
_CROSSED = re.compile(r"\d\W* ?[x×] ?\d", re.IGNORECASE)
_LONGEST_LIST = 200
_COUNTED_WITHIN = 4
"""A count stands this many words before its noun, as in "12 clearly marked heat settings"."""


class Quoting:
    def __init__(self, question: ProductQuestion, listing: Listing, is_only_topics: bool) -> None:
        """`is_only_topics` if the question's other words just name the product."""
        self._question, self._listing, self._read = question, listing, listing.read
        self._topics, self._is_only_topics = question.topic_names, is_only_topics
        self._title = listing.read(listing.product.title)
        self.topic = self._topics[0] if len(self._topics) == 1 and is_only_topics else ""
        """The one thing that the question is about, if it is about nothing else."""

    def passage(self) -> Passage | None:
        question, passages = self._question, self._listing.passages
        best = scorer.fitted().best(question, passages)
        if self.topic and question.is_open_ended:
            best = self._of_topic(best)
        best = best or next(filter(self._is_flag_asked_about, passages), None)
        if not best and len(self._topics) == 1 and (self.topic or all(map(number, question.rest))):
            best = self._listing.named_detail(self._topics[0])  # "Is it 4K?"
        best = None if best and self._is_beside_the_point(best) else best
        told = self._read(best.text if best else "")
        best = best if told.has_number else next(self._counting(), best)
        best = best if "length" in told.dimensions else self._named_for_a_unit() or best
        if self.topic in _EXTENTS and not best and "length" not in self._title.dimensions:
            return self._in_form()  # A long sleeve is no length.
        if self._is_in_title(best):
            return passages[0]
        # The height of a heel is not that of the shaft.
        is_of_a_part = question.rest and _EXTENTS.issuperset(self._topics) and told.named - _SIZES
        is_partial = best and not best.key and (is_of_a_part or not question.is_open_ended)
        is_partial = is_partial and best and self._misses(best)
        return (self._literal() or self._in_form() or best) if is_partial or not best else best

    def _in_form(self) -> Passage | None:
        """Of those written as an answer on one of its topics is, the nearest to the question."""
        title, *others = self._listing.passages
        forms = [t.form for t in self._question.topics if t.form and t.name != MATERIAL.name]
        found = (p for p in (*others, title) if not p.key and any(f.search(p.text) for f in forms))
        return min(found, key=lambda each: len(self.lacking(each.text)), default=None)

    def _misses(self, passage: Passage) -> bool:
        """Whether it neither has the words asked about nor is on the topics that they name."""
        named = {each.topic.name for each in self._question.mentions if each.is_named}
        is_on_topic = named and named <= self._read(passage.text).topics
        return bool(self.lacking(passage.text)) and not is_on_topic

    def lacking(self, text: str) -> set[str]:
        """The question's telling terms that a text has in no form."""
        return self._telling - self._sought.covered(self._read(text))

    @lazy
    def _sought(self) -> Sought:
        return Sought(self._question, self._title, ())

    @lazy
    def _telling(self) -> set[str]:
        question = self._question
        return set(question.content.values()) - question.vocabulary.chatter

    def _of_topic(self, best: Passage | None) -> Passage | None:
        """A detail that is asked for by its name needs no score."""
        [topic] = self._question.topics
        if not (best and topic.name in self._read(best.key).topics):
            is_on_topic = best and topic.name in self._read(best.text).topics
            names = [topic.name, *(() if is_on_topic else sorted(topic.near))]
            best = next(filter(None, map(self._listing.named_detail, names)), best)
        return self._direct(topic.form, best) if topic.form and not (best and best.key) else best

    def _direct(self, form: re.Pattern[str], best: Passage | None) -> Passage | None:
        """A passage in the form of an answer goes before one that only shares the topic's words."""
        if self.topic != MATERIAL.name:
            return best if best and form.search(best.text) else self._in_form() or best
        text = self._read(best.text if best else "")
        if MATERIAL.name in text.attributes and best and form.search(best.text):
            return best
        is_on_topic = MATERIAL.name in text.attributes | text.topics or "ingredients" in text.topics
        return self._listing.shares() or (best if is_on_topic else None)

    def _literal(self) -> Passage | None:
        """The shortest passage that has all that was asked, word for word or by its other names."""
        question = self._question
        asked = set(question.content.values()) - (question.subject & self._title.content)
        named = {each.topic.name for each in question.mentions if each.is_named}
        rest = asked.intersection(question.rest) - question.vocabulary.chatter
        wants_a_figure = question.is_open_ended and any(t.dimensions for t in question.topics)
        is_a_purpose = rest and self._topics and {"uses", *_EXTENTS}.issuperset(self._topics)

        def has_all(passage: Passage) -> bool:
            text = self._read(f"{passage.key} {passage.text}")
            by_name = named and named <= text.named and rest <= text.content
            has = {term for term in asked if term in text.content or f"{term}abl" in text.content}
            is_one_of = question.is_either_or and has & self._telling - self._title.content
            is_whole = by_name or is_one_of or (rest if is_a_purpose else asked) <= has
            is_told = passage.field != CATEGORIES and (
                text.has_number or "dimensions" in text.named or not wants_a_figure
            )
            return is_told and bool(is_whole)

        found = filter(has_all, self._listing.passages if asked & self._telling else ())
        return min(found, key=lambda each: len(each.text), default=None)

    def _is_beside_the_point(self, passage: Passage) -> bool:
        """Sizes are no width, and a "safe drink" says nothing of being "dishwasher safe"."""
        question, key, text = self._question, self._read(passage.key), self._read(passage.text)
        if self._topics and _EXTENTS.issuperset(self._topics) and key.is_name_of(SIZE.name):
            return not ("length" in text.dimensions or _CROSSED.search(passage.text))
        if key.is_name_of(SIZE.name) and self._topics == ["fit"]:
            return True
        if not passage.key and self._is_only_akin(text):
            return True
        if self._listing.role(passage.key) == INGREDIENTS and not question.is_open_ended:
            return len(passage.text) > _LONGEST_LIST and bool(
                self.lacking(f"{passage.key} {passage.text}")
            )
        if (
            "safe" not in question.words
            or (at := question.words.index("safe") - 1) not in question.content
        ):
            return False
        topics = {m.topic.name for m in question.mentions if at in m.positions} - {"safety"}
        is_shared = question.terms[at] in key.content | text.content
        return bool(topics) and not is_shared and topics.isdisjoint(key.topics | text.topics)

    def _is_only_akin(self, text: Text) -> bool:
        """Whether prose with no figure only shares a question's drift, or a stray word."""
        question = self._question
        if self.topic in _EXTENTS and question.is_open_ended:
            return not (text.has_number or text.dimensions or self.topic in text.named)
        wants_a_figure = question.is_open_ended or any(map(number, question.words))
        if (text.has_number and wants_a_figure) or (
            text.named | (text.topics - _BROAD)
        ).intersection(self._topics):
            return False
        if self._telling.intersection(question.rest) - self._title.content:
            return not self._sought.covered(text)
        if not self.topic or question.is_open_ended:
            return False
        is_on_topic = {self.topic, *question.topics[0].near} & (text.topics | text.attributes)
        return not (is_on_topic or self._sought.covered(text) >= {*question.content.values()})

    def _counting(self) -> Iterator[Passage]:
        """For "how many", those with a figure just before the noun."""
        question = self._question
        if ("how", "many") not in pairwise(question.words) or not question.focus:
            return
        at = question.terms.index(question.focus)
        noun = question.content.get(at + 1, question.focus)
        for passage in self._listing.passages[1:]:
            terms = self._read(passage.text).terms
            places = (place for place, term in enumerate(terms) if term == noun)
            if any(any(map(number, terms[:place][-_COUNTED_WITHIN:])) for place in places):
                yield passage

    def _named_for_a_unit(self) -> Passage | None:
        """A column called "Inches" gives the size."""
        units = self._question.vocabulary.units.meanings
        for passage in self._listing.passages if self.topic in _LENGTHS_IN_TITLES else ():
            if any(unit.dimension == "length" for unit in units.get(passage.key.lower(), ())):
                return passage
        return None

    def _is_flag_asked_about(self, passage: Passage) -> bool:
        key, asked = self._read(passage.key), set(self._question.content.values())
        is_named = key.content <= asked or (len(key.named) == 1 and key.named == set(self._topics))
        return bool(key.content and flag_of(passage.text)) and is_named

    def _is_in_title(self, best: Passage | None) -> bool:
        """Whether the title has the figure asked for and no passage has, or else every word."""
        question = self._question
        wanted = question.dimensions.union(*(topic.dimensions for topic in question.topics))
        if not _LENGTHS_IN_TITLES.issuperset(self._topics):  # A hose's "50 ft" is no diameter.
            wanted.discard("length")
        if wanted & self._title.dimensions and self._is_only_topics and question.is_open_ended:
            return not (best and self._read(best.text).has_number)
        return not best and bool(self._telling) and not self.lacking(self._listing.product.title)
