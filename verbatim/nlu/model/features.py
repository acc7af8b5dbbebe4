"""What the intent classifier and the slot tagger see of a message."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from verbatim.nlu.entities.amounts import amounts
from verbatim.nlu.entities.positions import extremes, positions
from verbatim.nlu.message import CLAUSE_MARKS, Message

OUTSIDE = "none"
"""The role of grammar, courtesy and story."""

_SCOPES = frozenset((
    "REJECT", "EXCEPT", "SWAP", "ISNT", "DENY", "VETO", "WITHDRAW", "WAIVE", "DISCARD", "WANT",
    "INSIST", "HEDGE", "CHANGE", "NEXT", "CHOOSE", "LIKE", "OWNING", "ALLERGY", "SPENT", "MONEY",
    "SORT", "PAUSE", "WH", "PRAISE", "LACKING", "TRADE", "PREFERRING", "COMPARE", "ALLOWING",
))  # fmt: skip
"""Cues that bear on words at a distance."""
NEGATIVE = frozenset((
    "REJECT", "EXCEPT", "SWAP", "ISNT", "DENY", "VETO", "WITHDRAW", "WAIVE", "DISCARD", "ALLERGY",
    "LACKING", "TRADE", "NEGATOR", "disliking",
))  # fmt: skip
_BLANKS = ("_", "#", "@")
_JOINTS = (",", "or", "and", "nor", "/", "the")
_PRONOUNS = ("it", "that", "this", "these", "those", "them", "they")
_THINGS = frozenset(("place", "title", "extreme", "it", "t", "p", "h", "s", "b"))
_IN_VIEW = "sfb"
_PLAIN = frozenset(("", "PHRASE", "WORD", "FUNCTION", "MARK", "CHATTER"))
_LENGTHS = (0, 1, 2, 3, 4, 5, 5, 7, 7, 7, 10, 10, 10, 10, 14, 14, 14, 14, 14, 14, 20)


class Clues(NamedTuple):
    """What the catalog and the conversation add to the words.

    Each word's marks are letters, in order. The word is:

        t  a product type here           p  part of a name that tells products in view apart
        k  in many titles or details     s  part of one that fits a single product on the page
        u  in no listing                 f  part of one that fits a product just talked about
        w  in a wish that stands         b  part of one that fits something in the basket
        h  in a title with all the rest  n  part of a product's whole name
    """

    setting: str
    marks: Sequence[str]


class Features:
    def __init__(self, message: Message, clues: Clues) -> None:
        self.message, self.clues = message, clues
        self.finds = _finds(message, clues.marks)
        self._words = ["/" if word == "\n" else word for word in message.words]
        # A word's kind is its most telling class. Small words stand for themselves.
        self._kinds = [
            word if classes[-1] in ("FUNCTION", "MARK") else classes[0]
            for word, classes in zip(self._words, message.classes, strict=True)
        ]
        self._lexical = [
            next(filter(str.islower, classes), kind)
            for kind, classes in zip(self._kinds, message.classes, strict=True)
        ]
        # Grammar, with a blank for each word that could be for sale or describe what is.
        self._frame = [
            _in_frame(word, classes, find)
            for word, classes, find in zip(self._words, message.classes, self.finds, strict=True)
        ]

    def of_message(self) -> set[str]:
        words, kinds, (setting, marks) = self._words, self._kinds, self.clues
        length = _LENGTHS[min(len(words), len(_LENGTHS) - 1)]
        frame = ["^", *(b for a, b in pairwise(["", *self._frame]) if b != a), "$"]
        found = {"bias", f"in {setting}", f"length {length}", f"in {setting} {length}"}
        found.update([f"w {term}" for term in self.message.terms if term != "\n"])
        found.update([f"pre {word[:4]}" for word in words if len(word) > 4])
        found.update([f"ww {a} {b}" for a, b in pairwise(["^", *words, "$"])])
        found.update([f"gg {a} {b}" for a, b in pairwise(["^", *self._lexical, "$"])])
        found.update([f"fff {a} {b} {c}" for a, b, c in zip(frame, frame[1:], frame[2:])])  # noqa: B905
        classes = {each for classes in self.message.classes for each in classes}
        classes.update(self.finds)
        found.update([f"c {each}" for each in classes])
        found.update([f"c {each} {setting}" for each in classes])
        # What a cue does depends on whether the message points at a product or names goods.
        things = {
            "it" if word in _PRONOUNS else find
            for word, find in zip(words, self.finds, strict=True)
        }
        things.update(*marks)
        found.update([f"c {cue} & {each}" for cue in classes - _PLAIN for each in things & _THINGS])
        found.update([f"first {word} & {each}" for word in words[:1] for each in things & _THINGS])
        around = zip(["^", *self._frame], [*self._frame[1:], "$"], kinds, marks, strict=False)
        for before, after, kind, mark in around:
            for letter in mark:
                found.update((f"m {letter}", f"m {letter} {before}", f"m {letter} in {setting}"))
                if letter in _IN_VIEW:
                    found.update((f"m+ {letter} {after}", f"mk {letter} {kind} {length < 4}"))
        if len(frame) <= 7:
            found.add(f"all {' '.join(frame)}")
        return found

    def of_words(self, intents: Sequence[str], roles: Sequence[str]) -> Iterator[list[str]]:
        """Those of each word in turn, or none for a clause mark.

        The caller adds each word's role to `roles` before it asks for the next.
        """
        classes, count = self.message.classes, len(self._words)
        words, kinds = ["^", "^", *self._words, "$", "$"], ["^", *self._kinds]
        marks, frame, lexical = ["", *self.clues.marks, ""], self._frame, ["^", *self._lexical, "$"]
        lefts, rights = _anchors(frame), _anchors(frame[::-1])[::-1]
        scopes = list(map(_scope, classes))
        behind, ahead = _carried(scopes, frame), _carried(scopes[::-1], frame[::-1])[::-1]
        doing, last, has_item = " ".join(intents), OUTSIDE, False
        revising = " ".join(each for each in intents if each in ("change", "lasting"))
        listed = joint = ""  # The kind of the last word with a role, while a list may go on.
        negator, gap = "", -1  # The last one in this clause, and the blanks since.
        negations, asks, moods = 0, _in_a_question(self.message), _moods(self.message)
        opener = governor = ""  # The clause's first word, and its last blank that grammar follows.
        for at in range(count):
            previous = roles[at - 1] if at else "^"
            if previous != OUTSIDE:
                last, has_item = previous, has_item or previous == "item"
                listed, joint = kinds[at], ""
            elif words[at + 1] in _JOINTS and listed:
                joint = words[at + 1]
            else:
                listed = ""
            w2, w1, word, v1, v2 = words[at : at + 5]
            if word in CLAUSE_MARKS or word == "/":
                negator, gap, negations, opener, governor = "", -1, 0, "", ""
                yield []
                continue
            opener = opener or frame[at]
            kind, own, find = kinds[at + 1], lexical[at + 1], self.finds[at]
            blank = frame[at] if frame[at] in _BLANKS else "g"
            runs_on = frame[at + 1 : at + 2] == ["_"]
            left, right, mark = lefts[at], rights[at], marks[at + 1]
            found = [
                f"w {word}", f"suf {word[-3:]}", f"w- {w1}", f"w+ {v1}",
                f"ww+ {word} {v1}", f"w-- {w2} {w1}", f"w++ {v1} {v2}",
                f"g- {lexical[at]} {own}", f"g+ {own} {lexical[at + 2]}",
                f"gz {own} {right}",
                f"a {blank} {left}", f"az {blank} {left} {right}",
                f"s- {blank} {behind[at]}", f"s+ {blank} {ahead[at]}",
                f"ss {blank} {behind[at]} {ahead[at]}",
                f"r {previous} {kind}", f"rf {previous} {blank} {runs_on}",
                f"rr {last} {blank} {left}", f"i {has_item} {blank} {mark} {marks[at + 2]}",
                f"e {find} {previous}",
                f"l {last} {joint} {listed == kind} {blank}" if listed else "l",
                f"mr {previous} {'p' in mark} {'p' in marks[at]}",
                f"m {mark} {doing}", f"in {self.clues.setting} {blank} {mark} {runs_on}",
            ]  # fmt: skip
            found += [f"c {each}" for each in classes[at]]
            for intent in intents:
                found += f"e {find} {intent}", f"da {intent} {blank} {left}"
            for letter in mark:
                found += [f"mm {letter} {each}" for each in intents]
            if listed and joint:
                found.append(f"ll {last} {joint} {right} {blank}")
            if blank != "g":
                before, after = frame[max(at - 3, 0) : at], frame[at + 1 : at + 4]
                found += f"f- {' '.join(before)}", f"f+ {' '.join(after)}"
                found += f"n {gap} {revising}", f"nw {gap} {negator}"
                found += f"nn {min(negations, 2)} {negator}", f"nq {gap < 0} {asks[at]}"
                found += f"o {opener} {find or blank}", f"v {governor} {gap < 0}"
                found += f"ns {moods[at]} {revising}", f"nsq {moods[at]} {asks[at]} {left}"
                governor = governor if runs_on else word
            yield found
            if not NEGATIVE.isdisjoint(classes[at]):
                negations += negator != w1 or "PHRASE" not in classes[at]
                negator, gap = word, 0
            elif negator and blank == "_":
                gap = min(gap + 1, 2)


def _in_a_question(message: Message) -> list[bool]:
    return [message.word(each.stop - 1) == "?" for each in message.sentences for _ in each]


def _moods(message: Message) -> list[str]:
    """For each word, whether its own sentence has a negative cue before it, and one after it."""
    moods = []
    for sentence in message.sentences:
        cues = [at for at in sentence if not NEGATIVE.isdisjoint(message.classes[at])]
        first, last = (cues[0], cues[-1]) if cues else (sentence.stop, -1)
        moods += ["<" * (first < at) + ">" * (at < last) for at in sentence]
    return moods


def _finds(message: Message, marks: Sequence[str]) -> list[str]:
    """For each word, the kind of amount or position that the rules find it to be part of."""
    finds = [""] * len(message)
    for amount in amounts(message, {}, ()):
        kind = "sum" if amount.currency else "measure" if amount.unit or amount.name else "figure"
        finds[amount.start : amount.end] = [kind + "<" * (not amount.is_exact)] * (
            amount.end - amount.start
        )
    for kind, find in (("extreme", extremes), ("place", positions)):
        for run in find(message):
            finds[run.start : run.stop] = [kind] * len(run)
    for start in (at for at, word in enumerate(message.words) if word == "the"):
        end = start + 1
        while message.is_telling(end):
            end += 1
        is_in_view = any("p" in mark for mark in marks[start:end])
        if is_in_view and message.word(end) in ("one", "ones"):  # "The glass ones".
            finds[start : end + 1] = ["place"] * (end + 1 - start)
    return ["title" if "n" in mark else find for find, mark in zip(finds, marks, strict=True)]


def _in_frame(word: str, classes: Sequence[str], find: str) -> str:
    if find in ("place", "title"):
        return "@"
    if "NUMERAL" in classes and word != "one":
        return "#"
    is_grammar = classes[-1] in ("FUNCTION", "MARK") or not _SCOPES.isdisjoint(classes)
    return word if is_grammar else "_"


def _anchors(frame: Sequence[str]) -> list[str]:
    """For each word, the nearest word of grammar before it, articles aside."""
    anchors, nearest = [], "^"
    for word in frame:
        anchors.append(nearest)
        nearest = nearest if word in ("_", "#", "a", "an") else word
    return anchors


def _carried(scopes: Sequence[str], frame: Sequence[str]) -> list[str]:
    """For each word, the nearest cue before it in its sentence, and what has come between them."""
    carried, cue, since = [], "", ""
    for scope, word in zip(scopes, frame, strict=True):
        carried.append(cue + since)
        if scope or (word in CLAUSE_MARKS and word != ","):
            cue, since = scope, ""
        elif word == "," or (word in _BLANKS and not since):
            since = word
    return carried


def _scope(classes: Sequence[str]) -> str:
    """A cue of several words is surer than one of a single word."""
    cue = next(filter(_SCOPES.__contains__, classes), "")
    return f"{cue}+" if cue and "PHRASE" in classes else cue
