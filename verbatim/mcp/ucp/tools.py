"""What each of the protocol's tools does. No call depends on an earlier one."""

from __future__ import annotations

from collections.abc import Sequence

from verbatim import Config, Index, Match, Session, Variant
from verbatim.json_schema import Json
from verbatim.mcp.jsonrpc import INVALID_PARAMS, RpcError
from verbatim.mcp.ucp import definitions, payloads, requests
from verbatim.mcp.ucp.definitions import LONGEST_PAGE, LOOKUP, SEARCH, USUAL_PAGE
from verbatim.mcp.ucp.inventory import Filters, Inventory, Item, featured_first
from verbatim.mcp.ucp.money import major_units
from verbatim.mcp.ucp.selection import Options
from verbatim.text.attributes import PRICE
from verbatim.tools.following import Follower
from verbatim.tools.tool import tool_named

_LARGEST_BUDGET = 10**17


class Catalog:
    """The tools over one catalog, for one call at a time. See `Inventory` for `currency`."""

    def __init__(self, index: Index, config: Config, currency: str | None = None) -> None:
        self._follower = Follower(index)
        self._config = config
        self._currency = currency
        self._index = self._follower.current()
        self.inventory = Inventory(self._index.snapshot, currency)

    def call(self, name: str, arguments: object) -> Json:
        tool = tool_named(name, definitions.TOOLS)
        request = requests.checked(arguments, tool)
        self._index = self._follower.current()
        if self.inventory.snapshot is not self._index.snapshot:
            self.inventory = Inventory(self._index.snapshot, self._currency)
        result: Json = getattr(self, tool.name)(request)
        return result

    def search_catalog(self, request: Json) -> Json:
        query, given = request.get("query", "").strip(), request.get("filters", {})
        if not (query or given.get("categories") or given.get("price")):
            raise RpcError(INVALID_PARAMS, "a search needs a query, or a category or price filter")
        offset, inventory = requests.offset_of(request), self.inventory
        limit = min(request.get("pagination", {}).get("limit", USUAL_PAGE), LONGEST_PAGE)
        filters, messages = inventory.filters(request)
        session = self._searched(query, filters, inventory)
        reply = session and session.page(offset, limit)
        matches, total = (reply.matches, reply.total) if reply else ((), 0)
        products = [self._found(match, inventory.items[match.id], filters) for match in matches]
        pagination: Json = {"has_next_page": offset + limit < total, "total_count": total}
        if pagination["has_next_page"]:
            pagination["cursor"] = requests.cursor_at(offset + limit, request)
        return payloads.envelope(SEARCH, messages, products=products, pagination=pagination)

    def lookup_catalog(self, request: Json) -> Json:
        inventory = self.inventory
        filters, messages = inventory.filters(request)
        inputs: dict[str, dict[str, list[Json]]] = {}  # By product, then by variant.
        for name in dict.fromkeys(request["ids"]):
            if not (resolved := inventory.resolve(name)):
                messages.append({"type": "info", "code": "not_found", "content": name})
                continue
            item, named = resolved
            for variant in featured_first(filters.passing(item, [named] if named else None))[:1]:
                entries = inputs.setdefault(item.id, {}).setdefault(variant.id, [])
                entries.append({"id": name, "match": "exact" if named else "featured"})
        products = []
        for id_, by_variant in inputs.items():
            variants = {variant.id: variant for variant in inventory.items[id_].variants}
            products.append(self._product(inventory.items[id_], [variants[v] for v in by_variant]))
            for variant_payload in products[-1]["variants"]:
                variant_payload["inputs"] = by_variant[variant_payload["id"]]
        return payloads.envelope(LOOKUP, messages, products=products)

    def get_product(self, request: Json) -> Json:
        asked, inventory = requests.selection_of(request), self.inventory
        if not (resolved := inventory.resolve(request["id"])):
            return payloads.not_found(f"no product with a price has the id {request['id'][:200]!r}")
        (item, named), (filters, messages) = resolved, inventory.filters(request)
        options = Options(self._index.product(item.id), item.variants)
        if asked and not named:
            selected = options.relaxed(asked, request.get("preferences", ()))
        else:
            named = named or featured_first(filters.passing(item) or item.variants)[0]
            selected = named.options
        variants = _led_by(named, filters.passing(item, options.fitting(selected)))
        if not variants or (named and variants[0] != named):
            return payloads.not_found("the filters leave no variant that was asked for")
        product = self._product(item, variants) | payloads.selection(options, selected)
        return payloads.envelope(LOOKUP, messages, product=product)

    def _searched(self, query: str, filters: Filters, inventory: Inventory) -> Session | None:
        """A session whose products are those that were asked for; None if the query finds none."""
        index, sold_out = self._index, self._config.show_sold_out
        session = Session(index, self._config)
        allowed = {
            item.id
            for item in inventory.items.values()
            if any(sold_out or each.available is not False for each in filters.passing(item))
        }
        if not query:
            session.restrict(allowed)
            return session
        # Not `restrict`, under which every candidate counts as relevant to any words.
        session.leave_out(id_ for id_ in index.ids if id_ not in allowed)
        if not session.say(query, limit=1).total:
            return None
        if filters.limits_price and all(wish.about is not PRICE for wish in session.wishes):
            # So that one variant has to meet both this and the query's firm wishes, such as a size.
            session.want(PRICE.name, _budget(filters, *inventory.currencies), firm=True)
        return session

    def _found(self, match: Match, item: Item, filters: Filters) -> Json:
        best = _led_by(match.variant, filters.passing(item))[0]
        return payloads.hit(self._index.product(item.id), item, best, self._config.link)

    def _product(self, item: Item, variants: Sequence[Variant]) -> Json:
        return payloads.product(self._index.product(item.id), item, variants, self._config.link)


def _led_by(best: Variant | None, variants: Sequence[Variant]) -> list[Variant]:
    return sorted(featured_first(variants), key=lambda variant: variant != best)


def _budget(filters: Filters, currency: str) -> tuple[float, float]:
    """A price filter as a wish, wide enough for any price that is rounded into it."""
    low, high = (min(end, _LARGEST_BUDGET) for end in (filters.low, filters.high))
    return major_units(max(low - 0.5, 0), currency), major_units(high + 0.5, currency)
