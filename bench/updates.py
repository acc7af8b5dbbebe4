"""What live updates cost, against a full build, and how far they move the ranking."""

from __future__ import annotations

import random
import time
from statistics import fmean, median

from bench import reference
from bench.probes import peak_mib
from verbatim import Index, Session

ADDED, SINGLE_UPDATES, STEPS = 100, 10_000, 4


def timed(action):
    started = time.perf_counter()
    return action(), time.perf_counter() - started


def pages(index: Index, messages: list[str]) -> tuple[list[list[str]], float]:
    """The first page for each message, and the median time that one took."""
    replies = [timed(lambda text=text: Session(index).say(text)) for text in messages]
    found = [[match.id for match in reply.matches] for reply, _ in replies]
    return found, median(seconds for _, seconds in replies)


def one_batch(index: Index, ids: list[str], messages: list[str]) -> None:
    rows = [index.row(id_) | {"parent_asin": f"new-{id_}"} for id_ in ids[:ADDED]]
    newer = index.updated(rows=rows, remove=ids[:1], stock={ids[1]: False}, prices={ids[2]: 19.0})
    pages(newer, messages[:2])


def one_change(index: Index, id_: str, step: int) -> Index:
    """In turn a price, a stock, and a row that is replaced."""
    changes = {"prices": {id_: 5.0 + step % 90}, "stock": {id_: True}, "rows": [index.row(id_)]}
    kind = list(changes)[step % len(changes)]
    return index.updated(**{kind: changes[kind]})


def main() -> None:
    catalog, dice = reference.parser(__doc__).parse_args().catalog, random.Random(0)
    index, opening = timed(lambda: reference.open_index(catalog))
    messages = [record.shopper.opening for record in reference.sessions("own-words", index)]
    build = opening + timed(lambda: pages(index, messages[:1]))[1]
    ids = list(index.ids)
    _, batch = timed(lambda: one_batch(index, dice.sample(ids, ADDED), messages[1:]))
    print(f"a build and its first answer: {build:.2f} s")
    print(f"one batch and two answers: {1000 * batch:.0f} ms, {batch / build:.1%} of that\n")

    pages(index, messages)  # So that no row below pays for a word's first visit.
    print("| single updates | ms each | turn, ms | peak MiB |\n" + "| --- " * 4 + "|")
    print(f"| 0 | | {1000 * pages(index, messages)[1]:.1f} | {peak_mib():.0f} |")
    for done in range(0, SINGLE_UPDATES, stride := SINGLE_UPDATES // STEPS):
        started = time.perf_counter()
        for step in range(stride):
            index = one_change(index, dice.choice(ids), step)
        each, (found, turn) = (time.perf_counter() - started) / stride, pages(index, messages)
        print(f"| {done + stride:,} | {1000 * each:.1f} | {1000 * turn:.1f} | {peak_mib():.0f} |")

    both = zip(found, pages(Index(index.rows()), messages)[0], strict=True)
    pairs = [(ours, fresh) for ours, fresh in both if fresh]
    same_first = fmean(ours[:1] == fresh[:1] for ours, fresh in pairs)
    shared = fmean(len(set(ours) & set(fresh)) / len(fresh) for ours, fresh in pairs)
    print(f"\nagainst a fresh build: {same_first:.1%} same first match, {shared:.1%} of a page")


if __name__ == "__main__":
    main()
