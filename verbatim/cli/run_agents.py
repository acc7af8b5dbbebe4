"""Start the agents that `verbatim run` is asked to play."""

from __future__ import annotations

import argparse
import os
from contextlib import ExitStack, closing
from pathlib import Path

from verbatim import Agent, Config, Index
from verbatim.cli.model_options import MODELS, model_settings
from verbatim.cli.options import open_index, reading_flags
from verbatim.cli.run_options import OURS
from verbatim.cli.terminal import progress
from verbatim.evaluation import foreign
from verbatim.evaluation.baseline import Starter
from verbatim.evaluation.loop import Contestant
from verbatim.evaluation.run import STARTER
from verbatim.lazy import lazy


class Lineup:
    """The catalog, and the agents that can be started on it. `cleanup` releases them."""

    def __init__(self, arguments: argparse.Namespace, cleanup: ExitStack) -> None:
        self._arguments = arguments
        self._cleanup = cleanup
        self._folder = Path.cwd()
        cleanup.callback(os.chdir, self._folder)  # An agent may move to its own.
        self.index = open_index(arguments)

    def describe_agent(self) -> str:
        """The name of `--agent`, with the options that alter it."""
        arguments = self._arguments
        parts = [arguments.agent, *(f"without {layer}" for layer in arguments.without or ())]
        parts += [f"{model} {name}" for model in MODELS if (name := getattr(arguments, model))]
        return ", ".join([*parts, f"{arguments.prior} prior"] if arguments.prior else parts)

    def agent(self) -> Contestant:
        """The agent of `--agent`, which the options for layers, prior and models apply to."""
        return self._start(self._arguments.agent, _config(self._arguments, self.index))

    def baseline(self) -> Contestant:
        """The agent of `--against` with its default settings, or else the starter."""
        if self._arguments.against:
            return self._start(self._arguments.against, Config.contest())
        with progress("starting the baseline"):
            return self._starter(memoise=True)  # Nobody sees its latency.

    @lazy
    def official_catalog(self) -> Path:
        """The catalog as plain JSON Lines in the official schema."""
        path: Path | None = self._arguments.catalog
        altered = reading_flags(self._arguments) or self._arguments.skip_bad_rows
        if path and not altered and foreign.is_official(path, self.index):
            return path.absolute()
        return self._cleanup.enter_context(foreign.temporary_catalog(self.index.rows()))

    def _start(self, name: str, config: Config) -> Contestant:
        with progress(f"starting {name}"):
            if name == OURS:
                return Agent(self.index, config)
            if name == STARTER:
                return self._starter(memoise=False)
            catalog = self.official_catalog
            # `python -m` finds modules in the current folder; the console script should too.
            self._cleanup.enter_context(foreign.importable(self._folder))
            return foreign.start_agent(foreign.agent_class(name), catalog, name)

    def _starter(self, *, memoise: bool) -> Starter:
        return self._cleanup.enter_context(closing(Starter(self.index.rows(), memoise=memoise)))


def _config(arguments: argparse.Namespace, index: Index) -> Config:
    return Config.contest(
        without=frozenset(arguments.without or ()),
        prior=arguments.prior or "popularity",
        **model_settings(arguments, index),
    )
