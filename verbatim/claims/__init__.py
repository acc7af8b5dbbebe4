"""Does this listing bear this out? The judge, passages and the passage scorer."""
