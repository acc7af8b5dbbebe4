"""One product and one claim: the verdict, its reason and its span."""

import pytest

from tests.claims.listings import row, snapshot_of, verdict_on
from verbatim import Index
from verbatim.claims.claim import Claim, Span
from verbatim.claims.judge import judge, judge_purchase
from verbatim.claims.phrasing import claim_in
from verbatim.text.vocabulary import Vocabulary


def asked(phrase, listing):
    return verdict_on(listing, claim_in(phrase, Vocabulary.load()))


@pytest.mark.parametrize(
    ("phrase", "listing", "holds", "reason"),
    [
        ("dishwasher safe", "Dishwasher safe on the top rack", True, "stated"),
        ("dishwasher safe", "The lid is not dishwasher-safe", False, "denied"),
        ("dishwasher safe", "Dishwasher Safe=No", False, "denied"),
        ("dishwasher safe", "Dishwasher Safe=Yes", True, "stated"),
        ("dishwasher safe", "Hand made", None, ""),
        ("waterproof", "Waterproof: No", False, "denied"),
        ("waterproof", "Not windproof or waterproof", False, "denied"),
        ("waterproof", "Not 100% waterproof", None, ""),
        ("waterproof", "Not bulky, and waterproof", True, "stated"),
        ("dishwasher", "Do not put it in the dishwasher", False, "denied"),
        ("dishwasher safe", "This jug CANNOT be washed in a dishwasher", False, "denied"),
        ("dishwasher safe", "Hand wash only", False, "denied"),
        ("dishwasher", "Hand wash only", False, "denied"),
        ("machine washable", "Dry clean only", False, "denied"),
        ("machine washable", "Do not machine wash", False, "denied"),
        ("microwave safe", "Never use in the microwave", False, "denied"),
        ("microwave safe", "Do not microwave with the lid on", None, ""),
        ("dishwasher safe", "Will not fade. Dishwasher safe", True, "stated"),
        ("stems", "title=Stemless Goblet", False, "denied"),
        ("shrink", "Won't shrink in the wash", False, "denied"),
        ("rust", "Rust-resistant frame", None, ""),
        ("floral", "An all-over floral print", True, "stated"),
        ("assembly", "No assembly required", False, "denied"),
        ("sleeves", "title=Sleeveless Top", False, "denied"),
        ("steel", "No steel toe", None, ""),
        ("bpa free", "Free of lead and BPA", True, "denied"),
        ("sugar-free", "No added sugar", None, ""),
        ("sugar-free", "Ingredients=Apples, cane sugar", False, "stated"),
        ("nuts", "May contain nuts", None, "may contain"),
        ("nuts", "Ingredients=Oats, pecans", True, "stated"),
        ("100% linen", "55% linen, 45% viscose", False, "blend"),
        ("100% linen", "Material=Linen 55%, viscose 45%", False, "blend"),
        ("100% linen", "title=Linen Blend Shirt", False, "blend"),
        ("100% linen", "100% washed linen", True, "stated"),
        ("100% linen", "100% European washed linen", True, "stated"),
        ("pure linen", "title=Linen Shirt", None, "stated"),
        ("linen", "55% linen, 45% viscose", True, "stated"),
        ("pure honey", "Ingredients=Honey", True, "stated"),
        ("pure honey", "Ingredients=Glucose syrup, honey", False, "blend"),
        ("solid oak", "title=Oak Table ;; Oak veneer over particleboard", False, "imitation"),
        ("solid oak", "Made of solid oak", True, "stated"),
        ("leather", "title=Leather Jacket ;; Soft faux leather", False, "imitation"),
        ("leather", "title=Vegan Leather Tote", False, "imitation"),
        ("leather", "title=Leather-Look Leggings", False, "imitation"),
        ("linen", "Feels like fine Irish linen", False, "imitation"),
        ("leather", "Nubuck upper", True, "stated"),
        ("leather", "Material=Leather ;; Faux leather lining", True, "stated"),
        ("faux leather", "Made of pleather", True, "stated"),
        ("real silver", "title=Silver-Plated Bangle", False, "imitation"),
        ("real gold", "title=Gold Tone Hoops", False, "imitation"),
        ("real silver", "Color=Silver ;; Silk tie closure", None, ""),
        ("real silver", "title=Sterling Silver Cuff ;; Color=Silver", True, "stated"),
        ("real gold", "Color=Antique Gold ;; Hung with tiny gold stars", None, ""),
        (
            "made of bronze",
            "title=Bronze Lamp ;; Color=Bronze ;; Material=Resin",
            False,
            "imitation",
        ),
        ("real vanilla", "title=Vanilla Flavored Syrup", False, "imitation"),
        ("vanilla", "title=Vanilla Flavored Syrup", True, "stated"),
        ("silk", "Material=Polyester", False, "other value"),
        ("cotton", "title=Flannel Shirt", None, ""),
        ("organic cotton", "Material=Cotton", None, ""),
        ("comes with a bulb", "Bulb sold separately", False, "not included"),
        ("comes with a bulb", "Does not include a bulb", False, "not included"),
        ("comes with a bulb", "Not included=Bulb, shade", False, "not included"),
        ("comes with a bulb", "One LED bulb included", True, "stated"),
        ("comes with a bulb", "Takes an E27 bulb", None, "stated"),
        ("comes with a shade", "Comes with a shade, bulb not included", True, "stated"),
        ("bulb", "Takes one bulb (not included)", None, "not included"),
        ("fits the KX-200", "Fits KX100, KX200 and KX300", True, "stated"),
        ("fits the KX-250", "Fits KX100, KX200 and KX300", None, ""),
        ("fits the KX-250", "Compatible only with the KX-200", False, "other value"),
        ("fits the KX-250", "Does not fit the KX-240 or KX-250", False, "denied"),
        ("fits the Nova 8", "Fits the Nova 8 Pro", None, "stated"),
    ],
)
def test_a_claim_has_its_verdict_and_reason(phrase, listing, holds, reason):
    verdict = asked(phrase, listing)
    assert (verdict.holds, verdict.reason) == (holds, reason)


