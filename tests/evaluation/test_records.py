import gzip
import json
from collections import Counter

import pytest

from tests.evaluation.stubs import DATA, SHOP, read_lines, write_lines
from verbatim.errors import VerbatimError
from verbatim.evaluation.records import Record, draw_records, read_records

GOOD = {"sample_id": "a", "scenario_type": "buying", "ground_truth": {"parent_asin": "BOOT"}}
OTHER = {**GOOD, "sample_id": "b"}
OVERRIDDEN = {**OTHER, "scenario_type": "intent_override", "intent_card": {}}


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        (GOOD, "the sample_id 'a' is repeated"),
        ({**OTHER, "ground_truth": {"parent_asin": "X"}}, "the target 'X' is not in the catalog"),
        ({**OTHER, "ground_truth": "BOOT"}, "ground_truth must be an object"),
        ({**OTHER, "sample_id": None}, "sample_id is missing"),
        ({**OTHER, "scenario_type": "Buying"}, "scenario_type 'Buying' is not one of"),
        ({**OTHER, "shopper": {"facts": ["red"]}}, "expected an object with the key 'attribute'"),
        ({**OVERRIDDEN, "behavior": {}}, "override is missing"),
        ({**OVERRIDDEN, "behavior": {"override": {"turn": 1}}}, "an override's turn must be 2"),
        ([], "expected an object"),
    ],
)
def test_a_bad_record_is_named_by_file_and_line(tmp_path, record, complaint):
    path = write_lines(tmp_path / "sessions.jsonl", [GOOD, record])
    with pytest.raises(VerbatimError) as raised:
        read_records(path, SHOP)
    assert str(raised.value).startswith(f"{path}:2: {complaint}")


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.jsonl", b'\n\n{"sample_id": ', ":3: not valid JSON"),
        ("a.jsonl", b'"caf\xe9"', ":1: not UTF-8"),
        ("a.jsonl", b"\n", "no sessions"),
        ("a.jsonl.gz", b"plain text", "Not a gzipped file"),
        ("a.jsonl.gz", gzip.compress(json.dumps(GOOD).encode())[:-12], "ended before"),
        ("a.jsonl", None, "No such file"),
    ],
    ids=["json", "encoding", "empty", "not gzip", "cut gzip", "missing"],
)
def test_a_bad_file_is_named(tmp_path, name, content, complaint):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(VerbatimError, match=f"{name}.*{complaint}"):
        read_records(tmp_path / name, SHOP)


def test_a_gzipped_file_with_a_byte_order_mark_and_unicode_line_breaks_is_read(tmp_path):
    line = json.dumps({**GOOD, "user_profile": {"summary": "a\u2028b"}}, ensure_ascii=False)
    path = tmp_path / "sessions.jsonl.gz"
    path.write_bytes(gzip.compress(f"\ufeff{line}\r\n".encode()))
    assert read_records(path, SHOP) == [Record("a", "buying", "BOOT", {"summary": "a\u2028b"})]


def test_drawn_sessions_have_the_official_mix():
    scenarios = Counter(record.scenario for record in draw_records(SHOP.values(), 200))
    assert scenarios == {"buying": 80, "browsing": 80, "intent_override": 30, "boundary": 10}


def test_drawn_sessions_have_varied_profiles_with_the_official_keys():
    official = read_lines(DATA / "odd-sessions.jsonl")[0]["user_profile"]
    profiles = [record.user_profile for record in draw_records(SHOP.values(), 20)]
    for profile in profiles:
        assert {k: type(v) for k, v in profile.items()} == {k: type(v) for k, v in official.items()}
    assert len(set(map(str, profiles))) > 10


def test_a_seed_draws_the_sessions_that_it_did_in_the_first_release():
    drawn = draw_records(SHOP.values(), 4, seed=1, popular=False)
    assert [(record.scenario, record.target) for record in drawn] == [
        ("browsing", "P6"),
        ("buying", "P10"),
        ("intent_override", "P7"),
        ("boundary", "P4"),
    ]


def test_targets_follow_ratings_unless_asked_not_to_or_there_are_none():
    def targets(rows, **options):
        return {record.target for record in draw_records(rows, 200, **options)}

    assert targets(SHOP.values()) == {"BOOT"}
    assert targets(SHOP.values(), popular=False) == set(SHOP)
    assert targets([SHOP["P1"], SHOP["P2"]]) == {"P1", "P2"}


def test_a_draw_depends_on_its_seed_and_not_on_the_order_of_the_rows():
    drawn = draw_records(SHOP.values(), 30, seed=1, popular=False)
    assert drawn == draw_records(reversed(SHOP.values()), 30, seed=1, popular=False)
    assert drawn != draw_records(SHOP.values(), 30, seed=2, popular=False)
