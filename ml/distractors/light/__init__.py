"""The light engine's distractors: from Flan-T5, CHN and edits of the passage."""
