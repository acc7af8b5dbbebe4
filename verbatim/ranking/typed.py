"""What the judge makes of a wish, and the ranking signals of typed wishes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from verbatim.claims import fields
from verbatim.claims.claim import GENUINE, HAS, PURE, Claim, Verdicts
from verbatim.claims.judge import is_read, judge_offers, judge_rows
from verbatim.claims.phrasing import allergen_in, claim_in, trait_in
from verbatim.index import bitset
from verbatim.index.extract.details import NO, YES
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.ranking.lexical import denying_rows, is_problem, posting_of
from verbatim.ranking.signals import Factors, Signal, Tier
from verbatim.text.attributes import (
    BRAND,
    COLOR,
    IDENTIFIER,
    MATERIAL,
    PRICE,
    TEXT,
    TYPE,
    WEARER,
    WORD,
)
from verbatim.text.vocabulary import Concept, Vocabulary

# Ratios to a single figure within which a number is very close to it.
_PRICE_CLOSE, _MEASURE_NEAR = 1.2, 1.1
_ROUNDED_UP, _ROUNDED_DOWN = 0.97, 1.05
# People set a cap a little above what they expect to pay.
_NEAR_CAP = 0.6
_WELL_UNDER = 0.7
_STOCKED = 3


@remembered(256)
def claim_of(wish: Wish, index: Snapshot) -> Claim:
    """The claim that holds of a product that meets a wish."""
    vocabulary, about = index.vocabulary, wish.about
    claim = _literal_claim(wish)
    if wish.is_number or wish.value in (YES, NO):
        return claim
    if wish.wanted:
        phrased = claim_in(wish.value, vocabulary) if is_read(claim) else claim
        is_exacting = phrased.relation in (PURE, GENUINE) and phrased.about is MATERIAL
        if not (phrased.absent or (is_exacting and vocabulary.concepts_in(phrased.value))):
            return claim
        claim = phrased
    elif about is WORD:
        claim = claim._replace(value=trait_in(claim.value, vocabulary))
    if wish.allergy:
        claim = claim._replace(value=allergen_in(claim.value, vocabulary))
    if wish.allergy or _is_of_allergen(claim, vocabulary) or (wish.lasting and is_read(claim)):
        claim = claim._replace(strict=True)
    # What one listing has among its ingredients, another has in a bullet.
    is_listed = claim.absent and "contains" in vocabulary.roles_in(claim.attribute)
    is_anywhere = claim.strict or is_listed
    return claim._replace(attribute=WORD.name) if is_anywhere and about is not MATERIAL else claim


def _is_of_allergen(claim: Claim, vocabulary: Vocabulary) -> bool:
    """An almond may be a colour, and most who refuse wool or leather only dislike it."""
    terms, substances = vocabulary.spoken(claim.value), vocabulary.substances
    if claim.about is MATERIAL:
        is_fibre = any(claim.value in fibres for fibres in vocabulary.weaves.values())
        return claim.absent and substances.named(terms) in substances.names and not is_fibre
    return claim.absent and claim.about not in (COLOR, BRAND) and substances.knows(terms)


def is_hard(wish: Wish, index: Snapshot) -> bool:
    """Whether it is an allergy or as good as one, so that a listing's silence is worth a word."""
    return is_binding(wish) and claim_of(wish, index).strict


def is_binding(wish: Wish) -> bool:
    """Whether it filters."""
    return wish.firm and not wish.tentative


def verdict(wish: Wish, index: Snapshot, among: int | None = None) -> Verdicts:
    """The judge's. Some rows may have to be read for it, so say `among` which it is needed."""
    found = judge_rows(claim_of(wish, index), index.alive if among is None else among, index)
    return Verdicts(found.supported, 0) if is_complaint(wish, index) else found


def offer_verdict(wish: Wish, index: Snapshot) -> Verdicts:
    """The same of variants. Their options are read only for a wish that filters."""
    is_judged = is_binding(wish) and not is_complaint(wish, index)
    return (judge_offers if is_judged else fields.of_offers)(claim_of(wish, index), index)


def is_complaint(wish: Wish, index: Snapshot) -> bool:
    """As in "nothing itchy". A listing that speaks of itching is not saying that it itches."""
    is_refused_word = wish.about is WORD and not (wish.wanted or wish.allergy)
    return is_refused_word and is_problem(wish, index)


