"""From a file's bytes to rows of cells, and from rows to a workbook."""
