"""What the choice of question, the learner and variety are worth, on own-words shoppers."""

from __future__ import annotations

import random
from collections.abc import Callable
from statistics import fmean

from bench import reference
from bench.reference import pages, play_all, written
from verbatim import Agent, Config, Index, QuestionLearner
from verbatim.evaluation.loop import play
from verbatim.evaluation.metrics import paired_interval, score_interval
from verbatim.evaluation.records import Record
from verbatim.script.card import ATTRIBUTES

SPECIFIC = [attribute for attribute in ATTRIBUTES if attribute != "other"]
COMMONEST_FIRST = [
    "feature", "material", "style", "size", "budget", "use_case", "category", "color", "brand",
]  # fmt: skip


class InOrder:
    """The same agent, allowed only the next question of an order on each turn."""

    def __init__(self, index: Index, order: Callable[[], list[str]]) -> None:
        self.agent, self.order = Agent(index), order

    def reset(self, session_id: str, user_profile: dict) -> None:
        self.questions = self.order()
        self.agent.reset(session_id, user_profile)

    def respond(self, session_id: str, message: str, turn: int, top_k: int) -> dict:
        question = self.questions[(turn - 1) % len(self.questions)]
        self.agent.config = Config.contest(never_ask=set(ATTRIBUTES) - {question})
        return self.agent.respond(session_id, message, turn, top_k)


def questions(index: Index, records: list[Record]) -> None:
    dice, learner = random.Random(0), QuestionLearner()
    orders = {
        "fixed, the contract's order": lambda: SPECIFIC,
        "fixed, most often answered first": lambda: COMMONEST_FIRST,
        "random": lambda: dice.sample(SPECIFIC, len(SPECIFIC)),
    }
    ours = play_all(index, records, never_ask={"other"})
    runs = {"information gain": ours}
    runs["information gain, learning as it goes"] = play_all(
        index, records, never_ask={"other"}, learner=learner
    )
    for name, order in orders.items():
        agent = InOrder(index, order)
        runs[name] = [play(agent, record, index) for record in records]
    print("| questions | score | against information gain |\n| --- | --- | --- |")
    for name, outcomes in runs.items():
        difference = "" if outcomes is ours else written(paired_interval(outcomes, ours), "+")
        print(f"| {name} | {score_interval(outcomes).mean:.4f} | {difference} |")


def variety(index: Index, records: list[Record]) -> None:
    print("\n| variety | brands a page | titles a page | on the first page | within three |")
    print("| --- " * 5 + "|")
    for strength in (0.0, Config().variety, 2 * Config().variety):
        talks = [pages(index, record, Config(variety=strength)) for record in records]
        full = [page for talk in talks for page in talk if len(page) == 10]
        brands = fmean(len({match.brand for match in page}) for page in full)
        titles = fmean(len({match.title for match in page}) for page in full)
        found = [
            [any(match.id == record.target for match in page) for page in talk]
            for record, talk in zip(records, talks, strict=True)
        ]
        first, ever = fmean(hits[0] for hits in found), fmean(map(any, found))
        print(f"| {strength:g} | {brands:.2f} | {titles:.2f} | {first:.3f} | {ever:.3f} |")


def main() -> None:
    index = reference.open_index(reference.parser(__doc__).parse_args().catalog)
    records = reference.sessions("own-words", index)
    questions(index, records)
    variety(index, records)


if __name__ == "__main__":
    main()
