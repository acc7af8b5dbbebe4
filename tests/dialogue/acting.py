"""A model-written shop, and a shopper who hands the tracker acts instead of words."""

from dataclasses import replace
from functools import cache
from unittest import mock

from tests.dialogues import through_json
from tests.nlu.store import row, variants
from verbatim import Index, Session, Wish
from verbatim.policy.storefront import Storefront

ROWS = [
    row("tee", "Blue Ridge Tee", "T-Shirts", department="men", own=variants(
        "tee", {"S": 20, "M": 20, "L": 20, "XL": 25}, ["Navy-M"],
        color=["Red", "Navy"], size=["S", "M", "L", "XL"])),
    row("polo", "Harbor Polo", "T-Shirts", department="men", own=variants(
        "polo", 30, ["L"], size=["M", "L"])),
    row("blouse", "Willow Tee", "T-Shirts", 22, department="women"),
    row("jeans", "Mill Jeans", "Jeans", department="men", own=variants(
        "jeans", 50, waist=["32", "34", "36"], length=["32", "34"])),
    row("skinny", "Fen Jeans", "Jeans", 45, department="women"),
    row("whey", "Lift Protein Powder", "Protein", own=variants(
        "whey", {"500 g": 15, "1 kg": 28},
        flavour=["French Vanilla", "Milk Chocolate"], weight=["500 g", "1 kg"])),
    row("mug", "Stone Mug", "Mugs", 8, color="green"),
    row("cup", "Tin Mug", "Mugs", 5, color="red"),
    row("jug", "Clay Jug", "Jugs"),
    row("vase", "Glass Vase", "Vases", 12, own={"available": False}),
    row("kite", "Box Kite", "Kites", 18, own={"availability": "preorder"}),
    row("scarf", "Wool Scarf", "Scarves", 19, material="wool"),
    row("shawl", "Cotton Scarf", "Scarves", 14, material="cotton"),
    row("pillow", "Contour Pillow", "Pillows", 40, "Eases neck tension overnight"),
    row("jumper", "Crew Neck Jumper", "Jumpers", 35, "Stiff cuffs", "Supports local mills"),
]  # fmt: skip


@cache
def shop():
    return Index(ROWS)


def wish(attribute, value, **details):
    return Wish.of(shop().snapshot.vocabulary, attribute, value, **{"said": value, **details})


class Shopper:
    """Its session is saved and resumed before every turn, so that each test covers that too."""

    def __init__(self, index=None, config=None):
        self.session = Session(index or shop(), config)
        self.context = None

    def does(self, *acts):
        def read(_, message, state, context):
            self.context = context
            return [_on_turn(act, context.turn) for act in acts]

        old = self.session
        self.session = Session.from_dict(old.index, through_json(old.to_dict()), old.config)
        with mock.patch.object(Storefront, "read", read):
            return self.session.say("...")

    @property
    def basket(self):
        chosen = self.session.chosen
        return [
            (match.variant.id if match.variant else match.id, match.quantity) for match in chosen
        ]

    @property
    def wishes(self):
        return [each.label for each in self.session.wishes]


def _on_turn(act, turn):
    stated = getattr(act, "wish", None)
    return replace(act, wish=replace(stated, turn=turn)) if stated else act
