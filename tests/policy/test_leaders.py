"""Which products lead a page, when others hold more of the shopper's words."""

from verbatim import Index, Session
from verbatim.nlu.wish import Wish
from verbatim.policy.needs import help_for


def listing(title, shelf=None, *features, **fields):
    return {"title": title, "categories": shelf and [shelf], "features": features, **fields}


def visit(listings):
    rows = ({"parent_asin": f"P{at}", "price": 10, **each} for at, each in enumerate(listings))
    return Session(Index(rows))


def last_reply(listings, *messages):
    session = visit(listings)
    return [session.say(message) for message in messages][-1]


def page(listings, *messages):
    return [match.title for match in last_reply(listings, *messages).matches]


def test_another_sort_with_a_shelf_of_its_own_sinks():
    oils = [
        listing("Restoring Beard Oil", "Grooming"),
        listing("Cedar Beard Oil", "Grooming"),
        listing("Frizz Hair Oil", "Hair Oil", "Tames frizz", rating_number=900),
    ]
    assert page(oils, "beard oil for frizz")[-1] == "Frizz Hair Oil"


def test_a_thing_for_the_product_is_not_the_product():
    goods = [listing("Trimmer Spool Winder"), listing("Spare Spool, Fits Ombra Trimmers")]
    assert page(goods, "trimmer spool")[0].startswith("Spare Spool")


def test_a_story_does_not_lift_what_is_filed_as_something_else():
    shoes = [
        listing("Lido Beach Sandals House Slippers", "Sandals", "Light on feet"),
        listing("Felt Slippers", "Slippers"),
        listing("Wool Slippers", "Slippers"),
        *(listing(f"Sock {n}", "Socks", "Soft on feet") for n in range(20)),
    ]
    said = "My feet hate our stairs, I need some slippers"
    assert not page(shoes, said)[0].startswith("Lido")


def test_a_brand_comes_before_a_title_that_only_has_its_name():
    lamps = [
        listing("Bright Lamp", None, "A bright lamp, bright all day", store="Ombra"),
        listing("Tall Brass Reading Lamp", store="Bright"),
        listing("Toaster", store="Bright"),
    ]
    assert page(lamps, "a lamp by Bright")[0] == "Tall Brass Reading Lamp"


def test_a_choice_of_brands_shuts_out_the_others():
    tents = [listing(f"Tent {n}", store=s) for n, s in enumerate(["Korvik", "Daleby", "Ombra"])]
    assert sorted(page(tents, "a tent from Korvik or Daleby")) == ["Tent 0", "Tent 1"]


def test_a_product_named_past_the_budget_is_accounted_for():
    coats = [listing("Ingrid Coat", "Coats", price=400), listing("Harbour Coat", "Coats")]
    reply = last_reply(coats, "a coat under $100", "show me the Ingrid Coat")
    assert not reply.matches
    assert "under 100" in reply.message


def test_a_vague_wish_to_spend_little_favours_the_cheaper():
    coats = [
        listing(f"Coat {n}", "Coats", price=n * 20, rating_number=n * 100) for n in range(1, 13)
    ]
    session = visit(coats)
    assert session.say("a coat, not too pricey").matches[0].price <= session.wishes[-1].high * 0.7


def test_a_label_does_not_outrank_what_was_just_asked_for():
    snacks = [
        listing("Rice Treats", None, "Gluten free"),
        listing("Oat Treats"),
        listing("Seaweed Thins | Treats Bag"),
    ]
    session = visit(snacks)
    session.say("treats with no gluten")
    assert session.want("word", "seaweed").matches[0].title.startswith("Seaweed")


def test_a_type_left_behind_is_not_kept_for_mentioning_the_new_one():
    jewels = [listing("Gold Ring", None, "Wear it with a necklace"), listing("Bead Necklace")]
    assert page(jewels, "a ring", "actually, a necklace instead") == ["Bead Necklace"]


def test_a_colour_is_no_trouble():
    goods = [listing("Yellow Floss Picks", None, "Gentle on teeth"), listing("Whitening Strips")]
    session = visit(goods)
    session.say("I want yellow ones, and my teeth are small")
    assert "yellow teeth" not in [wish.value for wish in session.wishes]


def test_a_few_unsure_words_that_titles_hold_are_a_plain_search():
    index = Index({"parent_asin": t, "title": t} for t in ("Harbour Print", "Violet Mug")).snapshot

    def is_a_search(*words):
        return not help_for(
            [Wish.of(index.vocabulary, "word", w, tentative=True) for w in words], index
        )

    assert is_a_search("violet", "harbour")
    assert not is_a_search("violet", "uncle")
