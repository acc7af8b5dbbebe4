"""The trained part of the reader. `python -m bench.train` writes its weights."""
