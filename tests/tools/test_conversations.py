"""The store of conversations: shared, private, bounded, and never the cause of a failed call."""

import os
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import DATA
from tests.evaluation.stubs import write_lines
from tests.tees import TEES
from verbatim import Config, Index, Tools, VerbatimError
from verbatim.tools import conversations

INDEX = Index(TEES)
FILE = "conversations-1.sqlite"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs owners and modes")


@pytest.fixture
def store(tmp_path):
    return tmp_path / "state" / "store"


def add(tools, conversation=None):
    asked = {"id": "crag", "quantity": 1, "conversation": conversation}
    return tools.call("choose", asked)["conversation"]


def count(tools, conversation):
    """How many lanterns its basket holds; None if there is no such conversation."""
    try:
        return tools.call("get_basket", {"conversation": conversation})["chosen"][0]["quantity"]
    except VerbatimError:
        return None


def test_an_id_belongs_to_one_catalog_and_survives_its_updates(store, tmp_path):
    one, other = (write_lines(tmp_path / name, TEES) for name in ("one.jsonl", "other.jsonl"))
    conversation = add(Tools(Index.open(one), store=store))
    write_lines(one, TEES[1:])
    assert len(conversation) >= 22
    assert count(Tools(Index.open(one), store=store), conversation) == 1
    assert count(Tools(Index.open(other), store=store), conversation) is None
    assert count(Tools(Index.open(one), store=store, catalog="outlet"), conversation) is None
    assert count(Tools(Index(TEES[1:]), store=store), add(Tools(INDEX, store=store))) is None


def test_a_conversation_expires_and_is_erased(store, monkeypatch):
    tools, now = Tools(INDEX, store=store), time.time()
    conversation = add(tools)
    monkeypatch.setattr(time, "time", lambda: now + conversations.LIFETIME + 60)
    assert count(tools, conversation) is None
    add(tools)
    assert conversation.encode() not in (store / FILE).read_bytes()


def test_the_store_is_bounded_for_each_catalog_and_in_all(store, monkeypatch):
    few, other = (
        Tools(INDEX, Config(max_sessions=2), store=store, catalog=name) for name in ("a", "b")
    )
    kept, started = add(other), [add(few) for _ in range(3)]
    assert ([count(few, each) for each in started], count(other, kept)) == ([None, 1, 1], 1)
    monkeypatch.setattr(conversations, "MAX_BYTES", 1500)
    assert (count(few, add(few)), count(other, kept)) == (1, None)


WORKER = """
import sys
from tests.tools.test_conversations import INDEX, Tools, add
tools = Tools(INDEX, store=sys.argv[1])
for _ in range(int(sys.argv[3])):
    print(add(tools, sys.argv[2]), flush=True)
"""


def worker(store, conversation, steps):
    command = [sys.executable, "-c", WORKER, store, conversation, str(steps)]
    return subprocess.Popen(command, cwd=DATA.parents[1], stdout=subprocess.PIPE)


def test_processes_at_once_lose_no_step(store):
    tools = Tools(INDEX, store=store)
    conversation = add(tools)
    for each in [worker(store, conversation, 30) for _ in range(3)]:
        each.communicate()
    assert count(tools, conversation) == 91


@pytest.mark.parametrize("is_stored", [True, False])
def test_threads_at_once_lose_no_step(store, is_stored):
    tools = Tools(INDEX, store=store if is_stored else None)
    conversation = add(tools)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, [tools] * 40, [conversation] * 40))
    assert count(tools, conversation) == 41


def test_a_killed_process_leaves_the_store_usable(store, caplog):
    tools = Tools(INDEX, store=store)
    conversation = add(tools)
    with worker(store, conversation, 400) as busy:
        assert all(busy.stdout.readline() for _ in range(5))
        busy.kill()
    before = count(tools, conversation)
    assert count(Tools(INDEX, store=store), add(tools, conversation)) == before + 1 > 6
    assert caplog.messages == []


@posix
def test_only_the_user_can_read_the_store(store):
    mask = os.umask(0)
    try:
        add(Tools(INDEX, store=store))
    finally:
        os.umask(mask)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (store.parent, store, store / FILE)]
    assert modes == [0o700, 0o700, 0o600]
    (store / FILE).chmod(0o644)
    add(Tools(INDEX, store=store))
    assert stat.S_IMODE((store / FILE).stat().st_mode) == 0o600


UNSAFE = {
    "a linked folder": lambda store, decoy: (store.rmdir(), store.symlink_to(decoy.parent)),
    "a linked file": lambda store, decoy: (store / FILE).symlink_to(decoy),
    "a hard link": lambda store, decoy: os.link(decoy, store / FILE),
    "an open folder": lambda store, _: store.chmod(0o777),
    "an open parent": lambda store, _: store.parent.chmod(0o777),
    "no database": lambda store, _: (store / FILE).write_text("notes " * 100),
}


@posix
@pytest.mark.parametrize("case", [*UNSAFE, "another's"])
def test_an_unsafe_store_is_left_alone_and_memory_serves(store, case, caplog, monkeypatch):
    store.mkdir(0o700, parents=True)
    (decoy := store.with_name("decoy") / FILE).parent.mkdir()
    decoy.touch()
    if case in UNSAFE:
        UNSAFE[case](store, decoy)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: store.stat().st_uid + 1)
    tools = Tools(INDEX, store=store)
    conversation = add(tools, add(tools))
    assert count(tools, conversation) == 2
    assert ["kept in memory" in message for message in caplog.messages] == [True]
    files = [path for path in store.parent.rglob("*") if path.is_file()]
    assert not any(conversation.encode() in path.read_bytes() for path in files)


def test_a_conversation_goes_on_in_memory_when_the_disk_fills(store, monkeypatch, caplog):
    tools = Tools(INDEX, store=store)
    conversation = add(tools)
    with monkeypatch.context() as patch:
        patch.setattr(conversations, "_SETUP", "PRAGMA query_only = ON")
        add(tools, conversation)
    assert (count(tools, add(tools, conversation)), len(caplog.messages)) == (3, 1)
