"""The recipes of the manual's page on hosting, and the pickling that they rest on."""

import io
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from wsgiref.util import setup_testing_defaults
from wsgiref.validate import validator

import pytest

from tests.tees import LINK, TEES
from tests.test_docs import ROOT, blocks, write_table
from verbatim import Config, Index, Session

HOST_LOOP, WORKER_POOL, WSGI = blocks(ROOT / "docs" / "hosting.md", "python")


@pytest.fixture
def products(shop, tmp_path, monkeypatch):
    """The index of the recipes' `products.csv`."""
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "products.csv", ["id", "title", "price"], shop)
    return Index.open("products.csv")


@pytest.fixture
def post(products):
    """Each request meets an app that has just started."""

    def send(body, method="POST"):
        exec(WSGI, names := {})
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        environ = {"REQUEST_METHOD": method, "CONTENT_LENGTH": str(len(body)), "QUERY_STRING": ""}
        setup_testing_defaults(environ := {**environ, "wsgi.input": io.BytesIO(body)})
        statuses = []
        response = validator(names["app"])(environ, lambda status, _: statuses.append(status))
        answer = json.loads(b"".join(response))
        response.close()
        return int(statuses[0][:3]), answer

    return send


@pytest.fixture(scope="module")
def pool():
    with multiprocessing.get_context("spawn").Pool(1) as workers:
        yield workers


def test_the_host_loop_ends_in_a_choice_from_the_host_s_own_page(products):
    exec(HOST_LOOP, names := {})
    page, handed_off, _ = names["answers"]
    [(chosen, _, _)] = names["basket"]
    offered = Session(products).say("leather boots", limit=12).matches
    assert page.splitlines()[1] == f"2. {products.product(chosen).title}"
    assert page.splitlines()[3].startswith("Which ")
    assert chosen != offered[1].id
    assert "returns desk" in handed_off


def test_the_worker_pool_runs_as_a_script(products, tmp_path):
    (tmp_path / "pool.py").write_text(WORKER_POOL, encoding="utf-8")
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "pool.py"], env=environment, capture_output=True, text=True
    )
    expected = [Session(products).say(said).matches[0].id for said in ("boots", "a watch")]
    assert (done.stdout.split(), done.stderr) == (expected, "")


def test_the_wsgi_app_carries_a_conversation_in_its_state(post, products):
    session, state = Session(products, Config(link="https://shop.example/products/{id}")), None
    for message in ("leather boots", "under 100", "I'll take the second one"):
        status, answer = post({"message": message, "state": state})
        state = answer["state"]
        assert (status, answer["reply"]) == (200, session.say(message).to_dict())
    assert [each["url"] for each in answer["chosen"]] == [session.chosen[0].url]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff", [], {}, {"message": "x" * 10_001}, {"message": "boots", "state": [1]},
     pytest.param(b"[" * 100_000, id="too deep")],
)  # fmt: skip
def test_the_wsgi_app_refuses_a_bad_request(post, body):
    status, answer = post(body)
    assert (status, list(answer)) == (400, ["error"])


def take_turn(session, message):
    return session.say(message), session


@pytest.fixture(params=["built", "saved", "saved and updated"])
def index(request, tmp_path):
    if request.param == "built":
        return Index(TEES)
    Index(TEES).save(tmp_path / "shop.index")
    saved = Index.open(tmp_path / "shop.index")
    return saved if request.param == "saved" else saved.updated(prices={"fell-bm": 9.0})


def test_a_session_goes_to_a_spawned_worker_and_back(pool, index):
    session = Session(index, Config(link=LINK, wording={"price": "€{amount}"}))
    session.say("a blue t-shirt in size M")
    reply, returned = pool.apply(take_turn, (session, "I'll take the Fell"))
    assert "€" in reply.message
    assert reply == session.say("I'll take the Fell")
    assert returned.to_dict() == session.to_dict()
    assert returned.chosen == session.chosen != ()


def test_an_index_goes_to_a_spawned_worker(pool, index):
    assert pool.apply(Index.product, (index, "fell")) == index.product("fell")


def test_a_saved_index_travels_as_its_path_wherever_the_worker_is(
    pool, shop, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shop.save("shop.index")
    with Index.open("shop.index") as saved:
        assert len(pickle.dumps(saved)) < len(str(tmp_path)) + 500
        assert pool.apply(len, (saved,)) == len(shop)
