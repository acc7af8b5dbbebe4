"""Taking products, changing them, and turning them down."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from verbatim.nlu.acts import SAME_SIZE, Act, Amend, Choose, Refuse, Unchoose
from verbatim.nlu.anaphora import implied, pointed_at, resolved, told_apart
from verbatim.nlu.answers import MOST_OFFERED
from verbatim.nlu.basket_lines import Line, lines, names_a_quantity
from verbatim.nlu.context import Context
from verbatim.nlu.entities.sizes import sizes
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import NEGATIVE
from verbatim.nlu.model.parser import POINTING, SEARCH, Slot
from verbatim.nlu.naming import naming_terms
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference, by_name, is_a_title
from verbatim.nlu.wishing import Mentions

_LIKELY, _MOST_RECALLED = 0.25, 20
_REMOVING = ("remove", "delete", "drop", "lose", "ditch")
_CHANGING = ("make", "change", "switch", "swap")
_GIVING = ("giving me", "gave me", "lending me", "lent me", "getting me", "got me")
_PLAIN_CUES = ("REMOVING", "RESTORING", "WITHDRAW", "DISCARD", "CHANGE", "DENY")
_CUES_OF_A_REMOVAL = (*NEGATIVE, *_PLAIN_CUES, "OWNING", "BASKET")
_LATEST = Reference(())
"""The tracker takes an act with no product to be about the latest line."""


def choices(reading: Reading) -> list[Act]:
    """Nothing if a product is named and none is known, since that is a search."""
    context, message, acts = reading.context, reading.message, list[Act]()
    if {"remove", "amend"}.issubset(reading.doing) and "take" not in reading.tagging.roles:
        return []  # "Remove one, I only need a single" says one thing twice.
    waiting = context.index.rows_of(context.last.about) if isinstance(context.last, Choose) else []
    is_corrected = message.holds("CHANGE") or message.word(0) == "no"
    is_corrected &= reading.chances["amend"] > _LIKELY
    own = (*waiting, *context.chosen) if "amend" in reading.doing or is_corrected else ()
    going = set(pointed_at(reading, "out")) if "remove" in reading.doing else set()
    every = list(_resolved_lines(reading, "take", own))
    if len(every) == 2 and _is_in_apposition(every[0][0], every[1][0], message):
        known = [each for each in every if each[1].rows and not each[1].is_unclear]
        is_one = len(known) == 2 and _also_fits(every[0][0], every[1][1].rows, reading)
        every = known[-1:] if len(known) == 1 or is_one else every
        if every[1:] and every == known and _only_describes(every[1][0], every[0][0], message):
            del every[1]
    for line, found in every:
        if found.said and not (line.quantity or line.options) and going.intersection(found.rows):
            continue
        if (found.name and not found.rows) or _only_narrows(line, reading):
            return []
        acts += _changes(line, found, own, reading)
    # In "a steel one, the Tefal please", the name settles which is meant.
    taken = {each for act in acts if isinstance(act, Choose) for each in act.about}
    sure = {each for a in acts if type(a) is Choose and a.is_sure for each in a.about}
    numbered = {act.about for act in acts if type(act) is Choose and act.quantity and act.about}
    counted = [act for act in acts if type(act) is Amend and act.wishes and act.quantity]
    last_counts = {(act.about, act.wishes[0].value): act for act in counted}

    def is_said_better(act: Act) -> bool:
        if act in counted:
            return act not in last_counts.values()
        if not isinstance(act, Choose) or act.quantity:
            return False
        is_bare = type(act) is Choose and not act.wishes and act.about in numbered
        return bool(is_bare or taken & {*act.among} or (sure & {*act.about} and not act.is_sure))

    return list(filterfalse(is_said_better, acts))


def _only_narrows(line: Line, reading: Reading) -> bool:
    """As "grey, in a medium" and "grey ones" do, while no product is being talked of."""
    message, is_open = reading.message, reading.context.setting in ("page", "question")
    is_a_kind = _is_a_kind(line.product, message) if line.product else line.options
    is_bare = is_a_kind and not line.quantity and reading.doing == ["choose"]
    is_a_wish = is_open and is_bare and not message.holds("CHOOSE", "CART")
    return bool(is_a_wish) or "show me" in message.said(0, 4)


def _is_a_kind(slot: Slot, message: Message) -> bool:
    is_indefinite = message.is_telling(slot.start) and "the" not in message.words
    return is_indefinite and message.words[slot.end - 1] == "ones"


def _changes(line: Line, found: Reference, own: Sequence[int], reading: Reading) -> list[Act]:
    """What one line does to the basket. `own` are the products that it may be amending."""
    message, chosen = reading.message, reading.context.chosen
    is_chosen = bool(found.rows) and set(found.rows).issubset(chosen)
    is_of_each = line.quantity and message.word(line.quantity.end + 1) == "each"
    is_of_each = is_of_each or (len(chosen) == 2 and "them both" in message.said(0, len(message)))
    if is_of_each and "amend" in reading.doing:
        return _acts(
            Amend, line, found if found.said else Reference(chosen, said=range(1)), reading
        )
    first = line.product or next(iter(line.options), None)
    is_dropped = _follows(_REMOVING, first, message)
    is_altered = (line.options or line.quantity) and _follows(_CHANGING, first, message)
    is_changed = line.is_set(message) or is_altered
    if is_chosen and (is_changed or (_is_a_new_total(line, message) and not is_dropped)):
        return _acts(Amend, line, found, reading)
    if is_dropped and not line.product:  # "Drop the medium."
        return _acts(Unchoose, line, _LATEST, reading)
    if is_dropped and found.said and found.rows:
        return _acts(Unchoose, line, found, reading) if found.rows[0] in chosen else []
    if not own or (found.said and not found.is_unclear and set(own).isdisjoint(found.rows[:1])):
        is_instead = "instead" in message.words or message.holds("TRADE")
        is_instead &= "remove" not in reading.doing and bool(found.rows)
        is_a_swap = is_instead and reading.context.setting == "basket" and not is_chosen
        return _swap(line, found, reading) if is_a_swap else _acts(Choose, line, found, reading)
    if other := _other_product(line, own, reading):
        return _swap(line, other, reading)
    return _amendments(line, found if found.said else _LATEST._replace(name=found.name), reading)


def _swap(line: Line, found: Reference, reading: Reading) -> list[Act]:
    """The latest line makes way for this product."""
    removal = Unchoose((), confidence=_confidence(reading, "amend", line))
    return [removal, *_acts(Choose, line, found, reading)]


def _follows(verbs: Sequence[str], slot: Slot | None, message: Message) -> bool:
    before = message.before(slot.start, 2) if slot else ()
    return any(message.words[at] in verbs for at in before)


def _is_a_new_total(line: Line, message: Message) -> bool:
    """Of a product that is in the basket, a quantity is the total unless it is said to be more."""
    if line.quantity is None or line.options or line.adds(message):
        return False
    lead = list(message.before(line.quantity.start, 2))
    is_all = message.holds("SOLELY", within=lead) and message.holds("WANT", within=lead)
    return is_all or not ("add" in message.words or message.holds("ALSO"))


def _is_in_apposition(first: Line, second: Line, message: Message) -> bool:
    """As in "the newer one, the Tarn", where either name may settle which is meant."""
    if not (first.product and second.product) or first.quantity or second.quantity:
        return False
    between = [w for w in message.words[first.product.end : second.product.start] if w != "the"]
    is_further = between[-1:] == [","] and _only_describes(second, first, message)
    return between == [","] or (is_further and "and" not in between)


def _only_describes(second: Line, first: Line, message: Message) -> bool:
    """As "the unsalted ones" does, after a name."""
    ends = [message.words[each.product.end - 1] for each in (first, second) if each.product]
    return [word in ("one", "ones") for word in ends] == [False, True]


def _also_fits(line: Line, rows: Sequence[int], reading: Reading) -> bool:
    said = filter(reading.message.is_telling, line.product.positions if line.product else ())
    terms = {reading.message.terms[at] for at in said}
    return bool(terms) and all(terms <= set(naming_terms(r, reading.context.index)) for r in rows)


def removals(reading: Reading) -> list[Act]:
    """What is in the basket comes out of it, and anything else is turned down."""
    context, acts = reading.context, list[Act]()
    own = context.chosen if "remove" in reading.doing else ()
    kept = _kept(reading) if own else set()
    for line, found in _resolved_lines(reading, "out", own):
        is_made = any(
            _follows(("make",), s, reading.message) for s in (line.quantity, line.product)
        )
        is_made |= line.is_set(reading.message)
        if (kept.intersection(found.rows) or (own and is_made)) and found.said:
            acts += _acts(Amend, line, found, reading) if line.quantity else []
            continue
        if own and line.product and not found.said and _is_an_option(line.product, reading):
            acts += _acts(Unchoose, Line(None, line.quantity, [line.product]), _LATEST, reading)
            continue
        if kept and not (found.said or line.options):
            continue
        if own and "both" in reading.message.words and not found.said:
            found = Reference(context.chosen[-2:], said=range(1))
        if own and not found.said:  # "We already own a whisk. Remove it."
            found = _mentioned(reading) or found
        chosen = tuple(row for row in found.rows if row in context.chosen)
        if (
            found.name
            and not chosen
            and "ones" in reading.message.words
            and found.name in reading.message.vocabulary.concepts.meanings
        ):
            return []  # "Not the red ones" refuses a colour.
        if not chosen and reading.message.holds("BASKET"):  # "The second thing in my cart".
            chosen = tuple(own[place - 1] for place in found.places if 0 < place <= len(own))
        if own and found.name and not chosen and "choose" in reading.doing:
            found = Reference(chosen := context.chosen, len(own) > 1, is_guess=True)  # In a swap.
        if not line.product and _is_made_good(reading):
            continue
        is_open = found.is_unclear or not chosen or line.options
        if own and not (found.said or found.name) and is_open:
            acts += _acts(Unchoose, line, _LATEST, reading)
        elif chosen and (own or not found.is_unclear):
            found = found._replace(rows=chosen, is_unclear=found.is_unclear and len(chosen) > 1)
            acts += _acts(Unchoose, line, found, reading)
        elif found.rows and not found.is_unclear and _is_in_view(found, context):
            confidence = _confidence(reading, "reject", line)
            confidence = (
                math.sqrt(confidence) if found.said and _is_negated(line, reading) else confidence
            )
            acts.append(Refuse(about=context.ids(found.rows), confidence=confidence))
    if kept and not acts and reading.message.holds("SOLELY") and "qty" not in reading.tagging.roles:
        others = context.ids(row for row in own if row not in kept)
        confidence = reading.confidence("remove") if len(others) == 1 else _LIKELY
        return [Unchoose((each,), confidence=confidence) for each in others]
    return [act for at, act in enumerate(acts) if not any(_repeats(act, a) for a in acts[:at])]


def _repeats(act: Act, earlier: Act) -> bool:
    if not (isinstance(act, Unchoose) and isinstance(earlier, Unchoose)):
        return False
    return bool(act.about) and act.about == earlier.about and not (act.wishes or earlier.wishes)


def _is_an_option(slot: Slot, reading: Reading) -> bool:
    """As "the medium" is, which names a line and no product."""
    sized = (each.start for each in sizes(reading.message))
    return any(at in slot.positions for at in sized)


def _kept(reading: Reading) -> set[int]:
    """As in "just the lamp, then" and "only two lamps", but not in "just remove the lamp"."""
    message, kept = reading.message, set[int]()
    for positions, rows in reading.names:
        before = message.before(positions.start, 4)
        cue = next((at for at in before if message.has(at, "KEEPING", *_CUES_OF_A_REMOVAL)), -1)
        after = range(positions.stop, positions.stop + 2)
        if message.has(cue, "KEEPING") and not message.holds("REMOVING", within=after):
            kept.update(rows)
    return kept.intersection(reading.context.chosen)


def _is_in_view(found: Reference, context: Context) -> bool:
    return set(found.rows).issubset((*context.page, *context.focus, *context.seen))


def _is_negated(line: Line, reading: Reading) -> bool:
    return line.product is not None and reading.message.has(line.product.start - 1, "NEGATOR")


def restoration(reading: Reading) -> list[Act]:
    """Just after a removal, "put it back" and "undo" both bring the line back as it was."""
    removed, message = reading.context.removed, reading.message
    is_undone = reading.doing[0] == "undo" and reading.context.setting != "basket"
    is_asked_for = message.holds("RESTORING") and not message.holds("DENY", "WH")
    return list(removed) if is_undone or is_asked_for else []


def called_off(reading: Reading) -> list[Act]:
    """To keep the old one after all is to drop the line that waits to take its place."""
    context = reading.context
    waiting = context.last.about if isinstance(context.last, Choose) else ()
    is_another_kept = set(waiting).difference(context.ids(pointed_at(reading, "out")))
    if is_another_kept and reading.message.holds("WITHDRAW", "CHANGE"):
        return [Unchoose(waiting, confidence=reading.confidence("remove"))]
    return []


def reconciled(acts: list[Act], reading: Reading) -> list[Act]:
    """The same acts, but with no change to the basket sure unless all of them make sense together.

    A swap needs both halves, and nobody takes a product out and puts it in again just as it was.
    """
    message = reading.message
    is_a_swap = "choose" in reading.doing
    is_a_swap |= message.words[-1] == "instead" and SEARCH not in reading.doing
    is_a_swap |= any(
        message.holds("TRADE", within=range(slot.start - 2, slot.start))
        for slot in reading.tagging.slots("out")
    )
    taken = [act for act in acts if isinstance(act, Choose) and type(act) is not Unchoose]
    taken = [act for act in taken if len(act.among) < max(len(reading.context.page), 1)]
    taken = [act for act in taken if type(act) is Choose or act.wishes or act.quantity or act.text]
    removed = {each for act in acts if type(act) is Unchoose for each in act.about}
    is_circular = any(removed.intersection(act.about) and not act.wishes for act in taken)
    if (is_a_swap and not taken) or is_circular:
        acts = [act for act in acts if not (act in taken and is_circular)]
        return [replace(act, confidence=_LIKELY) if type(act) is Unchoose else act for act in acts]
    return acts


def dismissals(reading: Reading) -> list[Act]:
    """To refuse or drop a chosen product by its noun may be to take it out. The tracker asks."""
    slots = reading.tagging.slots("not", "drop") if reading.context.chosen else []
    found = _mentioned(
        reading, [slot.end - 1 for slot in slots if reading.message.word(slot.start - 1) == "the"]
    )
    is_the_goods = found and any("goods" in reading.message.classes[at] for at in found.said)
    return (
        [Unchoose(reading.context.ids(found.rows), confidence=_LIKELY)]
        if found and is_the_goods
        else []
    )


def _mentioned(reading: Reading, positions: Iterable[int] | None = None) -> Reference | None:
    """The one product in the basket that some word of the message names."""
    message, context = reading.message, reading.context
    if positions is None:
        positions = (at for at, role in enumerate(reading.tagging.roles) if role != "take")
    named = {
        row: at
        for at in filter(message.is_telling, positions)
        for row in context.chosen[-_MOST_RECALLED:]
        if message.has(at, "goods", "NAME")
        and message.terms[at] in naming_terms(row, context.index)
    }
    if len(named) != 1:
        return None
    [(row, at)] = named.items()
    return Reference((row,), said=range(at, at + 1))


def _is_made_good(reading: Reading) -> bool:
    """Whether "add the red one instead" follows a removal, so that nothing else need go."""
    context = reading.context
    is_gone = len(context.focus) == 1 and context.focus[0] not in context.chosen
    has_another = set(pointed_at(reading, "take")).difference(context.focus)
    return is_gone and context.last is None and bool(has_another)


def _resolved_lines(
    reading: Reading, role: str, preferred: Sequence[int]
) -> Iterator[tuple[Line, Reference]]:
    """A line that names no product is of the one before, or else of the one after."""
    every = lines(reading, role)
    named = [resolved(reading, line.product.positions, preferred) for line in every if line.product]
    is_of_the_focus = len(every) > 1 and not every[0].product and not every[0].options
    first = [] if is_of_the_focus and len(reading.context.focus) == 1 else named
    end = max((s.start for s in reading.tagging.slots("qty", "option")), default=0)
    length = len(reading.message)
    unnamed = told_apart(reading, implied(reading, end or length), range(length - 1, length))
    found, following = (first or [unnamed])[0], iter(named)
    for line in every:
        found = next(following) if line.product else found
        if line.options and (not found.rows or (found.is_unclear and not found.name)):
            by_option = by_name(reading, line.options[0].positions, preferred)  # "The decaf".
            found = by_option._replace(name="") if by_option.rows else found
        if line.product and line.options and found.name:  # "The Argon in red" may be a title.
            whole = by_name(reading, range(line.product.start, line.options[0].end), found.rows)
            is_one_of_them = found.is_unclear and set(whole.rows) <= set(found.rows)
            if len(whole.rows) == 1 and (
                is_one_of_them or is_a_title(whole, reading.context.index)
            ):
                found = found._replace(rows=whole.rows, is_unclear=False)
        yield line, found


def _other_product(line: Line, own: Sequence[int], reading: Reading) -> Reference | None:
    """The product that "make it the 6 quart" means, if that is no option of what was chosen."""
    for slot in line.options[:1]:
        found = by_name(reading, slot.positions, own)
        is_pointed = reading.message.word(slot.start - 1) == "the"
        if is_pointed and found.said and not found.is_unclear and found.rows[0] not in own:
            return found._replace(name="")
    return None


def _amendments(line: Line, found: Reference, reading: Reading) -> list[Act]:
    """A bare number may be a quantity or an option. The tracker knows which the product has."""
    message, context = reading.message, reading.context
    if line.quantity and not found.is_unclear:
        if line.adds(message):
            return _acts(
                Choose, line, found if found.rows else Reference(context.chosen[-1:]), reading
            )
        if not {"less", "fewer"}.isdisjoint(message.words):
            return _acts(Unchoose, line, found, reading)
    slots = [*line.options, *filter(None, [line.quantity])]
    is_bare = (
        len(slots) == 1 and message.has(slots[0].start, "NUMERAL") and len(slots[0].positions) == 1
    )
    if is_bare and names_a_quantity(message):
        line = Line(line.product, slots[0])
    elif is_bare:
        line = Line(
            line.product, None if message.has(slots[0].start - 1, "SIZING") else slots[0], slots
        )
    acts = _acts(Amend, line, found, reading)
    if line.quantity and line.options and not is_bare and _is_of_some(line.quantity, message):
        acts = [replace(act, is_partial=True) if isinstance(act, Amend) else act for act in acts]
    if line.product and message.holds("LETTERED", "COLOR", within=line.product.positions):
        was = message.said(line.product.start, line.product.end)
        acts = [replace(act, was=was) if isinstance(act, Amend) else act for act in acts]
    options = (by_name(reading, slot.positions, context.chosen[-1:]) for slot in line.options)
    is_offered = any(each.rows and each.rows == context.chosen[-1:] for each in options)
    return [replace(a, confidence=math.sqrt(a.confidence)) if is_offered else a for a in acts]


def _is_of_some(quantity: Slot, message: Message) -> bool:
    """As in "one of them in blue" and "change two to large", but not in "make it one large"."""
    return message.word(quantity.end) == "of" or message.word(quantity.start - 1) in _CHANGING


def _acts(kind: type[Choose], line: Line, found: Reference, reading: Reading) -> list[Act]:
    context, message = reading.context, reading.message
    places = {at for slot in line.options for at in slot.positions}
    is_open = kind is not Unchoose and line.has_a_bare_number(message)
    is_open &= line.quantity not in line.options
    said = [*line.options, line.quantity] if line.quantity and is_open else line.options
    options = (message.said(slot.start, slot.end) for slot in said)
    like_the_last = SAME_SIZE * (SAME_SIZE in message.said(0, len(message)))
    is_removal = kind is Unchoose and {"amend", "choose"}.isdisjoint(reading.doing[:1])
    is_removal |= kind is Amend and {"amend", "choose"}.isdisjoint(reading.doing)
    act = kind(
        (),
        wishes=tuple(each.wish for each in Mentions(reading) if each.at in places)
        if places
        else (),
        quantity=line.count(message),
        text=" ".join(filter(None, (found.name, *options, like_the_last))),
        confidence=min(
            _confidence(reading, "remove" if is_removal else "choose", line),
            _LIKELY if found.is_guess else 1.0,
        ),
    )
    # "I'll take those" may be said of one pair of boots.
    is_vague = len(found.rows) > 2 and not (found.said or "all" in message.words)
    is_vague |= len(found.rows) > 1 and "whichever" in message.words
    if kind is Choose and found.name and "of each" in message.said(0, len(message)):
        found = found._replace(is_unclear=len(found.rows) > MOST_OFFERED)
    if found.is_unclear or (kind is Choose and (is_vague or not found.rows)):
        return [replace(act, among=context.ids(found.rows or context.page))]
    return [replace(act, about=(each,)) for each in context.ids(found.rows)] or [act]


def _speaks_of_other_goods(reading: Reading) -> bool:
    """Then a choice that points at nothing may not be of the product in focus."""
    message, context = reading.message, reading.context
    rows = (*context.focus, *context.chosen[-1:], *context.page[:1])[:1]
    own = {term for row in rows for term in naming_terms(row, context.index)}
    goods = (at for at in range(len(message)) if message.has(at, "goods", "CATEGORY"))
    named = {message.terms[at] for at in goods if not message.has(at, "CONTAINER", "CART")}
    return bool(named - own) and {"next", "amend"}.isdisjoint(reading.doing)


def _is_no_order(reading: Reading) -> bool:
    """As in "I hope it will remove the stain" and "why did you remove the lamp?"."""
    message = reading.message
    verbs = (at for at, word in enumerate(message.words) if word == "remove")
    subjects = [message.word(at - 1 - message.has(at - 1, "AUX")) for at in verbs]
    is_its_job = bool(subjects) and all(each in ("it", "this", "they", "itll") for each in subjects)
    return is_its_job or "did you" in message.said(0, len(message))


def _confidence(reading: Reading, intent: str, line: Line) -> float:
    """A pronoun's role matters little, since the act is of the same product without it."""
    said = line.product.positions if line.product else ()
    positions = [at for at in said if reading.message.is_content(at)]
    pointing = (reading.tagging.chance(at, *POINTING, "option") for at in positions)
    cues = _CUES_OF_A_REMOVAL if line.product or line.quantity or line.options else _PLAIN_CUES
    is_cued = intent != "remove" or (reading.message.holds(*cues) and not _is_no_order(reading))
    own = reading.message.sentence_of(said[0]) if said else ()
    is_cued &= not ("ask" in reading.doing and "if" in map(reading.message.word, own))
    is_cued &= bool(line.product) or intent != "choose" or not _speaks_of_other_goods(reading)
    is_cued &= bool(line.product) or intent != "choose" or "remove" not in reading.message.words
    lead = reading.message.said_before(said[0]) if said else ""
    is_cued &= intent != "choose" or not lead.endswith(_GIVING)
    is_queried = line.product and reading.message.word(line.product.end) == "?"  # "And the boots?"
    is_cued &= (
        not is_queried or intent != "choose" or reading.message.holds("CHOOSE", "CART", "SHOP")
    )
    is_known = any(name.positions.start in positions for name in reading.names)
    sureness = 1.0 if is_known and intent == "remove" else max(pointing, default=1.0)
    return min(reading.confidence(intent), sureness, 1.0 if is_cued else _LIKELY)
