"""What the desk has open, what a tap can ask for, and the controls that panels are built from."""
