"""What a quiz is, with no Django."""
