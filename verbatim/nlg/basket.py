"""What a reply says of the basket: what changed, what can't be had, and what it comes to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from verbatim.catalog.links import link
from verbatim.dialogue.basket import totals, unit_price
from verbatim.dialogue.events import Did, Event
from verbatim.dialogue.mentions import unoffered
from verbatim.dialogue.options import GONE, SOLD_OUT, Options, options_of
from verbatim.dialogue.turns import Dialogue
from verbatim.index.extract.details import NO, YES
from verbatim.nlg.wording import Wording, cut, short
from verbatim.nlu.acts import Act, Choose
from verbatim.policy.decision import Question
from verbatim.policy.state import Line
from verbatim.text.attributes import SIZE

CHANGES = (Did.ADD, Did.CHANGE, Did.REMOVE, Did.EMPTY)

_MOST_TOLD, _MOST_RECAPPED, _MOST_VALUES, _LONGEST_VALUE = 4, 6, 12, 30
_KEYS = {Did.ADD: "chosen", Did.CHANGE: "chosen.changed", Did.KEEP: "chosen.already"}


class BasketWording:
    """`lines` are those after the turn."""

    def __init__(self, lines: Sequence[Line], dialogue: Dialogue, wording: Wording) -> None:
        self._lines = lines
        self._index = dialogue.index
        self._link = dialogue.config.link
        self._wording = wording

    def changes(self, events: Sequence[Event], *, with_total: bool) -> Iterator[str]:
        """Of many, only what went wrong is told one by one."""
        changed = [event for event in events if event.did in CHANGES]
        if len(events) > _MOST_TOLD:
            yield self._wording.say("basket.updated") if changed else ""
            events = [event for event in events if event not in changed][:_MOST_TOLD]
        for did, line, _ in events:
            yield from self._sentences(did, line, with_link=len(events) == 1)
        is_one_item = sum(line.quantity for line in self._lines if line.variant) == 1
        if changed and with_total and not is_one_item:
            yield from self._total()

    def unnoted(self, acts: Sequence[Act], events: Sequence[Event]) -> Iterator[str]:
        """A size or colour that came with a choice, where the listing has no such option."""
        put = dict.fromkeys(line.id for did, line, _ in events if line and did in _KEYS)
        for act, id_ in product(acts, list(put)[:_MOST_TOLD]):
            options = options_of(id_, self._index)
            if options and isinstance(act, Choose) and id_ in (act.about or put):
                for name, value in unoffered(act.wishes, options, self._index).items():
                    value = cut(value, _LONGEST_VALUE)
                    yield self._wording.say("chosen.unnoted", attribute=name, value=value)

    def flags(self, lines: Sequence[Line]) -> Iterator[str]:
        for line in lines[:_MOST_TOLD]:
            yield self._wording.say(f"basket.{line.stock}", item=self._item(line))

    def recap(self) -> Iterator[str]:
        say = self._wording.say
        lapsed = [line for line in self._lines if line.stock in (GONE, SOLD_OUT)]
        held = [line for line in self._lines if line.variant and line not in lapsed]
        if held:
            items = [self._item(line, with_price=True) for line in held[:_MOST_RECAPPED]]
            items += [say("recap.more", count=len(held) - len(items))] * (len(held) > len(items))
            yield say("recap", titles=self._wording.listed(items))
            yield from self._total()
        elif not lapsed:
            yield say("recap.none")
        yield from self.flags([*lapsed, *(line for line in held if line.stock)])

    def question(self, line: Line, question: Question) -> str:
        wording, options = self._wording, question.options
        if {option.lower() for option in options} == {YES, NO}:
            return wording.say("ask_yes_or_no", attribute=question.attribute)
        key = "chosen.size" if question.attribute == SIZE.name else "chosen.option"
        return wording.say(
            key if len(options) > 1 else "chosen.only",
            title=line.title,
            attribute=question.attribute,
            options=self._values(options),
        )

    def _sentences(self, did: Did, line: Line | None, *, with_link: bool) -> Iterator[str]:
        say = self._wording.say
        if line is None:
            is_empty = did is Did.NOT_FIND and not self._lines
            yield say("recap.none" if is_empty else f"basket.{did.name.lower()}")
        elif did in (Did.REMOVE, Did.NOT_HOLD):
            stage = "" if line.variant else "pending"
            yield say(f"basket.{did.name.lower()}", stage, item=self._item(line))
        elif options := options_of(line.id, self._index):
            if did is Did.NOT_OFFER:
                yield from self._unavailable(line, options)
                return
            details = "".join(f", {each}" for each in (*self._options(line), *self._price(line)))
            yield say(_KEYS[did], title=line.title, details=details)
            yield say(f"chosen.{line.stock}") if line.stock else ""
            variant = options.variant(line) if options.product.variants else None
            if with_link and did is Did.ADD and (url := link(options.product, variant, self._link)):
                yield say("chosen.link", url=url)

    def _unavailable(self, line: Line, options: Options) -> Iterator[str]:
        """What is sold out or doesn't exist, and what there is besides what will be asked."""
        say, selection = self._wording.say, dict(line.options)
        if not options.buyable({}):
            yield say("chosen.sold_out", title=line.title)
            return
        unknown = [n for n, value in line.options if value not in options.values.get(n, ())]
        named = [name for name in selection if name not in options.fixed()]
        said = ", ".join(cut(selection[name], _LONGEST_VALUE) for name in unknown or named)
        if options.fitting(selection):
            yield say("sold_out.variant", title=line.title, options=said)
        else:
            yield say("chosen.no_such", title=line.title, wishes=said)
        is_waiting = any(not each.variant and each.options == line.options for each in self._lines)
        asked = options.open(selection) if is_waiting else None
        for name in (unknown or named)[:2]:
            values = options.alternatives(name, selection)
            if values and not (asked and asked[0] == name):
                rest = ", ".join(selection[other] for other in named if other != name)
                variant = "" if rest else "plain"
                yield say("chosen.instead", variant, rest=rest, options=self._values(values))

    def _total(self) -> Iterator[str]:
        """One sum for each currency, of what can still be bought."""
        held = [line for line in self._lines if line.variant and line.stock not in (GONE, SOLD_OUT)]
        if sums := totals((*unit_price(line, self._index), line.quantity) for line in held):
            amounts = [self._wording.price(total, currency) for currency, total in sums.items()]
            yield self._wording.say("basket.total", total=self._wording.listed(amounts))
        unpriced = [line.title for line in held if unit_price(line, self._index)[0] is None]
        if unpriced:
            yield self._wording.say("basket.unpriced", titles=self._values(unpriced, "and", 3))

    def _item(self, line: Line, *, with_price: bool = False) -> str:
        price = self._price(line) if with_price else []
        details = ", ".join([*self._options(line), *price])
        return f"{short(line.title)} ({details})" if details else short(line.title)

    def _options(self, line: Line) -> list[str]:
        return [cut(value, _LONGEST_VALUE) for _, value in line.options]

    def _price(self, line: Line) -> list[str]:
        say, (amount, currency) = self._wording.say, unit_price(line, self._index)
        if amount is None:
            return [say("chosen.quantity", quantity=line.quantity)] * (line.quantity > 1)
        price = self._wording.price(amount, currency)
        return [
            say("chosen.each", quantity=line.quantity, price=price) if line.quantity > 1 else price
        ]

    def _values(self, values: Sequence[str], joiner: str = "or", most: int = _MOST_VALUES) -> str:
        told = [short(value) for value in values[:most]]
        told += [self._wording.say("recap.more", count=len(values) - most)] * (len(values) > most)
        return self._wording.listed(told, joiner)
