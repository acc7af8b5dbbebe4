"""The basket: what the shopper has chosen, and the lines that still wait for an option.

Nothing is guessed and nothing is lost. A line is in the basket once one variant that can be bought
has all its options, and a change that can't be had leaves the line as it was. Nothing is ordered.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from verbatim.dialogue.events import Did, Event
from verbatim.dialogue.mentions import Mentions
from verbatim.dialogue.options import Options, options_of, stock_of
from verbatim.index.extract.facts import NOUN
from verbatim.index.store.snapshot import Snapshot
from verbatim.nlu.acts import SAME_SIZE, Act, Amend, Ask, Choose, Empty, Unchoose
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Question
from verbatim.policy.state import Line, State
from verbatim.ranking import typed
from verbatim.text.attributes import COLOR, PRICE, SIZE, TYPE, WEARER, WORD
from verbatim.text.tokens import number

MOST_OF_ONE, MOST_LINES = 9999, 1000

_FEW = 5
"""A greater number that lies among an option's figures is one of them, and no quantity."""


class Basket:
    """A working copy of a state's basket, on which the tracker applies one message's acts."""

    def __init__(self, state: State, index: Snapshot) -> None:
        self.lines = list(state.basket)
        self.events: list[Event] = []
        self._state = state
        self._index = index

    def apply(self, acts: Sequence[Act]) -> None:
        """A removal that comes with a choice is a swap, and waits until that choice is made."""
        removals = [act for act in acts if isinstance(act, Unchoose)]
        has_a_choice = any(type(act) is Choose and act.about for act in acts)
        is_swap = len(removals) == 1 and not removals[0].quantity and has_a_choice
        swapped = self._meant_by(removals[0])[-1:] if is_swap else []
        skipped = removals if swapped else []
        for act in acts:
            if isinstance(act, Empty):
                self.events.append(Event(Did.EMPTY if self.lines else Did.NOT_FIND))
                self.lines.clear()
            elif isinstance(act, Unchoose):
                if act not in skipped:
                    self._remove(act)
            elif isinstance(act, Amend) and (line := self._to_amend(act)):
                self._amend(line, act)
            elif isinstance(act, Choose):
                self._choose(act, swapped.pop() if swapped and type(act) is Choose else None)

    def review(self) -> None:
        """Flag the lines whose stock has changed since the shopper was last told of it."""
        for at, line in enumerate(self.lines):
            if (stock := stock_of(line, self._index)) != line.stock:
                self.lines[at] = line._replace(stock=stock)
                self.events += [Event(Did.FLAG, self.lines[at])] if stock else []

    def waiting(self) -> tuple[Line, str, Question] | None:
        """The line to ask about, its open option and the question. Later messages go first."""
        for line in sorted(self.lines, key=lambda each: -each.turn):
            options = options_of(line.id, self._index)
            is_settled = (
                options and line.variant and options.values.keys() <= dict(line.options).keys()
            )
            if options and not is_settled and (found := options.open(dict(line.options))):
                name, values = found
                offered = [each for each in values if not self._is_refused(each)] or values
                return line, name, Question(options.attribute(name), tuple(offered))
        return None

    def _is_refused(self, value: str) -> bool:
        terms = self._index.vocabulary.spoken(value)
        return any(w.firm and not w.wanted and w.terms == terms for w in self._state.ledger.wishes)

    def asked(self) -> tuple[Line, str] | None:
        """The line and the option that the shopper has just been asked about, if they have."""
        waiting = self.waiting() if self._state.question else None
        return waiting[:2] if waiting and waiting[2] == self._state.question else None

    def mentions(self, line: Line, act: Choose) -> dict[str, list[str]]:
        """The values of a line's options that an act speaks of."""
        if not (options := options_of(line.id, self._index)):
            return {}
        asked = self.asked()
        name = asked[1] if asked and asked[0] == line else ""
        return Mentions(act.text, act.wishes, options, self._index, name).values

    def _choose(self, act: Choose, swapped: Line | None) -> None:
        if not (act.about or act.among):
            self.events.append(Event(Did.NOT_FIND))
        for options in filter(None, (options_of(id_, self._index) for id_ in act.about)):
            product = options.product
            if act.quantity and not self._quantity_and_options(Line(product.id), act, options)[0]:
                act = replace(act, quantity=None)  # The number is a size.
            new = Line(product.id, title=product.title, quantity=act.quantity or 1)
            if swapped:
                as_many = swapped.quantity if self._are_alike(swapped.id, product.id) else 1
                new = new._replace(quantity=act.quantity or as_many, replaces=swapped.key)
            waiting = None if swapped else self._continued_by(act, options)
            if waiting:
                more = (act.quantity or 0) + (waiting.quantity if waiting.variant else 0)
                new = waiting._replace(quantity=more or waiting.quantity)
            model = next(iter(self._latest_first(None)), None) if SAME_SIZE in act.text else swapped
            known = dict(waiting.options) if waiting else self._known(options, model)
            if variant := next((v for v in options.variants if v.id == act.variant), None):
                new = new._replace(variant=variant.id)
                selection = known | dict(variant.options)
            else:
                selection = _with(known, self.mentions(waiting or new, act))
            is_repeat = act.quantity is None and not waiting and not swapped
            self._put(new, selection, options, waiting, is_repeat=is_repeat)
            swapped = None
            self._abandon(product.id)

    def _are_alike(self, old: str, new: str) -> bool:
        """Whether the noun of one product's title is the other's too, or either has none."""
        index, nouns = self._index, []
        for row in (row for row in map(index.row_of, (old, new)) if row is not None):
            said = map(index.vocabulary.normaliser.noun, index.words.title(row).text.split())
            nouns.append({each for each in said if index.facets.having(NOUN, each) >> row & 1})
        return not (nouns and all(nouns)) or bool(set.intersection(*nouns))

    def _abandon(self, chosen: str) -> None:
        """A line that waits in options which can't be had gives way to another product."""
        for line in list(self.lines):
            if not line.variant and line.id != chosen and line.turn < self._state.turn:
                options = options_of(line.id, self._index)
                if not (options and options.buyable(dict(line.options))):
                    self.lines.remove(line)

    def _continued_by(self, act: Choose, options: Options) -> Line | None:
        """The product's line from an earlier message that is still open, unless this is another."""
        for line in self._latest_first([options.product.id]):
            selection = dict(line.options)
            is_open = not line.variant or options.values.keys() - selection.keys()
            if is_open and line.turn < self._state.turn:
                changed = _with(selection, self.mentions(line, act)).items()
                differs = options.buyable(selection) and not selection.items() <= changed
                return None if act.quantity and differs else line
        return None

    def _known(self, options: Options, model: Line | None) -> dict[str, str]:
        """The options that the shopper has settled already, with the size of any `model`."""
        stated: list[tuple[int, dict[str, list[str]]]] = []
        for turn, wishes in groupby(self._standing(options), key=lambda wish: wish.turn):
            found = Mentions("", list(wishes), options, self._index, search=True)
            stated.append((turn, found.values))
        if model and (old := options_of(model.id, self._index)):
            size = " ".join(value for name, value in model.options if old.is_size(name))
            found = Mentions(size, (), options, self._index, search=True)
            stated.append((model.turn, found.values))
        asked = self._state.last  # "Is there a medium?" Then "I'll take it" means that one.
        if type(asked) is Ask and asked.about == (options.product.id,) and asked.is_yes_or_no:
            named = [wish for wish in asked.wishes if wish.about in (SIZE, COLOR, WORD)]
            found = Mentions("", named, options, self._index, search=True)
            stated.append((self._state.turn - 1, found.values))
        for line in self._latest_first([options.product.id])[:1]:
            stated.append((line.turn, {name: [value] for name, value in line.options}))
        known: dict[str, str] = {}
        for _, values in sorted(stated, key=lambda each: each[0]):
            known = _with(known, values)
        return {n: v for n, v in known.items() if v in options.values.get(n, ())} | options.fixed()

    def _standing(self, options: Options) -> list[Wish]:
        """The wishes that could name an option, if the product belongs to the present search."""
        state, row = self._state, self._index.row_of(options.product.id) or 0
        types = state.ledger.wanted(TYPE.name)
        if types and row not in state.page and not typed.type_rows(types, self._index) >> row & 1:
            return []
        return [wish for wish in state.ledger.wishes if _may_name_an_option(wish)]

    def _to_amend(self, act: Amend) -> Line | None:
        """Of several lines of a product, the one that the act both describes and changes."""
        asked, lines = self.asked(), self._latest_first(act.about or None)
        if asked and asked[0] in lines:
            return asked[0]
        if act.was:
            lines = [each for each in lines if self._has(each, Choose((), text=act.was))] or lines
        if not act.about:
            lines = [] if act.among else self._titled(act, lines) or lines
            is_a_count = act.quantity and not act.is_partial  # "Two of the large".
            same = (each for each in lines if is_a_count and each.id == lines[0].id)
            return next(iter([each for each in same if self._has(each, act)] + lines), None)

        def fit(line: Line) -> tuple[bool, int]:
            said, own = self.mentions(line, act), dict(line.options)
            changes = act.quantity is not None or _with(own, said) != own
            return changes, sum(own.get(name) in values for name, values in said.items())

        return max(lines, key=fit, default=None)

    def _amend(self, line: Line, act: Amend) -> None:
        options = options_of(line.id, self._index)
        if options is None:
            self.events.append(Event(Did.FLAG, line))
            return
        quantity, said = self._quantity_and_options(line, act, options)
        if quantity == 0:
            self._take_out(line)
            return
        own = dict(line.options)
        # In "from medium to large", the value that it has is not the one wanted.
        said = {n: [v for v in values if v != own.get(n)] or values for n, values in said.items()}
        new, selection = line._replace(quantity=quantity or line.quantity), _with(own, said)
        is_another = bool(quantity and line.variant) and selection != own
        is_some = is_another and act.is_partial and new.quantity < line.quantity
        if is_another and self._is_told(line):  # "One large and one small".
            self._put(new, selection, options, None)
        elif is_some and options.buyable(selection):
            self._put(new, selection, options, None)
            self._lessen(line, new.quantity)
        else:
            self._put(new, selection, options, line)

    def _quantity_and_options(
        self, line: Line, act: Choose, options: Options
    ) -> tuple[int | None, dict[str, list[str]]]:
        """A number that could be either is an option if it is like one of the product's."""
        said, figure = self.mentions(line, act), str(act.quantity)
        spoken = self._index.vocabulary.spoken
        if act.quantity is None or figure not in spoken(act.text):
            return act.quantity, said
        asked = self.asked()
        for name, values in options.values.items():
            figures = [
                n for value in values for n in [*filter(None, map(number, spoken(value)))][:1]
            ]
            is_asked = asked == (line, name) and len(figures) == len(values)
            is_among = figures and max(min(figures), _FEW) < act.quantity < max(figures)
            is_offered = act.quantity in figures and (
                act.quantity > _FEW or type(act) is not Choose
            )
            if is_offered or is_asked or is_among:
                return None, {name: [figure]} | said
        return act.quantity, {name: values for name, values in said.items() if values != [figure]}

    def _put(
        self,
        line: Line,
        selection: dict[str, str],
        options: Options,
        old: Line | None,
        *,
        is_repeat: bool = False,
    ) -> None:
        """Put a line in the place of `old`, or add it, or add it to one that is the same."""
        line = line._replace(options=options.in_order(selection), turn=self._state.turn)
        variants = options.buyable(selection)
        if not variants:
            self.events.append(Event(Did.NOT_OFFER, line))
            if (old and old.variant) or not options.open(selection):
                return
        # With no variants there is nothing to wait for, so it goes in even while a size is open.
        is_whole = options.values.keys() <= selection.keys()
        fits = variants if is_whole or not options.product.variants else []
        fits.sort(key=lambda each: (each.id != line.variant, -len(each.options)))
        line = line._replace(variant=fits[0].id if fits else None)
        line = line._replace(stock=stock_of(line, self._index))
        others = (each for each in self.lines if each is not old and each.variant)
        twin = next((each for each in others if each.key == line.key), None)
        if twin:
            extra = 0 if is_repeat or line.replaces == twin.key else line.quantity
            line = line._replace(quantity=twin.quantity + extra)
        if line.quantity > MOST_OF_ONE or (len(self.lines) >= MOST_LINES and not (old or twin)):
            self.events.append(Event(Did.NOT_HOLD, line))
            return
        before = twin or old
        if line.variant and is_whole:
            for gone in [each for each in self.lines if each.key == line.replaces]:
                if gone is not before:
                    self._take_out(gone)
            line = line._replace(replaces=None)
        if twin and old in self.lines:
            self.lines.remove(old)
        at = self.lines.index(before) if before else len(self.lines)
        self.lines[at : at + 1] = [line]
        if line.variant and is_whole and not self._is_told(line):
            self.events.append(Event(_change(before, line), line))

    def _is_told(self, line: Line) -> bool:
        """Whether this message has brought a line to just this already."""
        return any(event.line == line for event in self.events)

    def _remove(self, act: Unchoose) -> None:
        lines = self._meant_by(act)
        if not lines and not (act.among and self.lines):
            self.events.append(Event(Did.NOT_FIND))
        for line in lines:
            options = options_of(line.id, self._index)
            fewer = self._quantity_and_options(line, act, options)[0] if options else None
            if fewer and fewer < line.quantity:
                self._lessen(line, fewer)
            else:
                self._take_out(line)

    def _lessen(self, line: Line, fewer: int) -> None:
        left = line._replace(quantity=line.quantity - fewer, turn=self._state.turn)
        self.lines[self.lines.index(line)] = left
        self.events.append(Event(Did.CHANGE, left))

    def _meant_by(self, act: Unchoose) -> list[Line]:
        """A product's lines that have the options said. With no product, the latest such line."""
        lines = self._latest_first(act.about or act.among or None)
        if act.variant:
            return [line for line in lines if line.variant == act.variant]
        lines = [line for line in lines if self._is_described(line, act)]
        if act.about:
            return lines[:1] if act.quantity else lines
        if act.among and len({line.id for line in lines}) > 1:
            return []
        described = [line for line in lines if self.mentions(line, act)]
        is_sized = not act.among and any(wish.about is SIZE for wish in act.wishes)
        return (self._titled(act, lines) or described or ([] if is_sized else lines))[:1]

    def _is_described(self, line: Line, act: Choose) -> bool:
        options, own = options_of(line.id, self._index), dict(line.options)
        said = self._quantity_and_options(line, act, options)[1] if options else {}
        return all(own.get(name) in values for name, values in said.items())

    def _has(self, line: Line, act: Choose) -> bool:
        """Whether an act names some of a line's options, and none that it hasn't."""
        return bool(self.mentions(line, act)) and self._is_described(line, act)

    def _titled(self, act: Choose, lines: Sequence[Line]) -> list[Line]:
        """The lines whose titles have most of an act's words, if any has one."""
        vocabulary = self._index.vocabulary
        terms = set(filter(str.isalpha, vocabulary.spoken(act.text))) - vocabulary.function_words
        counts = [len(terms.intersection(vocabulary.spoken(line.title))) for line in lines]
        most = max(counts, default=0)
        return [line for line, n in zip(lines, counts, strict=True) if n and n == most]

    def _take_out(self, line: Line) -> None:
        self.lines.remove(line)
        self.events.append(Event(Did.REMOVE, line))

    def _latest_first(self, ids: Iterable[str] | None) -> list[Line]:
        lines = latest_last(self.lines)[::-1]
        return lines if ids is None else [line for line in lines if line.id in ids]


