"""Files for learning platforms."""