@remembered(128)
def estimate(wish: Wish, index: Snapshot) -> Verdicts:
    """The verdict as far as fields and postings suggest it. It only ranks, and reads no row."""
    about, claim = wish.about, _literal_claim(wish)
    if wish.is_number or about is IDENTIFIER:
        return fields.of_rows(claim, index)
    denying = denying_rows(wish, index) if wish.value not in (YES, NO) or about is WORD else 0
    if about.exclusive:
        supported, contradicted = fields.of_rows(claim, index)
    elif wish.wanted:
        supported, contradicted = _naming(wish, index), 0
    else:
        naming = 0 if is_complaint(wish, index) else _naming(wish, index)
        supported, contradicted = 0, bitset.without(naming, denying)
    if wish.wanted:
        return Verdicts(supported, contradicted | bitset.without(denying, supported))
    return Verdicts(supported | bitset.without(denying, contradicted), contradicted)


def rounded_to(wish: Wish, index: Snapshot) -> int:
    """The rows that meet a wish, if its figure is a round one: "13 inch" means 13.3, not 12.5."""
    rows = estimate(wish, index).supported
    if wish.dimension and wish.low and wish.low == wish.high and wish.about is not PRICE:
        column = index.schema.column(wish.attribute, wish.dimension)
        rows |= column.between(wish.low * _ROUNDED_UP, wish.low * _ROUNDED_DOWN)
    return rows


def joint(verdicts: Sequence[Verdicts]) -> Verdicts:
    """For wishes of one attribute said together, any one of which will do."""
    supported, contradicted = verdicts[0]
    for other in verdicts[1:]:
        supported, contradicted = supported | other.supported, contradicted & other.contradicted
    return Verdicts(supported, contradicted)


def choices(wishes: Sequence[Wish]) -> list[list[Wish]]:
    """Group wishes so that each group is one demand: "red or blue" is one, "no red" another."""
    groups: dict[object, list[Wish]] = {}
    for number, wish in enumerate(wishes):
        # Limits all hold at once, and so do the loose figures of "6 by 9 feet".
        is_value = not wish.is_number or (wish.firm and wish.low == wish.high)
        either = wish.wanted and wish.about.exclusive and is_value
        groups.setdefault((wish.attribute, wish.turn) if either else number, []).append(wish)
    return list(groups.values())


def is_listed_type(wish: Wish, index: Snapshot) -> bool:
    """Whether the vocabulary knows a type, as against the catalog alone."""
    return wish.concept in index.vocabulary.names


def type_rows(wishes: Sequence[Wish], index: Snapshot) -> int:
    """The rows that could be one of the product types wished for."""
    rows = 0
    for wish in wishes:
        named = posting_of(wish, index)
        rows |= estimate(wish, index).supported
        if not is_listed_type(wish, index):
            rows |= index.words.all_of(wish.terms).head
            continue
        # Hiking boots are also any boots that speak of hiking.
        lineage = index.vocabulary.lineage(wish.concept)
        plain = index.vocabulary.concepts.meanings.get(" ".join(wish.terms[-1:]))
        compound = plain in lineage[1:]
        speaking = index.words.all_of(wish.terms[:-1]) if compound else named
        rows |= bitset.without(named.rows | speaking.head, index.facets.stating(TYPE.name))
        for kind in lineage[1:2] if compound else lineage[1:]:
            rows |= index.facets.having(*kind) & (speaking.rows | named.rows)
        if compound and plain:
            rows |= index.facets.having(*plain) & named.head
    return rows


def nearest_type_rows(wishes: Sequence[Wish], index: Snapshot) -> int:
    """The rows of the nearest broader type in stock, such as jackets for want of a coat."""
    lineages = (index.vocabulary.lineage(wish.concept)[1:] for wish in wishes)
    broader = (index.facets.having(*kind) for kinds in lineages for kind in kinds)
    # In a large catalog, a row or two of a broad type are more likely titles that were misread.
    fewest = min(_STOCKED, index.count / 100)
    return next((rows for rows in broader if rows.bit_count() >= fewest), 0)


