"""What now? The objective, the question to ask, and how many products to show."""
