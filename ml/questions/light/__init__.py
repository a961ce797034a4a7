"""The light engine's questions: drafted by Flan-T5 from one sentence, and held in by rules."""
