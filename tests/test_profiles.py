"""Remembering a shopper's tastes, and what they are then allowed to do."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from tests.claims.listings import row, told
from tests.conftest import DATA
from verbatim import Config, Index, ProfileStore, Session, VerbatimError, Wish
from verbatim.nlu.acts import Gift, Refuse, Want, Withdraw
from verbatim.profiles import MOST_EXCLUSIONS
from verbatim.text.vocabulary import Vocabulary

KINDS = ("scarf", "socks")
DAY = 24 * 3600
START = 1_750_000_000.0
NAVY, WOOL = Wish("color", "navy"), Wish("material", "wool")
NEVER_WOOL = Wish("material", "wool", wanted=False, firm=True, lasting=True)

WRITER = """
import sys
from verbatim import ProfileStore, Wish

path, name = sys.argv[1:]
for number in range(8):
    ProfileStore(path).remember("ana", [Wish("brand", f"{name} {number}")])
"""


class Clock:
    now = START

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profiles.db"


@pytest.fixture
def store(path, clock):
    return ProfileStore(path, clock=clock)


@pytest.fixture(scope="module")
def twins():
    """Jackets that differ only in color and material."""
    return Index(
        {
            "parent_asin": f"{color} {material}",
            "title": f"{color} {material} jacket",
            "categories": ["Jackets"],
            "details": {"Color": color, "Material": material},
        }
        for color in ("navy", "red", "green")
        for material in ("wool", "nylon")
    )


def wishes_in(index, *messages):
    session = Session(index)
    for message in messages:
        session.say(message)
    return session.wishes


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def test_only_lasting_tastes_are_kept(store, shop):
    store.remember("ana", wishes_in(shop, "a warm navy Marlo jacket for hiking, size M, under 200"))
    assert {name.lower() for name in store.leanings("ana")} == {
        "color=navy",
        "brand=marlo",
        "size=m",
    }
    assert store.leanings("ben") == {}


def test_an_exclusion_cancels_a_liking_however_it_is_capitalised(store):
    store.remember("ana", [NAVY, Wish("brand", "CAFÉ LUNE")])
    store.remember("ana", [Wish("brand", "Café Lune", wanted=False)])
    assert list(store.leanings("ana")) == ["color=navy"]


def test_a_taste_fades_to_nothing_over_45_days(store, clock):
    store.remember("ana", [NAVY])
    fresh = store.leanings("ana")["color=navy"]
    clock.now = START + 15 * DAY
    assert store.leanings("ana") == {"color=navy": pytest.approx(fresh * 2 / 3)}
    clock.now = START + 45 * DAY
    assert store.leanings("ana") == {}
    clock.now = START - 100 * DAY
    assert store.leanings("ana") == {"color=navy": fresh}


def test_remembering_a_conversation_twice_changes_nothing(store, clock):
    store.remember("ana", [NAVY, WOOL])
    once = store.tastes("ana")
    clock.now += 60
    store.remember("ana", [NAVY, WOOL])
    clock.now = START
    assert store.tastes("ana") == once


def test_a_taste_grows_with_each_visit_but_never_past_1(store, clock):
    strengths = []
    for _ in range(8):
        store.remember("ana", [NAVY])
        strengths.append(store.leanings("ana")["color=navy"])
        clock.now += DAY
    assert strengths == sorted(set(strengths))
    assert strengths[0] > 0 and strengths[-1] <= 1


@pytest.mark.parametrize("color", ["navy", "red", "green"])
def test_a_leaning_breaks_ties(store, twins, color):
    store.remember("ana", wishes_in(twins, f"a {color} jacket"))
    reply = Session(twins, Config(variety=0), leanings=store.leanings("ana")).say("a jacket")
    assert {match.id for match in reply.matches[:2]} == {f"{color} wool", f"{color} nylon"}


@pytest.mark.parametrize("said", ["red", "nylon"])
def test_the_strongest_leanings_never_outweigh_what_is_said_now(store, clock, twins, said):
    for _ in range(8):
        clock.now += DAY
        store.remember("ana", [NAVY, WOOL])
    session = Session(twins, leanings=store.leanings("ana"))
    session.say(f"a jacket, maybe {said}")
    chances = session.posterior()
    as_said = [chance for id_, chance in chances.items() if said in id_]
    others = [chance for id_, chance in chances.items() if said not in id_]
    assert min(as_said) > max(others, default=0)


def test_a_standing_exclusion_filters_the_next_conversation(store, twins):
    store.remember("ana", wishes_in(twins, "a jacket, not red", "I never wear wool"))
    assert store.leanings("ana") == {"material=wool": -1}
    reply = Session(twins, leanings=store.leanings("ana")).say("a jacket")
    assert {match.id for match in reply.matches} == {"navy nylon", "red nylon", "green nylon"}


def test_an_exclusion_replaces_a_liking_and_outlasts_time_and_plain_refusals(store, clock):
    store.remember("ana", [WOOL, NAVY])
    store.remember("ana", [NEVER_WOOL])
    assert store.leanings("ana") == {"material=wool": -1, "color=navy": 0.6}
    clock.now += 1000 * DAY
    store.remember("ben", [NAVY])
    store.remember("ana", [Wish("material", "wool", wanted=False)])
    assert store.tastes("ana") == [("material", "wool", -1, START)]


def visit(store, index, *messages):
    """Each message is a list of acts. The profile is read before and written after."""
    session = Session(index, leanings=store.leanings("ana"))
    replies = [told(session, *acts) for acts in messages]
    store.remember("ana", Session.from_dict(index, session.to_dict()).wishes)
    return replies


def want(attribute, value):
    return Want(Wish.of(Vocabulary.load(), attribute, value, said=value))


def allergy(attribute, value, lasting=True):
    wish = want(attribute, value).wish
    return Refuse(replace(wish, wanted=False, firm=True, allergy=True, lasting=lasting))


@pytest.mark.parametrize("gift", [[], [Gift()]])
def test_asking_for_what_is_excluded_sets_it_aside_for_one_search(store, gift):
    rows = [row(f"{m} {kind}", f"title={m} {kind}") for m in ("wool", "cotton") for kind in KINDS]
    index = Index(rows)
    visit(store, index, [allergy("material", "wool")])
    scarf, socks = (
        [want("material", "wool"), want("category", "scarf")],
        [want("category", "socks")],
    )
    first, second = visit(store, index, [*scarf, *gift], socks)
    assert first.matches[0].id == "wool scarf"
    assert "for this search only" in first.message
    assert [match.id for match in second.matches] == ["cotton socks"]
    visit(store, index, [*scarf, *gift])
    assert store.leanings("ana") == {"material=wool": -1}


def test_a_stored_food_allergy_gives_way_only_for_a_gift(store):
    index = Index([row("peanut", "title=Peanut Brittle"), row("sesame", "title=Sesame Brittle")])
    visit(store, index, [allergy("word", "peanut")])
    asking = [want("word", "peanut"), want("word", "brittle")]
    assert [match.id for match in visit(store, index, asking)[0].matches] == ["sesame"]
    assert visit(store, index, [*asking, Gift()])[0].matches[0].id == "peanut"
    assert store.leanings("ana") == {"word=peanut": -1}


@pytest.mark.parametrize(("lasting", "left"), [(True, {}), (False, {"word=dairy": -1})])
def test_only_saying_that_it_no_longer_holds_lifts_an_exclusion(store, twins, lasting, left):
    visit(store, twins, [allergy("word", "dairy")])
    visit(store, twins, [Withdraw(want("word", "milk").wish, lasting=lasting)])
    assert store.leanings("ana") == left


def test_a_host_lifts_an_exclusion_by_retracting_it_for_good(store, twins):
    store.remember("ana", [NEVER_WOOL])
    session = Session(twins, leanings=store.leanings("ana"))
    session.retract("material", "Wool", lasting=True)
    store.remember("ana", session.wishes)
    assert store.leanings("ana") == {}


def test_someone_else_s_allergy_is_not_kept(store, twins):
    visit(store, twins, [allergy("word", "nuts", lasting=False), Gift()])
    assert store.leanings("ana") == {}


def test_a_gift_teaches_nothing_even_if_it_is_told_to_be_one_later(store, twins):
    store.remember("ana", [NAVY])
    not_navy = Refuse(replace(want("color", "navy").wish, wanted=False))
    visit(store, twins, [want("color", "red"), not_navy], [Gift()], [want("size", "XL")])
    assert store.leanings("ana") == {"color=navy": 0.6}
    visit(store, twins, [want("size", "XL"), Gift()], [Withdraw(), want("size", "S")])
    assert store.leanings("ana") == {"color=navy": 0.6, "size=S": 0.6}


def test_forgetting_lifts_exclusions(store):
    store.remember("ana", [NEVER_WOOL])
    assert store.forget("ana") is True
    assert store.leanings("ana") == {}


def test_a_record_always_opens_a_conversation(store, twins):
    never = {"wanted": False, "lasting": True}
    store.remember("ana", [Wish("budget", "over 80", low=80.0, **never)])
    store.remember("ana", [Wish("brand", f"maker {n}", **never) for n in range(MOST_EXCLUSIONS)])
    with pytest.raises(VerbatimError, match=f"{MOST_EXCLUSIONS} standing exclusions"):
        store.remember("ana", [NAVY, NEVER_WOOL])
    session = Session(twins, leanings=store.leanings("ana"))
    assert len(session.wishes) == MOST_EXCLUSIONS
    assert session.say("a wool jacket").matches


def test_a_released_store_takes_an_exclusion_and_keeps_its_tastes(path):
    shutil.copy(DATA / "release-0.1" / "profiles.db", path)
    store = ProfileStore(path, clock=lambda: 1_790_000_000.0)
    store.remember("ana", [NEVER_WOOL])
    likings = dict.fromkeys(["color=navy", "brand=marlo", "size=M"], 0.6)
    assert store.leanings("ana") == {**likings, "material=wool": -1}


def test_a_forgotten_shopper_leaves_no_bytes_behind(store, path):
    for turn in range(3):  # Enough rows, interleaved, to split pages.
        for shopper in ("anastasia", "ben"):
            store.remember(shopper, [Wish("brand", f"{shopper}ware {turn} {n}") for n in range(90)])
    others = store.tastes("ben")
    assert store.forget("anastasia") is True
    assert store.forget("anastasia") is False
    assert list(path.parent.iterdir()) == [path]
    assert b"anastasia" not in path.read_bytes()
    assert store.tastes("ben") == others


def test_any_write_clears_faded_tastes_from_the_file(store, path, clock):
    store.remember("anastasia", [NAVY])
    clock.now += 45 * DAY
    store.remember("ben", [WOOL])
    assert b"anastasia" not in path.read_bytes()


def test_threads_and_processes_that_race_to_create_and_write_lose_nothing(path):
    def write(name):
        for number in range(8):
            ProfileStore(path).remember("ana", [Wish("brand", f"{name} {number}")])

    def write_in_a_process(name):
        command = [sys.executable, "-c", WRITER, path, name]
        subprocess.run(command, cwd=DATA.parents[1], check=True)

    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(write_in_a_process, name) for name in "ab"]
        jobs += [pool.submit(write, name) for name in "cdef"]
    for job in jobs:
        job.result()
    expected = {f"brand={name} {number}" for name in "abcdef" for number in range(8)}
    assert set(ProfileStore(path).leanings("ana")) == expected


def test_a_version_1_file_can_be_read_and_written(path, clock):
    shutil.copy(DATA / "profiles-v1.db", path)
    store = ProfileStore(path, clock=clock)
    assert store.tastes("ana") == [("color", "navy", 0.6, START), ("material", "wool", 0.6, START)]
    store.remember("zoë", [NAVY])
    assert set(store.leanings("zoë")) == {"brand=café lune", "color=navy"}


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_text("id,title\n" * 100), "not a database"),
        (lambda path: path.write_text("x"), "not a"),
        (lambda path: path.write_bytes(path.read_bytes()[:4200]), "malformed"),
        (lambda path: alter(path, "PRAGMA application_id = 0"), "not a profile store"),
        (lambda path: alter(path, "PRAGMA user_version = 2"), "has version 2"),
        (lambda path: alter(path, "UPDATE tastes SET strength = 'very'"), "damaged"),
        (lambda path: alter(path, "DROP TABLE tastes"), "no such table"),
    ],
)
def test_a_foreign_damaged_or_newer_file_is_refused_and_left_alone(store, path, spoil, complaint):
    store.remember("ana", [NAVY])
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(VerbatimError, match=rf"profiles\.db.*{complaint}"):
        store.remember("ana", [WOOL])
    assert path.read_bytes() == before


def test_a_store_and_a_saved_index_refuse_each_other_s_files(store, path, twins, tmp_path):
    saved = tmp_path / "shop.index"
    twins.save(saved)
    before = path.read_bytes(), saved.read_bytes()
    with pytest.raises(VerbatimError, match="not a profile store"):
        ProfileStore(saved)
    with pytest.raises(VerbatimError, match="not a saved index"):
        Index.open(path)
    assert (path.read_bytes(), saved.read_bytes()) == before


@pytest.mark.parametrize("opener", [ProfileStore, Index.open])
def test_another_program_s_unfinished_log_is_not_applied(opener, tmp_path):
    live, crashed = tmp_path / "live", tmp_path / "crashed"
    live.mkdir()
    with closing(sqlite3.connect(live / "orders.db")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE orders (id)")
        shutil.copytree(live, crashed)
    before = {file: file.read_bytes() for file in crashed.iterdir()}
    with pytest.raises(VerbatimError, match=r"not a (profile store|saved index)"):
        opener(crashed / "orders.db")
    assert {file: file.read_bytes() for file in crashed.iterdir()} == before


def test_bad_arguments_are_clear_errors(store, tmp_path):
    for bad_path in (None, "a\0b", tmp_path, tmp_path / "missing" / "profiles.db"):
        with pytest.raises(VerbatimError, match="profile store"):
            ProfileStore(bad_path)
    for name in (None, 7, " ", "\ud800"):
        with pytest.raises(VerbatimError, match="name"):
            store.leanings(name)
    for wishes in (None, "navy", [NAVY, "wool"]):
        with pytest.raises(VerbatimError, match="wishes"):
            store.remember("ana", wishes)
    assert store.tastes("ana") == []
