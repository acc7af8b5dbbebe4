"""When one wish takes the place of another. `revises` is whether it came in a change of mind."""

from __future__ import annotations

import math

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.wish import SURE, Wish
from verbatim.text.attributes import BRAND, QUOTE, SHELF, STYLE, TYPE, WORD
from verbatim.text.vocabulary import Vocabulary

_CLEARLY_HEAVIER = 1.3


def overrules(new: Wish, same: Wish) -> bool:
    """Whether a wish contradicts one on the same topic, or says it more strongly."""
    if same.allergy:  # Only withdrawing it lifts an allergy.
        return new.allergy and new.lasting > same.lasting
    if new.tentative != same.tentative:
        return same.tentative
    is_firmer = (new.firm, new.allergy, new.lasting) > (same.firm, same.allergy, same.lasting)
    return new.wanted != same.wanted or is_firmer or new.weight > same.weight * _CLEARLY_HEAVIER


def asks_for(new: Wish, refusal: Wish) -> bool:
    """Whether a wish is for the very thing that was refused."""
    is_same = new.topic == refusal.topic or (bool(new.terms) and new.terms == refusal.terms)
    return new.wanted and not new.tentative and is_same


def replaces(new: Wish, old: Wish, revises: bool, index: Snapshot) -> bool:
    """Whether a wish retires one for another value of its attribute."""
    if new.is_number and old.is_number:
        return _clash(new, old)
    if index.schema.attribute(new.attribute).sole:
        return new.firm or not old.firm
    if new.about is STYLE and _are_opposites(new.value, old.value, index.vocabulary):
        return True
    return revises and (new.about.exclusive or not set(new.terms).isdisjoint(old.terms))


def outbrands(brand: Wish, old: Wish, index: Snapshot) -> bool:
    """Whether an older wish names one unwanted maker's models, as "ThinkPad" before "a Dell"."""
    if not (old.wanted and old.terms and old.about in (TYPE, WORD)):
        return False
    facets, rows = index.facets, index.words.titled(old.terms)
    if not rows or bool(rows & facets.having(*brand.concept)) == brand.wanted:
        return False
    if old.about is TYPE and index.schema.is_every_row(old.value):
        return False
    return bool(facets.shared_by(rows, BRAND.name))


def gives_up(refusal: Wish, old: Wish, revises: bool) -> bool:
    """Whether a refusal retires a wish that shares a word with it."""
    if old.about in (QUOTE, SHELF):
        return old.weight < SURE
    is_whole = set(refusal.terms).issuperset(old.terms)
    return refusal.about is WORD and (is_whole or (revises and old.about is not TYPE))


def meeting(wish: Wish, index: Snapshot) -> int:
    """The rows that meet a wish or come near it, so that it makes sense for their kind."""
    if wish.is_number:
        column = index.schema.column(wish.attribute, wish.about.dimension)
        high = (wish.high or math.inf) * (2 if wish.low == wish.high else 1)
        return column.between((wish.low or 0) / 2, high)
    if wish.about in (QUOTE, SHELF):
        return index.alive
    if wish.about is WORD:  # Some listing of any kind has nearly any word in its prose.
        return index.words.phrase(wish.terms).head
    having = index.facets.having(*wish.concept)
    is_stated = wish.about.exclusive and index.facets.stating(*wish.concept)
    return having if is_stated or not wish.terms else having | index.words.stating(wish.terms)


def _clash(new: Wish, old: Wish) -> bool:
    """A cap leaves a lower floor standing, and a floor a higher cap. All else is replaced."""
    shares_a_bound = None not in (new.low, old.low) or None not in (new.high, old.high)
    low = max(new.low or 0.0, old.low or 0.0)
    return shares_a_bound or low >= min(new.high or math.inf, old.high or math.inf)


def _are_opposites(first: str, second: str, vocabulary: Vocabulary) -> bool:
    """Whether two styles answer one question: slim or regular fit, long or short sleeves."""
    (kind, _, part), (other_kind, _, other_part) = first.rpartition(" "), second.rpartition(" ")
    if part != other_part:
        return False
    one, other = vocabulary.adjectives.get(kind), vocabulary.adjectives.get(other_kind)
    are_ends_of_a_scale = one is not None and other is not None and one.measure == other.measure
    return are_ends_of_a_scale or "CUT" in vocabulary.grammar.meanings.get(part, ())
