"""Where the size of the catalog, and how often it uses a word, decide what the word is."""

import pytest

from tests.nlu.notation import written
from tests.nlu.store import row
from verbatim import Config, Index, Session

TITLES = {
    "Plain Widget": 4000, "Leather Strap": 80, "Lether Strap": 1, "Canvas Strap": 20,
    "Canvass Kit": 1, "Garden Hose": 30, "Tea Pot": 4, "Teapot": 2, "Flash Light": 1,
    "Flashlight": 9, "Sun Flower Seed": 1,
    "Flower Pot in Sun": 12, "Sunflower Oil": 2, "Pullover": 3, "Kettle Descaler": 1,
    "Office Desk": 6, "Only Black Paint": 1, "Forget Me Knot Ring": 1, "Vortelle Fan": 3,
    "Wireless Mouse": 2, "Storage Drawers": 2, "Quiet Fan": 30, "Hope Chest": 9,
}  # fmt: skip
BRANDS = {
    "Vortelle": 1, "Garden": 1, "Hope": 2, "Really Good": 3, "Quite Nice": 1, "Blue Ridge": 1,
    "Nice": 3, "Summit": 3, "Harbor": 1, "On": 5, "Quiet": 8,
}  # fmt: skip


@pytest.fixture(scope="module")
def index():
    rows = [(title, None) for title, count in TITLES.items() for _ in range(count)]
    rows += [("Gadget", brand) for brand, count in BRANDS.items() for _ in range(count)]
    return Index(row(f"P{n}", title, brand=brand) for n, (title, brand) in enumerate(rows))


BRANDED = [
    ("vortelle", ["vortelle"]),
    ("summit", ["summit"]),
    ("harbor", []),
    ("garden", []),
    ("quiet", []),
    ("brand harbor", ["harbor"]),
    ("by quiet", ["quiet"]),
    ("by garden", []),
    ("nice", []),
    ("from nice", []),
    ("really good", ["really good"]),
    ("quite nice", []),
    ("blue ridge", ["blue ridge"]),
    ("on brand", []),
]


def test_an_everyday_word_is_a_brand_only_if_the_catalog_or_the_shopper_says_so(floor, index):
    def fault(message, brands):
        wishes = (act.wish for act in Session(index).read(message) if act.kind == "want")
        found = [wish.value for wish in wishes if wish.attribute == "brand"]
        return found != brands and f"{message}: {found}"

    floor("brands", [fault(*case) for case in BRANDED])


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("lether", ["lether", "leather"]),
        ("flash light", ["flashlight"]),
        ("pull over", ["pullover"]),
        ("tea pot", ["tea", "pot", "teapot"]),
        ("sun flower", ["sun", "flower", "sunflower"]),
        ("gardenhose", ["garden hose"]),
        ("kettle desc", ["kettle", "descaler"]),
        ("desc kettle", ["kettle"]),
        ("gardn", ["garden"]),
        ("gardn 5", ["garden"]),
        ("widgts", ["widgets"]),
    ],
)
def test_a_listed_word_is_kept_and_a_likelier_one_is_only_added(index, message, words):
    acts = Session(index).read(message)
    assert [act.wish.said for act in acts if act.kind == "want"] == words


def test_a_guess_at_a_refused_word_is_not_wanted(index):
    assert written(Session(index).read("a fan, no tea pot")) == '[fan], "no tea pot"!'


def test_spelling_is_left_alone_on_request(index):
    assert "garden" not in written(Session(index, Config(without=["spelling"])).read("gardn"))


def test_a_cue_is_part_of_a_title(index):
    assert "withdraw" not in written(Session(index).read("forget me knot"))


@pytest.mark.parametrize(("word", "attribute"), [("wireless", "word"), ("drawers", "category")])
def test_an_apparel_word_is_not_read_as_one_among_other_goods(index, word, attribute):
    [act] = Session(index).read(word)
    assert (act.wish.attribute, act.wish.value) == (attribute, word)


def test_an_apparel_word_is_read_as_one_where_the_catalog_bears_it_out():
    rows = [row("bra", "Wireless Wire-Free Bra"), row("pants", "Trousers", department="men")]
    assert written(Session(Index(rows)).read("wireless trousers")) == "wire-free, [pants]"


NAMED = ["No. 2 Pencil", "Plain Pencil", "No Rust 2 Tone Ring", "Five Star Binder", "Plain Drill"]


NUMBERED = [
    ("no 2 pencil", '"2", [pencil]'),
    ("pencil no 2", '[pencil], "2"'),
    ("a ring, no 2 tone", "[ring], no two-tone!"),
    ("five star binder", '"5 star", [binder]'),
    ("five stars binder", "over 5 stars!, [binder]"),
    ("a binder rated five star", "[binder], over 5 stars!"),
    ("five star drill", "over 5 stars!, [drill]"),
]


def test_a_number_is_part_of_a_name_only_where_those_goods_are_called_so(floor):
    def fault(message, acts):
        index = Index(row(title, title, rating=5) for title in NAMED)
        found = written(Session(index).read(message))
        return found != acts and f"{message}: {found}"

    floor("numbers in names", [fault(*case) for case in NUMBERED])


@pytest.mark.parametrize("message", ["a v neck top", "v neck and short sleeves", "top n leggings"])
def test_a_run_that_a_title_holds_is_wished_for_without_the_words_that_join_it(message):
    titles = ["A V Neck Top and Joggers", "V Neck and Crew Shirts"]
    index = Index(row(title, title) for title in titles)
    said = [act.wish.said.split() for act in Session(index).read(message) if act.kind == "want"]
    assert said
    assert [each for each in said if {each[0], each[-1]} & {"a", "and", "n"}] == []
