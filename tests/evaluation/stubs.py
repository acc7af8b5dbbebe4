"""A catalog and agents that are simple enough to trust."""

import json
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write_lines(path, values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values), encoding="utf-8")
    return path


def reply(*ids, ask=None):
    return {"message": "Here you are.", "ask_attribute": ask, "recommendations": list(ids)}


class Shelf(dict):
    """Rows by id."""

    def __init__(self, rows):
        super().__init__((str(row["parent_asin"]), row) for row in rows)

    def row(self, id):
        return self[id]


class Replay:
    """Gives prepared replies, the last one for ever, and raises those that are exceptions."""

    def __init__(self, *replies):
        self.replies = replies

    def reset(self, session_id, user_profile):
        pass

    def respond(self, session_id, message, turn, top_k):
        prepared = self.replies[min(turn, len(self.replies)) - 1]
        if isinstance(prepared, BaseException):
            raise prepared
        return prepared


BOOT = {
    "parent_asin": "BOOT",
    "title": "Trail <boot>",
    "features": ["Rubber sole", "Waterproof upper with a padded collar for long winter walks"],
    "details": {"Material": "Leather", "Color": "Brown"},
    "categories": ["Shoes", "Hiking Boots"],
    "rating_number": 90,
}
SHOP = Shelf([BOOT, *({"parent_asin": f"P{n}", "title": f"Sock {n}"} for n in range(12))])
