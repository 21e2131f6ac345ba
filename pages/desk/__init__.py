"""The dealer's desk."""
