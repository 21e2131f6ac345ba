"""The log of entries, and the replay that turns it into a show."""
