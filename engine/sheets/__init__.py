"""What a game's scoresheet is read and written with: text, grids, workbooks and their columns."""
