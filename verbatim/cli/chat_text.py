"""What `verbatim chat` shows. All text from a catalog or a shopper is made safe here."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Mapping, Sequence

from verbatim import Fact, Index, Match, Reply, Session, Wish
from verbatim.catalog.availability import WAITS
from verbatim.catalog.currencies import decimals_of
from verbatim.cli.terminal import safe, shortened, table
from verbatim.dialogue.basket import totals

HELP = """\
Say what you want in your own words. You can change your mind ("make that white"), rule
things out ("no wool"), answer a question by number ("option 2") or ask for others.
You can ask about the page ("how heavy is #2?", "compare the first two", "cheapest first")
and fill a basket ("two of the first one", "make that three", "remove it"). Nothing is ordered.
  /why [n]  how product n (default: 1) stands to each wish
  /wishes   what has been understood so far
  /chosen   what you have chosen, and the total
  /undo     take back your last message
  /new      start again
  /help     show this
  /quit     leave"""

_NARROWEST, _WIDEST = 50, 100
_ROOM_BESIDE_TITLE = 24
_LONGEST_WISH = 40
_LONGEST_ATTRIBUTE, _NARROWEST_COLUMN = 20, 12


def greeting(leanings: Mapping[str, float]) -> str:
    tastes = ", ".join(
        "never " * (strength < 0) + leaning.removeprefix("word=").replace("=", " ", 1)
        for leaning, strength in leanings.items()
    )
    invitation = "What are you looking for? (/help lists the commands)"
    return _lines(tastes and _paragraph(f"Remembered: {tastes}."), invitation)


def answer(reply: Reply, session: Session, before: Reply | None = None) -> str:
    """The reply's sentence, and what goes with its kind. Only results repeat the page."""
    shown = ""
    has_moved_on = before and [m.id for m in before.matches] != [m.id for m in reply.matches]
    if reply.kind == "results" or has_moved_on:
        shown = _page(reply.matches, session.index)
    elif reply.kind == "comparison" and reply.facts:
        shown = _comparison(reply.facts, reply.matches, session.index)
    elif reply.kind == "choice" and session.chosen and not reply.question:
        shown = chosen(session)
    return _lines(_paragraph(reply.message), shown)


def chosen(session: Session) -> str:
    if not (picks := session.chosen):
        return "Nothing has been chosen yet."
    room = _width() - _ROOM_BESIDE_TITLE
    rows = [
        (f"- {_times(pick)}{shortened(_name(pick), room)}", _price(pick, session.index))
        for pick in picks
    ]
    return _lines(
        "Chosen so far:", _with_offers(rows, picks, session.index), _total(picks, session.index)
    )


def _total(picks: Sequence[Match], index: Index) -> str:
    """Of what has a price and can still be bought. One item's is its own price."""
    items = [(pick, index.product(pick.id)) for pick in picks]
    sums = totals(
        (pick.price, product.currency, pick.quantity)
        for pick, product in items
        if (pick.variant or product).available is not False
    )
    amounts = " + ".join(_amount(total, currency) for currency, total in sums.items())
    return f"Total: {amounts}" if amounts and sum(pick.quantity for pick in picks) > 1 else ""


def _times(pick: Match) -> str:
    return f"{pick.quantity} x " if pick.quantity > 1 else ""


