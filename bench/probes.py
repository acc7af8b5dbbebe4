"""One measurement of `bench.speed`, in a process of its own. It prints its figures as JSON."""

from __future__ import annotations

import json
import random
import resource
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from verbatim import Agent, Index, Session, search
from verbatim.catalog.product import Product
from verbatim.evaluation.baseline import Starter
from verbatim.evaluation.loop import play
from verbatim.evaluation.metrics import Latency
from verbatim.evaluation.records import parse_record

STARTER_SESSIONS = 50
MESSAGE_LENGTH = 10_000
SOAK_SESSIONS, SOAK_STEPS = 100_000, 5


class Bm25s:
    """Stemmed BM25 over the last message, with that library's defaults."""

    def __init__(self, catalog: str) -> None:
        import bm25s
        import Stemmer

        stemmer = Stemmer.Stemmer("english")
        self.tokenize = lambda texts: bm25s.tokenize(texts, stemmer=stemmer, show_progress=False)
        products = [Product.from_row(row) for row in read_lines(catalog)]
        self.ids = [product.id for product in products]
        self.retriever = bm25s.BM25()
        self.retriever.index(self.tokenize(list(map(text_of, products))), show_progress=False)

    def reset(self, session_id: str, user_profile: dict) -> None:
        pass

    def respond(self, session_id: str, message: str, turn: int, top_k: int) -> dict:
        [rows], _ = self.retriever.retrieve(self.tokenize([message]), k=top_k, show_progress=False)
        ids = [self.ids[row] for row in rows]
        return {"message": "", "ask_attribute": "other", "recommendations": ids}


class Storefront:
    """A shop's sessions, with pages and evidence, behind the benchmark's contract."""

    def __init__(self, catalog: str) -> None:
        self.index = Index.open(catalog)

    def reset(self, session_id: str, user_profile: dict) -> None:
        self.session = Session(self.index)

    def respond(self, session_id: str, message: str, turn: int, top_k: int) -> dict:
        ids = [match.id for match in self.session.say(message).matches]
        return {"message": "", "ask_attribute": "other", "recommendations": ids}


class Search(Storefront):
    """A plain search for the last message, which is the work that `Bm25s` does."""

    def respond(self, session_id: str, message: str, turn: int, top_k: int) -> dict:
        ids = [match.id for match in search(self.index, message, limit=top_k).matches]
        return {"message": "", "ask_attribute": "other", "recommendations": ids}


def text_of(product: Product) -> str:
    lists = (*product.categories, *product.features, *product.details.values())
    return " ".join((product.title, product.brand, *lists, product.description))


def read_lines(path: str):
    with Path(path).open(encoding="utf-8", newline="\n") as file:
        yield from map(json.loads, file)


def peak_mib() -> float:
    # Linux carries a parent's `ru_maxrss` over to its child, but starts this figure afresh.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def start(probe: str, files: dict[str, str]):
    kinds = {"starter": Starter, "bm25s": Bm25s, "storefront": Storefront, "search": Search}
    kind = kinds.get(probe.removeprefix("saved_"), Agent)
    agent = kind(files["saved" if probe.startswith("saved") else "catalog"])
    if probe.startswith("warm"):
        agent.index.warm()
    return agent


def is_scripted(probe: str) -> bool:
    return probe.endswith(("scripted", "starter"))


def timed(probe: str, files: dict[str, str]) -> dict[str, float]:
    """The first answer is timed from nothing, and is then left out of the turns."""
    sessions = files["scripted" if is_scripted(probe) else "shoppers"]
    records = list(map(parse_record, read_lines(sessions)))
    records = records[:STARTER_SESSIONS] if probe == "starter" else records
    started = time.perf_counter()
    agent = start(probe, files)
    start_s = time.perf_counter() - started
    products = agent.index if isinstance(agent, Agent | Storefront) else Index.open(files["saved"])
    seconds = [turn.seconds for r in records for turn in play(agent, r, products).turns]
    latency = Latency.of([1000 * each for each in seconds[1:]])._asdict()
    return {
        "start_s": start_s + seconds[0],
        "peak_mib": peak_mib(),
        "turns": len(seconds),
        **latency,
    }


def floor(files: dict[str, str]) -> dict[str, float]:
    started = time.perf_counter()
    for _ in read_lines(files["catalog"]):
        pass
    return {"start_s": time.perf_counter() - started}


def misspelt(files: dict[str, str]) -> dict[str, float]:
    """The longest message allowed, of the catalog's words with two letters of each swapped."""
    index, dice = Index.open(files["saved"]), random.Random(0)
    titles = (row.get("title") or "" for row in islice(index.rows(), 5000))
    words = sorted({w for title in titles for w in title.lower().split() if w.isalpha() and w[4:]})
    slips = [(word, dice.randrange(1, len(word) - 1)) for word in dice.choices(words, k=2000)]
    message = " ".join(word[:at] + word[at + 1] + word[at] + word[at + 2 :] for word, at in slips)
    Session(index).say(" ".join(message.split()[-3:]))  # So that start-up is not counted.
    started = time.perf_counter()
    reply = Session(index).say(message[:MESSAGE_LENGTH])
    return {"ms": 1000 * (time.perf_counter() - started), "reply_length": len(reply.message)}


def soak(files: dict[str, str]) -> dict[str, float]:
    """Peak memory as one agent plays both kinds of session over and over."""
    agent = Agent(files["catalog"])
    paths = filter(None, (files["scripted"], files["shoppers"]))
    records = cycle([parse_record(data) for path in paths for data in read_lines(path)])
    peaks = {}
    for step in range(1, SOAK_STEPS + 1):
        for record in islice(records, SOAK_SESSIONS // SOAK_STEPS):
            play(agent, record, agent.index)
        peaks[f"{step * SOAK_SESSIONS // SOAK_STEPS:,}"] = peak_mib()
    return peaks


if __name__ == "__main__":
    name, given = sys.argv[1], json.loads(sys.argv[2])
    untimed = {"floor": floor, "soak": soak, "misspelt": misspelt}
    print(json.dumps(untimed[name](given) if name in untimed else timed(name, given)))
