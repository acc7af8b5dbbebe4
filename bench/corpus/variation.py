"""Each line of the corpus as it might come up in some shop.

The corpus has no catalog, so what one would know of each word is drawn at random, given the
word's role. Slots swap their words, so that the models learn the phrasing and not the goods.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import groupby
from random import Random
from typing import Generic, TypeVar

from bench.corpus import SETTINGS, Example
from verbatim.nlu.message import Message
from verbatim.nlu.model.features import OUTSIDE, Clues, Features
from verbatim.nlu.model.parser import POINTING
from verbatim.text.tokens import APART, Token
from verbatim.text.vocabulary import Vocabulary

_SWAPPED = {
    **dict.fromkeys(("want", "must", "maybe", "not", "drop"), "quality"),
    **{role: role for role in ("item", "allergen", "option", "qty", "who", "size")},
}
_POSITIONS = ("ORDINAL", "NUMERAL", "ONE", "SUPERLATIVE", "COMPARATIVE")
_IN_ANY_SETTING = {"search", "greet", "thanks", "bye", "remark", "handoff", "offtopic", "restart"}
_SEARCHING = {"search", "gift", "lasting", "change"}
_LONGEST_JOINED, _LONGEST_PART = 40, 10
_AFTER_A_CHOICE = [(each, False) for each in (("basket",), ("handoff",), ("next", "search"))]
_BESIDE = {
    ("choose",): [
        *_AFTER_A_CHOICE,
        *((each, True) for each in (("reject",), ("remove",), ("remark",))),
        (("bye",), False),
    ],
    ("amend",): _AFTER_A_CHOICE,
    ("remove",): [*_AFTER_A_CHOICE, (("bye",), False)],
    ("empty",): [(("bye",), False), (("next", "search"), False), (("remark",), True)],
    ("ask",): [
        *((each, True) for each in (("shrug",), ("remark",), ("search",))),
        (("handoff",), False),
    ],
}
"""What else a message may do, and whether that comes first."""
_COURTESIES = {"greet", "thanks", "yes"}
_JOINED, _FOLLOWED, _TOLD, _BARE, _UNSEEN = 0.35, 0.3, 0.15, 0.15, 0.15
_IN_VIEW = {OUTSIDE: 0.03, "not": 0.35, "option": 0.35, "price": 0.02, "qty": 0.0, "sort": 0.02}
_LAST_PLACE = 12
_CUED_BY = {"not": {"reject", "except"}, "drop": {"withdraw"}, "must": {"insist"}}
_OWN_SENSE, _RECUED = {"lasting", "allergy"}, 0.25
_WISHED = {"drop": 0.6, "not": 0.15, "item": 0.2, "want": 0.15, **dict.fromkeys(POINTING, 0.2)}


_T = TypeVar("_T")


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


class Pool(Generic[_T]):
    """Things to draw from by consistent hashing, so that adding one changes few draws."""

    def __init__(self, things: Sequence[_T]) -> None:
        copies, self._ring = Counter[str](), dict[int, _T]()
        for thing in things:
            copies[name := repr(thing)] += 1
            self._ring[hashed(f"{copies[name]} {name}")] = thing
        self._points = sorted(self._ring)

    def draw(self, random: Random) -> _T:
        return self._ring[self._points[bisect(self._points, random.getrandbits(64)) - 1]]


class Variation:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random, self._examples = random, Pool(examples)
        self._vocabulary = Vocabulary.load()
        fillers: dict[str, list[list[Token]]] = defaultdict(list)
        said, sold, described = Counter[str](), Counter[str](), Counter[str]()
        self._said, self._described = said, described
        for example in examples:
            for role, tokens in _runs(example):
                terms = [self._vocabulary.normaliser.term(token.text) for token in tokens]
                said.update(terms)
                sold.update(terms * (role == "item"))
                described.update(terms * (role in ("item", "want", "not")))
                if role in _SWAPPED and len(tokens) <= 2:
                    fillers[_SWAPPED[role]].append(tokens)
        self._fillers = {kind: Pool(each) for kind, each in fillers.items()}
        doing: dict[tuple[str, ...], list[Example]] = defaultdict(list)
        for example in examples:
            if len(example.tokens) <= _LONGEST_PART and example.setting != "start":
                doing[example.intents].append(example)
        self._doing = {intents: Pool(each) for intents, each in doing.items()}
        self._stories = Pool([story for example in examples for story in _stories(example)])
        self._goods = {term for term, count in sold.items() if count >= said[term] / 10}

    def varied(self, example: Example) -> Example:
        """With other words in some slots, and perhaps no closing mark or in another setting."""
        random, tokens, roles = self._random, [], []
        if random.random() < _JOINED:
            example = self._joined(example, self._examples.draw(random))
        elif example.intents in _BESIDE and random.random() < _FOLLOWED:
            example = self._with_another_act(example)
        if "item" in example.roles and random.random() < _BARE:
            example = _as_a_query(example)
        elif "search" in example.intents and random.random() < _TOLD:
            pair = [example, self._stories.draw(random)._replace(setting=example.setting)]
            example = self._joined(*random.sample(pair, 2))
        swapping = random.choice((0.0, 0.0, 0.5))
        for role, run in _runs(example):
            if role in _SWAPPED and len(run) <= 2 and random.random() < swapping:
                first, *rest = self._fillers[_SWAPPED[role]].draw(random)
                run = [Token(first.text, APART), *rest]
                if role in ("item", "want", "not", "allergen") and random.random() < _UNSEEN:
                    run[-1] = Token(f"{run[-1].text[::-1]}q", APART)
            if role in _CUED_BY and random.random() < _RECUED:
                tokens, roles = self._with_another_cue(tokens, roles, _CUED_BY[role])
            tokens += run
            roles += [role] * len(run)
        if len(tokens) > 1 and tokens[-1].text in ".?!" and random.random() < 0.3:
            tokens, roles = tokens[:-1], roles[:-1]
        elif tokens[-1].text.isalnum() and random.random() < 0.15:
            tokens, roles = [*tokens, Token(".", APART)], [*roles, OUTSIDE]
        return example._replace(tokens=tokens, roles=roles, setting=self._setting(example))

    def features(self, example: Example) -> Features:
        message, unlisted = Message(example.tokens, self._vocabulary), self._random.random()
        marks = [self._marks(message, at, example, unlisted) for at in range(len(message))]
        _mark_query(marks, message, example.roles, self._random, unlisted)
        if example.setting != "start":
            _mark_names(marks, message, example, self._random)
        return Features(message, Clues(example.setting, ["".join(sorted(m)) for m in marks]))

    def _with_another_cue(
        self, tokens: list[Token], roles: list[str], kinds: set[str]
    ) -> tuple[list[Token], list[str]]:
        """If these end in a cue of these kinds alone, any other such cue takes its place."""
        grammar, words = self._vocabulary.grammar, [token.text for token in tokens]
        for start, end, meanings in grammar.scan(words):
            is_last = end == len(words) and set(roles[start:]) == {OUTSIDE}
            if is_last and kinds.intersection(meanings) and _OWN_SENSE.isdisjoint(meanings):
                others = [p for p, own in grammar.meanings.items() if kinds.issuperset(own)]
                cue = [Token(word, APART) for word in self._random.choice(others).split()]
                return tokens[:start] + cue, roles[:start] + [OUTSIDE] * len(cue)
        return tokens, roles

    def _with_another_act(self, example: Example) -> Example:
        intents, is_first = self._random.choice(_BESIDE[example.intents])
        other = self._doing[intents].draw(self._random)._replace(setting=example.setting)
        first, second = (other, example) if is_first else (example, other)
        stop = [Token(self._random.choice(",.."), APART)] * first.tokens[-1].text.isalnum()
        roles = first.roles + [OUTSIDE] * len(stop) + second.roles
        both = tuple(sorted({*example.intents, *intents} - {"remark", "shrug"}))
        return Example(example.setting, both, first.tokens + stop + second.tokens, roles, "")

    def _joined(self, first: Example, second: Example) -> Example:
        """Two messages as one, if they make sense together."""
        intents, pair = {*first.intents, *second.intents}, (first, second)
        is_one_search = intents <= _SEARCHING and not all("item" in each.roles for each in pair)
        has_a_courtesy = any(_COURTESIES.issuperset(each.intents) for each in pair)
        is_apt = not intents <= _COURTESIES and (is_one_search or has_a_courtesy)
        if not is_apt or len(first.tokens) + len(second.tokens) > _LONGEST_JOINED:
            return first
        joint = [Token(self._random.choice(",."), APART)] * first.tokens[-1].text.isalnum()
        setting = second.setting if _COURTESIES.issuperset(first.intents) else first.setting
        roles = first.roles + [OUTSIDE] * len(joint) + second.roles
        return Example(
            setting, tuple(sorted(intents)), first.tokens + joint + second.tokens, roles, ""
        )

    def _setting(self, example: Example) -> str:
        """Most things can be said at most times, and a page usually comes with a question."""
        random, setting = self._random, example.setting
        is_answer = setting == "question" and "item" not in example.roles
        if _IN_ANY_SETTING.issuperset(example.intents) and not is_answer:
            settings = SETTINGS if "item" in example.roles or setting == "start" else SETTINGS[1:]
            return random.choice(settings) if random.random() < 0.5 else setting
        is_tied = setting == "basket" and {"amend", "remove"} & {*example.intents}
        named = (
            t.text
            for t, role in zip(example.tokens, example.roles, strict=True)
            if role in POINTING
        )
        is_tied = is_tied and self._vocabulary.function_words.issuperset(named)
        if random.random() < 0.35 and not is_tied:
            return random.choice(SETTINGS[1:3] if is_answer else SETTINGS[1:])
        return setting

    def _marks(self, message: Message, at: int, example: Example, unlisted: float) -> str:
        if not message.is_content(at) or message.has(at, "NUMERAL"):
            return ""
        draw, role = self._random.random, example.roles[at]
        is_name = role in POINTING and not message.has(at, *_POSITIONS)
        is_goods = message.terms[at] in self._goods
        if draw() < unlisted * (0.8 if role == OUTSIDE else 0.02 if is_name else 0.35):
            return "u"
        chances = {"t": 0.6 if role == "item" else 0.4 if is_goods else 0.03}
        chances["k"] = 0.05 + 0.6 * self._share_with_a_role(message.terms[at])
        if role not in (OUTSIDE, "who", "sort", "qty", "price"):
            chances["k"] = 0.25 + 0.6 * chances["k"]
        chances["k"] *= 1 - 0.7 * unlisted
        if example.setting != "start":
            chances["w"] = _WISHED.get(role, 0.08)
            chances["w"] += 0.3 * ("change" in example.intents and role in ("item", "want"))
        found = "".join(letter for letter, chance in chances.items() if draw() < chance)
        return found.replace("tk", "t")

    def _share_with_a_role(self, term: str) -> float:
        return self._described[term] / (self._said[term] + 1)


def _stories(example: Example) -> Iterator[Example]:
    """The sentences of a plain search in which no word has a role."""
    start = 0
    for end, token in enumerate(example.tokens, 1) if example.intents == ("search",) else ():
        if token.text in ".!":
            tokens, roles = example.tokens[start:end], example.roles[start:end]
            if len(tokens) > 1 and set(roles) == {OUTSIDE}:
                yield example._replace(tokens=tokens, roles=roles)
            start = end


def _as_a_query(example: Example) -> Example:
    """Just the thing asked for, with the words before it."""
    start = end = example.roles.index("item") + 1
    while start and example.roles[start - 1] in ("want", "item"):
        start -= 1
    return Example(
        example.setting, ("search",), example.tokens[start:end], example.roles[start:end], ""
    )


def _mark_query(
    marks: list[str], message: Message, roles: Sequence[str], random: Random, unlisted: float
) -> None:
    """A search's words are often all in one title."""
    content = [
        at
        for at in range(len(message))
        if message.is_content(at) and not message.has(at, "NUMERAL")
    ]
    is_a_query = sum(roles[at] == OUTSIDE for at in content) * 3 <= len(content)
    chance = 0.55 if is_a_query else (1 - unlisted) * 0.3 ** len(content)
    if len(message) <= 8 and not any("u" in mark for mark in marks) and random.random() < chance:
        for at in content:
            marks[at] += "h"


