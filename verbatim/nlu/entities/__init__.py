"""What is closed and regular in a message, found by rule."""
