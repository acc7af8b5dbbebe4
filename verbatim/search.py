"""A plain search, for a caller that already knows what it wants."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from verbatim.config import Config
from verbatim.errors import VerbatimError
from verbatim.index.index import Index

if TYPE_CHECKING:
    from verbatim.dialogue.reply import Reply


def search(
    index: Index,
    query: str = "",
    filters: Mapping[str, Any] | None = None,
    sort: str | None = None,
    descending: bool = False,
    like: str | None = None,
    limit: int = 10,
    offset: int = 0,
    *,
    config: Config | None = None,
) -> Reply:
    """One page of the products that match a query and are known to pass every filter.

    A filter is a value, a list of alternatives, a range as `(low, high)` or `{"min": low, "max":
    high}`, or `{"not": values}`. `in_stock` and `on_sale` take True or False. `sort` names a
    number, and `like` is the id of a product to find others like.
    """
    # This module is loaded with the package, whose name for it the function takes over. An `Agent`
    # needs none of these.
    from verbatim.dialogue.arguments import checked_count
    from verbatim.dialogue.lookup import Lookup, order_by
    from verbatim.nlg.lookup import reply_to
    from verbatim.nlg.wording import Wording
    from verbatim.policy.storefront import Storefront

    if not isinstance(index, Index):
        raise VerbatimError(f"search needs an Index, not {type(index).__name__}")
    config = Config() if config is None else config
    if not (isinstance(config, Config) and isinstance(policy := config.policy, Storefront)):
        raise VerbatimError("config must be a Config for a storefront")
    checked_count("limit", limit, 1)
    checked_count("offset", offset, 0, math.inf)
    snapshot = index.snapshot
    config.dialogue(snapshot, config, policy).check(query)
    order = order_by(sort, descending, snapshot)
    lookup = Lookup(snapshot, policy, query, {} if filters is None else filters, order, like)
    dialogue = config.dialogue(snapshot, config, lookup.policy)
    return reply_to(lookup, lookup.page(offset, limit), dialogue, Wording(config.wording))
