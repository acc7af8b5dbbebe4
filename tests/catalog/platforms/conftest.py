import pytest

from verbatim.catalog.product import Product


@pytest.fixture
def read(shop):
    """An export's products by title, at the start of 2030."""

    def products(text, **options):
        found = (Product.from_row(row, 1_893_456_000) for row in shop.read(text, **options))
        return {product.title: product for product in found}

    return products
