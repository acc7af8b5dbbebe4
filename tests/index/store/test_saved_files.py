"""A saved index on a real disk: damaged, replaced, half written, and shared."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.index.samples import ROWS, WordCounter, cosines
from verbatim import Index, Session, VerbatimError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and processes")


@pytest.fixture
def path(tmp_path):
    index = Index(ROWS)
    index.embed(WordCounter(), "words")
    index.save(tmp_path / "shop.index")
    return tmp_path / "shop.index"


def answers(index):
    replies = [Session(index).say(text) for text in ("wool socks under $20", "navy jacket")]
    return list(index.rows()), index.sources("Rubber sole"), replies, cosines(index, "boots")


def contents(path):
    """All that a reader could ever get from the file."""
    index = Index.open(path)
    stored = index.snapshot.segments[0].tables | index.snapshot.tables
    tables = {name: dict(table) for name, table in stored.items()}
    return list(index.rows()), tables, cosines(index, "boots")


def alter(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)


def save_in_another_process(path, prelude):
    """Start to save a larger shop over `path`. `prelude` may define `progress`."""
    script = f"""
import os, resource, signal, sys
from verbatim import Index, VerbatimError
progress = None
{prelude}
try:
    Index.open("tests/data/small-shop.jsonl").save(sys.argv[1], progress)
except VerbatimError as error:
    sys.exit(str(error))
"""
    root = Path(__file__).parents[3]
    command = [sys.executable, "-c", script, path]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)


def test_a_changed_byte_is_an_error_or_changes_nothing(path):
    whole, expected, dice = path.read_bytes(), contents(path), random.Random(0)
    in_use = [at for at, byte in enumerate(whole) if byte]
    errors = 0
    for at in [*range(110), *dice.sample(in_use, 400)]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :])
        try:
            assert contents(path) == expected
        except VerbatimError as error:
            assert str(error).startswith(str(path))
            errors += 1
    assert errors > 300


@pytest.mark.parametrize("length", [16, 71, 100, 8192, 20_000, -1])
def test_a_truncated_file_is_refused_at_once(path, length):
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(VerbatimError, match="cut short"):
        Index.open(path)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM derived WHERE instr(data, CAST('line:Rubber sole' AS BLOB)) = 1",
        "DELETE FROM rows WHERE number = 5",
        "UPDATE rows SET (checksum, data) = (SELECT checksum, data FROM rows WHERE number = 0)",
        "UPDATE vectors SET data = 'text'",
        "DROP TABLE manifest",
    ],
)
def test_a_lost_or_misplaced_block_is_never_a_silent_miss(path, statement):
    alter(path, statement)
    with pytest.raises(VerbatimError, match="damaged"):
        answers(Index.open(path))


def test_a_newer_file_asks_for_an_upgrade(path):
    alter(path, "PRAGMA user_version = 2")
    with pytest.raises(VerbatimError, match=r"has format 2.*upgrade"):
        Index.open(path)


def test_another_program_s_database_is_named_as_such(tmp_path):
    alter(tmp_path / "orders.db", "CREATE TABLE orders (id)")
    with pytest.raises(VerbatimError, match="SQLite database, but not a saved index"):
        Index.open(tmp_path / "orders.db")


@pytest.mark.parametrize("given", [None, 3, ROWS, b"shop.index", "", "a\0b", "."])
def test_what_is_no_file_can_be_neither_opened_nor_written(given):
    with pytest.raises(VerbatimError, match=r"path|directory|folder|denied"):
        Index.open(given)
    with pytest.raises(VerbatimError, match=r"path|folder"):
        Index(ROWS).save(given)


@posix_only
def test_a_pipe_gives_a_catalog_whole_and_is_never_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        pool.submit(pipe.write_text, "id,title\n1,Wool socks\n")
        index = Index.open(pipe)
    assert index.product("1").title == "Wool socks"
    with pytest.raises(VerbatimError, match="pipe"):
        index.save(pipe)


@posix_only
def test_saving_follows_links_keeps_permissions_and_takes_any_name(path):
    (link := path.with_name("link")).symlink_to(odd := path.rename(path.with_name("é ?#%41.index")))
    odd.chmod(0o640)
    Index(ROWS[:2]).save(link)
    assert (len(Index.open(odd)), odd.stat().st_mode & 0o777) == (2, 0o640)


@posix_only
def test_a_full_disk_leaves_the_old_file_and_no_litter(path):
    before = path.read_bytes()
    done = save_in_another_process(path, "resource.setrlimit(resource.RLIMIT_FSIZE, (99_000,) * 2)")
    assert done.stderr.startswith(f"cannot write {path}")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_a_kill_leaves_the_old_file(path):
    before = path.read_bytes()
    prelude = """
def progress(stage, done, total):
    if stage == "writing" and done > total / 2:
        os.kill(os.getpid(), signal.SIGKILL)
"""
    assert save_in_another_process(path, prelude).returncode == -signal.SIGKILL
    assert path.read_bytes() == before


@posix_only
def test_readers_in_any_thread_go_on_when_the_file_is_replaced(path):
    expected, reader = answers(Index.open(path)), Index.open(path)
    Index(ROWS[:2]).save(path)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answers, [reader] * 8)) == [expected] * 8
    assert len(Index.open(path)) == 2


def test_a_file_overwritten_in_place_never_mixes_two_catalogs(shop, tmp_path):
    shop.save(path := tmp_path / "shop.index")
    reader = Index.open(path)
    Index({**row, "title": row["title"].upper()} for row in shop.rows()).save(tmp_path / "other")
    path.write_bytes((tmp_path / "other").read_bytes())
    with pytest.raises(VerbatimError, match="damaged"):
        list(reader.rows())


@posix_only
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_child_forked_in_the_middle_of_a_read_goes_on_with_the_replaced_file(path):
    expected, reader = answers(Index.open(path)), Index.open(path)
    Index(ROWS[:2]).save(path)
    stop = threading.Event()

    def keep_reading():
        while not stop.is_set():
            list(reader.rows())

    def child_agrees():
        if not (child := os.fork()):
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(20)  # A deadlock is a failure, not a test that never ends.
            with suppress(BaseException):
                os._exit(answers(reader) != expected)
            os._exit(1)
        return os.waitpid(child, 0)[1] == 0

    with ThreadPoolExecutor() as pool:
        reading = pool.submit(keep_reading)
        try:
            assert all(child_agrees() for _ in range(10))
        finally:
            stop.set()
    reading.result()
