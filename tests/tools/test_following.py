"""Tools on a saved index follow its file."""

import pickle

import pytest

from tests.tees import TEES
from tests.tools.test_toolbox import ids, talk
from verbatim import Index, Tools


@pytest.fixture
def path(tmp_path):
    Index(TEES).save(tmp_path / "shop.index")
    return tmp_path / "shop.index"


def update(path, **changes):
    Index.open(path).updated(**changes).save(path)


def test_the_next_call_sees_an_update_and_flags_the_basket(path):
    tools = Tools(Index.open(path))
    call = talk(tools, "a lantern")
    for chosen in ({"id": "crag"}, {"id": "mist"}, {"id": "fell", "variant": "fell-bs"}):
        call("choose", **chosen)
    assert tools.call("describe_catalog")["products"] == 5
    update(path, stock={"crag": False, "scree": True}, remove=["mist"], prices={"fell-bs": 7})

    assert ids(tools.call("search", {"query": "lantern"})) == ["scree"]
    assert tools.call("describe_catalog")["products"] == 4
    basket = call("get_basket")
    assert [each["available"] for each in basket["chosen"]] == [False, True]
    assert (ids(basket, "gone"), basket["basket_total"]) == (["mist"], [{"amount": 7}])
    told = call("say", message="thanks")
    assert "sold out" in told["message"] and told["chosen"] == basket["chosen"]
    assert call("get_product", id="crag")["available"] is False
    assert pickle.loads(pickle.dumps(tools.index)).product("scree").available


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, data: path.unlink(),
        lambda path, data: path.write_bytes(b""),
        lambda path, data: path.write_bytes(data[: len(data) // 2]),
        lambda path, data: path.write_bytes(data[: len(data) // 2].ljust(len(data), b"\0")),
        lambda path, data: path.write_bytes(data.replace(b"Crag Lantern", b"Crag Lantexx")),
        lambda path, data: path.write_text("id,title\n1,Hat\n"),
    ],
)
def test_a_broken_file_loses_nothing_and_a_mended_one_is_taken_up(path, damage, caplog):
    tools, whole = Tools(Index.open(path)), path.read_bytes()
    damage(path, whole)
    call = talk(tools, "a lantern")
    assert call("choose", id="crag")["basket_total"] == [{"amount": 12.5}]
    [warning] = caplog.messages
    assert str(path) in warning

    path.write_bytes(whole)
    update(path, prices={"crag": 10})
    assert call("get_basket")["basket_total"] == [{"amount": 10}]


def test_an_update_between_opening_and_serving_is_seen(path):
    index = Index.open(path)
    update(path, prices={"crag": 10})
    assert Tools(index).call("get_product", {"id": "crag"})["price"] == 10


def test_the_host_s_own_words_last_through_an_update(path, tmp_path):
    (words := tmp_path / "words.txt").write_text("[synonyms]\nlantern, glimmerpot\n")
    tools = Tools(Index.open(path, vocabulary=[words]))
    update(path, stock={"scree": True})
    assert "scree" in ids(tools.call("search", {"query": "glimmerpot"}))


def test_a_host_can_set_a_newer_index():
    tools = Tools(Index(TEES))
    call = talk(tools)
    call("choose", id="crag")
    tools.index = tools.index.updated(prices={"crag": 3})
    assert call("get_basket")["basket_total"] == [{"amount": 3}]


def test_a_page_whose_prices_have_changed_is_sent_again_once(path):
    call = talk(Tools(Index.open(path)), "a lantern")
    update(path, prices={"crag": 10})
    compared = [call("compare", ids=["crag", "mist"]) for _ in range(2)]
    assert 10 in [match.get("price") for match in compared[0]["matches"]]
    assert "matches" not in compared[1]
