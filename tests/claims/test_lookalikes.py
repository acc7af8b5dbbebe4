"""Words that name a thing without saying that the product has it."""

import pytest

from tests.claims.listings import verdict_on
from verbatim.claims.claim import CONTRADICTED, SUPPORTED, UNKNOWN, Claim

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
