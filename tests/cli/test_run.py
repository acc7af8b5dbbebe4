"""`verbatim run`, as someone at a terminal uses it."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev

import pytest

from tests.evaluation.stubs import DATA, SHOP, read_lines, write_lines
from verbatim import Agent, Config
from verbatim.catalog.demo import demo_rows
from verbatim.cli import main
from verbatim.evaluation.stress import LEVELS

ROOT = Path(__file__).resolve().parents[2]
ROWS, SESSIONS = DATA / "odd-rows.jsonl", DATA / "odd-sessions.jsonl"
ODD = ("--catalog", ROWS, "--dataset", SESSIONS, "--sessions", 12)
SMALL = ("--catalog", DATA / "small-shop.jsonl", "--sessions", 20)
RIVALS = ("verbatim", "starter")

VISITOR = """
import json, os

class First:
    "Always shows the file's first product."
    def __init__(self, catalog_path):
        print("reading", catalog_path)
        with open(catalog_path, encoding="utf-8") as file:
            self.id = json.loads(file.readline())["parent_asin"]
    def reset(self, session_id, user_profile):
        pass
    def respond(self, session_id, user_message, turn, top_k):
        return {"message": "This one?", "recommendations": [self.id]}

class Broken(First):
    def respond(self, *arguments):
        raise ValueError("no idea")

class Sloppy(First):
    def respond(self, *arguments):
        shown = [{"id": self.id}, {"parent_asin": "nowhere"}]
        return {"message": "", "ask_attribute": "colour", "recommendations": shown}

class Strange(First):
    def respond(self, *arguments):
        shown = [{"parent_asin": self.id, "score": float("nan")}]
        reply = {"message": "", "recommendations": shown}
        reply[1, 2] = reply
        return reply

class Wanderer(First):
    def reset(self, session_id, user_profile):
        os.makedirs("deeper")
        os.chdir("deeper")

class Quitter(First):
    def __init__(self, catalog_path):
        raise SystemExit(0)

class Interrupted(First):
    def respond(self, *arguments):
        raise KeyboardInterrupt
"""

# A kit with the real one's interface. Its sessions last one turn, and it signs its results.
EVALUATOR = """
import json
from starter.agent import Agent

def load_jsonl(path):
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]

def catalog_index(path):
    products = {row["parent_asin"]: row for row in load_jsonl(path)}
    return set(products), {id: row.get("categories") for id, row in products.items()}, products

def evaluate(agent, samples, ids, categories, products):
    hits = 0
    for sample in samples:
        target = sample["ground_truth"]["parent_asin"]
        agent.reset("s", {})
        opening = f"I'm looking for {' '.join(categories[target])}, but I'm still exploring."
        shown = agent.respond("s", opening, 1, 10)["recommendations"]
        hits += shown[0]["parent_asin"] == target
    rate = hits / len(samples)
    means = dict(sample_count=len(samples), hit_rate_at_10=rate, mrr=rate, mttc=11 - 10 * rate)
    return {**means, "scenario_metrics": {"browsing": means}, "signed": "the kit"}
