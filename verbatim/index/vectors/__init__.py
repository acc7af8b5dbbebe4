"""Which rows mean much the same? The vectors of a caller's encoder."""
