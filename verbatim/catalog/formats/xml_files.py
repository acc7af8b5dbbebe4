"""The items of an RSS or Atom feed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from verbatim.catalog import limits
from verbatim.catalog.report import Log, quoted

_FORMATS = {"rss": "RSS", "RDF": "RSS", "feed": "Atom"}
_ITEMS = ("item", "entry")


def feed_items(blocks: Iterator[bytes], log: Log) -> Iterator[tuple[int, Element]]:
    """Each item with its line. A tag is a name, after its namespace and a space if it has one."""
    feed = _Feed(log)
    for block in blocks:
        yield from feed.items_in(block)
    yield from feed.items_in(b"", is_last=True)
    if not feed.has_items:
        raise log.error("no products: the XML has no <item> or <entry>")


class _Feed:
    """Holds one item at a time. `expat` is driven directly, since only it reports a DTD."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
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
        self.has_items = False

    def items_in(self, block: bytes, *, is_last: bool = False) -> list[tuple[int, Element]]:
        try:
            self._parser.Parse(block, is_last)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise self._log.error(f"not valid XML: {cause}", error.lineno) from None
        except (LookupError, ValueError):
            raise self._log.error("the XML's encoding can't be read; save it as UTF-8") from None
        self._bytes_fed += len(block)
        self._check_size(self._bytes_fed)
        finished, self._finished = self._finished, []
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(" ")[2]
        if not self._depth:
            if name not in _FORMATS:
                cause = f"the file is XML or HTML whose root is {quoted(name)}"
                raise self._log.error(f"{cause}; give an RSS or Atom feed, CSV or JSON")
            self._log.report.format = _FORMATS[name]
        self._depth += 1
        if not self._item:
            self._line = self._parser.CurrentLineNumber
            self._first_byte = self._parser.CurrentByteIndex
            if name in _ITEMS:
                self._item, self._item_depth = TreeBuilder(), self._depth
        if self._depth - self._item_depth >= limits.NESTING:
            raise self._log.error(limits.TOO_DEEP, self._line)
        if self._item:
            self._item.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if self._item:
            element = self._item.end(tag)
            if self._depth == self._item_depth:
                self._check_size(self._parser.CurrentByteIndex)
                self._finished.append((self._line, element))
                self._item, self._item_depth, self.has_items = None, 0, True
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._item:
            self._item.data(text)

    def _check_size(self, last_byte: int) -> None:
        if last_byte - self._first_byte > limits.ROW_BYTES:
            raise self._log.error(limits.ROW_TOO_LARGE, self._line)

    def _check_doctype(
        self, _name: str, _system: str | None, _public: str | None, has_declarations: bool
    ) -> None:
        if has_declarations:
            self._refuse_entities()

    def _refuse_entities(self, *_: object) -> NoReturn:
        cause = "the XML declares entities or a DTD of its own, which is refused as unsafe"
        raise self._log.error(cause, self._parser.CurrentLineNumber)
