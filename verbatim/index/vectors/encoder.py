"""Calling a caller's encoder, and trusting nothing that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from verbatim.index.progress import Progress
from verbatim.index.vectors.cosine import (
    EncoderMismatch,
    ModelFault,
    Vectors,
    code_of,
    direction_of,
)

Encoder = Callable[[list[str]], Any]
"""Takes texts and returns a vector for each: lists, or anything that has `tolist`."""

_BATCH = 64
_SAME_MODEL = 0.97  # Another machine or number format moves a model's vectors less than this.


class Probe(NamedTuple):
    """One text and its code, by which the model that made some vectors is known again."""

    text: str
    code: bytes
    dimensions: int

    def check(self, encoder: Encoder, name: str) -> None:
        """Raise `EncoderMismatch` unless `encoder` still gives the text this code."""
        [vector] = encode(encoder, [self.text])
        if len(vector) != self.dimensions:
            raise EncoderMismatch(
                f"the vectors named {name!r} have {self.dimensions} dimensions, "
                f"but this encoder gives {len(vector)}"
            )
        stored = Vectors(self.code, self.dimensions)
        if stored.cosines(stored.query(vector), [0])[0] < _SAME_MODEL:
            raise EncoderMismatch(
                f"the vectors named {name!r} came from a different model than this encoder; "
                "give each model a name of its own"
            )


def encode(encoder: Encoder, texts: Sequence[str]) -> list[list[float]]:
    """A checked vector for each text. Whatever goes wrong is a `ModelFault`."""
    # Tokenizers refuse the lone surrogates that JSON lets through.
    batch = [text.encode(errors="replace").decode() for text in texts]
    try:
        output = encoder(batch)
        vectors = list(islice(output, len(texts) + 1))
        if len(vectors) != len(texts):
            raise ModelFault(
                f"the encoder did not return one vector for each of {len(texts)} texts"
            )
        return list(map(direction_of, vectors))
    except ModelFault:
        raise
    except Exception as error:
        raise ModelFault(f"the encoder failed: {error!r}") from error


class Pass:
    """One encoder's way through the rows. After a fault, it goes on from where it stopped."""

    def __init__(self, probe: Probe | None = None) -> None:
        self.probe = probe
        self._codes: dict[bytes, bytes] = {}

    def run(
        self, encoder: Encoder, texts: Iterable[str], total: int, progress: Progress | None
    ) -> tuple[Probe, Vectors]:
        keys: list[bytes] = []
        batch: dict[bytes, str] = {}
        for text in texts:
            keys.append(key := text_key(text))
            if key not in self._codes:
                batch[key] = text
            if len(batch) == _BATCH or len(keys) == total:
                self._embed(encoder, batch)
                batch.clear()
                if progress:
                    progress("embedding", len(keys), total)
        if self.probe is None:
            raise ModelFault("the encoder returned nothing but zeros")
        return self.probe, Vectors(
            b"".join(map(self._codes.__getitem__, keys)), self.probe.dimensions
        )

    def _embed(self, encoder: Encoder, batch: dict[bytes, str]) -> None:
        vectors = encode(encoder, list(batch.values())) if batch else []
        for (key, text), vector in zip(batch.items(), vectors, strict=True):
            code = code_of(vector)
            if len(code) != len(next(iter(self._codes.values()), code)):
                raise ModelFault("the encoder returned vectors of different lengths")
            if self.probe is None and any(vector):
                self.probe = Probe(text, code, len(vector))
            self._codes[key] = code


def text_key(text: str) -> bytes:
    from hashlib import blake2b  # It is slow to load, and most runs have no encoder.

    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
