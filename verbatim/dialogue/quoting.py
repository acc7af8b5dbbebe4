"""The passage of a listing that answers a question: the scorer's choice, if it is to the point."""

from __future__ import annotations

import re
from itertools import pairwise

from verbatim.claims import scorer
from verbatim.claims.features import Sought
from verbatim.claims.passages import BRAND, CATEGORIES, TITLE, Passage
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.facts import Listing
from verbatim.index.extract.details import INGREDIENTS
from verbatim.text.attributes import MATERIAL, SIZE
from verbatim.text.tokens import number

_LENGTHS_IN_TITLES = frozenset(("dimensions", "size", "length", "screen"))
_EXTENTS = frozenset(("length", "width", "height", "depth"))
_BROAD = frozenset(("compatibility", "uses", "what is included"))
"""Nearly every listing shows some sign of these topics."""
_FRAMES = "suitable work good use"  # Any product is "suitable for" something.
_CROSSED = re.compile(r"\d\W* ?[x×] ?\d", re.IGNORECASE)
_ONE_SIZE = re.compile(r"one[ -]size.*|o/?s", re.IGNORECASE)
_LONGEST_LIST = 200
_COUNTED_WITHIN = 4
"""A count stands this many words before its noun, as in "12 clearly marked heat settings"."""


