"""What `verbatim chat` shows. All text from a catalog or a shopper is made safe here."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence

from verbatim import Match, Reply, Wish
from verbatim.cli.terminal import safe, shortened, table

HELP = """\
Say what you want in your own words. You can change your mind ("make that white"), rule
things out ("no wool"), answer a question by number ("the second one") or ask for others.
  /why [n]  how product n (default: 1) stands to each wish
  /wishes   what has been understood so far
  /undo     take back your last message
  /new      start again
  /help     show this
  /quit     leave"""

_NARROWEST, _WIDEST = 50, 100
_ROOM_BESIDE_TITLE = 24
_LONGEST_WISH = 40


def greeting(leanings: Iterable[str]) -> str:
    invitation = "What are you looking for? (/help lists the commands)"
    liked = ", ".join(leaning.replace("=", " ", 1) for leaning in leanings)
    return f"{_paragraph(f'Remembered: {liked}.')}\n{invitation}" if liked else invitation


def page(reply: Reply) -> str:
    """The reply's sentence, then its products, numbered, with prices and probabilities."""
    room, digits = _width() - _ROOM_BESIDE_TITLE, len(str(len(reply.matches)))
    rows = [
        (f"{place:{digits}}. {shortened(_name(match), room)}", _price(match), _chance(match))
        for place, match in enumerate(reply.matches, 1)
    ]
    return f"{_paragraph(reply.message)}\n{_indented(rows, labels=1)}".rstrip()


def reasons(match: Match) -> str:
    """How a product stands to each wish, and the words of its listing that say so."""
    heading = f"{_name(match)} (id {match.id}, {_price(match)}, {_chance(match)} likely)"
    rows = [
        (
            each.status,
            shortened(each.wish, _LONGEST_WISH),
            shortened(f"{each.field}: {each.words}", _width() // 2) if each.field else "",
        )
        for each in match.evidence
    ]
    details = _indented(rows or [("Its listing speaks to none of your wishes.",)], labels=3)
    return "\n".join(filter(None, (_paragraph(heading), details, safe(match.url or ""))))


def ledger(wishes: Sequence[Wish]) -> str:
    rows = [
        (wish.attribute, shortened(wish.label, _LONGEST_WISH), "firm" if wish.firm else "soft")
        for wish in wishes
    ]
    return _indented(rows, labels=3) or "No wishes yet."


def _name(match: Match) -> str:
    return " ".join(safe(match.title).split()) or match.id


def _price(match: Match) -> str:
    return "no price" if match.price is None else f"{match.price:,.2f}"


def _chance(match: Match) -> str:
    return "<1%" if match.probability < 0.01 else f"{match.probability:.0%}"


def _paragraph(text: str) -> str:
    return textwrap.fill(safe(text), _width(), break_on_hyphens=False)


def _indented(rows: Sequence[Sequence[str]], labels: int) -> str:
    return textwrap.indent(table(rows, labels=labels), "  ")


def _width() -> int:
    return min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, _NARROWEST), _WIDEST)
