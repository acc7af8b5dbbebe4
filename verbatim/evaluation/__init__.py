"""How good is an agent? The benchmark's loop, its customers, its score and a report of a run."""
