"""The Games page: the shelf, and the host's own game files."""
