"""Replacing a file in one step, so that a kill or a full disk leaves the old one whole."""

from __future__ import annotations

import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from verbatim.errors import VerbatimError

_SECONDS_TO_WAIT, _SECONDS_BETWEEN_TRIES = 30, 0.01


@contextmanager
def replacing(path: Path, check: Callable[[], object] = lambda: None) -> Iterator[Path]:
    """An empty draft that takes the place of `path` once it is whole and on the disk.

    `check` may raise to stop that. No other writer comes between it and the replacement.
    """
    target = Path(os.path.realpath(path))
    with draft_beside(path) as draft:
        yield draft
        _flush(draft, os.O_RDWR)
        with suppress(OSError):  # There may be no older file, or no such thing as permissions.
            draft.chmod(target.stat().st_mode)
        with _locked(target):
            check()
            draft.replace(target)
    with suppress(OSError):  # Not every system can flush a folder.
        _flush(target.parent, os.O_RDONLY)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty file that is as private as `path`, and is deleted afterwards."""
    draft = Path(os.path.realpath(path)).with_name(f".verbatim-{os.urandom(16).hex()}.tmp")
    with writing(path):
        if path.exists() and not path.is_file():
            raise VerbatimError(f"cannot write {path}: it is a folder, a pipe or a device")
        draft.touch(path.stat().st_mode | 0o600 if path.exists() else 0o666, exist_ok=False)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VerbatimError(f"cannot write {path}: {error.strerror}") from None


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)  # One of them isn't there yet.


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """The lock is the system's, which ends with its process, so a kill can't leave it held."""
    lock = target.with_name(f".verbatim-{zlib.crc32(os.fsencode(target.name.lower())):08x}.lock")
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while time.monotonic() < deadline:
        with ExitStack() as held:
            if _try_to_lock(lock, held):
                yield
                return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    raise VerbatimError(f"cannot write {target}: another program is writing it")


def _try_to_lock(lock: Path, held: ExitStack) -> bool:
    if sys.platform == "win32":
        with suppress(FileExistsError, PermissionError):  # The second while it is being deleted.
            held.callback(os.close, os.open(lock, os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
            return True
        return False
    import fcntl

    file = held.enter_context(lock.open("ab"))
    with suppress(BlockingIOError, FileNotFoundError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Each holder deletes the file, so this may be one that nobody else will ask for.
        if os.path.samestat(os.fstat(file.fileno()), lock.stat()):
            held.callback(lock.unlink, missing_ok=True)
            return True
    return False


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
