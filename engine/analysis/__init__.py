"""What a replayed session tells afterwards: results, tables, charts, luck and careers."""
