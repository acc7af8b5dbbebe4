"""What is regular about refusals: they need a cue, run down a list, or are part of a word."""

from __future__ import annotations

from verbatim.nlu.message import CLAUSE_MARKS, Message
from verbatim.nlu.model.features import NEGATIVE, OUTSIDE
from verbatim.nlu.model.parser import Tagging

_KINDS = ("COLOR", "MATERIAL", "ingredient")
_JOINTS = (",", "/", "or", "nor", "and")
_OPENINGS = (".", ",", "but")
_WANTED = ("want", "must", "need", OUTSIDE)
_CONCEIVABLE, _PLAUSIBLE = 0.005, 0.12


def settle(tagging: Tagging, message: Message, *, is_a_change: bool) -> None:
    if not message.holds(*NEGATIVE, "ailment", "OTHER", "PREFERRING"):
        for slot in tagging.slots("want", *() if is_a_change else ("not",)):
            for at in slot.positions:
                if tagging.chance(at, "not", "drop") > _PLAUSIBLE:
                    tagging.unify(range(at, at + 1), ("want", "item", OUTSIDE))
    for slot in () if message.holds("ALLERGY") else tagging.slots("allergen"):
        clause = [*message.before(slot.start, 8), *range(slot.start, slot.end + 6)]
        has_a_symptom = message.holds("ailment", within=range(slot.end, slot.end + 8))
        is_warned_of = has_a_symptom or message.holds(*NEGATIVE, within=clause)
        ends_its_clause = message.word(slot.end) in CLAUSE_MARKS
        if message.word(slot.start - 1) == "with" and ends_its_clause and not is_warned_of:
            tagging.unify(slot.positions, ("want",))
    _deny_compounds(tagging, message)
    _heed_plain_cues(tagging, message)
    for start, end, _ in message.concepts:  # The "no" of "no show socks" refuses nothing.
        if (
            end > start + 1
            and message.words[start] == "no"
            and not message.has(start - 1, *NEGATIVE)
        ):
            for at in (each for each in range(start, end) if tagging.roles[each] == "not"):
                tagging.fix(at, "want")
    if message.said(len(message) - 2, len(message)).endswith("without"):
        substances = [at for at in range(len(message)) if message.has(at, "ingredient")]
        for at in substances[-1:]:  # "That has soy. Show me some without."
            tagging.fix(at, "not")
    _settle_goods(tagging, message)
    if message.holds("ALLERGY") and not message.holds("ALLOWING"):
        _find_allergen(tagging, message)
    _continue_lists(tagging, message)
    _heed_allowances(tagging, message)


def _deny_compounds(tagging: Tagging, message: Message) -> None:
    """Both "wool-free" and "non-leather" refuse a word, unless the vocabulary has them whole."""
    known = {
        at for start, end, _ in message.concepts if end > start + 1 for at in range(start, end)
    }
    for at, word in enumerate(message.words):
        if word not in ("free", "non", "no") or (word == "no" and tagging.roles[at] != "want"):
            continue
        denied = at - 1 if word == "free" else at + 1
        is_a_substance = message.has(denied, "MATERIAL", "ingredient")
        is_plain = message.is_telling(denied) and (denied not in known or is_a_substance)
        roles = ("want", "must", "not", *(OUTSIDE,) * is_a_substance)
        if is_plain and tagging.roles[denied] in roles:
            tagging.fix(denied, "avoid" if word == "no" else "not")
            tagging.fix(at, OUTSIDE)


def _heed_plain_cues(tagging: Tagging, message: Message) -> None:
    """Just after "without" or "sick of", a refusal that the tagger finds plausible is meant."""
    for at in filter(message.is_telling, range(1, len(message))):
        opens = message.word(at - 1) == "no" and not message.is_content(at - 2)
        least = _CONCEIVABLE * 4 if opens and tagging.roles[at - 1] == OUTSIDE else _PLAUSIBLE
        if tagging.roles[at] in (*_WANTED, "item", "not") and tagging.chance(at, "not") > least:
            cues = (each for each in message.before(at, 4) if message.has(each, "REJECT", "EXCEPT"))
            cue = next(cues, at)
            is_plain = opens or message.word(cue) == "without" or message.has(cue, "PHRASE")
            if cue < at and is_plain and not any(map(message.is_telling, range(cue + 1, at))):
                tagging.unify(range(at, at + 1), ("not",))


