"""Which products a message means, once pronouns and the words around a reference are weighed."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim.index import bitset
from verbatim.index.extract.details import YES
from verbatim.nlu.acts import Compare
from verbatim.nlu.context import Context
from verbatim.nlu.message import CLAUSE_MARKS
from verbatim.nlu.model.features import OUTSIDE
from verbatim.nlu.model.parser import POINTING, Slot
from verbatim.nlu.naming import MOST_IN_VIEW, calling_terms
from verbatim.nlu.pointing import POINTED_BY
from verbatim.nlu.reading import Reading
from verbatim.nlu.references import Reference, by_degree, by_name, definite, is_a_title

_MOST_ANTECEDENTS, _MOST_WORDS, _FEW, _NEAR = 8, 50, 4, 4
_DESCRIBING = ("with", "without", "that", "thats", "which", "for", "has", "is")


def pointers(reading: Reading, role: str) -> list[Slot]:
    """The references with a role, or else all of them if only one intent could have any."""
    is_alone = len(POINTED_BY.keys() & reading.doing) == 1
    return reading.tagging.slots(role) or reading.tagging.slots(*POINTED_BY.values()) * is_alone


def pointed_at(reading: Reading, role: str) -> tuple[int, ...]:
    """The rows that the words with a role clearly mean."""
    found = (resolved(reading, slot.positions) for slot in reading.tagging.slots(role))
    return tuple(dict.fromkeys(row for each in found if not each.is_unclear for row in each.rows))


def resolved(reading: Reading, positions: range, preferred: Sequence[int] = ()) -> Reference:
    """Of several that fit a name, any that are `preferred` are meant."""
    message, context = reading.message, reading.context
    found = definite(reading, positions, preferred)
    if (
        found
        and found.name
        and message.word(positions.stop) == "in"
        and positions.stop + 1 < len(message)
    ):
        whole = by_name(reading, range(positions.start, positions.stop + 2), found.rows)
        is_another = len(whole.rows) == 1 and whole.rows != found.rows
        if is_another and is_a_title(whole, context.index):  # Each colour has its own listing.
            found = found._replace(rows=whole.rows, is_unclear=False)
    if found is None:
        is_one_pair = context.has_a_leader and not context.focus and "choose" in reading.doing
        is_plural = message.holds("THEM", within=positions) and not is_one_pair
        found = implied(reading, positions.start, is_plural=is_plural)
    return told_apart(reading, found, positions)


def implied(reading: Reading, at: int, *, is_plural: bool = False) -> Reference:
    """What a pronoun at some position means, or an act there that names no product."""
    context = reading.context
    default = Reference(context.focus or context.page) if is_plural else _subject(context)
    named = _antecedent(reading, at)
    if named is None or (len(default.rows) == 1 and default.rows[0] in named.rows):
        return default
    is_unclear = len(named.rows) > 1 and not is_plural
    return Reference(named.rows, is_unclear, is_guess=named.is_guess and len(default.rows) == 1)


def _antecedent(reading: Reading, at: int) -> Reference | None:
    """The products last named before a position: "Is the Tarn steel? If so, I'll take it"."""
    message, roles = reading.message, reading.tagging.roles
    is_going = roles[at : at + 1] == ["out"] and "choose" in reading.doing  # "The Tarn. Swap it".
    if is_going and reading.context.chosen:
        return None
    slots = [slot for slot in reading.tagging.slots("this", "take") if slot.end <= at]
    for slot in reversed(slots[-_MOST_ANTECEDENTS:]):
        if (found := definite(reading, slot.positions, ())) and found.rows:
            asked = range(slot.end, at)  # "Which of the two is lighter? I'll have that."
            is_weighed = len(found.rows) > 1 and "compare" in reading.doing
            return (is_weighed and by_degree(reading, asked, found.rows)) or found
    for positions, rows in reversed(reading.names):
        start, clause = positions.start, [*message.before(positions.start, _NEAR)]
        is_pointed = message.has(start - 1, "POINTER")
        is_proper = message.has(start, "NAME") and len(rows) == 1
        is_apart = not CLAUSE_MARKS.isdisjoint(message.words[positions.stop : at])
        is_another = any(message.has(each, "OWNER", "NEGATOR", "COMPARATIVE") for each in clause)
        is_loose = roles[start] in (OUTSIDE, "want", "asked") and "next" not in reading.doing
        if (is_pointed or is_proper) and is_apart and is_loose and not is_another:
            return Reference(rows, is_guess=not is_pointed)
    return None


def told_apart(reading: Reading, found: Reference, positions: range) -> Reference:
    """Of several that fit, the only one that the other words describe: "the one with a hood"."""
    if not found.is_unclear or len(found.rows) > MOST_IN_VIEW:
        return found
    message, roles, index = reading.message, reading.tagging.roles, reading.context.index
    is_choosing = roles[positions.start] != "this"
    ends = (at for at in range(positions.stop, len(message)) if message.words[at] in CLAUSE_MARKS)
    own = range(positions.start, next(ends, len(message)) if is_choosing else positions.stop)
    others = range(len(message)) if is_choosing and len(found.rows) <= _FEW else ()
    left, is_guess = bitset.from_rows(found.rows, index.size), found.is_guess
    for at in dict.fromkeys((*own[:_MOST_WORDS], *others[:_MOST_WORDS])):
        is_a_price = message.has(at, "NUMERAL") and message.word(at - 1) in ("at", "was", "$")
        if at in found.said or message.is_cue(at) or not (message.is_telling(at) or is_a_price):
            continue
        term, posting = message.terms[at], index.words.posting(message.terms[at])
        labelled = bitset.union(1 << row for row in found.rows if term in calling_terms(row, index))
        labelled |= 0 if is_a_price else posting.head | index.facets.having(message.words[at], YES)
        labelled &= left
        holders = labelled or (0 if is_a_price else left & posting.rows)
        is_denied = any(message.has(each, "NEGATOR", "EXCEPT") for each in message.before(at, 2))
        if holders not in (0, left) and (at in own or roles[at] not in POINTING):
            left = left ^ holders if is_denied else holders
            is_attached = message.word(positions.stop) in _DESCRIBING or roles[at] != OUTSIDE
            is_guess |= not (is_denied or (at in own and (labelled or is_attached)))
    rows = tuple(row for row in found.rows if left >> row & 1)
    return found._replace(rows=rows, is_unclear=False, is_guess=is_guess) if not rows[1:] else found


def _subject(context: Context) -> Reference:
    """What "it" means."""
    if isinstance(context.last, Compare) and context.last.descending is not None:
        return Reference(context.focus[:1])  # The reply has named a winner, and put it first.
    shown = context.page[:1] if context.has_a_leader else context.page
    rows = context.focus or shown or context.chosen[-1:]
    return Reference(rows, is_unclear=len(rows) > 1)
