"""How does a turn go? A conversation's state, and the steps that hear, decide and reply."""
