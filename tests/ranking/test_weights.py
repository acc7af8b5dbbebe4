"""Each weight of a page's ranking, by two products that it tells apart. All are model-written."""

import pytest

from tests.dialogues import after
from tests.nlu.store import row
from verbatim import Index
from verbatim.ranking.weights import ON_A_PAGE

FILLER = [row(f"filler-{n}", f"Garden Gnome {n}", "Gnomes", 10, "Sturdy") for n in range(20)]
LONG = "It is made to last. " * 20


def lamp(*features, title="Lamp", price=20, **more):
    return title, None, price, features, more


def coat(*features, title="Jacket", shelf=None, price=20, **more):
    return title, shelf, price, features, more


DUELS = {
    "weak": ("a zorby lamp", lamp(f"Zorby. {LONG * 3}"), lamp(LONG * 3)),
    "medium": ("a zorby lamp", lamp(f"Zorby. {LONG}"), lamp(f"Zorby. {LONG * 4}")),
    "strong": ("a zorby lamp", lamp(LONG, "Zorby " * 4), lamp(LONG, "Zorby")),
    "label": ("a lamp, sturdy", lamp(LONG, title="Lamp for Sturdy"), lamp(LONG, "Sturdy")),
    "name": ("sturdy", lamp(title="Sturdy Lamp"), lamp(title="Lamp for Sturdy")),
    "name_and_more": ("sturdy", lamp("Sturdy", title="Sturdy Lamp"), lamp(title="Sturdy Lamp")),
    "title": ("zorby", lamp(title="Zorby Lamp"), lamp(title="Zorby Tall Wide Floor Lamp")),
    "likeness": ("desk lamp", lamp(title="Desk Lamp Kit"), lamp(title="Lamp Kit Desk")),
    "early": ("zorby", lamp(title="Zorby B C D E F G"), lamp(title="B C D E F Zorby G")),
    "cover": ("zorby quimsy", lamp("Zorby quimsy"), lamp("Zorby zorby zorby")),
    "thing": ("aquarium", lamp(title="Glass Aquarium"), lamp(title="Aquarium Gravel")),
    "accessory": ("zorby", lamp(title="Zorby Lamp"), lamp(title="Zorby Case")),
    "noun_met noun_akin": ("a kettle", lamp(title="Spout Kettle"), lamp(title="Kettle Spout")),
    "noun_filed": ("zorby", coat(title="Zorby", shelf="Zorbys"), lamp(title="Wick Zorby")),
    "category_met category_noun": ("a lamp", lamp(title="Oil Lamp"), lamp(title="Lamp Oil")),
    "synonym_body synonym_head": ("a waterproof lamp", lamp("Watertight"), lamp("Plain")),
    "related_body": ("a jacket for when it is chilly", coat("Thermal"), coat("Plain")),
    "color_met": ("a red lamp", lamp(color="red"), lamp("Red")),
    "broader": ("a crimson lamp", lamp(color="red"), lamp(color="green")),
    "material_met": ("a wool jacket", coat(material="wool"), coat("Wool")),
    "brand_met": ("a lamp by Zorby", lamp(brand="Zorby"), lamp("Zorby")),
    "trait_met": ("a waterproof jacket", coat("Waterproof"), coat("Plain")),
    "soft_broken": ("a red lamp", lamp(), lamp(color="green")),
    "denied": ("a jacket, ideally not wool", coat(material="nylon"), coat(material="wool")),
    "said_free": ("a zorby free lamp", lamp("Zorby free"), lamp("Plain")),
    "denied_too": ("a lamp, ideally without zorby", lamp("No zorby"), lamp("Plain")),
    "near_price": ("a lamp around $50", lamp(price=50), lamp(price=70)),
    "budget_met": ("a lamp around $50", lamp(price=70), lamp(price=None)),
    "measure_met": ("a 2 kg lamp", lamp(weight="2000 g"), lamp()),
    "measure_broken": ("a 2 kg lamp", lamp(), lamp(weight="9 kg")),
    "near_measure": ("a 2 kg lamp", lamp(weight="2150 g"), lamp(weight="9 kg")),
    "sides": ("8 x 2 lamp", lamp(title="Lamp 8 in x 2 in"), lamp(title="Lamp 2 in x 8 in")),
    "certain": ("a lamp under $50", lamp(), lamp(price=None)),
    "seldom_certain": ("a lamp under 9 inches", lamp(title="Lamp 20 cm"), lamp(title="Lamp Kit")),
}


def odds(message, *rivals):
    rows = [
        row(f"rival-{at}", title, shelf, price, *features, **more)
        for at, (title, shelf, price, features, more) in enumerate(rivals)
    ]
    posterior = after(Index(rows + FILLER), *message.split(" / ")).posterior()
    return posterior["rival-0"] / posterior.get("rival-1", 1e-30)


@pytest.mark.parametrize("weight", DUELS)
def test_a_weight_favours_the_better_match(weight, monkeypatch):
    weighed = odds(*DUELS[weight])
    for name in weight.split():
        monkeypatch.setitem(ON_A_PAGE, name, 0.0)
    assert weighed > max(odds(*DUELS[weight]), 1)


def test_a_titles_denial_outweighs_a_bullet():
    lacking = lamp("Takes a battery", title="Lamp, No Battery")
    assert odds("a lamp with a battery", lamp(title="Lamp, No Shade"), lacking) > 1


def test_a_title_gains_little_by_naming_whom_it_is_for():
    named = lamp(title="Best Wife Telescope Charm")
    assert odds("my wife wants a telescope", lamp(title="Refractor Telescope 80mm"), named) > 1


def test_a_length_that_only_a_title_gives_does_not_bury_the_better_match():
    stating = [row(f"cord-{n}", f"Power Cable {n} feet") for n in range(1, 9)]
    index = Index([row("coax", "Coaxial Cable"), *stating, *FILLER])
    assert after(index).say("coaxial cable under 50 feet").matches[0].id == "coax"


def test_a_rare_related_phrase_does_not_outweigh_the_common_word_that_was_said():
    lights = [lamp(title=f"Wall Light {n}") for n in range(400)]
    rivals = lamp("Light", title="Zorby Kit"), lamp("Lightweight", title="Zorby Kit")
    assert odds("zorby light", *rivals, *lights) > 1
