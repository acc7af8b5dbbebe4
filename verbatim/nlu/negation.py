"""What is regular about refusals: they need a cue, run down a list, or are part of a word."""

from __future__ import annotations

from itertools import takewhile

from verbatim.nlu.message import CLAUSE_MARKS, Message
from verbatim.nlu.model.features import NEGATIVE, OUTSIDE
from verbatim.nlu.model.parser import REFUSING, Tagging

_KINDS = ("COLOR", "MATERIAL", "ingredient")
_JOINTS = (",", "/", "or", "nor", "and")
_WANTED = ("want", "must", "need", OUTSIDE)
_WILL_NOT, _USING = ("wont", "dont", "never"), ("wear", "want", "use", "carry")
_NEED_NOT = ("doesnt need to", "doesnt have to", "dont need to", "dont have to")
_INSISTING = ("and", "but", "said", "just", "definitely", "please", "preferably")
_COMPLAINING = frozenset(("is", "are", "thats", "theyre", "its", "than"))
_CONCEIVABLE, _PLAUSIBLE, _PLAINLY, _FAR = 0.005, 0.12, 0.93, 8


def settle(tagging: Tagging, message: Message) -> None:
    _deny_compounds(tagging, message)
    _keep_polarity(tagging, message)
    _doubt_uncued(tagging, message)
    _heed_bans(tagging, message)
    _heed_reactions(tagging, message)
    for start, end, _ in message.concepts:  # The "no" of "no show socks" refuses nothing.
        if (
            end > start + 1
            and message.words[start] == "no"
            and not message.has(start - 1, *NEGATIVE)
        ):
            for at in (each for each in range(start, end) if tagging.roles[each] == "not"):
                tagging.fix(at, "want")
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
        if word == "non" and message.word(at - 1) in ("no", "not"):  # Both words are refused.
            tagging.unify(range(at, min(at + 2, len(message))), ("not",))
            continue
        if word == "free" and message.word(at + 1) in ("of", "from", "standing"):
            continue
        is_a_substance = message.has(denied, "MATERIAL", "ingredient")
        is_plain = message.is_telling(denied) and (denied not in known or is_a_substance)
        roles = ("want", "must", "item", "not", *(OUTSIDE,) * is_a_substance)
        if is_plain and tagging.roles[denied] in roles:
            tagging.fix(denied, "avoid" if word == "no" else "not")
            tagging.fix(at, OUTSIDE)


def _keep_polarity(tagging: Tagging, message: Message) -> None:
    """The opposite of what was said is the worst reading, so a plain "without" allows no other."""
    for slot in tagging.slots("item", "want", "must", "not"):
        cue = slot.start - 1 - (message.word(slot.start - 1) in ("a", "an", "any"))
        is_last = message.word(slot.end) in CLAUSE_MARKS - {"?"}  # Unlike "no iron shirts".
        negators: tuple[str, ...] = ("no", "not") if slot.role == "not" else ("no",)
        if message.word(cue) in _USING and message.word(cue - 1) in _WILL_NOT:
            cue, negators = cue - 1, _WILL_NOT
        if slot.role == "item" and message.word(cue - 1) in CLAUSE_MARKS and cue < slot.start - 1:
            is_last, negators = True, ("not",)  # "Not a clutch, though".
        elif message.word(cue) == "not" and message.word(cue - 1) in _INSISTING:
            negators = ("not",)  # Unlike "that's not a kettle", which asks for one.
        is_cued = message.has(cue, "EXCEPT") or (message.word(cue) in negators and is_last)
        clause = takewhile(
            lambda at: message.words[at] not in ("so", "and"), message.before(cue, _FAR)
        )
        is_alone = not any(message.has(at, "NEGATOR", "DENY") for at in clause)
        is_plain = is_cued and is_alone and tagging.roles[cue] == OUTSIDE
        if is_plain and message.is_telling(slot.start) and not message.has(cue, "INSIST"):
            tagging.unify(slot.positions, ("not",))


def _doubt_uncued(tagging: Tagging, message: Message) -> None:
    """With no negative word, nor a complaint such as "those are all", a refusal must be plain."""
    for slot in tagging.slots("not"):
        sentence = message.sentence_of(slot.start)
        marks = [at for at in sentence if message.words[at] in CLAUSE_MARKS]
        is_listed = message.word(slot.start - 1) in _JOINTS
        start = max(
            (at for at in marks if at < slot.start and not is_listed), default=sentence.start
        )
        end = min((at for at in marks if at >= slot.end), default=sentence.stop)
        own = (at for at in range(start, end) if at < slot.start or message.words[at] != "no")
        own = (at for at in own if not message.is_interjection(at))
        reach = (*own, *range(sentence.stop, len(message)))  # A "no" bears only on what follows it.
        near = map(message.word, (*message.before(slot.start, 4), slot.end, slot.end + 1))
        is_cued = message.holds(*NEGATIVE, within=reach) or not _COMPLAINING.isdisjoint(near)
        is_plain = min(tagging.chance(at, *REFUSING) for at in slot.positions) > _PLAINLY
        is_further = message.word(slot.start - 1) == "other" and message.is_telling(slot.end)
        is_further |= is_listed and tagging.roles[slot.start - 2] == "want"  # "Black or grey".
        if message.word(slot.start - 1) == "with" or is_further:
            is_cued, is_plain = message.holds(*NEGATIVE, within=sentence), False
        for at in () if is_cued or is_plain else slot.positions:
            tagging.unify(range(at, at + 1), ("item", "want", "who", OUTSIDE))


def _heed_bans(tagging: Tagging, message: Message) -> None:
    """A substance straight after "avoid" or "can't use" is refused, in however long a story."""
    if not message.holds("ingredient"):
        return
    for start, end, roles in message.vocabulary.grammar.scan(message.words):
        is_a_ban = roles == ("REJECT",) and (end > start + 1 or "avoid" in message.words[start])
        is_open = message.has(end, "ingredient") and tagging.roles[end] in (OUTSIDE, "need", "want")
        if (
            is_a_ban
            and is_open
            and not message.holds(*NEGATIVE, within=[*message.before(start, 3)])
        ):
            tagging.fix(end, "not")


def _heed_reactions(tagging: Tagging, message: Message) -> None:
    """What "makes me itch" or "gives her a rash" is not wanted."""
    for at, word in enumerate(message.words[1:]):
        is_a_cause = word in ("makes", "gives") and message.has(at, "ingredient", "MATERIAL")
        is_harmful = is_a_cause and message.holds("ailment", within=range(at + 3, at + 6))
        if is_harmful and tagging.roles[at] not in REFUSING:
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
        is_waived |= message.said(slot.end, slot.end + 3) in _NEED_NOT
        if is_allowed or (is_waived and not is_negated and slot.role == "not"):
            for at in slot.positions:
                tagging.fix(at, "drop")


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
        if message.word(slot.end) in ("or", "nor") and message.has(slot.start - 1, *NEGATIVE):
            following = (each for each in tagging.slots("want") if each.start == slot.end + 1)
            tagging.unify(next(following, slot).positions, (slot.role,))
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
