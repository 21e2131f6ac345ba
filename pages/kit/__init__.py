"""The kit to print."""
