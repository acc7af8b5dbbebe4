"""Making the roles of references and of basket lines agree with the names that are in view."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, pairwise

from verbatim.nlu.message import CLAUSE_MARKS, DEGREES, Message
from verbatim.nlu.model.features import NEGATIVE, OUTSIDE, Features
from verbatim.nlu.model.parser import POINTING, SEARCH, Tagging
from verbatim.nlu.naming import Name
from verbatim.text.tokens import GLUED

POINTED_BY = {
    **dict.fromkeys(("ask", "compare", "advise"), "this"),
    **dict.fromkeys(("choose", "amend"), "take"),
    **dict.fromkeys(("reject", "remove"), "out"),
}
"""The role of the product that each intent is about."""

_LAST_PLACE, _NEAR = 20, 4
_BEFORE_A_COUNT = (",", ":", ".", "and", "want")
_ENDS_OF_A_NAME = CLAUSE_MARKS | {"and", "in", "please", "instead"}


def settle_references(
    tagging: Tagging, features: Features, doing: Sequence[str], names: Sequence[Name]
) -> None:
    message, pointing = features.message, [POINTED_BY[each] for each in doing if each in POINTED_BY]
    for name in names:
        _point_at(name.positions, tagging, features, pointing[0], SEARCH in doing)
    for at, word in enumerate(message.words):
        is_paired = message.word(at + 1) == "and"
        if word in ("that", "this") and is_paired and pointing[0] in tagging.roles[at + 2 : at + 4]:
            tagging.fix(at, pointing[0])  # "That and the Bosch".
        elif message.word(at - 1) == "than" and _is_another_place(at, tagging, message):
            tagging.fix(at, "this")
    for _, start, end in tagging.slots("out"):  # "Swap it for the large".
        is_traded = message.said(end, end + 2) in ("for the", "with the")
        if is_traded and message.has(start - 1, "TRADE"):
            stop = next(at for at in count(end + 2) if message.word(at) in _ENDS_OF_A_NAME)
            tagging.unify(range(end + 1, stop), ("take",))
    for role, _, end in tagging.slots("take", "out", "this"):  # "The black one for 990".
        if message.word(end) in ("for", "at") and _is_a_price(end + 1, message):
            tagging.unify(range(end, end + 2), (role,))
    for role, start, end in tagging.slots("take", "out"):
        clause = [*_leading_to(start, message), start]
        is_unwanted = message.holds("NEGATOR", "DENY", within=clause)
        is_unwanted |= _is_taken_out(start, tagging, message)
        if role == "take" and "remove" in doing and is_unwanted:
            tagging.unify(range(start, end), (role := "out",))  # "I never wanted the lamp."
        elif role == "out" and _is_asked_for(start, end, message):
            tagging.unify(range(start, end), (role := "take",))
        is_a_name = message.is_telling(end - 1) and not message.has(end - 1, "ONE")
        while is_a_name and tagging.roles[end : end + 1] == [OUTSIDE] and _is_titled(end, features):
            tagging.fix(end, role)
            end += 1
    for (role, _, end), (_, start, stop) in pairwise(tagging.slots(*pointing)):
        if message.has(end - 1, *DEGREES) and message.words[end:start] == ["of"]:
            tagging.unify(range(end, stop), (role,))  # "The cheapest of the first three".
    for _, start, _ in tagging.slots("out"):  # "The 34 Tarn".
        if message.word(start - 2) == "the" and message.word(start - 1).isdecimal():
            tagging.fix(start - 1, "option")
    _settle_question(tagging, message)
    if "remove" in doing and names:
        _settle_swap(tagging, features, names[-1].positions)
    if not {"choose", "amend"}.isdisjoint(doing):
        _settle_lines(tagging, features, names)


def _is_taken_out(start: int, tagging: Tagging, message: Message) -> bool:
    """As in "take out the lamp" and "remove one of the lamps"."""
    is_counted = message.word(start - 1) == "of" and tagging.roles[start - 2] == "qty"
    start -= 2 * is_counted
    is_dropped = is_counted and message.has(start - 1, "REMOVING")
    return is_dropped or message.said_before(start) in ("take out", "take off")


def _is_another_place(at: int, tagging: Tagging, message: Message) -> bool:
    """As the 3 of "why is 1 dearer than 3" is."""
    figures = [at, *(slot.end - 1 for slot in tagging.slots("this"))]
    are_digits = all(
        len(message.words[each]) == 1 and message.has(each, "NUMERAL") for each in figures
    )
    return are_digits and len(figures) > 1 and not message.is_telling(at + 1)


def _are_sizes(at: int, message: Message) -> bool:
    return message.has(at, "LETTERED") and message.words[at].endswith("s")


def _is_a_price(at: int, message: Message) -> bool:
    word = message.word(at)
    return word.isdecimal() and len(word) > 2 and not message.is_telling(at + 1)


def _settle_question(tagging: Tagging, message: Message) -> None:
    """Something is asked by "is the Tarn waterproof?", though its title has both words."""
    for _, start, end in () if "asked" in tagging.roles else tagging.slots("this"):
        is_whole = message.word(start - 2) in CLAUSE_MARKS and message.word(end) == "?"
        is_long = end > start + 2 and message.is_telling(end - 1)
        if is_whole and is_long and message.has(start - 1, "AUX"):
            tagging.fix(end - 1, "asked")


def _settle_swap(tagging: Tagging, features: Features, name: range) -> None:
    """A product that is not in the basket comes in after "for the" or "and get the"."""
    message, marks, article = features.message, features.clues.marks, name.start - 1
    lead = message.said(max(article - 2, 0), name.start)
    is_traded = lead.endswith("for the") and message.holds("TRADE")
    is_asked_for = (is_traded or lead == "and get the") and not message.holds("NEGATOR", "DENY")
    is_open = "out" in tagging.roles[:article] and "take" not in tagging.roles
    if is_asked_for and is_open and "b" not in marks[name.start]:
        for at in range(article, name.stop + message.has(name.stop, "ONE", "THEM")):
            tagging.fix(at, "take")


def _leading_to(start: int, message: Message) -> list[int]:
    """The last few words of its clause."""
    return [at for at in message.before(start, _NEAR) if not message.is_interjection(at)]


def _is_asked_for(start: int, end: int, message: Message) -> bool:
    """Whether a product's own clause says that it is wanted, and nothing against it."""
    stop = next(at for at in count(end) if message.word(at) in CLAUSE_MARKS)
    before = _leading_to(start, message)
    is_against = message.holds(*NEGATIVE, "REMOVING", within=[*before, *range(start, stop)])
    is_over = not any(map(message.is_content, range(end, stop)))  # "I want the lamp gone."
    is_counted = message.has(end, "NUMERAL") and message.word(start - 1) == "make"
    is_cued = is_over and message.holds("WANT", "CHOOSE", within=before)
    return is_counted or (is_cued and not is_against)


