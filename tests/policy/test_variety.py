from hypothesis import given
from hypothesis import strategies as st

from tests.dialogues import page, product
from verbatim import Config, Index
from verbatim.policy.variety import varied

TITLES = ["Acme Trail Boots", "Acme Trail Boots Tall", "Fell Rainy Boots", "Moor Snow Boots", ""]
INDEX = Index({"parent_asin": n, "title": title} for n, title in enumerate(TITLES)).snapshot
ROWS = INDEX.rows_of(map(str, range(len(TITLES))))


@given(
    st.lists(st.tuples(st.sampled_from(ROWS), st.integers(1, 50)), min_size=1, max_size=12),
    st.integers(1, 6),
    st.floats(0, 50),
)
def test_a_page_is_full_in_order_and_led_by_the_best(rows, size, strength):
    weights = sorted((weight for _, weight in rows), reverse=True)
    offer = [row for row, _ in rows], [w / sum(weights) for w in weights], size
    picks = varied(*offer, strength, INDEX)
    assert picks == sorted(set(picks))
    assert (picks[0], len(picks)) == (0, min(size, len(rows)))
    assert varied(*offer, 0, INDEX) == list(range(len(picks)))


def test_a_near_duplicate_gives_way_unless_it_is_confident_or_clearly_better():
    assert varied(ROWS[:3], [0.05, 0.04, 0.035], 2, 2.0, INDEX) == [0, 2]
    assert varied(ROWS[:3], [0.45, 0.2, 0.19], 2, 50.0, INDEX) == [0, 1]
    assert varied(ROWS[:3], [0.05, 0.04, 0.02], 2, 50.0, INDEX) == [0, 1]


def test_a_storefront_makes_room_among_clones_for_something_different():
    clones = [product(f"clone-{n}", TITLES[0], store="Acme", ratings=50) for n in range(15)]
    index = Index([*clones, product("other", TITLES[2], store="Fell", ratings=40)])
    assert "other" in page(index, "boots")
    assert "other" not in page(index, "boots", config=Config(variety=0))
