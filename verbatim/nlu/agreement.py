"""Making the tagger's roles agree with what the rules and the catalog are sure of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from verbatim.nlu import negation
from verbatim.nlu.entities.entity import Entity
from verbatim.nlu.message import CLAUSE_MARKS, DEGREES, Message
from verbatim.nlu.model.features import OUTSIDE, Features
from verbatim.nlu.model.parser import POINTING, SEARCH, WANTING, Tagging
from verbatim.nlu.naming import Name
from verbatim.nlu.pointing import POINTED_BY, settle_references

# What a rule finds is seldom there for nothing, so having no role counts for less.
_DOUBT_OF_NO_ROLE = 0.15
_WAIVABLE = ("brand", "size", "color", "colour", "material", "price")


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
    if pointing:
        settle_references(tagging, features, doing, names)
    if SEARCH in doing:
        _settle_search(tagging, features, doing, codes)


def _settle_search(
    tagging: Tagging, features: Features, doing: Sequence[str], codes: Sequence[Entity]
) -> None:
    message, is_pointing = features.message, not POINTED_BY.keys().isdisjoint(doing)
    for at in (at for code in codes for at in code.positions):
        if tagging.roles[at] not in ("not", *POINTING):
            tagging.fix(at, "want")
    for slot in () if is_pointing else tagging.slots("this", "take"):  # A name to search for.
        for at in slot.positions:
            if features.finds[at] != "place" and message.is_telling(at):
                tagging.fix(at, "want")
    negation.settle(tagging, message)
    for at, word in enumerate(message.words):
        if word == "day" and message.has(at - 1, "RELATIVE"):  # "Father's Day".
            tagging.fix(at - 1, "who")
        elif word in _WAIVABLE and message.has(at + 1, "WAIVE"):
            tagging.fix(at, "drop")
        elif word in _WAIVABLE and message.word(at - 1) == "any":
            is_over = message.word(at + 1) in (*CLAUSE_MARKS, "without", "with")
            tagging.fix(at, "drop" if is_over else tagging.roles[at])
        elif message.has(at, "NUMERAL") and "waist" in map(message.word, (at - 1, at + 1)):
            tagging.fix(at, "size" if tagging.roles[at] == "want" else tagging.roles[at])
        elif _is_a_worn_size(at, message) and tagging.roles[at] == "who":
            tagging.fix(at, "size")
        elif message.has(at, {"want": "LOW", "not": "HIGH"}.get(tagging.roles[at], "")):
            tagging.fix(at, "price")  # "Affordable" is no word to look for.
        elif tagging.roles[at] == OUTSIDE and _opens_with_a_quality(at, message):
            tagging.unify(range(at - 1, at + 1), ("want",))
    _find_item(tagging, features)
    for _, start, _ in tagging.slots("item"):  # "Mens tees" tells no story.
        if message.has(start - 1, "WEARER") and tagging.roles[start - 1] in (OUTSIDE, "who"):
            tagging.unify(range(start - 1, start), ("want", "who"))
    _find_alternatives(tagging, message)
    for _, start, end in tagging.slots("not"):  # "Those are board games" asks for no games.
        is_of_an_item = tagging.roles[end : end + 1] == ["item"]
        if is_of_an_item and message.word(start - 1) in ("are", "theyre"):
            tagging.fix(end, "not")
    for _, start, end in tagging.slots("item") if features.clues.setting != "start" else ():
        is_singular = not message.words[start].endswith("s")
        if is_singular and message.word(end) == "size":  # "Shoe size 8".
            tagging.fix(start, OUTSIDE)
        elif message.is_stand_in(end):
            tagging.fix(end - 1, "want")


def _opens_with_a_quality(at: int, message: Message) -> bool:
    """As the sentence "Big screen, as his eyes are poor" does."""
    is_first = at > 0 and message.word(at - 2) in CLAUSE_MARKS
    return is_first and message.has(at - 1, "ADJECTIVE") and message.has(at, "part", "spec")


def _is_a_worn_size(at: int, message: Message) -> bool:
    """Nobody gives an age as "I'm an 11"."""
    is_last = message.word(at + 1) in CLAUSE_MARKS
    return is_last and message.has(at, "NUMERAL") and message.word(at - 1) in ("a", "an")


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
        is_one_name = any(start < at < end for start, end, _ in message.concepts)  # "No tank tops".
        is_qualified &= message.word(at - 1) != "non" and not is_one_name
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


def _find_alternatives(tagging: Tagging, message: Message) -> None:
    """What "or" joins to the thing asked for is another: "a kettle or a small urn"."""
    roles = tagging.roles
    for joint in (at for at, word in enumerate(message.words) if word == "or" and at):
        start = joint + 1 + message.has(joint + 1, "ARTICLE")
        ends = joint - 1, next(at for at in count(start) if not message.is_telling(at)) - 1
        before = joint - 1 - (message.has(joint - 1, "TRAILER") and joint > 1)
        if ends[1] < start or (roles[before] == "item") == (roles[ends[1]] == "item"):
            continue
        other = ends[roles[before] == "item"]
        # In "cotton or linen shirts", the noun is of both.
        is_a_noun = other > joint or start > joint + 1
        is_a_noun |= ends[1] == start and message.words[other].endswith("s")
        is_a_value = message.has(other, "COLOR", "MATERIAL", "FEATURE", "RELATIVE", *DEGREES)
        if (
            is_a_noun
            and not is_a_value
            and message.is_telling(other)
            and roles[other] in ("want", OUTSIDE)
        ):
            tagging.fix(other, "item")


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
