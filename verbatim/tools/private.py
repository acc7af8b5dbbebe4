"""A file that only this user can read, in a place where no other user can swap it."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def private_file(folder: Path, name: str) -> Path:
    """Its path, once it exists. A folder or a file that isn't safe is a `PermissionError`."""
    folder = Path(os.path.realpath(folder.parent), folder.name)
    for each in (*reversed(folder.parents), folder):
        if not os.path.lexists(each):
            each.mkdir(0o700, exist_ok=True)
        _check_folder(each, is_own=each == folder)
    path = folder / name
    # An existing file is never opened here: closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    status = path.lstat()
    if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
        raise PermissionError(f"{path} is a link, or not a file")
    if sys.platform != "win32":  # There, it has the access list of the user's own folder.
        if status.st_uid != os.geteuid():
            raise PermissionError(f"{path} belongs to another user")
        if status.st_mode & 0o077:
            path.chmod(0o600)
    return path


def _check_folder(folder: Path, *, is_own: bool) -> None:
    """One above it may be the system's, and open to all if nobody can rename another's entry."""
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode):
        raise PermissionError(f"{folder} is a link, or not a folder")
    if sys.platform != "win32":
        if status.st_uid not in (os.geteuid(), *(() if is_own else (0,))):
            raise PermissionError(f"{folder} belongs to another user")
        is_open = status.st_mode & (0o022 if is_own else 0o002)
        if is_open and (is_own or not status.st_mode & stat.S_ISVTX):
            raise PermissionError(f"other users can write to {folder}")
