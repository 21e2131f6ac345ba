"""What the games' scoresheet readers share."""