def reasons(match: Match, index: Index) -> str:
    """How a product stands to each wish, and the words of its listing that say so."""
    heading = f"{_name(match)} (id {match.id}, {_price(match, index)}, {_chance(match)} likely)"
    rows = [
        (
            each.status,
            shortened(each.wish, _LONGEST_WISH),
            shortened(f"{each.field}: {each.words}", _width() // 2) if each.field else "",
        )
        for each in match.evidence
    ]
    details = _indented(rows or [("Its listing speaks to none of your wishes.",)], labels=3)
    return _lines(_paragraph(heading), details, *_offer(match, index))


def ledger(wishes: Sequence[Wish]) -> str:
    rows = [(w.attribute, shortened(w.label, _LONGEST_WISH), _stance(w)) for w in wishes]
    return _indented(rows, labels=3) or "No wishes yet."


def _page(matches: Sequence[Match], index: Index) -> str:
    room, digits = _width() - _ROOM_BESIDE_TITLE, len(str(len(matches)))
    rows = [
        (f"{place:{digits}}. {shortened(_name(match), room)}", _price(match, index), _chance(match))
        for place, match in enumerate(matches, 1)
    ]
    return _with_offers(rows, matches, index, margin=digits + len(". "))


def _with_offers(
    rows: Sequence[Sequence[str]], matches: Sequence[Match], index: Index, margin: int = 2
) -> str:
    lines = []
    for line, match in zip(_indented(rows, labels=1).splitlines(), matches, strict=True):
        lines += [line, *(f"  {' ' * margin}{each}" for each in _offer(match, index))]
    return _lines(*lines)


def _offer(match: Match, index: Index) -> list[str]:
    """Which variant the price is for, whether it is reduced or sold out, and where to buy it."""
    offer = match.variant or index.product(match.id)
    options = match.variant.options.items() if match.variant else ()
    named = ", ".join(f"{name}: {value}" for name, value in options)
    notes = [shortened(named, _width() - _ROOM_BESIDE_TITLE)]
    notes += [f"on sale, was {offer.regular_price:,.2f}"] if offer.regular_price else []
    notes += ["sold out"] * (offer.available is False)
    notes += [f"on {offer.availability}"] * (offer.availability in WAITS)
    return [safe(line) for line in ("; ".join(filter(None, notes)), match.url) if line]


def _comparison(facts: Sequence[Fact], page: Sequence[Match], index: Index) -> str:
    """A column for each product, in as many tables as the terminal's width calls for."""
    cells = {(fact.attribute, fact.id): _value(fact) for fact in facts}
    attributes, ids = (list(dict.fromkeys(keys)) for keys in zip(*cells, strict=True))
    places = {match.id: f"{place}. " for place, match in enumerate(page, 1)}
    headings = [places.get(id_, "") + (index.product(id_).title or id_) for id_ in ids]
    rows = [headings, *([cells.get((name, id_), "?") for id_ in ids] for name in attributes)]
    labels = ["", *(shortened(name, _LONGEST_ATTRIBUTE) for name in attributes)]
    room = _width() - max(map(len, labels)) - 2
    across = min(len(ids), room // (_NARROWEST_COLUMN + 2))
    tables = (
        [
            [label, *(shortened(cell, room // across - 2) for cell in row[start : start + across])]
            for label, row in zip(labels, rows, strict=True)
        ]
        for start in range(0, len(ids), across)
    )
    return "\n\n".join(_indented(each, labels=across + 1) for each in tables)


def _value(fact: Fact) -> str:
    if isinstance(fact.value, float):
        return f"{fact.value:,.2f}" if fact.field == "price" else f"{fact.value:g}"
    return "?" if fact.value is None else str(fact.value)


def _stance(wish: Wish) -> str:
    return (
        "tentative"
        if wish.tentative
        else "lasting"
        if wish.lasting
        else "firm"
        if wish.firm
        else "soft"
    )


def _name(match: Match) -> str:
    return " ".join(safe(match.title).split()) or match.id


def _price(match: Match, index: Index) -> str:
    return (
        "no price"
        if match.price is None
        else _amount(match.price, index.product(match.id).currency)
    )


def _amount(amount: float, currency: str | None) -> str:
    return safe(f"{amount:,.{decimals_of(currency or '')}f} {currency or ''}".strip())


def _chance(match: Match) -> str:
    return "<1%" if match.probability < 0.01 else f"{match.probability:.0%}"


def _paragraph(text: str) -> str:
    """A link is never broken, so that it can be followed."""
    return textwrap.fill(safe(text), _width(), break_long_words=False, break_on_hyphens=False)


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _indented(rows: Sequence[Sequence[str]], labels: int) -> str:
    return textwrap.indent(table(rows, labels=labels), "  ")


def _width() -> int:
    return min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, _NARROWEST), _WIDEST)
