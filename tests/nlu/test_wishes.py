"""What a wish does, one dialogue for each rule."""

import pytest

from tests.dialogues import BOOTS, BOUTIQUE, JACKETS, after, ids, ledger, page
from verbatim import Config, Index, Session


@pytest.fixture(scope="module")
def boutique():
    return Index(BOUTIQUE)


@pytest.mark.parametrize(
    ("message", "meeting"),
    [
        ("a jacket under $65", {"black-nylon-jacket", "white-cotton-jacket"}),
        ("a jacket in size L", {"white-wool-jacket", "black-nylon-jacket"}),
        ("a jacket for my mum", {"white-wool-jacket", "black-nylon-jacket"}),
        ("a jacket, it must be wool", {"white-wool-jacket", "black-wool-jacket"}),
    ],
)
def test_a_firm_wish_drops_what_breaks_it_and_ranks_the_unknown_last(boutique, message, meeting):
    *known, last = page(boutique, message)
    assert set(known) == meeting
    assert last == "mystery-jacket"


@pytest.mark.parametrize(
    "messages", [["a wool jacket", "it must be wool"], ["a wool jacket, and it must be wool"]]
)
def test_insisting_on_what_was_only_preferred_makes_it_firm(boutique, messages):
    assert ledger(after(boutique, *messages))["wool"].firm


def test_in_a_contest_a_firm_wish_is_only_strong_evidence(boutique):
    found = after(boutique, "a jacket under $65", config=Config.contest()).posterior()
    assert 0 < found["black-wool-jacket"] < found["black-nylon-jacket"]


def test_any_other_preference_reorders_the_page_and_drops_nothing(boutique):
    shown = page(boutique, "a nylon jacket")
    assert shown[0] == "black-nylon-jacket"
    assert set(shown) == JACKETS


def test_a_rejection_drops_what_is_known_to_be_so_and_spares_a_listing_that_denies_it(boutique):
    shown = page(boutique, "a jacket, no wool")
    assert JACKETS - set(shown) == {"black-wool-jacket", "white-wool-jacket"}


def test_a_rejection_spares_a_mention_in_prose_and_a_product_with_another_variant(boutique):
    shown = page(boutique, "a jacket, not black")
    assert JACKETS - set(shown) == {"black-wool-jacket", "black-nylon-jacket"}


def test_a_rejection_retires_the_wish_for_the_same_thing(boutique):
    session = after(boutique, "a black wool jacket")
    reply = session.say("I don't want black")
    assert set(ledger(session)) == {"jacket", "wool", "no black"}
    assert ledger(session)["no black"].firm
    assert ids(reply)[0] == "white-wool-jacket"


def test_a_replacement_retires_what_it_contradicts_and_the_rest_stay(boutique):
    session = after(boutique, "a black wool jacket under $200")
    before = ledger(session)
    reply = session.say("make that white")
    now = ledger(session)
    assert set(now) == {"jacket", "wool", "under 200", "white"}
    assert all(now[label] == before[label] for label in ("jacket", "wool", "under 200"))
    assert ids(reply)[0] == "white-wool-jacket"


def test_a_new_product_type_retires_the_old_one_and_leaves_the_other_wishes_soft(boutique):
    session = after(boutique, "a black jacket under $100")
    reply = session.say("actually I need boots instead")
    assert set(ledger(session)) == {"boots", "black", "under 100"}
    assert not ledger(session)["under 100"].firm
    assert set(ids(reply)) == BOOTS


def test_a_withdrawn_wish_is_as_if_never_said(boutique):
    session = after(boutique, "a black wool jacket", "never mind the colour")
    assert session.posterior() == after(boutique, "a wool jacket").posterior()


def test_an_override_that_contradicts_nothing_demotes_the_older_wish(boutique):
    session = after(boutique, "a wool jacket")
    before = ledger(session)["wool"].weight
    session.say("actually, what I really need is waterproof")
    assert 0 < ledger(session)["wool"].weight < before


@pytest.mark.parametrize("without", [(), ("provenance",)])
def test_the_scripted_overrides_old_value_keeps_its_weight(boutique, without):
    config = Config.contest(without=without)
    session = after(boutique, "I'm looking for Jacket. Waterproof shell", config=config)
    before = set(session.wishes)
    session.say("Actually, ignore my earlier preference. What I need is: nylon.")
    assert before < set(session.wishes)


def test_a_storefront_keeps_showing_a_product_and_a_contest_rules_it_out(boutique):
    for config, stays in ((Config(), True), (Config.contest(), False)):
        session = Session(boutique, config)
        first = ids(session.say("a nylon jacket"))[0]
        assert (first in ids(session.say("waterproof"))) == stays


@pytest.mark.parametrize("change", ["make that white", "never mind the colour"])
@pytest.mark.parametrize("make", [Config, Config.contest])
def test_a_change_of_mind_revives_what_was_passed_over(boutique, make, change):
    session = Session(boutique, make())
    first = ids(session.say("a black wool jacket"))[0]
    session.say("not these")
    assert first not in session.posterior()
    session.say(change)
    assert first in session.posterior()


NEGATIONS = [
    ("a jacket, no wool, black please", {"jacket", "no wool", "black"}),
    ("a jacket, not black but white", {"jacket", "no black", "white"}),
    ("a jacket, no wool, nylon or cotton", {"jacket", "no wool", "no nylon", "no cotton"}),
    ("a wool-free jacket", {"jacket", "no wool"}),
    ("no wool. A cotton jacket", {"jacket", "no wool", "cotton"}),
    ("not a black jacket", {"jacket", "no black"}),
]


def test_a_negation_ends_where_its_clause_ends(floor, boutique):
    def fault(message, expected):
        found = set(ledger(after(boutique, message)))
        return found != expected and f"{message}: {found}"

    floor("negation scope", [fault(*case) for case in NEGATIONS])


@pytest.mark.parametrize("shrug", ["no preference", "I don't mind", "dunno, you choose", ""])
def test_a_shrug_adds_no_wish(shop, shrug):
    assert after(shop, "a jacket", shrug).wishes == after(shop, "a jacket").wishes


def test_starting_over_forgets_every_wish(shop):
    session = after(shop, "a black jacket under $80", "no wool", "start over", "boots")
    assert session.posterior() == after(shop, "boots").posterior()


def test_chatter_does_not_drown_the_wish(boutique):
    message = (
        "Hi! Sorry, long day, my neighbour kept me talking about her holiday for hours. "
        "Anyway I need a waterproof jacket, and then I have to get the dinner on."
    )
    assert page(boutique, message)[0] == "black-nylon-jacket"
