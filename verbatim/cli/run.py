"""`verbatim run`: play benchmark sessions against an agent, and print its score."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, redirect_stdout
from functools import cached_property
from pathlib import Path

from verbatim import Agent, Config, Index
from verbatim.cli.model_options import MODELS, model_settings
from verbatim.cli.options import describe_catalog, open_index
from verbatim.cli.output import check_outputs, write_output
from verbatim.cli.run_options import DRAWN_SESSIONS, OURS, STARTER, add_arguments, check_conflicts
from verbatim.cli.run_text import Scorecard, Transcript, warn_of_errors
from verbatim.cli.terminal import progress
from verbatim.errors import VerbatimError
from verbatim.evaluation import foreign, metrics
from verbatim.evaluation.baseline import Starter
from verbatim.evaluation.kit import Kit, Observed
from verbatim.evaluation.loop import Contestant, Outcome, play
from verbatim.evaluation.records import Record, draw_records, read_records
from verbatim.evaluation.report import render_report
from verbatim.evaluation.run import Run, Setting
from verbatim.evaluation.stress import LEVELS

__all__ = ["add_arguments", "execute"]


def execute(arguments: argparse.Namespace) -> None:
    """Check the options, play, write the files, and only then print."""
    check_conflicts(arguments)
    kit = Kit(arguments.kit) if arguments.kit else None
    if kit:
        arguments.catalog = arguments.catalog or kit.catalog()
        arguments.dataset = arguments.dataset or kit.dataset()
    inputs = [arguments.catalog, arguments.dataset, *arguments.vocabulary]
    check_outputs([arguments.output, arguments.report], inputs)

    # Whatever someone else's agent or evaluator prints must not get into our JSON.
    with ExitStack() as cleanup, redirect_stdout(sys.stderr):
        arena = _Arena(arguments, cleanup)
        view: Scorecard | Transcript
        if arguments.transcript is not None:
            view = arena.transcript(arguments.transcript)
        else:
            view = arena.scorecard_from(kit) if kit else arena.scorecard()
            if arguments.output:
                write_output(arguments.output, json.dumps(view.results, indent=2) + "\n")
    if arguments.json:
        # A transcript holds the agent's replies, which may hold anything.
        print(json.dumps(view.as_json(), indent=2, default=str, skipkeys=True))
    else:
        print(view.as_text())
    warn_of_errors(view.errors)


class _Arena:
    """The catalog, sessions and agent that the options ask for, and the ways to play them."""

    def __init__(self, arguments: argparse.Namespace, cleanup: ExitStack) -> None:
        self._arguments = arguments
        self._cleanup = cleanup
        self._levels = list(LEVELS) if arguments.stress else [arguments.level or "clean"]
        self._index = open_index(arguments)
        self._records, sessions = self._choose_records()
        if arguments.level:
            sessions += f", at stress level {arguments.level}"
        catalog = describe_catalog(arguments, self._index)
        self._setting = Setting(_describe_agent(arguments), catalog, sessions)

    def scorecard(self) -> Scorecard:
        """Play every session in our own loop, and write the report if one is wanted."""
        report = self._arguments.report
        played = self._play(self._start_agent(), "playing", explain=bool(report))
        baseline = self._play_baseline(played) if report or self._arguments.stress else {}
        run = Run(self._setting, played, baseline)
        if report:
            write_output(report, render_report(run, self._index))
        return Scorecard(
            self._setting,
            metrics.results(run.outcomes),
            metrics.latency(run.outcomes),
            run.errors,
            run.comparisons(),
        )

    def scorecard_from(self, kit: Kit) -> Scorecard:
        """Let the kit's evaluator play every session."""
        agent = Observed(self._start_agent())
        with progress("running the kit's evaluator"):
            results = kit.evaluate(
                agent, self._official_catalog, self._arguments.dataset, self._arguments.sessions
            )
        sessions = f"{self._setting.sessions}, played by the kit's evaluator"
        latency = metrics.Latency.of(agent.milliseconds or [0.0])
        return Scorecard(self._setting._replace(sessions=sessions), results, latency, agent.errors)

    def transcript(self, session: str) -> Transcript:
        """Play only the session with this sample id or position."""
        record = _find(self._records, session)
        level = LEVELS[self._levels[0]]
        outcome = play(self._start_agent(), record, self._index, level, explain=True)
        return Transcript(self._setting, outcome, self._index)

    def _choose_records(self) -> tuple[list[Record], str]:
        arguments = self._arguments
        if arguments.dataset:
            records = read_records(arguments.dataset, self._index)[: arguments.sessions]
            return records, f"{len(records):,} from {arguments.dataset}"
        count = arguments.sessions or DRAWN_SESSIONS
        seed, targets = arguments.seed or 0, arguments.targets or "popular"
        with progress("drawing sessions"):
            rows = self._index.rows()
            records = draw_records(rows, count, seed=seed, popular=targets == "popular")
        return records, f"{count:,} drawn with {targets} targets, seed {seed}"

    def _start_agent(self) -> Contestant:
        name = self._arguments.agent
        with progress(f"starting {name}"):
            if name == OURS:
                if not self._is_scripted():
                    self._index.warm()  # Or one turn's latency would include building the rest.
                return Agent(self._index, _config(self._arguments, self._index))
            if name == STARTER:
                return self._cleanup.enter_context(closing(Starter(self._index.rows())))
            # `python -m` finds modules in the current folder; the console script should too.
            self._cleanup.enter_context(foreign.importable(Path.cwd()))
            return foreign.start_agent(foreign.agent_class(name), self._official_catalog, name)

    def _is_scripted(self) -> bool:
        reworded = any(record.card or record.shopper for record in self._records)
        return self._levels == ["clean"] and not reworded and not self._arguments.without

    @cached_property
    def _official_catalog(self) -> Path:
        path: Path | None = self._arguments.catalog
        altered = self._arguments.column or self._arguments.skip_bad_rows
        if path and not altered and foreign.is_official(path, self._index):
            return path
        return self._cleanup.enter_context(foreign.temporary_catalog(self._index.rows()))

    def _play_baseline(self, played: dict[str, list[Outcome]]) -> dict[str, list[Outcome]]:
        if self._arguments.agent == STARTER:
            return played
        with progress("starting the baseline"):
            starter = Starter(self._index.rows(), memoise=True)
        with closing(starter):
            return self._play(starter, "playing the baseline", explain=False)

    def _play(self, agent: Contestant, task: str, *, explain: bool) -> dict[str, list[Outcome]]:
        played: dict[str, list[Outcome]] = {level: [] for level in self._levels}
        with progress(task) as update:
            for level, outcomes in played.items():
                for number, record in enumerate(self._records, 1):
                    update(f"{level}, session {number:,} of {len(self._records):,}")
                    outcomes.append(
                        play(agent, record, self._index, LEVELS[level], explain=explain)
                    )
        return played


def _config(arguments: argparse.Namespace, index: Index) -> Config:
    return Config.contest(
        without=frozenset(arguments.without or ()),
        prior=arguments.prior or "popularity",
        **model_settings(arguments, index),
    )


def _describe_agent(arguments: argparse.Namespace) -> str:
    parts = [arguments.agent, *(f"without {layer}" for layer in arguments.without or ())]
    parts += [f"{model} {name}" for model in MODELS if (name := getattr(arguments, model))]
    return ", ".join([*parts, f"{arguments.prior} prior"] if arguments.prior else parts)


def _find(records: Sequence[Record], session: str) -> Record:
    by_name = {str(position): record for position, record in enumerate(records, 1)}
    by_name |= {record.sample_id: record for record in records}
    if session not in by_name:
        raise VerbatimError(
            f"no session {session!r}: give a sample id such as {records[0].sample_id}, "
            f"or a position from 1 to {len(records)}"
        )
    return by_name[session]
