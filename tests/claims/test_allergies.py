"""A conversation with an allergy: what is shown, in which order, and what is said of it."""

import copy
import pickle
from dataclasses import asdict, replace

import pytest

from tests.claims.listings import row, told
from verbatim import Index, Session
from verbatim.dialogue import matches
from verbatim.nlu.acts import Ask, More, Refuse, Want
from verbatim.nlu.wish import Wish
from verbatim.text.vocabulary import Vocabulary

FLAVORS = [
    {"id": "mixed-pecan", "options": {"Flavor": "Maple Pecan"}, "price": 1},
    {"id": "mixed-apple", "options": {"Flavor": "Apple"}, "price": 6},
]
ROWS = [
    row("listed", "title=Date Flapjack", "Ingredients=Oats, dates, cashews") | {"price": 2},
    row("traces", "title=Plain Flapjack", "description=May contain nuts.") | {"price": 3},
    row("both", "title=Nut Free Flapjack", "Topped with flaked almonds") | {"price": 1},
    row("silent", "title=Flapjack") | {"price": 4, "rating_number": 9000},
    row("mixed", "title=Fruit Flapjack") | {"variants": FLAVORS},
    row("free", "title=Seeded Berry Flapjack", "Free from=Egg, Nuts") | {"price": 9},
    row("soap", "title=Nut Free Soap", "Smells of flapjack") | {"price": 5},
    row("nougat", "title=Nougat", "Contains pistachios") | {"price": 5},
]
ALLOWED = {"free", "silent", "mixed", "soap"}


def wish(value, **details):
    return Wish.of(Vocabulary.load(), "word", value, said=value, **details)


ALLERGY = Refuse(wish("nuts", wanted=False, firm=True, allergy=True))


@pytest.fixture(scope="module")
def index():
    return Index(ROWS)


@pytest.fixture
def session(index):
    session = Session(index)
    told(session, Want(wish("flapjack")), ALLERGY)
    return session


def ids(reply):
    return [match.id for match in reply.matches]


def test_what_says_it_is_free_comes_first_and_the_reply_says_that_the_rest_do_not(session):
    reply = session.reply()
    assert ids(reply)[0] == "free"
    assert set(ids(reply)[1:3]) == {"silent", "mixed"}
    assert "free of nuts. For the rest the listing doesn't say" in reply.message
    assert "safe" not in reply.message
    assert "leaving out" not in reply.message


@pytest.mark.parametrize(
    "then",
    [
        lambda session: session.sort("price"),
        lambda session: session.page(1),
        lambda session: session.page(0, 50),
        lambda session: (session.reply(limit=1), told(session, More()))[1],
        lambda session: session.restrict(["listed", "traces", "both", "mixed"]),
        lambda session: session.want("word", "cashews"),
        lambda session: session.want("word", "nuts"),
        lambda session: session.want("budget", 5),
        lambda session: session.retract("word", "flapjack"),
        lambda session: Session.from_dict(session.index, session.to_dict()).reply(),
    ],
)
def test_no_path_leads_to_a_product_or_a_variant_that_has_it(session, then):
    reply = then(session)
    assert set() < set(ids(reply)) <= ALLOWED
    assert all(m.variant.id == "mixed-apple" for m in reply.matches if m.variant)


def test_when_all_have_it_the_shopper_is_not_asked_to_relax_it(index):
    reply = told(Session(index), Want(wish("nougat")), ALLERGY)
    assert (reply.matches, reply.relax) == ((), ())
    assert "has or may have nuts" in reply.message


def test_an_allergy_that_empties_the_page_says_what_was_wrong_with_its_first(index):
    session = Session(index)
    session.want("word", "nougat")
    assert '"Contains pistachios"' in told(session, ALLERGY).message


@pytest.mark.parametrize("said", ["Nut", "all nuts", "nut products", "tree nuts", "nut allergy"])
def test_an_allergen_is_known_however_it_is_named(index, said):
    allergy = Refuse(wish(said, wanted=False, firm=True, allergy=True))
    assert set(ids(told(Session(index), Want(wish("flapjack")), allergy))) == ALLOWED


def test_excluding_a_known_allergen_is_as_hard(index):
    session = Session(index)
    session.want("word", "flapjack")
    reply = session.exclude("word", "nuts")
    assert (ids(reply)[0], set(ids(reply)) <= ALLOWED) == ("free", True)
    assert "doesn't say" in reply.message


def test_a_plain_exclusion_finds_an_ingredient_in_any_list(index):
    assert "listed" not in ids(Session(index).exclude("ingredients", "dates"))
    assert "listed" in ids(Session(index).exclude("ingredients", "figs"))


def test_an_unsure_wish_never_filters(index):
    unsure = wish("cashews", wanted=False, firm=True, tentative=True)
    assert "listed" in ids(told(Session(index), Want(wish("flapjack")), Refuse(unsure)))


@pytest.mark.parametrize(
    ("id", "variant", "words"),
    [
        ("listed", None, 'has nuts. The listing says: "Ingredients: Oats, dates, cashews"'),
        ("traces", None, 'may contain nuts. The listing says: "May contain nuts."'),
        ("mixed", "mixed-pecan", 'has nuts. The listing says: "Flavor: Maple Pecan"'),
        ("silent", None, "doesn't say whether the Flapjack is free of nuts"),
    ],
)
def test_choosing_what_has_it_or_might_brings_a_warning(session, id, variant, words):
    assert words in session.choose(id, variant=variant).message


def test_choosing_what_is_free_of_it_brings_none(session):
    assert "nuts" not in session.choose("free").message


def test_asking_about_what_has_it_brings_a_warning(session):
    assert "Take care" in told(session, Ask(("listed",), ("budget",))).message


def test_an_allergy_told_late_brings_a_warning_about_the_basket(index):
    session = Session(index)
    session.choose("nougat")
    assert "the Nougat has nuts" in told(session, ALLERGY).message


def test_evidence_is_worked_out_when_read_and_is_then_a_plain_value(session, monkeypatch):
    explained, calls = matches.explained, []
    monkeypatch.setattr(matches, "explained", lambda *given: calls.append(1) or explained(*given))
    match, unread, *_ = session.reply().matches
    assert calls == []
    assert ("no nuts", "met", "Nuts") in [(e.wish, e.status, e.words) for e in match.evidence]
    assert match == replace(match) == copy.deepcopy(match)
    assert asdict(match)["evidence"] == tuple(match.to_dict()["evidence"])
    assert calls == [1]
    assert pickle.loads(pickle.dumps(unread)) == unread
