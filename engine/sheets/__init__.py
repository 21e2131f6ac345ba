"""Scoresheets: one match as a dealer would keep it in a spreadsheet."""
