"""`verbatim run`: play benchmark sessions against an agent, and print its score."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace

from verbatim import Index
from verbatim.cli.options import describe_catalog
from verbatim.cli.output import check_outputs, write_output
from verbatim.cli.run_agents import Lineup
from verbatim.cli.run_options import DRAWN_SESSIONS, OURS, OWN_WORDS, add_arguments, check_conflicts
from verbatim.cli.run_scorecard import Scorecard
from verbatim.cli.run_transcript import Transcript
from verbatim.cli.terminal import progress
from verbatim.errors import VerbatimError
from verbatim.evaluation import metrics
from verbatim.evaluation.faults import tally
from verbatim.evaluation.kit import Kit, Observed
from verbatim.evaluation.loop import Contestant, Outcome, play
from verbatim.evaluation.records import Record, draw_records, read_records
from verbatim.evaluation.report import render_report
from verbatim.evaluation.run import STARTER, Levels, Run, Setting
from verbatim.evaluation.shoppers import in_own_words
from verbatim.evaluation.stress import LEVELS
from verbatim.evaluation.transcripts import json_lines

__all__ = ["add_arguments", "execute"]


def execute(arguments: argparse.Namespace) -> None:
    """Check the options, play, write the files, and only then print."""
    check_conflicts(arguments)
    kit = Kit(arguments.kit) if arguments.kit else None
    if kit:
        arguments.catalog = arguments.catalog or kit.catalog()
        arguments.dataset = arguments.dataset or kit.dataset()
    inputs = [arguments.catalog, arguments.dataset, *arguments.vocabulary]
    check_outputs([arguments.output, arguments.report, arguments.transcripts], inputs)

    # Whatever someone else's agent or evaluator prints must not get into our JSON.
    with ExitStack() as cleanup, redirect_stdout(sys.stderr):
        arena = _Arena(arguments, Lineup(arguments, cleanup))
        played = arena.play_in(kit) if kit else arena.play()
    view: Scorecard | Transcript
    if isinstance(played, Run):
        if arguments.report:
            write_output(arguments.report, render_report(played, arena.index))
        if arguments.transcripts:
            write_output(arguments.transcripts, json_lines(played))
        view = Transcript(played, arena.index) if arguments.transcript else Scorecard.of(played)
    else:
        view = played
    if isinstance(view, Scorecard) and arguments.output:
        write_output(arguments.output, json.dumps(view.results, indent=2) + "\n")
    print(json.dumps(view.as_json(), indent=2) if arguments.json else view.as_text())
    sys.stdout.flush()  # The faults come last, even when both streams go to one file.
    view.warn_of_faults()


class _Arena:
    """The sessions that the options ask for, and the two loops that can play them."""

    def __init__(self, arguments: argparse.Namespace, lineup: Lineup) -> None:
        self._arguments = arguments
        self._lineup = lineup
        self._levels = list(LEVELS) if arguments.stress else [arguments.level or "clean"]
        self.index = lineup.index
        records, sessions = _choose_records(arguments, self.index)
        if arguments.transcript is not None:
            records = [_find(records, arguments.transcript)]
        self._records, customer = _choose_customer(arguments, records, self.index)
        if arguments.level:
            sessions += f", at stress level {arguments.level}"
        catalog = describe_catalog(arguments, self.index)
        agent = lineup.describe_agent()
        self._setting = Setting(agent, catalog, sessions, arguments.against, customer)
        if OURS in (arguments.agent, arguments.against) and not self._is_scripted():
            with progress("finishing the index"):
                self.index.warm()  # Or one turn's latency would include building the rest.

    def play(self) -> Run:
        """Play in our own loop: the agent, and the baseline if anything is compared with it."""
        arguments, setting = self._arguments, self._setting
        compared = arguments.against or arguments.report or arguments.stress
        is_own_baseline = arguments.agent == STARTER and not arguments.against
        # Both start before either plays, so that one that can't start wastes no run.
        baseline = self._lineup.baseline() if compared and not is_own_baseline else None
        played = self._play(self._lineup.agent(), setting.agent)
        if baseline is not None:
            return Run(setting, played, self._play(baseline, setting.baseline))
        return Run(setting, played, played if compared else {})

    def play_in(self, kit: Kit) -> Scorecard:
        """Let the kit's evaluator play every session."""
        agent = Observed(self._lineup.agent(), self.index)
        with progress("running the kit's evaluator"):
            catalog, arguments = self._lineup.official_catalog, self._arguments
            results = kit.evaluate(agent, catalog, arguments.dataset, arguments.sessions)
        sessions = f"{self._setting.sessions}, played by the kit's evaluator"
        latency = metrics.Latency.of(agent.milliseconds or [0.0])
        setting = self._setting._replace(sessions=sessions)
        return Scorecard(setting, results, latency, tally(agent.faults))

    def _is_scripted(self) -> bool:
        reworded = any(record.card or record.shopper for record in self._records)
        return self._levels == ["clean"] and not reworded and not self._arguments.without

    def _play(self, agent: Contestant, name: str) -> Levels:
        arguments = self._arguments
        explain = any((arguments.report, arguments.transcripts, arguments.transcript))
        played: dict[str, list[Outcome]] = {level: [] for level in self._levels}
        with progress(f"playing {name}") as update:
            for level, outcomes in played.items():
                for number, record in enumerate(self._records, 1):
                    update(f"{level}, session {number:,} of {len(self._records):,}")
                    outcomes.append(play(agent, record, self.index, LEVELS[level], explain=explain))
        return played


def _choose_records(arguments: argparse.Namespace, index: Index) -> tuple[list[Record], str]:
    if arguments.dataset:
        records = read_records(arguments.dataset, index)[: arguments.sessions]
        return records, f"{len(records):,} from {arguments.dataset}"
    count = arguments.sessions or DRAWN_SESSIONS
    seed, targets = arguments.seed or 0, arguments.targets or "popular"
    with progress("drawing sessions"):
        records = draw_records(index.rows(), count, seed=seed, popular=targets == "popular")
    return records, f"{count:,} drawn with {targets} targets, seed {seed}"


def _choose_customer(
    arguments: argparse.Namespace, records: list[Record], index: Index
) -> tuple[list[Record], str | None]:
    if arguments.customer == OWN_WORDS:
        seed = arguments.seed or 0
        with progress("generating the customers"):
            records = in_own_words(records, index, seed=seed)
        return records, f"{OWN_WORDS}, generated with seed {seed}"
    if arguments.customer:
        records = [replace(record, shopper=None) for record in records]
    return records, arguments.customer


def _find(records: Sequence[Record], session: str) -> Record:
    by_name = {str(position): record for position, record in enumerate(records, 1)}
    by_name |= {record.sample_id: record for record in records}
    if session not in by_name:
        raise VerbatimError(
            f"no session {session!r}: give a sample id such as {records[0].sample_id}, "
            f"or a position from 1 to {len(records)} (to write a file, use --transcripts)"
        )
    return by_name[session]
