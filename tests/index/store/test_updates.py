"""An updated index sells what a fresh build of the same rows would. The rows are model-written."""

import math
import pickle
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dialogues import after, ids, page, product
from tests.index.samples import ROWS, WordCounter, cosines
from verbatim import Agent, Config, Index, Session, VerbatimError
from verbatim.index.store.blocks import read_only_address

IDS = [f"P{number}" for number in range(8)]
REQUESTS = [
    "shirt", "red shirt, size M, under $50", "boots", "a drill, it must be 18 V", "not wool",
    "a lamp over $20", "cheapest shirt", "Zorblat", "size L", "it must be blue",
]  # fmt: skip
prices = st.sampled_from([5, 30, 49.99, 80])
variants = st.fixed_dictionaries(
    {
        "options": st.fixed_dictionaries(
            {"Color": st.sampled_from(["Red", "Blue"]), "Size": st.sampled_from(["M", "L"])}
        ),
        "price": prices,
        "available": st.sampled_from([True, False, None]),
    }
)
rows = st.fixed_dictionaries(
    {
        "parent_asin": st.sampled_from(IDS),
        "title": st.sampled_from(["Wool Shirt", "Red Shirt", "Boots", "18V Drill", "Desk Lamp"]),
        "store": st.sampled_from([None, "Zorblat"]),
        "categories": st.sampled_from([[], ["Shirts"], ["Tools", "Drills"]]),
        "details": st.sampled_from([{}, {"Voltage": "12 V"}, {"Color": "Blue"}]),
        "rating_number": st.integers(0, 3),
        "price": prices,
        "variants": st.lists(variants, max_size=3, unique_by=lambda each: str(each["options"])),
    }
)


def row_lists(**sizes):
    return st.lists(rows, unique_by=lambda row: row["parent_asin"], **sizes)


def on_offer(index, message):
    reply = Session(index).say(message, limit=50)
    return reply.total, {match.id: (match.price, match.variant) for match in reply.matches}


@given(row_lists(min_size=1, max_size=6), st.data())
def test_any_run_of_updates_offers_what_a_fresh_build_does(start, data):
    # The padding keeps the first rows in a segment of their own.
    index = Index([*start, *(product(f"mug-{number}") for number in range(30))])
    for _ in range(data.draw(st.integers(1, 5))):
        held = [id for id in IDS if id in index]
        parts = [variant.id for id in held for variant in index.product(id).variants]
        known = st.sampled_from([*held, *parts, "mug-0"])
        added = data.draw(row_lists(max_size=2))
        index = index.updated(
            stock=data.draw(st.dictionaries(known, st.booleans(), max_size=2)),
            prices=data.draw(st.dictionaries(known, prices, max_size=2)),
            remove=data.draw(st.sets(st.sampled_from(held), max_size=1)) if held else (),
        ).updated(rows=added)
    fresh = Index(index.rows())
    assert len(index) == len(fresh)
    for message in REQUESTS:
        assert on_offer(index, message) == on_offer(fresh, message), message


@pytest.fixture(params=["built", "saved"])
def index(request, tmp_path):
    built = Index([*ROWS, *(product(f"mug-{number}") for number in range(30))])
    if request.param == "saved":
        built.save(tmp_path / "shop.index")
    return Index.open(tmp_path / "shop.index") if request.param == "saved" else built


KETTLE = product("kettle", "Quimsy Gooseneck Kettle", store="Quimsy", price=40, wattage="900 W")


def test_each_kind_of_change_shows_in_the_new_index_and_not_in_the_old(index):
    before = [page(index, message) for message in ("socks", "boots under $100", "jacket")]
    newer = index.updated(rows=[KETTLE], remove=["A2"], stock={"C1": False}, prices={"B1": 99})
    assert page(newer, "socks") == ["A1"]
    assert set(page(newer, "boots under $100")) == {"B1", "B2"}
    assert page(newer, "jacket") == ["C2"]
    assert ("C1" in newer, "A2" in newer, len(newer)) == (True, False, len(index))
    assert [page(index, m) for m in ("socks", "boots under $100", "jacket")] == before
    assert "kettle" not in index


def test_new_words_brands_and_attributes_are_understood_at_once(index):
    session = after(index.updated(rows=[KETTLE]), "a Quimsy goosneck kettle under 1000 W")
    assert {"brand", "wattage"} <= {wish.attribute for wish in session.wishes}
    assert "gooseneck" in [wish.value for wish in session.wishes]
    assert ids(session.reply()) == ["kettle"]