def test_a_span_is_the_listing_s_own_text_with_its_field():
    verdict = asked("crème", "description=Baked daily. Made WITHOUT Crème or eggs. Keeps well.")
    assert verdict.span == Span("description", "Made WITHOUT Crème or eggs.", "Made WITHOUT Crème")
    assert asked("soy-free", "Free from=Egg, Soy").span.quote == "Free from: Egg, Soy"


def test_a_long_list_is_quoted_around_the_words_that_decide():
    listed = ", ".join(["Water"] * 80 + ["Geraniol"] + ["Glycerin"] * 80)
    span = asked("geraniol", f"Ingredients={listed}").span
    assert "Geraniol" in span.text in listed
    assert len(span.text) <= 200


@pytest.mark.parametrize(
    ("low", "high", "holds"), [(None, 1000, True), (907, 907, True), (1000, None, False)]
)
def test_a_number_is_judged_in_any_unit(low, high, holds):
    verdict = verdict_on("Weight=2 lb", Claim("", "weight", low=low, high=high, dimension="mass"))
    assert (verdict.holds, verdict.span.quote) == (holds, "Weight: 2 lb")


def test_a_figure_in_prose_can_support_a_claim_but_not_contradict_it():
    index = snapshot_of("Comes with a 2 m cord")
    metres = [Claim("", low=n * 1000, high=n * 1000, dimension="length") for n in (2, 3)]
    assert [judge(0, claim, index).holds for claim in metres] == [True, None]


@pytest.mark.parametrize(
    ("color", "size", "holds", "reason", "variant"),
    [
        ("red", "S", True, "stated", "red-S"),
        ("red", "L", False, "sold out", "red-L"),
        ("green", "S", False, "no such variant", None),
        ("pink", "S", False, "other value", None),
    ],
)
def test_one_variant_that_can_be_bought_must_have_all(color, size, holds, reason, variant):
    offers = [
        {"id": f"{c}-{s}", "options": {"Color": c, "Size": s}, "available": is_stocked}
        for c, s, is_stocked in (("red", "S", True), ("red", "L", False), ("green", "L", True))
    ]
    index = Index([row("tee") | {"variants": offers}]).snapshot
    verdict, found = judge_purchase(0, [Claim(color, "color"), Claim(size, "size")], index)
    assert (verdict.holds, verdict.reason, found and found.id) == (holds, reason, variant)
