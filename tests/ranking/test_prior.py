import pytest

from tests.dialogues import BOUTIQUE, after, ids, page, product
from verbatim import Config, Index, Session
from verbatim.ranking.hedges import HEDGES

OPENINGS = ["I'm looking for Boots, but I'm still exploring.", "boots"]


@pytest.fixture(scope="module")
def triplets():
    ratings = {"loved": 900, "liked": 30, "new": 0}
    return Index(product(id, "Boots", "Rubber sole", ratings=n) for id, n in ratings.items())


def belief(index, opening, **settings):
    return after(index, opening, config=Config.contest(**settings)).posterior()


@pytest.mark.parametrize("opening", OPENINGS)
def test_by_default_the_more_rated_is_likelier_and_the_unrated_is_possible(triplets, opening):
    found = belief(triplets, opening)
    assert found["loved"] > found["liked"] > found["new"] > 0


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_uniform_prior_ignores_ratings(triplets, opening):
    assert list(belief(triplets, opening, prior="uniform").values()) == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_callers_weights_set_the_odds_and_an_unlisted_product_stays_possible(triplets, opening):
    prior = {"new": 8, "liked": 2, "discontinued": 5}
    found = belief(triplets, opening, prior=prior)
    power = HEDGES["contest"].power if opening == "boots" else 1
    assert found["new"] / found["liked"] == pytest.approx(4**power, rel=0.1)
    assert found["liked"] > found["loved"] > 0
    assert page(triplets, opening, config=Config.contest(prior=prior))[0] == "new"


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize(
    "prior", [{"new": 1e308, "liked": 1e308}, {"new": 1e300, "liked": 5e-324}, {"gone": 1}]
)
def test_extreme_weights_still_give_a_distribution(triplets, opening, prior):
    found = belief(triplets, opening, prior=prior)
    assert sum(found.values()) == pytest.approx(1)
    assert min(found.values()) > 0


def test_a_remembered_taste_breaks_a_tie_but_yields_to_what_is_said():
    index = Index(product(color, "Shirt", color=color) for color in ("red", "green"))
    for liked, other in (("red", "green"), ("green", "red")):
        session = Session(index, leanings={f"color={liked}": 1.0})
        assert ids(session.say("a shirt"))[0] == liked
        assert ids(session.say(f"a {other} one"))[0] == other


def test_a_remembered_taste_for_nothing_in_the_shop_changes_nothing():
    index = Index(BOUTIQUE)
    session = Session(index, leanings={"color=puce": 1, "zorblat": 0.5, "": 1, "=": 1})
    assert session.say("a jacket") == Session(index).say("a jacket")
