"""From a record's columns to a product's fields."""
