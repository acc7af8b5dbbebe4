"""Products called by whatever tells them apart on the page, and slips of the basket put right."""

import pytest

from tests.dialogues import after, ids
from tests.nlu.store import row, variants
from verbatim import Index


@pytest.fixture(scope="module")
def index():
    sizes = variants("tee", 12, size=["S", "M", "L"])
    return Index(
        [
            row("osprey", "Osprey Kettle", "Kettles", 31, brand="Tarn", color="green"),
            row("lark", "Lark Whistling Kettle", "Kettles", 47, brand="Tarn", color="red"),
            row("finch", "Finch Kettle", "Kettles", 68, "Keeps warm", brand="Mere", color="red"),
            row("wren", "Wren Travel Kettle", "Kettles", 22, brand="Mere", color="white"),
            row("tit", "Coal Kettle", "Kettles", 90, brand="Fen", color="black"),
            row("mug", "Plain Mug", "Mugs", 6),
            row("mug-again", "Plain Mug", "Mugs", 6),
            row("tee", "Harbour Tee", "T-Shirts", 12, own=sizes),
        ]
    )


def basket(session):
    return {(match.id, match.quantity) for match in session.chosen}


def sized(session):
    return {(*match.variant.options.values(), match.quantity) for match in session.chosen}


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("finch it is", "finch"),
        ("Osprey please", "osprey"),
        ("I'll have the red Mere", "finch"),
        ("go with the 47 dollar one", "lark"),
        ("Wren Travel Kettle. Put it in my basket", "wren"),
        ("The Lark says it whistles! No good. I'll take the Wren", "wren"),
    ],
)
def test_a_product_is_chosen_by_what_sets_it_apart(index, message, meant):
    assert basket(after(index, "a kettle", message)) == {(meant, 1)}


def test_every_product_of_a_list_is_chosen(index):
    session = after(index, "a kettle", "I'd like the osprey, the travel kettle and the finch")
    assert basket(session) == {("osprey", 1), ("wren", 1), ("finch", 1)}


def test_a_name_before_a_question_is_its_subject(index):
    assert after(index, "a kettle").say("the finch, does it keep warm?").about == ("finch",)


def test_products_are_compared_by_their_prices(index):
    reply = after(index, "a kettle").say("how does the 31 one differ from the 68 one?")
    assert set(reply.about) == {"osprey", "finch"}


def test_a_name_that_several_have_means_the_one_just_compared(index):
    session = after(index, "a kettle", "compare the Osprey and the Finch", "I'll take the Tarn")
    assert basket(session) == {("osprey", 1)}


def test_it_means_the_first_of_a_page_that_was_sorted(index):
    assert after(index, "the cheapest kettle").say("is it white?").about == ("wren",)


def test_listings_that_nothing_tells_apart_need_no_question(index):
    assert len(after(index, "a mug", "I'll take the plain mug").chosen) == 1


def test_a_number_in_answer_to_which_is_a_place_on_the_page(index):
    session = after(index, "a kettle")
    page = ids(session.reply())
    session.say("I'll take the Mere")
    place = max(map(page.index, ("finch", "wren")))
    session.say(f"number {place + 1}")
    assert basket(session) == {(page[place], 1)}


def test_a_quantity_changes_on_the_line_that_is_named(index):
    session = after(index, "a kettle", "4 of the Osprey and 4 of the Finch", "make that 2 osprey")
    assert basket(session) == {("osprey", 2), ("finch", 4)}


def test_some_of_a_line_can_change_size(index):
    session = after(index, "a tee", "3 of those in medium", "make one of them a large")
    assert sized(session) == {("M", 2), ("L", 1)}


def test_a_correction_may_ask_for_two_sizes(index):
    session = after(index, "a tee", "2 of those in medium", "no, I meant one small and one large")
    assert sized(session) == {("S", 1), ("L", 1)}


def test_going_off_to_think_chooses_nothing(index):
    session = after(index, "a kettle", "how much is the Finch?", "right, I'll mull it over, cheers")
    assert not session.chosen


