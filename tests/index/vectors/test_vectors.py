"""Cosine search against a brute-force twin, and encoders that misbehave."""

import math
import random
import time
from array import array
from concurrent.futures import ThreadPoolExecutor
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.index.samples import ROWS, WordCounter, cosines, vectors_in
from verbatim import Index, VerbatimError
from verbatim.index import bitset
from verbatim.index.vectors.cosine import (
    EncoderMismatch,
    ModelFault,
    Vectors,
    code_of,
    direction_of,
)

MANY_ROWS = [{"parent_asin": f"P{n}", "title": f"Sock number {n}"} for n in range(200)]


def vectors_of(points):
    return Vectors(b"".join(code_of(direction_of(point)) for point in points), len(points[0]))


def cosine(first, second):
    return sum(map(mul, first, second)) / (math.hypot(*first) * math.hypot(*second) or 1)


@given(st.integers(1, 40), st.sampled_from([1e-30, 1, 1e30]), st.integers(0, 999))
def test_cosines_are_those_of_the_unquantised_vectors(dimensions, scale, seed):
    dice = random.Random(seed)
    query, *points = ([dice.gauss(0, scale) for _ in range(dimensions)] for _ in range(6))
    points += [[0.0] * dimensions, query, [-value for value in query]]
    vectors = vectors_of(points)
    found = vectors.cosines(vectors.query(query), range(len(points)))
    assert found == pytest.approx([cosine(query, point) for point in points], abs=0.01)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_sums_stay_in_their_lanes(sign):
    vectors = vectors_of([[1] * 4096, [-1] * 4096, [1] * 4096])
    found = vectors.cosines(vectors.query([sign] * 4096), [0, 1, 2])
    assert found == pytest.approx([sign, -sign, sign])


@given(st.lists(st.lists(st.integers(0, 255), max_size=9), max_size=4))
def test_votes_are_counted_as_one_row_at_a_time_would(ballots):
    planes = bitset.count(ballots)
    for row in range(8):
        expected = sum((rows >> row & 1) << p for p, sets in enumerate(ballots) for rows in sets)
        assert sum((plane >> row & 1) << p for p, plane in enumerate(planes)) == expected


@pytest.mark.parametrize("offset", [0, 3], ids=["centred", "all in one narrow cone"])
def test_nearest_finds_nearly_all_of_the_best(offset):
    dice = random.Random(1)

    def near(centre):
        return [value + dice.gauss(0, 1) for value in centre]

    origin = [offset * dice.choice((-1, 1)) for _ in range(64)]
    topics = [near(origin) for _ in range(30)]
    vectors = vectors_of([near(dice.choice(topics)) for _ in range(4000)])
    allowed = [row for row in range(4000) if row % 4]
    found = 0
    for topic in topics[:10]:
        query = vectors.query(near(topic))
        exact = sorted(zip(vectors.cosines(query, allowed), allowed, strict=True), reverse=True)
        nearest = vectors.nearest(query, 10, bitset.from_rows(allowed, 4000))
        assert len(nearest) == 10
        assert all(row % 4 for row, _ in nearest)
        found += len({(row, value) for value, row in exact[:10]}.intersection(nearest))
    assert found >= 95


def test_nearest_finds_a_rare_dimension_of_sparse_vectors():
    vectors = vectors_of([[0, 1] if row == 7 else [1, 0] for row in range(5000)])
    [(row, _)] = vectors.nearest(vectors.query([0, 1]), 1, bitset.everything(5000))
    assert row == 7


def test_ties_go_to_the_higher_row_and_few_rows_give_few_results():
    vectors = vectors_of([[1, 0], [1, 0], [0, 1], [1, 0]])
    query = vectors.query([1, 0])
    assert [row for row, _ in vectors.nearest(query, 9, 0b0111)] == [1, 0, 2]
    assert vectors.nearest(query, 9, 0) == []


def test_a_vector_may_be_anything_with_tolist():
    vectors = vectors_of([[3, 4]])
    assert vectors.query(array("f", [3, 4])) == vectors.query((6, 8))


