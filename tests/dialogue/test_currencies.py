"""Shops whose prices carry only a sign that several currencies share."""

import pytest

from verbatim import Index, Session, VerbatimError
from verbatim.mcp.ucp.inventory import Inventory


def shop(tmp_path, form):
    rows = [f"{n},{name} Jacket,{form.format(n)}" for n, name in ((40, "Alder"), (120, "Birch"))]
    path = tmp_path / "shop.csv"
    path.write_text("\n".join(["id,title,price", *rows]), "utf-8")
    return Index.open(path)


@pytest.mark.parametrize(("form", "sign"), [("${}", "$"), ("{} kr", "kr"), ("Rs {}", "Rs")])
@pytest.mark.parametrize("budget", ["under 50 yen", "under £50"])
def test_a_foreign_budget_is_not_compared(tmp_path, form, sign, budget):
    reply = Session(shop(tmp_path, form)).say(f"a jacket {budget}")
    assert f"Our prices are in {sign}," in reply.message
    assert len(reply.matches) == 2


@pytest.mark.parametrize(("form", "budget"), [("${}", "$50"), ("${}", "50"), ("Rs {}", "₹50")])
def test_a_budget_that_the_sign_may_stand_for_is_applied(tmp_path, form, budget):
    reply = Session(shop(tmp_path, form)).say(f"a jacket under {budget}")
    assert [match.id for match in reply.matches] == ["40"]


@pytest.mark.parametrize(
    ("form", "given", "code"),
    [("${}", "CAD", "CAD"), ("${}", None, "USD"), ("{} kr", "NOK", "NOK")],
)
def test_ucp_takes_the_code_that_it_is_given(tmp_path, form, given, code):
    assert Inventory(shop(tmp_path, form).snapshot, given).currencies == {code}


@pytest.mark.parametrize("form", ["{} kr", "Rs {}"])
def test_ucp_never_calls_another_sign_dollars(tmp_path, form):
    with pytest.raises(VerbatimError, match="--currency"):
        Inventory(shop(tmp_path, form).snapshot, None)