def _is_titled(at: int, features: Features) -> bool:
    message, mark = features.message, features.clues.marks[at]
    return message.is_telling(at) and not message.is_cue(at) and not {"k", "t"}.isdisjoint(mark)


def _settle_lines(tagging: Tagging, features: Features, names: Sequence[Name]) -> None:
    """What follows a quantity is no product in "three pairs", or in "the Tarn, one green"."""
    message, marks = features.message, features.clues.marks
    roles, named = tagging.roles, {at for name in names for at in name.positions}
    for at, pair in enumerate(pairwise(message.words), 1):
        if pair == ("a", "second") and message.has(at + 1, "CONTAINER", "ONE"):
            for each, role in enumerate((OUTSIDE, "qty", OUTSIDE), at - 1):
                tagging.fix(each, role)
        elif message.has(at - 1, "NUMERAL") and message.has(at, "COLOR", "LETTERED"):
            is_spelt_or_few = pair[0].isalpha() or (pair[0].isdecimal() and len(pair[0]) == 1)
            is_next = message.word(at - 2) in _BEFORE_A_COUNT or roles[at - 2] == "option"
            if is_spelt_or_few and is_next:  # ", two small".
                tagging.fix(at - 1, "qty")
        elif pair[1] == "of" and message.has(at - 1, "NUMERAL") and message.has(at + 1, "THEM"):
            is_a_place = message.has(at - 1, "ORDINAL") or roles[at - 2 : at - 1] == ["take"]
            tagging.fix(at - 1, roles[at - 1] if is_a_place else "qty")  # "Two of those".
        elif pair == ("of", "the") and roles[at - 2] == "qty" and _are_sizes(at + 1, message):
            tagging.unify(range(at, at + 2), ("take",))  # "One of the mediums".
        elif pair == ("one", "for") and message.words.count("for") > 1:
            tagging.fix(at - 1, "qty")  # "One for me and one for him".
        elif pair[0] == "a" and roles[at] == OUTSIDE and message.has(at, "LETTERED"):
            tagging.fix(at, OUTSIDE if message.is_telling(at + 1) else "option")  # "He's a large".
    for _, start, _ in tagging.slots("qty"):  # The 5 of "i5" counts nothing, unlike that of "x5".
        lead = message.word(start - 1)
        if message.tokens[start].bond == GLUED and lead.isalpha() and lead != "x":
            tagging.fix(start, roles[start - 1])
    for _, start, end in tagging.slots("qty", "take"):  # "I'll take 2, 4 and 5".
        is_listed = message.word(end) in (",", "and") and roles[end + 1 : end + 2] == ["take"]
        if is_listed and all(message.words[at].isdecimal() for at in (start, end + 1)):
            tagging.fix(start, "take")
    for _, start, end in tagging.slots("take"):  # "Make the vanilla 6".
        is_few = message.words[end - 1].isdecimal() and float(message.words[end - 1]) <= _LAST_PLACE
        if message.word(start - 1) == "make" and is_few and message.is_telling(end - 2):
            tagging.fix(end - 1, "qty")
    for start in (name.positions.start for name in names):  # "Add 2 Tarn mugs".
        is_a_count = message.has(start - 1, "NUMERAL") and message.has(start - 2, "CHOOSE")
        if is_a_count and roles[start - 1] == "take" and not message.has(start - 1, "ORDINAL"):
            tagging.fix(start - 1, "qty")
    for place, (_, start, end) in enumerate(tagging.slots("take")):
        start += message.words[start] == "the" and end == start + 2
        is_counted, is_one_word = roles[start - 1 : start] == ["qty"], end == start + 1
        is_a_figure = message.words[start].isdecimal() and start not in named
        if is_counted and message.has(start, "CONTAINER") and (place or "w" not in marks[start]):
            tagging.fix(start, OUTSIDE)
        elif (is_counted and is_one_word and place and message.has(start, "COLOR", "LETTERED")) or (
            is_one_word and is_a_figure and float(message.words[start]) > _LAST_PLACE
        ):
            tagging.fix(start, "option")
            if message.word(start - 1) == "the":
                tagging.fix(start - 1, OUTSIDE)


