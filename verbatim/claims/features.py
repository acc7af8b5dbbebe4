"""What the passage scorer sees of a question and a passage.

Each feature is general, such as how much of the question the passage accounts for. None is a
particular word.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse, pairwise

from verbatim.claims.passages import CATEGORIES, FEATURES, TITLE, Passage
from verbatim.claims.questions import ProductQuestion
from verbatim.claims.topics import Mention, topics_of
from verbatim.lazy import regex, remembered
from verbatim.text.measures import measures_in
from verbatim.text.tokens import number, words
from verbatim.text.vocabulary import Vocabulary

_MOST_PASSAGES, _MOST_WORDS = 300, 120
_LIST = regex(r"(?:[\w -]{1,30}, ){1,12}[\w -]{0,30}and [\w -]{1,30}\.?")
_DOTTED = regex(r"\b(?:[A-Z]\.){2,}")
_ROOT = 5
"""Words that share this many first letters, as "expand" and "expandable" do, are near enough."""
_CHATTER, _OF_THE_TITLE = 0.4, 0.5
"""How much a word counts if it is everyday talk, and if it only names the product."""

Features = dict[str, float]


class Text:
    """A detail's name, or the text of a passage."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        said = words(_DOTTED.sub(lambda each: each[0].replace(".", ""), text))[:_MOST_WORDS]
        term = vocabulary.normaliser.term
        self.terms = terms = list(map(term, said))
        self.content = {term(word) for word in said if word not in vocabulary.function_words}
        self.pairs = set(pairwise(terms))
        self.roots = {each[:_ROOT] for each in self.content if len(each) >= _ROOT}
        self.compounds = {a + b for a, b in self.pairs}
        self.mentions = topics_of(vocabulary).in_listings.mentions(said)
        self.named = {each.topic.name for each in self.mentions if each.is_named}
        self.topics = {each.topic.name for each in self.mentions}
        self.attributes = {each.attribute for _, _, each in vocabulary.concepts.scan(terms)}
        self.dimensions = {
            each.unit.dimension for each in measures_in(said, vocabulary.units, term)
        }
        if terms[1:] and number(terms[0]) and said[1] not in vocabulary.units.meanings:
            self.dimensions.add("quantity")
        if _LIST.fullmatch(text) and any(map(number, terms)):
            self.topics.add("what is included")
        self.has_number = any(each[0].isdigit() for each in terms)

    def is_name_of(self, topic: str) -> bool:
        """As "Item Weight" is of weight, and "Battery Weight" isn't."""
        own = {self.terms[at] for each in self.mentions for at in each.positions}
        return self.named == {topic} and self.content <= own


@remembered(2048)
def read(text: str, vocabulary: Vocabulary) -> Text:
    return Text(text, vocabulary)


def features(question: ProductQuestion, passages: Sequence[Passage]) -> dict[Passage, Features]:
    vocabulary = question.vocabulary
    title = " ".join(each.text for each in passages if each.field == TITLE)
    texts = {
        each: (read(each.key, vocabulary), read(each.text, vocabulary))
        for each in passages[:_MOST_PASSAGES]
        if each.field not in (TITLE, CATEGORIES)
    }
    sought = Sought(question, read(title, vocabulary), texts.values())
    found = {e: sought.features(e, *pair) for e, pair in texts.items() if sought.is_linked(*pair)}
    most = max((each.get("coverage", 0) for each in found.values()), default=0)
    for each in found.values():
        each["most covered"] = float(each.get("coverage") == most)
        each["log rivals"] = math.log(len(found))
    return {
        passage: {f"{'detail' if passage.key else 'prose'}: {k}": v for k, v in each.items() if v}
        for passage, each in found.items()
    }


