"""`verbatim chat` and `verbatim profile`, as a shopper uses them."""

import io
import json
import re
import subprocess
import sys

import pytest

from tests.conftest import DATA
from tests.tees import LINK, TEES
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


def test_a_match_shows_its_variant_its_sale_and_its_link(chat):
    _, page, why = chat("a blue tee in size M", "/why", index=Index(TEES), options=("--link", LINK))
    assert PRODUCT_LINE.findall(page)[0] == ("1", "Fell T-Shirt", "25.00")
    for shown in (page, why):
        assert "Color: Blue, Size: M; on sale, was 30.00\n" in shown
        assert "https://shop.example/fell-tee?v=fell-bm" in shown


def test_what_is_sold_out_is_shown_on_request_and_marked(chat):
    _, usual = chat("a lantern", index=Index(TEES))
    _, everything = chat("a lantern", index=Index(TEES), options=["--show-sold-out"])
    assert "Scree Lantern" not in [title for _, title, _ in PRODUCT_LINE.findall(usual)]
    assert re.search(r"Scree Lantern .*%\n +sold out$", everything, re.MULTILINE)
    assert re.search(r"Crag Lantern .*%\n +on sale, was 15.00$", everything, re.MULTILINE)


def test_an_answer_does_not_repeat_the_page(chat):
    _, _, answer = chat("a t-shirt", "how heavy is the Tarn?", index=Index(TEES))
    assert "120 g" in answer and not PRODUCT_LINE.search(answer)


def test_a_comparison_is_a_table_under_the_page_s_numbers(chat):
    _, page, answer = chat("a cotton t-shirt", "compare the first two", index=Index(TEES))
    table = [re.split(r"  +", line.strip()) for line in answer.splitlines()]
    assert [f"{place}. {title}" for place, title, _ in PRODUCT_LINE.findall(page)] in table
    assert ["weight", "150 g", "120 g"] in table
    assert ["rating", "4.5", "?"] in table


def test_a_wide_comparison_is_split_to_fit(chat):
    _, page, answer = chat("boots", "compare them all")
    assert max(map(len, answer.splitlines())) <= 100
    for place, _, price in PRODUCT_LINE.findall(page):
        assert f" {place}. " in answer and price in answer


def test_choices_are_listed_until_they_are_undone(chat):
    lines = "a t-shirt", "I'll take the Tarn", "L", "/chosen", "/undo", "/chosen"
    _, _, asked, taken, listed, _, undone = chat(*lines, index=Index(TEES))
    assert "Chosen" not in asked and taken.endswith(listed)
    assert listed.split()[3:] == [
        *("-", "Tarn", "T-Shirt", "40.00", "Color:", "Green,", "Size:", "L"),
        "https://tarn.example/tee",
    ]
    assert "Tarn" not in undone


def test_a_long_link_stays_whole_in_a_sentence(chat):
    link = f"https://shop.example/{'long-' * 30}"
    *_, taken = chat("a lantern", "I'll take the Crag", index=Index(TEES), options=("--link", link))
    assert taken.count(link) == 2


def test_a_shop_can_bring_its_own_wording(chat, tmp_path):
    (path := tmp_path / "wording.json").write_text(
        '{"handoff": "Grüß Gott."}', encoding="utf-8-sig"
    )
    assert chat("what is your return policy?", options=("--wording", path))[1] == "Grüß Gott."


def test_a_page_may_be_of_any_size(chat):
    _, page = chat("a t-shirt", index=Index(TEES), options=("--page", 10**30))
    assert len(PRODUCT_LINE.findall(page)) == 2


def test_only_what_a_storefront_needs_is_built(chat):
    index = Index(TEES)
    chat("a lantern", index=index)
    assert "provenance" not in index.snapshot.tables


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
            "variants": [{"options": {f"Cut{codes}": f"{number}{codes}"}}],
        }
        for number in range(30)
    ]
    lines = f"a red wool hat{codes}", "/why", "/wishes", f"/x{codes}", "compare the first two"
    answers = chat(*lines, "tell me more about #1", "I'll take #1", "/chosen", index=Index(rows))
    assert len(answers) == 9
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


def test_a_standing_exclusion_is_remembered_and_shown(chat, tmp_path, capsys):
    path = str(tmp_path / "profiles.db")
    options = "--profiles", path, "--shopper", "ana"
    chat("I never wear leather", options=options)
    greeting, page, wishes = chat("boots", "/wishes", options=options)
    assert "Remembered: never material leather" in greeting
    assert PRODUCT_LINE.search(page) and "Leather" not in page
    assert re.search("no leather +lasting", wishes)
    assert main(["profile", path, "ana"]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["material", "leather", "never", "0"]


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
