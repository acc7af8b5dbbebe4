"""What would the benchmark's customer say? The only place that knows its cards and messages."""
