"""Start-up, memory and per-turn latency, beside the starter baseline and `bm25s` if installed.

Each measurement runs in a new process, so caches start cold and first visits are counted. The
modules are compiled beforehand, as installing them would.
"""

from __future__ import annotations

import argparse
import compileall
import gzip
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.probes import is_scripted
from bench.reference import ROOT
from verbatim import Index
from verbatim.catalog.demo import demo_rows
from verbatim.evaluation.foreign import is_official
from verbatim.evaluation.records import Record, draw_records
from verbatim.evaluation.shoppers import in_own_words

PROBES = {
    "floor": "json.loads of every row",
    "starter": "starter baseline",
    "bm25s": "bm25s",
    "search": "search",
    "scripted": "scripted",
    "own_words": "own words",
    "warm_own_words": "own words, after warm()",
    "storefront": "storefront",
    "saved_scripted": "scripted, saved index",
    "saved_own_words": "own words, saved index",
    "saved_storefront": "storefront, saved index",
}
RIVALS = ("floor", "starter", "bm25s")
IMPORTS = "from time import perf_counter as t; at = t(); from verbatim import {}; print(t() - at)"
COLUMNS = {
    "start_s": "first answer, s", "floors": "floors", "peak_mib": "peak MiB", "turns": "turns",
    "median": "median ms", "p95": "p95", "p99": "p99", "maximum": "max",
}  # fmt: skip
MISSPELT = (
    "\na 10,000-character message of misspelt words: {ms:.0f} ms, {starter_turns:.1f} starter "
    "turns, a reply of {reply_length:,.0f} characters"
)
DRAWN_SESSIONS, DRAWN_SHOPPERS = 2000, 400


def prepare(arguments: argparse.Namespace, folder: Path) -> dict[str, str | None]:
    """The catalog as plain JSON Lines, its saved index, and both kinds of session."""
    catalog, saved = folder / "catalog.jsonl", folder / "catalog.index"
    scripted, shoppers = arguments.scripted, arguments.shoppers
    if arguments.catalog is None:
        write_lines(catalog, demo_rows(arguments.rows))
    index = Index.open(arguments.catalog or catalog)
    if arguments.catalog and arguments.catalog.name.endswith(".jsonl.gz"):
        with gzip.open(arguments.catalog) as packed, catalog.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    elif arguments.catalog and is_official(arguments.catalog, index):
        catalog = arguments.catalog
    elif arguments.catalog:
        write_lines(catalog, index.rows())
    index.save(saved)
    if scripted is None:
        drawn = draw_records(index.rows(), DRAWN_SESSIONS)
        scripted = write_lines(folder / "scripted.jsonl", map(as_json, drawn))
    if shoppers is None and arguments.catalog is None:
        made = in_own_words(draw_records(index.rows(), DRAWN_SHOPPERS, popular=False), index)
        shoppers = write_lines(folder / "shoppers.jsonl", map(as_json, made))
    files = {"catalog": catalog, "saved": saved, "scripted": scripted, "shoppers": shoppers}
    return {name: path and str(path.resolve()) for name, path in files.items()}


def as_json(record: Record) -> dict[str, object]:
    shopper = record.shopper
    return {
        "sample_id": record.sample_id,
        "scenario_type": record.scenario,
        "ground_truth": {"parent_asin": record.target},
        "shopper": shopper
        and {**shopper._asdict(), "facts": [fact._asdict() for fact in shopper.facts]},
    }


def write_lines(path: Path, rows) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def measure(probe: str, files: dict[str, str | None]) -> dict[str, float]:
    figures = python("-m", "bench.probes", probe, json.dumps(files))
    if probe in PROBES and probe not in RIVALS:
        figures["start_s"] += python(
            "-c", IMPORTS.format("Session" if "storefront" in probe else "Agent")
        )
    return figures


def python(*arguments: str):
    command = [sys.executable, *arguments]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)


def table(results: dict[str, dict[str, float]]) -> str:
    lines = [f"| | {' | '.join(COLUMNS.values())} |", "| --- " * (len(COLUMNS) + 1) + "|"]
    for probe, figures in results.items():
        cells = (f"{float(f'{figures[c]:.3g}'):g}" if c in figures else "" for c in COLUMNS)
        lines.append(f"| {PROBES[probe]} | {' | '.join(cells)} |")
    return "\n".join(lines)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--catalog", type=Path, help="any catalog (default: the demo)")
    parser.add_argument("--rows", type=int, default=50_000, help="the size of the demo")
    parser.add_argument("--scripted", type=Path, help="scripted sessions (default: drawn)")
    parser.add_argument("--shoppers", type=Path, help="own-words sessions (the demo has its own)")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of these")
    parser.add_argument("--only", choices=PROBES, action="append", help="measure just these")
    parser.add_argument("--soak", action="store_true", help="also play 100,000 sessions in a row")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        files = prepare(arguments, Path(folder))
        compileall.compile_dir(ROOT / "verbatim", quiet=1)
        probes = [
            probe
            for probe in dict.fromkeys(["floor", *(arguments.only or PROBES)])
            if files["shoppers"] or probe == "floor" or is_scripted(probe)
            if probe != "bm25s" or importlib.util.find_spec("bm25s")
        ]
        # Interleaved, so that a slow spell of the machine falls on every probe alike.
        runs = [{probe: measure(probe, files) for probe in probes} for _ in range(arguments.runs)]
        slips = [measure("misspelt", files) for _ in runs] if "starter" in probes else []
        soak = measure("soak", files) if arguments.soak else None
    results = {
        probe: {name: median(run[probe][name] for run in runs) for name in runs[0][probe]}
        for probe in probes
    }
    for figures in results.values():
        figures["floors"] = figures["start_s"] / results["floor"]["start_s"]
    setting = {
        "machine": f"{processor()}, {os.cpu_count()} cores, {platform.system()}",
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "catalog": arguments.catalog.name
        if arguments.catalog
        else f"demo, {arguments.rows:,} rows",
        "runs": arguments.runs,
    }
    print("\n".join(f"{name}: {value}" for name, value in setting.items()), end="\n\n")
    print(table(results))
    misspelt = {name: median(run[name] for run in slips) for name in slips[0]} if slips else {}
    if misspelt:
        misspelt["starter_turns"] = misspelt["ms"] / results["starter"]["median"]
        print(MISSPELT.format(**misspelt))
    if soak:
        print("\npeak MiB by sessions played:", ", ".join(f"{n}: {m:.0f}" for n, m in soak.items()))
    if arguments.json:
        report = {**setting, "results": results, "misspelt": misspelt, "soak": soak}
        arguments.json.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
