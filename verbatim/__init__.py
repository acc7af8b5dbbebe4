"""Find the product a shopper means, in as few turns as possible."""
