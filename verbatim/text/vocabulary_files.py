"""The format of a vocabulary file, which `docs/vocabulary.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from verbatim.errors import VerbatimError

CONCEPT_SECTIONS = ("use_case", "feature", "style", "material", "color", "category", "wearer")
_WORD_SECTIONS = (
    "whole", "function", "chatter", "known", "problems", "accessories", "homonyms", "trailers",
    "generic", "opaque",
)  # fmt: skip
_ARROW_SECTIONS = (
    "related", "cues", "amounts", "fields", "relatives", "sizes", "conflicts",
    "units", "measures", "adjectives", "sources", "lookalikes", "lacking", "conditions", "stances",
    "weaves", "signs", "deals", "dates", "countries", "needs", "compounds",
)  # fmt: skip
SECTIONS = (
    *CONCEPT_SECTIONS, *_WORD_SECTIONS, *_ARROW_SECTIONS, "spellings", "synonyms", "allergens",
)  # fmt: skip


def read_checked(path: Path) -> str:
    """A user's file. A fault in it is an error that names its line."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise VerbatimError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise VerbatimError(f"{path}: a vocabulary file must be UTF-8") from error
    for number, section, line in entries(text):
        if fault := _fault(section, line):
            raise VerbatimError(f"{path}:{number}: {fault}")
    return text


def entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that says something, after its number and its section. Headers are included."""
    section = ""
    for number, raw in enumerate(text.lower().split("\n"), 1):
        if line := raw.partition("#")[0].strip():
            section = line.strip("[] ") if line[0] == "[" else section
            yield number, section, line


def items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def _fault(section: str, line: str) -> str | None:
    if line[0] == "[":
        known = section in SECTIONS
        return None if known else f"unknown section {line}; the sections are {', '.join(SECTIONS)}"
    if not section:
        return "an entry must follow a section header such as [related]"
    if section in _ARROW_SECTIONS and not all(side.strip(" ,") for side in line.partition("->")):
        return f"an entry of [{section}] has the form 'phrase, phrase -> meaning'"
    if section == "units" and not all(map(_is_unit, items(line.partition("->")[2]))):
        return "a unit means a dimension and a factor above 0, as in 'inch -> length 25.4'"
    if section == "adjectives" and items(line.partition("->")[2])[1:] not in (["up"], ["down"]):
        return "an adjective means a measure and 'up' or 'down', as in 'heavy -> weight, up'"
    return None if line[0].isalnum() else "an entry must start with a word"


def _is_unit(meaning: str) -> bool:
    dimension, _, factor = meaning.rpartition(" ")
    return bool(dimension) and factor.replace(".", "", 1).isdecimal() and 0 < float(factor) < 1e18
