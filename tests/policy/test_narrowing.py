"""A page leads with what meets every sure wish, and the reply says when nothing does."""

import pickle

import pytest

from tests.dialogues import after, ids, last, product
from verbatim import Index, Session


def shop(*rows):
    others = [product(f"filler-{n}", f"Garden Hose {n}", price=5) for n in range(20)]
    return Index([*rows, *others])


JACKETS = shop(
    product("famous", "Jacket", "Pairs with black jeans", price=40, ratings=90_000, color="red"),
    product("black", "Northway Long Quilted Travel Jacket", price=90, ratings=1, color="black"),
    product("green", "Field Jacket", price=30, color="green", material="cotton"),
)


def test_what_meets_every_wish_leads_and_is_all_that_is_counted_or_sorted():
    session = Session(JACKETS)
    reply = session.say("a black jacket")
    assert (ids(reply)[0], reply.total) == ("black", 1)
    assert ids(session.sort("price")) == ["black"]


@pytest.mark.parametrize(
    ("messages", "leader"),
    [(["a black jacket", "in cotton"], "green"), (["a cotton jacket", "in black"], "black")],
)
def test_of_two_wishes_that_no_product_has_both_of_the_later_wins(messages, leader):
    reply = last(JACKETS, *messages)
    assert ids(reply)[0] == leader
    assert "that fits everything else, so these are the nearest" in reply.message


def test_a_wish_that_nothing_meets_is_said_first_and_nothing_is_called_a_match():
    for messages in (["a yellow jacket"], ["a jacket", "yellow"]):
        reply = last(JACKETS, *messages)
        assert reply.message.startswith('I found none listed as "yellow", so these are the nearest')
        assert reply.matches
        assert "match" not in reply.message


def test_a_wish_that_only_the_budget_rules_out_is_not_denied_outright():
    message = last(JACKETS, "a black jacket", "under $50").message
    assert message.startswith('I found none listed as "black" that fits everything else')


def test_what_a_bullet_states_is_not_denied():
    index = shop(product("plain", "Jacket"), product("lined", "Town Jacket", "Made of linen"))
    reply = last(index, "a jacket", "in linen")
    assert ids(reply)[0] == "lined"
    assert "none" not in reply.message.lower()


def test_a_model_number_must_be_that_models():
    cases = [product(f"c{n}", f"Case for Zephyr {n}", "Tested from 14 feet") for n in (11, 12)]
    assert 'none listed as "zephyr 14"' in last(shop(*cases), "a zephyr 14 case").message
    reply = last(shop(*cases), "a zephyr 12 case")
    assert (ids(reply)[0], reply.total) == ("c12", 1)


def test_another_sort_of_the_thing_is_no_match():
    kitchen = [product(f"k{n}", f"Kitchen Towel {n}", "Handy in the bath too") for n in range(3)]
    assert 'none listed as "beach towel"' in last(shop(*kitchen), "a beach towel").message
    assert 'none listed as "bath towel"' in last(shop(*kitchen), "a bath towel").message
    assert ids(last(shop(*kitchen, product("bath-towel")), "a bath towel")) == ["bath-towel"]


def test_a_brands_name_is_no_size():
    index = shop(
        product("twin", "Sleep King Blanket, Twin", price=20, store="Sleep King"),
        product("king", "Orlo Blanket, King", price=50, store="Orlo"),
    )
    assert ids(after(index, "a king blanket").sort("price")) == ["king"]


def test_goods_that_only_have_the_word_in_their_name_are_not_counted():
    rows = [{"parent_asin": f"m{n}", "title": f"Mint Tea Foam Mattress {n}"} for n in range(4)]
    reply = last(
        shop(*rows, {"parent_asin": "tea", "title": "Hillside Loose Mint Tea"}), "mint tea"
    )
    assert (ids(reply)[0], reply.total) == ("tea", 1)


def test_what_is_for_a_child_is_not_for_a_pet():
    index = shop(
        product("dog", "Crunchy Snacks for Dogs", ratings=9000, kind="Snacks"),
        product("fruit", "Orchard Dried Apple Ring Snacks"),
    )
    assert ids(last(index, "snacks for my kids")) == ["fruit"]
    assert ids(last(index, "snacks for my dog"))[0] == "dog"


