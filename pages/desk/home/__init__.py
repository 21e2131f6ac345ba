"""The first screen: shows to resume, a new show, and the backups."""
