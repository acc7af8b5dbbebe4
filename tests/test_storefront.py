"""Manners that a shopper expects of a storefront. The conversations are model-written."""

from statistics import median

import pytest

from verbatim import Index, Session


def after(index, *messages):
    session = Session(index)
    return session, [session.say(message) for message in messages][-1]


def labels(session):
    return [wish.label for wish in session.wishes]


@pytest.mark.parametrize("message", ["fine, whatever it costs", "no budget then", "any price"])
def test_a_budget_can_be_let_go(shop, message):
    assert labels(after(shop, "a watch under $5", message)[0]) == ["watch"]


def test_a_bare_number_revises_the_budget_that_was_in_the_way(shop):
    session, reply = after(shop, "a watch under $5", "ok, 300 then")
    assert labels(session) == ["watch", "under 300"]
    assert reply.relax == ()


def test_a_page_of_unknown_prices_names_the_budget_to_relax(shop):
    _, reply = after(shop, "a jacket under $5")
    assert {match.price for match in reply.matches} == {None}
    assert [wish.label for wish in reply.relax] == ["under 5"]


def test_a_size_that_no_listing_states_is_unconfirmed_but_not_in_the_way():
    index = Index([{"parent_asin": "a", "title": "Running shoes"}])
    _, reply = after(index, "running shoes in size 9")
    assert (len(reply.matches), reply.relax) == (1, ())
    assert "size 9" in reply.message


def test_cheaper_means_cheaper_than_the_first_price_on_the_page(shop):
    session, reply = after(shop, "a wool jacket")
    shown = next(match.price for match in reply.matches if match.price)
    assert 0 < session.say("too expensive").matches[0].price < shown


def test_the_first_question_is_what_kind_of_product(shop):
    _, reply = after(shop, "hello")
    assert reply.question.attribute == "category"
    assert set(reply.question.options) <= {
        "boots", "dress", "jacket", "necklace", "shirt", "sneakers", "watch",
    }  # fmt: skip


def test_a_catalog_of_one_product_type_is_asked_about_by_its_own_sections():
    rows = [
        {"parent_asin": f"{name}{n}", "title": f"Gift card {n}", "categories": ["Vouchers", name]}
        for name in ("Restaurants", "Streaming")
        for n in range(8)
    ]
    session, reply = after(Index(rows), "a gift card")
    assert set(reply.question.options) == {"Restaurants", "Streaming"}
    assert session.answer("Streaming").matches[0].id.startswith("Streaming")


def test_the_questions_stop_after_three_shrugs(shop):
    assert after(shop, "boots", "no idea", "no idea")[1].question is not None
    assert after(shop, "boots", "no idea", "no idea", "no idea")[1].question is None


@pytest.mark.parametrize(
    "message", ["how much is the first one?", "more like the first one", "I'll take the first one"]
)
def test_talk_about_a_product_picks_no_option(shop, message):
    session, _ = after(shop, "boots", message)
    assert [wish.label for wish in session.wishes if wish.weight == 1] == ["boots"]


def test_the_nearest_type_stands_in_for_one_that_is_not_stocked_and_the_reply_says_so(shop):
    _, reply = after(shop, "a wool coat")
    assert all(match.title.endswith("Jacket") for match in reply.matches)
    assert 'none listed as "coat", so these are the nearest' in reply.message


def test_a_title_outweighs_a_category_path_that_it_contradicts():
    rows = [
        {"parent_asin": "misfiled", "title": "Silicone bracelet", "categories": ["Pajamas"]},
        {"parent_asin": "qualifier", "title": "Wool boot socks"},
        {"parent_asin": "right", "title": "Flannel pajamas"},
    ]
    assert [match.id for match in after(Index(rows), "pajamas")[1].matches] == ["right"]
    assert after(Index(rows), "boots")[1].matches == ()


def test_a_product_that_meets_one_of_two_alternatives_misses_neither(shop):
    _, reply = after(shop, "a red or blue jacket")
    assert {each.status for each in reply.matches[0].evidence} == {"met"}


def test_a_host_can_give_alternatives(shop):
    session = Session(shop)
    session.want("category", "jacket")
    reply = session.want("color", ["red", "green"], firm=True)
    assert {shop.product(match.id).details["Color"] for match in reply.matches} == {"red", "green"}


def test_a_refusal_outlasts_a_change_of_product(shop):
    _, reply = after(shop, "a jacket, no leather", "actually I need boots")
    assert reply.matches
    assert all("Leather" not in match.title for match in reply.matches)


