"""One question, put to one listing: to its fields, then the judge, then the passage scorer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from verbatim.claims import claim as claims
from verbatim.claims import contents, scorer
from verbatim.claims.asking import Asked, allergies_in, claim_of, limit_in
from verbatim.claims.claim import Claim, Span, Verdict
from verbatim.claims.judge import judge
from verbatim.claims.passages import DETAILS, FEATURES, LONGEST_QUOTE, TITLE, Passage, clauses
from verbatim.claims.questions import ProductQuestion
from verbatim.claims.topics import topics_of
from verbatim.dialogue.facts import PRICE, RATING, SKIN_TYPE, STOCK, UNNAMED, Finding, Listing
from verbatim.dialogue.offer_inquiry import OfferInquiry
from verbatim.dialogue.quoting import Quoting
from verbatim.dialogue.reply import Fact
from verbatim.index.extract.details import INGREDIENTS, YES, flag_of
from verbatim.index.extract.filing import wearers
from verbatim.lazy import lazy
from verbatim.text.attributes import COLOR, MATERIAL, SIZE, TYPE, WEARER
from verbatim.text.tokens import number, words
from verbatim.text.vocabulary import Concept

_LONGEST_WHOLE_TITLE, _MOST_PARTS, _ROOT = 70, 4, 7
_FLAG_IN_PROSE = re.compile(r"([^:]+): ?(yes|no)\W*", re.IGNORECASE)
_MIXED = re.compile(r"%|\bblend", re.IGNORECASE)
_INCLUDED, _OPTIONS = "what is included", (SIZE.name, COLOR.name)
_SHOWN_BY_MATERIAL = frozenset(("stretch", "warmth", "breathability"))
_A_PART = re.compile(
    r"^(?:[2-9]|two|three|four|five|six) [a-z]+ ?\w*s\b|\bincluded\W*$", re.IGNORECASE
)
_WHO, _OF_WEARING = "who it is for", "suit suitable meant made designed wear ok okay good"
_WHICH_KIND = re.compile(r"\bis (?:it|this|that) an? \w+(?: or (?:an? )?\w+)?$")
_WHICH_SIZE = re.compile(r"wh(?:at|ich) size (?:should|would|do i|to|fits)\b|size (?:chart|guide)")
_SHARES = re.compile(r"(?:(?!lin|fill|trim|sole)[^%])*\b\d\d ?%.*%", re.IGNORECASE)
_ROOMY = re.compile(r"(?i)\w[ -]sized\b|roomy|spacious|(?:ample|plenty of) (?:space|room)")
_SUITS = re.compile(
    r"\b(?:(?:ok|okay|good|fine|right|suitable|suited|meant|works?|used?(?: it)?)"
    r" (?:for|on|with|to)|suits?) (.+)"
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
    found = found or inquiry.offer.options() or inquiry.derived() or inquiry.suitability()
    found = found or inquiry.wearer() or inquiry.kind() or inquiry.size_advice()
    found = found or inquiry.contents() or inquiry.judged() or [inquiry.quoted()]
    is_plain = not (question.is_open_ended or question.is_either_or or question.is_negative)
    return found if is_plain else [each._replace(holds=None) for each in found]


def _by_share(composition: Fact, names: Sequence[str]) -> Finding:
    """A tenth of silk makes no silk dress."""
    text, name = str(composition.value).lower(), f"(?:{'|'.join(map(re.escape, names))})".lower()
    is_mostly = re.search(rf"\b(?:[5-9]\d|100) ?% ?(?:[\w-]+ ){{0,2}}{name}(?! lining)", text)
    is_partly = not is_mostly and re.search(rf"% ?{name}|{name}[ -]blend", text)
    return Finding(composition, True if is_mostly else None, is_partly=bool(is_partly))


class _Inquiry:
    """Each way of answering gives nothing if the question is not of its kind."""

    def __init__(self, question: ProductQuestion, listing: Listing) -> None:
        self._question = question
        self._listing = listing
        self._row, self._index = listing.row, listing.index
        self._topics = question.topic_names
        self._read, self._named_detail = listing.read, listing.named_detail
        self.offer = OfferInquiry(question, listing)
        self._quoting = Quoting(question, listing, self._is_only_about_topics)
        self._topic = self._quoting.topic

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
        topics = [t for at, t in enumerate(self._topics) if not (at and t in _OPTIONS)]
        if RATING in topics and "reviews" in question.words and len(question.rest) < 2:
            return [Finding(self._listing.rating())]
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

    def derived(self) -> list[Finding]:
        """What no one passage holds."""
        listing, is_open = self._listing, self._question.is_open_ended
        if self._topic == STOCK:
            return [self.offer.stock()]
        if self._topic == SKIN_TYPE and is_open and (fact := listing.skin_types()).value:
            return [Finding(fact)]
        topics = (t.name for t in self._question.topics if t.form and INGREDIENTS in t.near)
        return [Finding(fact) for fact in map(listing.actives, topics) if fact.value]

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

    def wearer(self) -> list[Finding]:
        """Who it is listed for. A given age, or prose that names someone else, knows better."""
        listing, question, product = self._listing, self._question, self._listing.product
        known = self._read(" ".join((_OF_WEARING, product.title, *product.categories))).content
        said = [question.words[at] for at, term in question.content.items() if term not in known]
        asked, age = self._wearers(question.text), self._named_detail("age")
        is_asked = all(map(self._wearers, said)) and (asked or self._topics == [_WHO])
        own = set(self._index.facets.values(self._row).get(WEARER.name, ()))
        shelf = is_asked and own and (self._named_detail(_WHO) or listing.shelf(WEARER.name))
        is_aged = age and "adult" not in age.text.lower() and own & {"men", "women"}
        if not shelf or is_aged or any(self._wearers(p.text) & asked - own for p in listing.prose):
            return []
        is_plain = asked <= own or asked.isdisjoint(own) or "unisex" in said
        holds = asked <= own if asked and is_plain and "baby" not in asked ^ own else None
        return [Finding(listing.quote(shelf), holds, purpose=" ".join(sorted(own)))]

    def _wearers(self, text: str) -> set[str]:
        return {each.name for each in wearers(self._named(WEARER.name, text))}

    def _named(self, attribute: str, text: str) -> frozenset[Concept]:
        """With all that they are kinds of."""
        vocabulary = self._index.vocabulary
        named = (each for each in vocabulary.concepts_in(text) if each.attribute == attribute)
        return frozenset(kind for each in named for kind in vocabulary.lineage(each))

    def kind(self) -> list[Finding]:
        """From its shelf, unless its title has the very word: a "Trainer" may be a jacket."""
        listing, question = self._listing, self._question
        asked = self._named(TYPE.name, question.text)
        shelf = asked and _WHICH_KIND.search(" ".join(question.words)) and listing.shelf(TYPE.name)
        if not shelf or self._read(listing.product.title).content & {*question.content.values()}:
            return []
        is_told = question.is_either_or or asked.isdisjoint(self._named(TYPE.name, shelf.text))
        return [Finding(listing.quote(shelf))] * is_told

    def size_advice(self) -> list[Finding]:
        """The sizes on offer don't say which to take."""
        listing, form = self._listing, topics_of(self._index.vocabulary).named["fit"].form
        if not (form and _WHICH_SIZE.search(" ".join(self._question.words))):
            return []
        advice = [listing.quote(p) for p in listing.passages if form.search(f"{p.key} {p.text}")]
        return list(map(Finding, advice[:2] or [listing.unknown("choosing a size")]))

    def contents(self) -> list[Finding]:
        """A kit with no list of what it holds may have a bullet for each part."""
        is_asked = self._topics[:1] == [_INCLUDED] and self._is_only_about_topics
        if not (is_asked and self._question.is_open_ended):
            return []
        listing, form = self._listing, self._question.topics[0].form
        if form and any(form.search(each.text) for each in listing.passages):
            return []
        parts = [p for p in listing.passages if p.field == FEATURES and _A_PART.search(p.text)]
        return [
            Finding(listing.quote(each, _INCLUDED)) for each in parts[:_MOST_PARTS] if parts[1:]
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
        shares, kin = self._listing.shares, self._named(MATERIAL.name, asked.claim.value)
        if holds is None and asked.claim.relation == claims.PURE and shares and kin:
            is_other = kin.isdisjoint(self._named(MATERIAL.name, shares.text))
            if is_other and _SHARES.match(shares.text):  # What is 54% viscose is not all leather.
                return [Finding(self._listing.quote(shares, MATERIAL.name), False)]
        if holds is None:
            quoted = self.quoted()
            is_idle = verdict.reason == claims.OTHER_VALUE and asked.frame == "part"
            return [quoted if is_idle or quoted.fact.value is not None else found]
        if holds and asked.claim.about is MATERIAL and asked.frame == "thing":
            made = fact if span.name and not found.is_an_item else self._composition(span) or fact
            if _MIXED.search(str(made.value)):
                return [_by_share(made, [asked.claim.value, span.words])]
        if span.field == TITLE and len(span.text) > _LONGEST_WHOLE_TITLE:
            clause = next((each for each in clauses(span.text) if span.words in each), span.text)
            found = Finding(replace(fact, value=clause))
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
        if made_of and len(made_of.text) <= LONGEST_QUOTE // 2:
            return [Finding(listing.detail(made_of.key))]
        return [Finding(listing.unknown(claim.value))]

    def quoted(self) -> Finding:
        question, listing, topic = self._question, self._listing, self._topic
        if not (passage := self._quoting.passage()):
            return self._unanswered()
        lacking = self._quoting.lacking(f"{passage.key} {passage.text}")
        if not passage.key and self._is_of_another_allergen(passage.text, lacking):
            return self._unanswered()
        is_a_size = topic == "dimensions" and self._read(passage.text).has_number
        found = Finding(listing.quote(passage, topic), is_inexact=bool(lacking) and not is_a_size)
        if passage.field == TITLE:
            return found._replace(fact=listing.quote(self._clause_of(passage), topic))
        if (pair := _FLAG_IN_PROSE.fullmatch(passage.text)) and self._asks_for(pair[1]):
            return Finding(found.fact, flag_of(pair[2]) == YES)
        if passage.field == DETAILS and (
            len(passage.text) <= LONGEST_QUOTE or topic == INGREDIENTS
        ):
            flag = flag_of(passage.text) if self._asks_for(passage.key) else None
            fact = listing.detail(passage.key, self.offer.variants)
            return found._replace(fact=fact, holds=flag == YES if flag else None)
        asked, spoken = set(question.content.values()), self._index.vocabulary.spoken
        said = (word for word in passage.text.split() if not asked.isdisjoint(spoken(word)))
        missed = lacking.intersection(question.rest) - question.subject
        is_open = passage.key or question.is_either_or or any(map(number, question.words))
        is_loose = len(missed) * 2 >= len(question.rest) > 0 and not is_open
        wants_a_figure = question.is_open_ended and any(t.dimensions for t in question.topics[:1])
        is_vague = wants_a_figure and topic and not self._read(passage.text).has_number
        is_loose |= not passage.key and bool(is_vague or self._quoting.skips_a_topic(passage.text))
        return found._replace(fact=listing.quote(passage, topic, next(said, "")), is_loose=is_loose)

    def _is_of_another_allergen(self, text: str, lacking: set[str]) -> bool:
        """Asked what is nut-free, "dairy-free" would be a misleading thing to quote."""
        substances = self._index.vocabulary.substances
        asked = [term for term in lacking if substances.knows((term,))]
        if not (asked and "free" in self._question.words and "free" in words(text)):
            return False
        absences = (Claim(term, absent=True, strict=True) for term in asked)
        return not any(judge(self._row, each, self._index).span for each in absences)

    def _unanswered(self) -> Finding:
        """Its composition if that hints at the answer, or else what it says nothing of."""
        question, listing, topic = self._question, self._listing, self._topic
        is_of_fibres = (
            question.is_either_or and MATERIAL.name in self._read(question.text).attributes
        )
        if (is_of_fibres or _SHOWN_BY_MATERIAL.intersection(self._topics)) and listing.shares:
            fact = listing.quote(listing.shares, MATERIAL.name)
            return Finding(fact, is_inexact=True, is_loose=not is_of_fibres)
        if topic == "dimensions" and (hints := [p for p in listing.prose if _ROOMY.search(p.text)]):
            return Finding(listing.quote(hints[0], topic), is_inexact=True, is_loose=True)
        is_named = topic in question.vocabulary.measures or any(
            m.is_named for m in question.mentions
        )
        texts = (self._read(text) for each in listing.passages for text in (each.key, each.text))
        is_plain = topic and is_named and question.is_open_ended
        is_unmentioned = is_plain and not any(topic in each.topics for each in texts)
        fact = listing.unknown(topic if is_unmentioned else UNNAMED)
        return Finding(fact, statement=question.statement)

    def _clause_of(self, title: Passage) -> Passage:
        """The one clause of a title that bears on the question, if only one does."""
        question = self._question
        for form in (topic.form for topic in question.topics if topic.form):
            if "part" in form.groupindex and (written := form.search(title.text)):
                return title._replace(text=written["part"])
        asked = {*question.content.values(), *self._topics, *question.dimensions}
        asked.update(*(topic.dimensions for topic in question.topics))
        texts = {clause: self._read(clause) for clause in clauses(title.text)}
        found = [
            c for c, text in texts.items() if asked & (text.content | text.topics | text.dimensions)
        ]
        return title._replace(text=found[0]) if len(found) == 1 else title

    @lazy
    def _is_only_about_topics(self) -> bool:
        """Whether its other words, if any, name the product or its options."""
        vocabulary, product = self._index.vocabulary, self._listing.product
        options = {value for variant in product.variants for value in variant.options.values()}
        names = [product.title, *options, *(claim.value for claim in self.offer.wanted)]
        known = {term for name in names for term in vocabulary.spoken(name)}
        sizes = vocabulary.sizes.meanings if self.offer.wanted else ()
        return all(t in known or t in sizes or t in vocabulary.chatter for t in self._question.rest)

    def _asks_for(self, name: str) -> bool:
        """Word for word, since "Batteries Included: No" doesn't say whether any are needed."""
        asked, key = set(self._question.content.values()), self._read(name).content
        if ("come", "with") in pairwise(self._question.terms):
            asked.update(self._index.vocabulary.spoken("included"))
        is_alike = {t[:_ROOT] for t in key} == {t[:_ROOT] for t in asked}  # "Resistant"
        return is_alike or key <= asked <= key | self._read(self._listing.product.title).content

    def _composition(self, span: Span) -> Fact | None:
        """What the product is made of, unless the span already gives its shares."""
        others = [each for each in self._listing.passages[1:] if each.text != span.text]
        passage = self._listing.shares or self._named_detail(MATERIAL.name)
        if not passage and span.field == TITLE:
            question = ProductQuestion(f"what {MATERIAL.name}", "", self._index.vocabulary)
            passage = scorer.fitted().best(question, others)
        if not passage or "%" in span.text or passage.text == span.text:
            return None
        return self._listing.quote(passage, MATERIAL.name)
