"""An index's vectors, under the name of each encoder that made them."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.index.locks import Lock
from verbatim.index.progress import Progress
from verbatim.index.vectors.cosine import EncoderMismatch, ModelFault, Vectors, code_of
from verbatim.index.vectors.encoder import Encoder, Pass, Probe, text_key
from verbatim.lazy import lazy

DEFAULT_NAME = "default"

_SECONDS_BEFORE_RETRY = 60
_ENCODERS_REMEMBERED = 4


class Embedding:
    """One encoder's vectors, which are read on first use. The `missing` rows have zeros."""

    def __init__(
        self, probe: Probe, codes: bytes | Iterable[bytes], missing: Collection[int] = ()
    ) -> None:
        self.probe = probe
        self._codes = codes
        self.missing = frozenset(missing)
        self.trusted: deque[Encoder] = deque(maxlen=_ENCODERS_REMEMBERED)

    def __reduce__(self) -> tuple[Any, ...]:
        return Embedding, (self.probe, self.vectors.codes, self.missing)

    @lazy
    def vectors(self) -> Vectors:
        codes = self._codes if isinstance(self._codes, bytes) else b"".join(self._codes)
        return Vectors(codes, self.probe.dimensions)


@dataclass
class _Attempt:
    """A pass that has not reached the last row yet."""

    encoder: Encoder
    work: Pass = field(default_factory=Pass)
    fault: str = ""
    retry_at: float = 0.0


class Embeddings:
    """The vectors of `size` rows, each of which stands for a `text`."""

    def __init__(self, size: int, text: Callable[[int], str]) -> None:
        self._size = size
        self._text = text
        self._attempts: dict[str, _Attempt] = {}
        self._lock = Lock()
        self.any_saved = False
        self.by_name: Mapping[str, Embedding] = {}
        """Replaced whole and never changed, so that reading it needs no lock."""

    def vectors(self, encoder: Encoder, name: str | None, progress: Progress | None) -> Vectors:
        """What a turn asks for: the rows are embedded only if that is likely to be wanted."""
        held = self.by_name
        if name is None:
            name = next(iter(held)) if len(held) == 1 else DEFAULT_NAME
        if name in held and not held[name].missing:
            return self._checked(encoder, name)
        if self.any_saved and name not in held:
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
                probe, vectors = self._run(encoder, name, range(self._size), progress)
                self._add(name, Embedding(probe, vectors.codes), [encoder])
            elif missing := sorted(self.by_name[name].missing):
                older = self._checked(encoder, name)
                newer = self._run(encoder, name, missing, progress)[1]
                codes = list(map(older.code, range(self._size)))
                for at, row in enumerate(missing):
                    codes[row] = newer.code(at)
                self._add(name, Embedding(self.by_name[name].probe, b"".join(codes)), [encoder])
        return self._checked(encoder, name)

    def inherit(
        self, older: Embeddings, kept: int = 0, sources: Iterable[int] | None = None
    ) -> dict[str, int]:
        """Take over the vectors of the first `kept` rows, and of any `sources` with the same text.

        Returns how many rows are left to `embed`, under each name for which there are any.
        """
        if not older.by_name:
            return {}
        self.any_saved = older.any_saved
        old_rows = range(older._size) if sources is None else sources
        known = {text_key(older._text(row)): row for row in old_rows}
        origins = [known.get(text_key(self._text(row))) for row in range(kept, self._size)]
        for name, embedding in older.by_name.items():
            vectors, blank = embedding.vectors, code_of([0.0] * embedding.probe.dimensions)
            codes = [blank if row is None else vectors.code(row) for row in origins]
            lacking = {None, *embedding.missing}
            missing = [row for row in embedding.missing if row < kept]
            missing += [row for row, origin in enumerate(origins, kept) if origin in lacking]
            joined = b"".join([vectors.codes[: kept * len(blank)], *codes])
            self._add(name, Embedding(embedding.probe, joined, missing), embedding.trusted)
        return {name: len(each.missing) for name, each in self.by_name.items() if each.missing}

    def _run(
        self, encoder: Encoder, name: str, rows: Collection[int], progress: Progress | None
    ) -> tuple[Probe, Vectors]:
        """After a fault, the same model goes on from where it stopped."""
        attempt = self._attempts.get(name)
        if not attempt or attempt.encoder != encoder:
            older = self.by_name.get(name)
            attempt = self._attempts[name] = _Attempt(encoder, Pass(older.probe if older else None))
        try:
            done = attempt.work.run(encoder, map(self._text, rows), len(rows), progress)
        except ModelFault as fault:
            attempt.fault, attempt.retry_at = str(fault), time.monotonic() + _SECONDS_BEFORE_RETRY
            raise
        del self._attempts[name]
        return done

    def _add(self, name: str, embedding: Embedding, trusted: Iterable[Encoder]) -> None:
        embedding.trusted.extend(tuple(trusted))
        self.by_name = {**self.by_name, name: embedding}

    def _checked(self, encoder: Encoder, name: str) -> Vectors:
        embedding = self.by_name[name]
        if encoder not in tuple(embedding.trusted):
            embedding.probe.check(encoder, name)
            embedding.trusted.append(encoder)
        return embedding.vectors
