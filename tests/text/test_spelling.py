import pytest

from verbatim.text.spelling import repair

LEXICON = {"leather": 50, "cotton": 50, "jacket": 50, "boots": 50, "red": 50}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("laether", "leather"),
        ("lether", "leather"),
        ("jackket", "jacket"),
        ("jacxket", "jacket"),
        ("cottin", "cotton"),
    ],
)
def test_one_slip_is_repaired(typed, meant):
    assert repair(typed, set(LEXICON).intersection, LEXICON.get) == meant


@pytest.mark.parametrize("typed", ["b00ts", "boots2", "rde", "lthr", "zzqx", "bööts"])
def test_codes_short_words_and_words_far_from_any_are_left_alone(typed):
    assert repair(typed, set(LEXICON).intersection, LEXICON.get) == typed


def test_of_two_equal_slips_the_commoner_word_wins():
    both = {"shirt", "short"}.intersection
    assert repair("shxrt", both, {"shirt": 9, "short": 1}.get) == "shirt"
    assert repair("shxrt", both, {"shirt": 1, "short": 9}.get) == "short"
