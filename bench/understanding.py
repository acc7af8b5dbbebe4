"""How often a message is read rightly: held-out corpus lines, visits, and real people's turns."""

from __future__ import annotations

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

from bench import corpus
from bench.corpus.variation import Variation
from bench.reference import BANDS, ROOT, SHARED, open_index
from tests.judging import records, visit_faults
from verbatim import Session
from verbatim.nlu.model import parser
from verbatim.nlu.model.features import OUTSIDE
from verbatim.text.tokens import words

SHOPPERS = SHARED / "shoppers"
OF_THE_JUDGE = ("allergy", "true-yes-or-no", "finds-the-answer")

Outcome = tuple[str, bool, str]
"""A measure, whether one case of it went well, and what happened."""


def held_out() -> Iterator[Outcome]:
    training, examples = corpus.split()
    variation = Variation(training, Random(1))
    for example in examples:
        features = variation.features(example)
        chances = parser.intents(features, {})
        doing = parser.likely(chances)
        is_right, told = doing[0] in example.intents, f"{example.text}: {doing}"
        yield "likeliest intent", is_right, told
        band = min(int(chances[doing[0]] * BANDS), BANDS - 1) / BANDS
        yield f"likeliest intent, at a confidence from {band:.1f}", is_right, ""
        roles = parser.tagged(features, doing, {}).roles
        for token, right, found in zip(example.tokens, example.roles, roles, strict=True):
            told = f"{example.text}: {token.text} is {right}, not {found}"
            if right != OUTSIDE and token.text.isalnum():
                yield "roles: recall", found == right, told
            if found != OUTSIDE:
                yield "roles: precision", found == right, told * (right == OUTSIDE)
            if found in parser.REFUSING:
                yield "refusals: precision", right in (*parser.REFUSING, "drop"), ""


def visits() -> Iterator[Outcome]:
    index = open_index(SHOPPERS / "visits" / "store.jsonl")
    for visit in records(SHOPPERS / "visits" / "visits.jsonl"):
        faults = visit_faults(index, visit)
        group = "allergies and answers" if visit["topic"] in OF_THE_JUDGE else "the others"
        yield f"visits: {group}", not faults, f"[{visit['topic']}] {' | '.join(faults)}"


def turns() -> Iterator[Outcome]:
    index = open_index(ROOT / "tests" / "data" / "general-store.jsonl")
    first = Session(index)
    first.say("headphones")
    for turn in records(SHOPPERS / "human-turns.jsonl") + records(SHOPPERS / "bot-turns.jsonl"):
        kind = Session.from_dict(index, first.to_dict()).say(turn["text"]).kind
        yield _group(turn), kind in turn["kind"], f"{turn['text']}: {kind}"


def _group(turn: dict) -> str:
    kinds = turn["kind"]
    if turn["source"] == "HINT3":
        return f"HINT3: {'requests' if 'results' in kinds else 'errands'}"
    if turn["source"] != "CLINC150":
        return f"real shoppers: {'searches' if 'results' in kinds else 'others'}"
    if len(kinds) == 1:
        return f"CLINC150: {'greetings' if 'chat' in kinds else 'orders'}"
    return f"CLINC150: {'off topic' if turn['intent'] == 'oos' else 'about the assistant'}"


def spans() -> Iterator[Outcome]:
    index = open_index(SHARED / "judged" / "esci" / "catalog.jsonl.gz")
    with gzip.open(SHOPPERS / "query-spans.jsonl.gz", "rt", encoding="utf-8") as lines:
        queries = list(map(json.loads, lines))
    for query in queries:
        cores = [span["text"] for span in query["spans"] if span["type"] == "core_product_type"]
        if not cores:
            continue
        session = Session(index)
        session.say(query["query"])
        types = [wish for wish in session.wishes if wish.attribute == "category" and wish.wanted]
        core = set(words(" ".join(cores)))
        right = [not core.isdisjoint(words(f"{wish.value} {wish.said}")) for wish in types]
        yield "the thing wanted: recall", any(right), f"{query['query']}: {types and types[0].said}"
        yield from (("the thing wanted: precision", each, "") for each in right)


SETS = {each.__name__.replace("_", "-"): each for each in (held_out, visits, turns, spans)}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--set", choices=SETS, action="append", help="default: all")
    options.add_argument("--faults", action="store_true", help="show what went wrong")
    arguments = options.parse_args()
    measures = defaultdict(list)
    for name in arguments.set or SETS:
        for measure, is_right, told in SETS[name]():
            measures[measure].append(is_right)
            if arguments.faults and told and not is_right:
                print(f"{measure}: {told}")
    print("| measure | right | of | share |\n" + "| --- " * 4 + "|")
    for measure, found in sorted(measures.items()):
        print(f"| {measure} | {sum(found):,} | {len(found):,} | {fmean(found):.3f} |")


if __name__ == "__main__":
    main()
