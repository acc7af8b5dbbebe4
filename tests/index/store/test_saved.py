"""A saved index answers as the built one did, whichever code or Python opens it."""

import json
import sqlite3
import struct
import zlib
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import DATA
from tests.index.samples import EXTRA_WORDS, ROWS, WordCounter, cosines, vectors_in
from verbatim import Agent, Index, Session, VerbatimError
from verbatim.catalog.demo import demo_rows
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import draw_records
from verbatim.evaluation.shoppers import in_own_words
from verbatim.index.store import segment, versions
from verbatim.index.store.saved_table import SavedTable, table_blocks

FORMAT_1 = DATA / "format-1.index"
"""`ROWS`, `EXTRA_WORDS` and `WordCounter` as first released. Never write this file again."""

CASES = [json.loads(line) for line in (DATA / "cases.jsonl").read_bytes().splitlines()]
MESSAGES = sorted({message for case in CASES for message in case["say"]})
ANY_TEXT = st.text(st.characters(), max_size=8) | st.sampled_from(["\ud83e", "\ud83e\udde6", "🧦"])


def reopened(index, folder):
    index.save(folder / "shop.index")
    return Index.open(folder / "shop.index")


def transcript(index, record):
    outcome = play(Agent(index), record, index)
    assert not outcome.errors
    return [(turn.message, turn.reply) for turn in outcome.turns]


def conversation(index, messages):
    session = Session(index)
    return [session.say(message) for message in messages], session.to_dict()


def first_id(index, message):
    return Session(index).say(message).matches[0].id


@pytest.fixture(scope="module")
def saved_shop(shop, tmp_path_factory):
    return reopened(shop, tmp_path_factory.mktemp("saved"))


@settings(max_examples=6)
@given(size=st.integers(1, 250), seed=st.integers(0, 999))
def test_sessions_on_any_catalog_play_out_the_same(tmp_path_factory, size, seed):
    rows = list(demo_rows(size, seed))
    built = Index(rows)
    saved = reopened(built, tmp_path_factory.mktemp("saved"))
    assert list(saved.rows()) == list(built.rows())
    scripted = draw_records(rows, 8, seed=seed, popular=False)
    for record in [*scripted, *in_own_words(scripted[:4], built, seed=seed)]:
        assert transcript(saved, record) == transcript(built, record)


@given(st.lists(st.sampled_from(MESSAGES) | ANY_TEXT, min_size=1, max_size=4))
def test_any_conversation_goes_the_same_way(shop, saved_shop, messages):
    assert conversation(saved_shop, messages) == conversation(shop, messages)


def test_odd_rows_keep_their_cards(tmp_path):
    built = Index.open(DATA / "odd-rows.jsonl")
    saved = reopened(built, tmp_path)
    lines = sorted(built.snapshot.provenance.lines())
    assert sorted(saved.snapshot.provenance.lines()) == lines
    assert [saved.sources(text) for text, *_ in lines] == [
        built.sources(text) for text, *_ in lines
    ]


@given(st.dictionaries(ANY_TEXT, st.binary(max_size=8)), ANY_TEXT)
def test_a_saved_table_is_the_mapping_it_was(table, key):
    saved = SavedTable(list(table_blocks(table)))
    assert dict(saved) == table
    assert saved.get(key) == table.get(key)


def test_keys_with_the_same_hash_stay_apart():
    first, second = "plumless", "buckeroo"
    assert zlib.crc32(first.encode()) == zlib.crc32(second.encode())
    assert second not in SavedTable(list(table_blocks({first: b"1"})))
    both = {first: b"1", second: b"2"}
    assert dict(SavedTable(list(table_blocks(both)))) == both


def test_a_current_file_is_not_indexed_again(tmp_path, caplog, capsys):
    reports = []
    Index(ROWS).save(tmp_path / "shop.index", lambda *report: reports.append(report))
    assert {stage for stage, done, total in reports if done == total} == {"indexing", "writing"}
    reports.clear()
    saved = Index.open(tmp_path / "shop.index", progress=lambda *report: reports.append(report))
    saved.warm(lambda *report: reports.append(report))
    assert (reports, caplog.text, *capsys.readouterr()) == ([], "", "", "")


def test_other_code_indexes_the_rows_again_and_keeps_their_vectors(tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as long_ago:
        long_ago.setattr(versions, "DERIVED_VERSION", 0)
        long_ago.setattr(segment, "rating_count", lambda row: 1000 - row["rating_number"])
        old = Index(ROWS)
        old.embed(WordCounter(), "words")
        old.save(tmp_path / "shop.index")
    saved, built, encoder = Index.open(tmp_path / "shop.index"), Index(ROWS), WordCounter()

    assert "To refresh the file: verbatim index" in caplog.text
    assert list(saved.rows()) == list(built.rows()) != list(old.rows())
    assert conversation(saved, ["wool socks"]) == conversation(built, ["wool socks"])
    vectors_in(saved, encoder, "words")
    assert len(encoder.texts) == 1
    assert cosines(saved, "wool socks") == cosines(built, "wool socks")


def test_a_user_s_vocabulary_travels_with_the_file_until_another_is_given(tmp_path, caplog):
    words = tmp_path / "words.txt"
    words.write_text(EXTRA_WORDS)
    built = Index(ROWS, vocabulary=[words])
    words.write_text("[related]\nzorblat -> ribbed cuff\n")
    assert first_id(reopened(built, tmp_path), "zorblat") == "C1"
    assert not caplog.text
    assert first_id(Index.open(tmp_path / "shop.index", vocabulary=[words]), "zorblat") == "A2"


def test_the_fingerprint_follows_the_rows_but_not_their_order():
    changed = [{**ROWS[0], "price": 13}, *ROWS[1:]]
    fingerprints = [Index(rows).fingerprint() for rows in (ROWS, ROWS[::-1], changed)]
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


def test_a_file_of_the_first_format_opens():
    index = Index.open(FORMAT_1)
    assert [index.row(row["parent_asin"]) for row in ROWS] == ROWS
    assert [source.id for source in index.sources("Rubber sole")] == ["B1", "B2"]
    assert first_id(index, "zorblat") == "C1"
    found = cosines(index, "leather boots", "words")
    assert max(found, key=found.get) == "B1"


def test_a_file_is_as_the_format_s_page_describes_it(tmp_path):
    index = Index(ROWS)
    index.embed(WordCounter(), "words")
    index.save(tmp_path / "shop.index")
    with closing(sqlite3.connect(tmp_path / "shop.index")) as database:
        assert database.execute("PRAGMA application_id").fetchone() == (0x5642544D,)
        [(_, manifest_checksum, manifest)] = database.execute("SELECT * FROM manifest")
        rows = database.execute("SELECT * FROM rows").fetchall()
        [(_, _, codes)] = database.execute("SELECT * FROM vectors")

    assert manifest_checksum == zlib.crc32(b"manifest 0 " + manifest)
    for number, checksum, data in rows:
        assert checksum == zlib.crc32(manifest + b"rows %d " % number + data)
    assert json.loads(manifest)["rows"] == len(rows)
    for (_, _, data), (scale, levels) in zip(rows, struct.iter_unpack("<f32s", codes), strict=True):
        counts = WordCounter().vector(index.product(json.loads(data)["parent_asin"]).summary)
        unit = [count / sum(n * n for n in counts) ** 0.5 for count in counts]
        assert [(level - 128) * scale for level in levels] == pytest.approx(unit, abs=0.01)


def test_a_saved_index_has_no_columns_to_map():
    with pytest.raises(VerbatimError, match="no columns"):
        Index.open(FORMAT_1, columns={"id": "Nr"})
