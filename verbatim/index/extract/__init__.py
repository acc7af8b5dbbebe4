"""What does one row say by itself? Its words, title, category path and details."""
