"""Where an index's rows came from and when, so that saving it undoes nobody's changes."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

_REVISIONS_KEPT, _REVISIONS_SAVED = 50_000, 100


class History(NamedTuple):
    """Times are in epoch seconds."""

    exported: float
    """When the catalog was written."""
    revisions: tuple[str, ...]
    """A random name for the rows as they were first read, and one after each update since."""
    updated: float = 0.0
    """When the last update was made, if any was."""
    sources: tuple[Path, ...] = ()
    """The files that were read: a catalog or a saved index, and vocabulary files."""

    @classmethod
    def begin(cls, catalog: Path | None = None) -> History:
        """Rows from memory or from a pipe are taken to be as of now."""
        is_file = catalog is not None and os.path.isfile(catalog)  # noqa: PTH113 - never raises
        exported = catalog.stat().st_mtime if catalog and is_file else time.time()
        return cls(exported, (_revision(),)).with_sources([catalog] if catalog else [])

    @classmethod
    def from_manifest(cls, manifest: Mapping[str, Any], path: Path) -> History:
        # Release 0.1 stored no history, so its files count as fresh from their catalog.
        stored = manifest.get("history") or {"exported": 0.0, "revisions": [manifest["id"]]}
        history = cls(stored["exported"], tuple(stored["revisions"]), stored.get("updated", 0.0))
        return history.with_sources([path])

    def for_manifest(self) -> dict[str, Any]:
        revisions = self.revisions[-_REVISIONS_SAVED:]
        return {"exported": self.exported, "revisions": revisions, "updated": self.updated}

    def with_sources(self, paths: Iterable[Path]) -> History:
        return self._replace(sources=(*self.sources, *map(Path.absolute, paths)))

    def after_update(self) -> History:
        revisions = (*self.revisions[-_REVISIONS_KEPT:], _revision())
        return self._replace(revisions=revisions, updated=time.time())

    def includes(self, other: History) -> bool:
        """Whether these rows were made from the other's, and so have all its changes."""
        return other.revisions[-1] in self.revisions


def _revision() -> str:
    return os.urandom(8).hex()
