"""Questions as people type them: lines.py reads labels, drafts.py groups lines, questions.py finds each key."""
