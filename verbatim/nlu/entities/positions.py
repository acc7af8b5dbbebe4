"""Places in a list: "the second one", "#3", "the last two", "the cheapest"."""

from __future__ import annotations

from collections.abc import Iterator

from verbatim.nlu.message import Message

EDGES = {"top": 1, "bottom": -1, "final": -1, "end": -1}


def positions(message: Message) -> Iterator[range]:
    """The stretches that look like places, whatever the message does."""
    if not message.holds("ORDINAL", "ONE", "NUMBERING", "FOREMOST"):
        return
    for at, word in enumerate(message.words):
        is_pointed, has_a_noun = message.word(at - 1) == "the", message.has(at + 1, "ONE")
        is_an_edge = word in EDGES and is_pointed and (has_a_noun or message.has(at + 1, "NUMERAL"))
        if message.has(at, "ORDINAL") or is_an_edge:
            if (is_pointed or has_a_noun) and not message.has(at + 1, "TIME"):
                is_counted = message.has(at + 1, "NUMERAL")
                yield range(at - is_pointed, at + 1 + (has_a_noun or is_counted))
        elif (
            (
                message.terms[at].isdigit()
                and len(message.terms[at]) < 3
                and not message.has(at + 1, "UNITS")
            )
            and message.has(at - 1, "NUMBERING")
            and (message.words[at - 1] != "no" or word.isdigit())
        ):
            yield range(at - 1, at + 1)


def extremes(message: Message) -> Iterator[range]:
    """The superlatives: "the cheapest one", "most expensive", "top rated"."""
    if not (message.holds("SUPERLATIVE", "EXTREME") or {"top", "highly"} & {*message.words}):
        return
    for at, word in enumerate(message.words):
        is_graded = message.has(at + 1, "ADJECTIVE", "FIELD") or message.word(at + 1) == "stars"
        is_rated = word in ("top", "highly") and message.word(at + 1) in ("rated", "reviewed")
        if message.has(at, "SUPERLATIVE") or is_rated or (message.has(at, "EXTREME") and is_graded):
            end = at + 1 + is_graded
            yield range(at - (message.word(at - 1) == "the"), end + message.has(end, "ONE"))


def places_in(message: Message, positions: range, count: int) -> list[int]:
    """The places, from 1, that some words name in a list of this many."""
    ordinals, cardinals = [], []
    for at in positions:
        word, term = message.words[at], message.terms[at]
        if place := message.figure("ORDINAL", at) or EDGES.get(word):
            ordinals.append(int(place))
        elif message.has(at, "ORDINAL"):
            ordinals.append(int(term[:-2]))
        elif word == "middle" and count % 2:
            ordinals.append((count + 1) // 2)
        elif term.isdigit() and len(term) < 4 and not message.has(at + 1, "UNITS"):
            is_pronoun = word == "one" and not message.has(at - 1, "NUMBERING")
            is_beyond = message.word(at - 1) == "one" or message.word(at + 1) == "%"
            cardinals += [] if is_pronoun or is_beyond else [int(term)]
    if (
        message.word(positions[-1]) in ("rated", "reviewed")
        or "rated" in message.words[positions.start : positions.stop]
    ):
        return []
    if (
        len(ordinals) == 2
        and ordinals[1] == -1
        and not message.holds("CONNECTIVE", within=positions)
    ):
        ordinals = [-ordinals[0]]  # "The second to last".
    if ordinals in ([1], [-1]) and cardinals:  # "The first two".
        every = range(1, count + 1)
        return list(every[: cardinals[0]] if ordinals == [1] else every[::-1][: cardinals[0]][::-1])
    is_counted = message.has(positions.start, "THEM") or message.words[positions.start] in (
        "the",
        "all",
    )
    numbered = [] if is_counted and not message.holds("NUMBERING", within=positions) else cardinals
    return [place if place > 0 else count + place + 1 for place in ordinals or numbered]
