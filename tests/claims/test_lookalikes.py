"""Words that name a thing without saying that the product has it."""

import pytest

from tests.claims.listings import row, told, verdict_on
from verbatim import Index, Session
from verbatim.claims.claim import CONTRADICTED, SUPPORTED, UNKNOWN, Claim
from verbatim.nlu.acts import Refuse, Want
from verbatim.nlu.wish import Wish

NUTS = Claim("nuts", absent=True, strict=True)


@pytest.mark.parametrize(
    ("listing", "claim", "status"),
    [
        ("No built-in speakers", Claim("speakers"), CONTRADICTED),
        ("Without an integrated camera", Claim("camera"), CONTRADICTED),
        ("No separate remote needed", Claim("remote"), UNKNOWN),
        ("Two built-in speakers", Claim("speakers"), SUPPORTED),
        ("Will not work with fuels like diesel, kerosene or oil", Claim("kerosene"), CONTRADICTED),
        ("Feels like Egyptian cotton", Claim("cotton", "material"), CONTRADICTED),
        ("Feels like fine long-staple cotton", Claim("cotton", "material"), CONTRADICTED),
        ("title=Table Lamp ;; Color=Walnut", NUTS, UNKNOWN),
        ("title=Walnut Table Lamp ;; Color=Walnut", NUTS, UNKNOWN),
        ("title=Table Lamp ;; Walnut-coloured base", NUTS, UNKNOWN),
        ("title=Table Lamp ;; Solid walnut base", NUTS, CONTRADICTED),
        ("title=Protein Bar ;; Color=Almond", NUTS, CONTRADICTED),
        ("Nickel finish", Claim("nickel", absent=True, strict=True), CONTRADICTED),
        ("containsNuts=Yes", NUTS, CONTRADICTED),
        ("containsNuts=false", NUTS, SUPPORTED),
        ("mayContainPeanuts=true", NUTS, CONTRADICTED),
        ("freeFrom=nuts, soy", NUTS, SUPPORTED),
    ],
)
def test_the_status(listing, claim, status):
    assert verdict_on(listing, claim).status == status


def test_an_unsure_wish_to_be_free_of_an_allergen_still_rules_it_out():
    index = Index([row("nutty", "title=Peanut Bar"), row("plain", "title=Oat Bar")])
    vocabulary = index.snapshot.vocabulary
    refusal = Wish.of(vocabulary, "feature", "peanut", wanted=False, firm=True)
    acts = Want(Wish.of(vocabulary, "word", "bar")), Refuse(refusal, confidence=0.5)
    assert [match.id for match in told(Session(index), *acts).matches] == ["plain"]
