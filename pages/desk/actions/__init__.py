"""What a tap can ask of the desk besides an entry."""
