import json

import pytest

from verbatim.catalog.reading import Catalog
from verbatim.errors import VerbatimError


class Shop:
    """Writes a catalog file and reads it back."""

    def __init__(self, folder):
        self.path = folder / "catalog"
        self.report = None

    def read(self, content, **options):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        catalog = Catalog(self.path, **options)
        pairs = list(catalog)
        self.report = catalog.report
        assert [json.loads(text) for _, text in pairs] == [row for row, _ in pairs]
        assert self.report.products == len(pairs)
        return [row for row, _ in pairs]

    def one(self, content, **options):
        [row] = self.read(content, **options)
        return row

    def ids(self, content, **options):
        return [row["parent_asin"] for row in self.read(content, **options)]

    def refusal(self, content, **options):
        """The error's message, from the line number on."""
        with pytest.raises(VerbatimError) as caught:
            self.read(content, **options)
        message = str(caught.value)
        assert message.startswith(f"{self.path}:")
        assert len(message.splitlines()) == 1
        return message.removeprefix(f"{self.path}:").strip()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("shop"))