def test_a_refused_kind_removes_goods_that_never_use_its_name():
    index = shop(product("hiking-pants", price=20), product("hiking-compass", price=20))
    session = after(index, "hiking")
    assert "hiking-pants" in ids(session.reply())
    assert ids(session.exclude("word", "clothes")) == ["hiking-compass"]


def test_each_of_several_alternatives_is_on_the_page():
    hats = [product(f"hat-{n}", "Hat", ratings=9000) for n in range(60)]
    scarf = product("scarf", "Long Ribbed Hand Loomed Highland Scarf With Tassels", ratings=0)
    assert "scarf" in ids(Session(shop(*hats, scarf)).want("category", ["hat", "scarf"]))


def test_a_light_one_is_one_that_weighs_less():
    rows = [product(f"t{kg}", "Tent", ratings=10**kg, weight=f"{kg} kg") for kg in range(1, 6)]
    assert ids(last(shop(*rows), "a tent"))[0] == "t5"
    assert ids(last(shop(*rows), "a light tent"))[0] == "t1"


def test_a_detail_named_for_its_unit_is_a_measure_and_a_round_figure_finds_those_just_above():
    rows = [product(f"s{size}", "Monitor", inches=size) for size in ("21.5", "24.5", "27")]
    reply = last(shop(*rows), "a 24 inch monitor")
    assert (ids(reply)[0], reply.total) == ("s24.5", 1)


def test_a_shoes_size_may_close_its_title():
    sizes = {"a": "White, 9.5 medium", "b": "Black, 10 XW US", "c": "41 EU/ 9.5-10 B(M) US Tan"}
    index = shop(*(product(id, f"Sneakers, {end}", kind="Shoes") for id, end in sizes.items()))
    assert set(ids(last(index, "sneakers in size 10"))) == {"b", "c"}


def test_a_gift_follows_what_the_child_loves():
    puzzles = [product(f"p{n}", f"Farm Puzzle {n}", "Ages 4 and up", ratings=900) for n in range(5)]
    index = shop(*puzzles, product("rocket", "Rocket Night Lamp", "Ages 3 and up"))
    assert ids(last(index, "a present for my nephew, who is 5 and loves rockets"))[0] == "rocket"


def test_a_reply_whose_total_was_never_read_can_be_pickled():
    reply = last(JACKETS, "a jacket", "thanks")
    assert pickle.loads(pickle.dumps(reply)).total == 3


def test_childrens_goods_wait_until_a_child_is_named():
    rows = [product(f"adult-{n}", "Rain Jacket", department="women") for n in range(6)]
    index = shop(*rows, product("child", "Rain Jacket", ratings=9000, department="girls"))
    assert ids(last(index, "a rain jacket"))[0] != "child"
    assert ids(last(index, "a rain jacket for girls")) == ["child"]


def test_in_a_shop_of_one_line_a_title_gains_nothing_by_naming_it():
    details = {"cpu": "Octa 7", "ram": "8 GB", "kind": "Portable"}
    rows = [product(f"v{n}", f"Voyager {n}", ratings=900, **details) for n in range(5)]
    index = Index([*rows, product("named", "Laptop", ratings=1, **details)])
    assert ids(last(index, "a laptop"))[0] != "named"


def test_a_word_left_over_from_another_search_does_not_outrank_this_ones():
    index = shop(
        product("garden-bench", None),
        product("garden-lamp", None, color="green"),
        product("desk-lamp", None, color="white"),
    )
    assert ids(last(index, "a garden bench", "now a white lamp"))[0] == "desk-lamp"


def test_a_later_value_wins_over_one_that_was_repeated_or_named_the_thing():
    assert ids(last(JACKETS, "a black jacket", "black, under $200", "green"))[0] == "green"
    index = shop(product("queen-blanket"), product("king-blanket"))
    assert ids(last(index, "a queen blanket", "king"))[0] == "king-blanket"


def test_a_measurement_is_no_model_number():
    index = shop(product("slim", "High Waist Jeans", size="30, 32"))
    assert "none" not in last(index, "jeans, waist 32").message


