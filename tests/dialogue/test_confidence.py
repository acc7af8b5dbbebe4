"""Only a sure act filters, removes, chooses or is said back."""

from dataclasses import replace

import pytest

from tests.dialogue.acting import Shopper, shop, wish
from tests.dialogues import ids
from verbatim import Config, ProfileStore, Question, Session
from verbatim.nlu.acts import (
    SURE,
    Amend,
    Chat,
    Choose,
    Confirm,
    Empty,
    Miss,
    Refuse,
    Unchoose,
    Unclear,
    Want,
    Withdraw,
    stating,
)  # fmt: skip

SCARF, NO_WOOL = Want(wish("category", "scarf")), wish("material", "wool", wanted=False, firm=True)


def unsure(act):
    return replace(act, confidence=0.4)


def test_an_act_made_by_a_call_is_certain_and_one_read_from_words_is_not():
    session = Session(shop())
    [read] = session.read("a scarf")
    assert SURE <= read.confidence < 1
    assert [act.confidence for act in stating([NO_WOOL, SCARF.wish])] == [1, 1]
    session.exclude("material", "wool")
    assert ids(session.want("category", "scarf")) == ["shawl"]
    assert not any(each.tentative for each in session.wishes)


def test_an_unsure_refusal_only_ranks_and_is_not_said_back():
    reply = Shopper().does(SCARF, unsure(Refuse(NO_WOOL)))
    assert ids(reply) == ["shawl", "scarf"]
    assert "leaving out" not in reply.message


def test_an_unsure_allergy_excludes_and_only_a_sure_withdrawal_lifts_it():
    shopper, allergy = Shopper(), replace(NO_WOOL, allergy=True)
    assert ids(shopper.does(SCARF, unsure(Refuse(allergy)))) == ["shawl"]
    assert ids(shopper.does(Want(wish("material", "wool")))) == ["shawl"]
    assert ids(shopper.does(unsure(Withdraw(allergy)))) == ["shawl"]
    assert "scarf" in ids(shopper.does(Withdraw(allergy)))


def test_an_unsure_wish_sets_no_type_retires_nothing_and_is_not_remembered(tmp_path):
    shopper, store = Shopper(), ProfileStore(tmp_path / "profiles.db")
    shopper.does(SCARF, Refuse(NO_WOOL))
    doubts = wish("category", "mug"), wish("material", "wool"), wish("color", "red")
    assert ids(shopper.does(*(unsure(Want(each)) for each in doubts))) == ["shawl"]
    store.remember("ana", shopper.session.wishes)
    assert store.leanings("ana") == {}


def test_a_sure_wish_takes_the_place_of_a_tentative_one():
    shopper = Shopper()
    shopper.does(SCARF, unsure(Refuse(NO_WOOL)))
    assert ids(shopper.does(Refuse(NO_WOOL))) == ["shawl"]


CHANGES = {
    "put the Tin Mug in": [Choose(("cup",))],
    "change the Stone Mug": [Amend((), quantity=5)],
    "take the Stone Mug out": [Unchoose(())],
    "swap it for the Tin Mug": [Unchoose(()), Choose(("cup",))],
    "empty": [Empty()],
    "stop showing the Tin Mug": [Refuse(about=("cup",))],
    "start again": [Withdraw()],
}


def with_a_mug():
    shopper = Shopper()
    shopper.does(Want(wish("category", "mug")))
    shopper.does(Choose(("mug",), quantity=2))
    return shopper


def outcome(shopper):
    return shopper.basket, shopper.wishes, shopper.session.to_dict()["rejected"]


@pytest.mark.parametrize(("asking", "acts"), CHANGES.items(), ids=CHANGES)
@pytest.mark.parametrize("agrees", [True, False])
@pytest.mark.parametrize("by_call", [True, False])
def test_an_unsure_change_waits_for_a_yes(asking, acts, agrees, by_call):
    shopper, sure = with_a_mug(), with_a_mug()
    before, reply = outcome(shopper), shopper.does(*acts[:-1], unsure(acts[-1]))
    assert (outcome(shopper), reply.question) == (before, Question("confirm", ("yes", "no")))
    assert reply.message.startswith("Shall") and asking in reply.message
    sure.does(*acts)
    assert outcome(sure) != before
    if by_call:
        shopper.session.answer("yes" if agrees else "no")
    else:
        shopper.does(Confirm(agrees))
    assert outcome(shopper) == (outcome(sure) if agrees else before)


def test_an_unsure_yes_gets_the_question_again():
    shopper = with_a_mug()
    asked = shopper.does(unsure(Empty()))
    assert shopper.does(unsure(Confirm(True))).message == asked.message
    assert shopper.basket == [("mug", 2)]


def test_a_question_that_is_passed_over_lapses():
    shopper = with_a_mug()
    shopper.does(unsure(Empty()))
    shopper.does(Chat("thanks"))
    assert shopper.does(Confirm(True)).kind == "chat"
    assert shopper.basket == [("mug", 2)]


def test_a_bare_no_shrugs_off_an_open_question():
    shopper = Shopper()
    page = ids(shopper.does(SCARF))
    shopper.session.shown(page, "color")
    assert shopper.does(Confirm(False)).kind == "results"
    assert shopper.session.to_dict()["asked"]["color"]["shrugs"] == 1


@pytest.mark.parametrize(
    ("act", "calls"), [(SCARF, 0), (unsure(SCARF), 1), (Unclear(), 1), (Miss(("zither",)), 1)]
)
def test_the_rewriter_is_asked_when_the_reader_is_unsure(act, calls):
    asked = []
    Shopper(config=Config(rewriter=lambda text: asked.append(text) or text)).does(act)
    assert len(asked) == calls