def signals(choice: Sequence[Wish], index: Snapshot, factors: Factors) -> Iterator[Signal]:
    wish = choice[0]
    about, (meeting, breaking) = wish.about, joint([estimate(each, index) for each in choice])
    if not wish.wanted:
        yield Signal([Tier(breaking, "firm_broken" if wish.firm else "denied")], scale=-1)
        return
    if about is TYPE:
        tiers = [tier for each in choice for tier in _type_tiers(each, meeting, index)]
    else:
        tiers = [Tier(meeting, f"{about.family}_met"), *_near_tiers(wish, index)]
    yield Signal(tiers, factors, scale=wish.weight)
    if rivals := index.vocabulary.conflicts.get(wish.concept):
        yield Signal([Tier(index.facets.having(*rival), "conflict") for rival in rivals], scale=-1)
    if wish.firm:
        yield Signal([Tier(breaking, "firm_broken")], scale=-1)
    elif about is BRAND:  # A "Simple Kettle" may be another maker's.
        naming = breaking & index.words.titled(wish.terms) if wish.terms and meeting else 0
        yield Signal([Tier(naming, "other_brand")], scale=-1)
    elif about is not TYPE:
        name = "measure_broken" if wish.dimension else "soft_broken"
        yield Signal([Tier(breaking, name)], factors, scale=-wish.weight)


def _literal_claim(wish: Wish) -> Claim:
    figures = wish.low, wish.high, wish.dimension, wish.currency
    return Claim(wish.value, wish.attribute, not wish.wanted, HAS, False, *figures)


def _naming(wish: Wish, index: Snapshot) -> int:
    """The rows that name a word in their head, or a trait anywhere but in their prose."""
    if wish.about.kind == TEXT:
        return posting_of(wish, index).head
    vocabulary = index.vocabulary
    kinds = [wish.concept, *vocabulary.narrower.get(wish.concept, ())]
    names = {vocabulary.spoken(name) for kind in kinds for name in vocabulary.names.get(kind, ())}
    stating = map(index.words.stating, filter(None, {wish.terms, *names}))
    return bitset.union([index.facets.having(*wish.concept), *stating])


def _type_tiers(wish: Wish, meeting: int, index: Snapshot) -> Iterator[Tier]:
    kind = index.schema.product_type(wish.value)
    noun = index.vocabulary.normaliser.noun((wish.said or wish.value).rpartition(" ")[2].lower())
    named = index.facets.having(NOUN, noun)
    if is_listed_type(wish, index):
        yield from (Tier(meeting, "category_met"), Tier(named, "category_noun"))
        broader: list[Concept] = index.vocabulary.lineage(wish.concept)[1:]
        yield from (Tier(index.facets.having(*each), "category_akin") for each in broader)
    else:
        yield from (
            Tier(kind.rows, "noun_met"),
            Tier(kind.filed, "noun_filed"),
            Tier(named, "noun_akin"),
        )


def _near_tiers(wish: Wish, index: Snapshot) -> Iterator[Tier]:
    """What comes close to a wish, or meets it especially well."""
    figure, about = wish.high, wish.about
    if figure is None:
        broader = index.vocabulary.lineage(wish.concept)[1:2] if about.exclusive else ()
        yield from (
            Tier(index.facets.having(*kind), "broader") for kind in broader if about is not WEARER
        )
        return
    column = index.schema.column(wish.attribute, about.dimension, currency=wish.currency)
    if about is not PRICE and wish.low == figure:
        yield Tier(column.between(figure / _MEASURE_NEAR, figure * _MEASURE_NEAR), "near_measure")
    elif about is PRICE and wish.low is None:
        yield Tier(column.between(figure * _NEAR_CAP, figure), "near_cap")
        if not wish.firm:  # "Not too pricey" is no wish for the dearest that it allows.
            yield Tier(column.between(0, figure * _WELL_UNDER), "well_under_cap")
    elif about is PRICE and wish.low == figure:
        yield Tier(column.between(figure / _PRICE_CLOSE, figure * _PRICE_CLOSE), "near_price")
        # A gift card's price may be in its title alone.
        titled = index.words.posting(f"{figure:g}").head
        yield Tier(bitset.without(titled, column.known), "titled_price")
