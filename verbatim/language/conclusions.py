"""What follows from a message as a whole, once each of its clauses has been read."""

from __future__ import annotations

from dataclasses import replace

from verbatim.language.reading import Context, Reading
from verbatim.language.wish import ALWAYS_FIRM, WORD, Topic, Wish

_REPLACED_BY_A_BARE_VALUE = ("color", "material")
_BRIEF = 4


def conclude(reading: Reading, cues: set[str], length: int, context: Context) -> None:
    """Complete a reading, given the roles of its message's cues and its length in tokens."""
    telling = [wish for wish in reading.wishes if tells(wish, context)]
    if not telling and length <= _BRIEF and not (context.ledger.wishes or reading.shrugs):
        # A shopper who opens with just "friends" must mean it.
        telling = [wish for wish in reading.wishes if context.index.words.mentions(wish.terms[0])]
    if not telling:
        _conclude_without_wishes(reading, cues, context)
        return
    reading.shrugs = False
    if not context.one_product:
        kept = set(map(id, telling))
        reading.wishes = [w for w in reading.wishes if id(w) in kept or not _is_chatter(w, context)]
    wishes, said_before = reading.wishes, {w.topic for w in context.ledger.wishes if w.wanted}

    # "Forget the red, I want blue" turns red down, where "forget the red" only lets it go.
    replaced = {wish.attribute for wish in wishes if wish.wanted} - {WORD, *ALWAYS_FIRM}
    refusals = [wish for wish in reading.withdrawn if wish.firm and wish.attribute in replaced]
    wishes[:0] = [replace(wish, firm=wish.attribute != "category") for wish in refusals]

    # A bare value, or one beside a refusal of what was wanted, replaces without saying so.
    bare = all(wish.attribute in _REPLACED_BY_A_BARE_VALUE for wish in telling)
    bare = bare and length <= 2 * _BRIEF and not context.one_product and "also" not in cues
    if bare or any(w.firm and not w.wanted and w.topic in said_before for w in wishes):
        wishes[:] = [replace(wish, revision=wish.revision or 1) for wish in wishes]
    if reading.changes_mind:
        _drop_complaints(wishes, said_before, context)


def tells(wish: Wish, context: Context) -> bool:
    """Whether a wish says anything about a product in this catalog."""
    if wish.attribute != WORD:
        return True
    key, vocabulary = " ".join(wish.terms), context.index.vocabulary
    if key in vocabulary.related.meanings or key in vocabulary.concepts.meanings:
        return True
    return key not in vocabulary.chatter and (
        context.by_meaning or context.index.words.mentions(wish.terms[0])
    )


def _is_chatter(wish: Wish, context: Context) -> bool:
    return wish.terms[0] in context.index.vocabulary.chatter


def _conclude_without_wishes(reading: Reading, cues: set[str], context: Context) -> None:
    withdraws = bool(reading.withdrawn or reading.withdrawn_attributes)
    if "withdraw" in cues and not withdraws and context.ledger.heard:
        last = context.ledger.heard[-1].turn
        reading.withdrawn_turns = range(last, last + 1)
    acts = withdraws or reading.withdrawn_turns or reading.turns_down_page
    # "Thanks!" and "hello" hold nothing to understand.
    reading.not_understood = bool(reading.wishes) and not (acts or reading.shrugs)
    knows = context.index.vocabulary.knows
    unlisted = (w.said for w in reading.wishes if w.wanted and not _is_chatter(w, context))
    reading.unlisted = tuple(filter(knows, unlisted)) if reading.not_understood else ()
    reading.wishes.clear()


def _drop_complaints(wishes: list[Wish], said_before: set[Topic], context: Context) -> None:
    """In a change of mind, an old wish named before the new one is what is being given up."""
    last = max((w.revision for w in wishes if w.wanted and w.topic not in said_before), default=0)
    words_before = {
        (WORD, (term,))
        for w in context.ledger.wishes
        if w.wanted and w.attribute != "category"
        for term in w.terms
    }
    for at, wish in enumerate(wishes):
        repeated = wish.topic in said_before or (
            wish.topic in words_before and tells(wish, context)
        )
        rivalled = wish.attribute not in ("category", *ALWAYS_FIRM)
        if wish.wanted and repeated and rivalled and wish.revision < last:
            wishes[at] = replace(wish, wanted=False, firm=False)
