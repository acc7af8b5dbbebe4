"""Where an exclusion leaves many listings in doubt, a page reads only the likeliest of them."""

import pytest

from tests.dialogues import after, ids
from verbatim import Index
from verbatim.claims import judge
from verbatim.policy import shelf

BULLETS = ["Lined with no small amount of wool", "Not cotton but wool", "Made with no wool", "Warm"]
ROWS = [
    {
        "parent_asin": f"j{number}",
        "title": f"{'Hooded' if number % 7 else 'Quilted'} Jacket {number}",
        "features": [BULLETS[number % len(BULLETS)]],
        "price": 20.0 + number * 37 % 600,
        "rating_number": number,
    }
    for number in range(800)
]


def pages(*messages):
    session = after(Index(ROWS))
    return [ids(session.say(message)) for message in messages]


@pytest.mark.parametrize(
    "messages",
    [
        ["a jacket, no wool", "show me more", "show me more"],
        ["a quilted jacket, it must be wool", "show me more"],
        ["a jacket under $40, no wool"],
        ["a jacket, no wool", "cheapest first"],
    ],
)
def test_the_pages_are_those_that_reading_every_listing_gives(messages, monkeypatch):
    found = pages(*messages)
    monkeypatch.setattr(shelf, "_READ_FOR_A_ROW", len(ROWS))
    assert all(found)
    assert found == pages(*messages)


def test_most_listings_are_left_unread_and_none_of_those_is_shown(monkeypatch):
    read, reading = set(), judge._read_all
    monkeypatch.setattr(judge, "_read_all", lambda row, *rest: read.add(row) or reading(row, *rest))
    index = Index(ROWS)
    reply = after(index).say("a jacket, no wool", limit=30)
    naming = [id for id in ids(reply) if "wool" in index.product(id).features[0]]
    assert naming
    assert read.issuperset(index.snapshot.rows_of(naming))
    assert len(read) < len(ROWS) / 2
    assert reply.message.startswith("Here are the best matches")


def test_the_total_and_the_facets_count_the_listings_that_the_page_left_unread():
    rows = [{**row, "store": "Acme"} for row in ROWS]
    fitting = sum(row["features"][0] in BULLETS[2:] for row in rows)
    assert after(Index(rows)).say("a jacket, no wool").total == fitting
    assert after(Index(rows), "a jacket, no wool").say("thanks").total == fitting
    assert after(Index(rows), "a jacket, no wool").facets("brand") == {"brand": {"Acme": fitting}}