def test_a_model_that_only_other_goods_fit_is_missing_and_its_family_is_nearest():
    index = shop(
        product("old", "Case for Zephyr 11"),
        product("violin", "Violin Case", ratings=9000),
        product("charger", "Charger for Zephyr 14", "Works through a case"),
    )
    reply = last(index, "a case for zephyr 14")
    assert 'none listed as "zephyr 14"' in reply.message
    assert ids(reply).index("old") < ids(reply).index("violin")


def test_a_product_made_mostly_of_a_material_leads_one_with_a_little():
    index = shop(
        product("blend", "Loom Scarf", "90% cotton, 10% silk", ratings=90_000),
        product("pure", "Mill Scarf", "100% silk", ratings=1),
    )
    assert ids(last(index, "a silk scarf")) == ["pure", "blend"]


def test_a_vague_quality_gives_way_to_a_later_brand():
    index = shop(
        product("gentle", "Gentle Cleanser", store="Aubrel", ratings=900),
        product("branded", "Face Cleanser", store="Vosk"),
    )
    assert ids(last(index, "a gentle cleanser", "by Vosk"))[0] == "branded"


def test_a_use_that_only_some_prose_mentions_leaves_the_others_matches():
    index = shop(
        product("told", "Tenda Bag", material="leather") | {"description": "Made to work hard."},
        product("silent", "Tall Bag", material="leather"),
    )
    assert last(index, "a leather bag for work").total == 2


def test_a_type_that_only_qualifies_a_titles_noun_is_not_the_products():
    index = shop(
        product("boots", "Dress Ankle Booties", ratings=900, kind="Ankle Boots"),
        product("dress", "Wrap Dress"),
    )
    assert last(index, "a dress").total == 1


def test_asking_for_each_word_of_a_refused_phrase_lifts_the_refusal():
    index = shop(product("full", "Full Grain Wallet"), product("plain", "Canvas Wallet"))
    said = "a wallet", "no full grain"
    assert "full" not in ids(last(index, *said))
    assert ids(last(index, *said, "actually, show me full grain wallets"))[0] == "full"


def test_a_misfiled_product_whose_title_names_a_refused_type_does_not_lead():
    index = shop(
        product("hat", "Snow Hats Pom Pom Warm", "Snow Boots"),
        product("boot", "Fell Boots", "Snow Boots"),
    )
    assert ids(last(index, "warm snow boots", "no hats"))[0] == "boot"


def test_a_material_said_alone_finds_the_goods_made_of_it():
    index = shop(product("shirt", "Camp Shirt", material="flannel"), product("tee", "Camp Tee"))
    reply = last(index, "flannel")
    assert ids(reply)[0] == "shirt" and "none" not in reply.message


def test_weights_are_offered_as_bands():
    weights = ("1.08 kg", "1.34 kg", "1.35 kg", "2.3 kg")
    index = shop(*(product(str(n), "Laptop", weight=weights[n % 4]) for n in range(24)))
    question = last(index, "a laptop").question
    assert question.attribute == "weight" and not set(weights) & set(question.options)


@pytest.mark.parametrize(
    "message", ["Mere Valley fit me best.", "One with the zigzag trim, for my aunt who's a vet."]
)
def test_a_sentence_with_no_negative_word_is_seldom_a_refusal(message):
    index = shop(product("a", "Zigzag Shoes", store="Mere Valley"), product("b", "Plain Shoes"))
    assert all(wish.wanted for wish in after(index, "shoes", message).wishes)


def test_what_someone_wont_wear_is_refused():
    index = shop(product("pack", "City Backpack"), product("tote", "City Tote"))
    said = "Trains and museums, where I queue all day and won't carry a backpack."
    assert "pack" not in ids(last(index, "a city bag", said))


def test_goods_with_a_name_of_two_words_are_refused_whole():
    index = shop(product("thong", "Beach Flip Flops"), product("clog", "Work Shoes"))
    session = after(index, "shoes", "something closed, no flip flops or clogs")
    assert not any(wish.wanted and "flops" in wish.value for wish in session.wishes)
    assert ids(session.reply())[0] == "clog"


