"""Cutting a message into lines for the basket: a product, how many, and which options."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile

from verbatim.nlu.anaphora import pointers
from verbatim.nlu.entities.numbers import numbers
from verbatim.nlu.message import CLAUSE_MARKS, STOPS, Message
from verbatim.nlu.model.features import NEGATIVE, OUTSIDE
from verbatim.nlu.model.parser import POINTING, SEARCH, Slot
from verbatim.nlu.reading import Reading

_JOINTS = frozenset((",", ".", ";", "and", "plus", "also", "+", "\n"))
_ADDITIONS = frozenset(("and", "plus", "also", "+", "too", "well", "with"))
_OF_A_GROUP = ("of those", "of these", "the first", "the last")
_RETRACTIONS = frozenset(("wait", "sorry", "actually"))
_MOST_LINES, _NEAR, _UNLIKELY = 20, 4, 0.1


@dataclass
class Line:
    product: Slot | None = None
    quantity: Slot | None = None
    options: list[Slot] = field(default_factory=list)

    def count(self, message: Message) -> int | None:
        if self.quantity is None:
            return None
        positions = self.quantity.positions
        if message.words[positions[-1]] == "second":  # "A second pair".
            return 1
        for number in numbers(message):
            if number.start in positions or number.end - 1 in positions:
                return int(number.value) if number.value % 1 == 0 and number.value > 0 else None
        if some := max(message.figure("SOME", at) or 0 for at in positions):
            return int(some)
        return 1 if message.holds("ADDING", "ARTICLE", within=positions[-1:]) else None

    def adds(self, message: Message) -> bool:
        """Whether the quantity is said to come on top of what is there: "two more"."""
        if self.quantity is None:
            return False
        near = range(self.quantity.start - 1, self.quantity.end + 2)
        return "second" in map(message.word, near) or message.holds("ADDING", within=near)

    def is_set(self, message: Message) -> bool:
        """Whether the quantity is what a line is to come to: "down to two"."""
        return self.quantity is not None and message.word(self.quantity.start - 1) == "to"

    def has_a_bare_number(self, message: Message) -> bool:
        """Whether its quantity could as well be a size, as in "the belt, 36"."""
        slot = self.quantity
        if slot is None or not message.words[slot.start].isdecimal():
            return False
        is_counting = message.word(slot.end) in ("of", "x") or message.is_telling(slot.end)
        return not (is_counting or message.word(slot.start - 1) == "x" or names_a_quantity(message))


def names_a_quantity(message: Message) -> bool:
    return not {"quantity", "qty"}.isdisjoint(message.words)


def lines(reading: Reading, role: str) -> list[Line]:
    """A second product or quantity starts a new line, and so does a second value of one option."""
    tagging, message = reading.tagging, reading.message
    named = pointers(reading, role)
    if role == "take" and "remove" not in reading.doing:  # "Change the hat to a large".
        changed = (s for s in tagging.slots("out") if message.word(s.start - 1) == "change")
        named = sorted({*named, *changed}, key=lambda slot: slot.start)
    counts = [slot for slot in named if role == "take" and _is_no_place(slot, reading)]
    products = _meant([slot for slot in named if slot not in counts][:_MOST_LINES], role, reading)
    others = [slot for slot in tagging.slots(*POINTING, "item") if slot not in products + counts]
    others = [s for s in others if SEARCH in reading.doing or not message.has(s.start, "CONTAINER")]
    others = [*others, *_unclaimed(reading)][:_MOST_LINES]
    wishes = () if SEARCH in reading.doing else ("size", "want")
    details = [
        slot
        for slot in tagging.slots("qty", "option", *wishes)[: 3 * _MOST_LINES]
        if _is_said_of(slot, products, others, message)
    ]
    details = [
        each for each in details if not _counts_something_else(each, details, products, message)
    ]
    details += [slot._replace(role="qty") for slot in counts]
    if role == "take" and SEARCH not in reading.doing and "option" not in tagging.roles:
        details += _bare_values(reading)
    found, reached = [Line()], 0
    for slot in sorted([*products, *details], key=lambda each: each.start):
        line, is_parted = found[-1], not _JOINTS.isdisjoint(message.words[reached : slot.start])
        if slot in products:
            pronouns = [
                each for each in (slot, line.product) if each and _is_a_pronoun(each, message)
            ]
            is_of_another = line.quantity and "and" in message.words[reached : slot.start]
            if (line.product and (is_parted or not pronouns)) or (is_of_another and not pronouns):
                found.append(line := Line())
            line.product = slot if line.product in (None, *pronouns) else line.product
        elif slot.role == "qty" and not message.has(slot.start - 1, "SIZING"):
            has_its_own = line.product and products[-1].start > slot.start
            is_another_variant = line.product and line.options and details[-1].start > slot.start
            is_parted |= bool(line.quantity and line.options)  # "One black one blue".
            if is_parted and (line.quantity or has_its_own or is_another_variant):
                found.append(line := Line())
            line.quantity = slot
        else:
            is_of_the_next = line.product and any(each.start == slot.end for each in products)
            is_another = any(_are_rivals(slot, old, message) for old in line.options)
            if is_parted and (is_of_the_next or is_another):
                found.append(line := Line())
            line.options.append(slot)
        reached = slot.end
    return _without_a_total(_without_echoes(found, message), message)


def _is_no_place(slot: Slot, reading: Reading) -> bool:
    """With one product on the page, "add 3" is a quantity."""
    message, is_alone = reading.message, len(reading.context.page) == 1
    is_bare = slot.end == slot.start + 1 and message.has(slot.start - 1, "CHOOSE")
    return is_alone and is_bare and message.words[slot.start].isdecimal()


def _bare_values(reading: Reading) -> list[Slot]:
    """An opening that holds only a colour or a size gives options, though the tagger saw none."""
    message, roles = reading.message, reading.tagging.roles
    clause = takewhile(lambda at: message.word(at) not in CLAUSE_MARKS, count())
    said = [at for at in clause if message.is_telling(at) or message.has(at, "LETTERED")]
    are_values = all(roles[at] == OUTSIDE and message.has(at, "COLOR", "LETTERED") for at in said)
    is_bare = (
        said[:1] == [0] and are_values and not message.holds(*NEGATIVE, within=range(said[-1] + 3))
    )
    return [Slot("option", at, at + 1) for at in said] if is_bare else []


def _unclaimed(reading: Reading) -> list[Slot]:
    """The goods that "and the" brings up, where the tagger gave them no role."""
    message, roles = reading.message, reading.tagging.roles
    return [
        Slot(OUTSIDE, at, at + 1)
        for at in range(2, len(message))
        if message.words[at - 2 : at] == ["and", "the"] and roles[at] in (OUTSIDE, "want")
    ]


def _meant(products: list[Slot], role: str, reading: Reading) -> list[Slot]:
    """Of several, one that is only remarked on isn't taken, nor is a bare name removed."""
    message, sentences = reading.message, reading.message.sentences

    def is_aside(slot: Slot) -> bool:
        if role != "take":
            near = [*message.before(slot.start, _NEAR), slot.end]
            if _is_a_pronoun(slot, message) and not _is_a_pronoun(products[-1], message):
                return not message.holds("REMOVING", *NEGATIVE, within=near)  # "Compare them".
            return slot.start > 0 and {*map(message.word, (slot.start - 1, slot.end))} <= STOPS
        following = next((each.start for each in products if each.start > slot.start), slot.end)
        if not _RETRACTIONS.isdisjoint(message.words[slot.end : following]):
            return True  # "The Tarn. No wait, the Mere."
        alone = next((each for span, each in reading.sentences.items() if slot.start in span), {})
        is_a_remark = message.holds("AUX", within=range(slot.start - 3, slot.end + 1))
        if (
            alone
            and alone["choose"] + alone["amend"] + alone[SEARCH] * (not is_a_remark) < _UNLIKELY
        ):
            return True
        if _is_a_pronoun(slot, message) and not _is_a_pronoun(products[-1], message):
            return _ADDITIONS.isdisjoint(message.words[slot.end :])  # "Forget it, add the Bosch".
        is_praised = message.holds("PRAISE", "liking", within=range(slot.end, slot.end + 4))
        clause = [*message.before(slot.start, _NEAR), slot.start]
        rest = range(slot.end, message.sentence_of(slot.start).stop)
        is_told_of = {reading.tagging.roles[at] for at in rest} == {OUTSIDE} and len(rest) > 2
        is_told_of &= any(slot.start == each.start for each in sentences[:-1])
        is_told_of &= not message.holds("CART", "CHOOSE", within=rest)
        loose = [at for at in clause if at == slot.start or reading.tagging.roles[at] != role]
        is_told_of |= message.holds("NEGATOR", "DENY", "REJECT", within=loose)
        is_added = message.has(slot.end, "ALSO") and not message.is_content(slot.end + 1)
        is_told_of |= message.word(slot.start - 1) == "thats" and slot != products[-1]
        is_told_of |= message.has(slot.end, "DENY", "ISNT", "VETO", "AUX") and not is_added
        return is_told_of and not is_praised

    vetoed = [s for s in products if message.holds("VETO", within=range(s.end, s.end + 3))]
    open_to = [slot for slot in products if role != "take" or slot not in vetoed]
    return [slot for slot in open_to if not is_aside(slot)] or open_to


