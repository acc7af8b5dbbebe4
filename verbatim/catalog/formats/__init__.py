"""From bytes to records: one module for each kind of file."""
