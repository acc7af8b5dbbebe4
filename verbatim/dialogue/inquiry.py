"""One question, put to one listing: to its fields, then the judge, then the passage scorer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from verbatim.claims import claim as claims
from verbatim.claims import contents, scorer
from verbatim.claims.asking import Asked, allergies_in, claim_of, limit_in
from verbatim.claims.claim import Claim, Span, Verdict
from verbatim.claims.features import Text, read
from verbatim.claims.judge import judge
from verbatim.claims.passages import CATEGORIES, DETAILS, LONGEST_QUOTE, TITLE, Passage
from verbatim.claims.questions import ProductQuestion
from verbatim.dialogue.facts import PRICE, RATING, STOCK, UNNAMED, Finding, Listing
from verbatim.dialogue.offer_inquiry import OfferInquiry
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import INGREDIENTS, YES, flag_of
from verbatim.lazy import lazy
from verbatim.text.attributes import COLOR, MATERIAL, SIZE
from verbatim.text.tokens import words

_LENGTHS_IN_TITLES = frozenset(("dimensions", "size", "length"))
_SUITS = re.compile(
    r"\b(?:(?:ok|okay|good|fine|right|suitable|suited|meant|works?) (?:for|on|with|to)|suits?) (.+)"
)
_EXTENTS = frozenset(("length", "width", "height", "depth"))
_CROSSED = re.compile(r"\d\W* ?[x×] ?\d", re.IGNORECASE)
_HEMMED = re.compile(r"\b(?:dress|skirt|gown|coat|kaftan|tunic)(?:e?s)?\b", re.IGNORECASE)
_HEM = re.compile(
    r"\b(?:maxi|midi|mini|(?:knee|ankle|floor|calf|tea|full)[ -]length"
    r"|(?:above|below|at|to) the (?:knee|ankle|calf)s?)\b",
    re.IGNORECASE,
)


def findings(
    question: ProductQuestion, listing: Listing, allergens: Sequence[str] = ()
) -> list[Finding]:
    """At least one, though its fact may have no value."""
    inquiry = _Inquiry(question, listing)
    if allergies := allergies_in(question, allergens):
        return list(map(inquiry.allergy, allergies))
    found = inquiry.offer.former_price() or inquiry.limit() or inquiry.figure()
    found = found or inquiry.offer.other_colors() or inquiry.offer.choices()
    found = found or inquiry.offer.options() or inquiry.stock() or inquiry.suitability()
    found = found or inquiry.judged() or [inquiry.quoted()]
    is_plain = not (question.is_open_ended or question.is_either_or or question.is_negative)
    return found if is_plain else [each._replace(holds=None) for each in found]


class _Inquiry:
    """Each way of answering gives nothing if the question is not of its kind."""

    def __init__(self, question: ProductQuestion, listing: Listing) -> None:
        self._question = question
        self._listing = listing
        self._row, self._index = listing.row, listing.index
        self._topics = question.topic_names
        self.offer = OfferInquiry(question, listing)

    def allergy(self, claim: Claim) -> Finding:
        """What the listing says of the allergen. That it is free of it still earns no "Yes"."""
        listing = self._listing
        verdict = judge(self._row, claim, self._index, listing.variant)
        if verdict.span is None:
            return self._unlisted(claim.value)._replace(is_for_allergy=True)
        return listing.finding(verdict, verdict.span, claim.value)._replace(is_for_allergy=True)

    def limit(self) -> list[Finding]:
        """As in "is it under 5 lb?"."""
        listing, claim = self._listing, limit_in(self._question)
        if claim is None:
            return []
        if claim.attribute:
            holds = judge(self._row, claim, self._index, listing.variant).holds
            return [Finding(listing.price(), holds)] if set(self._topics) <= {PRICE} else []
        topics = self._topics or ["weight"] * (claim.dimension == "mass")
        if len(topics) != 1 or not (detail := self._named_detail(topics[0])):
            return []
        verdict = judge(self._row, claim._replace(attribute=listing.role(detail.key)), self._index)
        is_its_own = verdict.span is not None and verdict.span.name == detail.key
        return [Finding(listing.detail(detail.key), verdict.holds if is_its_own else None)]

    def figure(self) -> list[Finding]:
        """The price or the rating."""
        question = self._question
        topics = self._topics[:1] + [
            t for t in self._topics[1:] if t not in (SIZE.name, COLOR.name)
        ]
        if topics not in ([PRICE], [RATING]):
            return []
        # Unlike "how much sand?" and "what is its energy rating?".
        own = next(each.positions for each in question.mentions if each.topic.name == topics[0])
        is_bare = question.words[max(own)] == "much" and len(own) == 2
        is_qualified = min(own) - 1 in question.content and not self._is_only_about_topics
        if (is_bare and question.rest) or (is_qualified and question.words[min(own)] == RATING):
            return []
        if topics == [PRICE] and self._is_only_about_topics and (sale := self.offer.sale()):
            return sale
        return [self.offer.price() if topics == [PRICE] else Finding(self._listing.rating())]

    def stock(self) -> list[Finding]:
        return [self.offer.stock()] if self._topic == STOCK else []

    def suitability(self) -> list[Finding]:
        """A flag such as "Oily: Yes" answers "is it good for oily skin?"."""
        asked = _SUITS.search(" ".join(self._question.words))
        wanted = self._read(asked[1]).content - {"skin", "hair", "use"} if asked else set()
        flags = [p for p in self._listing.passages if p.key and flag_of(p.text)]
        named = [p for p in flags if set() < self._read(p.key).content - {"skin", "hair"} <= wanted]
        is_all = wanted <= {term for each in named for term in self._read(each.key).content}
        part = next((word for word in ("skin", "hair") if word in self._question.words), "")
        return [
            Finding(
                self._listing.detail(each.key),
                flag_of(each.text) == YES if is_all else None,
                purpose=" ".join(dict.fromkeys(words(f"{each.key} {part}"))),
            )
            for each in named
        ]

    def judged(self) -> list[Finding]:
        if not (asked := claim_of(self._question, self._row, self._index)):
            return []
        verdict = judge(self._row, asked.claim, self._index)
        if (span := verdict.span) is None or not verdict.reason:
            return self._unsettled(asked, span)
        if span.text.endswith("?"):
            return []
        found = self._listing.finding(verdict, span, "".join(self._topics[:1]))
        fact = found.fact
        if span.name and flag_of(span.text):
            return [Finding(fact, verdict.holds)] if self._asks_for(span.name) else []
        holds = asked.holds(verdict, self._index.vocabulary)
        is_inferred = verdict.reason == claims.OTHER_VALUE and holds is None
        if is_inferred and (unlisted := self._unlisted(asked.claim.value)).absent_from:
            return [unlisted, found]
        if verdict.reason in (claims.IMITATION, claims.BLEND):
            return [Finding(each, holds) for each in (fact, self._composition(span)) if each]
        if holds is None:
            quoted = self.quoted()
            is_idle = verdict.reason == claims.OTHER_VALUE and asked.frame == "part"
            return [quoted if is_idle or quoted.fact.value is not None else found]
        return [found._replace(holds=holds)]

    def _unlisted(self, thing: str) -> Finding:
        absent_from = contents.list_lacking(self._row, thing, self._index)
        return Finding(self._listing.unknown(thing), absent_from=absent_from)

    def _unsettled(self, asked: Asked, span: Span | None) -> list[Finding]:
        """What it is made of. Asked about one allergen, that it lacks another is no answer."""
        listing, vocabulary, claim = self._listing, self._index.vocabulary, asked.claim
        is_of_contents = claim.relation == claims.HAS and (claim.absent or asked.frame == "part")
        if is_of_contents and (unlisted := self._unlisted(claim.value)).absent_from:
            return [unlisted]
        if claim.about is MATERIAL:
            made_of = None if span else self._named_detail(MATERIAL.name)
            return [Finding(listing.detail(made_of.key))] if made_of else []
        if not vocabulary.substances.knows(vocabulary.spoken(claim.value)):
            return []
        sign = judge(self._row, Claim(claim.value, absent=True, strict=True), self._index)
        if span := span or sign.span:
            return [listing.finding(sign if span == sign.span else Verdict(), span, claim.value)]
        made_of = self._named_detail(INGREDIENTS) or self._named_detail(MATERIAL.name)
        return [Finding(listing.detail(made_of.key) if made_of else listing.unknown(claim.value))]

    def quoted(self) -> Finding:
        listing, passage = self._listing, self._passage()
        if passage is None:
            return Finding(listing.unknown(self._topic if self._is_unmentioned() else UNNAMED))
        is_long = len(passage.text) > LONGEST_QUOTE and self._topic != INGREDIENTS
        if passage.field != DETAILS or is_long:
            asked, spoken = set(self._question.content.values()), self._index.vocabulary.spoken
            said = (word for word in passage.text.split() if not asked.isdisjoint(spoken(word)))
            return Finding(listing.quote(passage, self._topic, next(said, "")))
        flag = flag_of(passage.text) if self._asks_for(passage.key) else None
        return Finding(
            listing.detail(passage.key, self.offer.variants), flag == YES if flag else None
        )

    @lazy
    def _is_only_about_topics(self) -> bool:
        """Whether its other words, if any, name the product or its options."""
        vocabulary, product = self._index.vocabulary, self._listing.product
        options = {value for variant in product.variants for value in variant.options.values()}
        names = [product.title, *options, *(claim.value for claim in self.offer.wanted)]
        known = {term for name in names for term in vocabulary.spoken(name)}
        sizes = vocabulary.sizes.meanings if self.offer.wanted else ()
        return all(t in known or t in sizes or t in vocabulary.chatter for t in self._question.rest)

    @lazy
    def _topic(self) -> str:
        """The one thing that the question is about, if it is about nothing else."""
        return self._topics[0] if len(self._topics) == 1 and self._is_only_about_topics else ""

    @lazy
    def _title(self) -> Text:
        return self._read(self._listing.product.title)

    def _passage(self) -> Passage | None:
        """A detail that is asked for by its name needs no score."""
        question, passages = self._question, self._listing.passages
        best = scorer.fitted().best(question, passages)
        if self._topic and question.is_open_ended:
            [topic] = question.topics
            if not (best and topic.name in self._read(best.key).topics):
                is_on_topic = best and topic.name in self._read(best.text).topics
                names = [topic.name, *(() if is_on_topic else sorted(topic.near))]
                best = next(filter(None, map(self._named_detail, names)), best)
            if topic.form and not (best and best.key):
                best = self._direct(topic.form, best)
        best = best or next(filter(self._is_flag_asked_about, passages), None)
        best = None if best and self._is_beside_the_point(best) else best
        if self._topic == "length" and not (best and best.key):
            best = self._hem() or best
        return passages[0] if self._is_in_title(best) else best

    def _is_beside_the_point(self, passage: Passage) -> bool:
        """Sizes are no width, and a "safe drink" says nothing of being "dishwasher safe"."""
        question, key, text = self._question, self._read(passage.key), self._read(passage.text)
        if self._topics and _EXTENTS.issuperset(self._topics) and key.is_name_of(SIZE.name):
            return not ("length" in text.dimensions or _CROSSED.search(passage.text))
        if (
            "safe" not in question.words
            or (at := question.words.index("safe") - 1) not in question.content
        ):
            return False
        topics = {m.topic.name for m in question.mentions if at in m.positions} - {"safety"}
        is_shared = question.terms[at] in key.content | text.content
        return bool(topics) and not is_shared and topics.isdisjoint(key.topics | text.topics)

    def _hem(self) -> Passage | None:
        """Where a garment is called a maxi, or knee-length."""
        title, *others = self._listing.passages
        told = (p for p in (*others, title) if p.field != CATEGORIES and _HEM.search(p.text))
        return next(told, None) if _HEMMED.search(title.text) else None

    def _direct(self, form: re.Pattern[str], best: Passage | None) -> Passage | None:
        """A passage in the form of an answer goes before one that only shares the topic's words."""
        if self._topic != MATERIAL.name:
            title, *others = self._listing.passages
            ranked = filter(None, [best, *(each for each in others if not each.key), title])
            return next((each for each in ranked if form.search(each.text)), best)
        text = self._read(best.text if best else "")
        if MATERIAL.name in text.attributes and best and form.search(best.text):
            return best
        is_on_topic = MATERIAL.name in text.attributes | text.topics or "ingredients" in text.topics
        return self._listing.shares() or (best if is_on_topic else None)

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
        if wanted & self._title.dimensions and self._is_only_about_topics:
            return not (best and self._read(best.text).has_number)
        shared = [term in self._title.content for term in question.content.values()]
        return not best and bool(shared) and (any if question.is_either_or else all)(shared)

    def _is_unmentioned(self) -> bool:
        """Whether it is fair to say that the listing says nothing of the question's topic."""
        question, topic = self._question, self._topic
        is_named = topic in question.vocabulary.measures or any(
            m.is_named for m in question.mentions
        )
        texts = (
            self._read(text) for each in self._listing.passages for text in (each.key, each.text)
        )
        is_plain = bool(topic) and is_named and question.is_open_ended
        return is_plain and not any(topic in each.topics for each in texts)

    def _named_detail(self, topic: str) -> Passage | None:
        """The detail whose name is that of a topic, and of no other."""
        return next(
            (p for p in self._listing.passages if self._read(p.key).is_name_of(topic)), None
        )

    def _asks_for(self, name: str) -> bool:
        """Word for word, since "Batteries Included: No" doesn't say whether any are needed."""
        asked, key = set(self._question.content.values()), self._read(name).content
        if ("come", "with") in pairwise(self._question.terms):
            asked.update(self._index.vocabulary.spoken("included"))
        return key <= asked <= key | self._title.content

    def _composition(self, span: Span) -> Fact | None:
        """What the product is made of, unless the span already gives its shares."""
        others = [each for each in self._listing.passages[1:] if each.text != span.text]
        passage = self._listing.shares() or self._named_detail(MATERIAL.name)
        if not passage and span.field == TITLE:
            question = ProductQuestion(f"what {MATERIAL.name}", "", self._index.vocabulary)
            passage = scorer.fitted().best(question, others)
        if not passage or "%" in span.text or passage.text == span.text:
            return None
        return self._listing.quote(passage, MATERIAL.name)

    def _read(self, text: str) -> Text:
        return read(text, self._index.vocabulary)
