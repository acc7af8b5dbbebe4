"""The caller's models, stood in for by small deterministic callables."""

import logging
import math

import pytest

from verbatim import Agent, Config, Index, Session, VerbatimError
from verbatim.cli import main

TOPICS = (
    {"parka", "blizzard", "tundra"},
    {"sandal", "lagoon", "tropics"},
    {"tuxedo", "soiree"},
    {"plain"},
)
ROWS = [
    {"parent_asin": f"{kind}-{number}", "title": f"{kind} model {number}", "features": ["plain"]}
    for kind in ("parka", "sandal", "tuxedo")
    for number in range(12)
]


def encode(texts):
    found = [set(text.lower().replace(".", " ").split()) for text in texts]
    return [[len(words & topic) + 0.01 for topic in TOPICS] for words in found]


def prefer_seven(query, texts):
    return [float("model 7" in text) for text in texts]


def in_shop_terms(message):
    return "a parka", {"prompt_tokens": 12, "completion_tokens": 3}


class Spy:
    def __init__(self, model):
        self.model, self.calls = model, []

    def __call__(self, *arguments):
        self.calls.append(arguments)
        return self.model(*arguments)


def fail(*arguments):
    raise RuntimeError("out of memory")


@pytest.fixture
def index():
    return Index(ROWS)


def ids(reply):
    return [match.id for match in reply.matches]


@pytest.mark.parametrize("settings", [Config, Config.contest])
def test_an_encoder_finds_what_no_word_names(index, settings):
    assert ids(Session(index).say("something for the tundra")) == []
    reply = Session(index, settings(encoder=encode)).say("something for the tundra")
    assert reply.matches
    assert all(found.startswith("parka") for found in ids(reply))


def test_the_catalog_is_embedded_once_and_the_posterior_still_sums_to_at_most_one(index):
    spy = Spy(encode)
    session = Session(index, Config(encoder=spy))
    session.say("for a soiree")
    spy.calls.clear()
    session.say("in the tropics")
    assert spy.calls == [(["soiree tropics"],)]
    assert 0 < sum(session.posterior().values()) <= 1


def test_a_model_is_not_asked_for_what_was_refused(index):
    spy = Spy(encode)
    Session(index, Config(encoder=spy)).say("for the tundra, no sandal")
    assert spy.calls[-1] == (["tundra"],)


def test_another_encoder_under_the_same_name_is_an_error_that_changes_nothing(index):
    index.embed(encode, "topics")
    session = Session(index, Config(encoder=lambda texts: [[1.0, 2.0] for _ in texts]))
    with pytest.raises(VerbatimError, match="dimensions"):
        session.say("a parka")
    assert session.wishes == ()


def test_a_reranker_reorders_rows_that_words_cannot_separate(index):
    rows = [row for row in ROWS if row["parent_asin"] in ("parka-1", "parka-2", "parka-7")]
    assert ids(Session(Index(rows), Config(reranker=prefer_seven)).say("a parka"))[0] == "parka-7"
    upside_down = Config(reranker=lambda *asked: [-score for score in prefer_seven(*asked)])
    assert ids(Session(Index(rows), upside_down).say("a parka"))[-1] == "parka-7"


def test_a_reranker_is_left_alone_when_the_evidence_is_strong():
    spy = Spy(prefer_seven)
    index = Index([*ROWS, {"parent_asin": "odd", "title": "xylophone parka"}])
    assert ids(Session(index, Config(reranker=spy)).say("a xylophone parka"))[0] == "odd"
    assert spy.calls == []


@pytest.mark.parametrize("settings", [Config, Config.contest])
def test_a_reranker_cannot_bring_back_what_a_firm_wish_ruled_out(settings):
    rows = [{**row, "price": 500 if row["parent_asin"] == "parka-7" else 40} for row in ROWS[5:9]]
    reply = Session(Index(rows), settings(reranker=prefer_seven)).say("a parka under $50")
    assert reply.matches
    assert "parka-7" not in ids(reply)


def test_a_rewriter_restates_only_what_was_not_understood_and_its_tokens_count(index):
    spy = Spy(in_shop_terms)
    agent = Agent(index, Config.contest(rewriter=spy))
    lost = agent.respond("a", "brrr zzyzx", 1, 10)
    assert lost["recommendations"][0]["parent_asin"].startswith("parka")
    assert lost["usage"] == {"prompt_tokens": 12, "completion_tokens": 3}
    assert agent.respond("b", "a tuxedo", 1, 10)["usage"]["prompt_tokens"] == 0
    agent.respond("b", "no preference", 2, 10)
    assert spy.calls == [("brrr zzyzx",)]


def test_a_rewriter_may_return_just_text(index):
    reply = Session(index, Config(rewriter=lambda message: "a tuxedo")).say("zzyzx")
    assert ids(reply)[0].startswith("tuxedo")


@pytest.mark.parametrize(
    ("role", "model", "message"),
    [
        ("encoder", fail, "a parka"),
        ("encoder", lambda texts: [], "a parka"),
        ("encoder", lambda texts: [[math.nan, 1.0] for _ in texts], "a parka"),
        ("reranker", fail, "a parka"),
        ("reranker", lambda query, texts: [1.0], "a parka"),
        ("reranker", lambda query, texts: [math.nan] * len(texts), "a parka"),
        ("reranker", lambda query, texts: None, "a parka"),
        ("reranker", lambda query, texts: "9" * len(texts), "a parka"),
        ("rewriter", fail, "zzyzx"),
        ("rewriter", lambda message: None, "zzyzx"),
        ("rewriter", lambda message: "parka " * 5000, "zzyzx"),
    ],
)
def test_a_faulty_model_is_skipped_with_a_warning(index, caplog, role, model, message):
    with caplog.at_level(logging.WARNING, "verbatim"):
        reply = Session(index, Config(**{role: model})).say(message)
    assert reply == Session(index).say(message)
    assert role in caplog.text


def test_a_scripted_session_calls_no_model(index):
    spies = {"encoder": Spy(encode), "reranker": Spy(prefer_seven), "rewriter": Spy(in_shop_terms)}
    agent = Agent(index, Config.contest(**spies))
    script = [
        "I'm looking for clothing item, but I'm still exploring.",
        "For that, what matters is: plain; plain.",
        "I don't have an additional preference for other.",
    ]
    for turn, message in enumerate(script, 1):
        assert agent.respond("scripted", message, turn, 10)["recommendations"]
    assert [spy.calls for spy in spies.values()] == [[], [], []]


def test_the_command_line_names_models_as_module_and_callable(index, tmp_path, capsys):
    catalog, dataset = tmp_path / "shop.index", tmp_path / "shoppers.jsonl"
    index.save(catalog)
    dataset.write_text(
        '{"sample_id": "s", "scenario_type": "buying", "ground_truth": {"parent_asin": "parka-7"},'
        ' "shopper": {"opening": "brrr zzyzx", "facts": [], "shrug": "no idea"}}'
    )
    models = {"encoder": "encode", "reranker": "prefer_seven", "rewriter": "in_shop_terms"}
    flags = [f"--{role}={__name__}:{name}" for role, name in models.items()]
    assert main(["run", f"--catalog={catalog}", f"--dataset={dataset}", "--json", *flags]) == 0
    assert '"prompt_tokens": 12' in capsys.readouterr().out
