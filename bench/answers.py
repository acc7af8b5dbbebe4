"""How well questions about a listing are answered, on real people's questions.

By default, each question is answered with weights that were fitted without its product, which
needs numpy. `--shipped` uses the package's weights, which have seen these questions.
"""

from __future__ import annotations

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from unittest.mock import patch

from bench import questions
from bench.questions import Case
from verbatim import Index, Product, Reply, Session
from verbatim.claims import scorer
from verbatim.dialogue.answering import answers
from verbatim.dialogue.facts import Listing
from verbatim.nlg.answering import worded
from verbatim.nlg.wording import Wording
from verbatim.nlu.acts import Ask

MEASURES = ("kind", "finds", "speaks", "reversed", "not literal")
OTHER_ROWS = [
    {"parent_asin": f"other-{title}", "title": title, "price": 10.0}
    for title in ("Garden Trowel", "Wool Socks", "Desk Lamp")
]


def reply_to(case: Case, skip_reader: bool) -> Reply:
    id_, index = case.row["parent_asin"], Index([case.row, *OTHER_ROWS])
    if skip_reader:
        [row] = index.snapshot.rows_of([id_])
        [found] = answers(Ask((id_,), text=case.question), [Listing(row, None, index.snapshot)])
        return Reply(worded([found], Wording()), None, (), kind="answer", facts=tuple(found.facts))
    session = Session(index)
    session.shown([id_])
    return session.say(case.question)


def marks(case: Case, reply: Reply) -> Iterator[tuple[str, bool]]:
    """For each measure that applies to the question."""
    told = [fact for fact in reply.facts if fact.value is not None and fact.field != "title"]
    yield "kind", reply.kind == "answer"
    if case.answerable:
        yield "finds", any(case.label(each.attribute, str(each.value)) == 2 for each in told[:1])
    if case.has_no_answer:
        yield "speaks", bool(told)
    if (ours := opening(reply.message)) and (theirs := opening(case.answer or "")):
        yield "reversed", ours != theirs
    product = Product.from_row(case.row)
    prose = " ".join([*product.features, product.description])
    for fact in told:
        if fact.field in ("features", "description"):
            yield "not literal", not questions.holds(prose, str(fact.value))


def opening(text: str) -> str | None:
    found = re.match(r"(yes|no)\b", text.lower())
    return found and found[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shipped", action="store_true", help="don't cross-validate")
    parser.add_argument("--skip-reader", action="store_true", help="take each for a question")
    options = parser.parse_args()
    models = [scorer.fitted()] * questions.FOLDS
    if not options.shipped:
        from bench.fit_answers import fit

        models = list(map(fit, range(questions.FOLDS)))
    print("| set |", " | ".join(MEASURES), "|\n|" + " --- |" * (len(MEASURES) + 1))
    for name in questions.SETS:
        found = defaultdict(list)
        for case in questions.load(name):
            with patch.object(scorer, "fitted", return_value=models[case.fold]):
                for measure, mark in marks(case, reply_to(case, options.skip_reader)):
                    found[measure].append(mark)
        cells = (found[measure] for measure in MEASURES)
        shares = (f"{fmean(c):.3f} ({sum(c)} of {len(c)})" if c else "" for c in cells)
        print(f"| {name} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main()
