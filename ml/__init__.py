"""Text handling, models, training and evaluation. Nothing here imports Django."""
