import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dialogues import after
from tests.planes import as_planes, as_rows
from tests.strategies import any_text
from verbatim import Config, Index, Session
from verbatim.ranking.hedges import HEDGES, NO_HEDGE
from verbatim.ranking.posterior import Band, Posterior
from verbatim.ranking.signals import STEP

scores = st.lists(st.integers(0, 20) | st.integers(0, 200), min_size=1, max_size=60)


def softmax(steps, among):
    top = max(steps[row] for row in among)
    weights = {row: math.exp((steps[row] - top) * STEP) for row in among}
    return {row: weight / sum(weights.values()) for row, weight in weights.items()}


def posterior_of(steps, head):
    return Posterior.from_planes(as_planes(steps), as_rows(range(len(steps))), head)


@given(scores, st.data())
def test_with_room_for_every_row_it_is_the_plain_softmax(steps, data):
    among = data.draw(st.sets(st.sampled_from(range(len(steps))), min_size=1))
    posterior = Posterior.from_planes(as_planes(steps), as_rows(among), len(steps))
    expected = softmax(steps, among)
    assert dict(posterior.items()) == pytest.approx(expected)
    assert posterior.entropy == pytest.approx(-sum(p * math.log2(p) for p in expected.values()))


@given(scores, st.integers(1, 8))
def test_the_head_is_the_best_rows_at_their_exact_odds_with_ties_to_the_higher_row(steps, head):
    rows, probabilities = posterior_of(steps, head)[:2]
    best = sorted(range(len(steps)), key=lambda row: (steps[row], row), reverse=True)[:head]
    assert list(rows) == best
    odds = [math.log(p / probabilities[0]) for p in probabilities]
    assert odds == pytest.approx([(steps[row] - steps[best[0]]) * STEP for row in best], abs=1e-9)


@given(scores, st.integers(1, 8))
def test_the_tail_is_right_to_a_nat_but_for_a_negligible_rest(steps, head):
    posterior = posterior_of(steps, head)
    found, exact = dict(posterior.items()), softmax(steps, range(len(steps)))
    assert sorted(row for row, _ in posterior.items()) == list(range(len(steps)))
    assert sum(found.values()) == pytest.approx(1)
    assert sum(p for row, p in found.items() if abs(math.log(p / exact[row])) > 1) < 0.01
    assert all(band.probability <= posterior.probabilities[-1] for band in posterior.bands)


def test_overwhelming_evidence_neither_overflows_nor_rules_a_row_out():
    found = dict(posterior_of([0, 5, 10**6], head=2).items())
    assert found[2] == pytest.approx(1)
    assert min(found.values()) > 0


def test_no_rows_have_no_probability():
    assert list(Posterior.from_planes(as_planes([1, 2]), 0, 5).items()) == []


@given(scores, st.lists(st.floats(-20, 20), min_size=1, max_size=5))
def test_reweighting_shares_out_only_what_the_first_rows_had(steps, nats):
    before = posterior_of(steps, 8)
    nats, touched = nats[: len(steps)], before.rows[: len(nats)]
    reweighted = before.reweighted(nats)
    old, new = dict(before.items()), dict(reweighted.items())
    assert sum(new.values()) == pytest.approx(1)
    assert all(new[row] == old[row] for row in old if row not in touched)
    assert list(reweighted.probabilities) == sorted(reweighted.probabilities, reverse=True)


@settings(max_examples=40)
@given(messages=st.lists(any_text, max_size=4), contest=st.booleans())
def test_a_sessions_posterior_sums_to_one_and_its_page_states_no_more(shop, messages, contest):
    session = after(shop, *messages, config=Config.contest() if contest else Config())
    posterior, matches = session.posterior(), session.reply().matches
    if posterior or contest:
        assert sum(posterior.values()) == pytest.approx(1)
    stated = [match.probability for match in matches]
    presence = stated[0] / posterior[matches[0].id] if matches else 1
    assert presence == pytest.approx(1) if contest else presence < 1 + 1e-9
    assert stated == pytest.approx([presence * posterior[match.id] for match in matches])
    assert stated == sorted(stated, reverse=True)


def test_before_a_word_is_said_every_product_is_possible(shop):
    assert len(Session(shop).posterior()) == len(shop)


def test_tempering_evens_the_odds_and_keeps_their_sum():
    tempered = Posterior.of([0, 1], [16, 1], ()).hedged(0, 0.5)
    assert tempered.probabilities == pytest.approx([0.8, 0.2])


def test_a_pages_hedge_lowers_what_it_states_and_leaves_its_products_alone(shop, monkeypatch):
    hedged = Session(shop).say("a warm black jacket for hiking")
    monkeypatch.setitem(HEDGES, "page", NO_HEDGE)
    plain = Session(shop).say("a warm black jacket for hiking")
    assert [match.id for match in hedged.matches] == [match.id for match in plain.matches]
    assert hedged.matches[0].probability < plain.matches[0].probability


def test_scaling_discounts_the_bands_and_sets_the_sum():
    scaled = Posterior.of([2], [1], [Band(0b11, 2, 1)]).scaled(0.5, 1, 0.8)
    assert dict(scaled.items()) == pytest.approx({2: 0.4, 1: 0.2, 0: 0.2})


def test_a_power_draws_the_odds_of_the_bands_towards_even():
    scaled = Posterior.of([2], [32], [Band(0b11, 2, 1)]).scaled(1, 0.5, 1)
    assert dict(scaled.items()) == pytest.approx({2: 0.8, 1: 0.1, 0: 0.1})


def test_the_only_product_that_fits_is_as_sure_as_the_words_describe_it():
    titles = ["Halvard Brass Storm Lantern with Carry Handle", *(f"Mug {n}" for n in range(60))]
    index = Index([{"parent_asin": f"XK{4100 + n}", "title": t} for n, t in enumerate(titles)])

    def stated(message):
        [match] = Session(index).say(message).matches
        return match.probability

    assert stated("a lantern") < 0.5
    assert stated("the Halvard brass storm lantern") > 0.9
    assert stated("XK4100") == pytest.approx(1)
