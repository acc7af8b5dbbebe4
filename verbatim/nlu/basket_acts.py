"""Lines for the basket: which product, how many, and which variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from verbatim.nlu.acts import Act, Amend, Choose, Refuse, Unchoose
from verbatim.nlu.entities.numbers import numbers
from verbatim.nlu.model.parser import POINTING, Slot
from verbatim.nlu.page_acts import pointers
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference, resolved, subject
from verbatim.nlu.wishing import Mentions

_JOINTS = frozenset((",", ".", ";", "and", "plus", "also", "+", "\n"))
_MOST_LINES = 20


@dataclass
class _Line:
    product: Slot | None = None
    quantity: Slot | None = None
    options: list[Slot] = field(default_factory=list)


def choices(reading: Reading) -> list[Act]:
    """Nothing if the products are named and none is known, since that is a search."""
    context, is_amended = (
        reading.context,
        "amend" in reading.doing
        and bool(reading.context.chosen or isinstance(reading.context.last, Choose)),
    )
    kind, acts = Amend if is_amended else Choose, list[Act]()
    for line, found in _resolved_lines(reading, "take", context.chosen if is_amended else ()):
        if found.name and not found.rows:
            return []
        if (is_amended and line.product is None) or (
            is_amended and not (found.name or found.places) and found.is_unclear
        ):
            found = Reference(())
        is_new = (
            is_amended
            and found.rows
            and not found.is_unclear
            and found.rows[0] not in context.chosen
        )
        is_waiting = (
            isinstance(context.last, Choose) and context.ids(found.rows) == context.last.about
        )
        acts += _acts(Choose if is_new and not is_waiting else kind, line, found, reading, "choose")
    return acts


def removals(reading: Reading) -> list[Act]:
    """What is in the basket comes out of it, and anything else is turned down."""
    context, acts = reading.context, list[Act]()
    is_of_the_basket = "remove" in reading.doing and bool(context.chosen)
    for line, found in _resolved_lines(reading, "out", context.chosen if is_of_the_basket else ()):
        chosen = tuple(row for row in found.rows if row in context.chosen)
        is_pronoun = not (found.name or found.places)
        if (
            is_of_the_basket
            and not chosen
            and found.places
            and max(found.places) <= len(context.chosen)
            and reading.message.holds("BASKET")
        ):
            chosen = tuple(context.chosen[place - 1] for place in found.places)
        if is_of_the_basket and is_pronoun and (found.is_unclear or not chosen):
            acts += _acts(Unchoose, line, Reference(()), reading, "remove")
        elif chosen and (is_of_the_basket or not found.is_unclear):
            acts += _acts(
                Unchoose,
                line,
                found._replace(rows=chosen, is_unclear=found.is_unclear and len(chosen) > 1),
                reading,
                "remove",
            )
        elif found.rows and not found.is_unclear:
            acts.append(
                Refuse(
                    about=context.ids(found.rows), confidence=_confidence(reading, "reject", line)
                )
            )
    return acts


def _resolved_lines(
    reading: Reading, role: str, preferred: Sequence[int]
) -> Iterator[tuple[_Line, Reference]]:
    """A line that names no product is of the one before, or else of the one after."""
    lines = _lines(reading, role)[:_MOST_LINES]
    named = [resolved(reading, line.product.positions, preferred) for line in lines if line.product]
    found, following = (named or [subject(reading.context)])[0], iter(named)
    for line in lines:
        if line.product:
            found = next(following)
        if line.options and found.is_unclear and not found.name:  # "I'll have the decaf".
            by_option = resolved(reading, line.options[0].positions, preferred)
            found = by_option._replace(name="") if by_option.name and by_option.rows else found
        yield line, found


def _lines(reading: Reading, role: str) -> list[_Line]:
    """A second product or quantity starts a new line, and so does a second value of one option."""
    tagging, words = reading.tagging, reading.message.words
    products = pointers(reading, role)
    others = [slot for slot in tagging.slots(*POINTING) if slot not in products]
    is_alone = "search" not in reading.doing
    details = tagging.slots("qty", "option", *("size", "want") * is_alone)
    lines, reached = [_Line()], 0
    for slot in sorted([*products, *details], key=lambda each: each.start):
        if (
            slot not in products
            and others
            and _nearest(slot, [*products, *others], words) in others
        ):
            continue
        line, is_parted = lines[-1], not _JOINTS.isdisjoint(words[reached : slot.start])
        if slot in products:
            is_second = line.product is not None
        elif slot.role == "qty":
            follows = any(each.start > slot.start for each in products)
            is_second = line.quantity is not None or (is_parted and bool(line.product) and follows)
        else:
            is_second = is_parted and any(_are_rivals(slot, old, reading) for old in line.options)
        if is_second and (is_parted or slot.role != "qty"):
            lines.append(line := _Line())
        if slot in products:
            line.product = slot
        elif slot.role == "qty":
            line.quantity = slot
        else:
            line.options.append(slot)
        reached = slot.end
    return lines


def _nearest(slot: Slot, products: Sequence[Slot], words: Sequence[str]) -> Slot:
    """The product that a quantity or an option is said of: the nearest in its own clause."""

    def distance(other: Slot) -> tuple[int, int]:
        between = words[min(slot.end, other.end) : max(slot.start, other.start)]
        return sum(word in _JOINTS or word == "for" for word in between), len(between)

    return min(products, key=distance)


def _are_rivals(new: Slot, old: Slot, reading: Reading) -> bool:
    """Whether two options are of one kind, as red and blue are."""
    kinds = [reading.message.classes[slot.end - 1][0] for slot in (new, old)]
    sizes = ("LETTERED", "NUMERAL")
    return kinds[0] == kinds[1] or (
        all(kind in sizes for kind in kinds) and "size" not in reading.message.words
    )


def _acts(
    kind: type[Choose], line: _Line, found: Reference, reading: Reading, intent: str
) -> list[Act]:
    context, message = reading.context, reading.message
    places = {at for slot in line.options for at in slot.positions}
    wishes = tuple(each.wish for each in Mentions(reading) if each.at in places) if places else ()
    quantity = _quantity(line.quantity, reading) if line.quantity else None
    said = [found.name, *(message.said(slot.start, slot.end) for slot in line.options)]
    if kind is Amend and line.quantity and not line.options:
        said.append(message.said(line.quantity.start, line.quantity.end))
    elif (
        kind is Amend
        and len(line.options) == 1
        and not line.quantity
        and said[-1].isdigit()
        and "size" not in message.words
    ):
        quantity = int(said[-1][:9])
    if kind is Amend and line.quantity and message.holds("ADDING"):
        kind, said = Choose, said[:-1] if not line.options else said
        found = found if found.rows else Reference(context.chosen[-1:])
    act = kind(
        (),
        wishes=wishes,
        quantity=quantity,
        text=" ".join(filter(None, said)),
        confidence=_confidence(reading, intent, line),
    )
    if found.is_unclear or (not found.rows and kind is Choose):
        return [replace(act, among=context.ids(found.rows or context.page))]
    is_of_a_whole_page = len(found.rows) > 2 and not (
        found.places or found.name or "all" in message.words
    )
    if is_of_a_whole_page and kind is Choose:  # "I'll take those" is said of one pair of boots.
        return [replace(act, among=context.ids(found.rows))]
    return [replace(act, about=(each,)) for each in context.ids(found.rows)] or [act]


def _quantity(slot: Slot, reading: Reading) -> int | None:
    message = reading.message
    for number in numbers(message):
        if number.start in slot.positions or number.end - 1 in slot.positions:
            return int(number.value) if number.value % 1 == 0 and number.value > 0 else None
    counts = (message.figure("SOME", at) for at in slot.positions)
    return int(next(filter(None, counts), 0)) or (
        1
        if message.holds("ADDING", "ARTICLE", within=slot.positions) and slot.end - slot.start == 1
        else None
    )


def _confidence(reading: Reading, intent: str, line: _Line) -> float:
    chance = reading.confidence(intent)
    if line.product:
        chance = min(
            chance,
            max(reading.tagging.chance(at, *POINTING, "option") for at in line.product.positions),
        )
    return min(chance, 1.0)
