"""Whether an option may also be a right answer."""
