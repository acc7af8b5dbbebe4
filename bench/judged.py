"""nDCG@10 on real shoppers' queries, beside BM25 and a hybrid if their libraries are installed.

BM25 needs `bm25s` and `PyStemmer`. `--encoder` needs `sentence-transformers` too.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import NormalDist, fmean, variance

from bench import graded
from bench.models import encode
from bench.probes import text_of
from verbatim import Index, Product

OURS, BM25 = "verbatim", "BM25"
Ranker = Callable[[str], list[str]]


class Bm25:
    """The score over titles plus the score over all text, with English stop words and stemming."""

    def __init__(self, index: Index) -> None:
        import bm25s
        import Stemmer

        stemmer = Stemmer.Stemmer("english")
        self.tokenize = partial(bm25s.tokenize, stemmer=stemmer, show_progress=False)
        self.products = sorted(map(Product.from_row, index.rows()), key=lambda product: product.id)
        self.fields = [bm25s.BM25(), bm25s.BM25()]
        for field, text in zip(self.fields, (lambda each: each.title, text_of), strict=True):
            field.index(self.tokenize(list(map(text, self.products))), show_progress=False)

    def scores(self, query: str):
        [words] = self.tokenize([query], return_ids=False)
        return sum(field.get_scores(words or ["-"]) for field in self.fields)

    def best(self, scores) -> list[str]:
        return [self.products[at].id for at in (-scores).argsort(kind="stable")[: graded.DEPTH]]

    def __call__(self, query: str) -> list[str]:
        return self.best(self.scores(query))


def hybrid(bm25: Bm25) -> Ranker:
    """The cosine over titles, plus half of BM25 scaled so that the best is 1."""
    titles = encode([product.title for product in bm25.products])

    def rank(query: str) -> list[str]:
        scores = bm25.scores(query)
        return bm25.best(titles @ encode([query])[0] + scores / (2 * scores.max() or 1))

    return rank


def rankers(index: Index, with_encoder: bool) -> dict[str, Ranker]:
    page = partial(graded.first_page, index)
    found: dict[str, Ranker] = {OURS: page, "verbatim, variety=0": partial(page, variety=0)}
    if importlib.util.find_spec("bm25s"):
        found[BM25] = bm25 = Bm25(index)
        found |= {"BM25 + MiniLM": hybrid(bm25)} if with_encoder else {}
    return found | ({"verbatim + MiniLM": partial(page, encoder=encode)} if with_encoder else {})


def lead(scores: dict[str, dict[str, list[float]]], system: str, sets: tuple[str, ...]) -> str:
    """The mean over sets of the lead over BM25, with its paired 95% interval."""
    gaps = [list(map(float.__sub__, scores[name][system], scores[name][BM25])) for name in sets]
    error = sum(variance(each) / len(each) for each in gaps) ** 0.5 / len(sets)
    return f"{fmean(map(fmean, gaps)):+.3f} ± {NormalDist().inv_cdf(0.975) * error:.3f}"


def print_table(scores: dict[str, dict[str, list[float]]]) -> None:
    sets = tuple(scores)
    systems = list(scores[sets[0]])
    print(f"| | {' | '.join(sets)} | mean |\n" + "| --- " * (len(sets) + 2) + "|")
    for system in systems:
        means = [fmean(scores[name][system]) for name in sets]
        print(f"| {system} | {' | '.join(f'{mean:.3f}' for mean in (*means, fmean(means)))} |")
    ours = [each for each in systems if each.startswith(OURS) and "=" not in each]
    for system in ours if BM25 in systems else ():
        cells = [lead(scores, system, (name,)) for name in sets] + [lead(scores, system, sets)]
        print(f"| {system}, less BM25 | {' | '.join(cells)} |")


def print_losses(name: str, scores: dict[str, list[float]], count: int) -> None:
    index, queries = graded.load(name)
    gaps = sorted(
        zip(map(float.__sub__, scores[OURS], scores[BM25]), range(len(queries)), strict=True)
    )
    for gap, at in gaps[:count]:
        text, gains = queries[at]
        print(f"\n{name}: {text!r} {gap:+.2f}")
        shown = graded.first_page(index, text)[:3]
        for id_ in dict.fromkeys([*shown, *sorted(gains, key=gains.get, reverse=True)[:2]]):
            place = shown.index(id_) + 1 if id_ in shown else "-"
            print(f"  {place} {gains.get(id_, 0):4} {index.product(id_).title[:110]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=graded.SETS, action="append", help="default: all")
    parser.add_argument("--encoder", action="store_true", help="add the rows that use MiniLM")
    parser.add_argument("--losses", type=int, default=0, metavar="N", help="show the worst queries")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write each query's scores here")
    arguments = parser.parse_args()
    scores, lines = {}, []
    for name in arguments.set or graded.SETS:
        index, queries = graded.load(name)
        scores[name] = {
            system: [query.ndcg(rank(query.text)) for query in queries]
            for system, rank in rankers(index, arguments.encoder).items()
        }
        for at, query in enumerate(queries):
            own = {system: values[at] for system, values in scores[name].items()}
            lines.append({"set": name, "query": query.text, "ndcg": own})
        if BM25 in scores[name]:
            print_losses(name, scores[name], arguments.losses)
    print_table(scores)
    if arguments.json:
        arguments.json.write_text(json.dumps(lines, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
