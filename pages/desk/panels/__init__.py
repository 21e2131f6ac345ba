"""The desk's main area, at each point of a show."""
