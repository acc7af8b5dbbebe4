"""The options of `verbatim run`, and which of them can't go together."""

from __future__ import annotations

import argparse
from pathlib import Path

from verbatim.cli.model_options import MODELS, add_model_options
from verbatim.cli.options import add_catalog_options, positive
from verbatim.config import LAYERS
from verbatim.errors import VerbatimError
from verbatim.evaluation.run import STARTER
from verbatim.evaluation.stress import LEVELS

OURS = "verbatim"
OWN_WORDS = "own-words"
DRAWN_SESSIONS = 200

_CONFLICTS = {
    "kit": (
        "stress", "level", "report", "transcript", "transcripts",
        "seed", "targets", "against", "customer",
    ),
    "transcript": ("stress", "report", "output"),
    "dataset": ("seed", "targets"),
    "stress": ("level",),
}  # fmt: skip
_ONLY_FOR_OURS = ("without", "prior", "vocabulary", "encoder_name", *MODELS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add every option of the command."""
    add_catalog_options(parser)

    add = parser.add_argument_group("sessions").add_argument
    add(
        "--dataset",
        type=Path,
        metavar="FILE",
        help="session records as JSON Lines (default: draw sessions from the catalog)",
    )
    add(
        "--sessions",
        type=positive,
        metavar="N",
        help=f"how many to draw (default: {DRAWN_SESSIONS}), or to take from the dataset's start",
    )
    add("--seed", type=int, metavar="N", help="seeds the draw and the customer (default: 0)")
    add(
        "--targets",
        choices=("popular", "uniform"),
        help="draw targets in proportion to their ratings (the default), or evenly",
    )
    add(
        "--customer",
        choices=("scripted", OWN_WORDS),
        help="one who quotes the listing, or a generated one who doesn't "
        "(default: scripted, unless a record has its own shopper)",
    )
    add("--stress", action="store_true", help="play every stress level, beside the baseline")
    add("--level", choices=list(LEVELS), help="play this one stress level")
    add("--kit", type=Path, metavar="DIR", help="use the evaluator in this checkout of the kit")

    add = parser.add_argument_group("agent").add_argument
    add(
        "--agent",
        type=_agent_name,
        default=OURS,
        metavar="NAME",
        help=f"{OURS} (the default), {STARTER} (the baseline), or anyone's module:Class",
    )
    add(
        "--against",
        type=_agent_name,
        metavar="NAME",
        help="play this agent on the same sessions too, and print the paired difference",
    )
    add(
        "--without",
        choices=LAYERS,
        action="append",
        metavar="LAYER",
        help=f"switch off a layer of evidence (repeatable): {', '.join(LAYERS)}",
    )
    add(
        "--prior",
        choices=("popularity", "uniform"),
        help="what to believe before the customer speaks (default: popularity)",
    )

    add_model_options(parser)

    add = parser.add_argument_group("output").add_argument
    add("--output", type=Path, metavar="FILE", help="write the benchmark's results file")
    add("--report", type=Path, metavar="FILE", help="write a self-contained HTML report")
    add(
        "--transcripts",
        type=Path,
        metavar="FILE",
        help="write every session as a line of JSON, with each turn's latency",
    )
    add("--json", action="store_true", help="print JSON instead of text")
    add(
        "--transcript",
        metavar="SESSION",
        help="play one session and print it: a sample id, or a position counted from 1",
    )


def check_conflicts(arguments: argparse.Namespace) -> None:
    """Refuse an option that would otherwise be ignored in silence."""
    given = {
        name
        for name, value in vars(arguments).items()
        if value is not None and value is not False and value != []
    }
    if arguments.customer == OWN_WORDS and not arguments.kit:
        given.discard("seed")  # It still decides what the customer says.
    if arguments.against == OURS:
        given.discard("vocabulary")  # It belongs to the index, which the two agents share.
    for option, others in _CONFLICTS.items():
        for other in others:
            if {option, other} <= given:
                raise VerbatimError(f"--{other} cannot be used with --{option}")
    for option in _ONLY_FOR_OURS:
        if option in given and arguments.agent != OURS:
            flag = option.replace("_", "-")
            raise VerbatimError(f"--{flag} cannot be used with --agent {arguments.agent}")


def _agent_name(text: str) -> str:
    module, _, name = text.partition(":")
    if text not in (OURS, STARTER) and not (module and name):
        raise argparse.ArgumentTypeError(
            f"expected {OURS}, {STARTER} or module:Class, not {text!r}"
        )
    return text
