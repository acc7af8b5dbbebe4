"""Run the organizer's own evaluator, unmodified, from a checkout of the benchmark's kit."""

from __future__ import annotations

import importlib
import sys
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from verbatim.errors import VerbatimError
from verbatim.evaluation.faults import UNUSABLE, Fault, faults_in, is_usable
from verbatim.evaluation.foreign import importable
from verbatim.evaluation.loop import FOREIGN_FAILURES, Contestant, describe
from verbatim.evaluation.metrics import summaries

_EVALUATOR = "evaluator/local_evaluator.py"
_DATASET = "data/public_set.jsonl"
_CATALOGS = ("data/catalog.jsonl", "data/catalog.jsonl.gz", "catalog.jsonl", "catalog.jsonl.gz")


class Kit:
    """A checkout of the kit."""

    def __init__(self, root: Path) -> None:
        if not (root / _EVALUATOR).is_file():
            raise VerbatimError(f"{root}: not a checkout of the kit, as it has no {_EVALUATOR}")
        self._root = root

    def dataset(self) -> Path:
        """The kit's public sessions."""
        return self._root / _DATASET

    def catalog(self) -> Path:
        """The official catalog, which is downloaded separately from the kit."""
        for name in _CATALOGS:
            if (self._root / name).is_file():
                return self._root / name
        raise VerbatimError(
            f"{self._root}: no catalog here; put catalog.jsonl.gz from the kit's "
            "participant-kit release in its data folder, or name one with --catalog"
        )

    def evaluate(
        self, agent: Contestant, catalog: Path, dataset: Path, count: int | None = None
    ) -> dict[str, Any]:
        """The kit's results for `agent` on the first `count` sessions of `dataset`."""
        try:
            with importable(self._root), _in_place_of_starter(agent):
                evaluator = importlib.import_module("evaluator.local_evaluator")
                samples = evaluator.load_jsonl(dataset)[:count]
                found = dict(evaluator.evaluate(agent, samples, *evaluator.catalog_index(catalog)))
            summaries(found)  # A kit whose results have changed shape fails here, by name.
        except FOREIGN_FAILURES as error:
            raise VerbatimError(f"{self._root / _EVALUATOR} failed: {describe(error)}") from error
        return found


class Observed:
    """An agent whose latency and faults are noted, since the kit's evaluator keeps neither."""

    def __init__(self, agent: Contestant, catalog: Container[str]) -> None:
        self._agent = agent
        self._catalog = catalog
        self.milliseconds: list[float] = []
        self.faults: list[Fault] = []

    def reset(self, session_id: str, user_profile: dict[str, Any]) -> object:
        return self._agent.reset(session_id, user_profile)

    def respond(self, session_id: str, user_message: str, turn: int, top_k: int) -> object:
        started = time.perf_counter()
        try:
            reply = self._agent.respond(session_id, user_message, turn, top_k)
        except FOREIGN_FAILURES as error:
            self.faults.append(Fault(describe(error)))
            raise
        finally:
            self.milliseconds.append(1000 * (time.perf_counter() - started))
        self.faults += faults_in(reply, self._catalog) if is_usable(reply) else [Fault(UNUSABLE)]
        return reply


@contextmanager
def _in_place_of_starter(agent: Contestant) -> Iterator[None]:
    """Make the evaluator's import of `starter.agent` find `agent`, and leave no trace after."""
    earlier = _take_kit_modules()
    stand_in = sys.modules["starter.agent"] = ModuleType("starter.agent")
    vars(stand_in)["Agent"] = lambda catalog_path=None: agent
    try:
        yield
    finally:
        _take_kit_modules()
        sys.modules.update(earlier)


def _take_kit_modules() -> dict[str, ModuleType]:
    names = [n for n in sys.modules if n == "starter.agent" or n.split(".")[0] == "evaluator"]
    return {name: sys.modules.pop(name) for name in names}