class Quoting:
    def __init__(self, question: ProductQuestion, listing: Listing, is_only_topics: bool) -> None:
        """`is_only_topics` if the question's other words just name the product."""
        self._question, self._listing, self._read = question, listing, listing.read
        self._topics, self._is_only_topics = question.topic_names, is_only_topics
        self._title = listing.read(listing.product.title)
        self._sought = Sought(question, self._title, ())
        self.topic = self._topics[0] if len(self._topics) == 1 and is_only_topics else ""
        """The one thing that the question is about, if it is about nothing else."""
        # A listing needn't use the verb of "does it measure blood pressure?".
        has_a_verb = question.words[:2] == ["does", "it"] and len(question.content) > 2
        spare = 2 if has_a_verb and not self._topics else None
        self._asked = {term for at, term in question.content.items() if at != spare}
        self._telling = self._asked - question.vocabulary.chatter

    def passage(self) -> Passage | None:
        question, passages = self._question, self._listing.passages
        best = scorer.fitted().best(question, passages)
        if self.topic and question.is_open_ended:
            best = self._of_topic(best)
        if not best and len(self._topics) == 1 and (self.topic or all(map(number, question.rest))):
            best = self._listing.named_detail(self._topics[0])  # "Is it 4K?"
        best = None if best and self._is_beside_the_point(best) else best
        told = self._read(best.text if best else "")
        best = self._counting(best)
        best = best if "length" in told.dimensions else self._named_for_a_unit() or best
        if self._is_in_title() and not (best and self._read(best.text).has_number):
            return passages[0]
        if best and not (best.key or question.is_open_ended) and self.lacking(best.text):
            return self._in_form(best) or best
        if self.topic in _EXTENTS:
            return best or self._in_form()  # A long sleeve is no length.
        best = best or self._literal() or self._in_form()
        is_in_name = question.is_either_or and self._telling & self._title.content  # "Gel or foam?"
        return best or (passages[0] if is_in_name and not self._listing.shares else None)

    def lacking(self, text: str) -> set[str]:
        """The question's telling terms that a text has in no form."""
        return self._telling - self._sought.covered(self._read(text))

    def skips_a_topic(self, prose: str) -> bool:
        """As a line on the strap does, if it was asked whether the strap is adjustable."""
        question, text = self._question, self._read(prose)
        lacking, shown = self.lacking(prose), text.topics | text.attributes
        return not question.is_either_or and any(
            lacking & {question.terms[at] for at in places} and not (form and form.search(prose))
            for (name, units, near, form), places, is_named in question.mentions
            if is_named and not ({name, *near} & shown or units & text.dimensions)
        )

    def _of_topic(self, best: Passage | None) -> Passage | None:
        """A detail that is asked for by its name needs no score, nor does an answer's own form."""
        [topic] = self._question.topics
        text = self._read(best.text if best else "")
        if not (best and topic.name in self._read(best.key).topics):
            names = [topic.name, *(() if topic.name in text.topics else sorted(topic.near))]
            best = next(filter(None, map(self._listing.named_detail, names)), best)
        if topic.name != MATERIAL.name:
            is_told = best and best.key and any(map(str.isdigit, best.text))
            return best if is_told else self._in_form(best) or best
        if best and (best.key or (topic.name in text.attributes and "%" in best.text)):
            return best
        is_on_topic = {topic.name, INGREDIENTS} & (text.attributes | text.topics)
        return self._listing.shares or (best if is_on_topic else None)

    def _in_form(self, best: Passage | None = None) -> Passage | None:
        """Of those written as an answer on one of its topics is, the `best` or else the nearest."""
        title, *others = self._listing.passages
        forms = [t.form for t in self._question.topics if t.form]
        found = [p for p in (*others, title) if not p.key and any(f.search(p.text) for f in forms)]
        return min(found, key=lambda p: (p != best, len(self.lacking(p.text))), default=None)

    def _literal(self) -> Passage | None:
        """The shortest passage that has all that was asked, word for word or by its other names."""
        question = self._question
        asked = self._asked - (question.subject & self._title.content)
        named = {each.topic.name for each in question.mentions if each.is_named}
        rest = asked.intersection(question.rest) - question.vocabulary.chatter
        wants_a_figure = question.is_open_ended and any(t.dimensions for t in question.topics)
        is_by_rest = rest and self._topics and {"uses", *_EXTENTS}.issuperset(self._topics)

        def has_all(passage: Passage) -> bool:
            text = self._read(f"{passage.key} {passage.text}")
            by_name = named and named <= text.named and rest <= text.content
            has = {term for term in asked if term in text.content or f"{term}abl" in text.content}
            has |= (
                self._sought.covered(text) if passage.field == TITLE and not wants_a_figure else has
            )
            is_one_of = question.is_either_or and has & self._telling - self._title.content
            is_whole = by_name or is_one_of or (rest if is_by_rest else asked) <= has
            is_told = text.has_number or "dimensions" in text.named or not wants_a_figure
            is_a_dump = passage.key and len(passage.text) > _LONGEST_LIST and not rest <= has
            return bool(is_whole) and is_told and passage.field != CATEGORIES and not is_a_dump

        found = filter(has_all, self._listing.passages if asked & self._telling else ())
        return min(found, key=lambda each: len(each.text), default=None)

    def _is_beside_the_point(self, passage: Passage) -> bool:
        """Sizes are no width, and a "safe drink" says nothing of being "dishwasher safe"."""
        question, key, text = self._question, self._read(passage.key), self._read(passage.text)
        is_of_extent = "fit" in self._topics or (self._topics and _EXTENTS.issuperset(self._topics))
        is_of_room = "dimensions" in self._topics and (
            not question.is_open_ended or _ONE_SIZE.fullmatch(passage.text)
        )
        if (is_of_extent or is_of_room) and key.is_name_of(SIZE.name):
            return not ("length" in text.dimensions or _CROSSED.search(passage.text))
        is_rated = (
            question.dimensions - {"length", "resolution", "quantity"}
            and not question.is_open_ended
        )
        if is_rated and key.named and question.dimensions.isdisjoint(text.dimensions):
            return any(map(number, question.rest))  # A screen's pixels are not its hertz.
        is_a_name = passage.field == BRAND and not (self._topics or self._asked & text.content)
        if is_a_name or ("package size" in key.named and "sizes" in question.words):
            return True
        if "model number" in key.named and not (self._topics or self._sought.covered(key)):
            return not self._telling <= text.content
        if self._listing.role(passage.key) == INGREDIENTS and not question.is_open_ended:
            is_long = len(passage.text) > _LONGEST_LIST
            return is_long and bool(self.lacking(f"{passage.key} {passage.text}"))
        if not passage.key and self._is_only_akin(passage.text):
            return True
        at = question.words.index("safe") - 1 if "safe" in question.words else None
        topics = {m.topic.name for m in question.mentions if at in m.positions} - {"safety"}
        is_shared = at is None or question.terms[at] in key.content | text.content
        return bool(topics) and not is_shared and topics.isdisjoint(key.topics | text.topics)

    def _is_only_akin(self, prose: str) -> bool:
        """Whether it only shares a question's drift, or a stray word."""
        question, text = self._question, self._read(prose)
        is_a_figure = text.has_number and (
            question.is_open_ended or any(map(number, question.words))
        )
        if self._topics and _EXTENTS.issuperset(self._topics) and question.is_open_ended:
            # The height of a heel is not that of the shaft.
            is_of_another = "heel" in text.named and "heel" not in self._topics
            return is_of_another or not (is_a_figure or text.dimensions or self.topic in text.named)
        if is_a_figure or (text.named | (text.topics - _BROAD)).intersection(self._topics):
            return False
        frame = self._asked.intersection(question.vocabulary.spoken(_FRAMES))
        sought = self._telling - frame if frame else self._telling.intersection(question.rest)
        if sought - self._title.content:
            return not self._sought.covered(text) - frame
        near = {self.topic, *(name for topic in question.topics for name in topic.near)}
        is_on_topic = question.is_open_ended or near & (text.topics | text.attributes)
        return bool(self.topic and not is_on_topic and self.lacking(prose))

    def _counting(self, best: Passage | None) -> Passage | None:
        """For "how many", one with a figure just before the noun."""
        question = self._question
        if ("how", "many") not in pairwise(question.words) or not question.focus:
            return best
        noun = question.content.get(question.terms.index(question.focus) + 1, question.focus)
        title, *others = self._listing.passages
        is_counted = (
            best
            and self._read(best.text).has_number
            and "package size" not in self._read(best.key).named
        )
        for passage in () if is_counted else (*others, title):
            terms = self._read(passage.text).terms
            places = (place for place, term in enumerate(terms) if term == noun)
            if any(any(map(number, terms[:place][-_COUNTED_WITHIN:])) for place in places):
                return passage
        return best

    def _named_for_a_unit(self) -> Passage | None:
        """A column called "Inches" gives the size."""
        units = self._question.vocabulary.units.meanings
        for passage in self._listing.passages if self.topic in _LENGTHS_IN_TITLES else ():
            if any(unit.dimension == "length" for unit in units.get(passage.key.lower(), ())):
                return passage
        return None

    def _is_in_title(self) -> bool:
        """Whether the title has the kind of figure that is asked for."""
        question = self._question
        wanted = question.dimensions.union(*(topic.dimensions for topic in question.topics))
        if not _LENGTHS_IN_TITLES.issuperset(self._topics):  # A hose's "50 ft" is no diameter.
            wanted.discard("length")
        is_bare = self._is_only_topics and question.is_open_ended
        return is_bare and bool(wanted & self._title.dimensions)
