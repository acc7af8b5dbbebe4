import pytest
from hypothesis import assume, given

from tests.strategies import any_text
from verbatim.text.phrases import Phrases
from verbatim.text.tokens import is_word, tokens, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("size M, not red, 8.5", "size m not red 8.5"),
        ("Café LUNE", "cafe lune"),
        ("men’s and women's", "mens and womens"),
        ("$1,200.50", "1200.50"),
        ("sizes 8,9,10", "sizes 8 9 10"),
        ("38mm 2XL", "38 mm 2 xl"),
        ("TN760 TN-760 tn 760", "tn 760 tn 760 tn 760"),
        ('1/2" ½in .5 in', "0.5 inch 0.5 in 0.5 in"),
        ("1-1/2, 2 1/4, 3½ and 1 1/16", "1.5 2.25 3.5 and 1.0625"),
        ("#8 1/2 or 200 1/2 or 1/2-3/4", "8 0.5 or 200 0.5 or 0.5 0.75"),
        ("11/2 and 13/8, but 11/16, 12/2 and 15/2", "1.5 and 1.375 but 0.6875 12 2 and 15 2"),
        ("1.299,00 or 1,5 kg", "1299.00 or 1.5 kg"),
        ("C++ and C#", "c++ and c#"),
        ("抹茶 Søren", "抹 茶 soren"),
        ("ＢＯＯＴＳ", "boots"),
        ("Gore-Tex® water\u00adproof", "gore tex waterproof"),
        ("?! ...", ""),
    ],
)
def test_words_ignore_case_accents_and_marks_but_keep_sizes_and_numbers(text, expected):
    assert words(text) == expected.split()


def test_a_hyphen_is_a_mark_between_numbers_and_a_space_inside_a_word():
    assert [token.text for token in tokens("slip-on, $20-30")] == [
        "slip",
        "on",
        ",",
        "$",
        "20",
        "-",
        "30",
    ]


@given(any_text)
def test_tokens_are_the_words_with_marks_between_them(text):
    assume("/" not in text and "rs." not in text.lower())  # Only a message spells out "w/".
    assert [token.text for token in tokens(text) if is_word(token.text)] == words(text)


def test_phrases_are_found_longest_first_and_never_overlap():
    phrases = Phrases({"rose": "flower", "rose gold": "metal", "gold ring": "jewel"})
    said = words("a rose gold ring with a rose")
    assert list(phrases.scan(said)) == [(1, 3, "metal"), (6, 7, "flower")]
