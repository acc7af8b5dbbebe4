"""What users stored with release 0.1 opens whole. That release wrote the files."""

import json
import shutil

import pytest

from tests.conftest import DATA
from verbatim import Config, Index, ProfileStore, QuestionLearner, Session

RELEASE = DATA / "release-0.1"
STORED_AT = 1_790_000_000.0


def lines(name):
    return list(map(json.loads, (RELEASE / name).read_text(encoding="utf-8").splitlines()))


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


def test_a_learner_keeps_what_it_learned():
    [stored] = lines("learner.json")
    assert stored["bits"]
    assert QuestionLearner.from_dict(stored).to_dict() == stored


def test_a_profile_store_keeps_its_tastes(tmp_path):
    store = ProfileStore(shutil.copy(RELEASE / "profiles.db", tmp_path), clock=lambda: STORED_AT)
    tastes = ["color=navy", "material=wool", "brand=marlo", "size=M"]
    assert store.leanings("ana") == dict.fromkeys(tastes, 0.6)
