"""Shoppers' tastes and standing exclusions, kept in a SQLite file between conversations."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from verbatim.dialogue.arguments import EXCLUDED
from verbatim.dialogue.exclusions import Wishes
from verbatim.errors import VerbatimError
from verbatim.index.store.blocks import read_only_address
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import MATERIAL, WORD
from verbatim.text.substances import Terms
from verbatim.text.vocabulary import Vocabulary

FORMAT_VERSION = 1
MOST_EXCLUSIONS = 200
"""Each is a wish of every later conversation, which must have room for others."""

_LIFETIME = 45 * 24 * 3600
_ONE_VISIT = 3600
_GAIN = 0.6  # The share of the way to full strength that one mention goes.
_SECONDS_TO_WAIT_FOR_LOCK = 30
_APPLICATION_ID = int.from_bytes(b"VBTP", "big")  # A saved index has VBTM.
_CREATION = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    """CREATE TABLE tastes (
        shopper TEXT NOT NULL,
        attribute TEXT NOT NULL,
        value TEXT NOT NULL,
        strength REAL NOT NULL,
        said_at REAL NOT NULL,
        PRIMARY KEY (shopper, attribute, value)
    ) WITHOUT ROWID""",
    "CREATE INDEX tastes_by_age ON tastes (said_at)",
)


class Taste(NamedTuple):
    """A liking of a strength from 0 to 1, or an exclusion of -1, and when it was last voiced."""

    attribute: str
    value: str
    strength: float
    said_at: float

    @property
    def is_exclusion(self) -> bool:
        return self.strength == EXCLUDED


class ProfileStore:
    """A file of shoppers' tastes, which is created if need be. Threads and processes can share it.

    `clock` gives the time in seconds since the epoch. No connection outlives a call, so there
    is nothing to close, and a store survives a fork.
    """

    def __init__(
        self, path: str | os.PathLike[str], *, clock: Callable[[], float] = time.time
    ) -> None:
        if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
            raise VerbatimError(f"a profile store needs a file's path, not {path!r}")
        if not callable(clock):
            raise VerbatimError(f"clock must be a callable, not {clock!r}")
        self.path = Path(path).absolute()
        self._clock = clock
        with self._connection():
            pass  # A wrong file is better refused now than after a conversation.

    def remember(self, shopper: str, wishes: Iterable[Wish]) -> None:
        """Keep the personal tastes and the standing exclusions among `session.wishes`.

        A taste counts once an hour at most, so it does no harm to call this twice.
        """
        _check_name(shopper)
        heard, lifted = _checked_wishes(wishes), wishes.lifted if isinstance(wishes, Wishes) else ()
        with self._connection() as database:
            database.execute("BEGIN IMMEDIATE")
            now = self._clock()
            faded = now - _LIFETIME, EXCLUDED
            database.execute("DELETE FROM tastes WHERE said_at <= ? AND strength != ?", faded)
            stored = self._stored(database, shopper)
            tastes = _exclusions(heard, lifted, stored, now)
            avoided = {(taste.attribute, _thing(taste.value)) for taste in tastes}
            likings = _likings(heard, stored, now)
            tastes += [t for t in likings if (t.attribute, _thing(t.value)) not in avoided]
            database.execute("DELETE FROM tastes WHERE shopper = ?", (shopper,))
            rows = [(shopper, *taste) for taste in tastes]
            database.executemany("INSERT INTO tastes VALUES (?, ?, ?, ?, ?)", rows)
            database.execute("COMMIT")

    def tastes(self, shopper: str) -> list[Taste]:
        """A shopper's record as it stands now, strongest first."""
        _check_name(shopper)
        with self._connection() as database:
            stored = self._stored(database, shopper)
        now = self._clock()
        faded = [taste._replace(strength=_strength_at(now, taste)) for taste in stored]
        return sorted((t for t in faded if t.strength), key=lambda t: (-abs(t.strength), t))

    def leanings(self, shopper: str) -> dict[str, float]:
        """A shopper's tastes in the form that `Session(index, leanings=...)` takes."""
        return {f"{t.attribute}={t.value}": t.strength for t in self.tastes(shopper)}

    def forget(self, shopper: str) -> bool:
        """Erase a shopper from the file, and say whether they were in it."""
        _check_name(shopper)
        with self._connection() as database:
            erased = database.execute("DELETE FROM tastes WHERE shopper = ?", (shopper,)).rowcount
            # Page splits leave old copies of rows behind, which only a rebuild clears.
            database.execute("VACUUM")
        return erased > 0

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """The checked file. A transaction that is left open is rolled back."""
        try:
            self._refuse_if_foreign()
            with closing(
                sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_LOCK, isolation_level=None)
            ) as database:
                database.execute("PRAGMA secure_delete = ON")
                self._create_if_empty(database)
                self._check_format(database)
                yield database
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise VerbatimError(f"{self.path}: cannot use it as a profile store: {error}") from None

    def _refuse_if_foreign(self) -> None:
        """Look without writing: a usual connection would apply another program's journal.

        SQLite does the looking, since closing a plain `open` drops all this process's locks.
        """
        address = read_only_address(self.path)
        # A store in the middle of a write may look broken from here. It is checked again anyway.
        with suppress(sqlite3.Error):
            if self.path.is_file() and self.path.stat().st_size:
                with closing(sqlite3.connect(address, uri=True)) as database:
                    self._check_application(database)

    def _create_if_empty(self, database: sqlite3.Connection) -> None:
        if self.path.stat().st_size:
            return
        database.execute("BEGIN IMMEDIATE")
        if not self.path.stat().st_size:  # Another writer may have got the lock first.
            for statement in _CREATION:
                database.execute(statement)
        database.execute("COMMIT")

    def _check_application(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise VerbatimError(f"{self.path}: the file is not a profile store")

    def _check_format(self, database: sqlite3.Connection) -> None:
        self._check_application(database)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version != FORMAT_VERSION:
            raise VerbatimError(
                f"{self.path}: the profile store has version {version}; "
                f"this release reads version {FORMAT_VERSION}"
            )

    def _stored(self, database: sqlite3.Connection, shopper: str) -> list[Taste]:
        """A shopper's tastes, each as strong as it was when last voiced."""
        query = "SELECT attribute, value, strength, said_at FROM tastes WHERE shopper = ?"
        tastes = list(map(Taste._make, database.execute(query, (shopper,))))
        if not all(map(_is_sound, tastes)):
            raise VerbatimError(f"{self.path}: the record of {shopper!r} is damaged")
        return tastes


def _likings(wishes: Iterable[Wish], before: Iterable[Taste], now: float) -> list[Taste]:
    """Any refusal cancels a liking. A gift or a guess teaches nothing."""
    tastes = {(t.attribute, t.value.casefold()): t for t in before if not t.is_exclusion}
    for wish in (w for w in wishes if w.about.personal and not (w.gift or w.tentative)):
        value = _storable(wish.value)
        topic = wish.attribute, value.casefold()
        old = tastes.get(topic)
        if not wish.wanted:
            tastes.pop(topic, None)
        elif old is None or now - old.said_at >= _ONE_VISIT:
            strength = _strength_at(now, old) if old else 0.0
            strength += (1 - strength) * _GAIN * min(wish.weight, 1)
            tastes[topic] = Taste(wish.attribute, value, strength, now)
    return list(tastes.values())


def _exclusions(
    wishes: Iterable[Wish], lifted: Iterable[Wish], before: Iterable[Taste], now: float
) -> list[Taste]:
    """Only the shopper's saying so lifts one, however they spell it."""
    gone = {_thing(wish.value) for wish in lifted}
    kept = (taste for taste in before if taste.is_exclusion and _thing(taste.value) not in gone)
    tastes = {(taste.attribute, _thing(taste.value)): taste for taste in kept}
    # A leaning has no place for bounds.
    for wish in (w for w in wishes if w.lasting and not (w.wanted or w.tentative or w.is_number)):
        # An allergy to almonds is not to the colour, or to one shelf of them.
        is_anywhere = wish.allergy and wish.about is not MATERIAL
        taste = Taste(
            WORD.name if is_anywhere else wish.attribute, _storable(wish.value), EXCLUDED, now
        )
        tastes.setdefault((taste.attribute, _thing(taste.value)), taste)
    if len(tastes) > MOST_EXCLUSIONS:
        raise VerbatimError(f"a shopper may have {MOST_EXCLUSIONS} standing exclusions at most")
    return list(tastes.values())


def _thing(value: str) -> Terms:
    return Vocabulary.load().substance(value)


def _strength_at(now: float, taste: Taste) -> float:
    if taste.is_exclusion:
        return taste.strength
    age = max(now - taste.said_at, 0)  # Writers' clocks may disagree.
    return taste.strength * max(1 - age / _LIFETIME, 0)


def _is_sound(taste: Taste) -> bool:
    """SQLite keeps no checksums, and lets any column hold any type."""
    is_typed = tuple(map(type, taste)) == (str, str, float, float)
    return is_typed and (0 <= taste.strength <= 1 or taste.is_exclusion)


def _storable(text: str) -> str:
    """`text` without lone surrogates, which UTF-8 can't hold."""
    return text.encode(errors="replace").decode()


def _check_name(shopper: object) -> None:
    if not isinstance(shopper, str) or not shopper.strip() or _storable(shopper) != shopper:
        raise VerbatimError(f"a shopper's name must be readable text, not {shopper!r}")


def _checked_wishes(wishes: Iterable[Wish]) -> list[Wish]:
    listed = list(wishes) if isinstance(wishes, Iterable) else [wishes]
    for wish in listed:
        if not isinstance(wish, Wish):
            raise VerbatimError(f"wishes must come from session.wishes, not {type(wish).__name__}")
    return listed
