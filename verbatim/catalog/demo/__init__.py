"""An invented apparel catalog with the official one's shape, and shoppers to time it with."""

from verbatim.catalog.demo.rows import demo_rows
from verbatim.catalog.demo.shoppers import demo_shoppers

__all__ = ["demo_rows", "demo_shoppers"]
