"""Whether a search case or a dialogue goes as its record says. Each returns what went wrong."""

import json
import re

from verbatim import Index, Session

SUPERLATIVES = {
    "cheapest": lambda product: -product.price,
    "priciest": lambda product: product.price,
    "best rated": lambda product: product.rating,
}
ORDERS = {
    "price up": SUPERLATIVES["priciest"],
    "price down": SUPERLATIVES["cheapest"],
    "rating down": lambda product: -product.rating,
}


def records(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def search_faults(case):
    session = Session(Index(case["rows"]))
    shown = [match.id for match in [session.say(said) for said in case["say"]][-1].matches]
    wrong_first = [f"first is {shown[:1]}"] * (not shown or shown[0] not in case["first"])
    return wrong_first + [f"{id} is shown" for id in case["never"] if id in shown]


def dialogue_faults(index, case):
    session, before, page = Session(index), [], []
    for said in case["say"]:
        reply = session.say(filled(said, page))
        before, page = page, [index.product(match.id) for match in reply.matches]
    checks = {
        "kind": lambda kind: reply.kind == kind,
        "about": lambda places: is_about(reply.about, places, before),
        "tells": lambda name: all(tells(reply, index.product(id), name) for id in reply.about),
        "page": lambda how: page == before if how == "same" else page and not shared(page, before),
        "order": lambda order: len(page) > 1 and page == sorted(page, key=ORDERS[order]),
        "goods": lambda goods: page and page[0].categories[-1] == goods,
        "without": lambda place: before[place - 1] not in page,
        "without_brand_of": lambda place: before[place - 1].brand not in {p.brand for p in page},
    }
    return [
        f"{key}: {reply.message}" for key in checks if key in case and not checks[key](case[key])
    ]


def filled(message, page):
    return re.sub(
        r"\{(\w+):(\d+)\}", lambda field: getattr(page[int(field[2]) - 1], field[1]), message
    )


def shared(some, others):
    return [product for product in some if product in others]


def is_about(ids, places, page):
    def meant(place):
        if place not in SUPERLATIVES:
            return {page[-1 if place == "last" else place - 1].id}
        best = max(map(SUPERLATIVES[place], page))
        return {product.id for product in page if SUPERLATIVES[place](product) == best}

    return len(set(ids)) == len(places) and all(meant(place) & set(ids) for place in places)


def tells(reply, product, name):
    value = getattr(product, name) if name.islower() else product.details.get(name)
    if value is None:
        return any(fact.id == product.id and fact.value is None for fact in reply.facts)
    return (f"{value:g}" if isinstance(value, float) else value).lower() in reply.message.lower()


def visit_faults(index, visit):
    session, faults = Session(index), []
    for turn in visit["turns"]:
        if "show" in turn:
            session.shown(turn["show"])
            continue
        reply = session.say(turn["say"])
        wrong = [key for key in turn if key != "say" and not holds(key, turn[key], reply, session)]
        faults += [f"{turn['say']} -> {key}: {reply.message}" for key in wrong]
    return faults


def holds(key, expected, reply, session):
    page, message = [match.id for match in reply.matches], reply.message.lower()
    opening = re.match(r"(yes|no)[^\w\s]", message)
    lines = [[m.id, m.variant and m.variant.sku, m.quantity] for m in session.chosen]
    return {
        "kind": lambda: reply.kind in expected,
        "first": lambda: bool(page) and page[0] in expected,
        "shows": lambda: set(expected) <= set(page),
        "never": lambda: set(expected).isdisjoint(page),
        "about": lambda: sorted(reply.about) == sorted(expected),
        "opens": lambda: (opening[1] if opening else "neither") in expected,
        "tells": lambda: any(each.lower() in message for each in expected),
        "silent": lambda: (
            not any(
                re.search(rf"(?<!\w){re.escape(each.lower())}(?!\w)", message) for each in expected
            )
        ),
        "chosen": lambda: sorted(lines, key=str) == sorted(expected, key=str),
    }[key]()
