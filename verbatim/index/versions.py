"""Digests that say whether a saved index is still what indexing its catalog would give."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path

from verbatim.text.vocabulary import Vocabulary

_PACKAGE = Path(__file__).parents[1]

SHAPING_SOURCES = sorted(
    path
    for pattern in ("catalog/product.py*", "index/*.py*", "script/card.py*", "text/*.py*")
    for path in _PACKAGE.glob(pattern)
    if path.suffix in (".py", ".pyc")
)
"""The code that derives tables from rows. Its digest is a version that nobody has to bump."""


def catalog_fingerprint(rows: Iterable[bytes]) -> str:
    """The same for the same rows, in whatever order."""
    return _digest(rows)


def derived_version(vocabulary: Vocabulary) -> str:
    return _digest([_CODE_VERSION.encode(), vocabulary.fingerprint.encode()])


def _digest(parts: Iterable[bytes]) -> str:
    digests = sorted(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(b"".join(digests)).hexdigest()


# Taken at import, because an upgrade may change the files under a process that is running.
_CODE_VERSION = _digest(path.read_bytes().replace(b"\r\n", b"\n") for path in SHAPING_SOURCES)
