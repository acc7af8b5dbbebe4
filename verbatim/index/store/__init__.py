"""Where do rows live? Segments, snapshots, updates and the saved file."""
