"""Putting a shop's sentences together. The words themselves are in `text/data/wording.json`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from verbatim.catalog.currencies import decimals_of
from verbatim.lazy import regex
from verbatim.nlu.wish import Wish
from verbatim.policy.decision import Decision, Question
from verbatim.text.attributes import AGE, PRICE
from verbatim.text.ranges import MONTHS
from verbatim.text.templates import built_in_wording, filled

_LONGEST_TITLE = 70
_FIGURE = regex(r"\d+(?:\.\d+)?")


class Wording:
    def __init__(
        self, own: Mapping[str, str] | None = None, currencies: Sequence[str] = ()
    ) -> None:
        """`currencies` are the shop's, the usual one first."""
        self._currencies = currencies or [""]
        self._templates = {**built_in_wording(), **own} if own else built_in_wording()

    def say(self, key: str, variant: str = "", /, **values: object) -> str:
        """The sentence for `key.variant` if there is one, or else for `key`."""
        if "title" in values:
            values["title"] = short(str(values["title"]))
        template = self._templates.get(f"{key}.{variant}")
        return filled(self._templates[key] if template is None else template, values)

    def listed(self, items: Sequence[str], joiner: str = "and") -> str:
        if len(items) < 2:
            return "".join(items)
        separator = "; " if any("," in item for item in items) else ", "
        return self.say(joiner, first=separator.join(items[:-1]), last=items[-1])

    def quoted(self, texts: Iterable[str], joiner: str = "or") -> str:
        return self.listed(
            [self.say("quoted", text=cut(text, _LONGEST_TITLE)) for text in texts], joiner
        )

    def price(self, amount: float, currency: str | None = None) -> str:
        """A shop's own way of writing a price holds its currency already."""
        figure = f"{amount:.{decimals_of(currency or '')}f}"
        if not currency or self._templates["price"] != built_in_wording()["price"]:
            return self.say("price", amount=figure)
        return self.say("price.in", currency, amount=figure, currency=currency)

    def label(self, wish: Wish) -> str:
        """A wish in a few words. A budget's figures have their currency, if that is known."""
        if wish.attribute == AGE.name and wish.low and wish.low == wish.high and wish.wanted:
            unit, count = ("years", wish.low) if wish.low >= 2 else ("months", wish.low * MONTHS)
            return self.say(f"age.{unit}", count=f"{count:.3g}")
        if wish.low and wish.high is None and wish.about is not PRICE and wish.wanted:
            figure = wish.label.removeprefix("over ")
            return wish.label if figure == wish.label else self.say("or_more", figure=figure)
        currency = wish.currency if wish.currency in self._currencies else self._currencies[0]
        if wish.about is not PRICE or not currency:
            return wish.label.replace("_", " ")
        return _FIGURE.sub(
            lambda figure: self.price(float(figure[0]), currency).replace(".00", ""), wish.label
        )

    def question(self, question: Question) -> str:
        name, options = question.attribute, question.options
        lead = self.say("ask", name, attribute=name.replace("_", " "))
        key = "question.options" if options else "question"
        return self.say(key, question=lead, options=self.listed(options, "or"))

    def terse(self, decision: Decision) -> str:
        """No more than how many products are shown, and the question."""
        count = len(decision.rows)
        lead = self.say(("best.none", "best.one", "best.several")[min(count, 2)], count=count)
        return f"{lead} {self.question(decision.question)}" if decision.question else lead


def short(title: str) -> str:
    """As much of a title as a sentence can carry."""
    return cut(title.removeprefix("The "), _LONGEST_TITLE)


def told_apart(titles: Sequence[str]) -> list[str]:
    """Short titles, each from where they differ if they would otherwise read the same."""
    names = list(map(short, titles))
    if len(set(names)) == len(set(titles)):
        return names
    columns = zip(*(title.split()[:-1] for title in titles), strict=False)
    shared = sum(1 for _ in takewhile(lambda words: len(set(words)) == 1, columns))
    return [f"…{short(' '.join(t.split()[shared:]))}" if shared else t for t in titles]


def cut(text: str, longest: int) -> str:
    """At the end of a word, unless it has only one."""
    if len(text) <= longest:
        return text
    return text[:longest].rsplit(" ", 1)[0].rstrip(" ,-|(") + "…"
