"""A user's own words for the roles of release 0.1 do what the built-in words do."""

import pytest

from tests.dialogues import BOUTIQUE, after
from verbatim import Index

CUES = {
    "reject": ("no", "{} wool"),
    "except": ("without", "{} wool"),
    "swap": ("instead of", "white {} black"),
    "isnt": ("isnt", "black {}"),
    "likewise": ("ditto", "no wool, {} nylon"),
    "trade": ("swap", "{} black for white"),
    "also": ("aswell", "white {}"),
    "deny": ("wont", "it {} shrink"),
    "veto": ("is out", "wool {}"),
    "withdraw": ("forget", "{} black"),
    "waive": ("not needed", "black {}"),
    "discard": ("ditch", "{} black"),
    "restart": ("reset", "{}"),
    "change": ("actually", "{} waterproof"),
    "shrug": ("dunno", "{}"),
    "regard": ("care", "I don't {}"),
    "browse": ("browsing", "{}"),
    "others": ("not these", "{}"),
    "insist": ("only", "{} wool"),
    "hedge": ("ideally", "{} size L"),
    "cheaper": ("too pricey", "{}"),
    "dearer": ("fancier", "{}"),
    "loosen": ("go higher", "{}"),
    "pause": ("however", "no shell {} lining"),
    "want": ("I need", "no shell {} lining"),
}
AMOUNTS = {
    "cap": ("under", "{} 80"),
    "floor": ("over", "{} 80"),
    "excess": ("too much", "80 is {}"),
    "rough": ("around", "{} 80"),
    "currency": ("quid", "a 60 {} shell"),
    "low": ("cheap", "{}"),
    "lowest": ("cheapest", "{}"),
    "high": ("pricey", "nothing {}"),
    "money": ("spend", "{} 80 on a shell"),
    "unit": ("denier", "under 80 {}"),
    "measure": ("chest", "{} under 80"),
}
ROLES = [("cues", *each) for each in CUES.items()] + [
    ("amounts", *each) for each in AMOUNTS.items()
]


def taught(folder, text):
    (folder / "words.txt").write_text(text, encoding="utf-8")
    return Index(BOUTIQUE, vocabulary=[folder / "words.txt"])


def acts(index, message):
    found = after(index, "a black jacket under $200").read(message)
    return [act for act in found if act.kind != "miss"]


@pytest.mark.parametrize(("section", "role", "example"), ROLES, ids=[*CUES, *AMOUNTS])
def test_a_new_word_takes_a_role(tmp_path, section, role, example):
    (known, message), index = example, taught(tmp_path, f"[{section}]\nzorblat -> {role}")
    assert acts(index, message.format("zorblat")) == acts(index, message.format(known))
    assert acts(index, message.format("zorblat")) != acts(index, message.format("quimsy"))


def test_a_new_word_for_a_number_takes_its_figure(tmp_path):
    index = taught(tmp_path, "[amounts]\nlakh -> times 100000")
    assert acts(index, "under two lakh")[0].wish.high == 200_000


@pytest.mark.parametrize("role", ["amount", "number", "value", "size", "reference", "times x"])
def test_a_role_that_does_not_exist_does_nothing(tmp_path, role):
    index = taught(tmp_path, f"[cues]\nzorblat -> {role}")
    assert acts(index, "under 80 zorblat") == acts(index, "under 80")
