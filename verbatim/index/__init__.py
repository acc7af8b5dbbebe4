"""Which rows hold this? Provenance, words, facets and vectors, in memory or in a saved file."""
