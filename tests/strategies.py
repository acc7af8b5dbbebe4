"""Generated catalogs, messages and calls. The phrases are model-written."""

import os
import re

from hypothesis import settings
from hypothesis import strategies as st

from bench import corpus
from verbatim.evaluation.records import SCENARIO_MIX

# Few enough that cards often share lines, and that one line is often two others joined.
LINES = [
    "Rubber sole", "Imported", "Rubber sole; Imported", "Imported; Imported", "Imported.",
    "Care: wash cold; dry flat", "dry flat", "Care: wash cold", "100% Cotton", "color: red",
    "Wide fit", "No laces, not for hiking", "Made in the U.S.A.", "", " - ", "budget around $5",
    "A key requirement is: Imported", "For that, what matters is: Rubber sole",
    "Actually, ignore my earlier preference", "but I'm still exploring",
    "other; please use your judgment", "Névé\u2028lined", "x" * 179 + ". cut here",
    "y" * 179 + "; cut here",
]  # fmt: skip
PATHS = [["Shoes", "Boots"], ["Shoes", "Boots"], ["Shoes", "Boots. Imported"], []]

_listings = st.fixed_dictionaries(
    {
        "title": st.sampled_from(["Boot", "Black Leather Boot", "...", "", None]),
        "features": st.lists(st.sampled_from(LINES), max_size=5),
        "details": st.sampled_from([{}, {}, {"Department": "men"}, {"Care": "wash cold"}]),
        "price": st.sampled_from([None, None, 5, 19.99, "—"]),
        "categories": st.sampled_from(PATHS),
    }
)


@st.composite
def catalogs(draw):
    """Rows with awkward cards. Some are twins, and some tie on popularity."""
    listings = draw(st.lists(_listings, min_size=1, max_size=7))
    listings += draw(st.lists(st.sampled_from(listings), max_size=5))
    ratings = st.sampled_from([None, 0, 3, 3, 40, 9000])
    return [
        {**listing, "parent_asin": f"P{number}", "rating_number": draw(ratings)}
        for number, listing in enumerate(listings)
    ]


@st.composite
def games(draw):
    """A catalog, the id of a target in it, and a scenario."""
    rows = draw(catalogs())
    target = draw(st.sampled_from(rows))["parent_asin"]
    return rows, target, draw(st.sampled_from(list(SCENARIO_MIX)))


SENTENCES = [
    "a warm jacket for hiking", "black leather boots", "shoes", "a shirt for my dad", "size M",
    "size 8.5", "under $80", "around 50 dollars", "at least $40", "no wool", "not black",
    "it must be cotton", "red or blue", "make that white", "actually I need a dress instead",
    "never mind the colour", "forget that", "start over", "not these", "the second one",
    "not the first one", "something cheaper", "no preference", "by Café Lune", "waterprof hikng",
    "nothing itchy", "won't leave me sweaty", "a pack of six", "Fleece lined for winter", "zzqx",
    "I'm looking for Shoes Boots, but I'm still exploring.",
    "I'm looking for Shoes Boots. A key requirement is: leather.",
    "I'm looking for Shoes Boots. Waterproof for hiking",
    "For that, what matters is: color: black; Steel toe for work.",
    "Actually, ignore my earlier preference. What I need is: leather.",
    "I don't have an additional preference for other.",
]  # fmt: skip
_WORDS = """
    no not or and but free non without forget instead must the first last one half a of size under
    over between hundred thousand twenty pack for my her by x m in cheaper black wool boots jacket
    marlo colour 0 8.5 1,000 999999999999999 1e9 ٣ ² ½ İ ß 靴 {text}
"""
_SCRAPS = [*_WORDS.split(), *"$€-–/,.;:!(\"%<>'\n\0\ud83e\u200b\u0301🥾"]

sentences = st.sampled_from(SENTENCES)
babble = st.lists(st.sampled_from(_SCRAPS) | sentences, max_size=10).map(" ".join)
any_text = sentences | babble | st.text(max_size=30)

_values = st.sampled_from(
    [
        ("category", "Boots"), ("category", "jacket"), ("colour", "Grey"), ("color", "black"),
        ("material", "wool"), ("size", "medium"), ("size", 9), ("wearer", "dad"),
        ("brand", "Café Lune"), ("feature", "waterproof"), ("word", "6 Pack"),
    ]
)  # fmt: skip
_budgets = st.tuples(st.just("budget"), st.sampled_from([60, (40, None), (50, 50), "under 90"]))
_some_ids = st.lists(st.sampled_from(["SF161B861", "S33470ABF", "sold-out"]), max_size=2)

calls = st.one_of(
    st.tuples(st.just("say"), st.tuples(sentences)),
    st.tuples(st.just("say"), st.tuples(sentences | babble)),
    st.tuples(st.sampled_from(["want", "retract"]), _values | _budgets),
    st.tuples(st.just("exclude"), _values),
    st.tuples(st.just("answer"), st.sampled_from([(None,), ("red",), (40,)])),
    st.tuples(st.sampled_from(["leave_out", "bring_back"]), st.tuples(_some_ids)),
    st.sampled_from([("reject", ("S33470ABF",)), ("retract", ("color",)), ("reply", ())]),
)
"""A `Session` method's name and its arguments, for the small shop."""

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


fuzzing = settings(max_examples=int(os.environ.get("VERBATIM_FUZZ", "200")))


def corpus_messages():
    """The text of each line of the reader's corpus."""
    lines = (line for path in corpus.batches() for line in path.read_text("utf-8").splitlines())
    return [
        re.sub(r"\[\w+: |\]", "", line.split(" | ", 2)[-1]) for line in lines if line[:1].isalpha()
    ]
