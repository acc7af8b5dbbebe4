"""A model-written shop with variants, stock and sales, for the tests of the front ends."""


def variant(id, color, size, price, available=True, **more):
    options = {"Color": color, "Size": size}
    return {"id": id, "options": options, "price": price, "available": available, **more}


def product(id, title, shelf, **more):
    return {"parent_asin": id, "title": title, "categories": ["Outdoors", shelf], **more}


TEES = [
    product(
        "fell",
        "Fell T-Shirt",
        "T-Shirts",
        handle="fell-tee",
        store="Fellgate",
        image="https://shop.example/fell.jpg",
        average_rating=4.5,
        rating_number=80,
        description=["Soft and quick to dry."],
        details={"Material": "Cotton", "Weight": "150 g"},
        variants=[
            variant("fell-rs", "Red", "S", 19.99, sku="F-RS"),
            variant("fell-rm", "Red", "M", 22, available=False),
            variant("fell-bs", "Blue", "S", 21),
            variant("fell-bm", "Blue", "M", 25, regular_price=30),
            variant("fell-bl", "Blue", "L", 60),
        ],
    ),
    product(
        "tarn",
        "Tarn T-Shirt",
        "T-Shirts",
        url="https://tarn.example/tee",
        details={"Material": "Linen", "Weight": "120 g"},
        variants=[variant("tarn-gm", "Green", "M", 40), variant("tarn-gl", "Green", "L", 40)],
    ),
    product("crag", "Crag Lantern", "Lanterns", price=12.5, regular_price=15, sku="LAMP-1"),
    product("scree", "Scree Lantern", "Lanterns", price=30, available=False),
    product("mist", "Mist Lantern", "Lanterns"),
]
LINK = "https://shop.example/{handle}?v={variant}"