def _settle_goods(tagging: Tagging, message: Message) -> None:
    """A clause "no tents" refuses them, while "no tents over $90" only refuses the price."""
    roles = tagging.roles
    for role, start, end in tagging.slots("item", "not"):
        is_limited = roles[end : end + 1] == ["price"] and message.has(end, "CAP", "FLOOR")
        cue = start - 1 - message.has(start - 1, "ARTICLE")
        is_denied = message.word(cue) in ("no", "not") and message.word(cue - 1) in _OPENINGS
        if role == "not" and is_limited and "item" not in roles:
            if message.has(end - 1, "goods", "CATEGORY"):
                tagging.fix(end - 1, "item")
        elif role == "item" and is_denied and not is_limited and not message.is_content(end):
            for at in range(start, end):
                tagging.fix(at, "not")


def _heed_allowances(tagging: Tagging, message: Message) -> None:
    """Nothing is refused just after "nobody's allergic to", or just before "is fine"."""
    for slot in tagging.slots("not", "allergen"):
        before = [at for at in message.before(slot.start, 4) if message.has(at, "ALLOWING")]
        between = range(before[0] + 1, slot.start) if before else ()
        is_of_it = all(message.has(at, "ARTICLE") or message.words[at] == "to" for at in between)
        is_allowed = before and is_of_it and not message.has(before[0], "PRAISE", "OPENER")
        is_negated = any(message.has(at, "NEGATOR") for at in message.before(slot.start, 3))
        is_waived = message.has(slot.end, "ALLOWING") and message.has(slot.end, "AUX", "ISNT")
        if is_allowed or (is_waived and not is_negated and slot.role == "not"):
            for at in slot.positions:
                tagging.fix(at, "drop")


def refuse_phrases(tagging: Tagging, message: Message) -> None:
    """On a page, "Not eye creams." and "I don't want a night balm" refuse a kind of thing."""
    for start in filter(message.is_telling, range(1, len(message) - 1)):
        is_alone = message.words[start - 1] == "not" and message.word(start - 2) in CLAUSE_MARKS
        is_declined = tagging.roles[start] == "not" and message.has(start - 1, "ARTICLE")
        is_a_kind = message.has(start + 1, "goods") and not message.has(start, *_KINDS[:2])
        if (is_alone or is_declined) and is_a_kind and message.word(start + 2) in CLAUSE_MARKS:
            for at, role in enumerate((OUTSIDE, "not", "not"), start - 1):
                tagging.fix(at, role)


def _find_allergen(tagging: Tagging, message: Message) -> None:
    """Where an allergy is spoken of and none is found, the likeliest substance is the allergen."""
    substances = [at for at in range(len(message)) if message.has(at, "ingredient", "MATERIAL")]
    for at in substances:  # To show what someone reacts to costs far more than to leave it out.
        if tagging.chance(at, "allergen") > _PLAUSIBLE * 2:
            tagging.unify(range(at, at + 1), ("allergen",))
    if not {"allergen", "drop"}.isdisjoint(tagging.roles):
        return
    best = max(substances, key=lambda at: tagging.chance(at, "allergen", "not"), default=None)
    if best is not None and tagging.chance(best, "allergen", "not") > _CONCEIVABLE:
        is_compound = tagging.roles[best - 1 : best] == [tagging.roles[best]] != [OUTSIDE]
        for at in range(best - is_compound, best + 1):
            tagging.fix(at, "allergen")


def _continue_lists(tagging: Tagging, message: Message) -> None:
    """In "no black, white, or grey", the last joint shows that all are one list."""
    for slot in tagging.slots("not", "allergen"):
        kinds = [each for each in _KINDS if message.has(slot.end - 1, each)]
        members, at = list[int](), slot.end
        while message.word(at) in _JOINTS and kinds:
            has_ended = message.word(at) != "," or message.word(at + 1) in _JOINTS
            at += 1 + (message.word(at + 1) in _JOINTS)
            if not message.has(at, *kinds) or message.has(at + 1, "AUX", "goods"):
                break
            members.append(at)
            at += 1
            for member in members if has_ended else ():
                if tagging.roles[member] in _WANTED:
                    tagging.fix(member, slot.role)
