from hypothesis import given
from hypothesis import strategies as st

from tests.dialogues import page, product
from verbatim import Config, Index, Product
from verbatim.policy.variety import varied

TITLES = ["Acme Trail Boots", "Acme Trail Boots Tall", "Fell Rain Boots", "Moor Snow Boots", ""]


def products(titles):
    return [Product.from_row({"parent_asin": "id", "title": title}) for title in titles]


@given(
    st.lists(st.tuples(st.sampled_from(TITLES), st.integers(1, 50)), min_size=1, max_size=12),
    st.integers(1, 6),
    st.floats(0, 50),
)
def test_a_page_is_full_in_order_and_led_by_the_best(rows, size, strength):
    weights = sorted((weight for _, weight in rows), reverse=True)
    offer = products(title for title, _ in rows), [w / sum(weights) for w in weights], size
    picks = varied(*offer, strength)
    assert picks == sorted(set(picks))
    assert (picks[0], len(picks)) == (0, min(size, len(rows)))
    assert varied(*offer, 0) == list(range(len(picks)))


def test_a_near_duplicate_gives_way_unless_it_is_a_confident_pick():
    assert varied(products(TITLES[:3]), [0.05, 0.04, 0.03], 2, 2.0) == [0, 2]
    assert varied(products(TITLES[:3]), [0.45, 0.4, 0.15], 2, 50.0) == [0, 1]


def test_a_storefront_makes_room_among_clones_for_something_different():
    clones = [product(f"clone-{n}", TITLES[0], store="Acme", ratings=50) for n in range(15)]
    index = Index([*clones, product("other", TITLES[2], store="Fell", ratings=40)])
    assert "other" in page(index, "boots")
    assert "other" not in page(index, "boots", config=Config(variety=0))
