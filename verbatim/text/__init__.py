"""What counts as the same word? One normaliser for listings and messages."""
