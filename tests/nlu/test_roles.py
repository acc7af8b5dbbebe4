"""A shop's own word for a role does that role's work, with no retraining."""

import re

import pytest

from bench.reference import ROOT
from tests.dialogues import BOUTIQUE, after
from tests.nlu.notation import written
from verbatim import Index

# A message with the new word, and what must then be among its acts.
CUES = {
    "want": ("no wool, {} nylon", r", \*?nylon$"),
    "insist": ("it {} be wool", r"^\*?wool!"),
    "hedge": ("{} under $80", r"under 80$"),
    "reject": ("{} wool", r"no wool!"),
    "except": ("a jacket {} wool", r"no wool!"),
    "veto": ("wool {}", r"no wool!"),
    "deny": ("something that {} itch", r"no itch"),
    "lasting": ("{} wool", r"no wool!!"),
    "withdraw": ("{} the black", r"withdraw\(no black"),
    "change": ("{} white", r"\*white"),
    "restart": ("{}", r"^withdraw$"),
    "next": ("I'm {} boots", r"withdraw\(implied\).*\[boots\]"),
    "shrug": ("{}", r"^shrug$"),
    "others": ("{}", r"^more$"),
    "cheaper": ("{}", r"under \d+"),
    "compare": ("{} 1 and 2", r"^compare\("),
    "describe": ("{} about the first one", r"^ask\("),
    "choose": ("{} the first one", r"^choose\("),
    "sort": ("{} by price", r"^sort\(budget"),
    "handoff": ("what about {}?", r"^handoff"),
    "greeting": ("{}", r"chat\(greeting"),
    "thanks": ("{}", r"chat\(thanks"),
    "farewell": ("{}", r"chat\(farewell"),
    "remark": ("{}", r"^chat"),
}
AMOUNTS = {
    "cap": ("{} 80", r"under 80!"),
    "floor": ("{} 80", r"over 80!"),
    "rough": ("{} $80", r"around 80"),
    "currency": ("about 60 {}", r"around 60"),
    "money": ("my {} is 80", r"under 80!"),
    "times 100": ("under one {}", r"under 100!"),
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
    (message, effect), index = example, taught(tmp_path, f"[{section}]\nzorblat -> {role}")
    assert re.search(effect, written(acts(index, message.format("zorblat"))))


@pytest.mark.parametrize("role", ["reject", "restart", "cheaper", "thanks"])
def test_a_word_that_was_not_taught_has_no_role(role):
    message, effect = CUES[role]
    assert not re.search(effect, written(acts(Index(BOUTIQUE), message.format("zorblat"))))


def test_every_role_in_the_manual_is_tried():
    manual = (ROOT / "docs" / "vocabulary.md").read_text(encoding="utf-8").partition("## Roles")[2]
    cells = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    assert set() < set(re.findall(r"`(.*?)`", cells)) <= {*CUES, *AMOUNTS}


def test_a_new_word_for_a_number_takes_its_figure(tmp_path):
    index = taught(tmp_path, "[amounts]\nlakh -> times 100000")
    assert acts(index, "under two lakh")[0].wish.high == 200_000


@pytest.mark.parametrize("role", ["amount", "number", "value", "size", "reference", "times x"])
def test_a_role_that_does_not_exist_does_nothing(tmp_path, role):
    index = taught(tmp_path, f"[cues]\nzorblat -> {role}")
    assert acts(index, "under 80 zorblat") == acts(index, "under 80")