@pytest.mark.parametrize(
    "vector",
    [None, 3, "ab", b"ab", [], [1], [0, 0], [1, math.nan], [1, math.inf], [1, "2"], [[1], [2]]],
)
def test_a_senseless_query_is_a_fault(vector):
    with pytest.raises(ModelFault):
        vectors_of([[3, 4]]).query(vector)


def test_rows_are_embedded_once_in_batches_however_many_threads_ask():
    index, encoder, reports = Index(MANY_ROWS), WordCounter(), []

    def ask(_):
        return vectors_in(index, encoder, None, lambda *report: reports.append(report))

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1
    assert sorted(encoder.texts) == sorted(row["title"] for row in MANY_ROWS)
    assert reports == [("embedding", done, 200) for done in (64, 128, 192, 200)]


def test_no_name_means_the_only_vectors_there_are():
    index, encoder = Index(ROWS), WordCounter()
    index.embed(encoder, "words")
    assert vectors_in(index, encoder, None) is vectors_in(index, encoder, "words")
    found = cosines(index, "leather boots")
    assert max(found, key=found.get) == "B1"


@pytest.mark.parametrize(
    ("encoder", "cause"),
    [
        (lambda texts: 1 / 0, "ZeroDivisionError"),
        (lambda texts: None, "failed"),
        (lambda texts: [[1.0]], "one vector for each"),
        (lambda texts: iter(lambda: [1.0], None), "one vector for each"),
        (lambda texts: texts, "not a list of numbers"),
        (lambda texts: [[math.nan] for _ in texts], "NaN"),
        (lambda texts: [[0.0] for _ in texts], "zeros"),
        (lambda texts: [[1.0] * len(text) for text in texts], "different lengths"),
    ],
)
def test_a_senseless_encoder_is_a_fault(encoder, cause):
    with pytest.raises(ModelFault, match=cause):
        vectors_in(Index(ROWS), encoder, None)


def test_a_failed_pass_waits_and_then_goes_on_from_where_it_stopped(monkeypatch):
    index, batches = Index(MANY_ROWS), []

    def encoder(texts):
        batches.append(len(texts))
        if len(batches) == 3:
            raise OSError("busy")
        return WordCounter()(texts)

    for _ in range(3):
        with pytest.raises(ModelFault, match="busy"):
            vectors_in(index, encoder, None)
    assert batches == [64, 64, 64]
    monkeypatch.setattr(time, "monotonic", lambda: math.inf)
    vectors_in(index, encoder, None)
    assert batches == [64, 64, 64, 64, 8]
    assert cosines(index, "sock 7") == cosines(Index(MANY_ROWS), "sock 7")


def test_one_encoder_s_failure_does_not_hold_up_another():
    index = Index(ROWS)
    with pytest.raises(ModelFault):
        vectors_in(index, lambda texts: [], None)
    assert vectors_in(index, WordCounter(), None).dimensions == 32


def test_saved_vectors_serve_their_own_encoder_and_no_other(tmp_path):
    built, encoder = Index(ROWS), WordCounter()
    built.embed(WordCounter(), "words")
    built.save(tmp_path / "shop.index")
    saved = Index.open(tmp_path / "shop.index")

    assert vectors_in(saved, encoder, None) is vectors_in(saved, encoder, "words")
    assert len(encoder.texts) == 1
    assert cosines(saved, "wool socks") == cosines(built, "wool socks")
    with pytest.raises(EncoderMismatch, match="no vectors named 'other', only 'words'"):
        vectors_in(saved, encoder, "other")
    with pytest.raises(EncoderMismatch, match="32 dimensions, but this encoder gives 16"):
        vectors_in(saved, WordCounter(16), "words")
    with pytest.raises(EncoderMismatch, match="different model"):
        vectors_in(saved, WordCounter(model=1), None)

    saved.embed(WordCounter(16), "other")
    saved.save(tmp_path / "shop.index")
    both = Index.open(tmp_path / "shop.index")
    assert vectors_in(both, WordCounter(16), "other").dimensions == 16
    assert cosines(both, "wool socks", "words") == cosines(built, "wool socks")


@pytest.mark.parametrize(("encoder", "name"), [("minilm", "x"), (len, ""), (len, None)])
def test_embed_checks_its_arguments(encoder, name):
    with pytest.raises(VerbatimError, match="must be"):
        Index(ROWS).embed(encoder, name)
