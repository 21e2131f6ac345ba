"""What all the rest is built on: phrases and their translation, fields, entries and limits."""
