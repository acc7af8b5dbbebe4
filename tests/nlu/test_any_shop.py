"""Plain requests in shops that sell no clothes. The right row is never the most reviewed."""

import pytest

from tests.dialogues import after, page
from tests.nlu.notation import at_the_store, written
from tests.nlu.store import row
from verbatim import Index


def shop_of(right, *rivals):
    """Each row is a title and a shelf, then perhaps a price and some details."""

    def listed(id, title, shelf, price=None, details=(), *, ratings):
        return row(id, title, shelf, price, own={"rating_number": ratings}, **dict(details))

    others = (listed(f"rival-{at}", *each, ratings=900) for at, each in enumerate(rivals))
    return Index([listed("right", *right, ratings=5), *others])


MEN = {"department": "men"}
FIRST = {
    # Words that a list would call chatter, grammar or clothing.
    "circular saw": [("Circular Saw", "Saws"), ("Circular Rug", "Rugs"), ("Hand Saw", "Saws")],
    "toggle switch": [("Toggle Switch", "Switches"), ("Toggle Bolt", "Bolts")],
    "storage drawers": [("Storage Drawers", "Drawers"), ("Storage Bin", "Bins")],
    "kindle fire": [("Kindle Fire", "Tablets"), ("Kindle Oasis", "Tablets")],
    "hello kitty": [("Hello Kitty Mug", "Mugs"), ("Sleepy Kitty Mug", "Mugs")],
    "table top bandsaw": [("Table Top Bandsaw", "Saws"), ("Tank Top", "Tops")],
    "hand cream": [("Hand Cream", "Skin Care"), ("Cream Hand Towel", "Towels")],
    "baby spinach": [("Baby Spinach", "Salad"), ("Baby Romper", "Rompers")],
    "a laptop for my dad": [("Slim Laptop", "Laptops"), ("Dad Hat", "Hats", 9, MEN)],
    # Numbers.
    "half inch bolt": [('1/2" Bolt', "Bolts"), ('3/4" Bolt', "Bolts")],
    "1000g rice": [("Rice 1 kg", "Rice"), ("Rice 500 g", "Rice")],
    "150 cm cable": [("Cable 1.5 m", "Cables"), ("Cable 15 m", "Cables")],
    "a phone with at most 512 GB": [
        ("Nova Phone", "Phones", 700, {"storage": "256 GB"}),
        ("Vega Phone", "Phones", 400, {"storage": "1 TB"}),
    ],
    "a tent of about 2 kg": [
        ("Ridge Tent", "Tents", 90, {"weight": "4.6 lb"}),
        ("Dome Tent", "Tents", 2, {"weight": "9 lb"}),
    ],
    "the lightest tent": [
        ("Ridge Tent", "Tents", 90, {"weight": "900 g"}),
        ("Dome Tent", "Tents", 50, {"weight": "3 lb"}),
    ],
    # Names and codes.
    "tn760": [("Toner TN-760", "Toner"), ("Toner TN-730", "Toner")],
    "tn 760": [("Toner TN760", "Toner"), ("Toner TN730", "Toner")],
    "dish washer": [("Slim Dishwasher", "Dishwashers"), ("Steel Washer", "Washers")],
    "cuttingboard": [("Cutting Board", "Boards"), ("Ironing Board", "Boards")],
    "wireless keyb": [("Wireless Keyboard", "Keyboards"), ("Wireless Mouse", "Mice")],
    "steak knives": [("Steak Knife", "Cutlery"), ("Steak Fork", "Cutlery")],
    "rocky 2": [("Rocky II", "Films"), ("Rocky III", "Films")],
    "vitamin d": [("Vitamin D", "Vitamins"), ("Vitamin C", "Vitamins")],
    "no show socks": [("No Show Socks", "Socks"), ("Crew Socks", "Socks")],
    "lamp table": [("Lamp Table", "Furniture"), ("Table Lamp", "Lighting")],
    "schwarzer kühlschrank": [("Schwarzer Kühlschrank", "Küche"), ("Schwarzer Herd", "Küche")],
    # The thing, not its accessory.
    "kindle paperwhite": [
        ("Kindle Paperwhite", "E-Readers"),
        ("Case for Kindle Paperwhite", "Cases"),
    ],
    "strap for a fitbit": [("Strap for Fitbit Charge", "Straps"), ("Fitbit Charge", "Trackers")],
}


@pytest.mark.parametrize("message", FIRST)
def test_the_right_product_is_first(message):
    assert page(shop_of(*FIRST[message]), message)[0] == "right"


def test_a_barcode_finds_its_product_with_or_without_its_leading_zero():
    index = Index([row("mug", "Mug", own={"barcode": "012345678905"}), row("cup", "Cup 12345")])
    assert page(index, "012345678905") == page(index, "12345678905") == ["mug"]


def test_a_brand_that_is_an_ordinary_word_is_a_brand_only_where_the_catalog_mostly_says_so():
    phones = [row(f"phone-{n}", f"Apple Phone {n}", brand="Apple") for n in range(2)]
    juices = [row(f"juice-{n}", f"Apple Juice {n}") for n in range(20)]
    assert written(after(Index(phones), "an apple phone").wishes) == "by apple, [phone]"
    assert "by apple" not in written(after(Index(phones + juices), "apple juice").wishes)


def test_a_negated_limit_keeps_the_product():
    assert [m.id for m in at_the_store().say("I don't want boots over $50").matches] == ["chelsea"]


CHANGES = [
    ("a shirt / I'd rather have cotton than silk", "[shirt], cotton, no silk!"),
    ("a desk under $200, wood / a blender instead", "under 200, [blender]"),
    ("a cordless drill, at least 18 volts, no plastic / a desk", "no plastic!, [desk]"),
    ("a drill under 4 lb / a desk", "[desk]"),
    ("a black jacket / boots", "black, [boots]"),
    ("yoga mat / a drill", "[drill]"),
]


def test_a_change_of_mind_keeps_only_what_still_makes_sense(floor):
    def fault(conversation, wishes):
        found = written(at_the_store(*conversation.split(" / ")).wishes).replace("*", "")
        return found != wishes and f"{conversation}: {found}"

    floor("changes of mind", [fault(*case) for case in CHANGES])


def test_a_details_name_is_never_taken_for_a_part_of_speech():
    index = Index([row("toy", "Jacket", age="Preschool", department="boys", order="Bulk")])
    assert written(after(index, "a bulk preschool jacket for my son").wishes).endswith(
        "[jacket], for men or boys!"
    )
