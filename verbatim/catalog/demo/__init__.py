"""An invented apparel catalog with the official one's shape."""

from verbatim.catalog.demo.rows import demo_rows

__all__ = ["demo_rows"]