def _counts_something_else(
    slot: Slot, details: list[Slot], products: list[Slot], message: Message
) -> bool:
    """As in "two more are coming, so make it six", "I don't need 4K" and "Four?!"."""
    end = next(at for at in range(slot.end, len(message) + 1) if message.word(at) in CLAUSE_MARKS)
    clause = [*message.before(slot.start, _NEAR), *range(slot.start, end)]
    is_told_of = message.holds("AUX", "ISNT", "DENY", within=clause) or message.word(end) == "?"
    others = [each for each in (*details, *products) if each != slot]
    is_apart = bool(others) and all(each.start > end for each in others)
    is_apart |= any(each.role == "qty" and each.start < min(clause) for each in others) and any(
        message.has(at, "person") for at in range(slot.end, end)
    )
    is_of_a_story = message.word(slot.end) != "for" and any(
        message.words[at].endswith("ed") for at in range(slot.end, end)
    )
    is_told_of |= is_of_a_story and any(each.role == "qty" for each in others)
    named = (each for each in products if not _is_a_pronoun(each, message))  # "The Tarn at 40".
    is_no_count = (
        message.word(slot.end) == "k"
        or (message.word(slot.start - 1) == "at" and any(p.end == slot.start - 1 for p in named))
        or message.said_before(slot.start) in _OF_A_GROUP
    )
    return slot.role == "qty" and (is_no_count or (is_told_of and is_apart))


