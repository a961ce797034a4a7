"""Training: the loop that every model shares, and a file for each model."""
