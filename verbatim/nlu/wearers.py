"""Who a product is for, and how old they are, as far as the goods are made for anyone."""

from __future__ import annotations

from verbatim.nlu.model.parser import Slot
from verbatim.nlu.reading import Reading
from verbatim.nlu.wish import ASIDE, Wish
from verbatim.text.attributes import AGE, WEARER
from verbatim.text.ranges import MONTHS

_OLDEST_CHILD, _OLDEST_AGE = 12, 110
# A wearer that is named needs less bearing out than "for my dad" or "for him".
_SUBJECTS = frozenset(("he", "hes", "she", "shes", "whos", "who", "aged"))
_SOME_ARE_WORN, _MOST_ARE_WORN = 0.2, 0.45


def wishes(reading: Reading, slot: Slot, goods: int) -> list[Wish]:
    message, context = reading.message, reading.context
    age = _age(reading)
    found = [] if age is None else [age_wish(age, reading)]
    named = [
        c.name
        for at, _, c in message.concepts
        if c.attribute == WEARER.name and at in slot.positions
    ]
    people = [at for at in slot.positions if message.has(at, "RELATIVE", "WEARER")]
    nouns = [at for at in people if message.is_content(at)]
    if not people or (not nouns and context.ledger.wanted(WEARER.name)):
        return found + _words(reading, slot, age)  # "Him" points back at someone.
    at = (nouns or people)[-1]
    implied = message.vocabulary.relatives.get(message.terms[at])
    worn = (goods & context.index.facets.stating(WEARER.name)).bit_count()
    if worn < goods.bit_count() * (_MOST_ARE_WORN if implied else _SOME_ARE_WORN) or not (
        implied or named
    ):
        return found + _words(reading, slot, age)
    wearer = implied or named[-1]
    adult, _, child = wearer.partition(" or ")
    if implied and child and age is not None:
        wearer = child if age <= _OLDEST_CHILD else adult
    elif implied and child and message.word(at - 1) in ("baby", "toddler", "small"):
        wearer = child
    return [context.wish(WEARER.name, wearer, firm=True, said=message.words[at]), *found]


def age_wish(years: float, reading: Reading) -> Wish:
    label = f"{years * MONTHS:g} months" if years < 2 else f"age {years:g}"
    return reading.context.wish(
        AGE.name, label, firm=True, low=years, high=years, dimension=AGE.dimension
    )


def _age(reading: Reading) -> float | None:
    """In years. It may stand apart from the person, as in "for my son, he's 6"."""
    message = reading.message
    for amount in reading.amounts:
        units = message.vocabulary.units.meanings.get(amount.unit, ())
        is_time = any(unit.dimension == "period" for unit in units)
        is_bare = not (amount.unit or amount.currency or message.is_telling(amount.end))
        is_old = message.word(amount.end) in ("old", "olds", "yo", "y")
        has_subject = not _SUBJECTS.isdisjoint(message.words[max(amount.at - 2, 0) : amount.at])
        is_of_a_person = reading.tagging.roles[amount.at] == "who" or (is_time and has_subject)
        is_age = (
            is_time or is_old or (is_bare and not message.has(amount.end, "RELATIVE", "WEARER"))
        )
        if is_of_a_person and is_age and amount.numbers[0] <= _OLDEST_AGE:
            return amount.numbers[0] / (MONTHS if amount.unit.startswith("month") else 1)
    return None


def _words(reading: Reading, slot: Slot, age: float | None) -> list[Wish]:
    """A laptop for dad needn't say "dad", but food for a puppy had better say "puppy"."""
    message = reading.message
    idle = ("NUMERAL", "UNITS", "MEASURE") if age is not None else ("NUMERAL",)
    return [
        reading.context.word(
            message.words[at], weight=ASIDE if is_person else 1.0, tentative=is_person
        )
        for at in slot.positions
        if message.is_content(at) and (message.has(at, "WEARER") or not message.has(at, *idle))
        for is_person in [message.has(at, "RELATIVE")]
    ]