def test_a_session_carries_on_against_a_newer_index(index):
    session = after(index, "boots")
    first, second = ids(session.reply())
    session.index = index.updated(rows=[KETTLE], prices={second: 7})
    assert [fact.value for fact in session.say("how much is the second one?").facts] == [7]
    session.index = session.index.updated(remove=[first])
    assert ids(session.reply()) == [second]


def test_the_result_can_be_saved_over_its_own_file_and_pickled(index, tmp_path):
    index.embed(WordCounter(), "words")
    newer = index.updated(rows=[KETTLE], remove=["A2"])
    newer.embed(WordCounter(), "words")
    newer.save(tmp_path / "shop.index")
    fresh = Index(newer.rows())
    for copy in (Index.open(tmp_path / "shop.index"), pickle.loads(pickle.dumps(newer))):
        assert copy.fingerprint() == fresh.fingerprint()
        assert page(copy, "kettle") == ["kettle"]
        assert cosines(copy, "kettle", "words")["kettle"] == cosines(fresh, "kettle")["kettle"]


def test_the_scripted_customer_s_cards_follow_an_update(index):
    newer = index.updated(
        rows=[product("new", "Boots", "Rubber sole", "Lace up", "Warm")], remove=["B2"]
    )
    assert [source.id for source in newer.sources("Rubber sole")] == ["B1", "new"]
    opening = "I'm looking for Boots. A key requirement is: Rubber sole."
    assert Agent(newer).respond(1, opening, 1, 10)["recommendations"][0]["parent_asin"] == "new"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"remove": ["nothing"]}, "no product or variant has the id 'nothing'"),
        ({"stock": {"nothing": True}}, "stock: no product"),
        ({"stock": {"A1": "no"}}, "True, False or None"),
        ({"prices": {"A1": -1}}, "0 or more"),
        ({"prices": {"A1": math.nan}}, "finite"),
        ({"prices": ["A1"]}, "mapping"),
        ({"remove": "A1"}, "must be a list"),
        ({"rows": [KETTLE, {"title": "No id"}]}, "row 2"),
        ({"remove": ["kettle"]}, "both the rows and the ids to remove"),
    ],
)
def test_a_bad_change_is_refused_whole(index, change, cause):
    with pytest.raises(VerbatimError, match=cause):
        index.updated(**{"rows": [KETTLE], **change})
    assert "kettle" not in index


def test_removing_everything_is_refused():
    with pytest.raises(VerbatimError, match="no products"):
        Index([KETTLE]).updated(remove=["kettle"])


def test_many_updates_leave_few_segments_and_few_dead_rows(index):
    for step in range(300):
        index = index.updated(prices={f"mug-{step % 30}": step})
    assert len(index.snapshot.segments) <= 3
    assert index.snapshot.size <= 2 * len(index)


def test_a_large_update_is_indexed_before_any_shopper_needs_it(index):
    page(index, "boots")
    newer = index.updated(rows=[product(f"cup-{number}") for number in range(300)])
    assert newer.snapshot.segments[-1].has_text


def test_a_closed_index_lets_go_of_its_file_once_those_made_from_it_have(tmp_path):
    Index([*ROWS, *(product(f"mug-{n}") for n in range(30))]).save(tmp_path / "shop.index")
    with Index.open(tmp_path / "shop.index") as saved:
        file, newer = saved.origin.file, saved.updated(rows=[KETTLE])
    with pytest.raises(VerbatimError, match="closed"):
        Session(saved, Config()).say("boots")
    assert set(page(newer, "boots")) == {"B1", "B2"}
    newer.close()
    newer.close()
    with pytest.raises(VerbatimError):
        file.read("rows", 0)


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (PureWindowsPath(r"\\host\share\my shop.index"), "////host/share/my%20shop.index"),
        (PureWindowsPath(r"C:\shops\a.index"), "///C:/shops/a.index"),
        (PurePosixPath("/shops/a?b#.index"), "///shops/a%3Fb%23.index"),
    ],
)
def test_no_address_has_a_host_for_sqlite_to_refuse(path, place):
    assert read_only_address(path) == f"file:{place}?mode=ro&immutable=1"