@pytest.mark.parametrize("message", ["yes", "ok, drop that limit", "yes please"])
def test_agreeing_to_relax_a_limit_lets_it_go(index, message):
    session = after(index, "a kettle under $10")
    resumed = type(session).from_dict(index, session.to_dict())
    assert len(resumed.say(message).matches) == 5


def test_declining_to_relax_a_limit_keeps_it(index):
    assert not after(index, "a kettle under $10").say("no").matches


def test_the_next_thing_is_for_whoever_the_last_one_was_for():
    index = Index(
        [
            row("vest", "Running Vest", "Vests", 20, department="women"),
            *(row(f"his{n}", "Trail Shorts", "Shorts", 25, department="men") for n in range(3)),
            row("hers", "Trail Shorts", "Shorts", 25, department="women"),
        ]
    )
    for said in (["a vest and some shorts"], ["a vest", "I'll take it"]):
        last = "I also need shorts" if len(said) > 1 else "I'll take it"
        assert ids(after(index, *said).say(last))[0] == "hers"


def test_a_figure_is_no_id_where_ids_only_count_up():
    index = Index(row(str(1000 + n), f"Desk {n}", "Desks", 900 + n) for n in range(200))
    wishes = after(index, "a desk, around 1100").wishes
    assert [wish.attribute for wish in wishes] == ["category", "budget"]
    assert ids(after(index).say("product 1100"))[0] == "1100"


def test_an_adults_age_is_not_said_back(index):
    assert "70" not in after(index).say("a kettle for my 70 year old father").message


def test_a_sum_for_several_things_is_a_cap(index):
    assert ids(after(index).say("a kettle, I have about $35 to spend")) in (
        ["osprey", "wren"],
        ["wren", "osprey"],
    )


def test_a_container_after_a_quantity_is_no_second_product():
    index = Index(
        [
            row("oat", "Tarn Oat Biscuits", "Biscuits", 3),
            row("rye", "Mere Rye Biscuits, 4 Packs", "Biscuits", 9),
        ]
    )
    assert basket(after(index, "biscuits", "I'll have the Tarn, 5 packs")) == {("oat", 5)}


def test_a_total_may_be_broken_down(index):
    session = after(index, "a tee", "I'll take three of the Harbour, two small and one large")
    assert sized(session) == {("S", 2), ("L", 1)}


@pytest.mark.parametrize("said", [["I'll take the Fell, 42"], ["the Fell in 41", "swap to 42"]])
def test_a_number_that_is_a_size_is_no_quantity(said):
    sizes = variants("boot", 80, size=["41", "42", "43"])
    index = Index([row("boot", "Fell Boots", "Boots", 80, own=sizes)])
    assert sized(after(index, "boots", *said)) == {("42", 1)}


def test_swapping_for_another_size_keeps_the_product(index):
    session = after(index, "a tee", "I'll take it in medium", "could you swap it for a large")
    assert sized(session) == {("L", 1)}


def test_a_second_one_is_one_more(index):
    session = after(index, "a kettle", "I'll take the Wren", "add a second one for my aunt")
    assert basket(session) == {("wren", 2)}


def test_a_figure_in_an_aside_adds_nothing(index):
    session = after(index, "a kettle", "3 of the Wren", "two more people are coming, so make it 5")
    assert basket(session) == {("wren", 5)}


def test_just_the_thing_chosen_stays_chosen(index):
    session = after(index, "a kettle", "I'll take the Wren", "a mug", "no. Just the kettle, thanks")
    assert basket(session) == {("wren", 1)}


@pytest.mark.parametrize("message", ["no wait, put it back", "undo"])
def test_a_line_comes_back_as_it_was(index, message):
    session = after(index, "a tee", "2 of those in large", "remove it")
    resumed = type(session).from_dict(index, session.to_dict())
    resumed.say(message)
    assert sized(resumed) == {("L", 2)}


def test_the_size_of_a_choice_is_no_wish_for_the_next_thing(index):
    session = after(index, "a tee", "Add it in large. I also need a mug")
    assert sized(session) == {("L", 1)}
    assert [wish.label for wish in session.wishes] == ["mug"]


