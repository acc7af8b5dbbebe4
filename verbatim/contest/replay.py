"""The exact likelihood: which rows would have made the scripted customer say just this?

Given the target and the questions, the script has only one thing to say. So a row's likelihood
is 1 if replaying the script on its card gives every message heard, and 0 if not.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from verbatim.index.provenance import ATTRIBUTE_CODES, ATTRIBUTE_MASK, Provenance
from verbatim.script.card import SLOTS
from verbatim.script.messages import LINES_PER_ANSWER, Act, Utterance, recognise, splits

Lines = tuple[int, ...]
_OPEN = ATTRIBUTE_CODES["other"]


class Replay(NamedTuple):
    untold: dict[int, Lines]
    """Each row that fits, highest first, with the lines that its customer has yet to disclose."""
    override_pending: bool = False

    def __hash__(self) -> int:
        """A few of its traits tell it from nearly every other that is remembered."""
        return hash((len(self.untold), next(iter(self.untold), 0)))


def answer(untold: Lines, attribute: str) -> Lines:
    """What a customer with these lines left would say if asked about `attribute`."""
    code = ATTRIBUTE_CODES.get(attribute, _OPEN)
    if code == _OPEN:
        return untold[:LINES_PER_ANSWER]
    return tuple([line for line in untold if line & ATTRIBUTE_MASK == code][:LINES_PER_ANSWER])


def advance(
    provenance: Provenance, replay: Replay | None, asked: str | None, message: str
) -> Replay | None:
    """The rows that fit after one more message, or None if none does."""
    utterances = recognise(message, provenance.categories)
    if replay is None:
        openings = [_open(provenance, u) for u in utterances if u.category]
        fitting = [opening for opening in openings if opening.untold]
        if len(fitting) < 2:
            return fitting[0] if fitting else None
        merged = {row: lines for opening in fitting for row, lines in opening.untold.items()}
        pending = any(opening.override_pending for opening in fitting)
        return Replay(dict(sorted(merged.items(), reverse=True)), pending)
    if not utterances or utterances[0].category:
        return None
    act, text, _ = utterances[0]
    if act in (Act.SHRUG, Act.NUDGE):
        return replay
    if act is Act.OVERRIDE:
        untold = _led_by(provenance, text, replay.untold.items()) if replay.override_pending else {}
    elif act is Act.EXHAUSTED:
        untold = {row: lines for row, lines in replay.untold.items() if not answer(lines, text)}
    else:
        untold = _disclosing(provenance, text, replay.untold, asked or "other")
    return Replay(untold, replay.override_pending and act is not Act.OVERRIDE) if untold else None


def _open(provenance: Provenance, opening: Utterance) -> Replay:
    rows: Iterable[int] = provenance.category(opening.category)[::-1]
    cards, line = provenance.cards, provenance.line(opening.text)
    if opening.act is Act.BUY:
        rows = [row for row in rows if cards[row * SLOTS] == line]
        return Replay({row: _except(provenance.card(row), (line,)) for row in rows})
    if opening.act is Act.PREFER:
        rows = [row for row in rows if line in cards[row * SLOTS : (row + 1) * SLOTS]]
        rows = [row for row in rows if provenance.card(row)[-1] == line]
    return Replay({row: provenance.card(row) for row in rows}, opening.act is Act.PREFER)


def _led_by(
    provenance: Provenance, text: str, candidates: Iterable[tuple[int, Lines]]
) -> dict[int, Lines]:
    cards, line = provenance.cards, provenance.line(text)
    return {row: _except(rest, (line,)) for row, rest in candidates if cards[row * SLOTS] == line}


def _disclosing(
    provenance: Provenance, text: str, candidates: dict[int, Lines], asked: str
) -> dict[int, Lines]:
    """The candidates whose own answer would have been written as `text`."""
    readings = {tuple(map(provenance.line, lines)) for lines in splits(text)}
    last_lines = {lines[-1] for lines in readings}
    return {
        row: _except(untold, said)
        for row, untold in candidates.items()
        if not last_lines.isdisjoint(untold) and (said := answer(untold, asked)) in readings
    }


def _except(lines: Lines, told: Lines) -> Lines:
    return tuple([line for line in lines if line not in told])
