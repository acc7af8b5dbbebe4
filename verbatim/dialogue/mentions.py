"""Which values of a product's options some words mention, whatever the options are called."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from verbatim.dialogue.options import Options
from verbatim.index.store.snapshot import Snapshot
from verbatim.lazy import remembered
from verbatim.nlu.wish import Wish
from verbatim.text.attributes import COLOR, SIZE, WORD
from verbatim.text.measures import measures_in
from verbatim.text.sizes import sizes_in
from verbatim.text.tokens import words
from verbatim.text.vocabulary import Concept

_LONGEST_TEXT = 200


class Mentions:
    """`values` holds the best fits for each option that is mentioned: several, if it is unclear.

    An option that is asked for in a value that the product lacks has the shopper's word for it.
    `asked` is the option that they were asked about. In a `search` nothing is said of this
    product, so only a value's whole name counts, and nothing is lacking.
    """

    def __init__(
        self,
        text: str,
        wishes: Sequence[Wish],
        options: Options,
        index: Snapshot,
        asked: str = "",
        *,
        search: bool = False,
    ) -> None:
        self._options, self._index, self._search = options, index, search
        self._wanted = [wish for wish in wishes if wish.wanted]
        product = options.product
        self._title = _keys(f"{product.brand} {product.title}", index)
        said = self._without_title(_keys(text[:_LONGEST_TEXT], index))
        spoken = _keys(text[:_LONGEST_TEXT], index)
        further = _keys(" ".join(wish.said or wish.value for wish in self._wanted), index)
        said += [key for key in self._without_title(further) if key not in spoken]
        refused = _keys(" ".join(w.said or w.value for w in wishes if not w.wanted), index)
        self._said = [key for key in said if key not in refused]
        self.values: dict[str, list[str]] = {}
        names = sorted(options.values, key=lambda n: (self._place_of(n) is None, n != asked))
        if exact := next((name for name in names if text in options.values[name]), None):
            self.values[exact] = [text]
            return
        for name in names:
            if values := self._best(name):
                self.values[name] = values
        if not search:
            self.values |= self._lacking(asked)

    def _without_title(self, keys: Sequence[str]) -> list[str]:
        """In "the Blue Ridge hoodie in red", blue is no colour."""
        pairs = set(pairwise(self._title))
        runs = {
            at + step for at, two in enumerate(pairwise(keys)) if two in pairs for step in (0, 1)
        }
        return [key for at, key in enumerate(keys) if at not in runs]

    def _place_of(self, name: str) -> int | None:
        """Where a value would stand after the option's own name, as in "length 32"."""
        last = _keys(name, self._index)[-1:]
        return next((at + 1 for at, key in enumerate(self._said) if [key] == list(last)), None)

    def _best(self, name: str) -> list[str]:
        """The values that most of the words fit. Those words are then spent."""
        values, said, index = self._options.values[name], self._said, self._index
        common = set.intersection(*(set(_keys(value, index)) for value in values))
        place, fits = self._place_of(name), {}
        for value in values:
            own = _keys(value, index)
            if shared := self._shared(value, common if len(values) > 1 else set()):
                in_order = shared == [key for key in own if key in shared]
                is_named = place is not None and said[place : place + 1] == shared[:1]
                fits[value] = (is_named, len(shared), set(own) <= set(said), in_order), shared
        top = max((rank for rank, _ in fits.values()), default=None)
        best = [value for value, (rank, _) in fits.items() if rank == top]
        if len(best) > 1 and sum(map(_are_figures, self._options.values.values())) > 1:
            first = min(said.index(fits[value][1][0]) for value in best)  # As in "34 by 32".
            best = [value for value in best if said.index(fits[value][1][0]) == first]
        for key in {key for value in best for key in fits[value][1]}:
            said.remove(key)
        return best

    def _shared(self, value: str, common: set[str]) -> list[str]:
        """The words that fit a value, unless they fit too loosely to mean it."""
        said, own = self._said, _keys(value, self._index)
        implied = _implied(value, self._index)
        shared = [key for key in dict.fromkeys(said) if key in own or key in implied]
        if set(own) <= set(said) or not implied.isdisjoint(shared):
            return shared
        vocabulary = self._index.vocabulary
        telling = set(shared) - common - set(self._title) - vocabulary.function_words
        if self._search or not telling:
            return []
        if _has_figure(own) and _has_figure(said):
            return shared if _has_figure(shared) else []
        # "Dark chocolate" is not "Milk Chocolate".
        at = said.index(shared[0])
        return [] if at and own.index(shared[0]) and self._is_stray(said[at - 1]) else shared

    def _is_stray(self, key: str) -> bool:
        """Whether a word is neither grammar, nor the product's name, nor another option's."""
        index, values = self._index, self._options.values
        others = (
            name for name in values for value in (name, *values[name]) if key in _keys(value, index)
        )
        is_idle = key in index.vocabulary.function_words or key in index.vocabulary.chatter
        return not (is_idle or key in self._title or any(others))

    def _lacking(self, asked: str) -> dict[str, list[str]]:
        options, index = self._options, self._index
        left = [key for key in self._said if key not in self._title]
        unsaid = {options.attribute(n): n for n in options.values if n not in self.values}
        lacking = {key.partition("=")[0]: key.partition("=")[2] for key in left if "=" in key}
        for wish in self._wanted:
            keys = _keys(wish.said or wish.value, index)
            if keys and all(key in left for key in keys):
                name = wish.attribute
                if wish.about is WORD and name not in lacking and self._is_unlisted(wish):
                    others = [each for each in unsaid if each != SIZE.name]
                    name = options.attribute(asked) if asked else next(iter(others), name)
                lacking.setdefault(name, wish.value)
        if asked and _are_figures(options.values[asked]):
            lacking |= {options.attribute(asked): key for key in left if key[0].isdigit()}
        found = {unsaid[name]: [value] for name, value in lacking.items() if name in unsaid}
        if COLOR.name in lacking and self._is_known_not_to_be(COLOR.name, lacking[COLOR.name]):
            found[COLOR.name] = [lacking[COLOR.name]]
        return found

    def _is_unlisted(self, wish: Wish) -> bool:
        index = self._index
        row = index.row_of(self._options.product.id) or 0
        is_idle = index.vocabulary.chatter.issuperset(wish.terms)
        return not (is_idle or wish.tentative or index.words.all_of(wish.terms).rows >> row & 1)

    def _is_known_not_to_be(self, attribute: str, value: str) -> bool:
        """Of an attribute that is no option, whether the listing gives only other values."""
        options, facets = self._options, self._index.facets
        row = self._index.row_of(options.product.id) or 0
        stated = (Concept(attribute, each) for each in facets.values(row).get(attribute, ()))
        if not all(each in self._index.vocabulary.names for each in stated):
            return False  # "Sunflower" may well be yellow.
        others = facets.stating(attribute) & ~facets.having(attribute, value)
        return attribute not in map(options.attribute, options.values) and bool(others >> row & 1)


