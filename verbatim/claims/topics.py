"""What a question or a passage is about: its weight, its care, its warranty."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from configparser import ConfigParser
from pathlib import Path
from typing import NamedTuple

from verbatim.lazy import remembered
from verbatim.text.phrases import Phrases
from verbatim.text.vocabulary import Vocabulary
from verbatim.text.vocabulary_files import items

_FILE = Path(__file__).with_name("data") / "topics.ini"
_ENDINGS = ("ing", "ings", "ed")


class Topic(NamedTuple):
    name: str
    """As a reply would say it."""
    dimensions: frozenset[str]
    near: frozenset[str]
    """The topics that often hold the answer too."""
    form: re.Pattern[str] | None = None
    """How a direct answer is written, as "2-4 players" is."""


class Mention(NamedTuple):
    topic: Topic
    positions: frozenset[int]
    is_named: bool
    """Whether the words are a name of the topic, and not just a sign of it."""


class _Cue(NamedTuple):
    topic: Topic
    phrases: list[str]
    is_name: bool
    needs_ending: bool
    """Whether it is one word with an ending that matters: "settings" has the stem of "set"."""


class Cues:
    """The phrases that show the topics of one kind of text."""

    def __init__(self, cues: Sequence[_Cue], term: Callable[[str], str]) -> None:
        self._term = term
        self._by_first: dict[str, list[_Cue]] = defaultdict(list)
        for cue in cues:
            self._by_first[cue.phrases[0]].append(cue)
        self._phrases = Phrases({phrase: phrase for cue in cues for phrase in cue.phrases})

    def mentions(self, words: Sequence[str]) -> list[Mention]:
        """In order, without those that lie inside a longer one."""
        found = list(self._every(words))
        return [one for one in found if not any(one.positions < two.positions for two in found)]

    def _every(self, words: Sequence[str]) -> Iterator[Mention]:
        spans: dict[str, range] = {}
        for start, end, phrase in self._phrases.every(list(map(self._term, words))):
            spans.setdefault(phrase, range(start, end))
        for phrase, span in spans.items():
            has_ending = words[span.start].endswith(_ENDINGS)
            for topic, phrases, is_name, needs_ending in self._by_first.get(phrase, ()):
                if all(each in spans for each in phrases) and (has_ending or not needs_ending):
                    positions = frozenset(at for each in phrases for at in spans[each])
                    yield Mention(topic, positions, is_name)


class Topics(NamedTuple):
    in_questions: Cues
    in_listings: Cues
    named: dict[str, Topic]


@remembered(1)
def topics_of(vocabulary: Vocabulary) -> Topics:
    pack = ConfigParser(interpolation=None)
    pack.read(_FILE, encoding="utf-8")
    lists = {name: {k: items(v) for k, v in pack[name].items()} for name in pack.sections()}
    forms = {n: re.compile(pack[n]["form"], re.IGNORECASE) for n in lists if "form" in lists[n]}
    named = {
        name: Topic(
            name, frozenset(own.get("units", ())), frozenset(own.get("near", ())), forms.get(name)
        )
        for name, own in lists.items()
    }

    def cue(topic: Topic, text: str, is_name: bool) -> _Cue:
        phrases = list(map(vocabulary.normaliser.key, text.split("+")))
        return _Cue(topic, phrases, is_name, text.isalpha() and text.endswith(_ENDINGS))

    def cues(*kinds: str) -> Cues:
        found = [
            cue(named[name], text, kind == "names")
            for name, own in lists.items()
            for kind in kinds
            for text in own.get(kind, ())
        ]
        return Cues(found, vocabulary.normaliser.term)

    return Topics(cues("names", "asked"), cues("names", "said"), named)