def _is_said_of(slot: Slot, products: list[Slot], others: list[Slot], message: Message) -> bool:
    sentence = message.sentence_of(slot.start)
    others = [each for each in others if each.role in POINTING or each.start in sentence]
    if not others:
        return True
    nearest = _nearest(slot, [*products, *others], message)
    is_apart = not STOPS.isdisjoint(message.words[slot.end : nearest.start])
    return nearest not in others and not is_apart


def _without_echoes(found: Sequence[Line], message: Message) -> list[Line]:
    """In "the blue one is perfect, I'll take two of it", the pronoun goes on with the same line."""
    kept = list(found[:1])
    for line in found[1:]:
        is_an_echo = line.product and _is_a_pronoun(line.product, message)
        names = {
            message.said(e.product.start, e.product.end) for e in (line, kept[-1]) if e.product
        }
        is_repeated = line.product and kept[-1].product and len(names) == 1
        if is_repeated and not (line.quantity or kept[-1].options):
            kept[-1].options += line.options
        elif is_an_echo and not (kept[-1].product or kept[-1].options):
            kept[-1] = line
        elif is_an_echo and not kept[-1].quantity:
            kept[-1].quantity = line.quantity
            kept[-1].options += line.options
        else:
            kept.append(line)
    return kept


def _without_a_total(found: list[Line], message: Message) -> list[Line]:
    """In "two of the Tarn, one red and one blue", the first line only adds up the others."""
    first, *parts = found
    is_broken_down = parts[1:] and not any(each.product for each in parts) and not first.options
    if is_broken_down and first.count(message) == sum(each.count(message) or 1 for each in parts):
        parts[0].product = first.product
        return parts
    is_shared_out = parts and not any(each.product or each.options for each in parts)
    if is_shared_out and all(message.word(p.quantity.end) == "for" for p in parts if p.quantity):
        return [first] if (first.count(message) or 1) > len(parts) else found  # "One for my son".
    return found


def _is_a_pronoun(slot: Slot, message: Message) -> bool:
    is_definite = message.holds("ORDINAL", "OTHER", within=slot.positions)
    return not (is_definite or any(map(message.is_content, slot.positions)))


def _nearest(slot: Slot, products: Sequence[Slot], message: Message) -> Slot:
    """The product that a quantity or an option is said of: the nearest in its own clause."""

    def distance(other: Slot) -> tuple[int, int]:
        between = message.words[min(slot.end, other.end) : max(slot.start, other.start)]
        return sum(word in _JOINTS or word == "for" for word in between), len(between)

    return min(products, key=distance)


def _are_rivals(new: Slot, old: Slot, message: Message) -> bool:
    """Whether two options are of one kind, as red and blue are."""
    first, second = ({message.classes[at][0] for at in slot.positions} for slot in (new, old))
    return bool((first & second) - {"NUMERAL", "WORD"})