def test_refusing_one_name_for_the_goods_does_not_refuse_the_goods():
    index = shop(product("purse", "Coral Purse", ratings=900), product("bag", "Coral Handbag"))
    assert ids(last(index, "a handbag", "that's a purse, I want a proper handbag"))[0] == "bag"


def test_goods_that_the_shop_lacks_are_not_taken_for_the_name_of_a_size():
    index = shop(product("tee", "Trail Tee"))
    assert 'none listed as "shoes"' in last(index, "trail shoes size 9").message


def test_a_title_for_adults_does_not_lead_for_a_small_child():
    index = shop(
        product("grown", "Sun Hat for Women with Chin Strap", ratings=900),
        product("small", "Little Sun Hat"),
    )
    assert ids(last(index, "a sun hat for my 2 year old", "with a chin strap"))[0] == "small"


def test_a_brand_that_ends_in_a_noun_is_the_brand():
    index = shop(
        *(product(f"own-{n}", f"Alpine Flask Mug {n}", store="Alpine Flask") for n in range(3)),
        product("other", "Alpine Steel Flask", ratings=900, store="Corvo"),
    )
    wishes = after(index, "do you have Alpine Flask?").wishes
    assert [(wish.attribute, wish.value) for wish in wishes] == [("brand", "alpine flask")]


def test_a_compound_is_found_by_its_other_name():
    index = shop(product("mug", "Slogan Mug", ratings=900), product("cup", "Insulated Tumbler"))
    assert ids(last(index, "a travel mug"))[0] == "cup"


def test_a_trait_said_after_several_things_holds_for_the_first_too():
    index = shop(
        *(product(f"no-{n}", f"Face Cleanser {n}", ratings=900, vegan="no") for n in range(3)),
        product("yes", "Mild Cleanser", vegan="yes"),
        product("toner", "Rose Toner", vegan="yes"),
    )
    wishes = after(index, "I need a cleanser and a toner, vegan please").wishes
    assert "vegan" in [wish.value for wish in wishes]


def test_a_bullet_that_answers_no_is_not_a_sign_of_the_thing():
    index = shop(
        product("bare", "Day Backpack", "Padded: No. Two pockets.", ratings=900),
        product("soft", "Town Backpack", "Padded: Yes. Two pockets."),
    )
    reply = last(index, "a padded backpack")
    assert (ids(reply)[0], reply.total) == ("soft", 1)


@pytest.mark.parametrize(
    ("message", "wish"),
    [
        ("no it has to be mens. anything lined?", ("wearer", "men", True)),
        ("I'm an 11", ("size", "11", True)),
        (
            "No brand in mind. Not a sandal though, it has to be warm",
            ("category", "sandals", False),
        ),
        ("for a toddler boy", ("wearer", "boys", True)),
    ],
)
def test_short_replies_are_not_turned_round_or_lost(message, wish):
    index = shop(product("a", "Town Shoes", department="men", size="11"), product("b", "Sandals"))
    wishes = after(index, "shoes", message).wishes
    assert wish in [(each.attribute, each.value, each.wanted) for each in wishes]


@pytest.mark.parametrize(
    ("message", "word"), [("show me the top rated hoses", "top"), ("I'm 19 and need a hose", "19")]
)
def test_an_order_or_an_age_is_no_word_to_search_for(message, word):
    index = shop(product("top", "Top Hose"))
    assert word not in [wish.value for wish in after(index, message).wishes if wish.terms]


def test_a_little_something_need_not_be_little():
    tie = product("tie", "Silk Tie", price=30, department="men")
    index = Index([tie, product("dress", "Little Dress", price=30, department="women")])
    assert ids(last(index, "maybe a little something for my uncle, under $60"))[0] == "tie"


def test_what_is_shelved_with_the_goods_is_no_accessory():
    index = shop(
        product("hers", "Dale Shell", "Sheds rain", kind="Jackets", department="women"),
        product("his", "Fell Jacket", "Sheds rain", kind="Jackets", department="men"),
    )
    assert ids(last(index, "a women's rain jacket")) == ["hers"]
