"""Which platform wrote a file."""

from __future__ import annotations

from collections.abc import Mapping

from verbatim.catalog.mapping.sheet import Sample, Sheet
from verbatim.catalog.platforms.acp import AgenticCommerce
from verbatim.catalog.platforms.bigcommerce import BigCommerce
from verbatim.catalog.platforms.bigcommerce_legacy import BigCommerceLegacy
from verbatim.catalog.platforms.etsy import Etsy
from verbatim.catalog.platforms.google import Google
from verbatim.catalog.platforms.magento import Magento
from verbatim.catalog.platforms.openai import OpenAI
from verbatim.catalog.platforms.prestashop import PrestaShop
from verbatim.catalog.platforms.shopify import Shopify
from verbatim.catalog.platforms.shopify_ajax import ShopifyAjax
from verbatim.catalog.platforms.square import Square
from verbatim.catalog.platforms.squarespace import Squarespace
from verbatim.catalog.platforms.wix import Wix
from verbatim.catalog.platforms.woocommerce import WooCommerce
from verbatim.catalog.platforms.woocommerce_store import WooCommerceStore
from verbatim.catalog.report import Log

# Those with the surest marks come first.
_PLATFORMS = (
    Squarespace, Wix, Square, PrestaShop, BigCommerceLegacy, WooCommerceStore, ShopifyAjax,
    Shopify, WooCommerce, Magento, BigCommerce, Etsy, AgenticCommerce, OpenAI, Google,
)  # fmt: skip


def platform_of(sample: Sample, chosen: Mapping[str, str], log: Log) -> Sheet:
    """The rules for a file that starts with these records."""
    platforms = (platform(sample, chosen, log) for platform in _PLATFORMS)
    return next((p for p in platforms if p.wrote_the_file()), None) or Sheet(sample, chosen, log)
