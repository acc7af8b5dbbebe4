"""What holds of the judge for any listings."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.claims.listings import row
from verbatim import Index, Session
from verbatim.claims import candidates
from verbatim.claims.claim import Claim
from verbatim.claims.judge import judge, judge_each, judge_rows
from verbatim.dialogue.explaining import verdict_on

THINGS = ["nuts", "Almonds", "tree nuts", "milk", "butter", "wool", "merino", "leather", "zip"]
OTHERS = ["cocoa", "soft", "cotton", "pesto", "and", "or", ",", ".", "crème", "zipless", "flannel"]
FRAMES = [
    "{}", "{}", "no {}", "{}-free", "free of soy, {}", "may contain {}", "contains {}", "faux {}",
    "{}-look", "40% {}", "100% {}", "{} not included", "great with {}", "{} and soy free",
    "not {} free", "{} plated", "non-{}", "{} allergy", "made without {}", "{} may be present",
    "{}: no", "not so {}", "vegan {}", "(no soy) {}", "won't {}",
]  # fmt: skip
NAMES = ["Ingredients", "Free from", "May contain", "Material", "Color", "Notes", "Tags"]

things = st.sampled_from(THINGS)
phrases = st.builds(str.format, st.sampled_from(FRAMES), things) | st.sampled_from(OTHERS)
texts = st.lists(phrases, min_size=1, max_size=3).map(" ".join)
named = st.sampled_from([*NAMES, "title", "description", "store"])
flags = st.builds("{}={}".format, phrases, st.sampled_from(["Yes", "No", "0", "None", "traces"]))
said = st.lists(texts | st.builds("{}={}".format, named, texts) | flags, max_size=3)
options = st.lists(things | st.just("Plain"), max_size=2, unique=True)
claims = st.builds(
    Claim,
    things.map(str.lower),
    st.sampled_from(["word", "material", "feature", "color"]),
    st.booleans(),
    st.sampled_from(["has", "has", "has", "pure", "includes", "fits"]),
    st.booleans(),
)


@st.composite
def indexes(draw):
    rows = [row(f"p{at}", *each) for at, each in enumerate(draw(st.lists(said, min_size=4)))]
    for each in rows[:2]:
        each["variants"] = [{"id": v, "options": {"Kind": v}} for v in draw(options)]
    return Index(rows)


seeded = settings(max_examples=60, derandomize=True, deadline=None)


@seeded
@given(indexes(), st.lists(claims, min_size=4, max_size=4), st.integers(0))
def test_the_set_form_agrees_with_its_plain_twin(index, asked, some):
    snapshot = index.snapshot
    with patch.object(candidates, "FEW", 0):
        for claim in asked:
            for among in (snapshot.alive & some, snapshot.alive):
                assert judge_rows(claim, among, snapshot) == judge_each(claim, among, snapshot)


@seeded
@given(indexes(), st.lists(claims, min_size=4, max_size=4))
def test_every_span_stands_in_its_field(index, asked):
    snapshot = index.snapshot
    for at in range(snapshot.size):
        product = snapshot.product_at(at)
        for claim in asked:
            if span := judge(at, claim, snapshot).span:
                field = getattr(product, span.field.replace("variant", "details"))
                held = [field[span.name]] if span.name else field
                assert any(span.text in each for each in ([held] if type(held) is str else held))
                assert span.words in span.text or span.words in span.name


@seeded
@given(indexes(), things, st.sampled_from(["word", "material", "feature"]), st.booleans())
def test_what_a_wish_filters_out_is_just_what_is_judged_to_miss_it(index, thing, name, is_wanted):
    session = Session(index)
    session.want(name, thing, firm=True) if is_wanted else session.exclude(name, thing)
    [wish] = session.wishes
    shown = session.page(limit=len(index)).matches
    assert all(each.status != "missed" for match in shown for each in match.evidence)
    for id in set(index.ids) - {match.id for match in shown}:
        assert not verdict_on(wish, index.snapshot.row_of(id), None, index.snapshot).holds
