"""What products are there? The product record, the file readers and the demo catalog."""
