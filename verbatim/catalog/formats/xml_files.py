"""XML, read one element at a time: the items of a feed, or the rows of a worksheet."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import IO, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from verbatim.catalog import limits
from verbatim.catalog.formats.source import NOT_UTF8
from verbatim.catalog.report import Log, quoted

_FEED_FORMATS = {"rss": "RSS", "RDF": "RSS", "feed": "Atom"}
_BLOCK_BYTES = 1 << 16


class BadXml(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def feed_items(stream: IO[bytes], encoding: str | None, log: Log) -> Iterator[tuple[int, Element]]:
    """Each item of an RSS or Atom feed, with its line."""

    def check_root(name: str) -> None:
        if name not in _FEED_FORMATS:
            cause = f"the file is XML or HTML whose root is {quoted(name)}"
            raise BadXml(f"{cause}; give an RSS or Atom feed, CSV or JSON")
        log.report.format = _FEED_FORMATS[name]

    item = None
    try:
        for item in elements(stream, ("item", "entry"), encoding, check_root):
            yield item
    except BadXml as cause:
        raise log.error(cause, cause.line) from None
    if not item:
        raise log.error("no products: the XML has no <item> or <entry>")


def elements(
    stream: IO[bytes],
    names: Collection[str],
    encoding: str | None = None,
    check_root: Callable[[str], None] | None = None,
) -> Iterator[tuple[int, Element]]:
    """Each element with one of these names, and its line. `encoding` overrules the XML's own."""
    parser = _Parser(names, encoding, check_root)
    for block in iter(partial(stream.read, _BLOCK_BYTES), b""):
        yield from parser.items_in(block)
    yield from parser.items_in(b"", is_last=True)


def local_name(tag: str) -> str:
    """A tag is a name, after its namespace and a space if it has one."""
    return tag.rpartition(" ")[2]


class _Parser:
    """Holds one item at a time. `expat` is driven directly, since only it reports a DTD."""

    def __init__(
        self, names: Collection[str], encoding: str | None, check_root: Callable[[str], None] | None
    ) -> None:
        self._names, self._check_root = names, check_root
        self._parser = parser = expat.ParserCreate(encoding, namespace_separator=" ")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._check_doctype
        parser.SkippedEntityHandler = self._refuse_entities
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        self._item: TreeBuilder | None = None
        self._finished: list[tuple[int, Element]] = []
        self._depth = self._item_depth = self._bytes_fed = self._first_byte = 0
        self._line = 1

    def items_in(self, block: bytes, *, is_last: bool = False) -> list[tuple[int, Element]]:
        try:
            self._parser.Parse(block, is_last)
        except expat.ExpatError as error:
            is_text = block[self._parser.ErrorByteIndex - self._bytes_fed :][:1].isascii()
            cause = f"not valid XML: {expat.ErrorString(error.code)}" if is_text else NOT_UTF8
            raise BadXml(cause, error.lineno) from None
        except (LookupError, ValueError):  # It declares an encoding that `expat` lacks.
            raise BadXml(NOT_UTF8) from None
        self._bytes_fed += len(block)
        self._check_size(self._bytes_fed)
        finished, self._finished = self._finished, []
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._depth and self._check_root:
            self._check_root(local_name(tag))
        self._depth += 1
        if not self._item:
            self._line = self._parser.CurrentLineNumber
            self._first_byte = self._parser.CurrentByteIndex
            if local_name(tag) in self._names:
                self._item, self._item_depth = TreeBuilder(), self._depth
        if self._depth - self._item_depth >= limits.NESTING:
            raise BadXml(limits.TOO_DEEP, self._line)
        if self._item:
            self._item.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if self._item:
            element = self._item.end(tag)
            if self._depth == self._item_depth:
                self._check_size(self._parser.CurrentByteIndex)
                self._finished.append((self._line, element))
                self._item, self._item_depth = None, 0
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._item:
            self._item.data(text)

    def _check_size(self, last_byte: int) -> None:
        if last_byte - self._first_byte > limits.ROW_BYTES:
            raise BadXml(limits.ROW_TOO_LARGE, self._line)

    def _check_doctype(
        self, _name: str, _system: str | None, _public: str | None, has_declarations: bool
    ) -> None:
        if has_declarations:
            self._refuse_entities()

    def _refuse_entities(self, *_: object) -> NoReturn:
        cause = "the XML declares entities or a DTD of its own, which is refused as unsafe"
        raise BadXml(cause, self._parser.CurrentLineNumber)
