"""Who a product is for, and how old they are, as far as the goods are made for anyone."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.context import Context
from verbatim.nlu.entities.amounts import Amount
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import Slot
from verbatim.nlu.reading import Reading
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.text.attributes import AGE, SIZE, WEARER
from verbatim.text.ranges import MONTHS

OLDEST_CHILD, ADULT, _OLDEST = 12, 18, 110
# A wearer that is named needs less bearing out than "for my dad" or "for him".
_SOME_ARE_WORN, _MOST_ARE_WORN = 0.2, 0.45


def age(reading: Reading) -> Amount | None:
    """The amount that is someone's age. It may stand apart, as in "for my son, he's 6"."""
    message, roles = reading.message, reading.tagging.roles
    for amount in reading.amounts:
        units = message.vocabulary.units.meanings.get(amount.unit, ())
        is_time = any(unit.dimension == "period" for unit in units)
        is_old = message.word(amount.end) in ("old", "olds", "yo", "y")
        is_dated = message.word(amount.end) in ("next", "last") or message.has(amount.end, "time")
        is_bare = not (amount.unit or amount.currency)
        is_bare &= is_dated or not message.is_telling(amount.end)
        is_bare &= reading.context.asked != SIZE.name
        has_a_subject = "who" in roles or message.has(amount.start - 1, "PERSON")
        is_told = has_a_subject and message.has(amount.start - 1, "AGED") and amount.is_exact
        role = roles[amount.at]
        is_of_a_person = role == "who" or (role == OUTSIDE and is_old and "who" in roles)
        is_counted = message.has(amount.end, "RELATIVE", "WEARER")  # "My two boys".
        is_introduced = message.has(
            amount.start - 1, "AGED", "MARK", "RELATIVE"
        ) and not message.has(amount.end, "UNITS")
        is_age = is_old or is_time or (is_bare and is_introduced and not is_counted)
        if (
            is_age
            and (is_of_a_person or (is_told and role != "size"))
            and _years(amount) <= _OLDEST
        ):
            return amount
    return None


def age_wish(amount: Amount, context: Context) -> Wish:
    years = _years(amount)
    label = f"{years * MONTHS:g} months" if years < 2 else f"age {years:g}"
    return context.wish(AGE.name, label, firm=True, low=years, high=years, dimension=AGE.dimension)


def is_an_adults_age(wish: Wish) -> bool:
    """It keeps children's things off the page, and is no more worth a word than that."""
    return wish.attribute == AGE.name and (wish.low or 0) >= ADULT


def is_too_young(aged: Amount, wish: Wish) -> bool:
    """Whoever says "men's" of a small child is complaining of the page."""
    return wish.value in ("men", "women") and _years(aged) <= OLDEST_CHILD


def wishes(reading: Reading, slot: Slot, aged: Amount | None, goods: int) -> list[Wish]:
    message, context = reading.message, reading.context
    people = [at for at in slot.positions if message.has(at, "RELATIVE", "WEARER")]
    nouns = list(filter(message.is_content, people))
    points_back = not nouns and context.ledger.wanted(WEARER.name)  # "For him".
    if not people or points_back:
        return list(_words(reading, slot))
    at = (nouns or people)[-1]
    implied = message.vocabulary.relatives.get(message.terms[at])
    concepts = (each for start, _, each in message.concepts[::-1] if start in slot.positions)
    wearer = implied or next((c.name for c in concepts if c.attribute == WEARER.name), "")
    if not (wearer and are_worn(goods, context, _MOST_ARE_WORN if implied else _SOME_ARE_WORN)):
        return list(_words(reading, slot))
    adult, _, child = wearer.partition(" or ")
    if child and aged:
        wearer = child if _years(aged) <= OLDEST_CHILD else adult
    elif child and message.word(at - 1) in ("baby", "toddler", "small"):
        wearer = child
    limits = (each for each in reading.amounts if each.bound and each.at in slot.positions)
    ages = [context.word(message.terms[each.at]) for each in limits]  # "Men over 50".
    return [context.wish(WEARER.name, wearer, firm=True, said=message.words[at]), *ages]


def of_a_choice(row: int, turn: int, index: Snapshot) -> list[Wish]:
    """Whoever has just bought one thing for women most likely wants the next for women."""
    values = index.facets.values(row).get(WEARER.name, [])
    if len(values) != 1:
        return []
    return [Wish.of(index.vocabulary, WEARER.name, values[0], turn=turn)]


def are_worn(goods: int, context: Context, share: float = _SOME_ARE_WORN) -> bool:
    worn = goods & context.index.facets.stating(WEARER.name)
    return worn.bit_count() >= goods.bit_count() * share


def _years(amount: Amount) -> float:
    return amount.numbers[0] / (MONTHS if amount.unit.startswith("month") else 1)


def _words(reading: Reading, slot: Slot) -> Iterator[Wish]:
    """A laptop for dad needn't say "dad", but food for a puppy had better say "puppy"."""
    message, context = reading.message, reading.context
    for at in filter(message.is_content, slot.positions):
        if message.has(at, "RELATIVE"):
            yield context.word(message.words[at], weight=ASIDE, tentative=True)
        elif message.has(at, "WEARER") or not message.has(at, "NUMERAL", "UNITS", "AGED"):
            yield context.word(message.words[at])
