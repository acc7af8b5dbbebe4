"""`verbatim chat`: a conversation at the terminal, or from a pipe."""

from __future__ import annotations

import argparse
import importlib
import io
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from verbatim import Config, Index, Match, ProfileStore, Reply, Session, VerbatimError
from verbatim.cli import chat_text
from verbatim.cli.model_options import add_model_options, model_settings
from verbatim.cli.options import SMALL_DEMO, add_catalog_options, describe_catalog, open_index
from verbatim.cli.storefront import add_storefront_options, storefront_config
from verbatim.cli.terminal import progress, safe, shortened

_PROMPT = "you> "
_LONGEST_ECHO = 500
_MOST_UNDONE = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_storefront_options(parser, page=10)
    add_catalog_options(parser)
    add_model_options(parser)
    group = parser.add_argument_group("remembering the shopper")
    group.add_argument("--profiles", type=Path, metavar="FILE", help="keep tastes in this file")
    group.add_argument("--shopper", metavar="NAME", help="whose tastes they are")


def execute(arguments: argparse.Namespace) -> None:
    config, profile = storefront_config(arguments), _open_profile(arguments)
    index = open_index(arguments, SMALL_DEMO)
    with progress("indexing"):
        index.prepare()
    chat = _Chat(index, replace(config, **model_settings(arguments, index)), profile)
    print(safe(f"Catalog: {describe_catalog(arguments, index)}."), chat.begin(), "", sep="\n")
    try:
        for line in filter(None, map(str.strip, _shopper_lines())):
            if line.lower() == "/quit":
                break
            print(chat.hear(line), end="\n\n", flush=True)
    finally:
        chat.remember()


class _Profile(NamedTuple):
    store: ProfileStore
    shopper: str


class _Chat:
    """One conversation after another. Each step returns the text to show."""

    def __init__(self, index: Index, config: Config, profile: _Profile | None) -> None:
        self._index = index
        self._config = config
        self._profile = profile
        self._session = Session(index, config)
        self._reply: Reply | None = None
        self._earlier: deque[tuple[Session, Reply | None]] = deque(maxlen=_MOST_UNDONE)
        """The session before each message, and its last reply."""

    def begin(self) -> str:
        tastes = self._profile.store.leanings(self._profile.shopper) if self._profile else {}
        self._session = Session(self._index, self._config, leanings=tastes)
        self._reply = None
        self._earlier.clear()
        return chat_text.greeting(tastes)

    def remember(self) -> None:
        """Called only as a conversation ends, so that nothing undone or withdrawn is kept."""
        if self._profile:
            self._profile.store.remember(self._profile.shopper, self._session.wishes)

    def hear(self, line: str) -> str:
        try:
            return self._obey(line) if line.startswith("/") else self._say(line)
        except VerbatimError as error:
            return safe(f"error: {error}")

    def _obey(self, line: str) -> str:
        match line.lower().split():
            case ["/why"]:
                return chat_text.reasons(self._match("1"), self._index)
            case ["/why", number]:
                return chat_text.reasons(self._match(number), self._index)
            case ["/wishes"]:
                return chat_text.ledger(self._session.wishes)
            case ["/chosen"]:
                return chat_text.chosen(self._session)
            case ["/undo"]:
                return self._undo()
            case ["/new"]:
                self.remember()
                return self.begin()
            case ["/help"]:
                return chat_text.HELP
        raise VerbatimError(f"{shortened(line, 40)} is not a command; /help lists them")

    def _say(self, message: str) -> str:
        before = copy(self._session), self._reply
        self._reply = self._session.say(message)
        self._earlier.append(before)
        return chat_text.answer(self._reply, self._session, before[1])

    def _undo(self) -> str:
        if not self._earlier:
            raise VerbatimError("there is nothing to undo")
        self._session, self._reply = self._earlier.pop()
        return chat_text.answer(self._reply, self._session) if self._reply else "Back at the start."

    def _match(self, number: str) -> Match:
        matches = self._reply.matches if self._reply else ()
        numbered = {str(place): match for place, match in enumerate(matches, 1)}
        if not numbered:
            raise VerbatimError("there is no product on the page to explain")
        if number not in numbered:
            raise VerbatimError(f"/why takes a number from 1 to {len(numbered)}")
        return numbered[number]


def _open_profile(arguments: argparse.Namespace) -> _Profile | None:
    if (arguments.profiles is None) != (arguments.shopper is None):
        raise VerbatimError("--profiles and --shopper go together")
    if arguments.profiles is None:
        return None
    store = ProfileStore(arguments.profiles)
    store.remember(arguments.shopper, ())  # Better to fail now than after a conversation.
    return _Profile(store, arguments.shopper)


def _shopper_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return _typed_lines() if sys.stdin.isatty() else _piped_lines()


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        importlib.import_module("readline")  # This gives `input` editing and a history.
    with suppress(EOFError):
        while True:
            yield input(_PROMPT)
    print()


def _piped_lines() -> Iterator[str]:
    """No terminal echoes these, so we do, and the output reads as a transcript."""
    sys.stdout.flush()
    for raw in sys.stdin:
        if line := raw.removeprefix("\N{BYTE ORDER MARK}").strip():
            print(_PROMPT + safe(shortened(line, _LONGEST_ECHO)))
            yield line
