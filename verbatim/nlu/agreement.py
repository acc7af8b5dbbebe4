"""Making the tagger's roles agree with what the rules and the catalog are sure of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from verbatim.nlu import negation
from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import CLAUSE_MARKS, Message
from verbatim.nlu.model.features import OUTSIDE, Features
from verbatim.nlu.model.parser import POINTING, SEARCH, WANTING, Tagging
from verbatim.nlu.naming import Name

POINTED_BY = {
    **dict.fromkeys(("ask", "compare", "advise"), "this"),
    **dict.fromkeys(("choose", "amend"), "take"),
    **dict.fromkeys(("reject", "remove"), "out"),
}
"""The role of the product that each intent is about."""

# What a rule finds is seldom there for nothing, so having no role counts for less.
_DOUBT_OF_NO_ROLE = 0.15
_LAST_PLACE = 20


def agree(
    tagging: Tagging,
    features: Features,
    doing: Sequence[str],
    codes: Sequence[Entity],
    names: Sequence[Name],
) -> None:
    pointing = [POINTED_BY[each] for each in doing if each in POINTED_BY]
    for find, positions in _runs(features.finds):
        is_product = find in ("place", "title") or (find == "extreme" and SEARCH not in doing)
        if is_product and pointing:
            tagging.unify(
                positions, (*pointing, "like") if len(pointing) > 1 or SEARCH in doing else pointing
            )
        elif find != "title" and not (find == "figure" and len(positions) == 1):
            tagging.unify(positions, doubt=_DOUBT_OF_NO_ROLE if find != "figure" else 1.0)
    for name in names if pointing else ():
        _point_at(name.positions, tagging, features, pointing, SEARCH in doing)
    for at, word in enumerate(features.message.words) if pointing else ():
        is_paired = features.message.word(at + 1) == "and"
        if word in ("that", "this") and is_paired and pointing[0] in tagging.roles[at + 2 : at + 4]:
            tagging.fix(at, pointing[0])  # "That and the Bosch".
    if {"remove", "choose"}.issubset(doing) and "take" not in tagging.roles:
        for slot in tagging.slots("option", "want"):  # "Swap it for the large".
            if features.message.words[max(slot.start - 2, 0) : slot.start] == ["for", "the"]:
                tagging.unify(range(slot.start - 1, slot.end), ("take",))
    if not {"choose", "amend"}.isdisjoint(doing):
        _settle_lines(tagging, features.message, names)
    if SEARCH in doing:
        for at in (at for code in codes for at in code.positions):
            if tagging.roles[at] not in ("not", *POINTING):
                tagging.fix(at, "want")
        for slot in () if pointing else tagging.slots("this", "take"):  # A name to search for.
            for at in slot.positions:
                if features.finds[at] != "place" and features.message.is_telling(at):
                    tagging.fix(at, "want")
        negation.settle(tagging, features.message, is_a_change="change" in doing)
        for at, word in enumerate(features.message.words):
            if word == "day" and features.message.has(at - 1, "RELATIVE"):  # "Father's Day".
                tagging.fix(at - 1, "who")
            elif tagging.roles[at] == "want" and features.message.has(at, "LOW"):
                tagging.fix(at, "price")  # "Affordable" is no word to look for.
        _find_item(tagging, features)
        for _, start, end in tagging.slots("item") if features.clues.setting != "start" else ():
            is_singular = not features.message.words[start].endswith("s")
            if is_singular and features.message.word(end) == "size":  # "Shoe size 8".
                tagging.fix(start, OUTSIDE)
        if features.clues.setting != "start":
            negation.refuse_phrases(tagging, features.message)
        for slot in tagging.slots("item") if "change" in doing else ():
            is_shown = "w" not in features.clues.marks[slot.start]
            if is_shown and tagging.roles[slot.start - 1 : slot.start] == ["not"]:
                tagging.fix(slot.start, "not")  # "Why is it all coffee makers?"


def _settle_lines(tagging: Tagging, message: Message, names: Sequence[Name]) -> None:
    """What follows a quantity is no product in "three pairs", or in "the Tarn, one green"."""
    roles, named = tagging.roles, {at for name in names for at in name.positions}
    for at, pair in enumerate(pairwise(message.words), 1):
        if pair == ("a", "second") and message.has(at + 1, "CONTAINER", "ONE"):
            for each, role in enumerate((OUTSIDE, "qty", OUTSIDE), at - 1):
                tagging.fix(each, role)
        elif pair[0].isalpha() and message.has(at - 1, "NUMERAL") and roles[at - 1] == "option":
            is_a_count = message.has(at, "COLOR", "LETTERED") and pair[0] != "one"  # "Two small".
            tagging.fix(at - 1, "qty" if is_a_count else "option")
    for place, (_, start, end) in enumerate(tagging.slots("take")):
        is_counted, is_one_word = roles[start - 1 : start] == ["qty"], end == start + 1
        is_a_figure = message.words[start].isdecimal() and start not in named
        if is_counted and message.has(start, "CONTAINER") and (place or not is_one_word):
            tagging.fix(start, OUTSIDE)
        elif (is_counted and is_one_word and place and message.has(start, "COLOR", "LETTERED")) or (
            is_one_word and is_a_figure and float(message.words[start]) > _LAST_PLACE
        ):
            tagging.fix(start, "option")


def _point_at(
    name: range, tagging: Tagging, features: Features, pointing: Sequence[str], is_searching: bool
) -> None:
    """A name in view is one reference, whether the tagger found part of it or none."""
    message, roles = features.message, tagging.roles
    role = next((roles[at] for at in name if roles[at] in POINTING), "")
    if not (role or _is_a_reference(name, tagging, features, pointing[0], is_searching)):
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
            tagging.fix(at, role or pointing[0])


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


def _find_item(tagging: Tagging, features: Features) -> None:
    """A noun that the catalog is sure of is likelier to be the thing asked for."""
    message, roles, marks = features.message, tagging.roles, features.clues.marks
    nouns = [at for at, mark in enumerate(marks) if "t" in mark and _ends_a_phrase(at, message)]
    heads = [at for at, role in enumerate(roles) if role == "item"]
    for at in set(heads).intersection(nouns):
        tagging.unify(range(at, at + 1), doubt=_DOUBT_OF_NO_ROLE)
    goods = (at for at in heads if "t" in marks[at] or message.has(at, "goods", "CATEGORY"))
    if any(not message.has(at - 1, "OWNER") for at in goods):
        return
    for at in reversed(nouns):
        is_qualified = roles[at] == "not" and roles[at - 1 : at] == ["not"]  # "No wool socks".
        is_open = roles[at] in ("want", "must", "maybe", OUTSIDE)
        opener = at - 1 - message.is_content(at - 1)
        is_asked_for = message.has(opener, "ARTICLE") and message.word(opener) != "the"
        is_likely = is_asked_for or tagging.chance(at, *WANTING) > _DOUBT_OF_NO_ROLE
        if is_qualified or (is_open and is_likely and not is_attached(at, message)):
            for head in heads:
                tagging.fix(head, OUTSIDE if message.has(head - 1, "OWNER") else "want")
            if message.has(at, "TRAILER"):
                tagging.fix(at - 1, "want")
            tagging.fix(at, "item")
            return


def _ends_a_phrase(at: int, message: Message) -> bool:
    return not message.is_telling(at + 1) or not message.has(at + 1, "goods", "CATEGORY", "part")


def is_attached(at: int, message: Message) -> bool:
    """Whether a noun hangs from "my", "with" or "for", as what is owned or a part does."""
    small = (each for each in message.before(at, 5) if message.has(each, "FUNCTION"))
    anchor = next((each for each in small if not message.has(each, "ARTICLE", "CONNECTIVE")), -1)
    return message.has(anchor, "OWNER", "COMPANION", "LINK") and not message.has(
        anchor, "WANT", "NEXT"
    )


def _runs(finds: Sequence[str]) -> Iterator[tuple[str, range]]:
    start = 0
    for find, run in groupby(finds):
        end = start + len(list(run))
        if find:
            yield find, range(start, end)
        start = end
