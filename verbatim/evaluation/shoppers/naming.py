"""What a product is called, judged by how the catalog's titles use their words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, takewhile

from verbatim.catalog.product import Product
from verbatim.evaluation.shoppers.phrases import Phrase, phrases
from verbatim.evaluation.shoppers.wordlists import words
from verbatim.evaluation.stress import plain

_UNSEEN_USES = 2  # Keeps a word that ends its one title below a word that ends many.
_KNOWN_BONUS = 0.5  # For a noun that names the product's category, or is a known kind.
_LAST_BONUS = 0.25  # For the last word of its phrase.
_BOUND_SHARE = 0.25  # Of a word's uses, before one noun, for the two to be one name.


class Usage:
    """How some titles use each word: how often, beside what, and at which end of the name."""

    def __init__(self, products: Iterable[Product]) -> None:
        self._uses: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._leads: Counter[str] = Counter()
        self._named: dict[str, list[Product]] = {}
        for product in products:
            title = title_phrases(product)
            self._leads.update(plain(product.title).split()[:1])
            self._uses.update({word for phrase in title for word in phrase.words})
            self._pairs.update({pair for phrase in title for pair in pairwise(phrase.words)})
            if name := _name(title):
                self._named.setdefault(name[-1].words[-1], []).append(product)

    def kind_of(self, product: Product) -> tuple[str, ...]:
        """The one or two words that say what the product is. Empty if its listing doesn't."""
        shelves = [phrase for name in product.categories[-2:] for phrase in _nouns(phrases(name))]
        shelf_words = {stem(phrase.words[-1]) for phrase in shelves}
        title = title_phrases(product)
        shelved = [p for p in _nouns(title) if shelf_words & set(map(stem, p.words))]

        def likelihood(phrase: Phrase, end: int) -> float:
            noun = phrase.words[end - 1]
            ends_names = len(self.others_called(noun)) / (self._uses[noun] + _UNSEEN_USES)
            is_known = stem(noun) in shelf_words or phrase.topic == "kind"
            return ends_names + _KNOWN_BONUS * is_known + _LAST_BONUS * (end == len(phrase.words))

        candidates = [
            (likelihood(phrase, end), phrase.words[max(end - (1 if phrase.denied else 2), 0) : end])
            for phrase in [*shelved, *_name(title)] or shelves[-1:] or _nouns(title)
            for end in range(1, len(phrase.words) + 1)
        ]
        _, best = max(candidates, default=(0, ()))
        return best if len(best) == 2 and self._is_compound(*best) else best[-1:]

    def others_called(self, noun: str) -> list[Product]:
        """The products whose name ends in `noun`."""
        return self._named.get(noun, [])

    def is_shared(self, word: str) -> bool:
        """Whether several titles have the word, as they would not a model's name."""
        return self._uses[word] > 1

    def is_maker(self, word: str) -> bool:
        """Whether the word mostly opens titles, as a brand does."""
        return self._leads[word] > self._uses[word] / 2

    def _is_compound(self, modifier: str, noun: str) -> bool:
        together = self._pairs[modifier, noun]
        is_bound = together > 1 and together >= _BOUND_SHARE * self._uses[modifier]
        return is_bound and not self.is_maker(modifier)


def title_phrases(product: Product) -> list[Phrase]:
    """The phrases of the title, without the brand, which may hold any word ("Red Oak")."""
    return phrases(without_brand(product.title, product).lstrip(" -–—|:,"))


def without_brand(text: str, product: Product) -> str:
    """`text` in lower case, with a filler word where the product's brand stood."""
    brand = product.brand.lower().strip()
    return f" {text} ".lower().replace(f" {brand} ", " brand ") if brand else text.lower()


def _nouns(found: Iterable[Phrase]) -> list[Phrase]:
    return [phrase for phrase in found if phrase.topic in (None, "kind")]


def _name(title: list[Phrase]) -> list[Phrase]:
    """The title's possible nouns, as far as the first comma, "for" or "with" after one."""
    nouns = _nouns(title)
    if not nouns:
        return []
    first = nouns[0]
    rest = takewhile(
        lambda phrase: phrase.clause == first.clause and not phrase.lead_in & words("link"),
        title[title.index(first) + 1 :],
    )
    return [first, *_nouns(rest)]


def stem(noun: str) -> str:
    """The same for "dress" and "dresses", or "shoe" and "shoes"."""
    return noun.rstrip("es")