"""


def worth(session):
    turn = session["first_hit_turn"]
    return 0.5 + 0.3 * session["reciprocal_rank"] + 0.02 * (11 - turn) if turn else 0


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder, and return its stdout and its stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        try:
            found = main(["run", *map(str, words)])
        except SystemExit as stop:
            found = stop.code
        printed = capsys.readouterr()
        assert found == status, printed.err
        return printed

    return run


@pytest.fixture
def visitor(tmp_path):
    (tmp_path / "visitor.py").write_text(VISITOR)
    yield
    sys.modules.pop("visitor", None)


@pytest.fixture
def kit(tmp_path):
    root = tmp_path / "kit"
    for folder in ("evaluator", "starter", "data"):
        (root / folder).mkdir(parents=True)
    (root / "evaluator" / "local_evaluator.py").write_text(EVALUATOR)
    (root / "starter" / "agent.py").write_text("raise ImportError('the starter was imported')")
    catalog = "\n".join(map(json.dumps, SHOP.values()))
    (root / "data" / "catalog.jsonl.gz").write_bytes(gzip.compress(catalog.encode()))
    record = {"sample_id": "a", "scenario_type": "browsing", "ground_truth": SHOP["BOOT"]}
    write_lines(root / "data" / "public_set.jsonl", [record])
    return root


def test_without_arguments_it_plays_200_sessions_and_says_that_this_is_the_demo(run, monkeypatch):
    monkeypatch.setattr("verbatim.cli.options.demo_rows", lambda _: demo_rows(300))
    out, err = run()
    assert "built-in demo, 300 generated products" in out
    assert re.search(r"^overall +200 +1\.0000 .* 0\.9\d+$", out, re.MULTILINE)
    assert re.search(r"^boundary +10 ", out, re.MULTILINE)
    assert re.search(r"median [\d.]+ ms, p95 [\d.]+ ms, p99 [\d.]+ ms", out)
    assert err == ""


def test_the_results_file_has_the_kits_keys_and_the_json_agrees_with_it(run, tmp_path):
    printed = json.loads(run(*ODD, "--output", "results.json", "--json").out)
    written = json.loads(Path("results.json").read_text())
    assert list(written) == list(json.loads((DATA / "odd-results.json").read_text()))
    assert written["sample_count"] == 12
    assert written.items() <= printed.items()
    assert [path.name for path in tmp_path.iterdir()] == ["results.json"]


def test_stress_scores_every_level_beside_the_baseline_and_reports_it(run):
    out = run(*ODD, "--stress", "--report", "report.html").out
    for level in LEVELS:
        assert re.search(rf"^{level} .*\d ± [\d.]+ +[\d.]+ ± [\d.]+$", out, re.MULTILINE)
    page = Path("report.html").read_text(encoding="utf-8")
    assert "Score under stress" in page
    assert "<dt>candidates</dt>" in page


def test_the_starter_is_its_own_baseline(run):
    levels = json.loads(run(*ODD, "--agent", "starter", "--stress", "--json").out)["levels"]
    assert 0 < levels["clean"]["score"]["mean"] == levels["clean"]["baseline"]["mean"]


def test_the_agents_options_reach_it_and_are_stated(run, monkeypatch):
    configs = []

    def spy(index, config):
        configs.append(config)
        return Agent(index, config)

    monkeypatch.setattr("verbatim.cli.run_agents.Agent", spy)
    run(*ODD)
    out = run(*ODD, "--prior", "uniform", "--without", "provenance", "--without", "words").out
    ablated = Config.contest(prior="uniform", without={"provenance", "words"})
    assert configs == [Config.contest(), ablated]
    assert "verbatim, without provenance, without words, uniform prior" in out


def test_the_draw_follows_its_seed_and_its_kind_of_targets(run):
    def target(*options):
        shop = ("--catalog", DATA / "small-shop.jsonl", "--agent", "starter")
        return json.loads(run(*shop, "--transcript", 1, "--json", *options).out)["target"]

    assert target() == target("--seed", 0, "--targets", "popular")
    assert len({target(), target("--seed", 1), target("--targets", "uniform")}) == 3


def test_a_transcript_is_chosen_by_id_or_by_position(run):
    out = run(*ODD, "--transcript", "odd_001").out
    assert "customer    I'm looking for Dresses Casual, but I'm still exploring." in out
    assert "<- target" in out
    assert run(*ODD, "--transcript", 2).out == out
    turns = json.loads(run(*ODD, "--transcript", 2, "--level", "plain", "--json").out)["turns"]
    assert "dresses casual" in turns[0]["customer"]


def test_catalog_text_cannot_steer_the_terminal(run, tmp_path):
    row = {"parent_asin": "A", "title": "Hat\x1b[2J\u202e\ud83d", "features": ["Bell\x07"]}
    out = run("--catalog", write_lines(tmp_path / "hat.jsonl", [row]), "--transcript", 1).out
    assert "Hat [2J" in out
    assert out.replace("\n", "").isprintable()


def test_progress_is_shown_on_a_terminal_and_then_erased(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = run(*ODD).err
    assert "session 1 of 12" in err
    assert err.split("\r")[-2].isspace()


@pytest.mark.usefixtures("visitor")
class TestSomeoneElsesAgent:
    def test_it_gets_an_official_file_as_it_is_and_cannot_print_into_the_json(self, run):
        out, err = run(*ODD, "--agent", "visitor:First", "--json")
        assert json.loads(out)["sessions"][0]["first_hit_turn"] == 1
        assert err == f"reading {ROWS}\n"

    def test_it_gets_any_other_catalog_as_a_temporary_official_file(self, run):
        Path("rows.jsonl.gz").write_bytes(gzip.compress(ROWS.read_bytes()))
        err = run("--catalog", "rows.jsonl.gz", "--agent", "visitor:First").err
        given = Path(err.removeprefix("reading ").strip())
        assert given.name == "catalog.jsonl"
        assert not given.exists()

    def test_its_exceptions_score_nothing_and_are_reported(self, run):
        out, err = run(*ODD, "--agent", "visitor:Broken", "--json")
        assert json.loads(out)["recommended_technical_score"] == 0
        assert "120 x ValueError: no idea" in err

    @pytest.mark.parametrize("option", ["--agent", "--against"])
    def test_each_breach_of_the_contract_is_reported_with_its_count(self, run, option):
        out, err = run(*ODD, option, "visitor:Sloppy", "--json", "--report", "report.html")
        printed = json.loads(out)
        assert list(printed.get("against", printed)["agent_errors"].values()) == [120] * 3
        assert "faults of visitor:Sloppy" in err
        for cause in ("ask_attribute.*'colour'", "no 'parent_asin'.*'id'", "unknown.*'nowhere'"):
            assert re.search(f"120 x .*{cause}", err)
        assert "Faults of visitor:Sloppy: 360" in Path("report.html").read_text(encoding="utf-8")

    def test_whatever_it_replies_the_transcripts_are_strict_json(self, run):
        run(*ODD, "--agent", "visitor:Strange", "--transcripts", "all.jsonl")
        first = json.loads(
            Path("all.jsonl").read_text().splitlines()[0], parse_constant=pytest.fail
        )
        assert first["turns"][0]["agent"]["recommendations"][0]["score"] == "nan"

    def test_one_that_cannot_start_ends_the_run_before_the_other_plays(self, run):
        agents = ("--agent", "visitor:Interrupted", "--against", "visitor:Quitter")
        assert "visitor:Quitter failed to start: SystemExit" in run(*ODD, *agents, status=1).err

    def test_the_results_go_where_they_were_asked_for_wherever_it_moves(self, run, tmp_path):
        run(*ODD, "--agent", "visitor:Wanderer", "--output", "results.json")
        assert (tmp_path / "results.json").exists()

    def test_its_faults_are_reported_under_the_kits_evaluator_too(self, run, kit):
        evaluator = kit / "evaluator" / "local_evaluator.py"
        evaluator.write_text(EVALUATOR.replace('shown[0]["parent_asin"]', "shown[0]"))
        assert "1 x ask_attribute is not" in run("--kit", kit, "--agent", "visitor:Sloppy").err

    def test_an_interrupted_run_leaves_the_old_results_alone(self, run):
        Path("results.json").write_text("old")
        err = run(
            *ODD, "--agent", "visitor:Interrupted", "--output", "results.json", status=130
        ).err
        assert err.endswith("verbatim: interrupted\n")
        assert Path("results.json").read_text() == "old"


class TestAgainst:
    def test_the_difference_is_that_of_the_two_agents_played_alone(self, run):
        ours, theirs = (json.loads(run(*ODD, "--agent", name, "--json").out) for name in RIVALS)
        printed = json.loads(run(*ODD, "--against", "starter", "--json").out)
        against = printed["against"]
        assert printed["sessions"] == ours["sessions"]
        assert against["results"]["sessions"] == theirs["sessions"]
        gaps = [
            worth(a) - worth(b) for a, b in zip(ours["sessions"], theirs["sessions"], strict=True)
        ]
        paired = {"mean": fmean(gaps), "margin": 1.96 * stdev(gaps) / 12**0.5}
        assert against["overall"]["difference"] == pytest.approx(paired, abs=1e-4)
        assert against["overall"]["won"] == sum(gap > 0 for gap in gaps)
        assert against["most_different"][0]["difference"] == pytest.approx(max(gaps))
        assert list(against["scenarios"]) == list(ours["scenario_metrics"])

    def test_the_table_names_both_and_has_an_interval_for_each_scenario(self, run):
        out = run(*ODD, "--agent", "starter", "--against", "verbatim").out
        assert re.search(r"^scenario +starter +verbatim +difference", out, re.MULTILINE)
        rows = re.findall(r"^(\w+) .* [-+][\d.]+ ± [\d.]+ ", out, re.MULTILINE)
        assert rows == ["boundary", "browsing", "buying", "intent_override", "overall"]

    def test_the_agents_options_leave_its_rival_alone(self, run):
        def lead(*options):
            out = run(*SMALL, "--customer", "own-words", "--against", "verbatim", *options).out
            return json.loads(out)["against"]["overall"]["difference"]["mean"]

        assert lead("--json") == 0
        assert lead("--json", "--without", "words", "--without", "facets") < 0

    def test_the_rival_is_the_baseline_at_every_level(self, run):
        levels = json.loads(run(*ODD, "--against", "verbatim", "--stress", "--json").out)["levels"]
        assert [found["lead"]["mean"] for found in levels.values()] == [0] * len(LEVELS)

    def test_one_session_is_shown_as_each_played_it(self, run):
        out = run(*ODD, "--against", "starter", "--transcript", 1).out
        assert tuple(re.findall(r"played by (\w+)", out)) == RIVALS


def test_transcripts_hold_each_agents_sessions_and_the_latency_of_each_turn(run):
    out = run(*SMALL, "--against", "starter", "--transcripts", "all.jsonl", "--json").out
    printed, lines = json.loads(out), read_lines("all.jsonl")
    assert [line["agent"] for line in lines] == ["verbatim"] * 20 + ["starter"] * 20
    assert [line["score"] for line in lines[:20]] == pytest.approx(
        list(map(worth, printed["sessions"]))
    )
    times = [turn["latency_ms"] for line in lines[:20] for turn in line["turns"]]
    assert max(times) == printed["latency_ms"]["maximum"]
    assert lines[0]["target"] in lines[0]["turns"][-1]["shown"]


def test_the_customer_can_be_chosen_for_drawn_sessions_and_for_a_dataset(run):
    def opening(*options):
        out = run(*options, "--transcript", 1, "--json").out
        return json.loads(out)["turns"][0]["customer"]

    shopper = {"opening": "hello", "facts": [], "shrug": "no"}
    write_lines(Path("own.jsonl"), [{**read_lines(SESSIONS)[0], "shopper": shopper}])
    own, generated = ("--catalog", ROWS, "--dataset", "own.jsonl"), ("--customer", "own-words")
    assert opening(*own, "--customer", "scripted") == opening(*ODD)
    assert (
        len({opening(*own), opening(*own, *generated), opening(*own, *generated, "--seed", 1)}) == 3
    )
    assert opening(*SMALL, *generated) == opening(*SMALL, *generated) != opening(*SMALL)
    assert "own-words, generated" in run(*SMALL, *generated, "--output", "results.json").out
    assert json.loads(Path("results.json").read_text())["sample_count"] == 20


class TestTheKit:
    def test_its_evaluator_plays_our_agent_on_its_data_and_its_results_are_kept(self, run, kit):
        out = run("--kit", kit, "--output", "results.json").out
        assert re.search(r"^overall +1 +1\.0000 ", out, re.MULTILINE)
        assert json.loads(Path("results.json").read_text())["signed"] == "the kit"
        assert not {"evaluator", "starter.agent"} & set(sys.modules)

    def test_a_missing_catalog_is_explained(self, run, kit):
        (kit / "data" / "catalog.jsonl.gz").unlink()
        assert "participant-kit release" in run("--kit", kit, status=1).err

    def test_a_failing_evaluator_is_named(self, run, kit):
        (kit / "evaluator" / "local_evaluator.py").write_text("")
        assert "local_evaluator.py failed: AttributeError" in run("--kit", kit, status=1).err


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        (("--catalog", "absent.jsonl"), 1, "absent.jsonl"),
        (("--catalog", "broken.jsonl"), 1, "broken.jsonl:3: "),
        (("--catalog", "repeated.jsonl"), 1, "repeated.jsonl:3: "),
        (
            ("--catalog", "two.jsonl", "--dataset", SESSIONS),
            1,
            "odd-sessions.jsonl:9: the target 'ODD02' is not",
        ),
        (("--catalog", ROWS, "--dataset", "absent.jsonl"), 1, "absent.jsonl: No such file"),
        ((*ODD, "--agent", "absent:Agent"), 1, "cannot load the agent absent:Agent"),
        ((*ODD, "--agent", "json:loads"), 1, "failed to start: JSONDecodeError"),
        ((*ODD, "--agent", "pathlib:Path"), 1, "has no reset method"),
        ((*ODD, "--agent", "starter", "--prior", "uniform"), 1, "--prior cannot be used with"),
        ((*ODD, "--seed", 0), 1, "--seed cannot be used with --dataset"),
        ((*ODD, "--against", "absent:Agent"), 1, "cannot load the agent"),
        (("--catalog", ROWS, "--sessions", 10**30), 1, "at most 1,000,000 sessions"),
        (("--transcripts", "results.json"), 1, "already uses that file"),
        (("--kit", ".", "--against", "starter"), 1, "--against cannot be used with --kit"),
        (("--kit", "."), 1, "not a checkout of the kit"),
        (("--column", "title=Name"), 1, "--column needs --catalog"),
        (("--column", "title"), 2, "expected FIELD=NAME"),
        (("--sessions", 0), 2, "1 or more"),
        (("--agent", "mine"), 2, "module:Class"),
    ],
)
def test_bad_input_gives_one_line_and_no_results_file(run, words, status, complaint):
    two = read_lines(ROWS)[:2]
    write_lines(Path("repeated.jsonl"), [*two, two[0]])
    Path("broken.jsonl").write_text(write_lines(Path("two.jsonl"), two).read_text() + "{oops\n")
    out, err = run(*words, "--output", "results.json", status=status)
    assert re.fullmatch(f"verbatim: .*{complaint}.*\n", err)
    assert out == ""
    assert not Path("results.json").exists()


def test_an_unknown_session_is_refused_with_the_choices(run):
    assert (
        "such as odd_000, or a position from 1 to 12" in run(*ODD, "--transcript", 13, status=1).err
    )


@pytest.mark.parametrize(
    ("output", "complaint"),
    [("absent/out.json", "No such file"), (".", "it is a folder"), ("shop.jsonl", "already uses")],
)
@pytest.mark.parametrize("option", ["--output", "--report", "--transcripts"])
def test_an_unwritable_output_is_refused_before_the_catalog_is_read(run, option, output, complaint):
    err = run("--catalog", "shop.jsonl", option, output, status=1).err
    assert re.fullmatch(f"verbatim: cannot write {output}: .*{complaint}.*\n", err)


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and named pipes")
def test_a_link_or_a_pipe_is_written_through_and_not_replaced(run):
    Path("link.html").symlink_to("report.html")
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        run(*ODD, "--output", "pipe", "--report", "link.html")
        assert json.load(pipe)["sample_count"] == 12
    assert Path("report.html").read_bytes().startswith(b"<!doctype html>")


@pytest.mark.skipif(os.name != "posix", reason="closed pipes behave differently elsewhere")
@pytest.mark.parametrize("command", [["verbatim.run"], ["verbatim", "run"]])
def test_both_module_entry_points_stop_quietly_when_the_reader_has_gone(command):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", *command, *map(str, ODD)]
    with os.fdopen(writer) as stdout:
        finished = subprocess.run(words, cwd=ROOT, stdout=stdout, stderr=subprocess.PIPE)
    assert (finished.returncode, finished.stderr) == (141, b"")


def test_the_manual_mentions_every_option_and_level(run):
    options = set(re.findall(r"--[a-z-]+[a-z]", run("--help").out)) - {"--help"}
    manual = (ROOT / "docs" / "running.md").read_text(encoding="utf-8")
    assert [name for name in [*options, *LEVELS] if f"`{name}" not in manual] == []