def _mark_names(marks: list[str], message: Message, example: Example, random: Random) -> None:
    """A reference nearly always fits what is in view, and other words do so by chance."""
    roles, setting, draw = example.roles, example.setting, random.random
    is_of_the_basket = not {"amend", "remove"}.isdisjoint(example.intents)
    for role, run in groupby(range(len(roles)), roles.__getitem__):
        places = list(run)
        words = [at for at in places if message.is_content(at) and "u" not in marks[at]]
        words = [
            at for at in words if not message.has(at, *_POSITIONS) or _is_a_figure(message, at)
        ]
        is_a_name = role in POINTING
        for name in [words] if is_a_name else [[at] for at in words]:
            if draw() < (0.9 if is_a_name else _IN_VIEW.get(role, 0.2)):
                in_basket = 0.8 if is_a_name and is_of_the_basket else 0.15 * (setting == "basket")
                chances = {
                    "s": 0.8 if is_a_name else 0.35,
                    "f": (setting in ("focus", "basket")) * (0.55 if is_a_name else 0.15),
                    "b": max(in_basket, 0.02),
                }
                letters = "".join(letter for letter, chance in chances.items() if draw() < chance)
                for at in name:
                    marks[at] += f"p{letters}"
        is_pointed = message.words[places[0]] == "the" or len(words) > 2
        if is_a_name and is_pointed and draw() < 0.25 * len(words):
            for at in places:
                marks[at] += "n"


def _is_a_figure(message: Message, at: int) -> bool:
    """Such as a price or a model's number, and not a place on the page."""
    return message.words[at].isdigit() and int(message.words[at]) > _LAST_PLACE


def _runs(example: Example) -> Iterator[tuple[str, list[Token]]]:
    for role, run in groupby(zip(example.roles, example.tokens, strict=True), lambda each: each[0]):
        yield role, [token for _, token in run]
