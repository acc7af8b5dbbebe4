"""A message about a product, cut into the questions that it asks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verbatim.claims.topics import Mention, Topic, topics_of
from verbatim.lazy import lazy, regex
from verbatim.text.attributes import FEATURE, TYPE
from verbatim.text.tokens import number, words
from verbatim.text.vocabulary import Vocabulary

MOST_QUESTIONS, _LONGEST_MESSAGE, _LONGEST_CLAIM = 3, 600, 3

_WH = "how|what|whats|which|where|wheres|when|who|whos|why"
_AUXILIARY = (
    "is|are|was|were|does|do|did|can|could|will|would|has|have|should|must|"
    "isnt|arent|doesnt|dont|cant|wont"
)
_OPENER = rf"(?:{_WH}|{_AUXILIARY})\b"
LEAD = (
    r"(?:(?:and|also|so|but|ok|okay|oh|ah|um|uh|erm|hm+|hi|hello|hey|well|then|plus|sorry|please"
    r"|right|alright|anyway|btw|wait|cool|great|nice|fine|thanks|yeah|yes|actually)\b\W*)*"
)
_SUBJECT = "it|its|they|this|that|these|those|there|the|i|you|we|my|a|an|he|she"
_BREAK = regex(
    rf"(?<=[?!;])\s*(?![?!])|(?<=[a-z0-9]\.)\s+(?![0-9])|(?:,|,? and(?: also)?|,? also)\s+"
    rf"(?=(?:{_WH})\b|(?:{_AUXILIARY}) (?:{_SUBJECT})\b)",
    re.IGNORECASE,
)
_OPENS = regex(LEAD + _OPENER)
_SUPPOSES = regex(rf"{LEAD}(?:what if|what about|how about|dont (?:care|mind|need|want|worry))\b")
_OPEN_ENDED = regex(
    rf"^{LEAD}(?:\w+ )?(?:{_WH})\b(?! about)|\b(?:me|know|wondering) (?:{_WH})\b"
    rf"|^{LEAD}(?:list|(?:give|show|tell|read) me) (?:the|its|all)\b"
)
_EITHER_OR = regex(r"\bor\b(?! (?:not|no|so|more|less|over|under|anything|something)\b)")
NEGATIONS = frozenset(
    ("not", "isnt", "arent", "doesnt", "dont", "cant", "wont", "never", "no", "cannot", "without")
)
_OF_ASKING = frozenset(
    (*_AUXILIARY.split("|"), "come", "comes", "use", "tell", "know", "describe", "see", "hear",
     "both", "specs", "specifications", "details", "info", "information", "wondering",
     "least", "actually", "exactly", "definitely", "chance")
)  # fmt: skip
_AND = regex(r"\s+(?:and|&)\s+|,\s+", re.IGNORECASE)
_ANY = regex(r"^(?:any )?(?:other )?")
_AND_OR = regex(r",? (?:and|or) |, ", re.IGNORECASE)
_SEVERAL_CLAIMS = regex(
    rf"{LEAD}(?P<frame>(?:does it|do they) (?:have|contain)|is there|(?:is it|are they)(?!.* or )) "
    r"(?P<things>.+?)(?: in (?:it|them))?",
    re.IGNORECASE,
)
_OF_IT = {"is": "is", "are": "is", "have": "has", "come": "comes", "run": "runs", "work": "works"}
_PLAIN = regex(
    rf"{LEAD}(?:(?P<be>is|are) (?:it|they)|(?:does it|do they) (?P<verb>have|come|run|work))"
    r" (?P<rest>\w+(?: \w+){0,4})"
)
_BOUND = regex(r"\b(?:under|below|over|above|less than|more than) \W?\d")


class ProductQuestion:
    """One thing that is asked. `context` is what the shopper said to lead up to it."""

    def __init__(self, text: str, context: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.context = context
        self.vocabulary = vocabulary
        self.words = words(text)
        self.terms = list(map(vocabulary.normaliser.term, self.words))

    @lazy
    def is_open_ended(self) -> bool:
        """Whether it asks what, how or which."""
        return bool(_OPEN_ENDED.search(" ".join(self.words)))

    @lazy
    def opens_as_one(self) -> bool:
        """Whether it has the word order of a question."""
        return bool(_OPENS.match(" ".join(self.words)))

    @lazy
    def is_either_or(self) -> bool:
        return bool(_EITHER_OR.search(" ".join(self.words)))

    @lazy
    def is_negative(self) -> bool:
        """As "isn't it lined?" is, to which a bare yes could mean either."""
        return not NEGATIONS.isdisjoint(" ".join(self.words).removesuffix(" or not").split())

    @lazy
    def statement(self) -> str:
        """The "it has a hood" of "does it have a hood?". Empty unless the question is as plain."""
        found = _PLAIN.fullmatch(" ".join(self.words))
        if not found or not {"i", "me", "my", "safe"}.isdisjoint(self.words):
            return ""
        verb, rest = _OF_IT[found["verb"] or found["be"]], found["rest"]
        return f"it {verb} {rest}"

    @lazy
    def mentions(self) -> list[Mention]:
        return topics_of(self.vocabulary).in_questions.mentions(self.words)

    @lazy
    def topics(self) -> list[Topic]:
        """In "which cable comes with it?", the one that is named first is all that is asked."""
        found = self.mentions
        if found and found[0].is_named and self.terms[min(found[0].positions)] == self.focus:
            found = [each for each in found if each.is_named]
        return list(dict.fromkeys(mention.topic for mention in found))

    @lazy
    def topic_names(self) -> list[str]:
        return [topic.name for topic in self.topics]

    @lazy
    def content(self) -> dict[int, str]:
        """The terms that carry meaning, by position."""
        idle, pairs = self.vocabulary.function_words, zip(self.words, self.terms, strict=True)
        return {
            at: term
            for at, (word, term) in enumerate(pairs)
            if word not in idle and word not in _OF_ASKING
        }

    @lazy
    def focus(self) -> str:
        """The term for what is wanted: the shelves of "how many shelves does it have?"."""
        kinds = ("kind", "type", "sort")
        terms = (term for term in self.content.values() if term not in kinds)
        return next(terms, "") if self.is_open_ended else ""

    @lazy
    def subject(self) -> set[str]:
        """The terms that may only name the product, as in "is this kettle loud?"."""
        vocabulary, content = self.vocabulary, self.content
        goods = {
            at
            for start, end, concept in vocabulary.concepts.scan(self.terms)
            if concept.attribute == TYPE.name
            for at in range(start, end)
        }
        pointed_at = {at for at in content if self.words[at - 1] in ("this", "these") and at}
        is_alone = len(content) < 2
        return {content[at] for at in (goods | pointed_at) & content.keys() if not is_alone}

    @lazy
    def rest(self) -> list[str]:
        """Those of them that show no topic."""
        shown = {at for mention in self.mentions for at in mention.positions}
        return [term for at, term in self.content.items() if at not in shown]

    @lazy
    def dimensions(self) -> set[str]:
        """Those of the units that it names, as "how many watts" does."""
        idle, words = self.vocabulary.function_words, self.words
        return {
            unit.dimension
            for start, _, units in self.vocabulary.units.scan(words)
            if words[start] not in idle and (len(words[start]) > 1 or number(words[start - 1]))
            for unit in units
        }


def questions_in(message: str, vocabulary: Vocabulary) -> list[ProductQuestion]:
    """A clause that asks nothing is context, unless no clause asks anything."""
    clauses = [each for each in _BREAK.split(message[:_LONGEST_MESSAGE]) if words(each)]
    asking = list(filter(_asks, clauses))
    context = " ".join(each for each in clauses if each not in asking)
    found = [
        half for each in asking for half in _halves(ProductQuestion(each, context, vocabulary))
    ]
    if not any(each.content or each.topics for each in found):
        found = list(_halves(ProductQuestion(" ".join(clauses), "", vocabulary)))
    return [each for each in found if each.content or each.topics][:MOST_QUESTIONS]


def _asks(clause: str) -> bool:
    said = " ".join(words(clause))
    return not _SUPPOSES.match(said) and bool("?" in clause or _OPENS.match(said))


def _stands_alone(thing: str, vocabulary: Vocabulary) -> bool:
    """A substance, a feature, a limit or a rare word, unlike a half of "black and white"."""
    terms = vocabulary.spoken(thing)
    concept = vocabulary.concepts.meanings.get(" ".join(terms))
    if concept:
        return concept.attribute == FEATURE.name or vocabulary.substances.knows(terms)
    is_rare = thing.isalpha() and not vocabulary.knows(thing.lower())
    return is_rare or vocabulary.substances.knows(terms) or bool(_BOUND.search(thing))


def _halves(question: ProductQuestion) -> Iterator[ProductQuestion]:
    """The two of "what's the price and weight?", where each side has a topic of its own."""
    if found := _SEVERAL_CLAIMS.fullmatch(question.text.strip(" ?")):
        things = [_ANY.sub("", each) for each in _AND_OR.split(found["things"])]
        vocabulary = question.vocabulary
        is_brief = all(0 < len(words(each)) <= _LONGEST_CLAIM for each in things)
        is_apart = found["frame"].endswith(("have", "contain")) and " or " in found["things"]
        is_apart = is_apart and all(len(words(each)) > 1 and "a " not in each for each in things)
        is_apart = is_apart or any(_stands_alone(each, vocabulary) for each in things)
        if things[1:] and is_brief and is_apart:
            asked = (f"{found['frame']} {thing}" for thing in things)
            yield from (ProductQuestion(each, question.context, vocabulary) for each in asked)
            return
    texts = _AND.split(question.text)
    lead = "what " * question.is_open_ended
    parts = [
        ProductQuestion(lead * bool(at) + text, question.context, question.vocabulary)
        for at, text in enumerate(texts[:MOST_QUESTIONS])
    ]
    is_a_list = all(each.topics and len(each.rest) < 2 for each in parts)
    is_varied = len({tuple(each.topics) for each in parts}) == len(texts)
    yield from parts if is_a_list and is_varied and not question.is_either_or else [question]
