"""What every game is built from. The show, the log and the review know a game only by this."""
