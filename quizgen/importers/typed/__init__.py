"""Questions as people type them: lines.py reads labels, grouping.py groups lines, questions.py finds each key."""
