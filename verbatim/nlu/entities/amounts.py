"""Numbers with what is said around them: "under $80", "5 x 7 ft", "48 inches wide or less"."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.entities.numbers import Number, numbers
from verbatim.nlu.message import Message
from verbatim.text.measures import LEADING_UNITS
from verbatim.text.tokens import GLUED

CAP, FLOOR = "cap", "floor"
RANGE, EITHER, SIDES = "range", "either", "sides"

_JOINTS = {"to": RANGE, "-": RANGE, "–": RANGE, "or": EITHER, "x": SIDES, "by": SIDES}
_NEGATIONS = ("NEGATOR", "DENY", "REJECT", "ISNT")
_NEAR = 7


class Amount(NamedTuple):
    """`start` to `end` covers its bound and its name too. `at` is where its first number is."""

    start: int
    end: int
    at: int
    numbers: tuple[float, ...]
    unit: str = ""
    currency: str = ""
    joint: str = ""
    bound: str = ""
    is_rough: bool = False
    name: str = ""
    """The attribute named beside it, or the measure of an adjective."""

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        low, high = self.numbers[0], self.numbers[-1]
        return None if self.bound == CAP else low, None if self.bound == FLOOR else high

    @property
    def is_exact(self) -> bool:
        return len(self.numbers) == 1 and not (self.bound or self.is_rough)


def amounts(message: Message, names: Mapping[int, Entity], priced: Container[int]) -> list[Amount]:
    """`names` are the attributes named at each position. `priced` are the positions of a budget."""
    joined: list[Amount] = []
    for amount in _quantities(message, priced):
        if joined and (joint := _joint(joined[-1], amount, message, priced)):
            joined[-1] = _both(joined[-1], amount, joint)
        else:
            joined.append(amount)
    found: list[Amount] = []
    for amount in joined:
        amount = _with_lead(amount, message, names, found[-1].end if found else 0)
        found.append(_with_tail(amount, message, names))
    return found


def _quantities(message: Message, priced: Container[int]) -> Iterator[Amount]:
    reached = 0
    for number in numbers(message):
        if number.start >= reached:
            amount = _quantity(number, message, number.start in priced, reached)
            is_pronoun = amount.end == amount.start + 1 and message.words[amount.at] == "one"
            if not is_pronoun or message.word(amount.at - 1) == "between":
                reached = amount.end
                yield amount


def _quantity(number: Number, message: Message, is_priced: bool, reached: int) -> Amount:
    """One number, with its currency or its unit."""
    start, end, value, as_price = number
    has_sign = start > reached and message.has(start - 1, "CURRENCY")
    if as_price:
        is_money = is_priced or has_sign or message.has(as_price.end, "CURRENCY")
        is_thousands = message.word(end) == "k"
        is_limit = (
            message.has(start - 1, "CAP", "FLOOR", "ROUGH") or message.word(start - 1) == "between"
        )
        is_joined = not {"-", "–", "to", "and"}.isdisjoint(
            map(message.word, (start - 1, as_price.end))
        )
        is_money |= (
            is_thousands and (is_limit or is_joined) and not message.is_telling(as_price.end)
        )
        if is_thousands if _unit(message, as_price.end) else is_money:
            value, end = as_price
    amount = Amount(start, end, start, (value,))
    if has_sign:
        return amount._replace(start=start - 1, currency=message.words[start - 1])
    if message.word(start - 1) in LEADING_UNITS:
        return amount._replace(start=start - 1, unit=message.words[start - 1])
    if message.word(end) == "ish":
        end += 1
        amount = amount._replace(end=end, is_rough=True)
    is_sterling = is_priced and message.word(end) in ("pound", "pounds")
    if is_sterling or (
        message.has(end, "CURRENCY")
        and not message.has(end + 1, "NUMERAL")
        and not _is_in_a_code(message, end)
    ):
        return amount._replace(end=end + 1, currency=message.words[end])
    if unit := _unit(message, end):
        return amount._replace(end=end + len(unit.split()), unit=unit)
    if message.word(start - 1) == "of" and message.has(start - 2, "PACKAGE"):
        return amount._replace(start=start - 2, unit="pack")
    return amount


def _is_in_a_code(message: Message, at: int) -> bool:
    """As the "rs" of "6204 2RS" is."""
    return message.tokens[at].bond == GLUED and message.has(at - 2, "NUMERAL")


def _unit(message: Message, at: int) -> str:
    if message.word(at) == "in":  # An inch only before a plain word, as in "48 in desk".
        return "in" * (
            message.is_content(at + 1) and message.classes[at + 1][0] in ("WORD", "NAME")
        )
    if found := message.vocabulary.units.at(message.words, at):
        return message.said(at, found[0])
    return message.word(at) if message.word(at) == "%" or message.has(at, "UNIT") else ""


def _joint(first: Amount, second: Amount, message: Message, priced: Container[int]) -> str:
    between = " ".join(message.words[first.end : second.start]).removesuffix(" a")
    is_range = between == "and" and message.word(first.start - 1) == "between"
    joint = RANGE if is_range else _JOINTS.get(between, "")
    is_money = first.currency or second.currency or second.at in priced
    if first.unit not in ("", second.unit) or (joint == EITHER and not (is_money or second.unit)):
        return ""
    return joint if first.joint in ("", SIDES) else ""


def _both(first: Amount, second: Amount, joint: str) -> Amount:
    low, high = first.numbers[0], second.numbers[0]
    shares_its_thousands = joint == RANGE and not second.unit and low < min(high / 100, 10)  # 1-2k
    return second._replace(
        start=first.start,
        at=first.at,
        numbers=(low * 1000, high) if shares_its_thousands else (*first.numbers, high),
        currency=first.currency or second.currency,
        joint=joint,
        is_rough=joint == EITHER,
    )


def _with_lead(amount: Amount, message: Message, names: Mapping[int, Entity], first: int) -> Amount:
    """What is said before it, back to the first word that is about something else."""
    has, start = message.has, amount.start
    for at in message.before(start - (message.word(start - 1) == ":"), min(_NEAR, start - first)):
        adjective = message.vocabulary.adjectives.get(message.words[at])
        is_a_model = has(at, "TRAILER") and message.is_telling(at - 1) and at - 1 not in names
        if at >= amount.start:
            continue
        if has(at, "CAP", "FLOOR") and not is_a_model:
            amount = amount._replace(
                start=at, bound=amount.bound or (CAP if has(at, "CAP") else FLOOR)
            )
        elif message.words[at] in ("<", ">"):
            amount = amount._replace(start=at, bound=CAP if message.words[at] == "<" else FLOOR)
        elif has(at, "ROUGH") or message.words[at] == "~":
            amount = amount._replace(start=at, is_rough=True)
        elif adjective and message.word(at + 1) == "than":
            bound = FLOOR if adjective.upward != (message.word(at - 1) == "less") else CAP
            amount = amount._replace(start=at, bound=bound, name=adjective.measure)
        elif at in names and not amount.name:
            amount = amount._replace(start=names[at].start, name=names[at].attribute)
        elif (
            message.is_content(at) and not has(at, "MONEY", "INSIST", *_NEGATIONS)
        ) or message.words[at] in ("and", "but", "with", "for"):
            break
    is_too_much = amount.bound == FLOOR and has(
        amount.start + 1, "OWNER"
    )  # "Over my budget of 80".
    if is_too_much or (amount.bound and _is_negated(amount, message)):
        return amount._replace(bound=FLOOR if amount.bound == CAP else CAP)
    return amount


def _is_negated(amount: Amount, message: Message) -> bool:
    """As in "I can't spend over 50", but not in "nothing fancy under 50"."""
    for at in message.before(amount.at, _NEAR + amount.at - amount.start):
        if message.has(at, *_NEGATIONS) and not message.has(at, "CAP", "FLOOR"):
            return True
        is_idle = (
            amount.bound == FLOOR or not message.is_content(at) or message.has(at, "MONEY", "WANT")
        )
        if at < amount.start and (not is_idle or message.words[at] in ("and", "but", "with")):
            return False
    return False


def _with_tail(amount: Amount, message: Message, names: Mapping[int, Entity]) -> Amount:
    has, at = message.has, amount.end
    named = names.get(at + (message.word(at) in ("of", "in")))
    if has(at, "ADJECTIVE") and not (message.is_telling(at + 1) or amount.currency):
        measure = message.vocabulary.adjectives[message.words[at]].measure
        amount = amount._replace(end=at + 1, name=measure)
    elif named and named.start >= at and not (amount.name or has(named.start, "BALLPARK")):
        amount = amount._replace(end=named.end, name=named.attribute)
    if message.word(amount.end) == "+":
        return amount._replace(end=amount.end + 1, bound=FLOOR)
    if message.word(amount.end) == "plus" and not (amount.currency or amount.unit):
        return amount  # A model's name.
    first = amount.end + (message.word(amount.end) == ",")
    for at in range(first, first + _NEAR):
        if role := next(
            (r for r in ("CAPPED", "FLOORED", "CAP", "EXCESS", "ROUGH", "FLOOR") if has(at, r)), ""
        ):
            end = next(each for each in range(at, len(message) + 1) if not has(each, role))
            is_next_ones = has(end, "NUMERAL", "CURRENCY") or message.word(end) == "a"
            is_last = not message.is_telling(end) and (
                role != "FLOOR" or has(end, "MARK") or end == len(message)
            )
            if (
                (amount.bound and role != "EXCESS")
                or is_next_ones
                or not (is_last or role == "CAPPED")
            ):
                break
            bound = {"ROUGH": "", "FLOORED": FLOOR, "FLOOR": FLOOR}.get(role, CAP)
            return amount._replace(end=end, bound=bound, is_rough=not bound)
        if not has(at, "AUX", "OWNER", "ARTICLE", "INSIST", "DEGREE") and message.word(at) not in (
            "be",
            "way",
            "bit",
            "and",
        ):
            break
    return amount
