"""Whether a saved index is still what indexing its catalog would give."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterable

from verbatim.text.vocabulary import Vocabulary

DERIVED_VERSION = 14
"""Raise this when the same rows would give other tables. A test says when."""


def catalog_fingerprint(rows: Iterable[bytes]) -> str:
    """The same for the same rows, in whatever order."""
    from hashlib import sha256  # It is slow to load, and opening an index has no need of it.

    return sha256(b"".join(sorted(sha256(row).digest() for row in rows))).hexdigest()


def derived_version(vocabulary: Vocabulary) -> str:
    return f"{DERIVED_VERSION}-{zlib.crc32(json.dumps(vocabulary.extras).encode()):08x}"