class Sought:
    """What a question looks for in one listing."""

    def __init__(
        self, question: ProductQuestion, title: Text, texts: Collection[tuple[Text, Text]]
    ) -> None:
        vocabulary = question.vocabulary
        self._question = question
        self._title = title
        self._frequency = Counter(t for key, text in texts for t in key.content | text.content)
        self._topics = Counter(t for key, text in texts for t in key.topics | text.topics)
        self._weights = {
            term: (_CHATTER if term in vocabulary.chatter else 1)
            * (_OF_THE_TITLE if term in title.content else 1)
            for term in question.content.values()
        }
        self._context = read(question.context, vocabulary)
        self._context_topics = {
            each.topic.name
            for each in topics_of(vocabulary).in_questions.mentions(words(question.context))
        }
        self._dimensions = {name for topic in question.topics for name in topic.dimensions}
        self._pairs = {p for p in pairwise(question.terms) if self._weights.keys() & set(p)}
        self._related: dict[tuple[str, ...], list[str]] = {}  # Never the product's own name.
        for start, end, phrases in vocabulary.related.scan(question.terms):
            for said in filterfalse(title.content.issuperset, map(vocabulary.spoken, phrases)):
                self._related[said] = question.terms[start:end]
        self._attributes = set()
        for start, end, concept in vocabulary.concepts.scan(question.terms):
            if not title.content.issuperset(question.terms[start:end]):
                self._attributes.add(concept.attribute)
            for kind in (concept, *vocabulary.narrower.get(concept, ())):
                for name in vocabulary.names.get(kind, ()):
                    self._related[vocabulary.spoken(name)] = question.terms[start:end]

    def is_linked(self, key: Text, text: Text) -> bool:
        """Whether the two have a word, a topic or a kind of value in common."""
        question, own = self._question, key.topics | text.topics | text.attributes
        return bool(
            self._weights.keys() & (key.content | text.content)
            or self._alike(key)
            or self._alike(text)
            or any(topic.name in own or topic.near & own for topic in question.topics)
            or self._context_topics & own
            or self._attributes & (key.named | text.attributes)
            or self._figures(key, text) & (self._dimensions | question.dimensions)
        )

    def covered(self, text: Text) -> set[str]:
        """The question's terms that a text has, in any form."""
        return self._weights.keys() & text.content | self._alike(text)

    def _figures(self, key: Text, text: Text) -> set[str]:
        """The text's dimensions, less those of topics not asked about: a load is no weight."""
        wanted = {name for topic in self._question.topics for name in (topic.name, *topic.near)}
        if not wanted or wanted & (key.topics | text.topics):
            return text.dimensions
        return text.dimensions.difference(
            *(m.topic.dimensions for m in key.mentions + text.mentions)
        )

    def features(self, passage: Passage, key: Text, text: Text) -> Features:
        question = self._question
        found = self._of_topics(key, text) | self._of_words(key, text)
        found |= {
            "bias": 1,
            "bullet": passage.field == FEATURES,
            "log length": math.log1p(len(text.terms)),
            "open-ended": question.is_open_ended,
            "figures in both": text.has_number and any(map(number, question.words)),
            "focus in key": question.focus in key.content,
            "has context": bool(self._context.content),
        }
        return found

    def _of_topics(self, key: Text, text: Text) -> Features:
        question = self._question
        mentions = [each for each in question.mentions if not self._names_the_product(each)]
        asked = {each.topic.name for each in mentions}
        named = {each.topic.name for each in mentions if each.is_named}
        first = {each.topic.name for each in mentions[:1]}
        near = {name for each in mentions for name in each.topic.near} - asked
        dimensions = {name for each in mentions for name in each.topic.dimensions}
        own = key.topics | text.topics
        is_on_topic, has_unit = bool(asked & own), bool(dimensions & self._figures(key, text))
        return {
            "no topic asked": not asked,
            "named topic lacking": bool(named - own),
            "only topic asked": is_on_topic and not question.rest,
            "topic in several": is_on_topic and min(map(self._topics.__getitem__, asked & own)) > 1,
            "topic in key": bool(asked & key.named),
            "named topic in key": bool(named & key.named),
            "first topic in key": bool(first & key.named),
            "other topic in key": bool(key.named - asked - near),
            "near topic in key": bool(near & key.named),
            "topic in text": bool(asked & text.named),
            "sign of topic in text": bool(asked & text.topics - text.named),
            "first topic in text": bool(first & text.topics),
            "other topic in text": bool(asked and text.topics and not own & (asked | near)),
            "near topic in text": bool(near & text.topics),
            "share of topics": len(asked & own) / (len(asked) or 1),
            "topic of context": bool(self._context_topics & own),
            "topic, open-ended": is_on_topic and question.is_open_ended,
            "unit of topic": has_unit,
            "unit of topic, open-ended": has_unit and question.is_open_ended,
            "unit and topic": has_unit and bool((asked | near) & own),
            "figure lacking": bool(dimensions) and not text.has_number,
            "unit asked": bool(question.dimensions & text.dimensions),
            "count of what is asked": bool(text.dimensions & self._weights.keys()),
            "other value of attribute": bool(self._attributes & key.named),
            "value of same attribute": bool(self._attributes & text.attributes),
        }

    def _of_words(self, key: Text, text: Text) -> Features:
        question, weights = self._question, self._weights
        in_key, in_text = weights.keys() & key.content, weights.keys() & text.content
        alike_key, alike_text = self._alike(key) - in_key, self._alike(text) - in_text
        by_topic = self._by_topic(key, text)
        shared = in_key | in_text
        covered = shared | alike_key | alike_text | by_topic
        missing = weights.keys() - covered - self._title.content - question.subject
        asked = {each.name for each in question.topics}
        named = {key.terms[at] for m in key.mentions if m.topic.name in asked for at in m.positions}
        unasked = key.content - weights.keys() - named
        total = self._weight(weights) or 1
        coverage = self._weight(covered) / total
        key_coverage = 1 - len(unasked) / len(key.content) if key.content else 0
        return {
            "words in key": math.log1p(self._weight(in_key)),
            "words in text": math.log1p(self._weight(in_text)),
            "rare words in key": math.log1p(self._idf(in_key)),
            "rare words in text": math.log1p(self._idf(in_text)),
            "rare words beyond topic": math.log1p(self._idf(shared - by_topic)),
            "like words in key": math.log1p(self._weight(alike_key)),
            "like words in text": math.log1p(self._weight(alike_text)),
            "pair in key": bool(self._pairs & key.pairs),
            "last word": bool(weights) and [*weights][-1] in covered,
            "first word": bool(weights) and next(iter(weights)) in covered,
            "words of context": math.log1p(
                len(self._context.content & (key.content | text.content))
            ),
            "words of title": math.log1p(len(shared & self._title.content)),
            "only the subject": bool(covered) and covered <= question.subject | self._title.content,
            "subject in key": bool(in_key & question.subject),
            "only place of a word": any(self._frequency[term] == 1 for term in shared),
            "nothing shared": not covered,
            "coverage": coverage,
            "words missing": math.log1p(self._weight(missing)),
            "words missing from listing": math.log1p(
                self._weight(term for term in missing if not self._frequency[term])
            ),
            "key covered": key_coverage,
            "all of key covered": key_coverage == 1,
            "words of key unasked": math.log1p(len(unasked)),
            "last word of key": bool(key.terms) and key.terms[-1] not in unasked,
            "words elsewhere": math.log1p(self._idf(t for t in missing if self._frequency[t])),
            "text covered": len(in_text) / (len(text.content) or 1),
        }

    def _names_the_product(self, mention: Mention) -> bool:
        """As "lamp cord" does in a question about one, where a cord is not what is asked."""
        terms = {self._question.terms[at] for at in mention.positions}
        return len(self._question.topics) > 1 and terms <= self._title.content

    def _by_topic(self, key: Text, text: Text) -> set[str]:
        """The question's terms for topics that the passage is on."""
        own, figures = key.topics | text.topics | text.attributes, self._figures(key, text)
        return self._weights.keys() & {
            self._question.terms[at]
            for topic, positions, _ in self._question.mentions
            if topic.name in own or topic.near & key.named or topic.dimensions & figures
            for at in positions
        }

    def _alike(self, text: Text) -> set[str]:
        """The question's terms that the text has in another form, or in other words."""
        found = {t for t in self._weights if t[:_ROOT] in text.roots or t in text.compounds}
        found.update(t for pair in self._pairs if "".join(pair) in text.content for t in pair)
        for phrase, terms in self._related.items():
            if phrase in text.pairs or (len(phrase) == 1 and phrase[0] in text.content):
                found.update(terms)
        return found & self._weights.keys()

    def _weight(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, terms))

    def _idf(self, terms: Iterable[str]) -> float:
        """Within the listing, since a small catalog can't tell which words are common."""
        return math.fsum(self._weights[term] / self._frequency[term] for term in terms)