def latest_last(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: line.turn)


def latest_options(lines: Sequence[Line], index: Snapshot) -> dict[str, str]:
    """Those of the latest line, by the attribute that each stands for."""
    for line in latest_last(lines)[-1:]:
        if options := options_of(line.id, index):
            return {options.attribute(name): value for name, value in line.options}
    return {}


def choosing(line: Line) -> Choose:
    """The act that makes a line."""
    text = " ".join(value for _, value in line.options)
    return Choose((line.id,), variant=line.variant, quantity=line.quantity, text=text)


def unit_price(line: Line, index: Snapshot) -> tuple[float | None, str | None]:
    """What one of a line's variant costs now, and in which currency."""
    options = options_of(line.id, index)
    variant = options and options.variant(line)
    return (variant.price, options.product.currency) if options and variant else (None, None)


def spent(lines: Iterable[Line], index: Snapshot) -> float:
    """What the lines that have a price come to."""
    return sum((line.quantity * (unit_price(line, index)[0] or 0.0) for line in lines), 0.0)


def totals(items: Iterable[tuple[float | None, str | None, int]]) -> dict[str | None, float]:
    """From each item's price, currency and quantity, one sum for each currency."""
    sums: dict[str | None, float] = {}
    for price, currency, quantity in items:
        if price is not None:
            sums[currency] = sums.get(currency, 0.0) + price * quantity
    return sums


def _with(selection: dict[str, str], said: dict[str, list[str]]) -> dict[str, str]:
    """What is said outweighs what was selected. An option that is unclear is open again."""
    kept = {name: value for name, value in selection.items() if name not in said}
    return kept | {name: values[0] for name, values in said.items() if len(values) == 1}


def _change(before: Line | None, line: Line) -> Did:
    if before is None or not before.variant or len(before.options) < len(line.options):
        return Did.ADD
    return Did.KEEP if (before.key, before.quantity) == (line.key, line.quantity) else Did.CHANGE


def _may_name_an_option(wish: Wish) -> bool:
    """A limit names no value, and a figure among plain words may be anything, such as an age."""
    is_loose = wish.low != wish.high or (wish.about is WORD and not wish.value[:1].isalpha())
    is_stated = wish.wanted and not (wish.tentative or wish.need)
    return is_stated and not is_loose and wish.about not in (TYPE, PRICE, WEARER)
