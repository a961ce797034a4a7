"""The chat model: embedded, or on a school's server."""
