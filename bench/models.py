"""What a real encoder, reranker and rewriter add. Needs sentence-transformers.

It plays on the real catalog, since embedding the stand-in takes most of an hour. This file also
serves the command line, as in `--encoder bench.models:encode`.
"""

from __future__ import annotations

import heapq
import time
from functools import cache
from pathlib import Path
from statistics import fmean, median
from unittest import mock

from bench import reference
from bench.reference import play_all, written
from verbatim import Index
from verbatim.evaluation.metrics import latency, paired_interval, score_interval
from verbatim.evaluation.records import read_records
from verbatim.index import bitset
from verbatim.ranking.meaning import Meaning
from verbatim.ranking.posterior import Posterior

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
REWRITER = "google/flan-t5-base"
PROMPT = "Which product does this shopper need? Answer in a few words.\n\n{}"


@cache
def model(name: str):
    import sentence_transformers
    import transformers

    if name == REWRITER:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        return tokenizer, transformers.AutoModelForSeq2SeqLM.from_pretrained(name)
    if name == RERANKER:
        return sentence_transformers.CrossEncoder(name, max_length=96)
    return sentence_transformers.SentenceTransformer(name)


def encode(texts: list[str]):
    return model(ENCODER).encode(texts)


def rerank(query: str, texts: list[str]):
    return model(RERANKER).predict([(query, text) for text in texts])


def rewrite(message: str) -> tuple[str, dict[str, int]]:
    tokenizer, writer = model(REWRITER)
    prompt = tokenizer(PROMPT.format(message), return_tensors="pt")
    [output] = writer.generate(**prompt, max_new_tokens=12)
    usage = {"prompt_tokens": prompt.input_ids.shape[1], "completion_tokens": len(output)}
    return tokenizer.decode(output, skip_special_tokens=True), usage


class Counted:
    """A model, with a count of its calls and the time that they took."""

    def __init__(self, call) -> None:
        self.call, self.seconds = call, []

    def __call__(self, *arguments):
        started = time.perf_counter()
        result = self.call(*arguments)
        self.seconds.append(time.perf_counter() - started)
        return result


def embedded(catalog: Path) -> Index:
    index = reference.open_index(catalog)
    index.embed(encode, ENCODER, lambda _, done, total: print(f"{done}/{total}", end="\r"))
    index.warm()
    return index


def gains(index: Index) -> None:
    suites = [
        reference.sessions("own-words", index),
        read_records(reference.FRESH, index),
    ]
    plain = [play_all(index, records) for records in suites]
    calls = {"encoder": encode, "reranker": rerank, "rewriter": rewrite}
    print("| models | own words | gain | held out | fresh | turns that call | a call |")
    print("| --- " * 7 + "|")
    print(f"| none | {score_interval(plain[0]).mean:.4f} |" + " |" * 5)
    for name, call in calls.items():
        counted = Counted(call)
        played = [play_all(index, records, **{name: counted}) for records in suites]
        turns = sum(len(outcome.turns) for outcomes in played for outcome in outcomes)
        pairs = list(zip(played, plain, strict=True))
        pairs.insert(1, tuple(outcomes[reference.HELD_OUT_SHOPPERS] for outcomes in pairs[0]))
        cells = [
            name,
            f"{score_interval(played[0]).mean:.4f}",
            *(written(paired_interval(*pair), "+") for pair in pairs),
            f"{len(counted.seconds) / turns:.0%}",
            f"{1000 * median(counted.seconds or [0]):.0f} ms",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def by_reciprocal_rank(meaning: Meaning, lexical: Posterior, planes, among: int, weight: float):
    """The rival to `Meaning.fused`: order the same rows by the sum of 1 / (60 + rank)."""
    cosines = meaning.cosines(lexical, among)
    merits = dict.fromkeys(cosines, 0.0)
    for ranking in (lexical.rows, sorted(cosines, key=cosines.__getitem__, reverse=True)):
        for rank, row in enumerate(ranking, 1):
            merits[row] += 1 / (60 + rank)
    rows = sorted(merits, key=merits.__getitem__, reverse=True)[: len(lexical.rows)]
    return lexical._replace(rows=rows)


def fusion(index: Index) -> None:
    records = reference.sessions("own-words", index)
    ours = play_all(index, records, encoder=encode)
    with mock.patch.object(Meaning, "fused", by_reciprocal_rank):
        rival = play_all(index, records, encoder=encode)
    difference = written(paired_interval(rival, ours), "+")
    print(f"\nreciprocal-rank fusion against the likelihood, on own words: {difference}")


def search(index: Index) -> None:
    """The vector search against an exhaustive one, and a turn's time without the model's own."""
    records = reference.sessions("own-words", index)
    vectors = index.snapshot.embeddings.vectors(encode, ENCODER, None)
    everything = bitset.everything(len(index))
    recalls = []
    for vector in encode([record.shopper.opening for record in records[:100]]):
        query = vectors.query(vector)
        cosines = vectors.cosines(query, range(len(index)))
        exact = heapq.nlargest(10, range(len(index)), key=cosines.__getitem__)
        found = [row for row, _ in vectors.nearest(query, 10, everything)]
        recalls.append(len(set(exact) & set(found)) / 10)
    remembered = cache(lambda texts: encode(list(texts)))
    for _ in range(2):  # The second time, every vector is remembered.
        outcomes = play_all(index, records, encoder=lambda texts: remembered(tuple(texts)))
    took = latency(outcomes)
    print(f"\nrecall of the exact top ten: {fmean(recalls):.3f}")
    print(f"a turn apart from the encoder: median {took.median:.1f} ms, p99 {took.p99:.1f} ms")


PARTS = {"gains": gains, "fusion": fusion, "search": search}


def main() -> None:
    parser = reference.parser(__doc__)
    parser.set_defaults(catalog=reference.REAL)
    parser.add_argument("--only", choices=PARTS, action="append", help="measure just these")
    arguments = parser.parse_args()
    index = embedded(arguments.catalog)
    for part in arguments.only or PARTS:
        PARTS[part](index)


if __name__ == "__main__":
    main()
