"""A department store small enough to read. The rows are model-written."""

from functools import cache
from itertools import product as combinations

from verbatim import Index


def row(id, title, shelf=None, price=None, *features, brand=None, rating=None, own=(), **details):
    """`own` are the row's other fields, such as its variants."""
    return {
        "parent_asin": id,
        "title": title,
        "categories": [shelf] if shelf else [],
        "price": price,
        "features": list(features),
        "store": brand,
        "average_rating": rating,
        "rating_number": 10,
        "details": {name.replace("_", " ").title(): value for name, value in details.items()},
        **dict(own),
    }


def variants(id, price, sold_out=(), **options):
    """One for each combination of the options. `price` may be a price for each last option."""
    names = [name.replace("_", " ").title() for name in options]
    return {
        "variants": [
            {
                "id": "-".join((id, *values)),
                "options": dict(zip(names, values, strict=True)),
                "price": price[values[-1]] if isinstance(price, dict) else price,
                "available": "-".join(values) not in sold_out,
            }
            for values in combinations(*options.values())
        ]
    }


ROWS = [
    row("makita", "Makita Compact Drill", "Drills", 129, "Keyless chuck", "Comes with a case",
        brand="Makita", rating=4.7, color="blue", weight="3 lb", voltage="18 V", cordless="Yes",
        warranty="3 years", battery_life="4 hours"),
    row("bosch", "Bosch Impact Drill", "Drills", 89, "Good for masonry", brand="Bosch", rating=4.4,
        color="green", weight="4.5 lb", voltage="12 V", cordless="No", warranty="3 years"),
    row("ryobi", "Ryobi Right Angle Drill", "Drills", 59, brand="Ryobi", rating=4.1, color="green",
        weight="2.5 lb", voltage="12 V", cordless="Yes", battery_life="2 hours"),
    row("dewalt", "Dewalt DCD-771 Drill", "Drills", 159, brand="Dewalt", rating=4.8,
        color="yellow", weight="5 lb", voltage="20 V", cordless="Yes", own={"sku": "DW-00771-Y"}),
    row("stanley", "Household Drill", "Drills", 35, brand="Stanley Tools", rating=3.9),
    row("saw", "Bosch Circular Saw", "Circular Saws", 99, brand="Bosch", length="7 inches"),
    row("bandsaw", "Table Top Bandsaw", "Bandsaws", 240),
    row("block", "Belt Sanding Block", "Abrasives", 6),
    row("switch", "Toggle Switch", "Switches", 4),
    row("cable", "HDMI Cable 1.5 m", "Cables", 9),
    row("bolt", "Hex Bolt 1/2 inch, 10 Pack", "Bolts", 6),
    row("phone", "Nova 5 Phone", "Phones", 499, brand="Nova", storage="256 GB", color="black"),
    row("big-phone", "Nova Max Phone", "Phones", 1299, brand="Nova", storage="1 TB"),
    row("phone-case", "Case for Nova Phone", "Phone Cases", 15, material="silicone"),
    row("laptop", "Everyday Laptop", "Laptops", 1500, storage="512 GB", screen_size="14 inches"),
    row("desk", "Writing Desk", "Desks", 180, material="wood", width="48 inches"),
    row("steel-desk", "Standing Desk", "Desks", 420, material="steel", width="60 inches"),
    row("rug", "Area Rug 5 x 7 ft", "Rugs", 120, material="wool"),
    row("blender", "Smoothie Blender", "Blenders", 60, capacity="1.5 liters", speeds="3 speeds"),
    row("stove", "Camp Stove", "Stoves", 70, burners="2 burners"),
    row("kitty", "Hello Kitty Lunchbox", "Lunchboxes", 12, "First class", age="Toddler"),
    row("cream", "Shea Hand Cream", "Hand Creams", 7, scent="Sandalwood"),
    row("dog-food", "Grain Free Dog Food", "Dog Food", 30, flavor="Lamb"),
    row("vitamin", "Vitamin D Drops", "Vitamins", 11),
    row("earbuds", "Wireless Earbuds", "Earbuds", 40, brand="Echo"),
    row("sheets", "Percale Sheets", "Sheets", own=variants(
        "sheets", {"Twin": 40, "Queen": 60}, size=["Twin", "Queen"])),
    row("oxford", "Oxford Shirt", "Shirts", None, "Long sleeve, slim fit", brand="Marlo",
        material="cotton", department="men", own=variants(
            "oxford", {"S": 40, "M": 40, "L": 45}, ["blue-M"],
            color=["white", "blue"], size=["S", "M", "L"])),
    row("silk", "Evening Shirt", "Shirts", 90, "Short sleeve, regular fit", "Chest pocket",
        color="red", material="silk", size="S, M, XL", department="women"),
    row("parka", "Waterproof Jacket", "Jackets", 150, "Warm hood", "Zipped pockets", color="black",
        material="nylon", size="M, L", department="men", brand="Black Peak"),
    row("wool", "Plain Jacket", "Jackets", 110, "Soft lining, no logo", color="navy",
        material="wool", size="S, M", department="women"),
    row("kids", "Dinosaur Jacket", "Jackets", 30, "Wool-free", color="cream", material="cotton",
        size="2T, 3T", department="boys"),
    row("hiker", "Hiking Boots", "Boots", 140, "Steel buckle", brand="Marlo", color="brown",
        material="leather", size="8, 9, 9.5, 10", department="men"),
    row("chelsea", "Chelsea Boots", "Boots", 45, color="black", material="suede", size="7, 8, 9",
        department="women"),
    row("sneakers", "Canvas Sneakers", "Sneakers", 35, color="white", size="9", department="men"),
    row("socks", "No Show Socks", "Socks", 8, "Non-slip heel", material="cotton", department="men"),
    row("dress", "V Neck Dress", "Dresses", 65, color="red", size="S, M", department="women"),
    row("necklace", "Pendant Necklace", "Necklaces", 55, "On a fine chain", material="gold",
        length="18 inches", department="women"),
    row("chain", "Bike Chain", "Chains", 20),
    row("belt", "Leather Belt", "Belts", 25, department="men"),
    row("bag", "Tote Bag", "Bags", 28, department="women", own={"available": False}),
    row("beads", "Glass Beads", "Beads", 5),
]  # fmt: skip


@cache
def store():
    return Index(ROWS)
