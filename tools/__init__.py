"""Scripts for the project's upkeep. None is installed."""
