import re
import shlex
import sqlite3
import sys
from pathlib import Path

import pytest

from tests.evaluation.stubs import write_lines
from tests.index.samples import ROWS
from verbatim.cli import main
from verbatim.index.store.blocks import BlockFile

MODELS = """
from tests.index.samples import WordCounter
words, others = WordCounter(), WordCounter(model=1)
"""


@pytest.fixture
def verbatim(capsys, tmp_path, monkeypatch):
    """Run a command in a folder with a catalog and some models, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    write_lines(Path("shop.jsonl"), ROWS)
    Path("shop_models.py").write_text(MODELS)

    def run(command, status=0):
        found = main(shlex.split(command))
        printed = capsys.readouterr()
        assert found == status, printed.err
        return re.sub(" +", " ", printed.out + printed.err)

    yield run
    sys.modules.pop("shop_models", None)


@pytest.fixture
def like_windows(monkeypatch):
    """Replacing a saved index fails while this process has it open."""
    opened, connect, replace = [], BlockFile._connect, Path.replace

    def watched(file):
        opened.append((file.path.resolve(), connection := connect(file)))
        return connection

    def unless_open(draft, target):
        for path, connection in opened:
            if path == Path(target).resolve():
                with pytest.raises(sqlite3.ProgrammingError, match="closed"):
                    connection.execute("SELECT 1")
        return replace(draft, target)

    monkeypatch.setattr(BlockFile, "_connect", watched)
    monkeypatch.setattr(Path, "replace", unless_open)
