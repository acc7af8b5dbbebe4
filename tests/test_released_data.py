"""What users stored with release 0.1 opens whole.

Its first commit, 389af3e, wrote the files in `RELEASE`, and its last, b3a838b, those in `LATER`.
"""

import json
import shutil

import pytest

from tests.conftest import DATA
from verbatim import Config, Index, ProfileStore, QuestionLearner, Session

RELEASE = DATA / "release-0.1"
LATER = DATA / "release-0.1-b3a838b"
STORED_AT = 1_790_000_000.0


def lines(name, release=RELEASE):
    return list(map(json.loads, (release / name).read_text(encoding="utf-8").splitlines()))


@pytest.fixture(scope="module")
def index():
    return Index.open(RELEASE / "shop.index")


def test_a_saved_index_keeps_its_rows(index):
    assert list(index.rows()) == lines("rows.jsonl")


def test_a_saved_index_keeps_its_vocabulary(index):
    assert Session(index).say("a blue body warmer").matches[0].id == "dale-gilet"
    session = Session(index)
    session.say("a jacket, nae wool, nae mair than 80")
    assert [wish.label for wish in session.wishes] == ["jacket", "no wool", "under 80"]


def test_a_saved_index_keeps_its_vectors(index):
    asked = []

    def letters(texts):
        asked.extend(texts)
        return [[text.lower().count(letter) + 0.5 for letter in "aeioudjk"] for text in texts]

    assert Session(index, Config(encoder=letters, encoder_name="letters")).say("a drill").matches
    assert len(asked) == 2  # The probe and the query, but no product.


@pytest.mark.parametrize("stored", lines("sessions.jsonl"), ids=lambda stored: stored["name"])
def test_a_session_resumes(index, stored):
    config = Config.contest() if stored["contest"] else Config()
    session = Session.from_dict(index, stored["state"], config)
    typed = [[w.attribute, w.label, w.firm] for w in session.wishes if w.attribute != "word"]
    assert [wish for wish in stored["wishes"] if wish[0] != "word" and wish not in typed] == []
    assert session.reply().matches[0].id == stored["first"]
    for name in ("turn", "rejected", "unavailable", "leanings", "passed"):
        assert session.to_dict()[name] == stored["state"][name]


@pytest.mark.parametrize("release", [RELEASE, LATER], ids=["389af3e", "b3a838b"])
def test_a_learner_keeps_what_it_learned(release):
    [stored] = lines("learner.json", release)
    assert stored["bits"]
    assert QuestionLearner.from_dict(stored).to_dict() == stored


def test_a_profile_store_keeps_its_tastes(tmp_path):
    store = ProfileStore(shutil.copy(RELEASE / "profiles.db", tmp_path), clock=lambda: STORED_AT)
    tastes = ["color=navy", "material=wool", "brand=marlo", "size=M"]
    assert store.leanings("ana") == dict.fromkeys(tastes, 0.6)


@pytest.fixture(scope="module")
def later():
    return Index.open(LATER / "shop.index")


def resumed(index, name):
    [stored] = (each for each in lines("sessions.jsonl", LATER) if each["name"] == name)
    return Session.from_dict(index, stored["state"])


def test_an_updated_index_keeps_its_rows(later):
    stored = {row["parent_asin"]: row for row in lines("rows.jsonl", LATER)}
    for row in stored.values():
        row["withheld"] = {"Cogs": row["details"].pop("Cogs")}
    assert {row["parent_asin"]: row for row in later.rows()} == stored
    assert later.row("tarn")["withheld"] == {"Cogs": "41.25"}


def test_an_updated_index_keeps_its_sales_and_its_update(later):
    assert {(v.price, v.regular_price) for v in later.product("tarn").variants} == {(79, 95)}
    assert later.product("cairn").price == 140  # Its sale has not begun.
    assert [v.id for v in later.product("scree").variants if not v.available] == ["SCREE-GREEN-S"]
    assert later.product("ghyll").price == 42.5
    assert "rigg" not in later


@pytest.mark.parametrize("stored", lines("sessions.jsonl", LATER), ids=lambda each: each["name"])
def test_a_later_session_resumes(later, stored):
    session = Session.from_dict(later, stored["state"])
    for name in ("turn", "page", "rejected", "unavailable", "leanings", "order", "focus"):
        assert session.to_dict()[name] == stored["state"][name]
    kinds = [(attribute, firm) for attribute, _, firm in stored["wishes"]]
    assert [(wish.attribute, wish.firm) for wish in session.wishes] == kinds
    chosen = [(pick["id"], pick["variant"]) for pick in stored["state"]["chosen"]]
    assert [(match.id, match.variant.id) for match in session.chosen] == chosen


def test_a_resumed_session_keeps_its_filters_and_its_sort(later):
    page = resumed(later, "a sorted page and a basket").reply().matches
    assert [match.id for match in page] == ["ghyll", "tarn", "beck", "cairn"]


def test_a_resumed_session_takes_the_answer_to_its_open_question(later):
    page = resumed(later, "an open question").answer("under 80").matches
    assert page[0].id == "tarn"
    assert "cairn" not in [match.id for match in page]


def test_a_resumed_session_finishes_the_choice_that_it_began(later):
    session = resumed(later, "a choice that lacks its size")
    session.say("L")
    if not session.chosen:  # The colour is still open, and may be asked for.
        session.say("navy")
    assert [(match.id, match.variant.options["Size"]) for match in session.chosen] == [
        ("tarn", "L")
    ]


def test_a_profile_store_keeps_its_exclusions(tmp_path):
    store = ProfileStore(shutil.copy(LATER / "profiles.db", tmp_path), clock=lambda: STORED_AT)
    assert store.leanings("ana") == {"material=wool": -1.0, "color=navy": 0.6, "size=M": 0.6}


def test_a_shops_own_wording_may_use_every_released_sentence_and_field(later):
    wording = json.loads((LATER / "wording.json").read_text(encoding="utf-8"))
    assert 'matches for "jacket"' in Session(later, Config(wording=wording)).say("a jacket").message
