"""Whether rows that share a parent are one product's variants. A parent may be a category."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from verbatim.catalog.mapping.listing import Listing

# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def are_strangers(listings: Sequence[Listing]) -> bool:
    """Whether their titles share no word, or differ along with their categories or brands."""
    named = [listing for listing in listings if _has_a_name(listing)]
    titles = [_words([listing.title]) for listing in named]
    if all(title == titles[0] for title in titles):
        return False
    brands = {listing.brand.casefold() for listing in named if listing.brand}
    return not set.intersection(*titles) or len(brands) > 1 or _are_shelved_apart(named)


def _has_a_name(listing: Listing) -> bool:
    """A variant's title may be nothing but its options: "Red / S"."""
    options = (value for label, value in listing.said() if label != "Tags")
    return not _words([listing.title]) <= _words(options)


def _are_shelved_apart(listings: Sequence[Listing]) -> bool:
    """Whether no row's category is on a path of all the others."""
    shelved = [listing.paths for listing in listings if listing.paths]
    ends = {name.casefold() for paths in shelved for path in paths for name in path[-1:]}
    names = ({name.casefold() for path in paths for name in path} for paths in shelved)
    return bool(ends) and not ends.intersection(*names)


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text.casefold())}