WEARERS = [
    ("a shirt for my 6 year old son", "boys"),
    ("a dress for my daughter, she's 25", "women"),
    ("a watch for my brother", "men or boys"),
    ("a gift for fathers day", "men"),
    ("a shirt, all the boys have one", None),
    ("a dress for my brother's wedding", None),
    ("a gift for my brother's wedding", "men or boys"),
    ("hey man got any dresses", None),
    ("I'm a guy looking for a necklace for my girlfriend", "women"),
]


def test_who_it_is_for(floor, shop):
    def fault(message, wearer):
        wishes = after(shop, message)[0].wishes
        found = [wish.value for wish in wishes if wish.attribute == "wearer"]
        return found != ([wearer] if wearer else []) and f"{message}: {found}"

    floor("wearers", [fault(*case) for case in WEARERS])


def test_a_compound_type_takes_in_the_plain_type_only_where_it_speaks_of_the_use():
    rows = [
        {"parent_asin": "named", "title": "Hiking boots"},
        {"parent_asin": "suited", "title": "Trail boots", "features": ["Made for hiking"]},
        {"parent_asin": "other", "title": "Chelsea boots", "price": 50},
    ]
    _, reply = after(Index(rows), "hiking boots under $90")
    assert [match.id for match in reply.matches] == ["named", "suited"]


LEDGERS = [
    # Budgets, and numbers that are not.
    (["watch between 50 and 100"], ["watch", "50 to 100"]),
    (["boots 40-90"], ["boots", "40 to 90"]),
    (["dress size M under 60"], ["dress", "size M", "under 60"]),
    (["jacket less then 60"], ["jacket", "under 60"]),
    (["watch under rs 2.5k"], ["watch", "under 2500"]),
    (["watch under one twenty five"], ["watch", "under 125"]),
    (["a jacket, ive only got $50"], ["jacket", "under 50"]),
    (["dress for women over 50"], ["dress", "for women"]),
    (["dress for women under 50"], ["dress", "for women", "under 50"]),
    (["boots under 50", "I could pay more"], ["boots"]),
    (["boots that won't scratch under $90"], ["boots", "no scratch", "under 90"]),
    (["boots under 50", "lift the price cap"], ["boots"]),
    (["a kimono style dress"], ["kimono", "dress"]),
    (["a watch over $900", "drop the minimum"], ["watch"]),
    # How far a refusal reaches.
    (["nothing fancy black shirt"], ["no fancy", "black", "shirt"]),
    (["dress not red green or blue"], ["dress", "no red", "no green", "no blue"]),
    (["dress not red green"], ["dress", "no red", "green"]),
    (["don't you have red sneakers?"], ["red", "sneakers"]),
    (["I can't find a navy jacket"], ["navy", "jacket"]),
    (["dress, black doesn't suit me"], ["dress", "no black"]),
    (["jacket leather not required"], ["jacket"]),
    (["black dress", "any in another colour?"], ["dress", "no black"]),
    (["black dress", "no other colour please"], ["black", "dress"]),
    (["show black boots"], ["black", "boots"]),
    (["black dress", "or red"], ["black", "dress", "red"]),
    # Sizes.
    (["shirt size M", "actually L"], ["shirt", "size L"]),
    (["shorts in 40"], ["shorts", "size 40"]),
    (["boots size 9", "oops, I'm actually a 10"], ["boots", "size 10"]),
    (["sneakers US 9"], ["sneakers", "size 9"]),
    (["jacket medium"], ["jacket", "size M"]),
    (["boots 9 or 10"], ["boots", "size 9", "size 10"]),
]


def test_what_the_ledger_holds(floor, shop):
    def fault(messages, expected):
        wishes = [wish for wish in after(shop, *messages)[0].wishes if not wish.tentative]
        found = [wish.label for wish in wishes if wish.attribute != "word" or len(wish.terms) == 1]
        return found != expected and f"{messages}: {found}"

    floor("ledgers", [fault(*case) for case in LEDGERS])


