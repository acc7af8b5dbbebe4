"""Saving never replaces a file at a loss."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.conftest import DATA
from tests.evaluation.stubs import write_lines
from tests.index.samples import EXTRA_WORDS, ROWS, WordCounter, row
from tests.index.store.test_saved_files import alter, posix_only
from verbatim import Index, ProfileStore, VerbatimError


@pytest.fixture
def catalog(tmp_path):
    write_lines(path := tmp_path / "shop.jsonl", ROWS)
    os.utime(path, (time.time() - 60,) * 2)
    return path


@pytest.fixture
def saved(catalog):
    Index.open(catalog).save(path := catalog.with_name("shop.index"))
    return path


def price(path, id_):
    with Index.open(path) as index:
        return index.product(id_).price


def opened(path):
    """In memory, since Windows can't replace a file that is open."""
    with Index.open(path) as index:
        return index.compacted()


def refused(index, path, cause, **options):
    before = path.read_bytes()
    with pytest.raises(VerbatimError, match=cause):
        index.save(path, **options)
    assert path.read_bytes() == before
    assert not list(path.parent.glob(".*"))


def test_the_files_that_were_read_are_never_replaced(catalog):
    (words := catalog.with_name("words.txt")).write_text(EXTRA_WORDS)
    index = Index.open(catalog, vocabulary=[words]).updated(prices={"A1": 1})
    for path in (catalog, words):
        refused(index, path, "read from that file")
        refused(index, path, "read from that file", force=True)


@pytest.mark.parametrize("write", [ProfileStore, lambda path: path.write_text("id,title\n1,Hat\n")])
def test_another_kind_of_file_is_replaced_only_by_force(tmp_path, write):
    write(path := tmp_path / "other")
    refused(Index(ROWS), path, "not a saved index")
    Index(ROWS).save(path, force=True)
    assert len(Index.open(path)) == len(ROWS)


def test_a_newer_format_is_kept_and_an_empty_or_damaged_file_is_not(saved):
    whole = saved.read_bytes()
    alter(saved, "PRAGMA user_version = 2")
    refused(Index(ROWS), saved, "format 2")
    for content in (b"", whole[:-1]):
        saved.write_bytes(content)
        Index(ROWS[:2]).save(saved)
        assert len(opened(saved)) == 2


def test_a_catalog_older_than_the_last_update_is_refused(catalog, saved):
    opened(saved).updated(prices={"A1": 1}).save(saved)
    refused(Index.open(catalog), saved, "would undo the update")
    refused(pickle.loads(pickle.dumps(Index.open(catalog))), saved, "would undo the update")
    os.utime(catalog, (time.time() + 1,) * 2)
    Index.open(catalog).save(saved)
    assert price(saved, "A1") == ROWS[0]["price"]


def test_of_two_programs_that_update_one_file_the_second_is_told(saved):
    first, second = opened(saved), opened(saved)
    first.updated(prices={"A1": 1}).save(saved)
    refused(second.updated(prices={"A2": 2}), saved, "changed after this index was opened")


def test_an_update_does_not_undo_a_newer_export(catalog, saved):
    for running in (opened(saved), Index.open(catalog)):
        Index(ROWS[:2]).save(saved)
        refused(running.updated(prices={"A1": 1}), saved, "changed after this index was opened")


def test_a_file_that_changes_during_the_save_is_kept(saved):
    def interfere(stage, done, total):
        if (stage, done) == ("writing", 0):
            opened(saved).updated(prices={"A2": 2}).save(saved)

    with pytest.raises(VerbatimError, match="changed after"):
        opened(saved).updated(prices={"A1": 1}).save(saved, interfere)
    assert price(saved, "A2") == 2


def test_a_program_may_save_each_of_its_own_updates_but_not_go_back(saved):
    first = opened(saved).updated(prices={"A1": 1})
    second = first.updated(prices={"A2": 2})
    for index in (first, second, second):
        index.save(saved)
    assert (price(saved, "A1"), price(saved, "A2")) == (1, 2)
    refused(first, saved, "changed after")


def test_a_file_of_the_last_release_is_guarded_too(tmp_path):
    path = Path(shutil.copy(DATA / "release-0.1-b3a838b" / "shop.index", tmp_path))
    first, second = opened(path), opened(path)
    first.updated(prices={"pike": 1}).save(path)
    refused(second.updated(prices={"beck": 2}), path, "changed after")


def test_the_vectors_of_the_replaced_file_are_kept(saved):
    (index := Index(ROWS)).embed(WordCounter(), "words")
    index.save(saved)
    Index([*ROWS, row("D1", "Ridge Fleece Hat", 1, 15, "blue")]).save(saved)
    opened(saved).embed(encoder := WordCounter(), "words")
    _probe, new = encoder.texts
    assert new.startswith("Ridge Fleece Hat")


def test_of_writers_that_finish_together_exactly_one_lands(saved, monkeypatch):
    barrier, replace = threading.Barrier(4), Path.replace

    def slowly(draft, target):
        time.sleep(0.1)  # Between the last check and the swap.
        return replace(draft, target)

    def meet(stage, done, total):
        if (stage, done) == ("writing", total):
            barrier.wait(20)

    monkeypatch.setattr(Path, "replace", slowly)
    indexes = [opened(saved).updated(prices={"A1": n}) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        saves = [pool.submit(index.save, saved, meet) for index in indexes]
    assert [n for n, save in enumerate(saves) if not save.exception()] == [price(saved, "A1")]


KILLED_WITH_THE_LOCK = """
import os, pathlib, signal, sys
from verbatim import Index
pathlib.Path.replace = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
Index.open(sys.argv[1]).updated(prices={"A1": 1}).save(sys.argv[1])
"""


@posix_only
def test_a_kill_leaves_no_stale_lock(saved):
    command = [sys.executable, "-c", KILLED_WITH_THE_LOCK, saved]
    assert subprocess.run(command, cwd=DATA.parents[1]).returncode == -signal.SIGKILL
    opened(saved).updated(prices={"A1": 2}).save(saved)
    assert price(saved, "A1") == 2
    assert not list(saved.parent.glob("*.lock"))
