"""The chat engine's questions: planned, drafted, then answered blind."""