def _point_at(
    name: range, tagging: Tagging, features: Features, default: str, is_searching: bool
) -> None:
    """A name in view is one reference, whether the tagger found part of it or none."""
    message, roles = features.message, tagging.roles
    role = next((roles[at] for at in name if roles[at] in POINTING), "")
    if not (role or _is_a_reference(name, tagging, features, default, is_searching)):
        return
    # In "is the Bosch cordless?" and "the Bosch in blue", the rest of the title is no name.
    kept = [at for at in name if roles[at] == "option" and message.has(at, "COLOR", "LETTERED")]
    if "asked" not in roles[: name.start] + roles[name.stop :]:
        kept += [at for at in name if roles[at] == "asked"]
    first = next((at for at in name if roles[at] == role), name.start)
    end = min((at for at in kept if at > first), default=name.stop)
    start = name.start - message.has(name.start - 1, "CURRENCY")
    start -= message.word(start - 1) == "the"
    for at in range(start, end + (message.word(end) in ("one", "ones"))):
        if roles[at] not in POINTING:
            tagging.fix(at, role or default)


def _is_a_reference(
    name: range, tagging: Tagging, features: Features, role: str, is_searching: bool
) -> bool:
    message, roles, (setting, marks) = features.message, tagging.roles, features.clues
    before, mark = message.word(name.start - 1), marks[name.start]
    if "p" not in mark or any(roles[at] in ("not", "allergen", "drop") for at in name):
        return False
    is_definite = before == "the" or message.has(name.start - 1, "CURRENCY")
    if is_searching and not (
        is_definite and "item" not in roles[: name.start] + roles[name.stop :]
    ):
        return False
    pointers = [at for at, each in enumerate(roles) if each in POINTING]
    is_named = any(map(message.is_content, pointers))
    is_called_out = before in CLAUSE_MARKS and message.word(name.stop) in (*CLAUSE_MARKS, "ones")
    if role == "this":
        is_open = setting in ("page", "question") or not pointers or is_called_out
        return is_open and not is_named and (is_definite or (is_called_out and "s" in mark))
    if is_named:  # The next in a list.
        joint = name.start - 1 - (is_definite or roles[name.start - 1] == "qty")
        return joint < name.start - 1 and message.word(joint) in (",", "and", "plus", "also")
    is_an_option = all(roles[at] in ("option", "size") for at in name)
    is_singled_out = not {"s", "f", "b"}.isdisjoint(mark) and message.is_telling(name.start)
    return is_called_out or (
        not is_an_option and (is_definite or (is_singled_out and not pointers))
    )
