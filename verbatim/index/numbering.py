"""Terms as numbers, while an index is built.

A catalog has millions of tokens, and the cost of each is the scattered objects that it touches.
Here that is one dict entry, whose value is joined to its neighbours' at C speed.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator

from verbatim.text.normaliser import Normaliser, chunks


class Numbering(dict[bytes, bytes]):
    """Each chunk of text read so far, with its terms' numbers packed. Use one for one build."""

    def __init__(self, normaliser: Normaliser) -> None:
        super().__init__()
        self._normaliser = normaliser
        self._numbers: dict[str, int] = {}
        self.terms = [""]
        """The terms by number. Numbers start at 1, so that each is true."""

    def read(self, text: str, *, denials: bool = True) -> list[int]:
        """The numbers of the terms that a `ListingReader` finds in `text`."""
        return array("I", b"".join(map(self.__getitem__, chunks(text, denials=denials)))).tolist()

    def terms_of(self, text: str) -> list[str]:
        return self.spell(self.read(text))

    def number(self, term: str) -> int:
        number = self._numbers.setdefault(term, len(self.terms))
        if number == len(self.terms):
            self.terms.append(term)
        return number

    def spell(self, numbers: Iterable[int]) -> list[str]:
        return list(map(self.terms.__getitem__, numbers))

    def spellings(self) -> Iterator[tuple[str, int]]:
        """Each plain word read so far, as it was spelt, with its term's number."""
        plain = filter(bytes.isalpha, self)
        return ((chunk.decode(), array("I", self[chunk])[0]) for chunk in plain)

    def __missing__(self, chunk: bytes) -> bytes:
        numbers = map(self.number, self._normaliser.chunk_terms(chunk))
        return self.setdefault(chunk, array("I", numbers).tobytes())
