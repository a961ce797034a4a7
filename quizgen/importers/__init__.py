"""Everything that comes in. `reading.open_file` and `reading.open_text` lead to a reader for each format.

The readers know nothing of Django. `forms` and `saving` serve the pages, and `completing` serves `make_quiz`.
"""
