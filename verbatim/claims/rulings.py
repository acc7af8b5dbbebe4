"""Judging a claim by the words of one listing."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from verbatim.claims import claim as claims
from verbatim.claims import stance as stances
from verbatim.claims.claim import CONTRADICTED, SUPPORTED, UNKNOWN, Verdict
from verbatim.claims.mentions import Mention, Mentions
from verbatim.claims.names import BROADER, KIND, LACKING, SAME, SOURCE
from verbatim.claims.passages import FEATURES, TITLE
from verbatim.claims.stance import AFFIRMS, DECLARES, DENIES, HINTS
from verbatim.index.extract.details import INGREDIENTS
from verbatim.text.attributes import MATERIAL

_WHOLE = 100


class Ruling(NamedTuple):
    """A verdict whose span is yet to be cut out, since a filter has no use for it."""

    status: str = UNKNOWN
    mention: Mention | None = None
    reason: str = ""

    def verdict(self) -> Verdict:
        mention = self.mention
        span = mention.sentence.span(*mention.stance[1:]) if mention else None
        return Verdict(self.status, span, self.reason)


class Reading:
    """All that one listing says of the thing that a claim is about.

    What it declares (in its title, a detail or after "contains") outweighs its denial, and a denial
    outweighs a passing use of the same word, as in "nickel-free, since nickel can irritate".
    """

    def __init__(self, mentions: Mentions) -> None:
        self._listing = mentions
        self._claim = mentions.claim
        self._mentions = list(mentions)

    def ruling(self) -> Ruling:
        if not self._mentions:
            return Ruling()
        ruling = self._absence() if self._claim.absent else self._presence()
        touching = next((m for m in self._mentions if m.name.link in (SAME, KIND)), None)
        return ruling or Ruling(UNKNOWN, touching)

    def _absence(self) -> Ruling | None:
        denial = self._denial()
        if found := self._having(denial) or self._first(stances.COATS):
            return Ruling(CONTRADICTED, found, claims.STATED)
        if found := self._first(stances.HEDGES, links=(SAME, KIND)):
            return Ruling(CONTRADICTED, found, claims.TRACE)
        if denial:
            return Ruling(SUPPORTED, denial, claims.DENIED)
        if found := self._suspect():
            return Ruling(CONTRADICTED, found, claims.TRACE)
        found = None if self._claim.strict else self._first(stances.OMITS)
        return found and Ruling(SUPPORTED, found, claims.NOT_INCLUDED)

    def _presence(self) -> Ruling | None:
        relation, denial = self._claim.relation, self._denial()
        having = self._having(denial)
        if omitted := self._first(stances.OMITS):
            status = CONTRADICTED if relation == claims.INCLUDES else UNKNOWN
            if relation == claims.INCLUDES or not having:
                return Ruling(status, omitted, claims.NOT_INCLUDED)
        flavor = self._first(stances.FLAVORS)
        is_picky = relation in (claims.PURE, claims.GENUINE) or self._claim.about is MATERIAL
        imitation = self._first(stances.IMITATES, stances.COATS) or (flavor if is_picky else None)
        # A "Leather Jacket" that turns out to be of faux leather is no leather jacket.
        if having and not (imitation and not self._is_vouched_for()):
            return self._qualified(having)
        if denial:
            return Ruling(CONTRADICTED, denial, claims.DENIED)
        if imitation:
            bullets = (m for m in self._all(stances.IMITATES) if m.sentence.field == FEATURES)
            plainest = chain(bullets, self._all(stances.COATS))
            # A "matte finish" is matte, and a "walnut finish" is no walnut.
            status = CONTRADICTED if is_picky else UNKNOWN
            return Ruling(status, next(plainest, imitation), claims.IMITATION)
        if flavor:
            return Ruling(SUPPORTED, flavor, claims.STATED)
        hedge = self._first(stances.HEDGES)
        return hedge and Ruling(UNKNOWN, hedge, claims.TRACE)

    def _qualified(self, having: Mention) -> Ruling:
        """The thing is there. Is it there in the way that was asked?"""
        relation, every = self._claim.relation, self._all(AFFIRMS, DECLARES)
        if relation == claims.PURE:
            every.sort(key=lambda each: "%" not in each.sentence.words)
            shares = [(m.scope.share(), m) for m in every]
            if blend := next((m for share, m in shares if share and share < _WHOLE), None):
                return Ruling(CONTRADICTED, blend, claims.BLEND)
            listed = [m for m in every if m.sentence.role == INGREDIENTS]
            every = [m for share, m in shares if share] or listed
            if every is listed and (mixed := [m for m in listed if "," in m.sentence.words]):
                return Ruling(CONTRADICTED, mixed[0], claims.BLEND)
        elif relation == claims.INCLUDES:
            every = list(filter(_is_included, every))
        elif relation == claims.FITS:
            every = list(filter(self._is_whole_model, every))
        else:
            every = [having]
        return Ruling(SUPPORTED if every else UNKNOWN, [*every, having][0], claims.STATED)

    def _having(self, denial: Mention | None) -> Mention | None:
        found = self._all(AFFIRMS, DECLARES)
        if denial:
            found = [m for m in found if m.stance.kind == DECLARES or m.name.link == KIND]
        return next((m for m in found if m.is_listed), found[0]) if found else None

    def _is_vouched_for(self) -> bool:
        """Whether more than its title says that it has the thing."""
        return any(each.sentence.field != TITLE for each in self._all(DECLARES)) or any(
            each.name.link == KIND for each in self._all(AFFIRMS, DECLARES)
        )

    def _denial(self) -> Mention | None:
        if found := self._first(DENIES, links=(SAME, BROADER, LACKING)):
            return found
        denied = {each.name.substance: each for each in self._all(DENIES)}
        parts = self._listing.names.parts
        is_whole = len(parts) > 1 and denied.keys() >= parts
        return next(iter(denied.values())) if is_whole else None

    def _suspect(self) -> Mention | None:
        """A sign of the thing. A list of ingredients that lacks it clears the product."""
        claim, signs = self._claim, self._all(stances.FLAVORS)
        if claim.strict or self._listing.names.is_known:
            kinds = AFFIRMS, DECLARES, stances.HEDGES, stances.FLAVORS, stances.COATS
            signs += [*self._all(HINTS), *self._all(*kinds, links=(SOURCE, BROADER))]
        signs += self._all(stances.IMITATES) if claim.about is not MATERIAL else ()
        if signs and any(each.role == INGREDIENTS for each in self._listing.sentences):
            signs = [each for each in signs if each.is_listed or each.stance.kind == stances.HEDGES]
        return signs[0] if signs else None

    def _all(self, *kinds: str, links: Sequence[str] = (SAME, KIND)) -> list[Mention]:
        return [m for m in self._mentions if m.stance.kind in kinds and m.name.link in links]

    def _first(self, *kinds: str, links: Sequence[str] = (SAME, KIND)) -> Mention | None:
        return next(iter(self._all(*kinds, links=links)), None)

    def _is_whole_model(self, mention: Mention) -> bool:
        """What fits the "Pixel 8 Pro" needn't fit the "Pixel 8"."""
        following = "".join(mention.sentence.words[mention.stance.end :][:1])
        is_letter = len(following) == 1 and following.isalpha()
        return not (is_letter or following in self._listing.vocabulary.trailers)


def _is_included(mention: Mention) -> bool:
    scope = mention.scope
    return scope.follows("includes") or scope.follows("with") or scope.precedes("included")
