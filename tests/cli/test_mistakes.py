"""A user's mistake costs one line on stderr, whatever the command."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import DATA
from verbatim.cli import COMMANDS, main

READING = [
    "chat --catalog {}",
    "chat --wording {}",
    "mcp --wording {}",
    "inspect {}",
    "index {} -o new.index",
    "update {} shop.jsonl",
    "update shop.index {}",
    "run --catalog {}",
    "run --catalog shop.index --dataset {}",
]
WRITING = [
    "index absent.csv -o {}",
    "chat --catalog absent.csv --shopper ana --profiles {}",
    *(f"run --catalog absent.csv --{name} {{}}" for name in ("output", "report", "transcripts")),
]
UNUSABLE = ["folder", "absent/file", "shop.jsonl/file", pytest.param("x" * 300, id="too long")]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.fixture
def complaint(verbatim):
    """Run a command that must fail, and return its one line."""
    verbatim("index shop.jsonl -o shop.index")
    Path("folder").mkdir()
    Path("empty").touch()
    Path("junk.json").write_bytes(bytes(range(255, -1, -1)))

    def run(command):
        [line] = verbatim(command, status=1).splitlines()
        assert line.startswith("verbatim: ")
        return line

    return run


@pytest.mark.parametrize("path", [*UNUSABLE, "empty", "junk.json"])
def test_an_unreadable_input_is_named(complaint, path):
    for command in READING:
        assert path in complaint(command.format(path)), command


@pytest.mark.parametrize("path", UNUSABLE)
def test_an_unwritable_output_is_found_before_the_catalog_is_read(complaint, path):
    for command in WRITING:
        assert path in complaint(command.format(path)), command


@pytest.mark.parametrize(
    ("wording", "cause"),
    [
        ('{"yes": "Aye.",\n}', "wording.json:2: not valid JSON"),
        pytest.param("[" * 100_000, "wording.json", id="too deep"),
        ('["yes"]', "one JSON object"),
        ('{"aye": "Aye."}', "wording.json: the wording has no sentence called 'aye'"),
        ('{"yes": 1}', "must be text"),
        ('{"yes": "{title}"}', "no field {title}"),
    ],
)
def test_bad_wording_is_found_before_the_catalog_is_read(complaint, wording, cause):
    Path("wording.json").write_text(wording)
    assert cause in complaint("chat --catalog absent.csv --wording wording.json")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("chat --link {slug}", "--link has no field {slug}"),
        ("mcp --link {slug}", "--link has no field {slug}"),
        ("mcp --currency EUR", "needs --ucp"),
        ("chat --catalog absent.csv --profiles p.db --shopper ' '", "name"),
        ("update shop.jsonl empty", "not a saved index"),
        ("update shop.index junk.json --column id=Nr", "for tables, not JSON"),
    ],
)
def test_a_bad_option_is_named(complaint, command, cause):
    assert cause in complaint(command)


@pytest.mark.parametrize(
    "words",
    [
        *(f"{command} --unheard-of" for command in COMMANDS),
        "shop",
        "update shop.index",
        "mcp --ucp --currency euros",
        "chat --page 0",
    ],
)
def test_a_misuse_is_one_line(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(
    "source", ["import sys; sys.exit(0)", "import sys; encode = lambda texts: sys.exit(0)"]
)
def test_a_model_that_exits_is_a_failure(complaint, source):
    Path("quitter.py").write_text(source)
    for command in ("chat --catalog shop.jsonl", "index shop.jsonl -o new.index"):
        assert "exit" in complaint(f"{command} --encoder quitter:encode").lower()
    sys.modules.pop("quitter", None)


@needs_posix
@pytest.mark.parametrize("command", ["chat", "mcp", "inspect"])
@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_does_no_harm(command, closed):
    line = (
        f"{shlex.quote(sys.executable)} -m verbatim {command} --catalog tests/data/odd-rows.jsonl"
    )
    done = subprocess.run(
        f"{line} {closed}", shell=True, input=b"boots\n", capture_output=True, cwd=DATA.parents[1]
    )
    assert (done.returncode, done.stderr) == (0, b"")


@needs_posix
@pytest.mark.parametrize("command", ["chat", "mcp", "inspect"])
def test_a_reader_that_has_gone_ends_the_command_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "verbatim", command, "--catalog", DATA / "odd-rows.jsonl"],
        input=b"boots\n",
        stdout=writing,
        stderr=subprocess.PIPE,
        cwd=DATA.parents[1],
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
