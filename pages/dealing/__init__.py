"""The dealer's desk: it takes the taps, and makes the views of its panels and drawers."""