def unoffered(wishes: Sequence[Wish], options: Options, index: Snapshot) -> dict[str, str]:
    """The size and colour asked for that are no option of a product, nor stated by its listing."""
    product, wanted = options.product, [wish for wish in wishes if wish.wanted]
    asked = {w.attribute: w.said or w.value for w in wanted if w.about in (SIZE, COLOR)}
    settled = set(map(options.attribute, options.values))
    if index.facets.stating(COLOR.name) >> (index.row_of(product.id) or 0) & 1:
        settled.add(COLOR.name)
    listed = chain(
        (product.title, product.brand or ""), product.details.values(), *options.values.values()
    )
    stated = {key for text in listed for key in _keys(text[:_LONGEST_TEXT], index)}
    return {
        name: value
        for name, value in asked.items()
        if name not in settled and not stated.issuperset(_keys(value, index))
    }


@remembered(2048)
def _keys(text: str, index: Snapshot) -> tuple[str, ...]:
    """A text's terms, with one key for each size and colour however it is spelt, and one more for
    each measure: "extra large" is `size=XL`, and "2000 ml" shares a key with "2 l".
    """
    vocabulary = index.vocabulary
    terms = vocabulary.spoken(text)
    found = [(start, end, SIZE.name, size) for start, end, size in vocabulary.sizes.scan(terms)]
    concepts = vocabulary.concepts.scan(terms)
    found += [(start, end, *each) for start, end, each in concepts if each.attribute == COLOR.name]
    keys = list(terms)
    for start, end, attribute, value in found:
        keys[start:end] = [f"{attribute}={value}"] + [""] * (end - start - 1)
    measures = measures_in(words(text), vocabulary.units, vocabulary.normaliser.term)
    known = (each for each in measures if each.unit.name in vocabulary.units.meanings)
    return (*filter(None, keys), *(f"{each.value:.3g} {each.unit.dimension}" for each in known))


@remembered(2048)
def _implied(value: str, index: Snapshot) -> frozenset[str]:
    """Keys that a value answers to without having them: navy is blue, and "9-11" holds 10."""
    vocabulary, own = index.vocabulary, _keys(value, index)
    colors = (Concept(*key.split("=", 1)) for key in own if key.startswith(f"{COLOR.name}="))
    broader = ("=".join(kind) for color in colors for kind in vocabulary.lineage(color)[1:])
    sizes = sizes_in(value, vocabulary)
    within = (size for size in sizes if size[0].isdigit() and len(sizes) > 1)
    return frozenset((*broader, *within, *(key for key in own if " " in key and "=" not in key)))


def _has_figure(keys: Iterable[str]) -> bool:
    return any(key[0].isdigit() for key in keys)


def _are_figures(values: Iterable[str]) -> bool:
    return all(value[0].isdigit() for value in values)
