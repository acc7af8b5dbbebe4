"""The examples in the README and the manual, run as they are written."""

import csv
import io
import re
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import verbatim
from verbatim.cli import main
from verbatim.text.vocabulary_files import SECTIONS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_REAL_MODEL = ("sentence_transformers", "model.encode")


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def write_table(path, header, shop):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([row["parent_asin"], row["title"], row["price"]] for row in shop.rows())
        csv.writer(file).writerows([header, *rows])


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, shop, tmp_path, monkeypatch):
    examples = [b for b in blocks(page, "python") if not any(n in b for n in NEEDS_A_REAL_MODEL)]
    if not examples:
        pytest.skip("needs sentence-transformers")
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "products.csv", ["id", "title", "price"], shop)
    write_table(tmp_path / "stock.csv", ["Nr", "Ware", "price"], shop)
    names = {"Index": verbatim.Index}
    for example in examples:
        exec(example, names)
    if "reply" in names:
        reply = names["reply"]
        assert reply["recommendations"] if isinstance(reply, dict) else reply.matches


def test_the_readmes_transcript_is_what_chat_prints(monkeypatch, capsys):
    [transcript] = blocks(ROOT / "README.md", "console")
    command, _, printed = transcript.partition("\n")
    said = re.findall(r"^you> (.*)$", printed, re.MULTILINE)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(said).encode())))
    assert main(command.split()[2:]) == 0
    assert capsys.readouterr().out.split() == printed.split()


def test_the_vocabulary_example_loads(tmp_path):
    [example] = blocks(ROOT / "docs" / "vocabulary.md", "text")
    (tmp_path / "shop.txt").write_text(example, encoding="utf-8")
    rows = [{"parent_asin": "a", "title": "Petrol gilet"}, {"parent_asin": "b", "title": "Red hat"}]
    index = verbatim.Index(rows, vocabulary=[tmp_path / "shop.txt"])
    assert [match.id for match in verbatim.Session(index).say("a blue jacket").matches] == ["a"]


def test_every_flag_and_vocabulary_section_is_in_the_manual(capsys):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for command in ("chat", "mcp", "profile", "run", "index", "update", "inspect"):
        with suppress(SystemExit):
            main([command, "--help"])
    flags = set(re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE))
    assert "--skip-unknown-ids" in flags
    assert [flag for flag in flags if not re.search(rf"{flag}(?![a-z-])", manual)] == []
    assert [name for name in SECTIONS if f"`[{name}]`" not in manual] == []


def test_every_public_name_and_setting_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    names = [*verbatim.__all__, *verbatim.Config.__dataclass_fields__]
    assert [name for name in names if f"`{name}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
