"""Session records: read from a file in the benchmark's format, or drawn from a catalog."""

from __future__ import annotations

import gzip
import json
import os
import random
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from verbatim.catalog.product import Row, rating_count
from verbatim.errors import VerbatimError
from verbatim.script.card import Card

SCENARIO_MIX = {"buying": 8, "browsing": 8, "intent_override": 3, "boundary": 1}
"""How many of every twenty official sessions follow each scenario."""

_MOST_DRAWN = 1_000_000
_PURCHASES = ("1-2", "3-4", "5 or more")
_RATING_STYLES = {"usually positive": (4.0, 4.5, 5.0), "mixed": (3.0, 3.5), "critical": (1.0, 2.0)}
_TASTES = ("fit", "comfort", "material", "style", "durability", "value")

_T = TypeVar("_T")
_JSON_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class Override(NamedTuple):
    """A change of mind. Without a `message`, the script's own sentence announces it."""

    turn: int
    old_value: str
    new_value: str
    message: str | None = None


class Fact(NamedTuple):
    """Something a shopper will say when asked about `attribute`."""

    attribute: str
    text: str


class Shopper(NamedTuple):
    """Everything that a shopper who speaks in their own words has to say."""

    opening: str
    facts: tuple[Fact, ...]
    shrug: str
    change: str | None = None


@dataclass(frozen=True)
class Record:
    """One session to play. A `card` or an `override` replaces the one derived from the target."""

    sample_id: str
    scenario: str
    target: str
    user_profile: Mapping[str, Any] = field(default_factory=dict)
    card: Card | None = None
    override: Override | None = None
    shopper: Shopper | None = None


def read_records(path: str | os.PathLike[str], index: Container[str]) -> list[Record]:
    """Read a JSON Lines file of sessions, plain or gzipped, whose targets are all in `index`."""
    records: dict[str, Record] = {}
    for number, line in _lines(Path(path)):
        try:
            record = parse_record(_decode(line))
            if record.target not in index:
                raise VerbatimError(f"the target {record.target!r} is not in the catalog")
            if record.sample_id in records:
                raise VerbatimError(f"the sample_id {record.sample_id!r} is repeated")
        except VerbatimError as error:
            raise VerbatimError(f"{path}:{number}: {error}") from None
        records[record.sample_id] = record
    if not records:
        raise VerbatimError(f"{path}: no sessions in this file")
    return list(records.values())


def parse_record(data: object) -> Record:
    """Check one decoded record. Keys that the benchmark ignores are ignored here."""
    scenario = _field(data, "scenario_type", str)
    if scenario not in SCENARIO_MIX:
        raise VerbatimError(f"scenario_type {scenario!r} is not one of {', '.join(SCENARIO_MIX)}")
    card = override = shopper = None
    if _has(data, "shopper"):
        shopper = _shopper(_field(data, "shopper", dict))
    elif _has(data, "intent_card") and _has(data, "behavior"):
        card = _card(_field(data, "intent_card", dict))
        if scenario == "intent_override":
            override = _override(_field(_field(data, "behavior", dict), "override", dict))
    return Record(
        sample_id=str(_field(data, "sample_id", object)),
        scenario=scenario,
        target=str(_field(_field(data, "ground_truth", dict), "parent_asin", object)).strip(),
        user_profile=_optional(data, "user_profile", dict) or {},
        card=card,
        override=override,
        shopper=shopper,
    )


def draw_records(
    rows: Iterable[Row], count: int, *, seed: int = 0, popular: bool = True
) -> list[Record]:
    """Sessions in the official mix, with targets drawn in proportion to ratings, or evenly."""
    if count > _MOST_DRAWN:
        raise VerbatimError(f"at most {_MOST_DRAWN:,} sessions can be drawn, not {count:,}")
    ratings = {str(row["parent_asin"]).strip(): rating_count(row) for row in rows}
    if not ratings:
        raise VerbatimError("the catalog has no products to draw sessions from")
    ids = sorted(ratings)  # The order of the rows must not affect the draw.
    weights = [ratings[id] for id in ids] if popular and any(ratings.values()) else None
    dice = random.Random(seed)
    mix = [scenario for scenario, share in SCENARIO_MIX.items() for _ in range(share)]
    dice.shuffle(mix)
    profile_dice = random.Random(f"profiles {seed}")  # Apart, so a seed's targets never move.
    return [
        Record(f"drawn_{number:04}", mix[number % len(mix)], target, _draw_profile(profile_dice))
        for number, target in enumerate(dice.choices(ids, weights, k=count))
    ]


def _draw_profile(dice: random.Random) -> dict[str, Any]:
    """A profile with the official keys. Like those, it tells nothing of the target."""
    [style] = dice.choices(list(_RATING_STYLES), weights=(7, 2, 1))
    tastes = dice.sample(_TASTES, 2)
    return {
        "purchase_frequency": f"{dice.choice(_PURCHASES)} prior purchases",
        "average_prior_rating": dice.choice(_RATING_STYLES[style]),
        "rating_style": style,
        "preference_tags": tastes,
        "summary": f"Cares about {' and '.join(tastes)}.",
    }


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except (OSError, EOFError, zlib.error) as error:
        raise VerbatimError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _decode(line: bytes) -> object:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise VerbatimError("not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise VerbatimError(f"not valid JSON: {getattr(error, 'msg', error)}") from None


def _card(data: object) -> Card:
    hard, soft = (
        tuple(map(str, _optional(data, key, list) or ()))
        for key in ("hard_constraints", "soft_preferences")
    )
    return Card(hard, soft)


def _override(data: object) -> Override:
    turn = _field(data, "turn", int)
    if turn < 2:
        raise VerbatimError(f"an override's turn must be 2 or later, not {turn}")
    old_value, new_value = _field(data, "old_value", str), _field(data, "new_value", str)
    return Override(turn, old_value, new_value, _optional(data, "message", str))


def _shopper(data: object) -> Shopper:
    facts = tuple(
        Fact(_field(fact, "attribute", str), _field(fact, "text", str))
        for fact in _field(data, "facts", list)
    )
    opening, shrug = _field(data, "opening", str), _field(data, "shrug", str)
    return Shopper(opening, facts, shrug, _optional(data, "change", str))


def _has(data: object, key: str) -> bool:
    return isinstance(data, dict) and data.get(key) is not None


def _optional(data: object, key: str, kind: type[_T]) -> _T | None:
    return _field(data, key, kind) if _has(data, key) else None


def _field(data: object, key: str, kind: type[_T]) -> _T:
    if not isinstance(data, dict):
        raise VerbatimError(f"expected an object with the key {key!r}")
    value = data.get(key)
    if value is None:
        raise VerbatimError(f"{key} is missing")
    if not isinstance(value, kind):
        raise VerbatimError(f"{key} must be {_JSON_NAMES[kind]}")
    return value