def test_the_next_thing_may_cost_what_is_left(index):
    said = "a mug, I have $30 to spend", "I'll take the first", "and a kettle with what's left"
    assert ids(after(index, *said).reply()) == ["wren"]


def test_asking_which_is_cheapest_sorts_all_that_fit(index):
    assert ids(after(index, "a kettle").say("what's the cheapest one?"))[:2] == ["wren", "osprey"]


@pytest.mark.parametrize(
    ("message", "total"), [("I wanted two of the Wren", 2), ("add two more of the Wren", 3)]
)
def test_a_quantity_is_the_total_unless_it_is_said_to_be_more(index, message, total):
    assert basket(after(index, "a kettle", "I'll take the Wren", message)) == {("wren", total)}


def test_one_each_for_two_people_is_two(index):
    said = "a kettle", "is the Wren white?", "sold, one for me and one for my brother"
    assert basket(after(index, *said)) == {("wren", 2)}


def test_keeping_only_one_product_takes_the_others_out(index):
    session = after(index, "a kettle", "I'll take the Wren and the Lark", "keep only the Lark")
    assert basket(session) == {("lark", 1)}


def test_a_choice_on_a_condition_waits_for_a_yes(index):
    session = after(index, "a kettle", "does the Finch keep warm? If so I'll take it")
    assert not session.chosen
    session.say("yes")
    assert basket(session) == {("finch", 1)}


def test_the_cheaper_of_two_places_is_chosen(index):
    session = after(index, "a kettle")
    cheaper = min(session.reply().matches[:2], key=lambda match: match.price)
    session.say("I'll take the cheaper of the first two")
    assert basket(session) == {(cheaper.id, 1)}


def test_correcting_which_were_meant_chooses_nothing(index):
    session = after(index, "a kettle", "compare the first and the second")
    reply = session.say("no, I meant number 3 and number 4")
    assert (reply.kind, session.chosen) == ("comparison", ())


def test_what_was_waved_away_is_not_asked_about(index):
    session = after(index, "a kettle")
    assert "budget" in {question.attribute for question in session.questions(5)}
    session = after(index, "a kettle, the price doesn't matter")
    assert "budget" not in {question.attribute for question in session.questions(5)}


def test_a_choice_taken_back_in_the_same_breath_is_not_made(index):
    session = after(index, "a kettle", "I'll take the Lark. No wait, the Osprey")
    assert basket(session) == {("osprey", 1)}


def test_another_product_instead_is_a_swap(index):
    session = after(index, "a kettle", "I'll take the Lark", "I'd rather have the Osprey instead")
    assert basket(session) == {("osprey", 1)}


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("remove the expensive one", {("wren", 3)}),
        ("remove both", set()),
        ("drop the Wren to 1", {("wren", 1), ("finch", 1)}),
    ],
)
def test_lines_are_taken_out_as_told(index, message, left):
    assert basket(after(index, "a kettle", "3 of the Wren and the Finch", message)) == left


def test_the_same_size_is_that_of_the_last_choice():
    rows = (
        row(name, f"{name} Tee", "T-Shirts", 12, own=variants(name, 12, size=["S", "M"]))
        for name in ("Harbour", "Summit")
    )
    said = "a tee", "I'll take the Harbour in medium", "add the Summit too, same size"
    assert [match.variant.id for match in after(Index(rows), *said).chosen] == [
        "Harbour-M",
        "Summit-M",
    ]


def test_getting_something_else_altogether_chooses_nothing(index):
    session = after(index, "a kettle", "is the Wren white?", "forget it, I'll get her flowers")
    assert not session.chosen


def test_so_many_of_each_changes_every_line(index):
    session = after(index, "a kettle", "2 of the Wren and 2 of the Lark", "make it five of each")
    assert basket(session) == {("wren", 5), ("lark", 5)}


def test_one_message_adds_one_product_and_takes_another_out(index):
    said = "a kettle", "I'll take the Lark", "add the Wren and take out the red kettle"
    assert basket(after(index, *said)) == {("wren", 1)}


def test_a_place_beyond_the_page_changes_nothing(index):
    session = after(index, "a kettle", "I'll take the Wren")
    session.say("change the ninth one to 3")
    assert basket(session) == {("wren", 1)}
