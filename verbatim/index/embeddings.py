"""An index's vectors, under the name of each encoder that made them."""

from __future__ import annotations

import json
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from verbatim.catalog.product import Product
from verbatim.errors import VerbatimError
from verbatim.index.encoder import Encoder, Pass, Probe, text_key
from verbatim.index.locks import Lock
from verbatim.index.progress import Progress
from verbatim.index.vectors import EncoderMismatch, ModelFault, Vectors
from verbatim.lazy import lazy

DEFAULT_NAME = "default"

_SECONDS_BEFORE_RETRY = 60
_ENCODERS_REMEMBERED = 4


class Embedding:
    """One encoder's vectors. They are read on first use."""

    def __init__(self, probe: Probe, read: Callable[[], Vectors]) -> None:
        self.probe = probe
        self._read = read
        self.trusted: deque[Encoder] = deque(maxlen=_ENCODERS_REMEMBERED)

    @lazy
    def vectors(self) -> Vectors:
        return self._read()


@dataclass
class _Attempt:
    """A pass that has not reached the last row yet."""

    encoder: Encoder | None
    work: Pass = field(default_factory=Pass)
    fault: str = ""
    retry_at: float = 0.0


class Embeddings:
    """The vectors of `rows`, starting with those that a file has `saved`."""

    def __init__(self, rows: Sequence[bytes], saved: Mapping[str, Embedding]) -> None:
        self._rows = rows
        self._any_saved = bool(saved)
        self._attempts: dict[str, _Attempt] = {}
        self._lock = Lock()
        self.by_name = saved
        """Replaced whole and never changed, so that reading it needs no lock."""

    def vectors(self, encoder: Encoder, name: str | None, progress: Progress | None) -> Vectors:
        """What a turn asks for: the rows are embedded only if that is likely to be wanted."""
        held = self.by_name
        if name is None:
            name = next(iter(held)) if len(held) == 1 else DEFAULT_NAME
        if name in held:
            return self._checked(encoder, name)
        if self._any_saved:
            raise EncoderMismatch(
                f"the saved index has no vectors named {name!r}, only {', '.join(map(repr, held))}"
            )
        with self._lock.held:
            last = self._attempts.get(name)
            if last and last.encoder == encoder and time.monotonic() < last.retry_at:
                raise ModelFault(last.fault)
            return self.embed(encoder, name, progress)

    def embed(self, encoder: Encoder, name: str, progress: Progress | None) -> Vectors:
        """Embed the rows that have no vector under this name yet."""
        if not callable(encoder):
            raise VerbatimError(f"an encoder must be callable, not {type(encoder).__name__}")
        if not isinstance(name, str) or not name:
            raise VerbatimError(f"an encoder's name must be some text, not {name!r}")
        with self._lock.held:
            if name not in self.by_name:
                self._finish(self._attempt(encoder, name), encoder, name, progress)
        return self._checked(encoder, name)

    def inherit(self, older: Embeddings) -> dict[str, int]:
        """Take over a saved index's vectors for every text that is the same.

        Returns how many rows are left to `embed`, under each name for which there are any.
        """
        if not older.by_name:
            return {}
        self._any_saved = True
        old_keys, keys = (list(map(text_key, side._texts())) for side in (older, self))
        return {
            name: missing
            for name, embedding in older.by_name.items()
            if name not in self.by_name
            and (missing := self._inherit(name, embedding, old_keys, keys))
        }

    def _texts(self) -> Iterator[str]:
        return (Product.from_row(json.loads(row)).summary for row in self._rows)

    def _inherit(
        self, name: str, older: Embedding, old_keys: Sequence[bytes], keys: Sequence[bytes]
    ) -> int:
        codes = {key: older.vectors.code(row) for row, key in enumerate(old_keys)}
        if missing := sum(key not in codes for key in keys):
            self._attempts[name] = _Attempt(None, Pass(older.probe, codes))
        else:
            vectors = Vectors(b"".join([codes[key] for key in keys]), older.probe.dimensions)
            self._add(name, older.probe, vectors)
        return missing

    def _attempt(self, encoder: Encoder, name: str) -> _Attempt:
        """The unfinished pass if it is this model's, or else a new one."""
        attempt = self._attempts.get(name)
        if attempt and attempt.encoder is None and attempt.work.probe:
            attempt.work.probe.check(encoder, name)
        elif not attempt or attempt.encoder != encoder:
            attempt = self._attempts[name] = _Attempt(encoder)
        return attempt

    def _finish(
        self, attempt: _Attempt, encoder: Encoder, name: str, progress: Progress | None
    ) -> None:
        try:
            probe, vectors = attempt.work.run(encoder, self._texts(), len(self._rows), progress)
        except ModelFault as fault:
            attempt.fault, attempt.retry_at = str(fault), time.monotonic() + _SECONDS_BEFORE_RETRY
            raise
        self._add(name, probe, vectors, encoder)
        del self._attempts[name]

    def _add(self, name: str, probe: Probe, vectors: Vectors, *trusted: Encoder) -> None:
        embedding = Embedding(probe, lambda: vectors)
        embedding.trusted.extend(trusted)
        self.by_name = {**self.by_name, name: embedding}

    def _checked(self, encoder: Encoder, name: str) -> Vectors:
        embedding = self.by_name[name]
        if encoder not in tuple(embedding.trusted):
            embedding.probe.check(encoder, name)
            embedding.trusted.append(encoder)
        return embedding.vectors
