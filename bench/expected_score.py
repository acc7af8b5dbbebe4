"""The exact expected score against the scripted customer: every row, in every scenario."""

from __future__ import annotations

from dataclasses import replace

from bench import reference
from verbatim import Agent, Index
from verbatim.evaluation.loop import play
from verbatim.evaluation.records import Override, Record
from verbatim.script.card import card_of
from verbatim.script.messages import OVERRIDE_TURNS

SHARES = {"buying": 0.4, "browsing": 0.4, "boundary": 0.05}
OVERRIDE_SHARE = 0.15


def expected_score(agent: Agent, index: Index, row: dict) -> float:
    record = Record("expected", "intent_override", str(row["parent_asin"]).strip())
    card = card_of(row)
    plays = [(share, replace(record, scenario=name)) for name, share in SHARES.items()]
    for turn in OVERRIDE_TURNS:
        override = Override(turn, old_value=card.soft[-1], new_value=card.hard[0])
        plays.append((OVERRIDE_SHARE / len(OVERRIDE_TURNS), replace(record, override=override)))
    return sum(share * play(agent, session, index).score for share, session in plays)


def main() -> None:
    index = Index.open(reference.parser(__doc__).parse_args().catalog)
    agent = Agent(index)
    scores = [expected_score(agent, index, row) for row in index.rows()]
    counts = index.snapshot.rating_counts
    popular = sum(map(float.__mul__, scores, map(float, counts))) / (sum(counts) or 1)
    print(f"{len(index):,} rows")
    print(f"weighted by rating_number  {popular:.5f}")
    print(f"unweighted                 {sum(scores) / len(scores):.5f}")


if __name__ == "__main__":
    main()
