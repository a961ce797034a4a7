"""The chat engine, put together from its parts. ml.pipeline is the way in."""
