"""Everything that comes in. `reading.open_file` and `reading.open_text` lead to a reader for each format."""
