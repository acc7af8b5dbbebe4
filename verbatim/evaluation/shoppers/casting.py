"""Give each session a shopper: what they know of the target, and in what order they tell it.

A shopper knows the kind of thing, who it is for, and up to six clues. In an override session they
open with a wish that the listing doesn't bear out, and take it back on turn 3. What they say
depends only on the catalog, the seed, the sample id, the scenario and the target.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from verbatim import Index, Product
from verbatim.evaluation.records import Fact, Record, Shopper
from verbatim.evaluation.shoppers.clues import Clue, clues_to
from verbatim.evaluation.shoppers.naming import Usage
from verbatim.evaluation.shoppers.speaker import Speaker
from verbatim.evaluation.shoppers.wordlists import meanings


class _Topic(NamedTuple):
    attribute: str
    """The question that draws it out."""
    salience: float
    """How readily it comes to mind, beside the others."""
    most: int = 1


_TOPICS = {
    "term": _Topic("style", 5, most=3),
    "style": _Topic("style", 4, most=2),
    "color": _Topic("color", 4),
    "material": _Topic("material", 3),
    "quality": _Topic("feature", 2, most=2),
    "part": _Topic("feature", 1.5, most=2),
    "spec": _Topic("feature", 1.5, most=2),
    "use": _Topic("use_case", 1.5),
    "budget": _Topic("budget", 2),
    "size": _Topic("size", 1),
    "brand": _Topic("brand", 0.5),
}
_CLUES_IN_MIND = (4, 5, 6)
_KNOWS_THE_BRAND = 0.3
_RETRACTABLE = ("color", "material", "style")
_TITLES_STUDIED, _NEIGHBOURS_TRIED = 5000, 10
_SPEECHLESS = "Hmm."  # For a listing that holds the very sentences that a shopper would use.


def in_own_words(records: Iterable[Record], index: Index, *, seed: int = 0) -> list[Record]:
    """The same sessions, each with a generated shopper who depends on no other session."""
    ids = sorted(str(row["parent_asin"]).strip() for row in index.rows())
    studied = random.Random(0).sample(ids, min(len(ids), _TITLES_STUDIED))
    usage = Usage(map(index.product, studied))
    cast = []
    for record in records:
        dice = random.Random(ascii((seed, record.sample_id, record.target)))
        shopper = _shopper(record.scenario, index.product(record.target), usage, dice)
        cast.append(replace(record, card=None, override=None, shopper=shopper))
    return cast


def _shopper(scenario: str, target: Product, usage: Usage, dice: random.Random) -> Shopper:
    speaker = Speaker(target, dice)
    kind, *clues = clues_to(target, usage)
    wearer = _take(clues, "wearer")
    whom = f" for {dice.choice(wearer.sayings)}" if wearer else ""
    untold = _in_mind(clues, dice)
    change = None
    if scenario in ("browsing", "boundary"):
        use = _take(untold, "use")
        opening = speaker.say("browsing for a use" if use else "browsing", use, whom=whom)
        facts = [Fact("category", speaker.say("kind", kind))]
    else:
        opening, facts = speaker.say("opening", kind, whom=whom), []
        if scenario == "buying":
            wish = _take(untold, *_TOPICS)
        else:
            wish = _mistake(kind, clues, usage, speaker, dice)
            change = speaker.say("retraction", wish) or _SPEECHLESS
            change = _and(change, _take(untold, wish.topic) or _take(untold, *_TOPICS), speaker)
        opening = _and(opening, wish, speaker)
    facts += (Fact(_TOPICS[clue.topic].attribute, speaker.say(clue.topic, clue)) for clue in untold)
    told = tuple(fact for fact in facts if fact.text)
    return Shopper(opening or _SPEECHLESS, told, speaker.say("shrug") or _SPEECHLESS, change)


def _in_mind(clues: list[Clue], dice: random.Random) -> list[Clue]:
    """The few clues that this shopper has, the most pressing first."""
    chosen: list[Clue] = []
    for name, topic in _TOPICS.items():
        on_topic = [clue for clue in clues if clue.topic == name]
        if name != "brand" or dice.random() < _KNOWS_THE_BRAND:
            chosen += dice.sample(on_topic, min(len(on_topic), topic.most))
    chosen.sort(key=lambda clue: dice.expovariate(_TOPICS[clue.topic].salience))
    return chosen[: dice.choice(_CLUES_IN_MIND)]


def _mistake(
    kind: Clue, clues: list[Clue], usage: Usage, speaker: Speaker, dice: random.Random
) -> Clue:
    """A wish to take back: one that a product of the same kind meets, or else any colour."""
    others = usage.others_called(kind.source.split()[-1])
    neighbours = dice.sample(others, min(len(others), _NEIGHBOURS_TRIED))
    borrowed = [clue for other in neighbours for clue in clues_to(other, usage)]
    colors = [
        Clue(*meaning, word) for word, meaning in meanings().items() if meaning.topic == "color"
    ]

    def false_of_target(options: list[Clue]) -> list[Clue]:
        return [
            option
            for option in options
            if option.topic in _RETRACTABLE and not speaker.is_listed(option.source)
            if not any(_overlap(option, clue) for clue in clues)
        ]

    wish = dice.choice(false_of_target(borrowed) or false_of_target(colors) or colors)
    return wish._replace(sayings=(dice.choice(wish.sayings),))  # Withdrawn as it was said.


def _overlap(one: Clue, other: Clue) -> bool:
    """Whether the two may be the same thing to a shopper, as navy and blue are."""
    return one.topic == other.topic and (
        one.sayings == other.sayings
        or any(a.source in saying for a, b in ((one, other), (other, one)) for saying in b.sayings)
    )


def _and(message: str, clue: Clue | None, speaker: Speaker) -> str:
    return (clue and speaker.say(clue.topic, clue, after=message)) or message


def _take(clues: list[Clue], *topics: str) -> Clue | None:
    """Remove and give the first clue on any of these topics."""
    taken = next((clue for clue in clues if clue.topic in topics), None)
    if taken:
        clues.remove(taken)
    return taken