@pytest.mark.parametrize("message", ["cheap boots", "inexpensive boots", "not too pricey, boots"])
def test_cheap_puts_low_prices_first_and_rules_nothing_out(shop, message):
    session, reply = after(shop, message)
    everything = after(shop, "boots")[0].posterior()
    prices = sorted(filter(None, (shop.product(id_).price for id_ in everything)))
    assert all(match.price <= prices[len(prices) // 2] for match in reply.matches[:5])
    assert session.posterior().keys() == everything.keys()


@pytest.mark.parametrize("aside", ["nothing cheap", "my skin reacts to cheap stuff"])
def test_a_complaint_about_cheapness_sets_no_budget(shop, aside):
    assert all(w.attribute != "budget" for w in after(shop, f"a watch, {aside}")[0].wishes)


def test_more_expensive_means_dearer_than_most_of_the_page(shop):
    session, reply = after(shop, "boots")
    shown = median(match.price for match in reply.matches if match.price)
    assert session.say("something more expensive").matches[0].price > shown


def test_the_colour_of_something_to_be_matched_is_no_wish(shop):
    wishes = after(shop, "boots to match a red dress")[0].wishes
    assert [wish.label for wish in wishes if not wish.tentative] == ["boots"]


def test_a_gift_needs_no_listing_to_name_its_occasion(shop):
    session, reply = after(shop, "a birthday gift for my dad")
    assert reply.question.attribute == "category"
    reply = session.answer("watch")
    assert {shop.product(match.id).details["Department"] for match in reply.matches} == {"men"}


def test_a_product_that_is_not_stocked_is_named(shop):
    assert after(shop, "a toaster")[1].message.startswith('I found nothing for "toaster".')


def test_one_stray_row_of_a_broader_type_stands_in_for_nothing():
    rows = [{"parent_asin": str(n), "title": f"Gift card {n}"} for n in range(200)]
    rows.append({"parent_asin": "stray", "title": "Vacuum for a table top"})
    assert after(Index(rows), "a hoodie")[1].matches == ()


def test_a_refused_material_is_found_in_a_long_composition_and_in_prose():
    rows = [
        {"parent_asin": "stated", "title": "Bag", "features": ["100% Italian calf leather"]},
        {"parent_asin": "prose", "title": "Bag", "description": "Leather", "rating_number": 90},
        {"parent_asin": "compared", "title": "Bag", "features": ["50% lighter than leather"]},
        {"parent_asin": "silent", "title": "Bag"},
    ]
    ids = [match.id for match in after(Index(rows), "a bag, no leather")[1].matches]
    assert sorted(ids) == ["compared", "silent"]


def test_a_firm_wish_is_not_met_by_something_merely_related():
    rows = [{"parent_asin": "a", "title": "Jacket", "features": ["Water-resistant coating"]}]
    _, reply = after(Index(rows), "a jacket, must be waterproof")
    assert [each.status for each in reply.matches[0].evidence] == ["met", "unknown"]


def test_a_firm_word_that_nothing_holds_is_reported(shop):
    session, _ = after(shop, "boots")
    reply = session.want("word", "zzzz", firm=True)
    assert 'state "zzzz"' in reply.message
    assert ("zzzz", "unknown") in [(each.wish, each.status) for each in reply.matches[0].evidence]


def listed(*titles, **fields):
    return [{"parent_asin": title, "title": title, **fields} for title in titles]


def page(rows, message):
    return [match.id for match in after(Index(rows), message)[1].matches]


def test_a_plain_type_will_do_when_none_of_the_narrow_one_meets_the_firm_wishes():
    rows = listed("Women's dress pants", "Men's trousers")
    assert page(rows, "dress pants") == ["Women's dress pants"]
    assert page(rows, "men's dress pants") == ["Men's trousers"]


def test_a_product_of_no_known_type_is_found_by_the_qualifier():
    assert page(listed("Circular studs", "Gold necklace"), "stud earrings") == ["Circular studs"]


def test_a_word_that_may_be_the_type_outweighs_a_colour():
    rows = listed("White mixer", "Red mixer", "White kettle", "White grater", "Red whisk")
    assert page(rows, "a white mixer")[:2] == ["White mixer", "Red mixer"]


def test_what_is_seldom_meant_ranks_low():
    rows = listed("Blue t-shirt", rating_number=500) + listed("Blue shirt with a collar")
    assert page(rows, "a blue shirt") == ["Blue shirt with a collar", "Blue t-shirt"]


def test_a_price_may_be_in_the_title_alone():
    rows = listed("Hotel gift card $100", rating_number=500) + listed("Hotel gift card $50")
    assert page(rows, "a $50 gift card")[0] == "Hotel gift card $50"


def test_half_sizes_may_be_written_as_fractions():
    assert page(listed("Sandals", details={"Size": "39, 40 1/2"}), "sandals size 40.5")


def test_a_tag_gives_the_colour_only_if_that_is_all_it_says_and_nothing_else_does():
    rows = listed("Bead choker", details={"Tags": "Gold, Sale"})
    rows += listed("Lace choker", details={"Tags": "Gold Friday"})
    rows += listed("Red choker", details={"Tags": "Gold"})
    assert sorted(page(rows, "a choker, no gold")) == ["Lace choker", "Red choker"]


def test_non_stick_finds_nonstick():
    rows = listed("Steel pan", rating_number=5) + listed("Nonstick pan", rating_number=4)
    assert page(rows + listed(*"abcdefgh"), "a non-stick pan")[0] == "Nonstick pan"
