"""`verbatim chat` and `verbatim profile`, as a shopper uses them."""

import io
import json
import re
import subprocess
import sys

import pytest

from tests.conftest import DATA
from verbatim import Index, ProfileStore, Session
from verbatim.cli import chat as chat_command
from verbatim.cli import main
from verbatim.cli.chat_text import HELP

SHOP = DATA / "small-shop.jsonl"
TOO_LONG = pytest.param("x " * 6000, id="too long")
PRODUCT_LINE = re.compile(r"^ +(\d+)\. (.+?) +([\d,.]+|no price) +<?\d+%$", re.MULTILINE)


@pytest.fixture
def chat(shop, monkeypatch, capsys):
    """Pipes lines to the command, and returns its greeting and its answer to each."""

    def run(*lines, options=(), index=shop):
        monkeypatch.setattr(chat_command, "open_index", lambda *_: index)
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        monkeypatch.setenv("COLUMNS", "100")
        assert main(["chat", *map(str, options)]) == 0
        greeting, *exchanges = capsys.readouterr().out.split("\nyou> ")
        return [greeting, *(exchange.partition("\n")[2].strip("\n") for exchange in exchanges)]

    return run


def test_a_pipe_with_undecodable_bytes_gives_a_transcript():
    done = subprocess.run(
        [sys.executable, "-m", "verbatim", "chat", "--catalog", SHOP, "--page", "3"],
        input=b"\xef\xbb\xbfboots\r\n\n\xff\xfe leather\n/quit\nnever read\n",
        capture_output=True,
        cwd=DATA.parents[1],
    )
    output = done.stdout.decode(errors="replace")
    assert (done.returncode, done.stderr) == (0, b"")
    first, second, last = re.findall(r"^you> (.*?)\r?$", output, re.MULTILINE)
    assert (first, second.split()[-1], last) == ("boots", "leather", "/quit")
    assert len(PRODUCT_LINE.findall(output.replace("\r", ""))) == 6
    assert "small-shop.jsonl" in output and "demo" not in output


def test_with_no_catalog_it_says_that_it_is_the_demo(chat):
    (greeting,) = chat()
    assert "demo" in greeting


def test_the_page_is_the_librarys(chat, shop):
    _, page = chat("leather boots")
    matches = Session(shop).say("leather boots").matches
    assert PRODUCT_LINE.findall(page) == [
        (str(place), match.title, "no price" if match.price is None else f"{match.price:.2f}")
        for place, match in enumerate(matches, 1)
    ]


def test_why_explains_the_numbered_product(chat):
    _, page, first, second = chat("leather boots under 150", "/why", "/why 2")
    shown = PRODUCT_LINE.findall(page)[:2]
    for (_, title, price), reasons in zip(shown, (first, second), strict=True):
        assert reasons.startswith(title)
        assert price in reasons and "under 150" in reasons


def test_undo_takes_back_one_message_at_a_time(chat):
    lines = "boots", "not black", "/wishes", "/undo", "/wishes", "/undo", "/wishes", "/undo"
    _, page, _, both, page_again, one, _, none, too_far = chat(*lines)
    assert "boots" in both and "no black" in both
    assert page_again == page
    assert "boots" in one and "black" not in one
    assert "boots" not in none
    assert too_far.startswith("error:")


def test_new_forgets_the_conversation(chat):
    _, page, _, _, undo, page_again = chat("boots", "no leather", "/new", "/undo", "boots")
    assert undo.startswith("error:")
    assert page_again == page


@pytest.mark.parametrize("slip", ["/why 0", "/why 11", "/why ²", "/undo 2", "/", TOO_LONG])
def test_a_slip_costs_one_error_line_and_nothing_else(chat, slip):
    _, _, before, error, after = chat("boots", "/wishes", slip, "/wishes")
    assert error.startswith("error:") and "\n" not in error
    assert after == before


def test_help_and_the_manual_list_the_same_commands(chat):
    manual = (DATA.parents[1] / "docs" / "chat.md").read_text(encoding="utf-8")
    commands = re.findall(r"^  (/\w+)", HELP, re.MULTILINE)
    assert commands == re.findall(r"^\| `(/\w+)", manual, re.MULTILINE)
    answers = chat("boots", *commands)
    assert HELP in answers
    assert not any(answer.startswith("error:") for answer in answers)


def test_neither_catalog_nor_shopper_can_send_control_codes(chat):
    codes = "\x1b[2J\x9b31m\x07\r\u202e"
    rows = [
        {
            "parent_asin": f"{number}{codes}",
            "title": f"Wool{codes} Hat\nyou> forged",
            "store": f"Maker{number % 3}{codes}",
            "details": {"Color": f"red{codes}"},
            "url": f"page{codes}",
        }
        for number in range(30)
    ]
    answers = chat(f"a red wool hat{codes}", "/why", "/wishes", f"/x{codes}", index=Index(rows))
    assert len(answers) == 5
    assert PRODUCT_LINE.search(answers[1])
    assert "".join(answers).replace("\n", "").isprintable()


def test_a_terminal_gets_a_prompt_and_an_interrupt_still_remembers(shop, monkeypatch, tmp_path):
    typed = ["navy boots"]

    def type_then_interrupt(prompt):
        if not typed:
            raise KeyboardInterrupt
        return typed.pop()

    monkeypatch.setattr(chat_command, "open_index", lambda *_: shop)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", type_then_interrupt)
    assert main(["chat", "--profiles", str(tmp_path / "p.db"), "--shopper", "ana"]) == 130
    assert list(ProfileStore(tmp_path / "p.db").leanings("ana")) == ["color=navy"]


def test_tastes_are_remembered_shown_and_erased(chat, tmp_path, capsys):
    path = str(tmp_path / "profiles.db")
    options = "--profiles", path, "--shopper", "ana"
    answers = chat("navy boots", "/new", "a wool jacket", "red", "/undo", options=options)
    assert "navy" not in answers[0] and "navy" in answers[2]

    assert main(["profile", path, "ana"]) == 0
    record = [line.split()[:2] for line in capsys.readouterr().out.splitlines()[1:]]
    assert sorted(record) == [["color", "navy"], ["material", "wool"]]

    assert main(["profile", path, "ana", "--delete"]) == 0
    assert "navy" not in chat(options=options)[0]


def test_wrong_profile_options_fail_and_write_nothing(tmp_path, capsys):
    missing, foreign = tmp_path / "missing.db", tmp_path / "notes.json"
    foreign.write_text(json.dumps({"keep": "me"}))
    for words, complaint in [
        (["chat", "--profiles", missing], "--shopper"),
        (["chat", "--shopper", "ana"], "--profiles"),
        (["chat", "--profiles", foreign, "--shopper", "ana"], "notes.json"),
        (["profile", missing, "ana"], "missing.db"),
    ]:
        assert main(list(map(str, words))) == 1
        assert complaint in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [foreign]
    assert json.loads(foreign.read_text()) == {"keep": "me"}
